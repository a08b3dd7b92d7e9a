"""A leader who weighs one figure's choices at a time, and remembers nothing."""

from game.ai.player import Advice, Adviser
from game.ai.skirmish import action_values, moves, spell_values
from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.destinations import Aims
from game.ai.skirmish.forced_retreats import pushes
from game.ai.skirmish.values import Choice, best
from game.ai.skirmish.weights import CAPTAIN, Weights
from game.rules.skirmish import actions as do
from game.rules.skirmish import movement
from game.rules.skirmish.position import Skirmish
from game.rules.view import View


class Captain(Adviser):
    def __init__(self, seed: int, doctrine: Weights = CAPTAIN) -> None:
        self.seed = seed
        self.doctrine = doctrine

    def advise(self, view: View[Skirmish]) -> Advice:
        _, action, reason = decide(view.position, self.doctrine, self.seed)
        return Advice(action, reason)


def decide(skirmish: Skirmish, doctrine: Weights, seed: int) -> Choice:
    """The next action of the side whose decision it is."""
    aims = Aims(Assessment(skirmish, doctrine, seed))
    match skirmish.state.phase:
        case "start":
            return Choice(0, do.Begin(), "Roll to see who chooses the order of moving.")
        case "initiative":
            return _initiative(aims)
        case "move":
            choice = _move(aims) or _second_thought(aims)
            ending = "End the movement: everyone is where it should be."
        case "review":
            choice, ending = _second_thought(aims), "Keep the options held: nobody gains by a change."
        case "act":
            choice, ending = action_values.deed(aims, skirmish[skirmish.state.acting]), ""
        case "retreat":
            choice, ending = _push(aims), "Leave them be: no push gains anything."
    return choice or Choice(0, do.EndPhase(), ending)


def _initiative(aims: Aims) -> Choice:
    situation = aims.situation
    if aims.land.exits and not aims.land.is_locked:
        why = "to run before they can engage" if situation.must_flee else "to engage them before they run"
        return Choice(0, do.ChooseFirst(situation.side), f"Move first, {why}.")
    if not situation.doctrine.is_schooled:
        return Choice(0, do.ChooseFirst(situation.side), "Move first, to get at them.")
    enemy = aims.skirmish.scenario.enemy(situation.side)
    return Choice(0, do.ChooseFirst(enemy), "Move second, to see where they stand and take their flanks.")


def _move(aims: Aims) -> Choice | None:
    friends = aims.situation.friends
    for figure in friends:
        if figure.is_large and figure.has_moved and (choice := moves.shove(aims, figure)):
            return choice
    waiting = [it for it in friends if not movement.halt(aims.skirmish, it)]
    return moves.Mover(aims, min(waiting, key=aims.marching_order)).move() if waiting else None


def _second_thought(aims: Aims) -> Choice | None:
    """A spell to let go, or an option to hold."""
    for figure in aims.situation.friends:
        if choice := next(spell_values.releases(aims, figure), None) or action_values.option_to_hold(
            aims, figure
        ):
            return choice
    return None


def _push(aims: Aims) -> Choice | None:
    pushers = (it for it in aims.situation.friends if it.hurt and aims.situation.doctrine.is_schooled)
    choices = [choice for figure in pushers for choice in pushes(aims, figure) if choice.value > 0]
    return best(choices) if choices else None
