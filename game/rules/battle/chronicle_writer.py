"""Collects the lines of a battle's chronicle, which each event writes in its `tell` method.

A line leads with what came of an action. Who did it, and the dice, follow in its detail.
"""

from collections import Counter
from collections.abc import Iterable

from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import names
from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.place_words import nearest_place, place_near
from game.rules.rule_set import ChronicleEntry, Weight
from game.rules.text import listed

_MOST_KINDS = 2  # of troops that a line names; more are counted
_MOST_PLACES = 2


class ChronicleWriter:
    def __init__(self, scenario: BattleScenario) -> None:
        self.scenario = scenario
        self.entries: list[ChronicleEntry] = []
        self.places = {unit.id: unit.hex for unit in scenario.units}  # where each unit last stood
        self.last_result = ""  # if the last entry is a roll on the results table
        self.plurals: dict[str, str] = {}  # for each result that has one, its words for several
        self._runs: dict[str, tuple[int, list[str]]] = {}  # the entry and units of each kind of open run
        self._run_entry = 0  # of the one last joined
        self._cause: str | None = None  # the last entry's action and dice, if it can have results
        self._results: Counter[tuple[str, str, bool]] = Counter()

    def add(
        self,
        text: str,
        hex: Hex | None = None,
        detail: str = "",
        *,
        is_heading: bool = False,
        weight: Weight = "usual",
    ) -> None:
        self.entries.append(ChronicleEntry(text, detail, hex, is_heading, weight))
        self.last_result, self._runs, self._cause, self._results = "", {}, None, Counter()

    def add_attempt(self, text: str, hex: Hex, dice: str, failure: str = "") -> None:
        """An entry for a roll. It is routine, and says `failure`, until a result takes the lead."""
        self.add(
            f"{text.removesuffix('.')}: {failure}." if failure else text,
            hex,
            dice,
            weight="routine" if failure else "usual",
        )
        self._cause = f"{text} {dice}"

    def add_attack(self, text: str, hex: Hex, odds: str, die: int, bonus: int, result: str) -> None:
        """An entry for a roll on the results table. A leader or a ram may shrug off its result."""
        dice = f"{odds}, rolled {die}{f' + {bonus}' if bonus else ''}"
        if result == "-":
            self.add_attempt(text, hex, f"{dice}.", "no effect")
        else:
            self.add_attempt(text, hex, f"{dice}: {result}.", "they stood firm")
        self.last_result = result

    def add_trial(self, text: str, hex: Hex, needed: int, die: int, failure: str) -> None:
        """An entry for one die that had to show `needed` or more."""
        self.add_attempt(text, hex, f"Needed {needed}, rolled {die}.", failure)

    def add_result(
        self, text: str, hex: Hex | None = None, *, several: str = "", is_great: bool = False
    ) -> None:
        """Lead the last entry with this. If that cannot be the cause, add an entry at `hex` instead.

        A result that comes again is told once, by `several` with its count in place of {}.
        """
        if self._cause is None:
            self.add(text, hex)
            self._cause = ""
        if not several and (text, several, is_great) in self._results:
            text = f"More {text}"  # a blast can do the same to like units above and below
        if several:
            self.plurals[text] = several
        self._results[text, several, is_great] += 1
        results = sorted(self._results.items(), key=lambda pair: not pair[0][2])
        words = (many.format(count) if many and count > 1 else one for (one, many, _), count in results)
        weight: Weight = "great" if results[0][0][2] else "usual"
        self.entries[-1] = self.entries[-1]._replace(text=" ".join(words), detail=self._cause, weight=weight)

    def add_remark(self, text: str) -> None:
        """Extend the last entry's detail."""
        if not self.entries or (last := self.entries[-1]).is_heading:
            self.add(text, weight="routine")
            return
        self.entries[-1] = last._replace(detail=f"{last.detail} {text}".lstrip())
        self._cause = self._cause and f"{self._cause} {text}"

    def join_run(self, kind: str, units: Iterable[str]) -> list[str]:
        """Events of one kind share an entry, until something is told that is not part of any run.

        Returns the units of them all, each as often as it came. Then call `describe_run`.
        """
        if kind not in (runs := self._runs):
            self.add("")
            self._runs = runs | {kind: (len(self.entries) - 1, [])}
        self._run_entry, joined = self._runs[kind]
        joined += units
        return joined

    def describe_run(self, text: str, hex: Hex, detail: str = "", weight: Weight = "usual") -> None:
        self.entries[self._run_entry] = ChronicleEntry(text, detail, hex, weight=weight)

    def leaders_and_troops(self, ids: Iterable[str]) -> tuple[list[str], list[str]]:
        """The leaders come greatest first."""
        roster = self.scenario.roster
        ids = sorted(dict.fromkeys(ids), key=lambda id: -roster[id].grade)
        return [id for id in ids if roster[id].is_leader], [id for id in ids if not roster[id].is_leader]

    def party(self, ids: Iterable[str]) -> str:
        """Leaders by name, and troops by name if they are of few kinds: "Éomer and 5 units of Rohan"."""
        leaders, troops = self.leaders_and_troops(ids)
        if len({self.scenario.roster[id].name for id in troops}) <= _MOST_KINDS:
            return self.names([*leaders, *troops])
        host = f"{len(troops)} units of {mid_sentence(self.side_of(troops[0]))}"
        return listed([*(self.names([id]) for id in leaders), host])

    def places_near(self, ids: Iterable[str]) -> str:
        """The places near which most of some units stand, if there are any."""
        near = (nearest_place(self.scenario.board, self.places[id]) for id in ids)
        places = Counter(place[0] for place in near if place)
        return listed(name for name, _ in places.most_common(_MOST_PLACES)) if places else ""

    def names(self, ids: Iterable[str]) -> str:
        return names(self.scenario.roster[id] for id in ids)

    def side_of(self, id: str) -> str:
        return self.scenario.side(self.scenario.roster[id].side).name

    def where(self, hex: Hex) -> str:
        return place_near(self.scenario.board, hex)
