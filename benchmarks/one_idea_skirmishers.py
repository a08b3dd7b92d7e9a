"""Skirmish players who fight as well as the captain, and follow one idea each in place of his plan."""

from collections.abc import Callable

from game.ai.skirmish import strength
from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.captain import Captain
from game.ai.skirmish.destinations import STALKING, GoalPlanner
from game.ai.skirmish.goals import FLIGHT, HOLD, KEEPING, Goal, approach
from game.ai.skirmish.plans import Tactic
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish

# A figure's goal, or None to leave it to the captain.
Steering = Callable[[GoalPlanner, Figure], Goal | None]


class SteeredPlanner(GoalPlanner):
    def __init__(self, assessment: Assessment, tactic: Tactic | None, steer: Steering) -> None:
        super().__init__(assessment, tactic)
        self._steer = steer

    def goal_of(self, figure: Figure) -> Goal:
        return self._steer(self, figure) or super().goal_of(figure)


class OneIdeaSkirmisher(Captain):
    def __init__(self, tactic: Tactic | None, steer: Steering, seed: int) -> None:
        super().__init__(seed)
        self._tactic, self._steer = tactic, steer

    def planner(self, skirmish: Skirmish) -> GoalPlanner:
        return SteeredPlanner(Assessment(skirmish, self.weights, self.seed), self._tactic, self._steer)


def as_planned(planner: GoalPlanner, figure: Figure) -> None:
    """The idea is one of the captain's own plans, kept to whatever happens."""


def run_for_the_exit(planner: GoalPlanner, figure: Figure) -> Goal | None:
    return None if figure.maker else Goal(planner.routes.to_exit, FLIGHT, "", leaves_by="exit")


def crowd_the_exit(planner: GoalPlanner, figure: Figure) -> Goal:
    return Goal(planner.routes.to_exit, HOLD, "")


def stand_fast(planner: GoalPlanner, figure: Figure) -> Goal | None:
    """Where it began. A side that must get out runs once the way is open, or half its time is gone."""
    scenario, routes = planner.skirmish.scenario, planner.routes
    is_late = 2 * planner.skirmish.state.turn > scenario.turns or bool(scenario.doorways)
    if figure.maker or (planner.assessment.must_flee and not routes.is_locked and is_late):
        return None
    return Goal(routes.distances_to((scenario.roster[figure.id].hex,), figure.hex), HOLD, "")


def hunt_the_weakest(planner: GoalPlanner, figure: Figure) -> Goal | None:
    enemies = [enemy for enemy in planner.assessment.enemies if not enemy.maker]
    weakest = sorted(enemies, key=lambda enemy: strength.toughness(planner.skirmish, enemy))
    return _hunt(planner, figure, weakest[: max(1, len(weakest) // 3)])


def hunt_the_ring(planner: GoalPlanner, figure: Figure) -> Goal | None:
    return _hunt(
        planner, figure, [enemy for enemy in planner.assessment.enemies if "ring" in enemy.abilities]
    )


def hunt_the_wizard(planner: GoalPlanner, figure: Figure) -> Goal | None:
    return _hunt(planner, figure, [enemy for enemy in planner.assessment.enemies if enemy.is_wizard])


def _hunt(planner: GoalPlanner, figure: Figure, quarry: list[Figure]) -> Goal | None:
    return approach(planner.assessment, planner.routes, figure, 2 * STALKING, quarry) if quarry else None


def stop_the_cracks(planner: GoalPlanner, figure: Figure) -> Goal | None:
    """Until the way out opens, a hobbit stands in each crack."""
    stopper = {"Merry": "The north crack", "Pippin": "The south crack"}.get(figure.name)
    if stopper is None or not planner.routes.is_locked:
        return None
    crack = planner.skirmish.scenario.board.named_hexes[stopper]
    return Goal(planner.routes.distances_to(crack, figure.hex), KEEPING, "")
