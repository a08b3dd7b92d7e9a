"""Asks a computer player for its orders in a test's fight."""

from game.ai.levels import computer
from game.rules.skirmish.actions import EndPhase


def choice(fight, level="captain", seed=0):
    view = fight.match.view()
    action = computer(level, seed).choose(view)
    view.check(action)
    return action


def moved(fight, level="captain"):
    """Play the side's movement, short of ending it."""
    player = computer(level, 0)
    while not fight.match.outcome and (action := player.choose(fight.match.view())) != EndPhase():
        fight.match.play(action)
    return fight


def moving_second(fight):
    fight.state.first = "blue"
    return fight
