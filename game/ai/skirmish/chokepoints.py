"""Routes to the exit, and the narrow places and doors on them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from game.rules.hexes import Hex, distance
from game.rules.skirmish.facing import fronts
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.scenario import Doorway
from game.rules.skirmish.terrain import Ground, Obstacles

FAR = 99  # the distance to an unreachable hex

CROWDED = 4  # what it costs on a route, beyond the step, to wait for a hex that a figure is in
_FIELDS_KEPT = 64

Distances = Mapping[Hex, int]


@lru_cache(_FIELDS_KEPT)
def moving_distances(
    ground: Ground, goals: tuple[Hex, ...], crowd: frozenset[Hex] = frozenset()
) -> Distances:
    """For goals that move, which the ground's own cache would keep for ever."""

    def steps(hex: Hex) -> Iterable[tuple[Hex, int]]:
        is_crowded = hex in crowd and hex not in goals
        return [(to, cost + CROWDED) for to, cost in ground.exits(hex)] if is_crowded else ground.exits(hex)

    return ground.search_from(goals, steps if crowd else None)


class _Beeline(Distances):
    def __init__(self, ground: Ground, goal: Hex) -> None:
        self._terrain, self._goal = ground.terrain, goal

    def __getitem__(self, hex: Hex) -> int:
        if hex not in self._terrain:
            raise KeyError(hex)
        return distance(hex, self._goal)

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._terrain)

    def __len__(self) -> int:
        return len(self._terrain)


class Routes:
    """Routes lead through doors, since a door can be opened or broken."""

    def __init__(self, skirmish: Skirmish) -> None:
        self.skirmish = skirmish
        scenario, state = skirmish.scenario, skirmish.state
        walls = tuple(spell.hex for spell in state.enchantments if spell.hex and spell.spell == "wall")
        self._walled = scenario.ground(Obstacles(walls=walls, broken=state.broken))
        self.bare = scenario.ground(Obstacles(broken=state.broken))
        self._fleeing = next((side for side in scenario.sides if side.exit), None)
        self.exits = scenario.exits[self._fleeing.id] if self._fleeing else ()
        self.to_exit = self.bare.distances(self.exits)

    def distances_to(self, goals: tuple[Hex, ...], start: Hex) -> Distances:
        """How far each hex is from some goals: round conjured walls, or up to them if they bar the way."""
        measure = Ground.distances if goals == self.exits else Ground.rough_distances
        around = measure(self._walled, goals)
        return around if start in around else measure(self.bare, goals)

    def distances_past(self, crowd: frozenset[Hex], goals: tuple[Hex, ...], start: Hex) -> Distances:
        """The same, but round a crowd wherever that is quicker than waiting for it."""
        around = moving_distances(self._walled, goals, crowd)
        return around if start in around else moving_distances(self.bare, goals, crowd)

    def distances_from(self, figures: Iterable[Figure]) -> Distances:
        return moving_distances(self.bare, tuple(figure.hex for figure in figures))

    def beeline(self, goal: Hex) -> Distances:
        """How far each hex is from a goal that cannot be walked to."""
        return _Beeline(self.bare, goal)

    def to_exit_past(self, obstacles: Obstacles) -> Distances:
        return self.skirmish.scenario.ground(obstacles).distances(self.exits)

    def exit_distance(self, figure: Figure) -> int:
        """How far a figure is from the way out."""
        return self.to_exit.get(figure.hex, FAR)

    def is_narrow(self, hex: Hex) -> bool:
        """Whether figures can pass a hex only in file."""
        exits = self.bare.exits(hex)
        return len(exits) == 2 and distance(exits[0][0], exits[1][0]) > 1

    @cached_property
    def fugitives(self) -> list[Figure]:
        """Those who are making for the way out, nearest first. Any who are cut off count only if all are."""
        fugitives = self.skirmish.figures_of(self._fleeing.id) if self._fleeing else []
        fugitives = sorted((figure for figure in fugitives if not figure.maker), key=self.exit_distance)
        return [figure for figure in fugitives if figure.hex in self.to_exit] or fugitives

    @cached_property
    def needed(self) -> int:
        """How many more must get out."""
        return self._fleeing.must_escape - len(self.skirmish.state.escaped) if self._fleeing else 0

    def way_out(self, start: Hex) -> list[Hex]:
        """One shortest way, from a hex to the exit."""
        way = [start]
        while self.to_exit.get(way[-1]):
            way.append(min((to for to, _ in self.bare.exits(way[-1])), key=self.to_exit.__getitem__))
        return way

    @cached_property
    def unopposed(self) -> Distances:
        """The hexes from which a fugitive could get out without being engaged."""
        assert self._fleeing
        skirmish, side = self.skirmish, self._fleeing.id
        enemies = (other for other in skirmish.state.figures.values() if other.side != side)
        barred = {*fronts(skirmish, side), *(hex for enemy in enemies for hex in enemy.hexes)}
        exits = [hex for hex in self.exits if hex not in skirmish.occupants]
        return self.bare.search_from(
            exits,
            lambda hex: () if hex in barred else self.bare.exits(hex),
            lambda hex: [step for step in self.bare.exits(hex) if step[0] not in barred],
        )

    @cached_property
    def lock(self) -> Doorway | None:
        """A door that cannot be opened yet, and keeps every fugitive from the way out."""
        scenario, state = self.skirmish.scenario, self.skirmish.state
        for doorway, door in zip(scenario.doorways, state.doors, strict=True):
            if self.exits and door.is_shut and doorway.opens_from > state.turn:
                reached = self.to_exit_past(Obstacles(doorway.hexsides, broken=state.broken))
                if not any(fugitive.hex in reached for fugitive in self.fugitives):
                    return doorway
        return None

    @property
    def is_locked(self) -> bool:
        return self.lock is not None

    def threshold(self, door: int) -> tuple[Hex, Hex]:
        """The hexes at a door: the one nearer to the way out, and the one further."""
        hexside = self.skirmish.scenario.doorways[door].hexsides[0]
        inner, outer = sorted(hexside, key=lambda hex: self.to_exit.get(hex, FAR))
        return inner, outer

    def is_behind(self, figure: Figure, door: int) -> bool:
        """Whether a figure's shortest way out is through a door."""
        _, outer = self.threshold(door)
        by_door = self.bare.distances((outer,)).get(figure.hex, FAR) + self.to_exit.get(outer, FAR)
        return max(by_door - 1, self.to_exit.get(outer, 0)) <= self.exit_distance(figure)
