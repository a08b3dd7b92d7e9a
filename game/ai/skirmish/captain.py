"""The captain: chooses a plan, and then the best-scoring order for one figure at a time."""

from game.ai.player import Advice, Adviser
from game.ai.skirmish import action_values, moves, spell_values
from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.deployment import next_placing
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.forced_retreats import pushes
from game.ai.skirmish.plan_words import describe
from game.ai.skirmish.shoves import shove_or_turn
from game.ai.skirmish.values import Choice, best
from game.ai.skirmish.weights import CAPTAIN, Weights
from game.rules.intention import Intention
from game.rules.skirmish import actions as do
from game.rules.skirmish import movement
from game.rules.skirmish.position import Skirmish
from game.rules.view import View


class Captain(Adviser):
    def __init__(self, seed: int, weights: Weights = CAPTAIN) -> None:
        self.seed = seed
        self.weights = weights
        self._next_move = -1  # the step at which its movement would go on

    def planner(self, skirmish: Skirmish) -> GoalPlanner:
        return GoalPlanner(Assessment(skirmish, self.weights, self.seed))

    def advise(self, view: View[Skirmish]) -> Advice:
        planner = self.planner(view.position)
        _, action, reason = decide(planner)
        return Advice(action, reason, describe(planner) if self._begins_to_move(view) else None)

    def intention(self, view: View[Skirmish]) -> Intention | None:
        return describe(self.planner(view.position))

    def _begins_to_move(self, view: View[Skirmish]) -> bool:
        """Whether this is its first order of a movement phase, with which it tells its plan."""
        if view.state.phase != "move":
            return False
        is_first, self._next_move = view.step != self._next_move, view.step + 1
        return is_first


def decide(planner: GoalPlanner) -> Choice:
    """The next action of the side whose decision it is."""
    skirmish = planner.skirmish
    match skirmish.state.phase:
        case "start":
            return next_placing(planner.plan) or Choice(
                0, do.Begin(), "Roll to see who chooses the order of moving."
            )
        case "initiative":
            return _initiative(planner)
        case "move":
            choice = next_move(planner) or _spell_or_option(planner)
            ending = "End the movement: everyone is where it should be."
        case "review":
            choice, ending = _spell_or_option(planner), "Keep the options held: nobody gains by a change."
        case "act":
            figure = skirmish[skirmish.state.acting]
            hiding = action_values.option_to_hold(planner, figure) if "ring" in figure.abilities else None
            return hiding or action_values.best_action(planner, figure)
        case "retreat":
            choice, ending = _push(planner), "Leave them be: no push gains anything."
    return choice or Choice(0, do.EndPhase(), ending)


def _initiative(planner: GoalPlanner) -> Choice:
    assessment = planner.assessment
    if why := _why_move_first(planner):
        return Choice(0, do.ChooseFirst(assessment.side), f"Move first, {why}.")
    enemy = planner.skirmish.scenario.enemy(assessment.side)
    return Choice(0, do.ChooseFirst(enemy), "Move second, to see where they stand and take their flanks.")


def _why_move_first(planner: GoalPlanner) -> str:
    assessment, plan = planner.assessment, planner.plan
    if plan.tactic in ("run", "withdraw"):
        return "to run before they can engage"
    if assessment.must_hunt and plan.could_slip_away:
        return "to engage them before they run"
    if plan.tactic in ("hold", "bar-exit") and not plan.is_joined:
        return "to be in the narrow way before them"
    return "" if assessment.weights.is_skilled else "to get at them"


def next_move(planner: GoalPlanner) -> Choice | None:
    friends = planner.assessment.friends
    for figure in friends:
        if choice := shove_or_turn(planner, figure):
            return choice
    waiting = [friend for friend in friends if not movement.why_stuck(planner.skirmish, friend)]
    return moves.Mover(planner, min(waiting, key=planner.move_order)).move() if waiting else None


def _spell_or_option(planner: GoalPlanner) -> Choice | None:
    """A spell to release, or an option to hold."""
    for figure in planner.assessment.friends:
        release = next(spell_values.releases(planner, figure), None)
        if choice := release or action_values.option_to_hold(planner, figure):
            return choice
    return None


def _push(planner: GoalPlanner) -> Choice | None:
    assessment = planner.assessment
    pushers = (friend for friend in assessment.friends if friend.hurt and assessment.weights.is_skilled)
    choices = [choice for figure in pushers for choice in pushes(planner, figure) if choice.value > 0]
    return best(choices) if choices else None
