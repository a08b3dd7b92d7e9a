from game.rules.hill.rules import Shove

from game.ai.player import Advice, Adviser
from game.rules.hexes import distance


class Climber(Adviser):
    def advise(self, view):
        hill, actions = view.scenario.hill, view.actions()
        if Shove() in actions:
            return Advice(Shove(), "The enemy is in reach.")
        return Advice(min(actions, key=lambda step: distance(step.to, hill)), "It is the way to the hill.")


def player(level, seed):
    return Climber()
