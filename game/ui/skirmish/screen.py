"""The skirmish screen: joins the commander, the map, the hand and the panel."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.ai.roster import Advice
from game.rules.hexes import Hex
from game.rules.ruleset import Action
from game.rules.skirmish import actions as do
from game.rules.skirmish import facing, movement, options
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.spells import SPELLS
from game.saves.format import SavedGame
from game.ui.app import App
from game.ui.kit import theme
from game.ui.kit.canvas import Call, Canvas
from game.ui.kit.dialogs import question
from game.ui.kit.widgets import Button, button_grid
from game.ui.skirmish import cards, effects, guides, hand, pieces, tokens, top_bar, wording
from game.ui.skirmish.commander import Commander, aim_of
from game.ui.table.commanded import Commanded
from game.ui.table.dialogs import Tally
from game.ui.table.inspector import PICTURE, Note, draw_inspector
from game.ui.table.intent import Intent
from game.ui.table.map_pane import is_shift_down
from game.ui.table.map_screen import MapScreen
from game.ui.table.odds_card import draw_odds

# The zoom that a game opens at, as a hex's radius in interface units.
_OPENING_ZOOM = (33, 42)


class SkirmishScreen(MapScreen[Skirmish], Commanded[Skirmish, Commander]):
    controls = wording.CONTROLS
    has_long_turns = False
    tray_height = hand.HEIGHT

    def __init__(self, app: App, game: SavedGame) -> None:
        super().__init__(app, game, effects.stage)
        self._pointed: tuple[Hex, Figure | None] | None = None
        self._intent = Intent()
        self._framed: object = None  # the decision that the camera was last brought to

    def new_commander(self) -> Commander:
        return Commander(self.session.view, self._order)

    @property
    def next_piece(self) -> Call | None:
        commander = self.commander
        return self._next_figure if commander and commander.phase == "move" and commander.actors else None

    def prompt(self) -> str:
        words = wording.prompt(self._commander, is_book_shut=self.needs_curtain)
        return "Secrets are on show. " * self.session.is_curtained + words

    def aims(self) -> str:
        return wording.aims(self.shown.scenario)

    def tallies(self) -> Sequence[Tally]:
        return wording.tallies(self.session.match.position)

    # The map

    def draw_map(self, canvas: Canvas) -> None:
        skirmish, playback = self.shown, self.session.playback
        commander = None if self.toolbox.is_sighting else self.commander
        self._aim_camera()
        self.map.repaint(pieces.board_now(skirmish.scenario.board, skirmish.state.broken))
        view = self.map.draw(canvas, "day", self.click, self.cancel, self._enclose)
        self._pointed = self._under_pointer() if self.map.is_pointed_at else None
        self._intent = self.intent() if self._pointed else Intent()

        view.occupied = skirmish.occupants
        self.toolbox.draw_under(view)
        pieces.draw_floor(view, skirmish)
        emphasis = pieces.Emphasis(hidden=playback.effect.hides if playback.effect else ())
        if commander:
            guides.draw_under(view, commander)
            emphasis.selected, emphasis.ready = [it.id for it in commander.selected], commander.actors
        if self._pointed:
            view.ring(self._pointed[:1], (*theme.WHITE, 150))
        pieces.draw_figures(view, skirmish, emphasis)
        if playback.effect and playback.effect.draw:
            playback.effect.draw(view, playback.progress)
        if commander:
            if self.advice:
                guides.draw_action(view, commander.skirmish, self.advice.action, theme.HINT)
            guides.draw_over(view, commander, self.attempt)
            if self._pointed:
                guides.draw_intent(view, commander, self._pointed[0], self._intent)
            if commander.spell or (commander.selected and commander.phase == "move"):
                canvas.bind("escape", self.cancel)
        if self._pointed and playback.is_idle:
            draw_inspector(canvas, view.rect, self._notes(canvas, self._pointed[0]))

    def _aim_camera(self) -> None:
        skirmish, commander = self.shown, self.commander
        exits = (hex for hexes in skirmish.scenario.exits.values() for hex in hexes)
        self.map.open_on((*skirmish.occupants, *exits), *_OPENING_ZOOM)
        state = skirmish.state
        if commander and self._framed != (moment := (state.turn, state.side, state.phase, state.acting)):
            self._framed = moment
            own = [it.id for it in skirmish.band(state.side) if state.phase == "start"]
            aim = commander.proposal and aim_of(commander.proposal)
            target = [aim] if isinstance(aim, str) else []
            self.map.attend((skirmish[id].hex for id in (*(commander.actors or own), *target)), 0.7)

    def _under_pointer(self) -> tuple[Hex, Figure | None] | None:
        """The hex, and of those in it the figure nearest the pointer."""
        view, skirmish = self.map.view, self.session.view.position
        if view is None:
            return None
        pixel = self.app.pointer.at * view.canvas.scale
        hex = self.map.hex_at(pixel)
        there = min(
            skirmish.at(hex),
            key=lambda it: pieces.place_of(view, skirmish, it).distance_to(pixel),
            default=None,
        )
        return (hex, there) if hex in skirmish.ground.terrain else None

    def _notes(self, canvas: Canvas, hex: Hex) -> list[Note]:
        skirmish = self.shown
        heading = self.map.heading(hex, self.map.board.terrain[hex])
        notes = [Note(heading, " ".join(wording.ground(skirmish, hex)))]
        for it in skirmish.at(hex):
            words = "\n".join(say(skirmish, it) for say in (wording.figures, wording.arms, wording.condition))
            notes.append(Note(it.name, words, tokens.token(skirmish.scenario, it, canvas.px(PICTURE))))
        return notes

    # The bar, the hand and the panel

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        top_bar.draw_bar(canvas, rect, self.shown)

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        commander = self.commander
        if commander is None or (figure := commander.figure) is None or commander.phase == "retreat":
            side, width = self.shown.scenario.side(self.session.viewer), rect.w * 0.9
            words = f"{side.name}: {side.orders}"
            if commander and commander.phase in ("move", "review"):
                words += "\n\nSelect a single figure to see its options."
            style = theme.BODY.in_(theme.MUTED)
            top = rect.centery - canvas.height(words, style, width) / 2
            canvas.paragraph(words, (rect.centerx - width / 2, top), style, width, centred=True)
            return
        if way := commander.route_of(self._intent.action):
            held = movement.hand_after(commander.skirmish, figure, way)
        else:
            held = options.hand(commander.skirmish, figure)
        hand.draw_hand(
            canvas, rect, held, figure.option, lambda it: self.attempt(partial(commander.hold, it))
        )

    @property
    def wants_minimap(self) -> bool:
        commander = self.commander
        return not (commander and commander.phase == "act")

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        commander, skirmish = self.commander, self.shown
        odds = commander.view.odds(commander.proposal) if commander and commander.proposal else None
        if odds and skirmish.state.phase != "start":
            y = draw_odds(canvas, rect, odds)
        elif commander and commander.figure:
            y = cards.draw_sheet(
                canvas, rect, skirmish, skirmish[commander.figure.id], bool(commander.routes)
            )
        else:
            y = cards.draw_standing(canvas, rect, skirmish)
        if commander:
            y = button_grid(canvas, FRect(rect.x, y + 6, rect.w, 0), self._choices(commander), 3) - 3
        return FRect(rect.x, y + 8, rect.w, rect.bottom - y - 8)

    def _choices(self, commander: Commander) -> list[Button]:
        def way(action: Action, do: Call) -> Button:
            label = wording.label(commander.skirmish, action)
            return Button(label, partial(self.attempt, do), is_primary=action == commander.proposal)

        variants = commander.variants(commander.proposal)
        choices = [way(it, partial(commander.offer, it)) for it in variants if len(variants) > 1]
        if not commander.spell:
            unaimed = (
                it
                for it in commander.aimed
                if aim_of(it) is None or isinstance(it, do.PickUp | do.BreakBridge)
            )
            choices += [
                way(it, partial(commander.offer, it))
                for it in unaimed
                if it not in variants or len(variants) < 2
            ]
        if commander.is_casting:
            choices += self._spell_book(commander)
        if self.advice and self.advice.action != commander.proposal:
            choices.append(
                Button(
                    "Follow the hint",
                    partial(self.attempt, partial(commander.play, self.advice.action)),
                    "return",
                    True,
                )
            )
        elif commander.phase == "move" and commander.actors:
            choices += [
                Button("Next figure", self._next_figure, "tab"),
                Button("Select all", self._select_all, "ctrl+a"),
            ]
        return choices

    def _spell_book(self, commander: Commander) -> list[Button]:
        if self.needs_curtain:
            tip = "The other player will be asked to look away."
            is_next = not (commander.proposal or self.advice)
            return [Button("Open the spell book", self.draw_curtain, "return" * is_next, is_next, tip)]
        if commander.spell:
            return [Button("Other spell", commander.cancel)]
        castable = {it.spell for it in commander.deeds if isinstance(it, do.Cast)}
        book = []
        for spell in (SPELLS[id] for figure in commander.selected for id in figure.spells):
            tip = (
                f"{spell.text} {spell.cost} ST" + f", and {spell.upkeep} each turn" * bool(spell.upkeep) + "."
            )
            if spell.id in castable:
                book.append(Button(spell.name, partial(commander.choose_spell, spell.id), tip=tip))
            else:
                book.append(
                    Button(spell.name, None, tip=f"{tip}\nThere is no target for it, or too little ST.")
                )
        return book + [Button("Close the book", self.lift_curtain)] * self.session.is_curtained

    def endings(self) -> list[Button]:
        commander = self._commander
        side, skirmish = commander.view.side, commander.skirmish

        def order(label: str, action: Action, keys: str = "", is_primary: bool = False) -> Button:
            return Button(label, partial(self.attempt, partial(commander.play, action)), keys, is_primary)

        proposal = commander.proposal
        go = [order(wording.label(skirmish, proposal), proposal, "return", True)] if proposal else []
        match commander.phase:
            case "start":
                return go
            case "initiative":
                wait = do.ChooseFirst(skirmish.scenario.enemy(side))
                second = order("Move second", wait, "return" * (not self.advice), not self.advice)
                return [order("Move first", do.ChooseFirst(side)), second]
            case "act":
                idle = do.Pass(skirmish.state.acting)
                return go if commander.is_idling else [order(wording.label(skirmish, idle), idle), *go]
        label = {"move": "End moving", "review": "To blows", "retreat": "Leave them be"}[commander.phase]
        is_done = not proposal and (commander.phase == "review" or not commander.actors)
        keys = "return ctrl+return" if commander.phase == "review" and not self.advice else "ctrl+return"
        end = order(label, do.EndPhase(), keys, is_done)
        has_stirred = (fig.has_moved or facing.engagers(skirmish, fig) for fig in skirmish.band(side))
        if end.call and commander.phase == "move" and not (self.advice or any(has_stirred)):
            ask = question("End moving?", "No figure has moved.", label, end.call, "Go back")
            end = end._replace(call=partial(self.app.show, ask))
        return [end, *go]

    # Deeds

    def intent(self) -> Intent:
        commander, pointed = self.commander, self._under_pointer()
        return commander.intent(*pointed, is_shift_down()) if commander and pointed else Intent()

    def show_advice(self, advice: Advice) -> None:
        action = advice.action
        if isinstance(action, do.Cast) and self.needs_curtain:
            self.draw_curtain(partial(self.show_advice, advice))
        elif commander := self.commander:
            self.advice = advice
            if isinstance(action, do.FigureAction):
                figure = commander.skirmish[action.figure]
                commander.select([figure])
                self.map.attend([figure.hex], 1)
                commander.proposal = None
                if commander.view.odds(action):
                    commander.propose(action)

    def _order(self, action: Action) -> None:
        """Play an action. A figure that may still be turned, or has only changed its card, stays selected."""
        self.lift_curtain()
        self.session.play(action)
        commander = self._commander = self.new_commander()
        match action:
            case do.Move(id) | do.Turn(id) | do.Hold(id) | do.Release(id) | do.March([id]) if (
                id in commander.skirmish
            ):
                commander.select([commander.skirmish[id]])

    def _enclose(self, lasso: FRect) -> None:
        if (commander := self.commander) and (view := self.map.view) and commander.phase == "move":
            able = (commander.skirmish[id] for id in commander.actors)
            commander.select(it for it in able if lasso.collidepoint(view.units(view.centre(it.hex))))

    def _select_all(self) -> None:
        self._commander.select(self._commander.skirmish[id] for id in self._commander.actors)

    def _next_figure(self) -> None:
        commander = self._commander
        ids, now = commander.actors, commander.figure
        figure = commander.skirmish[ids[(ids.index(now.id) + 1) % len(ids) if now and now.id in ids else 0]]
        commander.select([figure])
        self.map.attend([figure.hex], 1)
        self.map.cursor.go(figure.hex)
