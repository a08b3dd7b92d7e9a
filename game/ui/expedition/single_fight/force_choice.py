"""The screen on which a single fight's forces, ways and players are chosen."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.ai.expedition.prospects import PROSPECTS, Prospect
from game.rules.expedition.position import First
from game.rules.text import counted
from game.saves.format import new_game
from game.ui.app import App, Screen
from game.ui.expedition.single_fight import rosters
from game.ui.expedition.single_fight.set_up import SetUp
from game.ui.menus.page import page
from game.ui.play.player_choice import player_choice, with_player
from game.ui.skirmish.set_up_picture import draw_set_up
from game.ui.widgets import theme
from game.ui.widgets.backdrops import backdrop
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, Scroll, badge, button, choice, columns
from game.ui.widgets.theme import BODY, HEADING, PROSE, SMALL, STRONG

_SIDES_HEIGHT = 232
_LABEL = 108
_ROW = 31
_SCALES = {
    True: ("Its map", "A skirmish: every figure moves and faces on the hexes."),
    False: ("The diagram", "A stance fight: quicker, with no ground to cross."),
}
_WARNINGS: dict[First, tuple[str, str]] = {
    "both": ("Both", ""),
    "company": ("Heroes", ""),
    "shadow": ("Foes", ""),
    "neither": ("Neither", ""),
}
_PROSPECTS: dict[Prospect, str] = {
    "hopeless": "The foes look far too strong to beat in a straight fight.",
    "hard": "The foes look the stronger.",
    "even": "This looks an even fight.",
    "favourable": "The heroes look the stronger.",
    "easy": "This looks easy for the heroes.",
}


class ForceChoice(Screen):
    def __init__(self, app: App, set_up: SetUp) -> None:
        super().__init__(app)
        self.came_from, self.set_up = app.screen, set_up
        self._briefing = Scroll()

    def draw(self, canvas: Canvas) -> None:
        room = page(canvas, self.set_up.fight.place, 1360, partial(self.app.go, lambda app: self.came_from))
        top = FRect(room.x, room.y - 6, room.w, room.h - _SIDES_HEIGHT - 56)
        canvas.box(top, theme.CARD, radius=8)
        picture, terms = columns(top.inflate(-20, -20), 2, 36)
        self._draw_place(canvas, picture)
        self._draw_terms(canvas, terms)
        heroes, foes = columns(FRect(room.x, top.bottom + 10, room.w, _SIDES_HEIGHT), 2, 12)
        self._draw_side(canvas, heroes, 0, rosters.draw_heroes)
        self._draw_side(canvas, foes, 1, rosters.draw_foes)
        self._draw_prospect(canvas, FRect(room.x, room.bottom - 44, room.w - 260, 44))
        button(
            canvas,
            FRect(room.right - 240, room.bottom - 44, 240, 44),
            Button("Begin", self._begin, "return", True),
        )

    def _draw_place(self, canvas: Canvas, rect: FRect) -> None:
        set_up = self.set_up
        if set_up.is_on_map:
            draw_set_up(self.app, canvas, rect, set_up.on_map)
        else:
            canvas.blit(backdrop(set_up.field.id, canvas.pixels(rect).size), rect.topleft, "topleft")

    def _draw_terms(self, canvas: Canvas, rect: FRect) -> None:
        set_up, fight = self.set_up, self.set_up.fight

        def row(label: str, number: int) -> FRect:
            cell = FRect(rect.x + _LABEL, rect.y + number * _ROW, rect.w - _LABEL, _ROW - 4)
            canvas.text(label, (rect.x, cell.centery), SMALL)
            return cell

        choice(
            canvas,
            row("Fought on", 0),
            "Fought on",
            _SCALES,
            set_up.is_on_map,
            partial(setattr, set_up, "is_on_map"),
        )
        ways = {way: (way.capitalize(), "") for way in set_up.field.ways}
        for seat, label in enumerate(("Heroes come from", "Foes come from") if set_up.is_on_map else ()):
            choice(
                canvas, row(label, 1 + seat), label, ways, fight.ways[seat], partial(set_up.choose_way, seat)
            )
        number = 3 if set_up.is_on_map else 1
        cell = row("Who is warned", number)
        choice(canvas, cell, "Warned", _WARNINGS, fight.first, lambda first: set_up.change(first=first))
        canvas.text(self._warning_words(), (cell.x, cell.bottom + 13), SMALL, width=cell.w)
        self._draw_briefing(canvas, FRect(rect.x, cell.bottom + 32, rect.w, rect.bottom - cell.bottom - 32))

    def _draw_briefing(self, canvas: Canvas, rect: FRect) -> None:
        scenario = self.set_up.scenario
        aim = scenario.sides[0].orders
        tall = canvas.height(scenario.briefing, PROSE, rect.w) + 6 + canvas.height(aim, BODY, rect.w)
        with self._briefing.area(canvas, rect, tall) as y:
            y = canvas.paragraph(scenario.briefing, (rect.x, y), PROSE, rect.w)
            canvas.paragraph(aim, (rect.x, y + 6), BODY.in_(theme.MUTED), rect.w)

    def _warning_words(self) -> str:
        set_up = self.set_up
        if not set_up.is_on_map:
            volleys, is_ambush = set_up.on_diagram.volleys, set_up.on_diagram.foes_shoot_first
            opening = (
                f"It opens with {counted(volleys, 'volley')}" if volleys else "There is no time to shoot"
            )
            return f"{opening}, and the foes shoot first." if is_ambush else f"{opening}."
        if len(set(set_up.fight.ways)) == 1:
            return "The foes come up behind the heroes, who stand further on."
        return "The warned place their figures. The unwarned are strung out."

    def _draw_side(
        self, canvas: Canvas, rect: FRect, seat: int, draw_roster: Callable[[Canvas, FRect, SetUp], None]
    ) -> None:
        set_up = self.set_up
        side, inside = set_up.moria.sides[seat], rect.inflate(-20, -16)
        canvas.box(rect, theme.CARD, radius=8)
        badge(canvas, side, (inside.x + 14, inside.y + 14), 28)
        count = (
            counted(len(set_up.fight.foes), "foe")
            if seat
            else counted(len(set_up.fight.heroes), "hero", "heroes")
        )
        canvas.text(count, (inside.x + 36, inside.y + 14), HEADING._replace(size=18))
        row = FRect(inside.right - 310, inside.y, 310, 27)
        canvas.text("Played by", (row.x - 8, row.centery), SMALL, "midright")
        player_choice(canvas, row, side, set_up.players[seat], partial(self._set_player, seat))
        draw_roster(canvas, FRect(inside.x, inside.y + 36, inside.w, inside.h - 36), set_up)

    def _draw_prospect(self, canvas: Canvas, rect: FRect) -> None:
        """A scale with the heroes' end on the left, as their card is."""
        prospect = self.set_up.prospect
        pips = columns(FRect(rect.x, rect.centery - 6, 130, 12), len(PROSPECTS), 3)
        for pip, one in zip(pips, reversed(PROSPECTS), strict=True):
            canvas.box(pip, theme.GOLD if one == prospect else theme.LIT, radius=3)
        canvas.text(_PROSPECTS[prospect], (rect.x + 144, rect.centery), STRONG._replace(size=16))

    def _set_player(self, seat: int, player: str) -> None:
        self.set_up.players = with_player(self.set_up.players, seat, player)

    def _begin(self) -> None:
        self.app.play(new_game(self.set_up.scenario, players=self.set_up.players))
