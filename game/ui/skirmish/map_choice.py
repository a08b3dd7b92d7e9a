"""Choosing the map of a scenario in which players bring their own figures."""

from functools import partial

from pygame import FRect

from game.content.skirmish.bundled_battlefields import bundled_battlefields
from game.rules.refusals import Refusal
from game.rules.skirmish.battlefields import Battlefield
from game.rules.skirmish.line_up import on_map
from game.rules.skirmish.scenario import SkirmishScenario
from game.ui.app import App, Screen
from game.ui.menus.page import page
from game.ui.menus.scenario_list import Draft
from game.ui.skirmish.set_up_picture import draw_set_up
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, Scroll, button, columns
from game.ui.widgets.theme import BODY, PROSE, STRONG, TITLE

_LIST_WIDTH = 420
_ROW = 35
_WORDS = 128  # the height of the text under the picture
_LABEL = STRONG._replace(size=13)


def map_name(draft: Draft[SkirmishScenario]) -> str:
    return draft.scenario.board.title or draft.as_written.title


class MapChoice(Screen):
    def __init__(self, app: App, draft: Draft[SkirmishScenario]) -> None:
        super().__init__(app)
        self.came_from, self.draft = app.screen, draft
        home = draft.as_written
        maps: dict[str, Battlefield | None] = {home.board.title or home.title: None}
        for field in app.wait("Reading the battlefields", bundled_battlefields, can_cancel=True):
            maps.setdefault(field.board.title, field)
        self._choices = [self._button(name, field) for name, field in maps.items()]
        self._scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        back, scenario = partial(self.app.go, lambda app: self.came_from), self.draft.scenario
        room, name = page(canvas, "Choose a map", 1360, back), map_name(self.draft)
        rows, shelf = -(-len(self._choices) // 2), room.move_to(w=_LIST_WIDTH)
        with self._scroll.area(canvas, shelf, rows * _ROW) as y:
            for index, spec in enumerate(self._choices):
                cell = columns(FRect(shelf.x, y + index % rows * _ROW, shelf.w, _ROW - 4), 2)[index // rows]
                button(canvas, cell, spec._replace(is_primary=spec.label == name), _LABEL)

        card = FRect(shelf.right + 16, room.y, room.w - shelf.w - 16, room.h)
        canvas.box(card, theme.CARD, radius=8)
        inside = card.inflate(-28, -28)
        draw_set_up(self.app, canvas, inside.move_to(h=inside.h - _WORDS), scenario)
        y = inside.bottom - _WORDS
        canvas.text(name, (inside.x, y + 24), TITLE, width=inside.w)
        canvas.paragraph(scenario.board.caption or scenario.summary, (inside.x, y + 44), PROSE, inside.w)
        done = FRect(inside.right - 160, inside.bottom - 38, 160, 38)
        button(canvas, done, Button("Done", back, "return", True))
        if scenario.board.is_dark:
            words = "It is dark here, which favours those who see without light."
            canvas.text(words, (inside.x, done.centery), BODY.in_(theme.ORANGE), width=inside.w - 170)

    def _button(self, name: str, field: Battlefield | None) -> Button:
        """Greyed, if the figures cannot fight there."""
        try:
            moved = on_map(self.draft.as_written, self.draft.scenario.figures, field)
        except Refusal as refusal:
            return Button(name, None, tip=refusal.reason)
        return Button(name, partial(setattr, self.draft, "scenario", moved))
