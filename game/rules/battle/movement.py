"""Moving: terrain, walls, gates and zones of control."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, repeat

from msgspec.structs import replace

from game.rules.battle import charge
from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.entering_hexes import blocked_fault, enter, entry_fault
from game.rules.battle.events import BattleEvent, Placed
from game.rules.battle.fire import CATAPULT
from game.rules.battle.pathfinding import Pathfinder, Reach
from game.rules.battle.position import Battle
from game.rules.battle.terrain import GATE, PARAPET, TERRAIN, TOWER, Crossing
from game.rules.battle.units import DISRUPTION, FOOT, KIND_BITS, ON_WALLS, Kind, Unit, kind_of
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.pathfinding import Routes, search_towards
from game.rules.refusals import Reason, Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event

MOVING = RuleId("battle-movement")
ZONES = RuleId("battle-zones-of-control")
ORC_CUNNING = RuleId("orc-cunning")
SIEGE_TOWER = RuleId("siege-towers")
ZONE_TO_ZONE = Reason("A unit may not step from one enemy zone of control straight into another.", ZONES)
# Made once, because most moves end in one of them.
_SPENT = Reason("That unit has used all its movement points.", MOVING)
_DISRUPTED = Reason("A disrupted unit cannot move.", DISRUPTION)
_STOPPED = Reason("A unit stops on entering an enemy zone of control.", ZONES)
# The hexes through which a way beyond this turn's reach is sought. No bundled map has so many.
MOST_SEARCHED = 3000


class Move(Action, frozen=True, gc=False):
    """Move units of one hex together, by the cheapest way."""

    units: tuple[str, ...]
    to: Hex


class Moved(Placed, frozen=True, gc=False, tag="moved"):
    cost: int

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            unit = battle.state.units[id]
            battle.put(replace(unit, hex=self.path[-1], spent=unit.spent + self.cost, has_moved=True))

    def tell(self, log: ChronicleWriter) -> None:
        end = self.path[-1]
        if end.level:
            log.add(f"{log.names(self.units)} crept into the culvert.", end.surface)
            return
        moved = log.join_run(self.kind, self.units)
        if len({log.places[id] for id in moved}) == 1:
            where = f" to {log.scenario.board.name(end)}"
        else:
            where = (places := log.places_near(moved)) and f" towards {places}"
        log.describe_run(f"{log.party(moved)} moved{where}.", end, weight="routine")


class TunnelEntered(BattleEvent, frozen=True, tag="tunnel_entered"):
    units: tuple[str, ...]
    side: str
    cunning: int  # the uses left

    def apply(self, battle: Battle) -> None:
        battle.state.cunning = battle.state.cunning | {self.side: self.cunning}

    def tell(self, log: ChronicleWriter) -> None:
        log.add_remark(f"Orc Cunning left: {self.cunning}.")


def mover_fault(battle: Battle, unit: Unit) -> Reason | None:
    """Why a unit can move no further this turn."""
    return _mover_fault(unit, battle.pathfinder(unit.side))


def _mover_fault(unit: Unit, pathfinder: Pathfinder) -> Reason | None:
    if unit.disrupted_until > 0:
        return _DISRUPTED
    if not unit.move:
        return Reason(f"{unit.name} is fixed in its place.", MOVING)
    if unit.is_docked:
        return Reason("A siege tower that has docked stays where it is.", SIEGE_TOWER)
    if unit.has_fired and "catapult" in unit.abilities:
        return Reason("A catapult that has shot cannot move in the same turn.", CATAPULT)
    if unit.has_moved:
        if unit.spent >= unit.move:
            return _SPENT
        if pathfinder.is_in_zone(unit.hex):
            return _STOPPED
    return None


def reach(battle: Battle, units: list[Unit]) -> Routes:
    """Every hex that the units of one hex can get to or pass through, and the way there.

    The answer is shared with others who ask, and must not be changed.
    """
    return _search(battle, units, battle.pathfinder(units[0].side)).routes


def _party_reach(battle: Battle, party: tuple[str, ...]) -> tuple[object, list[Unit], Reach]:
    """The `last_search`, brought up to date for the units that an order names."""
    state, last = battle.state, battle.last_search
    terms = party, state.side, state.gates, state.cunning
    if last is None or last[0] != terms:
        units = battle.own(party)
        if len(units) > 1 and len({unit.hex for unit in units}) > 1:
            raise Refusal("Units that move together must start in one hex.", MOVING)
        last = battle.last_search = terms, units, _search(battle, units, battle.pathfinder(state.side))
    return last


def _search(battle: Battle, units: list[Unit], pathfinder: Pathfinder) -> Reach:
    """A unit can always afford its first hex, whatever that costs."""
    first, is_wheeled = units[0], False
    points, lone_step = first.move, battle.ground.greatest_cost
    for unit in units:
        if _mover_fault(unit, pathfinder):
            points = lone_step = 0
        if (left := unit.move - unit.spent if unit.move > unit.spent else 0) < points:
            points = left
        if unit.has_moved and left < lone_step:
            lone_step = left
        if unit.abilities and "siege-tower" in unit.abilities:
            is_wheeled = True
    if is_wheeled:
        return pathfinder.reach_over(battle.ground.open_ground, first.hex, points)
    cunning = battle.state.cunning[first.side]
    on_foot, has_cunning = (
        _mobility(cunning, first.kind) if len(units) == 1 else _mobility(cunning, *map(kind_of, units))
    )
    return pathfinder.reach(first.hex, points, lone_step, on_foot, has_cunning)


@lru_cache(maxsize=256)
def _mobility(cunning: int, *kinds: Kind) -> tuple[bool, bool]:
    """Whether a party goes on foot, and whether it may enter a tunnel."""
    return ON_WALLS.issuperset(kinds), not _tunnel_fault(cunning, *kinds)


def destinations(battle: Battle, units: list[Unit], routes: Routes) -> list[Hex]:
    """Friends may be passed through; stacking is checked where a move ends."""
    occupied = battle.occupied
    return [hex for hex in routes.previous if hex not in occupied or not battle.stacking_fault(units, hex)]


def moves(battle: Battle, unit: Unit) -> list[Move]:
    """The unit is one of the acting side's."""
    state, party, units = battle.state, battle.scenario.alone[unit.id], [unit]
    found = _search(battle, units, battle.pathfinder(unit.side))
    battle.last_search = (party, unit.side, state.gates, state.cunning), units, found
    return list(map(Move, repeat(party), battle.with_room(unit, found.came_from)))


def can_move(battle: Battle, unit: Unit, pathfinder: Pathfinder) -> tuple[bool, Iterable[int]]:
    """Whether a unit has any `moves`, and the cells on whose stacks that turns.

    A hex next door, above ground, usually settles it.
    """
    if _mover_fault(unit, pathfinder):
        return False, ()
    if "siege-tower" not in unit.abilities:
        costs, shut_out, bit = battle.ground.graph.costs, battle.shut_out, KIND_BITS[unit.kind]
        for cell in pathfinder.exits(unit.hex, unit.kind in ON_WALLS, False):
            if not shut_out[cell] & bit and (not unit.has_moved or costs[cell] <= unit.move - unit.spent):
                return True, (cell,)
    cells = _search(battle, [unit], pathfinder).came_from
    for cell in cells:
        if battle.has_room(unit, cell):
            return True, (cell,)
    return False, cells


def button(battle: Battle, unit: Unit, action: Move) -> MapButton | None:
    if not action.to.level:
        return None
    tip = f"{unit.name}: enter the tunnel, for one use of Orc Cunning."
    return MapButton("Tunnel", "eye", tip, action.to, action.to, wants_strongest=unit.has_blasting_fire)


def check(battle: Battle, action: Move) -> None:
    _, units, found = _party_reach(battle, action.units)
    if (cell := found.graph.cells[action.to]) in found.came_from:
        if len(units) > 1 or not battle.has_room(units[0], cell):
            forbid(battle.stacking_fault(units, action.to))
        return
    for unit in units:
        forbid(mover_fault(battle, unit))
    if action.to == units[0].hex:
        raise Refusal("They are there already.", MOVING)
    if action.to.level:
        forbid(_tunnel_fault(battle.state.cunning[units[0].side], *map(kind_of, units)))
    forbid(entry_fault(battle, units, action.to) or _why_out_of_reach(battle, units, action.to))


def resolve(battle: Battle, action: Move, dice: Dice) -> Iterator[Event]:
    _, units, found = _party_reach(battle, action.units)
    path, cost = found.way(action.to)
    events = enter(battle, units, path[1:], Moved(action.units, path, cost))
    if not action.to.level:
        may_charge = len(units) > 1 or units[0].abilities
        return chain(events, charge.after_move(battle, units, path)) if may_charge else events
    side = battle.state.side
    return chain(events, [TunnelEntered(action.units, side, battle.state.cunning[side] - len(units))])


def _tunnel_fault(uses: int, *kinds: Kind) -> Reason | None:
    """Only Orc Cunning lets a unit into a tunnel, and each use is for one foot unit."""
    if not uses:
        return Reason(
            "Only Orc Cunning lets a unit into the tunnel, and this side has none left.", ORC_CUNNING
        )
    if not FOOT.issuperset(kinds):
        return Reason("Orc Cunning takes only foot into the tunnel.", ORC_CUNNING)
    if len(kinds) > uses:
        return Reason(f"Each unit needs a use of Orc Cunning, and this side has {uses} left.", ORC_CUNNING)
    return None


def _why_out_of_reach(battle: Battle, units: list[Unit], to: Hex) -> Reason:
    start = units[0].hex
    left = min(unit.points_left for unit in units)
    if any("siege-tower" in unit.abilities for unit in units):
        words = f"A siege tower rolls only over open, level ground, and has {left} MP to spend."
        return Reason(words, SIEGE_TOWER)
    zones = battle.zones(battle.enemy)
    pathfinder = battle.pathfinder(units[0].side).ignoring_zones
    unhindered = _search(battle, units, pathfinder).routes
    if to in unhindered.cost:
        if start in zones and unhindered.path(to)[1] in zones:
            return ZONE_TO_ZONE
        return Reason("An enemy zone of control on the way would stop the move.", ZONES)
    if fault := blocked_fault(battle, start, to):
        return fault
    crossing = battle.ground.crossings(start).get(to)
    if crossing is Crossing.GATE_IN and (gate := battle.gate(start, to)) and gate.holder != units[0].side:
        return Reason("Only the side that controls a gate may enter by it, until it is breached.", GATE)
    if crossing in (Crossing.UP, Crossing.DOWN):
        if battle.ground.is_tower(start) or battle.ground.is_tower(to):
            return Reason("A tower is entered and left only by arch, gate or ladder.", TOWER)
        return Reason("A parapet is crossed, up or down, only by ladder.", PARAPET)
    mobility = _mobility(battle.state.cunning[units[0].side], *map(kind_of, units))
    search = search_towards(start, pathfinder.steps(start, *mobility), partial(distance, to))
    for searched, (hex, cost, least) in enumerate(search):
        if hex == to:
            return Reason(f"Too far: that takes {cost} movement points, with only {left} to spend.", MOVING)
        if searched >= MOST_SEARCHED and least > left:
            words = f"Too far: that takes at least {least} movement points, with only {left} to spend."
            return Reason(words, MOVING)
    return Reason(
        "No way leads there: walls, shut gates, closed ground or the enemy bar every path.", TERRAIN
    )
