"""Terrain, walls, gates and tunnels: what can be crossed and at what cost, after any siege damage."""

from enum import Enum, auto
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.battle.step_graph import CellNumbers, StepGraph
from game.rules.battle.tables import COLLAPSED_COST, TUNNEL_COST
from game.rules.board import Board
from game.rules.hexes import Hex, neighbours
from game.rules.refusals import RuleId
from game.rules.terrains import MASONRY

TERRAIN = RuleId("battle-terrain")
STREAM = RuleId("battle-stream")
PARAPET = RuleId("battle-parapet")
TOWER = RuleId("battle-tower")
GATE = RuleId("battle-gate")
TUNNEL = RuleId("culvert-tunnel")
BLOCKED_SIDES = RuleId("culvert-blocked-sides")


class Crossing(Enum):
    """What lies between a hex and the next, going that way."""

    OPEN = auto()
    DOORWAY = auto()  # into or out of a tower, by its arch or a breached gate
    GATE_IN = auto()
    GATE_OUT = auto()
    UP = auto()  # against a parapet or a tower's side
    DOWN = auto()  # from behind a parapet or out of a tower's side
    BLOCKED = auto()  # a stream side of a collapsed culvert, where it has no parapet


_BARRIERS = (Crossing.UP, Crossing.DOWN, Crossing.BLOCKED)


class Sight(NamedTuple):
    """The better line from one hex to another: the hexes under it, what blocks it, and any cover."""

    line: tuple[Hex, ...]
    has_cover: bool
    obstacle: str | None = None
    blocked_at: Hex | None = None

    @property
    def is_clear(self) -> bool:
        return self.obstacle is None


class Damage(NamedTuple):
    """What siege work has done: gates as (outer, inner), culverts and walls."""

    gates: tuple[tuple[Hex, Hex], ...] = ()
    collapsed: tuple[Hex, ...] = ()
    breached: tuple[Hex, ...] = ()


class Ground:
    """The board with some damage done. It never changes, so its answers are cached."""

    def __init__(self, board: Board, damage: Damage, cells: CellNumbers | None = None) -> None:
        """The grounds of one board may share their `cells`."""
        self.board = _blasted(board, damage.breached)
        self.damage = damage
        self.terrain = board.terrain
        if damage.breached:
            self.terrain = board.terrain | dict.fromkeys(damage.breached, "rubble")
        self.open_ground = board.kinds_that(lambda kind: kind.is_open_ground)  # for wheels, and a charge
        self.blocks_sight = board.kinds_that(lambda kind: kind.blocks_sight)
        self.greatest_cost = max(TUNNEL_COST, COLLAPSED_COST, *(kind.cost for kind in board.kinds.values()))
        self.cost = cache(self._cost)
        self.crossings = cache(self._crossings)
        self.around = cache(self._around)
        self.ladder_sides = cache(self._ladder_sides)
        self.exits = cache(self._exits)
        cells = CellNumbers(board) if cells is None else cells
        self.all_tunnels = cells.tunnels  # open or not
        self.graph = StepGraph(cells, self.exits)
        self.standing_room = cache(self._standing_room)
        self.zone = cache(self._zone)
        self.zone_cells = cache(self._zone_cells)
        self.sights: dict[tuple[Hex, Hex], Sight] = {}

    @cached_property
    def tunnels(self) -> dict[Hex, tuple[Hex, ...]]:
        """Each open tunnel, and the stream hexes at its mouths."""
        culverts = self.board.hexes_of("culvert")
        return {hex.below: self.mouths(hex) for hex in culverts if hex not in self.damage.collapsed}

    @cached_property
    def by_walls(self) -> frozenset[Hex]:
        """The hexes that have a side which only a ladder crosses."""
        towers = self.board.hexes_of("tower")
        pairs = (*self.board.sides, *((hex, other) for hex in towers for other in neighbours(hex)))
        return frozenset(
            hex for pair in pairs if self._between(*pair) in (Crossing.UP, Crossing.DOWN) for hex in pair
        )

    def mouths(self, culvert: Hex) -> tuple[Hex, ...]:
        return tuple(hex for hex in neighbours(culvert) if self.terrain.get(hex) == "stream")

    def inner_mouths(self, tunnel: Hex) -> list[Hex]:
        """The mouths with no parapet above them."""
        return [hex for hex in self.tunnels[tunnel] if self.outer_hex(hex, tunnel.surface) is None]

    def is_blocked(self, a: Hex, b: Hex) -> bool:
        """Whether two neighbours are a collapsed culvert and a stream hex. Nobody passes between those."""
        collapsed = self.damage.collapsed
        return (a in collapsed and b in self.mouths(a)) or (b in collapsed and a in self.mouths(b))

    def takes_ladder(self, foot: Hex, top: Hex) -> bool:
        return self.crossings(foot).get(top) is Crossing.UP and not self.is_blocked(foot, top)

    def is_tower(self, hex: Hex) -> bool:
        return self.terrain.get(hex) == "tower"

    def is_protected(self, hex: Hex) -> bool:
        """Every tower, and each wall hex behind a parapet or an unbreached gate."""
        return self.is_tower(hex) or (
            self.terrain.get(hex) in MASONRY
            and any(self.outer_hex(hex, other) == other for other in neighbours(hex))
        )

    def outer_hex(self, a: Hex, b: Hex) -> Hex | None:
        """Which of two neighbours is outside the parapet or unbreached gate between them, if any."""
        side = self.board.sides.get((a, b))
        if side is None or side.kind not in ("parapet", "gate") or side.between in self.damage.gates:
            return None
        return side.between[0]

    def _cost(self, hex: Hex, on_foot: bool = True) -> int | None:
        """Movement points to enter, or None if the hex is closed. Leaders go as foot do."""
        if hex.level:
            return TUNNEL_COST if on_foot and hex in self.tunnels else None
        if hex not in self.terrain:
            return None
        cost = self.board.kinds[self.terrain[hex]].troop_cost(on_foot or hex in self._behind_gates)
        return COLLAPSED_COST if cost and hex in self.damage.collapsed else cost

    @cached_property
    def _behind_gates(self) -> frozenset[Hex]:
        return frozenset(side.between[1] for side in self.board.hexsides if side.kind == "gate")

    def _standing_room(self, area: str, on_foot: bool) -> tuple[Hex, ...]:
        """The hexes of an area that are not closed."""
        usable, terrain = self.board.kinds_that(lambda kind: kind.troop_cost(on_foot)), self.terrain
        return tuple(
            [hex for hex in self.board.area(area) if terrain.get(hex) in usable or self.cost(hex, on_foot)]
        )

    def _crossings(self, hex: Hex) -> dict[Hex, Crossing]:
        """Each place next to a hex that is not closed, and what lies between."""
        if hex.level:
            return dict.fromkeys(self.tunnels.get(hex, ()), Crossing.OPEN)
        cells, hexes = self.graph.cells, self.graph.hexes  # one object for each hex is quicker to look up
        beside = [hexes[cells[other]] for other in neighbours(hex) if self.cost(other, True)]
        if hex not in self.by_works:
            return dict.fromkeys(beside, Crossing.OPEN)
        around = {other: self._between(hex, other) for other in beside}
        return around | {tunnel: Crossing.OPEN for tunnel, mouths in self.tunnels.items() if hex in mouths}

    def _ladder_sides(self, hex: Hex) -> list[tuple[Hex, bool]]:
        """Each neighbour to which only a ladder leads, and whether it leads up."""
        ways = self.crossings(hex).items()
        return [(other, way is Crossing.UP) for other, way in ways if way in (Crossing.UP, Crossing.DOWN)]

    def _around(self, hex: Hex) -> frozenset[Hex]:
        """The places of `crossings`, for meeting with another set."""
        return frozenset(self.crossings(hex))

    @cached_property
    def by_works(self) -> frozenset[Hex]:
        """The hexes at a marked side, a tower or a culvert. Any other has only open sides."""
        works = self.board.hexes_of("tower", "culvert")
        return frozenset(works).union(*map(neighbours, works), *self.board.sides)

    def _between(self, start: Hex, end: Hex) -> Crossing:
        side = self.board.sides.get((start, end))
        if not (side or self.damage.collapsed or "tower" in (self.terrain.get(start), self.terrain.get(end))):
            return Crossing.OPEN
        outer = self.outer_hex(start, end)
        if self.is_blocked(start, end) and not (side and side.kind == "parapet"):
            return Crossing.BLOCKED
        if side and outer:
            if side.kind == "gate":
                return Crossing.GATE_IN if outer == start else Crossing.GATE_OUT
            return Crossing.UP if outer == start else Crossing.DOWN
        if not (self.is_tower(start) or self.is_tower(end)):
            return Crossing.OPEN
        if side:
            return Crossing.DOORWAY
        return Crossing.UP if self.is_tower(end) else Crossing.DOWN

    def _exits(self, hex: Hex, on_foot: bool) -> tuple[tuple[Hex, int], ...]:
        """The steps out of a hex that need no ladder, with their costs, whoever holds the gates."""
        if not hex.level and hex not in self.by_works:
            return tuple([(other, cost) for other in neighbours(hex) if (cost := self.cost(other, on_foot))])
        return tuple(
            (other, cost)
            for other, crossing in self.crossings(hex).items()
            if crossing not in _BARRIERS and (cost := self.cost(other, on_foot))
        )

    def _zone(self, hex: Hex) -> tuple[Hex, ...]:
        """Zones of control stop at parapets, unbreached gates, blocked sides and every side of a tower."""
        if not hex.level and hex not in self.by_works:
            return tuple(self.crossings(hex))
        return tuple(other for other, crossing in self.crossings(hex).items() if crossing is Crossing.OPEN)

    def _zone_cells(self, hex: Hex) -> tuple[int, ...]:
        return tuple(self.graph.cells_of(self.zone(hex)))


def _blasted(board: Board, breaches: tuple[Hex, ...]) -> Board:
    """A breached wall or culvert becomes rubble, and its parapets go."""
    if not breaches:
        return board
    return replace(
        board.with_terrain(breaches, "rubble"),
        hexsides=tuple(
            side
            for side in board.hexsides
            if not (side.kind in ("parapet", "gate") and side.between[1] in breaches)
        ),
    )
