"""A battle at one moment: the state that is saved, and what is derived from it."""

from collections.abc import Iterable, KeysView
from operator import attrgetter
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from game.rules.battle.actor_cache import ActorCache
from game.rules.battle.attack_cache import AttackCache
from game.rules.battle.pathfinding import Pathfinder, Reach
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.terrain import Damage
from game.rules.battle.units import KIND_BITS, Unit, kind_of, kinds_shut_out, stacking_fault
from game.rules.hexes import Hex, Record
from game.rules.refusals import Reason, Refusal, RuleId
from game.rules.rule_set import Position, State

GIVING_ORDERS = RuleId("battle-orders")
Phase = Literal["setup", "fire", "move", "melee"]


class Gate(Record, frozen=True):
    outer: Hex
    inner: Hex
    points: int
    holder: str


class Ladder(Record, frozen=True):
    foot: Hex
    top: Hex
    side: str  # who raised it
    chosen: str | None = None  # the unit that its player put on it
    is_climbed: bool = False  # this turn
    is_tried: bool = False  # this turn, by a defender
    tower: str | None = None  # the siege tower whose bridge it is


class Blaze(Record, frozen=True):
    hex: Hex
    until: int  # the last turn in which it burns; after that the hex is ashes


class AdvanceOffer(Record, frozen=True):
    """A hex that melee has just emptied, and the units that may advance into it."""

    hex: Hex
    units: tuple[str, ...]


class BattleState(State, kw_only=True):
    """Only `units` is changed in place. Every other field is replaced, so that copies can share it."""

    side: str
    phase: Phase
    units: dict[str, Unit]  # those on the map
    waiting: tuple[str, ...] = ()
    on_their_way: tuple[str, ...] = ()  # those whose coming was uncertain, until the die said so
    lost: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()  # by the choice of forces
    cunning: dict[str, int]
    holders: dict[str, str]  # of objectives, by name
    earned: tuple[int, int] = (0, 0)  # by each side, turn by turn, for objectives and fires
    gates: tuple[Gate, ...] = ()
    ladders: tuple[Ladder, ...] = ()
    fallen_ladders: tuple[Hex, ...] = ()
    collapsed: tuple[Hex, ...] = ()
    breached: tuple[Hex, ...] = ()  # culverts and walls
    battered: tuple[tuple[Hex, int], ...] = ()  # walls, and the points that they have left
    fires: tuple[Blaze, ...] = ()
    attacked: tuple[Hex, ...] = ()  # this phase
    undermined: tuple[Hex, ...] = ()  # tunnels that someone has tried to collapse this phase
    opening: AdvanceOffer | None = None


_all_but_units = attrgetter(*(field for field in BattleState.__struct_fields__ if field != "units"))


class _SideCache(Struct, gc=False):
    """What is derived from where a side stands, computed lazily. Copies share it until that changes."""

    held: frozenset[Hex] | None = None
    leaders: frozenset[Hex] | None = None
    disrupted: frozenset[Hex] | None = None
    beside: frozenset[Hex] | None = None
    zone_sources: frozenset[Hex] | None = None
    zones: dict[Hex, tuple[Hex, ...]] | None = None
    pathfinder: tuple[Pathfinder, object, object] | None = None  # the enemy's, for some gates and cunning


class Battle(Position):
    scenario: BattleScenario
    state: BattleState
    last_removed_from: Hex | None = None  # where the unit that `remove` last took had stood
    actor_cache: ActorCache | None
    # Under the `actor_cache`'s terms, in the army's order. It is replaced, never changed.
    known_actors: dict[str, None]
    stale_units: tuple[str, ...]  # those that must be asked again
    # Lets `movement` list, check and make a move with one search. A change to any unit drops it.
    last_search: tuple[object, list[Unit], Reach] | None
    _attacks: AttackCache | None  # a change to any unit drops it, and so does a copy

    def __init__(self, scenario: BattleScenario, state: BattleState) -> None:
        self.scenario = scenario
        self.state = state
        self._stacks: dict[Hex, tuple[Unit, ...]] = {}  # in counter order
        self._caches = {side.id: _SideCache() for side in scenario.sides}
        # Each side's ids. They are replaced, never changed, so that copies can share them.
        self._armies = {side: ids(u for u in state.units.values() if u.side == side) for side in self._caches}
        self.actor_cache, self.known_actors, self.stale_units = None, {}, ()
        self.last_search = self._attacks = None
        self.rebuild_ground()
        # For each cell of the ground, the `KIND_BITS` of the classes that its stack has no room for.
        self.shut_out = bytearray(self.ground.graph.cells.size)
        for unit in state.units.values():
            self._put_in_stack(unit, self.ground.graph.cells[unit.hex])

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.scenario, twin.ground, twin._armies = self.scenario, self.ground, self._armies
        twin.state = replace(self.state, units=self.state.units.copy())
        twin._stacks, twin._caches = self._stacks.copy(), self._caches.copy()
        twin.actor_cache, twin.known_actors = self.actor_cache, self.known_actors
        twin.stale_units = self.stale_units
        twin.shut_out, twin.last_search, twin._attacks = self.shut_out.copy(), self.last_search, None
        return twin

    # Questions

    @property
    def enemy(self) -> str:
        """The side whose turn it is not."""
        return self.scenario.enemies[self.state.side]

    @property
    def clock(self) -> int:
        """A number that goes up by one with each player turn."""
        return 2 * self.state.turn + self.scenario.seat(self.state.side)

    def army(self, side: str) -> list[Unit]:
        units = self.state.units
        return [units[id] for id in self._armies[side]]

    def army_ids(self, side: str) -> tuple[str, ...]:
        return self._armies[side]

    @property
    def occupied(self) -> KeysView[Hex]:
        return self._stacks.keys()

    def stack(self, hex: Hex) -> tuple[Unit, ...]:
        """Everyone in a hex, in counter order."""
        return self._stacks.get(hex, ())

    def troops(self, hex: Hex) -> list[Unit]:
        """Everyone in a hex but leaders."""
        return [unit for unit in self.stack(hex) if unit.kind != "E"]

    def held(self, side: str) -> frozenset[Hex]:
        """The hexes where a side has troops. A leader alone holds nothing."""
        cached = self._caches[side]
        if cached.held is None:
            cached.held = frozenset([unit.hex for unit in self.army(side) if unit.kind != "E"])
        return cached.held

    def leader_hexes(self, side: str) -> frozenset[Hex]:
        cached = self._caches[side]
        if cached.leaders is None:
            cached.leaders = frozenset([unit.hex for unit in self.army(side) if unit.kind == "E"])
        return cached.leaders

    def disrupted_hexes(self, side: str) -> frozenset[Hex]:
        cached = self._caches[side]
        if cached.disrupted is None:
            cached.disrupted = frozenset([unit.hex for unit in self.army(side) if unit.disrupted_until > 0])
        return cached.disrupted

    def beside(self, side: str) -> frozenset[Hex]:
        """The places next to those that a side holds, whatever lies between."""
        cached = self._caches[side]
        if cached.beside is None:
            cached.beside = frozenset[Hex]().union(*map(self.ground.around, self.held(side)))
        return cached.beside

    def zones(self, side: str) -> dict[Hex, tuple[Hex, ...]]:
        """Each hex in a side's zones of control, and the hexes whose zone it is in."""
        cached = self._caches[side]
        if cached.zones is None:
            zones: dict[Hex, tuple[Hex, ...]] = {}
            for source in sorted(self._zone_sources(side)):
                for hex in self.ground.zone(source):
                    zones[hex] = (*zones.get(hex, ()), source)
            cached.zones = zones
        return cached.zones

    def zones_over(self, side: str, hex: Hex) -> list[Hex]:
        """One hex's entry in `zones`. Whatever stops a zone stops it both ways."""
        return sorted(self._zone_sources(side).intersection(self.ground.zone(hex)))

    def _zone_sources(self, side: str) -> frozenset[Hex]:
        cached = self._caches[side]
        if cached.zone_sources is None:
            fit = [unit.hex for unit in self.army(side) if unit.kind != "E" and unit.disrupted_until <= 0]
            cached.zone_sources = frozenset(fit)
        return cached.zone_sources

    def pathfinder(self, side: str) -> Pathfinder:
        """A side's pathfinder, which avoids the enemy's hexes and the gates that he controls."""
        state, enemy = self.state, self.scenario.enemies[side]
        known = self._caches[enemy].pathfinder
        if known is None or known[1] is not state.gates or known[2] is not state.cunning:
            shut = (gate for gate in state.gates if gate.points and gate.holder != side)
            barred = frozenset((gate.outer, gate.inner) for gate in shut)
            pathfinder = Pathfinder(self.ground, self.held(enemy), self._zone_sources(enemy), barred)
            known = self._caches[enemy].pathfinder = pathfinder, state.gates, state.cunning
        return known[0]

    def attack_cache(self) -> AttackCache:
        terms = _all_but_units(self.state)
        if self._attacks is None or self._attacks.terms != terms:
            self._attacks = AttackCache(terms)
        return self._attacks

    def gate(self, outer: Hex, inner: Hex) -> Gate | None:
        return next((gate for gate in self.state.gates if (gate.outer, gate.inner) == (outer, inner)), None)

    def ladder(self, foot: Hex, top: Hex) -> Ladder | None:
        for ladder in self.state.ladders:
            if ladder.foot == foot and ladder.top == top:
                return ladder
        return None

    def is_bridged(self, foot: Hex, top: Hex) -> bool:
        """Whether a siege tower is docked there."""
        ladder = self.ladder(foot, top)
        return bool(ladder and ladder.tower)

    def stacking_fault(self, units: list[Unit], hex: Hex) -> Reason | None:
        """Why some friends could not all stand in a hex with those of their side who are there."""
        if len(units) == 1 and hex not in self._stacks:
            return None
        side = units[0].side
        there = [unit for unit in self.stack(hex) if unit.side == side and unit not in units]
        return stacking_fault(there + units, self.scenario.side(side).stack)

    def has_room(self, unit: Unit, cell: int) -> bool:
        """Whether a unit has no `stacking_fault` in a cell that is not its own and holds no enemy troops."""
        return not self.shut_out[cell] & KIND_BITS[unit.kind]

    def with_room(self, unit: Unit, cells: Iterable[int]) -> list[Hex]:
        """The hexes of those of some cells in which a unit `has_room`."""
        hexes, shut_out, bit = self.ground.graph.hexes, self.shut_out, KIND_BITS[unit.kind]
        return [hexes[cell] for cell in cells if not shut_out[cell] & bit]

    def own(self, ids: Iterable[str]) -> list[Unit]:
        """The units that an action names, which must be the acting side's, each named once."""
        state, units = self.state, {}
        for id in ids:
            unit = state.units.get(id)
            if unit is None:
                raise Refusal(f"There is no unit {id!r} on the map.", GIVING_ORDERS)
            if unit.side != state.side:
                raise Refusal("Only the side whose turn it is may give orders.", GIVING_ORDERS)
            if id in units:
                raise Refusal("An order names each unit once.", GIVING_ORDERS)
            units[id] = unit
        if not units:
            raise Refusal("An order needs at least one unit.", GIVING_ORDERS)
        return [*units.values()]

    # Changes, which only events make

    def add(self, unit: Unit) -> None:
        self.state.units[unit.id] = unit
        self._set_army(unit.side, (*self._armies[unit.side], unit.id))
        self._put_in_stack(unit, self.ground.graph.cells[unit.hex])
        self._drop_cache(unit.side)

    def remove(self, id: str) -> None:
        unit = self.state.units.pop(id)
        self.last_removed_from = unit.hex
        if unit.is_docked:
            self.state.ladders = tuple(ladder for ladder in self.state.ladders if ladder.tower != id)
        army = self._armies[unit.side]
        place = army.index(id)
        self._set_army(unit.side, army[:place] + army[place + 1 :])
        self._take_from_stack(unit, self.ground.graph.cells[unit.hex])
        self._drop_cache(unit.side)

    def change(self, id: str, **fields: object) -> None:
        self.put(replace(self.state.units[id], **fields))

    def put(self, new: Unit) -> None:
        """Put a unit in the place of the one with its id."""
        units = self.state.units
        old, units[new.id] = units[new.id], new
        stacks, cells = self._stacks, self.ground.graph.cells
        stack, start, end = stacks[old.hex], cells[old.hex], cells[new.hex]
        stays = new.hex == old.hex
        if stays and new.kind == old.kind:
            stacks[old.hex] = (new,) if len(stack) == 1 else _swapped(stack, old, new)
        elif len(stack) == 1 and new.kind == old.kind and new.hex not in stacks:
            del stacks[old.hex]
            stacks[new.hex] = (new,)
            self.shut_out[start], self.shut_out[end] = 0, self.shut_out[start]
        else:
            self._take_from_stack(old, start)
            self._put_in_stack(new, end)
        if not stays or new.disrupted_until != old.disrupted_until:
            self._caches[new.side] = _SideCache()
        self.last_search = self._attacks = None
        if known := self.actor_cache:
            crowded, freed = known.needing_room.get(end, ()), known.awaiting_room.get(start, ())
            self.stale_units += (new.id, *crowded, *freed) if crowded or freed else (new.id,)

    def refresh_units(self) -> None:
        """Let every unit act again. None changes its hex, so the stacks keep their shape."""
        units, stacks = self.state.units, self._stacks
        for old in [
            u for u in units.values() if u.spent or u.has_moved or u.has_fired or u.has_fought or u.inspired
        ]:
            new = units[old.id] = replace(
                old,
                spent=0,
                inspired=0,
                has_moved=False,
                has_fired=False,
                has_fought=False,
                is_charging=False,
            )
            stack = stacks[old.hex]
            stacks[old.hex] = (new,) if len(stack) == 1 else _swapped(stack, old, new)
        self.actor_cache = self.last_search = self._attacks = None

    def change_ladder(self, foot: Hex, top: Hex, **fields: object) -> None:
        old, ladders = self.ladder(foot, top), self.state.ladders
        self.state.ladders = tuple(
            replace(ladder, **fields) if ladder is old else ladder for ladder in ladders
        )

    def change_gate(self, outer: Hex, inner: Hex, **fields: object) -> None:
        old, gates = self.gate(outer, inner), self.state.gates
        self.state.gates = tuple(replace(gate, **fields) if gate is old else gate for gate in gates)

    def rebuild_ground(self) -> None:
        """Replace `ground` and drop the caches, after siege work has changed the map."""
        gates = tuple((gate.outer, gate.inner) for gate in self.state.gates if not gate.points)
        self.ground = self.scenario.ground(Damage(gates, self.state.collapsed, self.state.breached))
        for side in self._caches:
            self._drop_cache(side)

    def _set_army(self, side: str, army: tuple[str, ...]) -> None:
        self._armies = self._armies | {side: army}
        self.actor_cache = None

    def _put_in_stack(self, unit: Unit, cell: int) -> None:
        if stack := self._stacks.get(unit.hex):
            order, place = self.scenario.counter_order, len(stack)
            while place and order[stack[place - 1].id] > order[unit.id]:
                place -= 1
            stack = (*stack[:place], unit, *stack[place:])
        stack = self._stacks[unit.hex] = stack or (unit,)
        self.shut_out[cell] = kinds_shut_out(self.scenario.side(unit.side).stack, *map(kind_of, stack))

    def _take_from_stack(self, unit: Unit, cell: int) -> None:
        stack = self._stacks.pop(unit.hex)
        if len(stack) == 1:
            self.shut_out[cell] = 0
            return
        place = stack.index(unit)
        stack = self._stacks[unit.hex] = stack[:place] + stack[place + 1 :]
        self.shut_out[cell] = kinds_shut_out(self.scenario.side(stack[0].side).stack, *map(kind_of, stack))

    def _drop_cache(self, side: str) -> None:
        self._caches[side], self.last_search, self._attacks = _SideCache(), None, None


def _swapped(stack: tuple[Unit, ...], old: Unit, new: Unit) -> tuple[Unit, ...]:
    return tuple([new if unit is old else unit for unit in stack])


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple([unit.id for unit in units])
