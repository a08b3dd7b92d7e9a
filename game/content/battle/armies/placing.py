"""Deals bought counters to the waves of the force that they replace, and finds each a hex."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from game.content.battle.armies.allowance import wave_of
from game.content.battle.armies.prices import cost_of
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.tables import WAY_ROUND
from game.rules.battle.terrain import Crossing, Damage
from game.rules.battle.units import Unit, stacking_fault
from game.rules.hexes import Hex, distance
from game.rules.pathfinding import cheapest
from game.rules.refusals import Refusal, RuleId

BUYING = RuleId("buying-an-army")
_ON_FOOT = (Crossing.OPEN, Crossing.DOORWAY)


def placed(
    scenario: BattleScenario, units: Sequence[Unit], replaced: Sequence[Unit], others: Sequence[Unit]
) -> list[Unit]:
    """The units, each with a turn, an area and a hex. `others` are all who stay, of both sides."""
    field = _Field(scenario, replaced, others)
    found: dict[int, Unit] = {}
    for likeness in (_figures_and_load, _figures):
        for index, unit in enumerate(units):
            if index not in found and (twin := field.free_twin(unit, likeness)):
                found[index] = field.put(unit, twin)
    rest = [index for index in range(len(units)) if index not in found]
    for index in sorted(rest, key=lambda index: _dealing_order(units[index])):
        found[index] = field.put(units[index], field.post_for(units[index]))
    return [found[index] for index in range(len(units))]


def _figures(unit: Unit) -> object:
    return unit.name if unit.is_leader else (unit.kind, unit.attack, unit.armour, unit.move, unit.fire)


def _figures_and_load(unit: Unit) -> object:
    return _figures(unit), unit.has_ladder, unit.has_blasting_fire, "oil" in unit.abilities


def _opens_the_way(unit: Unit) -> bool:
    return unit.is_engine or unit.has_ladder or unit.has_blasting_fire


def _dealing_order(unit: Unit) -> tuple[bool, bool, bool, int]:
    """Archers and leaders come last, since they join the stacks of the rest."""
    return unit.is_leader, unit.is_archer, not _opens_the_way(unit), -cost_of(unit)


class _Field:
    """The set-up as it fills. A post is a replaced unit: its turn, its area and its hex."""

    def __init__(self, scenario: BattleScenario, posts: Sequence[Unit], others: Sequence[Unit]) -> None:
        self.scenario, self.ground, self.posts = scenario, scenario.ground(Damage()), posts
        self.side = scenario.side(posts[0].side)
        self.enemy_hexes = {unit.hex for unit in others if unit.side != self.side.id and not unit.arrives}
        self.stacks: dict[tuple[int, Hex], list[Unit]] = {}
        for unit in others:
            if unit.side == self.side.id:
                self._stack(unit.arrives, unit.hex).append(unit)
        self.uses: Counter[str] = Counter()  # by a post's id
        self.due: Counter[tuple[int, str]] = Counter()  # points, by wave
        self.dealt: Counter[tuple[int, str]] = Counter()
        for post in posts:
            self.due[wave_of(post)] += cost_of(post)

    def free_twin(self, unit: Unit, likeness: Callable[[Unit], object]) -> Unit | None:
        wanted = likeness(unit)
        return next(
            (post for post in self.posts if not self.uses[post.id] and likeness(post) == wanted), None
        )

    def post_for(self, unit: Unit) -> Unit:
        """In the wave that is furthest short of its points. Siege gear goes in the first with room."""
        cost = cost_of(unit)

        def lateness(wave: tuple[int, str]) -> tuple[bool, int, int]:
            fullness = 100 * (self.dealt[wave] + cost // 2) // self.due[wave]
            turn = wave[0] if _opens_the_way(unit) and fullness <= 100 else self.scenario.turns + 1
            return not unit.move and wave[0] > 0, turn, fullness

        wave = min(self.due, key=lateness)
        posts = [post for post in self.posts if wave_of(post) == wave]
        return min(posts, key=lambda post: self._unfitness(unit, post))

    def put(self, unit: Unit, post: Unit) -> Unit:
        hex = next((hex for hex in self._hexes_near(post) if self._has_room(unit, post, hex)), None)
        if hex is None:
            raise Refusal(f"There is no room to set up so many: {unit.name} found no hex.", BUYING)
        area = post.area if post.area and hex in self.scenario.board.area(post.area) else ""
        unit = replace(unit, side=post.side, hex=hex, area=area, arrives=post.arrives)
        self._stack(post.arrives, hex).append(unit)
        self.uses[post.id] += 1
        self.dealt[wave_of(post)] += cost_of(unit)
        return unit

    def _stack(self, turn: int, hex: Hex) -> list[Unit]:
        return self.stacks.setdefault((turn, hex), [])

    def _unfitness(self, unit: Unit, post: Unit) -> tuple[int, ...]:
        stack = self._stack(post.arrives, post.hex)
        is_led, troops = any(other.is_leader for other in stack), sum(not other.is_leader for other in stack)
        if unit.is_leader:
            return not troops, is_led, -sum(other.attack for other in stack)
        if not unit.move:
            return not self.ground.is_tower(post.hex), not self.ground.is_protected(post.hex), troops
        is_unlike = (post.is_archer, post.is_foot) != (unit.is_archer, unit.is_foot)
        return not (is_led and not troops), self.uses[post.id], is_unlike, troops

    def _has_room(self, unit: Unit, post: Unit, hex: Hex) -> bool:
        if hex in self.enemy_hexes and not post.arrives:
            return False
        stack = [*self._stack(post.arrives, hex), unit]
        return bool(self.ground.cost(hex, unit.goes_on_walls)) and not stacking_fault(stack, self.side.stack)

    def _hexes_near(self, post: Unit) -> Iterator[Hex]:
        """Its own, then those of its area, and then any that could be walked to without passing a gate."""
        ground = self.ground
        yield post.hex
        area = self.scenario.board.area(post.area) if post.area else ()
        yield from sorted(area, key=lambda hex: (ground.terrain[hex] == "stream", distance(post.hex, hex)))

        def steps(hex: Hex) -> list[tuple[Hex, int]]:
            ways = ground.crossings(hex).items()
            return [(to, 1) for to, crossing in ways if crossing in _ON_FOOT and not to.level]

        away = cheapest([post.hex], steps, WAY_ROUND).cost
        yield from sorted(away, key=lambda hex: (away[hex], hex))
