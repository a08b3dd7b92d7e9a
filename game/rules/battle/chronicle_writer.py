"""Collects the lines of a battle's chronicle, which each event writes in its `tell` method."""

from collections.abc import Iterable

from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import names
from game.rules.board import mid_sentence
from game.rules.hexes import Hex, distance
from game.rules.rule_set import ChronicleEntry

# A hex is described by the name of a place no more than this many hexes away.
_NEARBY = 2
# Follows a D that a leader or a ram may ignore. Any consequence replaces it.
_UNHARMED = " They stood firm."


class ChronicleWriter:
    def __init__(self, scenario: BattleScenario) -> None:
        self.scenario = scenario
        self.entries: list[ChronicleEntry] = []
        self.places = {unit.id: unit.hex for unit in scenario.units}  # where each unit last stood
        self.last_result = ""  # if the last entry is a roll on the results table
        self._run: tuple[str, list[str]] | None = None  # the kind and units of the last entry, if a run

    def add(self, text: str, hex: Hex | None = None, detail: str = "", *, is_heading: bool = False) -> None:
        self.entries.append(ChronicleEntry(text, detail, hex, is_heading))
        self.last_result, self._run = "", None

    def add_attack(
        self, text: str, hex: Hex, odds: str, die: int, bonus: int, result: str, may_be_ignored: bool = False
    ) -> None:
        """An entry for a roll on the results table."""
        roll = f"{die} + {bonus}" if bonus else die
        detail = f"{odds}, rolled {roll}: {'no effect' if result == '-' else result}."
        self.add(text, hex, detail + (_UNHARMED if may_be_ignored and result == "D" else ""))
        self.last_result = result

    def add_trial(self, text: str, hex: Hex, needed: int, die: int, failure: str) -> None:
        """An entry for one die that had to show `needed` or more."""
        self.add(text, hex, f"Needed {needed}, rolled {die}." + (f" {failure}" if die < needed else ""))

    def add_consequence(self, text: str, hex: Hex | None = None) -> None:
        """Extend the last entry's detail. If that entry cannot be the cause, add one at `hex` instead."""
        if self._run or not self.entries or (last := self.entries[-1]).is_heading:
            self.add(text, hex)
        else:
            self.entries[-1] = last._replace(detail=f"{last.detail.removesuffix(_UNHARMED)} {text}".lstrip())

    def join_run(self, kind: str, units: Iterable[str]) -> list[str]:
        """Events of one kind in a row share an entry. Returns all their units; then call `describe_run`."""
        if not self._run or self._run[0] != kind:
            self.add("")
        self._run = kind, [*dict.fromkeys([*(self._run[1] if self._run else ()), *units])]
        return self._run[1]

    def describe_run(self, text: str, hex: Hex, detail: str = "") -> None:
        self.entries[-1] = ChronicleEntry(text, detail, hex)

    def names(self, ids: Iterable[str]) -> str:
        return names(self.scenario.roster[id] for id in ids)

    def side_of(self, id: str) -> str:
        return self.scenario.side(self.scenario.roster[id].side).name

    def where(self, hex: Hex) -> str:
        if hex.level:
            return "in the tunnel"
        board = self.scenario.board
        place = min(board.places, key=lambda place: distance(hex, place.hex), default=None)
        if place is None or distance(hex, place.hex) > _NEARBY:
            return f"at {board.name(hex)}"
        return f"{'at' if place.hex == hex else 'near'} {mid_sentence(place.name)}"
