"""A battle's events in plain words."""

from collections.abc import Iterable

from game.rules.battle import events as ev
from game.rules.battle import tables
from game.rules.battle.combat_results import names
from game.rules.battle.scenario import BattleScenario
from game.rules.board import mid_sentence
from game.rules.hexes import Hex, distance
from game.rules.rule_set import ChronicleEntry, Ended, Event

# A spot is told by the name of a place no more than this many hexes away.
_NEARBY = 2

# A D that a leader or a ram shrugs off has no consequence to replace this.
_UNHARMED = " They stood firm."

_Roll = ev.Fired | ev.Fought | ev.CulvertBreached


class Chronicler:
    """Writes one entry for each deed. What came of it goes into that entry's detail."""

    def __init__(self, scenario: BattleScenario) -> None:
        self.scenario = scenario
        self.entries: list[ChronicleEntry] = []
        self._run: tuple[str, dict[str, None]] = ("", {})  # the kind and the units of a run of like events
        self._places = {unit.id: unit.hex for unit in scenario.units}
        self._result = ""  # of the last roll on the results table

    def write(self, events: Iterable[Event]) -> list[ChronicleEntry]:
        for event in events:
            self._follow(event)
            outcome = self._consequence(event)
            if outcome and (self._run[0] or not self.entries or self.entries[-1].is_heading):
                # No deed led to it: a lone leader was overrun, with no stack to join.
                lost = event.units if isinstance(event, ev.Destroyed) else ()
                self.entries.append(ChronicleEntry(outcome, hex=self._places[lost[0]] if lost else None))
                self._run = ("", {})
            elif outcome:
                last = self.entries[-1]
                detail = last.detail.removesuffix(_UNHARMED)
                self.entries[-1] = last._replace(detail=f"{detail} {outcome}".lstrip())
            elif isinstance(event, ev.Moved) and event.path[-1].level:
                self._run = ("", {})
                text = f"{self._names(event.units)} crept into the culvert."
                self.entries.append(ChronicleEntry(text, hex=event.path[-1].surface))
            elif isinstance(event, ev.Moved | ev.Arrived):
                self._extend_run(event)
            elif entry := self._deed(event):
                self.entries.append(entry)
                self._result = event.result if isinstance(event, _Roll) else ""
                self._run = ("", {})
        return self.entries

    def _follow(self, event: Event) -> None:
        if isinstance(event, ev.Deployed | ev.Moved | ev.Advanced | ev.Escaped | ev.LadderClimbed):
            self._places |= dict.fromkeys(event.units, event.path[-1])
        elif isinstance(event, ev.Arrived):
            self._places[event.unit] = event.hex

    def _extend_run(self, event: ev.Moved | ev.Arrived) -> None:
        """Sixty moves in a row make one line."""
        if self._run[0] == event.kind:
            self.entries.pop()
        else:
            self._run = (event.kind, {})
        units = self._run[1]
        if isinstance(event, ev.Arrived):
            units[event.unit] = None
            text = f"Fresh troops came for {self._side_of(event.unit)}."
            self.entries.append(ChronicleEntry(text, f"{self._names(units)}.", event.hex))
        else:
            units |= dict.fromkeys(event.units)
            end = event.path[-1]
            text = f"{self._side_of(event.units[0])} moved {len(units)} units."
            if len(units) == len(event.units):
                text = f"{self._names(units)} moved to {self.scenario.board.name(end)}."
            self.entries.append(ChronicleEntry(text, hex=end))

    def _deed(self, event: Event) -> ChronicleEntry | None:
        who, where = self._names, self._where
        match event:
            case ev.TurnBegan(turn=turn, side=side):
                return ChronicleEntry(f"Turn {turn} · {self.scenario.side(side).name}", is_heading=True)
            case ev.Fired():
                text = f"{who(event.units)} fired on {who(event.defenders)} {where(event.target)}."
                roll = _roll(event.odds, event.die, event.bonus, event.result)
                return ChronicleEntry(text, roll + _UNHARMED * (event.result == "D"), event.target)
            case ev.Fought():
                how = " by ladder" * bool(event.ladders)
                text = f"{who(event.units)} attacked {who(event.defenders)}{how} {where(event.target)}."
                return ChronicleEntry(
                    text, _roll(event.odds, event.die, event.bonus, event.result), event.target
                )
            case ev.Advanced(units=units, path=path):
                return ChronicleEntry(f"{who(units)} advanced {where(path[-1])}.", hex=path[-1])
            case ev.Escaped(units=units, path=path):
                return ChronicleEntry(
                    f"{who(units)} got clear to {self.scenario.board.name(path[-1])}.", hex=path[-1]
                )
            case ev.ObjectiveTaken(name=name, side=side):
                hex = next(objective.hex for objective in self.scenario.objectives if objective.name == name)
                return ChronicleEntry(f"{self.scenario.side(side).name} took {mid_sentence(name)}.", hex=hex)
            case ev.GateTaken(inner=hex, side=side):
                return ChronicleEntry(
                    f"{self.scenario.side(side).name} seized the gate {where(hex)}.", hex=hex
                )
            case ev.LadderRaised(unit=unit, top=hex):
                return ChronicleEntry(f"{who([unit])} raised a ladder {where(hex)}.", hex=hex)
            case ev.LadderClimbed(units=units, path=path):
                return ChronicleEntry(f"{who(units)} crossed by ladder {where(path[-1])}.", hex=path[-1])
            case ev.LadderPushed():
                text = f"{who([event.unit])} tried to throw down a ladder {where(event.top)}."
                return ChronicleEntry(text, _trial(event.needed, event.die, "It stood."), event.top)
            case ev.GateBattered():
                left = f" It has {event.points} of {tables.GATE_POINTS} points left." if event.points else ""
                text = f"The ram struck home {where(event.inner)}."
                return ChronicleEntry(text, f"Rolled {event.die}.{left}", event.inner)
            case ev.CulvertUndermined():
                text = f"{who([event.unit])} tried to block the culvert."
                return ChronicleEntry(text, _trial(event.needed, event.die, "It stayed open."), event.culvert)
            case ev.CulvertBreached():
                roll = _roll(tables.COLUMNS[tables.BLAST_COLUMN], event.die, event.bonus, event.result)
                return ChronicleEntry(
                    "Blasting fire tore the wall open above the culvert.", roll, event.culvert
                )
            case ev.Recovered(units=units):
                return ChronicleEntry(f"{who(units)} recovered.", hex=self._places[units[0]])
            case Ended(outcome=outcome):
                winner = outcome.winner and self.scenario.side(outcome.winner).name
                return ChronicleEntry(f"{winner} won." if winner else "The battle was drawn.", outcome.reason)
        return None

    def _consequence(self, event: Event) -> str | None:
        match event:
            case ev.Repulsed():
                return "Repulsed."
            case ev.Disrupted(units=units):
                return f"{self._names(units)} disrupted."
            case ev.Destroyed(units=units):
                return self._losses(units)
            case ev.TunnelEntered(cunning=left):
                return f"Orc Cunning left: {left}."
            case ev.LeaderReduced(unit=unit, grade=grade):
                return f"{self._names([unit])} wounded, now grade {grade}."
            case ev.LadderFell():
                return "The ladder fell."
            case ev.GateBreached():
                return "The gate was breached."
            case ev.CulvertCollapsed():
                return "The tunnel fell in."
        return None

    def _losses(self, ids: tuple[str, ...]) -> str:
        leaders = [id for id in ids if self.scenario.roster[id].is_leader]
        troops = [id for id in ids if id not in leaders]
        why = ", already disrupted," * (self._result == "D")
        fates = ((troops, f"{why} destroyed"), (leaders, " fell"))
        return " ".join(f"{self._names(units)}{fate}." for units, fate in fates if units)

    def _names(self, ids: Iterable[str]) -> str:
        return names(self.scenario.roster[id] for id in ids)

    def _side_of(self, id: str) -> str:
        return self.scenario.side(self.scenario.roster[id].side).name

    def _where(self, hex: Hex) -> str:
        if hex.level:
            return "in the tunnel"
        board = self.scenario.board
        place = min(board.places, key=lambda place: distance(hex, place.hex), default=None)
        if place is None or distance(hex, place.hex) > _NEARBY:
            return f"at {board.name(hex)}"
        return f"{'at' if place.hex == hex else 'near'} {mid_sentence(place.name)}"


def _roll(odds: str, die: int, bonus: int, result: str) -> str:
    return (
        f"{odds}, rolled {die}{f' + {bonus}' if bonus else ''}: {'no effect' if result == '-' else result}."
    )


def _trial(needed: int, die: int, failure: str) -> str:
    return f"Needed {needed}, rolled {die}." + (f" {failure}" if die < needed else "")
