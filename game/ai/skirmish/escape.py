"""The goals of a side that runs for its exit: who clears the way, who waits, and who covers the rest."""

from functools import cached_property
from itertools import filterfalse

from game.ai.skirmish.assessment import FRAIL_ST
from game.ai.skirmish.bridge_keeping import BridgeKeeping
from game.ai.skirmish.chokepoints import FAR
from game.ai.skirmish.goals import ADVANCE, FLIGHT, HOLD, HUNT, SHELTER, Goal, approach
from game.ai.skirmish.plans import Plan
from game.rules.hexes import Hex
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.rolls import adj_dx
from game.rules.skirmish.terrain import Obstacles

ENGAGED_DELAY = 10  # in hexes, when judging who will be out first
FILE = 2  # with a narrow place this near before the blockers, only one fighter can get at them
WAITING_ROOM = 3  # the hexes that archers and wizards may hang back, to shoot
PURSUIT_RANGE = 5  # a fighter that is waiting its turn deals with pursuers who come this near


class Escape:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.assessment, self.routes = plan, plan.assessment, plan.routes
        self.keeping = BridgeKeeping(plan)

    def goal(self, figure: Figure) -> Goal:
        assessment, routes = self.assessment, self.routes
        distances = routes.distances_to(routes.exits, figure.hex)
        if figure.hex not in distances:
            return approach(assessment, routes, figure, ADVANCE)
        run = Goal(distances, FLIGHT, "{} makes for the way out.", leaves_by="exit")
        if not assessment.weights.is_skilled:
            return run
        if figure is self.keeping.keeper:
            return self.keeping.goal(figure)
        if figure in self.vanguard:
            return approach(assessment, routes, figure, FLIGHT, self.blockers)._replace(
                reason="{} goes to clear the way out."
            )
        if self.vanguard and figure.hex not in routes.unopposed:
            return self._wait(figure)
        if self.is_rearguard(figure):
            return Goal(distances, SHELTER, "{} stands as rearguard while the others get away.")
        return run

    @cached_property
    def blockers(self) -> list[Figure]:
        """The enemies ahead of the foremost vulnerable friend, if they leave it no way past."""
        routes, assessment = self.routes, self.assessment
        if not routes.fugitives:
            return []
        first = next(filterfalse(assessment.is_fighter, routes.fugitives), routes.fugitives[0])
        if first.hex in routes.unopposed:
            return []
        limit = routes.exit_distance(first)
        return [enemy for enemy in self.plan.walkers if routes.exit_distance(enemy) < limit]

    @cached_property
    def _narrows(self) -> list[Hex]:
        """The narrow places between the last of the side and the blockers."""
        routes = self.routes
        front = max(map(routes.exit_distance, self.blockers))
        way = routes.way_out(routes.fugitives[-1].hex)
        return [hex for hex in way if routes.is_narrow(hex) and routes.to_exit.get(hex, 0) > front]

    @cached_property
    def vanguard(self) -> list[Figure]:
        """Those who go at the blockers: the fighters, or in a narrow place the foremost of them."""
        if not self.blockers:
            return []
        routes, assessment = self.routes, self.assessment
        able = [figure for figure in routes.fugitives if figure is not self.keeping.keeper]
        fighters = list(filter(assessment.is_fighter, able)) or sorted(
            able, key=lambda figure: figure.must_survive
        )
        front = max(map(routes.exit_distance, self.blockers))
        if not any(routes.to_exit[hex] <= front + FILE for hex in self._narrows):
            return fighters
        plug = next(
            (figure for figure in able if figure.hex in self._narrows and assessment.beside(figure.hex)), None
        )
        mouth = routes.to_exit[self._narrows[0]] + 1
        in_file = (figure for figure in fighters if routes.exit_distance(figure) <= mouth)
        lead = plug or next(in_file, None) or min(fighters, key=self._unfitness, default=None)
        return [lead] if lead else []

    def _unfitness(self, figure: Figure) -> int:
        """To lead a file, a fighter should be near, deft and unhurt."""
        return self.routes.exit_distance(figure) + figure.wounds - 2 * adj_dx(self.plan.skirmish, figure)

    def _wait(self, figure: Figure) -> Goal:
        """Close behind the vanguard, and clear of the narrow places that it has yet to pass."""
        assessment, routes = self.assessment, self.routes
        if pursuers := self._pursuers(figure):
            return approach(assessment, routes, figure, HUNT, pursuers, "turns on")
        lead = routes.exit_distance(self.vanguard[0])
        if aside := self._room_beyond(figure, lead):
            return Goal(
                routes.distances_to(aside, figure.hex), FLIGHT, "{} steps aside, to make room in the file."
            )
        lane = [hex for hex in self._narrows if routes.to_exit[hex] <= lead]
        if lane and lead > routes.to_exit[lane[0]]:
            lane += [to for to, _ in self.plan.skirmish.ground.exits(lane[0])]
        slack = WAITING_ROOM * (assessment.is_archer(figure) or assessment.is_caster(figure))
        return Goal(
            routes.to_exit, HOLD, "{} waits while the way is cleared.", lead + 1, avoids=lane, slack=slack
        )

    def _room_beyond(self, figure: Figure, lead: int) -> tuple[Hex, ...]:
        """The free hexes past the first narrow place, behind the vanguard and out of its way."""
        routes, skirmish = self.routes, self.plan.skirmish
        if not self._narrows or lead >= routes.to_exit[self._narrows[0]]:
            return ()
        start = self._narrows[0]
        way, depth = routes.way_out(start), routes.distances_to((start,), start)
        blocked = Obstacles(walls=(start,), broken=skirmish.state.broken)
        if routes.fugitives[-1].hex in routes.to_exit_past(blocked):
            return ()
        beyond = skirmish.scenario.ground(blocked).approaches(routes.exits, lead + WAITING_ROOM)
        aside = (hex for hex, away in beyond.items() if lead < away and hex not in way)
        free = [hex for hex in aside if hex == figure.hex or skirmish.is_free(hex)]
        deepest = max((depth.get(hex, 0) for hex in free), default=0)
        return tuple(hex for hex in free if depth.get(hex, 0) == deepest)

    def move_order(self, figure: Figure) -> tuple[int, ...]:
        """Behind a vanguard come one fighter to relieve it, then the frail, and the other fighters last."""
        assessment, routes = self.assessment, self.routes
        away = routes.exit_distance(figure)
        if figure is self.keeping.keeper:
            return FAR, away
        if (
            not self.vanguard
            or figure in self.vanguard
            or figure.hex in self._narrows
            or figure.hex in routes.unopposed
        ):
            return 0, away
        waiting = [
            friend
            for friend in routes.fugitives
            if assessment.is_fighter(friend) and friend not in self.vanguard
        ]
        if figure in waiting[:1]:
            return 1, away
        return 2 if assessment.is_precious(figure) else 3 if figure.st <= FRAIL_ST else 4, away

    def _pursuers(self, figure: Figure) -> list[Figure]:
        if not self.assessment.is_fighter(figure):
            return []
        near = self.routes.distances_to((figure.hex,), figure.hex)
        behind = (enemy for enemy in self.plan.walkers if enemy not in self.blockers and not enemy.is_terror)
        return [enemy for enemy in behind if near.get(enemy.hex, FAR) <= PURSUIT_RANGE]

    @cached_property
    def runners(self) -> list[Figure]:
        """As many as must get out: any who must survive, and those who can be out soonest."""

        def delay(figure: Figure) -> tuple[bool, int]:
            is_held = figure.is_down or bool(engagers(self.plan.skirmish, figure))
            hexes = self.routes.exit_distance(figure) + ENGAGED_DELAY * is_held
            return not figure.must_survive, hexes * 100 // max(1, figure.ma)

        return sorted(self.routes.fugitives, key=delay)[: max(0, self.routes.needed)]

    def is_rearguard(self, figure: Figure) -> bool:
        """A fighter that is not needed outside holds the enemy that it has, until enough are out."""
        if not self.assessment.is_fighter(figure) or figure in self.vanguard:
            return False
        if self.blockers:
            return bool(self._pursuers(figure))
        is_spare = bool(self.runners) and figure not in self.runners and not figure.must_survive
        return is_spare and bool(engagers(self.plan.skirmish, figure))
