"""Deals bought counters to the waves of the force that they replace, and finds each a hex."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from game.content.battle.armies.allowance import Wave, wave_of
from game.content.battle.armies.prices import cost_of
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.tables import WAY_ROUND
from game.rules.battle.terrain import Crossing, Damage
from game.rules.battle.units import Unit, stacking_fault
from game.rules.hexes import Hex, distance
from game.rules.pathfinding import cheapest
from game.rules.refusals import Refusal, RuleId

BUYING = RuleId("buying-an-army")
_EARLY_LADDERS = 4
_HALF_A_UNIT = 12  # points. With a unit's own cost, all the cheap ones would go to the small waves.
_ON_FOOT = (Crossing.OPEN, Crossing.DOORWAY)


def placed(
    scenario: BattleScenario, units: Sequence[Unit], replaced: Sequence[Unit], others: Sequence[Unit]
) -> list[Unit]:
    """The units, each with a turn, an area and a hex. `others` are all who stay, of both sides."""
    field = _Field(scenario, replaced, others)
    found: dict[int, Unit] = {}
    for index, unit in enumerate(units):
        if twin := field.special_post(unit):
            found[index] = field.put(unit, twin)
            field.dealt[wave_of(twin)] += cost_of(unit)
    rest = {index: unit for index, unit in enumerate(units) if index not in found}
    early = {index for index, unit in rest.items() if unit.is_engine or unit.has_blasting_fire}
    early.update([index for index, unit in rest.items() if unit.has_ladder][:_EARLY_LADDERS])
    order = sorted(_mixed(rest), key=lambda index: index not in early)
    waves = {index: field.deal(rest[index], index in early) for index in order}
    for index in sorted(rest, key=lambda index: _placing_order(rest[index])):
        found[index] = field.put(rest[index], field.post_for(rest[index], waves[index]))
    return [found[index] for index in range(len(units))]


def _mixed(units: dict[int, Unit]) -> list[int]:
    """Each kind spread evenly through the rest, so that every wave has some."""
    totals, seen = Counter(map(_figures, units.values())), Counter[object]()
    order = {}
    for index, unit in units.items():
        kind = _figures(unit)
        order[index] = Fraction(2 * seen[kind] + 1, totals[kind])
        seen[kind] += 1
    return sorted(order, key=order.__getitem__)


def _figures(unit: Unit) -> object:
    return unit.name if unit.is_leader else (unit.kind, unit.attack, unit.armour, unit.move, unit.fire)


def _placing_order(unit: Unit) -> tuple[bool, bool, bool, int]:
    """Archers and leaders come last, since they join the stacks of the rest."""
    return unit.is_leader, unit.is_archer, not unit.is_engine, -cost_of(unit)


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
        self.due: Counter[Wave] = Counter()  # points, by wave
        self.dealt: Counter[Wave] = Counter()
        for post in posts:
            self.due[wave_of(post)] += cost_of(post)

    def special_post(self, unit: Unit) -> Unit | None:
        """An engine, a leader or a unit with no area is replaced by its like, if one is bought."""
        special = (post for post in self.posts if post.is_engine or post.is_leader or not post.area)
        free = (post for post in special if not self.uses[post.id])
        return next((post for post in free if _figures(post) == _figures(unit)), None)

    def deal(self, unit: Unit, is_early: bool) -> Wave:
        """To the wave that is furthest short of its points or, if it is early, the first with room."""
        cost = cost_of(unit)

        def lateness(wave: Wave) -> tuple[bool, bool, int, Fraction]:
            has_room = self.dealt[wave] + cost // 2 <= self.due[wave]
            turn = wave[0] if is_early and has_room else self.scenario.turns + 1
            fullness = Fraction(self.dealt[wave] + _HALF_A_UNIT, self.due[wave])
            return not unit.move and wave[0] > 0, not has_room, turn, fullness

        wave = min(self.due, key=lateness)
        self.dealt[wave] += cost
        return wave

    def post_for(self, unit: Unit, wave: Wave) -> Unit:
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
        return (
            not (is_led and not troops),
            self.uses[post.id],
            is_unlike,
            _figures(post) != _figures(unit),
            troops,
        )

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
