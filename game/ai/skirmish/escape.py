"""The goals of a side that must get out: holding a door until it can, running, and keeping a bridge."""

from functools import cached_property
from itertools import filterfalse

from game.ai.skirmish.chokepoints import FAR
from game.ai.skirmish.goals import ADVANCE, FLIGHT, HOLD, HUNT, KEEPING, SHELTER, STANDOFF, Goal, approach
from game.ai.skirmish.plans import Plan
from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.spells import BRIDGE_COST
from game.rules.skirmish.terrain import Obstacles

CORDON = 2  # the hexes that the defenders keep from the way out, as they gather at it
FALL_BACK = 1  # so many turns before the way out opens, the defenders gather at it
BRIDGEHEAD = 2  # the furthest from the bridge that its keeper waits for stragglers
INTRUDER_RANGE = 8  # a fighter leaves the door for an enemy that is inside it and this near
ENGAGED_DELAY = 10  # in hexes, when judging who will be out first


class Escape:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.assessment, self.routes, self.skirmish = (
            plan,
            plan.assessment,
            plan.routes,
            plan.skirmish,
        )

    # Waiting for the way out to open

    @cached_property
    def front_door(self) -> int | None:
        """The last door between the fugitives and the enemies that have come or are to come."""
        skirmish, routes = self.skirmish, self.routes
        doors = [
            index
            for index in range(len(skirmish.scenario.doorways))
            if not routes.is_behind(routes.fugitives[0], index)
            and any(routes.is_behind(enemy, index) for enemy in self.plan.all_enemies)
        ]
        return min(doors, key=lambda door: routes.to_exit.get(routes.threshold(door)[0], FAR), default=None)

    @property
    def is_gathering(self) -> bool:
        """Whether the way out is about to open."""
        lock = self.routes.lock
        return lock is not None and self.skirmish.state.turn >= lock.opens_from - FALL_BACK

    def hold_door(self, figure: Figure) -> Goal:
        assessment, routes, door = self.assessment, self.routes, self.front_door
        if not (assessment.is_fighter(figure) or assessment.is_caster(figure) or self._is_bowman(figure)):
            return Goal(routes.to_exit, SHELTER, "{} keeps back, near the way out.")
        if door is None or not assessment.weights.is_skilled:
            return approach(assessment, routes, figure, ADVANCE)
        assert routes.lock
        if self.is_gathering:
            gap = routes.to_exit.get(routes.lock.hexsides[0][0], FAR) + CORDON
            reason = f"{{}} falls back: {mid_sentence(routes.lock.name)} is about to give."
            return Goal(routes.to_exit, HOLD, reason, gap)
        inner, _ = routes.threshold(door)
        distances = routes.distances_to((inner,), figure.hex)
        name = mid_sentence(self.skirmish.scenario.doorways[door].name)
        if not assessment.is_fighter(figure):
            return Goal(distances, SHELTER, f"{{}} covers {name} from behind the fighters.", STANDOFF)
        near = routes.distances_to((figure.hex,), figure.hex)
        close = (enemy for enemy in assessment.enemies if near.get(enemy.hex, FAR) <= INTRUDER_RANGE)
        inside = [enemy for enemy in close if enemy.hex != inner and not routes.is_behind(enemy, door)]
        fighters = (fighter for fighter in assessment.fighters if not fighter.maker)
        if inside and figure.id != min(fighters, key=lambda fighter: distances.get(fighter.hex, FAR)).id:
            return approach(assessment, routes, figure, HUNT, inside)
        return Goal(distances, HOLD, f"{{}} holds {name}, where foes come one at a time.", 1)

    def _is_bowman(self, figure: Figure) -> bool:
        return self.skirmish.wields(figure, "bow") or self.skirmish.wields(figure, "crossbow")

    # Escaping

    @cached_property
    def keeper(self) -> Figure | None:
        """The wizard who goes last, to break the bridge behind the rest."""
        assessment, routes = self.assessment, self.routes
        if not (assessment.must_flee and assessment.weights.is_skilled and self.bridge):
            return None
        for wizard in filter(assessment.is_caster, routes.fugitives):
            is_in_reach = routes.exit_distance(wizard) >= routes.to_exit[self.bridge[-1]] - 1
            if is_in_reach and wizard.st_left > BRIDGE_COST:
                return wizard
        return None

    @cached_property
    def keepers_gap(self) -> int:
        """How far from the exit the keeper stands: on the bridge, or before it until the rest are on it."""
        routes = self.routes
        others = [other for other in routes.fugitives if other is not self.keeper]
        giant = min(routes.exit_distance(enemy) for enemy in self.plan.all_enemies if enemy.is_large)
        others = [
            other
            for number, other in enumerate(others)
            if number < routes.needed or routes.exit_distance(other) < giant
        ]
        last = max((routes.exit_distance(other) for other in others), default=0)
        head = routes.to_exit[self.bridge[0]]
        return max(head - 1, min(last + 1, head + BRIDGEHEAD))

    @cached_property
    def bridge(self) -> list[Hex]:
        """The bridge that the enemy's large figures must cross, from their end. Empty if they are cut off."""
        skirmish, routes = self.skirmish, self.routes
        for enemy in self.plan.all_enemies:
            if enemy.is_large:
                way = routes.way_out(enemy.hex) if enemy.hex in routes.to_exit else []
                return [hex for hex in way if skirmish.ground.terrain[hex] == "bridge"]
        return []

    @cached_property
    def runners(self) -> list[Figure]:
        """As many as must get out: any who must survive, and those who can be out soonest."""

        def delay(figure: Figure) -> tuple[bool, int]:
            is_held = figure.is_down or bool(engagers(self.skirmish, figure))
            return not figure.must_survive, (
                self.routes.exit_distance(figure) + ENGAGED_DELAY * is_held
            ) * 100 // figure.ma

        return sorted(self.routes.fugitives, key=delay)[: max(0, self.routes.needed)]

    def is_rearguard(self, figure: Figure) -> bool:
        """A fighter that is not needed outside holds the enemy that it has, until enough are out."""
        if not (self.assessment.is_fighter(figure) and self.runners) or self.blockers:
            return False
        return (
            figure not in self.runners and not figure.must_survive and bool(engagers(self.skirmish, figure))
        )

    def run(self, figure: Figure) -> Goal:
        assessment, routes = self.assessment, self.routes
        distances = routes.distances_to(routes.exits, figure.hex)
        if figure.hex not in distances:
            return approach(assessment, routes, figure, ADVANCE)
        run = Goal(distances, FLIGHT, "{} makes for the way out.", leaves_by="exit")
        if not assessment.weights.is_skilled:
            return run
        is_clear = figure.hex in routes.unopposed
        if figure is self.keeper and not (is_clear and self._can_all_leave()):
            return Goal(distances, KEEPING, "{} goes last, to hold the bridge.", self.keepers_gap)
        fighters = list(filter(assessment.is_fighter, routes.fugitives))
        is_first_in_file = figure is routes.fugitives[0] and routes.is_narrow(figure.hex)
        if is_first_in_file and not assessment.is_fighter(figure):
            return run
        if figure not in fighters[:1] and (waiting := self._waiting_hexes(figure)):
            reason = "{} gets off the bridge, to make room on it."
            return Goal(routes.distances_to(waiting, figure.hex), FLIGHT, reason)
        if assessment.is_fighter(figure):
            if self.blockers:
                goal = approach(assessment, routes, figure, FLIGHT, self.blockers)
                return goal._replace(reason="{} goes to clear the way out.")
            if self.is_rearguard(figure):
                return Goal(distances, SHELTER, "{} stands as rearguard while the others get away.")
        elif fighters and self.blockers and not is_clear:
            gap = routes.exit_distance(fighters[0]) + 1
            return Goal(distances, HOLD, "{} follows the fighters, who must clear the way.", gap)
        return run

    def _waiting_hexes(self, figure: Figure) -> tuple[Hex, ...]:
        """Where to wait beyond the bridge while the way on is cleared: the furthest hexes first."""
        skirmish, routes = self.skirmish, self.routes
        if not (self.bridge and self.blockers):
            return ()
        end = self.bridge[-1]
        if any(routes.exit_distance(enemy) >= routes.to_exit[end] - 1 for enemy in self.blockers):
            return ()
        beyond = routes.to_exit_past(Obstacles(broken=(end,)))
        lane, depth = routes.way_out(end), routes.distances_to((end,), end)
        nearest = max(routes.exit_distance(enemy) for enemy in self.blockers)
        aside = (hex for hex, away in beyond.items() if away > nearest and hex not in lane)
        free = [hex for hex in aside if hex == figure.hex or skirmish.is_free(hex)]
        deepest = max((depth.get(hex, 0) for hex in free), default=0)
        return tuple(hex for hex in free if depth.get(hex, 0) == deepest)

    @cached_property
    def blockers(self) -> list[Figure]:
        """The enemies ahead of the foremost vulnerable friend, if they leave it no way past."""
        routes, assessment = self.routes, self.assessment
        first = next(filterfalse(assessment.is_fighter, routes.fugitives), routes.fugitives[0])
        if first.hex in routes.unopposed:
            return []
        limit = routes.exit_distance(first)
        return [enemy for enemy in assessment.enemies if routes.exit_distance(enemy) < limit]

    def _can_all_leave(self) -> bool:
        """Whether enough could be out with this move."""
        routes = self.routes
        near = (friend for friend in routes.fugitives if routes.unopposed.get(friend.hex, FAR) <= friend.ma)
        able = [friend for friend in near if not (friend.has_moved or friend.is_down or friend.was_engaged)]
        return len(able) >= routes.needed
