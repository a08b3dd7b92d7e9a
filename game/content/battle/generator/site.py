"""The map as it is being drawn, and the frame in which plans draw it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.content.battle.generator.chance import Chance, Noise
from game.rules.hexes import Hex, Layout, neighbours
from game.rules.terrains import MASONRY

LAYOUT = Layout("y", "odd")
COMPASS = ("north", "east", "south", "west")
CLOSED = frozenset({"rock", "water", "chasm", "fissure", "pillar", "tomb"})
DIMENSIONS = ((22, 17), (30, 22), (40, 29))  # columns and rows, by size
# Lengths are in hundredths of the step from one hex to the next.
STEP, ROW_STEP = 100, 87
_WARP = 170


class Gate(NamedTuple):
    outer: Hex
    wall: Hex
    inner: Hex


def position(hex: Hex) -> tuple[int, int]:
    return STEP * hex.q + STEP * hex.r // 2, ROW_STEP * hex.r


def apart(a: Hex, b: Hex) -> int:
    """The square of the straight distance, in hexes."""
    q, r = a.q - b.q, a.r - b.r
    return q * q + q * r + r * r


def nearest(hexes: Iterable[Hex], to: Hex) -> Hex:
    return min(hexes, key=lambda hex: apart(hex, to))


class Site:
    """A plan places things by `u`, across the front, and `v`, from the attacker's edge to the far one.

    Both run from 0 to 100, so that one plan serves for any size and for an attack from any quarter.
    """

    def __init__(self, chance: Chance, scale: int, quarter: str) -> None:
        self.chance, self.scale, self.quarter = chance, scale, quarter
        self.columns, self.rows = DIMENSIONS[scale]
        self.hexes = [LAYOUT.hex(col, row) for row in range(self.rows) for col in range(self.columns)]
        self.terrain = dict.fromkeys(self.hexes, "clear")
        self.around = {hex: [to for to in neighbours(hex) if to in self.terrain] for hex in self.hexes}
        self.edge = [hex for hex in self.hexes if len(self.around[hex]) < 6]
        self.ward = dict.fromkeys(self.hexes, 0)  # 0 outside the walls, and 1 more within each
        self.gates: list[Gate] = []
        self.arches: list[tuple[Hex, Hex]] = []
        self.reserved: set[Hex] = set()  # to be kept free of streams and scenery
        self.features: dict[str, Hex] = {}  # what has a name, by its role in `names.toml`
        self.objectives: list[str] = []  # roles
        self.style = "country"

        self._is_mirrored = chance.one_in(2)
        width, height = STEP * self.columns - STEP // 2, ROW_STEP * (self.rows - 1)
        self._breadth, self._depth = (width, height) if quarter in ("north", "south") else (height, width)
        self._framed = {hex: self._frame(*position(hex)) for hex in self.hexes}
        sideways, onward, grain = (Noise(chance, (4 + scale) * STEP) for _ in range(3))
        self.grain = {hex: grain.at(*at) for hex, at in self._framed.items()}  # from -100 to 100
        warp = _WARP + 50 * scale
        self._warped = {
            hex: (
                (100 * x + warp * sideways.at(x, y)) // self._breadth,
                (100 * y + warp * onward.at(x, y)) // self._depth,
            )
            for hex, (x, y) in self._framed.items()
        }
        self.muster = self.at(50, 0)  # where the attacker comes on
        self.rear = self.at(50, 100)  # the back of the defender's ground

    def _frame(self, x: int, y: int) -> tuple[int, int]:
        across, deep = (x, y) if self.quarter in ("north", "south") else (y, x)
        return (
            self._breadth - across if self._is_mirrored else across,
            self._depth - deep if self.quarter in ("south", "east") else deep,
        )

    def _hex_at(self, across: int, deep: int) -> Hex:
        x, y = self._frame(0, 0)
        across, deep = self._breadth - across if x else across, self._depth - deep if y else deep
        x, y = (across, deep) if self.quarter in ("north", "south") else (deep, across)
        row = min(max((y + ROW_STEP // 2) // ROW_STEP, 0), self.rows - 1)
        return LAYOUT.hex(min(max((x + STEP // 2 * (1 - row % 2)) // STEP, 0), self.columns - 1), row)

    def at(self, u: int, v: int, stray: int = 0) -> Hex:
        """The hex at a point, or up to `stray` from it each way. A point on an edge stays on it."""
        u, v = (n + self.chance.between(-stray, stray) if 0 < n < 100 else n for n in (u, v))
        return self._hex_at(u * self._breadth // 100, v * self._depth // 100)

    def shifted(self, hex: Hex, across: int, deeper: int) -> Hex:
        """So many hexes away, or as far as the map goes."""
        x, y = self._frame(*position(hex))
        return self._hex_at(x + STEP * across, y + STEP * deeper)

    def inland(self, hex: Hex, margin: int) -> Hex:
        """The nearest hex with so many others between it and every edge."""
        col, row = LAYOUT.cell(hex)
        return LAYOUT.hex(
            min(max(col, margin), self.columns - 1 - margin), min(max(row, margin), self.rows - 1 - margin)
        )

    def uv(self, hex: Hex) -> tuple[int, int]:
        x, y = self._framed[hex]
        return 100 * x // self._breadth, 100 * y // self._depth

    def wide(self, hexes: int) -> int:
        """A number of hexes, as a length in `u`."""
        return 100 * STEP * hexes // self._breadth

    def deep(self, hexes: int) -> int:
        return 100 * STEP * hexes // self._depth

    def natural(self, holds: Callable[[int, int], bool]) -> list[Hex]:
        """A shape in `u` and `v`, with its outline bent as weather would bend it."""
        return [hex for hex, at in self._warped.items() if holds(*at)]

    def hewn(self, holds: Callable[[int, int], bool]) -> list[Hex]:
        """A shape in `u` and `v`, exactly."""
        return [hex for hex in self.hexes if holds(*self.uv(hex))]

    def paint(self, hexes: Iterable[Hex], terrain: str, over: Iterable[str] = ()) -> None:
        """If `over` names any terrains, only they are covered."""
        covered = set(over)
        for hex in hexes:
            if not covered or self.terrain[hex] in covered:
                self.terrain[hex] = terrain

    def having(self, *terrains: str) -> list[Hex]:
        return [hex for hex, terrain in self.terrain.items() if terrain in terrains]

    def is_open(self, hex: Hex) -> bool:
        return self.terrain[hex] not in CLOSED

    def is_ground(self, hex: Hex) -> bool:
        return self.terrain[hex] not in CLOSED and self.terrain[hex] not in MASONRY

    def touches(self, hex: Hex, terrains: Iterable[str]) -> bool:
        return any(self.terrain[other] in terrains for other in self.around[hex])

    def steps(self, starts: Iterable[Hex], may_enter: Callable[[Hex], bool] | None = None) -> dict[Hex, int]:
        """How many steps it is to each hex that can be reached, nearest first."""
        steps = dict.fromkeys(starts, 0)
        queue = list(steps)
        for hex in queue:
            for other in self.around[hex]:
                if other not in steps and (may_enter is None or may_enter(other)):
                    steps[other] = steps[hex] + 1
                    queue.append(other)
        return steps

    def parts(self, hexes: Iterable[Hex]) -> list[list[Hex]]:
        """The connected pieces of a shape, largest first."""
        left, parts = dict.fromkeys(hexes), []
        while left:
            parts.append(list(self.steps([next(iter(left))], left.__contains__)))
            for hex in parts[-1]:
                del left[hex]
        return sorted(parts, key=lambda part: -len(part))

    def name(self, role: str, hex: Hex, is_objective: bool = False) -> None:
        """The first feature of a role is the one that is named. No two objectives share a hex."""
        is_taken = is_objective and hex in map(self.features.get, self.objectives)
        if role not in self.features and not is_taken:
            self.features[role] = hex
            self.objectives += [role] * is_objective
