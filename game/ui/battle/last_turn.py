"""Reads from a battle's events what the enemy did in its last turn."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from game.rules.battle import advance, burning, culvert, gates, ladders, melee
from game.rules.battle.catapults import CatapultShot
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import Destroyed, Disrupted, LeaderReduced
from game.rules.battle.deployment import Arrived
from game.rules.battle.entering_hexes import Escaped, GateTaken, ObjectiveTaken
from game.rules.battle.events import Attacked, BattleEvent, Placed
from game.rules.battle.fire import Fired
from game.rules.battle.force_choices import ForcesChosen
from game.rules.battle.oil import OilPoured
from game.rules.battle.position import Battle
from game.rules.battle.turn import TurnBegan
from game.rules.board import mid_sentence
from game.rules.hexes import Hex, neighbours
from game.rules.rule_set import Event
from game.rules.text import capital, counted, listed
from game.ui.battle import last_turn_abilities
from game.ui.play.turn_report import (
    Blow,
    Deed,
    Trail,
    TurnReport,
    far_apart,
    heaviest_first,
    merged_trails,
    moves_deed,
)

# The events that follow from a roll, and are told with it.
_CONSEQUENCES = (Destroyed, Disrupted, LeaderReduced, melee.Repulsed, ladders.LadderFell, Escaped)
_HEIGHTS = ("wall", "tower", "culvert")
_MOST_PLACES = 3  # that one line names


def report(opening: Battle, events: list[Event], now: Battle, side: str) -> TurnReport | None:
    enemy = now.scenario.side(now.scenario.enemy(side))
    turns = [(index, event) for index, event in enumerate(events) if isinstance(event, TurnBegan)]
    start = max((index for index, began in turns if began.side == enemy.id), default=None)
    if start is None:
        return None
    end = min((index for index, _ in turns if index > start), default=len(events))
    reader = _Reader(opening, enemy.id)
    for event in events[:start]:
        reader.follow(event)
    deeds = heaviest_first(
        reader.read([event for event in events[start:end] if isinstance(event, BattleEvent)])
    )
    deeds = deeds or [Deed(0, "shield", "No unit moved or attacked", "", ())]
    state = now.state
    clear = [*state.fallen_ladders, *(objective.hex for objective in now.scenario.objectives)]
    clear += [hex for ladder in state.ladders for hex in (ladder.foot, ladder.top)]
    clear += [hex for top in state.collapsed for hex in neighbours(top) if now.ground.is_blocked(top, hex)]
    clear += [*(gate.inner for gate in state.gates), *burning.burning(now)]
    return TurnReport(f"{enemy.name}: last turn", deeds, reader.blows, reader.trails, start, clear)


class _Reader:
    def __init__(self, opening: Battle, enemy: str) -> None:
        self._scenario, self._terrain, self._enemy = opening.scenario, opening.ground.terrain, enemy
        self._log = words = ChronicleWriter(opening.scenario)
        self._names, self._where = words.names, words.where
        self._places = words.places
        self._places |= {id: unit.hex for id, unit in opening.state.units.items()}
        self._paths: dict[str, tuple[Hex, ...]] = {}
        self._lost: set[str] = set()  # in the turn being read
        self._has_footing = False  # whether the enemy has been on a wall before that turn
        self._climbs: list[Placed] = []
        self._advances: list[Placed] = []
        self._in_vain: list[Attacked] = []
        self._fruitless: list[Deed] = []  # uses of abilities
        self._batterings: dict[tuple[Hex, Hex], list[gates.GateBattered]] = {}
        self.blows: list[Blow] = []
        self.trails: list[Trail] = []

    def follow(self, event: Event) -> None:
        if isinstance(event, Placed):
            self._places |= dict.fromkeys(event.units, event.path[-1])
            self._has_footing |= self._is_enemy(event.units[0]) and self._is_climb(event)
        elif isinstance(event, Arrived):
            self._places[event.unit] = event.hex
        elif isinstance(event, ForcesChosen):
            self._places |= dict(event.placed)

    def read(self, events: Sequence[Event]) -> Iterator[Deed]:
        self._lost = {id for event in events if isinstance(event, Destroyed) for id in event.units}
        is_first_footing = not self._has_footing
        for index, event in enumerate(events):
            if isinstance(event, Placed) and self._is_enemy(event.units[0]):
                for id in event.units:
                    self._paths[id] = self._paths.get(id, event.path[:1]) + event.path[1:]
            if deed := self._deed(event, events[index + 1 :]):
                yield deed
            self.follow(event)
        yield from self._arrivals([event.unit for event in events if isinstance(event, Arrived)])
        if raised := [event for event in events if isinstance(event, ladders.LadderRaised)]:
            text, tops = f"{counted(len(raised), 'ladder')} raised", [event.top for event in raised]
            detail = f"By {self._names(event.unit for event in raised)}, {self._places_of(tops)}"
            yield Deed(50, "ladder", text, detail, tuple(event.foot for event in raised), "raised")
        if self._climbs:
            climbed = self._together(self._climbs, 52, "ladder", "climbed onto the wall", "climbed up")
            yield climbed._replace(weight=86, is_grave=True) if is_first_footing else climbed
        if self._advances:
            yield self._together(self._advances, 35, "boot", "advanced after a fight", "advanced")
        yield from map(self._battering, self._batterings.values())
        yield from self._failures()
        yield from last_turn_abilities.merged(self._fruitless)
        self.trails = merged_trails(self._paths)
        if self.trails:
            yield moves_deed(self._scenario.board, self.trails, "unit", self._body)

    def _deed(self, event: Event, later: Sequence[Event]) -> Deed | None:
        names, where = self._names, self._where
        if isinstance(event, CatapultShot | OilPoured):
            self.blows.append(Blow(self._places[event.unit], event.target, isinstance(event, CatapultShot)))
        match event:
            case BattleEvent() if type(event) in last_turn_abilities.LINES:
                deed = last_turn_abilities.line_for(self._log, event, later)
                if deed.label:
                    return deed
                self._fruitless.append(deed)
            case Attacked():
                return self._attack(event, _consequences(later))
            case culvert.CulvertBreached(unit=unit, culvert=hex):
                detail = _sentences(
                    f"Blasting fire, set off by {names([unit])}", self._harm(_consequences(later))
                )
                return Deed(99, "flame", "The wall was blown open", detail, (hex,), "wall blown", True)
            case gates.GateBattered(outer=outer, inner=inner):
                self.blows.append(Blow(outer, inner))
                self._batterings.setdefault((outer, inner), []).append(event)
            case ladders.LadderPushed(unit=unit, foot=foot, top=top):
                self.blows.append(Blow(top, foot))
                detail = _sentences(f"By {names([unit])}, {where(top)}", self._harm(_consequences(later)))
                if event.die < event.needed:
                    return Deed(15, "ladder", "A ladder was pushed, but stood", detail, (foot,), "stood")
                is_grave = any(isinstance(result, Destroyed) for result in _consequences(later))
                return Deed(
                    62, "ladder", "A ladder was thrown down", detail, (foot,), "thrown down", is_grave
                )
            case culvert.CulvertUndermined(unit=unit, culvert=hex):
                detail = f"By {names([unit])}"
                if event.die < event.needed:
                    return Deed(
                        15, "mattock", "A try to block the culvert failed", detail, (hex,), "still open"
                    )
                return Deed(85, "mattock", "The culvert was blocked", detail, (hex,), "blocked", True)
            case ObjectiveTaken(name=name, side=self._enemy):
                hex = next(objective.hex for objective in self._scenario.objectives if objective.name == name)
                return Deed(92, "banner", f"They took {mid_sentence(name)}", "", (hex,), "taken", True)
            case GateTaken(inner=inner, side=self._enemy):
                return Deed(88, "door", "They seized a gate", capital(where(inner)), (inner,), "seized", True)
            case Placed() if self._is_enemy(event.units[0]):
                return self._entry(event)
        return None

    def _battering(self, strokes: list[gates.GateBattered]) -> Deed:
        hex, points = strokes[-1].inner, strokes[-1].points
        detail = f"By {self._names(stroke.unit for stroke in strokes)}, {self._where(hex)}"
        if not points:
            return Deed(96, "ram", "The gate was broken", detail, (hex,), "gate broken", True)
        text = f"Gate battered: {points} of {self._scenario.full_gate(hex)} points left"
        return Deed(58, "ram", text, detail, (hex,), "gate battered")

    def _entry(self, move: Placed) -> Deed | None:
        """A move that is more than a march."""
        who, end = self._names(move.units), move.path[-1]
        where = capital(self._where(end))
        if end.level:
            return Deed(64, "boot", f"{who} crept into the culvert", "", (end,), "in the tunnel")
        if self._is_climb(move):
            self._climbs.append(move)
        elif isinstance(move, ladders.LadderClimbed):
            return Deed(45, "ladder", f"{who} crossed by ladder", where, (end,), "crossed")
        elif isinstance(move, advance.Advanced):
            self._advances.append(move)
        return None

    def _is_climb(self, move: Placed) -> bool:
        """Whether it goes by ladder from the ground onto a wall."""
        return (
            isinstance(move, ladders.LadderClimbed)
            and self._terrain[move.path[-1]] in _HEIGHTS
            and self._terrain[move.path[0]] not in _HEIGHTS
        )

    def _together(self, moves: Sequence[Placed], weight: int, emblem: str, did: str, label: str) -> Deed:
        """One line for all the moves of a kind."""
        who = self._body([*dict.fromkeys(id for move in moves for id in move.units)])
        ends = tuple(dict.fromkeys(move.path[-1] for move in moves))
        return Deed(weight, emblem, f"{who} {did}", capital(self._places_of(ends)), ends, label)

    def _places_of(self, hexes: Iterable[Hex]) -> str:
        places = [*dict.fromkeys(map(self._where, hexes))]
        if len(places) > _MOST_PLACES:
            places[_MOST_PLACES - 1 :] = ["elsewhere"]
        return listed(places)

    def _attack(self, attack: Attacked, results: Sequence[Event]) -> Deed | None:
        is_shot = isinstance(attack, Fired)
        self.blows += [Blow(self._places[id], attack.target, is_shot) for id in attack.units]
        how = "Shot" if is_shot else "Attacked"
        if isinstance(attack, melee.Fought) and attack.ladders:
            how = "Attacked with ladders"
        by = f"by {self._body(attack.units)}, {self._where(attack.target)}"
        hexes, emblem = (attack.target,), "bow" if is_shot else "sword"
        if any(isinstance(result, melee.Repulsed) for result in results):
            detail = _sentences(f"{how} {by}", self._harm(results))
            return Deed(
                30, "shield", f"{self._names(attack.defenders)} beat them off", detail, hexes, "repulsed"
            )
        if not (text := self._harm(results)):
            self._in_vain.append(attack)
            return None
        roster = self._scenario.roster
        if lost := [id for result in results if isinstance(result, Destroyed) for id in result.units]:
            has_leader = any(roster[id].is_leader for id in lost)
            weight = 100 if has_leader else min(84, 66 + sum(roster[id].worth for id in lost) // 2)
            return Deed(weight, "skull", text, f"{how} {by}", hexes, self._names(lost), True)
        is_wound = any(isinstance(result, LeaderReduced) for result in results)
        shaken = {id for result in results if isinstance(result, Disrupted) for id in result.units}
        if not is_wound and shaken <= self._lost:  # their loss has its own line
            return None
        weight, label = (65, text) if is_wound else (40, "disrupted")
        return Deed(weight, emblem, text, f"{how} {by}", hexes, label)

    def _harm(self, results: Sequence[Event]) -> str:
        roster, parts = self._scenario.roster, []
        for result in results:
            fates: list[tuple[Sequence[str], str]] = []
            if isinstance(result, Destroyed):
                fates.append(([id for id in result.units if roster[id].is_leader], "fell"))
                fates.append(([id for id in result.units if not roster[id].is_leader], "destroyed"))
            elif isinstance(result, Disrupted):
                fates.append((result.units, "disrupted"))
            elif isinstance(result, LeaderReduced):
                fates.append(([result.unit], "wounded"))
            parts += [f"{self._names(units)} {fate}" for units, fate in fates if units]
        return ", ".join(parts)

    def _arrivals(self, arrived: list[str]) -> Iterator[Deed]:
        if units := [id for id in arrived if self._is_enemy(id)]:
            leaders = [id for id in units if self._scenario.roster[id].is_leader]
            troops = [id for id in units if id not in leaders]
            host = counted(len(troops), "unit") if troops else ""
            who = " and ".join(filter(None, (self._names(leaders), host)))
            hexes = far_apart(self._places[id] for id in leaders + troops)
            detail = _sentences(self._names(troops), f"Now {self._where(hexes[0])}")
            yield Deed(90 if leaders else 70, "banner", f"{who} arrived", detail, hexes, "arrived")

    def _failures(self) -> Iterator[Deed]:
        for is_shot, noun, emblem in ((False, "attack", "sword"), (True, "volley", "bow")):
            if attacks := [attack for attack in self._in_vain if isinstance(attack, Fired) == is_shot]:
                by = self._names(id for attack in attacks for id in attack.units)
                on = self._names(id for attack in attacks for id in attack.defenders)
                text, hexes = (
                    f"{counted(len(attacks), noun)} did no harm",
                    (attack.target for attack in attacks),
                )
                yield Deed(20, emblem, text, f"By {by}, on {on}", tuple(hexes), "no harm")

    def _body(self, units: Sequence[str]) -> str:
        """By name if that is short, or else by number."""
        roster = self._scenario.roster
        if len({roster[id].name for id in units}) <= 2:
            return self._names(units)
        leaders = [id for id in units if roster[id].is_leader][:1]
        return f"{self._names(leaders)} and {len(units) - 1} more" if leaders else f"{len(units)} units"

    def _is_enemy(self, id: str) -> bool:
        return self._scenario.roster[id].side == self._enemy


def _consequences(later: Sequence[Event]) -> list[Event]:
    return [*takewhile(lambda event: isinstance(event, _CONSEQUENCES), later)]


def _sentences(*parts: str) -> str:
    return ". ".join(filter(None, parts))
