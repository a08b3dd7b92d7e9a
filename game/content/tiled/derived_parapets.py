"""Derives the parapets of a map that asks for it, from where its masonry stands.

The masonry divides the ground into wards. They are ranked from the outside in, and each stretch of wall
gets its parapet on the side of the outer of the two wards that it parts.
"""

from collections import Counter, deque
from collections.abc import Mapping

from game.content.errors import ErrorCollector, MapError
from game.content.name_matching import fold
from game.content.reachability import fast_steps, regions
from game.content.tiled import limits
from game.content.tiled.xml_attributes import quoted
from game.rules.board import Board, Hexside
from game.rules.hexes import DIRECTIONS, Hex, neighbours
from game.rules.pathfinding import cheapest
from game.rules.terrains import MASONRY

_THE_MAP = "the map"
_THICKEST = 3  # hexes of wall through which two stretches of ground are seen to face each other

Ward = Hex  # one of its hexes stands for it
Face = tuple[Hex, Hex]  # a hex of ground, and the masonry beside it


def with_derived_parapets(board: Board, outside: str, errors: ErrorCollector) -> tuple[Hexside, ...]:
    """The drawn hexsides, and a parapet on each other outer side. `outside` may name a place or an area."""
    masonry = dict.fromkeys(hex for hex, name in board.terrain.items() if name in MASONRY)
    wards = _wards(board)
    faces = [(ground, wall) for wall in masonry for ground in neighbours(wall) if ground in wards]
    if not faces:
        return board.hexsides
    limits.WALL_FACES.check(len(faces), _THE_MAP)
    named = _named_wards(board, wards, outside) if outside else []
    gated = _gated(board, wards, _wards_beyond(faces, wards, masonry))
    first, *others = _outer_wards(board, wards, faces, gated, named, errors)
    merged = dict.fromkeys(others, first)
    wards = {hex: merged.get(ward, ward) for hex, ward in wards.items()}
    beyond = _wards_beyond(faces, wards, masonry)
    depths, sizes = _depths(first, wards, beyond), Counter(wards.values())

    def is_outer(ward: Ward, other: Ward) -> bool:
        """Whether it is behind fewer walls; or else has a gate into the other; or else is the larger."""
        here = depths[ward], (other, ward) in gated, -sizes[ward], ward
        return here < (depths[other], (ward, other) in gated, -sizes[other], other)

    def is_outer_face(ground: Hex, wall: Hex) -> bool:
        """Where walls meet, a hex may touch three wards, and then it shuts off the innermost from both."""
        inner = [ward for ward in beyond[ground, wall] if is_outer(wards[ground], ward)]
        is_beside = any(wards.get(hex) in inner for hex in neighbours(wall))
        return is_beside or 0 < len(inner) == len(beyond[ground, wall])

    derived = [Hexside("parapet", face) for face in faces if face not in board.sides and is_outer_face(*face)]
    if open_wall := next(
        (wall for (_, wall), behind in beyond.items() if _is_open(board, wall, behind)), None
    ):
        cause = f"the wall at {board.name(open_wall)} shuts nothing in, so no parapet is derived for it"
        errors.warn(_THE_MAP, cause, "Close its ring, run its ends into rock, or draw its parapet.")
    return tuple(sorted((*board.hexsides, *derived), key=lambda side: sorted(side.between)))


def _is_open(board: Board, wall: Hex, behind: list[Ward]) -> bool:
    """Whether a wall parts no two wards, and has nothing drawn on or beside it either."""
    if behind or board.terrain[wall] != "wall":
        return False
    return not any((hex, to) in board.sides for hex in (wall, *neighbours(wall)) for to in neighbours(hex))


def _wards(board: Board) -> dict[Hex, Ward]:
    """Ground that can be walked together. A moat or a gulf goes with the nearest, and rock with none."""
    kinds = {hex: board.kinds[name] for hex, name in board.terrain.items() if name not in MASONRY}
    walked = dict.fromkeys(hex for hex, kind in kinds.items() if kind.troop_cost())
    low = dict.fromkeys(hex for hex, kind in kinds.items() if hex not in walked and not kind.blocks_sight)
    wards = regions(walked, fast_steps(walked, lambda hex: [to for to in neighbours(hex) if to in walked]))
    queue = deque(hex for hex in walked if low and not low.keys().isdisjoint(_around(hex)))
    while queue:
        for to in neighbours(hex := queue.popleft()):
            if to in low and to not in wards:
                wards[to] = wards[hex]
                queue.append(to)
    unreached = [hex for hex in low if hex not in wards]
    return wards | regions(unreached, lambda hex: [to for to in neighbours(hex) if to in low])


def _around(hex: Hex) -> list[tuple[int, int, int]]:
    """Equal to `neighbours`, whose cache would keep six hexes for each of a whole map's."""
    q, r, _ = hex
    return [(q + dq, r + dr, 0) for dq, dr in DIRECTIONS]


def _named_wards(board: Board, wards: Mapping[Hex, Ward], outside: str) -> list[Ward]:
    hexes = next((hexes for name, hexes in board.named_hexes.items() if fold(name) == fold(outside)), ())
    if named := sorted({wards[hex] for hex in hexes if hex in wards}):
        return named
    cause = f'its property "outside" is {quoted(outside)}, which is no place or area on open ground'
    raise MapError(_THE_MAP, cause, "Name one that lies outside all the walls.")


def _outer_wards(
    board: Board,
    wards: Mapping[Hex, Ward],
    faces: list[Face],
    gated: set[tuple[Ward, Ward]],
    named: list[Ward],
    errors: ErrorCollector,
) -> list[Ward]:
    """Those that are named, and those at the map's edge that do not lie across a wall from one of them."""
    terrain, sizes = board.terrain, Counter(wards.values())
    edges = Counter(ward for hex, ward in wards.items() if not all(map(terrain.__contains__, _around(hex))))
    paved = {ward for hex, ward in wards.items() if terrain[hex] == "court"}
    across: dict[Ward, set[Ward]] = {wards[ground]: set() for ground, _ in faces}
    for ground, wall in faces:
        q, r = wall.q - ground.q, wall.r - ground.r
        line = (Hex(wall.q + q * step, wall.r + r * step) for step in range(1, _THICKEST + 1))
        if (far := next((hex for hex in line if terrain.get(hex) not in MASONRY), wall)) in wards:
            across[wards[ground]].add(wards[far])
    before, behind = {ward for ward, _ in gated}, {ward for _, ward in gated}

    def signs(ward: Ward) -> tuple[bool, ...]:
        """Each is true of a ward that seems to be inside."""
        return ward in behind, not edges[ward], ward not in before, ward in paved

    likeliest = sorted(across, key=lambda ward: (signs(ward), -edges[ward], -sizes[ward]))
    outer = dict.fromkeys(named or likeliest[:1])
    for ward in likeliest:
        if edges[ward] and ward not in behind and outer.keys().isdisjoint(across[ward]):
            outer[ward] = None
    is_guess = any(ward not in outer and signs(ward) == signs(likeliest[0]) for ward in likeliest)
    if is_guess and not named:
        cause = f"either side of its wall could be the outer, and that of {board.name(likeliest[0])} is taken"
        errors.warn(_THE_MAP, cause, 'Set its property "outside" to the name of a place or area there.')
    return list(outer)


def _wards_beyond(
    faces: list[Face], wards: Mapping[Hex, Ward], masonry: Mapping[Hex, None]
) -> dict[Face, list[Ward]]:
    """For each face, the other wards that are nearest to it through the masonry."""
    steps: dict[Hex, dict[Ward, int]] = {wall: {} for wall in masonry}
    queue = deque((wall, wards[ground], 0) for ground, wall in faces)
    while queue:
        wall, ward, far = queue.popleft()
        known = steps[wall]
        if ward not in known and (len(known) < 2 or far == [*known.values()][1]):
            known[ward] = far
            queue += ((to, ward, far + 1) for to in neighbours(wall) if to in masonry)
    return {(ground, wall): [ward for ward in steps[wall] if ward != wards[ground]] for ground, wall in faces}


def _gated(
    board: Board, wards: Mapping[Hex, Ward], beyond: Mapping[Face, list[Ward]]
) -> set[tuple[Ward, Ward]]:
    """The ward before each gate, with that behind it."""
    gates = (side.between for side in board.hexsides if side.kind == "gate")
    return {(wards[gate[0]], ward) for gate in gates for ward in beyond.get(gate, ())}


def _depths(outside: Ward, wards: Mapping[Hex, Ward], beyond: Mapping[Face, list[Ward]]) -> dict[Ward, int]:
    """How many walls each ward is behind."""
    links: dict[Ward, set[Ward]] = {ward: set() for ward in wards.values()}
    for (ground, _), behind in beyond.items():
        links[wards[ground]].update(behind)
    reached = cheapest([outside], lambda ward: [(to, 1) for to in sorted(links[ward])])
    return dict.fromkeys(links, len(links)) | reached.cost
