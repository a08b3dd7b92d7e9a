"""The card that presents a scenario: its map and briefing or, on another tab, its record and feats."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.rules.registry import find
from game.rules.rule_set import Scenario
from game.ui.app import App
from game.ui.menus.map_picture import draw_map
from game.ui.menus.record_panel import RecordPanel
from game.ui.menus.scenario_list import Draft
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Scroll, button, choice, fitted_title
from game.ui.widgets.problem_list import wrapped_path
from game.ui.widgets.theme import PROSE, SMALL, TITLE

_TABS = 26


class ScenarioCard:
    def __init__(self, app: App, panel_for: Callable[[Draft[Scenario]], RecordPanel]) -> None:
        self.app, self._panel_for = app, panel_for
        self._shows_record = False
        self._draft: Draft[Scenario] | None = None
        self._briefing = Scroll()

    def draw(self, canvas: Canvas, rect: FRect, draft: Draft[Scenario], path: Path | None = None) -> None:
        """`path` is shown above the briefing."""
        if draft is not self._draft:
            self._draft, self._briefing = draft, Scroll()
        canvas.box(rect, theme.CARD, radius=8)
        frame, panel = FRect(rect.x + 14, rect.y + 14, rect.w * 0.56, rect.h - 28), self._panel_for(draft)
        text = FRect(frame.right + 18, frame.y + 40, rect.right - frame.right - 36, frame.h - 40)
        fitted_title(canvas, draft.scenario.title, (text.x, frame.y + 18), TITLE, text.w)
        tabs = {False: ("Briefing", ""), True: (panel.label, "Your best results here, and feats to try for.")}
        choice(
            canvas,
            text.move_to(h=_TABS),
            "Show",
            tabs,
            self._shows_record,
            partial(setattr, self, "_shows_record"),
        )
        text = FRect(text.x, text.y + _TABS + 8, text.w, text.h - _TABS - 8)
        if self._shows_record:
            panel.draw_bests(canvas, frame)
            panel.draw_feats(canvas, text)
        else:
            self._draw_map(canvas, frame, draft)
            self._draw_briefing(canvas, text, draft.scenario, path)

    def _draw_map(self, canvas: Canvas, frame: FRect, draft: Draft[Scenario]) -> None:
        map_button = find("ui", draft.scenario.rules, "picker_button:map_button")
        if own := map_button and map_button(self.app, draft):
            button(canvas, FRect(frame.centerx - 80, frame.bottom - 30, 160, 30), own)
            frame = frame.move_to(h=frame.h - 38)
        draw_map(self.app, canvas, frame, draft.scenario.board)

    def _draw_briefing(self, canvas: Canvas, rect: FRect, scenario: Scenario, path: Path | None) -> None:
        lead = "\n".join(filter(None, (scenario.summary, wrapped_path(canvas, path, rect.w) if path else "")))
        tall = canvas.height(lead, SMALL, rect.w) + 8 + canvas.height(scenario.briefing, PROSE, rect.w)
        with self._briefing.area(canvas, rect, tall) as y:
            y = canvas.paragraph(lead, (rect.x, y), SMALL, rect.w)
            canvas.paragraph(scenario.briefing, (rect.x, y + 8), PROSE, rect.w)
