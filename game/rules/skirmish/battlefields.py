"""Makes a skirmish from a battlefield, two forces, and the way by which each came."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from msgspec.structs import asdict, replace

from game.rules.board import Area, Board, mid_sentence
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, Record, distance, neighbours
from game.rules.rule_set import Side
from game.rules.skirmish.figure_design import Armoury, Design
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.scenario import Doorway, SkirmishScenario, SkirmishSide
from game.rules.skirmish.terrain import Ground, Obstacles
from game.rules.skirmish.weapons import Protection, Weapon

Way = Literal["west", "east", "north", "south"]
WAY_AREAS: dict[Way, str] = {way: f"The {way} way" for way in get_args(Way)}
OPPOSITE: dict[Way, Way] = {"west": "east", "east": "west", "north": "south", "south": "north"}
POOL = "The pool"  # the area in which an aquatic figure rises
TURNS = 15
LEAST_FLOOR = 60  # hexes, which leaves room for the largest forces
_DEPTH = 6  # how many steps from its way a side may stand
_GAP = 4  # how many steps nearer to its own way than to the enemy's
_JOINING_TURN = 2
_FIELDS_KEPT = 64


class Battlefield(Record, frozen=True, kw_only=True):
    """A skirmish map that any two forces can enter. Its board's `caption` gives its tactical idea."""

    id: str
    board: Board
    doorways: tuple[Doorway, ...] = ()

    def has_area(self, name: str) -> bool:
        return any(area.name == name for area in self.board.areas)

    @property
    def ways(self) -> list[Way]:
        return [way for way, area in WAY_AREAS.items() if self.has_area(area)]

    def way_on(self, way: Way) -> Way:
        """Where one who came in by a way would go out."""
        return OPPOSITE[way] if OPPOSITE[way] in self.ways else "east"


class Arms(Record, frozen=True, kw_only=True):
    """What the figures of a fight may hold and conjure."""

    weapons: tuple[Weapon, ...]
    protections: tuple[Protection, ...]
    creature: Design

    @property
    def armoury(self) -> Armoury:
        return Armoury({one.id: one for one in self.weapons}, {one.id: one for one in self.protections})


class Group(NamedTuple):
    """Figures that come by one way, wherever they now say that they stand."""

    figures: Sequence[Figure]
    way: Way
    is_warned: bool = False


@lru_cache(_FIELDS_KEPT)
def fault(field: Battlefield) -> str | None:
    """What keeps a map from being a battlefield, and the cure."""
    return next(_faults(field), None)


def _faults(field: Battlefield) -> Iterator[str]:
    ground = Ground(field.board, Obstacles())
    for way in ("west", "east"):
        if way not in field.ways:
            yield f"has no area called {WAY_AREAS[way]!r}. Draw one at that edge."
    for way in field.ways:
        if not all(hex in ground.floor for hex in field.board.area(WAY_AREAS[way])):
            yield f"has a hex in {WAY_AREAS[way]!r} on which nobody can stand. Draw the area on floor."
    reached = ground.distances(field.board.area(WAY_AREAS["west"]))
    for way in field.ways:
        if field.board.area(WAY_AREAS[way])[0] not in reached:
            yield f"has no walk from {WAY_AREAS['west']!r} to {WAY_AREAS[way]!r}. Paint one."
    if len(reached) < LEAST_FLOOR:
        yield f"has {len(reached)} hexes to stand on, and needs {LEAST_FLOOR}. Paint more floor."


def fight_on(
    field: Battlefield, arms: Arms, sides: Sequence[Side], heroes: Group, foes: Sequence[Group], needed: int
) -> SkirmishScenario:
    """The heroes must get `needed` out by the way that the first foes came. Other foes join in later.

    Heroes who came by that same way were overtaken, and so stand towards the way on.
    """
    board, ground, ahead = field.board, Ground(field.board, Obstacles()), foes[0].way
    is_overtaken = heroes.way == ahead
    behind = field.way_on(ahead) if is_overtaken else heroes.way
    ours, theirs = (ground.distances(board.area(WAY_AREAS[way])) for way in (behind, ahead))
    taken: set[Hex] = set()
    own_zone = _zone(ours, theirs, heroes, taken)
    figures = _line_up(field, arms, heroes, own_zone, ours, theirs, taken)
    if is_overtaken and not heroes.is_warned:
        figures = [replace(figure, facing=(figure.facing + 3) % 6) for figure in figures]
    enemy_zone = _zone(theirs, ours, foes[0], taken.union(own_zone))
    figures += _line_up(field, arms, foes[0], enemy_zone, theirs, ours, taken)
    for group in foes[1:]:
        figures += _joining(field, group, figures[0].hex, taken)

    exit, retreat = WAY_AREAS[ahead], WAY_AREAS[behind]
    areas = [
        Area(f"{side.name}’s ground", tuple(zone))
        for side, zone in zip(sides, (own_zone, enemy_zone), strict=True)
    ]
    orders = (
        f"Leave no enemy standing, or cut through and get {needed} out by {mid_sentence(exit)}, "
        f"by turn {TURNS}. To flee, leave by {mid_sentence(retreat)}.",
        f"Bring the heroes down, drive them off, or hold {mid_sentence(exit)} until turn {TURNS} is over.",
    )
    first, second = (
        replace(SkirmishSide(**asdict(side)), orders=words, area=area.name, deploys=group.is_warned)
        for side, words, area, group in zip(sides, orders, areas, (heroes, foes[0]), strict=True)
    )
    return SkirmishScenario(
        id=field.id,
        title=board.title or field.id,
        briefing=board.caption,
        sides=(replace(first, exit=exit, retreat=retreat, must_escape=needed), second),
        board=replace(board, areas=(*board.areas, *areas)),
        turns=TURNS,
        doorways=field.doorways,
        weapons=arms.weapons,
        protections=arms.protections,
        creature=arms.creature,
        figures=tuple(figures),
    )


def _zone(own: Mapping[Hex, int], enemy: Mapping[Hex, int], group: Group, barred: set[Hex]) -> list[Hex]:
    """Where a side may stand: the hexes near its own way, and as many more as it needs."""
    free = [hex for hex in own if hex not in barred]
    zone = [hex for hex in free if own[hex] <= _DEPTH and own[hex] + _GAP <= enemy[hex]]
    room = 2 + sum(4 if figure.is_large else 1 for figure in group.figures)
    rest = sorted((hex for hex in free if hex not in zone), key=lambda hex: (2 * own[hex] - enemy[hex], hex))
    return sorted(zone + rest[: max(0, room - len(zone))])


def _line_up(
    field: Battlefield,
    arms: Arms,
    group: Group,
    zone: list[Hex],
    own: Mapping[Hex, int],
    enemy: Mapping[Hex, int],
    taken: set[Hex],
) -> list[Figure]:
    """The warned stand close, with the strongest in front. The unwarned are strung out as they walked."""
    weapons = arms.armoury.weapons
    front = min(zone, key=lambda hex: (enemy[hex], own[hex]))

    def place_in_ranks(figure: Figure) -> tuple[bool, bool, int]:
        is_shooting = bool(figure.weapon) and weapons[figure.weapon].is_missile
        return not figure.is_large, is_shooting and group.is_warned, -figure.st

    def appeal(hex: Hex) -> tuple[bool, int, int]:
        detour = own[hex] + enemy[hex] - own[front] - enemy[front]
        spread = distance(hex, front) if group.is_warned else 3 * detour
        return not own[hex], enemy[hex] + spread, distance(hex, front)

    hexes, placed = sorted(zone, key=appeal), {}
    for figure in sorted(group.figures, key=place_in_ranks):
        hex = _rise(field, front, taken) if figure.is_aquatic else next(h for h in hexes if h not in taken)
        nearer = [to for to in neighbours(hex) if to in enemy]
        shore = min(enemy, key=enemy.__getitem__)
        facing = bearing(
            hex, shore if figure.is_aquatic else min(nearer, key=enemy.__getitem__, default=shore)
        )
        taken.add(hex)
        if figure.is_large:
            taken.update(neighbours(hex)[(facing + turn) % 6] for turn in (2, 3, 4))
        placed[figure.id] = replace(figure, hex=hex, facing=facing)
    return [placed[figure.id] for figure in group.figures]


def _joining(field: Battlefield, group: Group, towards: Hex, taken: set[Hex]) -> Iterator[Figure]:
    for number, figure in enumerate(group.figures):
        area = POOL if figure.is_aquatic else WAY_AREAS[group.way]
        hexes = field.board.area(area)
        hex = _rise(field, towards, taken) if figure.is_aquatic else hexes[number % len(hexes)]
        yield replace(figure, hex=hex, facing=bearing(hex, towards), area=area, arrives=_JOINING_TURN)


def _rise(field: Battlefield, near: Hex, taken: set[Hex]) -> Hex:
    """The hex of the pool with most water round it, and of those the nearest."""
    pool = field.board.area(POOL)
    return min(
        pool, key=lambda hex: (hex in taken, -sum(to in pool for to in neighbours(hex)), distance(hex, near))
    )
