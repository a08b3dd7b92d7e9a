"""The New game screen's list of scenarios, in groups. Each is read when chosen, or in the background."""

from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

from pygame import FRect

from game.content.listing import listings
from game.content.scenario_files import ScenarioFile, id_of, list_files
from game.content.scenarios import LoadedScenario, read_scenario
from game.content.warnings import warnings_for
from game.files import BadFile
from game.record.bests import levels_beaten
from game.record.subject import Subject, subject_of
from game.rules.rule_set import Scenario
from game.saves.record_file import PlayerRecord
from game.ui.menus.record_panel import MEDALS
from game.ui.progress.background_task import BackgroundTask
from game.ui.progress.waiter import Wait
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Scroll
from game.ui.widgets.own_emblems import add_emblems
from game.ui.widgets.theme import HEADING, SMALL, STRONG

_OWN = "Your own"
# Looking for design warnings in a larger map takes seconds, and is left to `deeping check`.
_MOST_HEXES_CHECKED = 10_000
_ROW = 31
_HEADING = 28

S = TypeVar("S", bound=Scenario)


@dataclass
class Draft(Generic[S]):
    """A scenario as its file has it, and with any figures or map that a player has chosen."""

    as_written: S
    scenario: S
    subject: Subject | None = None  # if the record needs more than the scenario: its feats, or its kind


class ScenarioEntry:
    def __init__(self, listed: ScenarioFile, groups: dict[str, str]) -> None:
        self.listed = listed
        self.group = _OWN if listed.is_own else groups.get(listed.rules, _OWN)
        self.fault = listed.fault
        self.draft: Draft[Scenario] | None = None
        self.warnings: list[str] = []
        self._reading = Lock()

    @property
    def scenario(self) -> Scenario | None:
        return self.draft.scenario if self.draft else None

    @property
    def is_read(self) -> bool:
        return bool(self.fault or self.scenario)

    def read(self) -> None:
        """It is read once, even if it is chosen while it is being read in the background."""
        with self._reading:
            if self.is_read:
                return
            try:
                loaded = read_scenario(self.listed.path)
                add_emblems(loaded.scenario.emblems)
                self.warnings = self._warnings_for(loaded)
                self.draft = Draft(
                    loaded.scenario, loaded.scenario, subject_of(loaded.scenario, loaded.feats)
                )
            except BadFile as fault:
                self.fault = fault

    def _warnings_for(self, loaded: LoadedScenario) -> list[str]:
        if not self.listed.is_own or len(loaded.scenario.board.terrain) > _MOST_HEXES_CHECKED:
            return []
        try:
            return warnings_for(self.listed.path, loaded)
        except BadFile as fault:
            return list(fault.problems)


class ScenarioList:
    def __init__(self, record: PlayerRecord, wait: Wait, wanted: Path | None = None) -> None:
        """`wanted` is chosen at first, if it is there."""
        self._wait = wait
        self._background: BackgroundTask[None] | None = None
        self._medals: dict[str, list[str]] = {}  # for each side that has won, the highest level beaten
        for (subject, _), level in levels_beaten(record.results).items():
            self._medals.setdefault(subject, []).append(level)
        groups = {rules: listing.group for rules, listing in listings().items()}
        order = [*groups.values(), _OWN]
        items = [ScenarioEntry(file, groups) for file in list_files()]
        items.sort(key=lambda entry: order.index(entry.group))
        for entry in (entry for entry in items if entry.listed.is_part):
            entry.read()
        self.items = [entry for entry in items if not (entry.listed.is_part and entry.fault)]
        self._scroll, self._must_show = Scroll(), True
        self._choose(next((n for n, entry in enumerate(self.items) if entry.listed.path == wanted), 0))

    @property
    def chosen(self) -> ScenarioEntry:
        return self.items[self._index]

    def read_another(self) -> bool:
        """Read the player's own one by one, to mark any that is broken. Returns whether one has just been."""
        if (task := self._background) and not task.is_done:
            return False
        if task:
            task.result()
        entry = next((entry for entry in self.items if entry.listed.is_own and not entry.is_read), None)
        self._background = BackgroundTask(lambda cancelled: entry.read()) if entry else None
        return task is not None

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.bind("up", lambda: self._choose(self._index - 1))
        canvas.bind("down", lambda: self._choose(self._index + 1))
        if self._must_show:
            self._must_show, bottom = False, self._height(self.items[: self._index + 1])
            self._scroll.offset = min(max(self._scroll.offset, bottom - rect.h), bottom - _ROW - _HEADING)
        with self._scroll.area(canvas, rect, self._height(self.items)) as y:
            for group, items in groupby(enumerate(self.items), key=lambda pair: pair[1].group):
                canvas.text(group, (rect.x + 2, y + _HEADING - 13), HEADING._replace(size=14))
                y += _HEADING
                for index, entry in items:
                    self._draw_row(canvas, FRect(rect.x, y, rect.w, _ROW - 3), index, entry)
                    y += _ROW

    def _draw_row(self, canvas: Canvas, row: FRect, index: int, entry: ScenarioEntry) -> None:
        title, is_chosen = entry.listed.title, index == self._index
        tip = "" if is_chosen else entry.listed.summary
        is_hot = canvas.hit_area(HitArea(row, title, tip, partial(self._choose, index)))
        edge = theme.GOLD if is_chosen else None
        canvas.box(row, theme.RAISED if is_hot or is_chosen else theme.CARD, edge)
        right = row.right - 10
        if entry.fault:
            right = canvas.text("broken", (right, row.centery), SMALL.in_(theme.BRIGHT_RED), "midright").x - 8
        for level in () if entry.fault else self._medals.get(id_of(entry.listed.path), [])[-2:]:
            canvas.emblem("star", (right - 7, row.centery), 16, MEDALS[level])
            right -= 18
        style = STRONG.in_(theme.BRIGHT_GOLD) if is_chosen else STRONG
        canvas.text(title, (row.x + 12, row.centery), style, width=right - row.x - 12)

    def _choose(self, index: int) -> None:
        index = min(max(index, 0), len(self.items) - 1)
        if not (entry := self.items[index]).is_read:
            self._wait(f"Reading {entry.listed.title}", entry.read, can_cancel=True)
        self._index, self._must_show = index, True

    @staticmethod
    def _height(items: list[ScenarioEntry]) -> float:
        return _ROW * len(items) + _HEADING * len({entry.group for entry in items})
