"""The page of a run in hand: its ladder, the next siege, and the army that will fight it."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.content.battle.armies.lists import Purchase
from game.files import BadFile
from game.record import runs
from game.record.battle.siege import NextSiege
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.board import mid_sentence
from game.rules.text import counted, listed
from game.saves.record_file import RUN_LENGTH, Run
from game.ui.app import App, Screen
from game.ui.battle.army.page import ArmyPage
from game.ui.battle.army.shop import Order, Shop
from game.ui.battle.run.army_rows import allies, draw_army_rows, piles
from game.ui.battle.run.rungs import draw_ladder
from game.ui.menus.map_picture import draw_map
from game.ui.menus.page import header_buttons, page
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, Scroll, badge, button, fitted_title
from game.ui.widgets.dialogs import question
from game.ui.widgets.theme import BODY, HEADING, SMALL

_FOOT = 44
_NAME = HEADING._replace(size=18)


class RunPage(Screen):
    def __init__(self, app: App, run: Run, reopen: Call) -> None:
        """`reopen` shows the run afresh, as the record has it."""
        super().__init__(app)
        self.run, self._reopen, self._scroll = run, reopen, Scroll()
        self.siege = app.wait("Dealing the siege", partial(NextSiege, run))
        self.saved = app.wait("Opening the save", partial(runs.saved_siege, run))
        if self.saved and isinstance(self.saved.match.scenario, BattleScenario):
            self.scenario, soldiers = self.saved.match.scenario, list(run.fielded.values())
        else:
            self.scenario, roll = self.siege.muster(self.siege.army)
            soldiers = [soldier for soldier, _ in roll]
        people, side = self.siege.people, self.siege.side
        veterans, recruits = (
            [one for one in soldiers if bool(one.sieges) == is_old] for is_old in (True, False)
        )
        groups = [
            (counted(len(veterans), "veteran"), piles(people, side, veterans)),
            (
                counted(len(recruits), "replacement" if run.sieges else "recruit"),
                piles(people, side, recruits),
            ),
        ]
        groups.append(("With you for this siege alone", allies(self.siege.full.kept)))
        self._groups = [group for group in groups if group[1]]

    def draw(self, canvas: Canvas) -> None:
        app, run = self.app, self.run
        title = f"Your run: siege {run.wins + 1} of {RUN_LENGTH}"
        room = page(canvas, title, 1360, partial(app.go, app.routes.picker))
        header_buttons(canvas, room, Button("Give up the run", self._ask_to_give_up))
        body = draw_ladder(canvas, room.move_to(h=room.h - _FOOT - 12), run.seat, run)
        left = body.move_to(w=round(body.w * 0.47))
        self._draw_siege(canvas, left)
        self._draw_army(canvas, body.move_to(w=body.w - left.w - 14, right=body.right))
        self._draw_foot(canvas, room.move_to(h=_FOOT, bottom=room.bottom))

    def _draw_siege(self, canvas: Canvas, card: FRect) -> None:
        canvas.box(card, theme.CARD, radius=8)
        rect, scenario = card.inflate(-28, -24), self.scenario
        own, enemy = scenario.side(self.siege.side), scenario.side(scenario.enemy(self.siege.side))
        badge(canvas, enemy, (rect.x + 17, rect.y + 18), 34)
        fitted_title(canvas, scenario.title, (rect.x + 44, rect.y + 9), _NAME, rect.w - 44)
        count = sum(unit.side == enemy.id for unit in scenario.usual_units)
        facts = f"Against {mid_sentence(enemy.name)}, {count} counters strong, for {scenario.turns} turns"
        canvas.text(facts, (rect.x + 44, rect.y + 30), SMALL, width=rect.w - 44)
        orders = canvas.height(own.orders, BODY, rect.w)
        draw_map(self.app, canvas, FRect(rect.x, rect.y + 46, rect.w, rect.h - 54 - orders), scenario.board)
        canvas.paragraph(own.orders, (rect.x, rect.bottom - orders), BODY, rect.w)

    def _draw_army(self, canvas: Canvas, card: FRect) -> None:
        canvas.box(card, theme.CARD, radius=8)
        rect, siege = card.inflate(-28, -24), self.siege
        badge(canvas, self.scenario.side(siege.side), (rect.x + 17, rect.y + 18), 34)
        canvas.text("Your army", (rect.x + 44, rect.y + 9), _NAME)
        canvas.text(runs.who(self.run), (rect.x + 44, rect.y + 30), SMALL, width=rect.w - 244)
        label = "Choose replacements…" if self.run.sieges else "Choose the army…"
        choose = (
            Button(label, None, tip="The siege has begun.") if self.saved else Button(label, self._choose)
        )
        button(canvas, FRect(rect.right - 190, rect.y, 190, 34), choose)
        notes = "\n".join(filter(None, (self._stores(), self._purse())))
        tall = canvas.height(notes, SMALL, rect.w)
        roll = FRect(rect.x, rect.y + 44, rect.w, rect.h - 56 - tall)
        draw_army_rows(canvas, roll, self._scroll, self.scenario, self._groups)
        canvas.fill(FRect(rect.x, roll.bottom + 5, rect.w, 1), theme.RAISED)
        canvas.paragraph(notes, (rect.x, rect.bottom - tall), SMALL.in_(theme.TEXT), rect.w)

    def _stores(self) -> str:
        army, stores = self.siege.army, self.siege.people.stores
        bought = [f"{store.name.lower()} ×{army[id]}" for id, store in stores.items() if army.get(id)]
        return f"Stores, for this siege alone: {listed(bought)}." if bought else ""

    def _purse(self) -> str:
        siege = self.siege
        spent = siege.people.cost(siege.army) - siege.people.cost(siege.least)
        words = f"{spent} of {siege.purse} points are spent."
        if siege.unreplaced:
            words += f" Your last losses left you {siege.unreplaced} short."
        return f"{words} Your last victory earned {siege.bounty} more." if siege.bounty else words

    def _draw_foot(self, canvas: Canvas, rect: FRect) -> None:
        if self.saved:
            label, words = "Go on with the siege", "This siege has begun, and is saved where you left it."
        else:
            label, words = "Begin the siege", "Begin when you are ready. Only a win leads on."
            if not self.run.army:
                words = "The army is made up for you. Change it if you like, and begin. Only a win leads on."
        canvas.text(words, rect.midleft, BODY, width=rect.w - 260)
        button(canvas, rect.move_to(w=240, right=rect.right), Button(label, self._fight, "return", True))

    def _choose(self) -> None:
        siege = self.siege

        def set_up(army: Purchase) -> Sequence[Unit]:
            return [unit for _, unit in siege.muster(army)[1]]

        shop = Shop(
            title=f"{'Replacements' if self.run.sieges else 'An army'} for siege {self.run.wins + 1}",
            scenario=siege.base,
            side=siege.side,
            allowed=siege.allowed,
            first=Order(siege.army, "Your army"),
            done=lambda order: self._store(runs.with_army(self.run, order.army)),
            set_up=set_up,
            least=siege.least,
            barred=dict.fromkeys(siege.fallen_heroes, "Fell earlier in this run."),
        )
        self.app.go(lambda app: ArmyPage(app, shop))

    def _store(self, run: Run) -> None:
        try:
            runs.store(self.run, run)
        finally:
            self._reopen()

    def _fight(self) -> None:
        if self.saved:
            self.app.play(self.saved)
            return
        try:
            self.app.play(runs.begin_siege(self.run, *self.siege.game()))
        except BadFile:
            self._reopen()
            raise

    def _ask_to_give_up(self) -> None:
        text = f"It goes into your record with {self.run.wins} of {RUN_LENGTH} sieges won."
        give_up = partial(self._store, runs.given_up(self.run))
        self.app.show(question("Give up the run?", text, "Give it up", give_up, "Fight on"))
