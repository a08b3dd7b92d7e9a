"""Setting up, and the arrival of reinforcements."""

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, repeat

from msgspec.structs import replace

from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.entering_hexes import enter, entry_fault
from game.rules.battle.events import BattleEvent, Placed
from game.rules.battle.pathfinding import Pathfinder
from game.rules.battle.position import Battle
from game.rules.battle.tables import WAY_ROUND
from game.rules.battle.terrain import Ground
from game.rules.battle.uncertain_help import is_uncertain
from game.rules.battle.units import Unit, go_on_walls, stacking_fault
from game.rules.board import mid_sentence
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.pathfinding import cheapest
from game.rules.refusals import Reason, Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event

SETTING_UP = RuleId("battle-set-up")


class Deploy(Action, frozen=True, gc=False):
    """During set-up, put units on another hex of their area."""

    units: tuple[str, ...]
    to: Hex


class Deployed(Placed, frozen=True, tag="deployed"):
    """Units are put on another hex during set-up."""


class Arrived(BattleEvent, frozen=True, tag="arrived"):
    unit: str
    hex: Hex

    def apply(self, battle: Battle) -> None:
        battle.state.waiting = tuple([id for id in battle.state.waiting if id != self.unit])
        unit = battle.scenario.roster[self.unit]
        battle.add(
            replace(unit, hex=self.hex, arrives=battle.state.turn if unit.arrives_by else unit.arrives)
        )

    def tell(self, log: ChronicleWriter) -> None:
        log.places[self.unit] = self.hex
        leaders, troops = log.leaders_and_troops(log.join_run(self.kind, [self.unit]))
        side = mid_sentence(log.side_of(self.unit))
        if leaders:
            detail = f"With {log.names(troops)}." if troops else ""
            log.describe_run(
                f"{log.names(leaders)} came for {side}.", log.places[leaders[0]], detail, "great"
            )
        else:
            log.describe_run(f"{log.names(troops)} came for {side}.", self.hex)


def area(battle: Battle, unit: Unit) -> tuple[Hex, ...]:
    return battle.scenario.board.area(unit.area) if unit.area else ()


def places(battle: Battle, unit: Unit) -> list[Hex]:
    """Where else in its area a unit may set up."""
    if not unit.area:
        return []
    ground, enemy = battle.ground, battle.enemy
    cells = list(
        _unopposed_cells(
            ground, unit.area, unit.goes_on_walls, battle.held(enemy), battle.leader_hexes(enemy)
        )
    )
    with suppress(ValueError):
        cells.remove(ground.graph.cells[unit.hex])
    return battle.with_room(unit, cells)


@lru_cache(maxsize=16)
def _unopposed_cells(ground: Ground, area: str, on_foot: bool, *enemies: frozenset[Hex]) -> tuple[int, ...]:
    taken, cells = frozenset(chain(*enemies)), ground.graph.cells
    return tuple([cells[hex] for hex in ground.standing_room(area, on_foot) if hex not in taken])


def party_places(battle: Battle, units: list[Unit]) -> list[Hex]:
    """Every hex to which `check` lets some units be sent together."""
    areas = [*dict.fromkeys(unit.area for unit in units)]
    if "" in areas:
        return []
    hexes: Iterable[Hex] = battle.ground.standing_room(areas[0], go_on_walls(units))
    for name in areas[1:]:
        hexes = filter(battle.scenario.board.area_sets[name].__contains__, hexes)
    if stacking_fault(units, battle.scenario.side(units[0].side).stack):
        return []
    occupied = battle.occupied
    return [hex for hex in hexes if hex not in occupied or not _company_fault(battle, units, hex)]


def _company_fault(battle: Battle, units: list[Unit], hex: Hex) -> Reason | None:
    if stack := battle.stack(hex):
        if all(unit.hex == hex for unit in units):
            return Reason("They are there already.", SETTING_UP)
        if any(other.side != battle.state.side for other in stack):
            return Reason("The enemy has set up in that hex.", SETTING_UP)
    return entry_fault(battle, units, hex)


def deployments(battle: Battle, unit: Unit) -> list[Deploy]:
    return list(map(Deploy, repeat(battle.scenario.alone[unit.id]), places(battle, unit)))


def check(battle: Battle, action: Deploy) -> None:
    units = battle.own(action.units)
    for unit in units:
        if not unit.area:
            raise Refusal(f"{unit.name} must begin where the scenario says.", SETTING_UP)
        if action.to not in battle.scenario.board.area_sets[unit.area]:
            raise Refusal(f"{unit.name} must set up inside the area marked out for them.", SETTING_UP)
    forbid(_company_fault(battle, units, action.to))


def can_deploy(battle: Battle, unit: Unit, pathfinder: Pathfinder) -> tuple[bool, Iterable[int]]:
    """Whether a unit has any `places`, and the cells on whose stacks that turns."""
    ground, occupied = battle.ground, battle.occupied
    hexes = ground.standing_room(unit.area, unit.goes_on_walls) if unit.area else ()
    # Each unit looks first at a hex of its own, so that filling one hex makes few units stale.
    first = battle.scenario.counter_order[unit.id]
    for number in range(first, first + len(hexes)):
        if (hex := hexes[number % len(hexes)]) not in occupied:
            return True, (ground.graph.cells[hex],)
    return bool(places(battle, unit)), ground.graph.cells_of(hexes)


def resolve(battle: Battle, action: Deploy, dice: Dice) -> Iterator[Event]:
    for unit in battle.own(action.units):
        yield Deployed(battle.scenario.alone[unit.id], (unit.hex, action.to))


def reinforce(battle: Battle) -> Iterator[Event]:
    """Units that are due enter by their hex, or the nearest of their area.

    If all are blocked they wait, and from the next turn they may find a way round.
    """
    state = battle.state
    for id in state.waiting:
        unit = battle.scenario.roster[id]
        if unit.side != state.side or unit.arrives > state.turn or battle.awaits_story(unit.name):
            continue
        if is_uncertain(battle, unit):
            continue
        entry = entry_of(battle, unit)
        if not entry and unit.arrives < state.turn:
            entry = _way_round(battle, unit)
        if entry:
            yield from enter(battle, [unit], (entry,), Arrived(id, entry))


def entry_of(battle: Battle, unit: Unit, avoided: Container[Hex] = ()) -> Hex | None:
    """A unit's own hex, or else the nearest of its area that has room."""
    if unit.hex not in avoided and not entry_fault(battle, [unit], unit.hex):
        return unit.hex
    entries = sorted(area(battle, unit), key=lambda hex: distance(unit.hex, hex))
    return next((hex for hex in entries if hex not in avoided and not entry_fault(battle, [unit], hex)), None)


def _way_round(battle: Battle, unit: Unit) -> Hex | None:
    """The nearest hex with room that could be walked to from a unit's entry, past no wall or gate."""

    def steps(hex: Hex) -> list[tuple[Hex, int]]:
        zone = battle.ground.zone(hex)
        return [
            (other, 1) for other in zone if not other.level and battle.ground.cost(other, unit.goes_on_walls)
        ]

    away = cheapest([unit.hex], steps, WAY_ROUND).cost
    return min(
        (hex for hex in away if not entry_fault(battle, [unit], hex)), key=away.__getitem__, default=None
    )
