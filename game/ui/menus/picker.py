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
from game.ui.app import App, Screen, WideMessage
from game.ui.map.paint.chunk_cache import Urgency
from game.ui.menus.pack_button import pack_button
from game.ui.menus.page import header_buttons, page
from game.ui.menus.scenario_card import ScenarioCard
from game.ui.menus.scenario_list import Draft, ScenarioEntry, ScenarioList
from game.ui.menus.side_cards import SideCards
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import GAP, Button, button, button_row
from game.ui.widgets.dialogs import NameDialog
from game.ui.widgets.problem_list import ProblemList, ProblemsDialog, heading
from game.ui.widgets.theme import BODY, TITLE
from game.ui.widgets.worker_threads import JOBS

_LIST_WIDTH = 260


class Picker(Screen):
    def __init__(self, app: App, wanted: Path | None = None) -> None:
        """The scenario in the file `wanted` is chosen at first."""
        super().__init__(app)
        self.sides = SideCards(app, lambda: remember_path(self.list.chosen.listed.path))
        self._card = ScenarioCard(app, self.sides.record_panel)
        self._imported: set[str] = set()  # the rule sets whose screens have been asked for
        self._read_list(wanted)

    def update(self, seconds: float) -> bool:
        if self.list.read_another():
            return True
        if (draft := self.list.chosen.draft) and (rules := draft.scenario.rules) not in self._imported:
            # While the player reads, so that Begin has less to do.
            self._imported.add(rules)
            JOBS.want(Urgency.AHEAD, {rules: partial(find, "ui", rules, "screen:SCREEN")})
        return False

    def draw(self, canvas: Canvas) -> None:
        app, entry = self.app, self.list.chosen
        room = page(canvas, "Choose a fight", 1360, lambda: app.go(app.routes.title))
        doors = [door(app, self.sides.record) for door in find_all("ui", "run_entry:run_button").values()]
        doors += (offer(app) for offer in find_all("ui", "picker_page:page_button").values())
        header_buttons(canvas, room, *doors)
        self.list.draw(canvas, FRect(room.x, room.y - 8, _LIST_WIDTH, room.h - 46))
        make_tip = "Write a small scenario into your folder, to make your own."
        reload = partial(self._read_list, entry.listed.path)
        tools = [
            Button("Make one…", self._ask_kind, tip=make_tip),
            pack_button(app, entry),
            Button("Reload", reload, "ctrl+r", tip="Read the files again."),
        ]
        place = FRect(room.x, room.bottom - 44, 100, 44)
        button(canvas, place, tools[0])
        button_row(canvas, place.move_to(x=place.right + GAP, w=_LIST_WIDTH - place.w - GAP), tools[1:])
        right = FRect(room.x + _LIST_WIDTH + 20, room.y, room.w - _LIST_WIDTH - 20, room.h)
        if entry.draft:
            self._draw_scenario(canvas, right, entry, entry.draft)
        elif entry.fault:
            self._draw_fault(canvas, right, entry.fault)

    def _draw_scenario(
        self, canvas: Canvas, rect: FRect, entry: ScenarioEntry, draft: Draft[Scenario]
    ) -> None:
        path = entry.listed.path if entry.listed.is_own else None
        self._card.draw(canvas, self.sides.room_above(rect), draft, path)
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

    def _read_list(self, wanted: Path | None) -> None:
        read = partial(ScenarioList, self.sides.record, self.app.wait, wanted)
        self.list = self.app.wait("Reading the scenarios", read, can_cancel=wanted is None)
        self._problems: dict[BadFile, ProblemList] = {}

    def _ask_kind(self) -> None:
        text = "A small scenario that plays at once is written into your folder. "
        text += "Change its map in Tiled, and the rest in a text editor."
        kinds = [
            Button(template.label, partial(self._ask_name, rules, template.default_title))
            for rules, template in templates().items()
        ]
        self.app.show(WideMessage("Make a scenario", text, Button("Cancel", None, "escape"), *kinds))

    def _ask_name(self, rules: str, name: str) -> None:
        dialog = NameDialog(
            "Name it", name, "Make", lambda title: self._read_list(write_scenario(title, rules))
        )
        self.app.show(dialog)
