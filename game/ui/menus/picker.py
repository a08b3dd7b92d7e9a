"""The New game screen: choose a scenario, who plays each side, and any handicap."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.content.listing import templates
from game.content.new_scenario import write_scenario
from game.content.scenarios import remember_path
from game.files import BadFile
from game.rules.registry import find, find_all
from game.rules.rule_set import Scenario
from game.rules.text import counted
from game.ui.app import App, Screen
from game.ui.menus.map_picture import draw_map
from game.ui.menus.page import header_buttons, page
from game.ui.menus.scenario_list import Draft, ScenarioEntry, ScenarioList
from game.ui.menus.side_cards import SideCards
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, Scroll, button, button_row, choice, fitted_title
from game.ui.widgets.dialogs import Message, NameDialog
from game.ui.widgets.problem_list import ProblemList, ProblemsDialog, heading, wrapped_path
from game.ui.widgets.theme import BODY, PROSE, SMALL, TITLE

_LIST_WIDTH, _TABS = 260, 26


class Picker(Screen):
    def __init__(self, app: App, wanted: Path | None = None) -> None:
        """The scenario in the file `wanted` is chosen at first."""
        super().__init__(app)
        self.sides = SideCards(app, lambda: remember_path(self.list.chosen.listed.path))
        self._shows_record = False
        self._read_list(wanted)

    def update(self, seconds: float) -> bool:
        return self.list.read_another()

    def draw(self, canvas: Canvas) -> None:
        app, entry = self.app, self.list.chosen
        room = page(canvas, "Choose a fight", 1360, lambda: app.go(app.routes.title))
        offers = find_all("ui", "picker_page:page_button").values()
        header_buttons(canvas, room, *(offer(app) for offer in offers))
        self.list.draw(canvas, FRect(room.x, room.y - 8, _LIST_WIDTH, room.h - 46))
        make_tip = "Write a small scenario into your folder, to make your own."
        reload = partial(self._read_list, entry.listed.path)
        tools = [
            Button("Make one…", self._ask_kind, tip=make_tip),
            Button("Reload", reload, "ctrl+r", tip="Read the files again."),
        ]
        button_row(canvas, FRect(room.x, room.bottom - 44, _LIST_WIDTH, 44), tools)
        right = FRect(room.x + _LIST_WIDTH + 20, room.y, room.w - _LIST_WIDTH - 20, room.h)
        if entry.draft:
            self._draw_scenario(canvas, right, entry, entry.draft)
        elif entry.fault:
            self._draw_fault(canvas, right, entry.fault)

    def _draw_scenario(
        self, canvas: Canvas, rect: FRect, entry: ScenarioEntry, draft: Draft[Scenario]
    ) -> None:
        self._draw_card(canvas, self.sides.room_above(rect), entry, draft)
        extra = []
        if count := len(entry.warnings):
            label = counted(count, "warning")
            dialog = ProblemsDialog(label, ProblemList(entry.listed.path, entry.warnings, theme.ORANGE))
            tip = "It plays, but perhaps not as you mean."
            extra.append(Button(label, partial(self.app.show, dialog), tip=tip, id="warnings"))
        self.sides.draw(canvas, rect, draft, *extra)
        for area in (area for area in canvas.hit_areas if area.id == "warnings"):
            canvas.box(area.rect, None, theme.ORANGE)

    def _draw_fault(self, canvas: Canvas, rect: FRect, fault: BadFile) -> None:
        card = FRect(rect.x, rect.y, rect.w, rect.h - 58)
        canvas.box(card, theme.CARD, theme.RED, 8)
        canvas.text(heading(fault), (card.x + 24, card.y + 34), TITLE, width=card.w - 48)
        if fault not in self._problems:
            self._problems[fault] = ProblemList(fault.path, fault.problems)
        self._problems[fault].draw(canvas, FRect(card.x + 24, card.y + 60, card.w - 48, card.h - 76))
        canvas.text("Mend the file and save it, and then press Reload.", (rect.x, rect.bottom - 22), BODY)

    def _draw_card(self, canvas: Canvas, rect: FRect, entry: ScenarioEntry, draft: Draft[Scenario]) -> None:
        canvas.box(rect, theme.CARD, radius=8)
        scenario, frame = draft.scenario, FRect(rect.x + 14, rect.y + 14, rect.w * 0.56, rect.h - 28)
        text = FRect(frame.right + 18, frame.y + 40, rect.right - frame.right - 36, frame.h - 40)
        fitted_title(canvas, scenario.title, (text.x, frame.y + 18), TITLE, text.w)
        panel = self.sides.record_panel(draft)
        tabs = {False: ("Briefing", ""), True: (panel.label, "Your best results here, and feats to try for.")}
        show = partial(setattr, self, "_shows_record")
        choice(canvas, text.move_to(h=_TABS), "Show", tabs, self._shows_record, show)
        text = FRect(text.x, text.y + _TABS + 8, text.w, text.h - _TABS - 8)
        if self._shows_record:
            panel.draw_bests(canvas, frame)
            panel.draw_feats(canvas, text)
        else:
            self._draw_map(canvas, frame, draft)
            self._draw_briefing(canvas, text, entry, scenario)

    def _draw_map(self, canvas: Canvas, frame: FRect, draft: Draft[Scenario]) -> None:
        map_button = find("ui", draft.scenario.rules, "picker_button:map_button")
        if own := map_button and map_button(self.app, draft):
            button(canvas, FRect(frame.centerx - 80, frame.bottom - 30, 160, 30), own)
            frame = frame.move_to(h=frame.h - 38)
        draw_map(self.app, canvas, frame, draft.scenario.board)

    def _draw_briefing(self, canvas: Canvas, text: FRect, entry: ScenarioEntry, scenario: Scenario) -> None:
        path = wrapped_path(canvas, entry.listed.path, text.w) if entry.listed.is_own else ""
        lead = "\n".join(filter(None, (scenario.summary, path)))
        tall = canvas.height(lead, SMALL, text.w) + 8 + canvas.height(scenario.briefing, PROSE, text.w)
        with self._briefing.area(canvas, text, tall) as y:
            y = canvas.paragraph(lead, (text.x, y), SMALL, text.w)
            canvas.paragraph(scenario.briefing, (text.x, y + 8), PROSE, text.w)

    def _read_list(self, wanted: Path | None) -> None:
        self.list = ScenarioList(self.sides.record, wanted)
        self._problems: dict[BadFile, ProblemList] = {}
        self._briefing = Scroll()

    def _ask_kind(self) -> None:
        text = "A small scenario that plays at once is written into your folder. "
        text += "Change its map in Tiled, and the rest in a text editor."
        kinds = [
            Button(template.label, partial(self._ask_name, rules, template.default_title))
            for rules, template in templates().items()
        ]
        self.app.show(Message("Make a scenario", text, Button("Cancel", None, "escape"), *kinds))

    def _ask_name(self, rules: str, name: str) -> None:
        dialog = NameDialog(
            "Name it", name, "Make", lambda title: self._read_list(write_scenario(title, rules))
        )
        self.app.show(dialog)
