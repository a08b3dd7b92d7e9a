"""What a hex is worth to a figure for the turns to come: footing, height, company and light."""

from msgspec.structs import replace

from game.ai.skirmish.assessment import Assessment
from game.rules.cast_abilities import CastAbility
from game.rules.hexes import Hex, distance
from game.rules.skirmish import rolls
from game.rules.skirmish.figures import Figure

PER_DX = 12  # for each point of adjDX that footing or height will add
COMPANY, KEEP_CLOSE = 14, 2  # for each friend within so many hexes who gives or gets help by it
LIGHT, MOST_LIT = 22, 3  # for each enemy that its light shows to friends who need it
BATTLE_RANGE = 9  # none of it matters with no enemy this near
_HELPS_THOSE_NEAR: frozenset[CastAbility] = frozenset({"lord", "lore", "healer"})


class Footholds:
    def __init__(self, assessment: Assessment, figure: Figure) -> None:
        self.assessment, self.skirmish, self.figure = assessment, assessment.skirmish, figure
        near = [
            enemy
            for enemy in assessment.enemies
            if distance(enemy.hex, figure.hex) <= BATTLE_RANGE + figure.ma // 2
        ]
        self._foe = min(near, key=lambda enemy: distance(enemy.hex, figure.hex), default=None)
        others = [friend for friend in assessment.friends if friend.id != figure.id]
        is_helper = not _HELPS_THOSE_NEAR.isdisjoint(figure.abilities)
        self._company = [
            friend.hex for friend in others if is_helper or not _HELPS_THOSE_NEAR.isdisjoint(friend.abilities)
        ]
        is_needed = (
            figure.light
            and self.skirmish.scenario.board.is_dark
            and not all(friend.sees_in_dark for friend in assessment.friends)
        )
        self._unlit = [
            enemy.hex for enemy in near if is_needed and enemy.hex not in self.skirmish.ground.lamplit
        ]

    def at(self, hex: Hex) -> int:
        skirmish, figure, ground = self.skirmish, self.figure, self.skirmish.ground
        if not (self._foe and self.assessment.weights.is_skilled):
            return 0
        points = PER_DX * max(-1, min(1, ground.height(hex) - ground.height(self._foe.hex)))
        points += PER_DX * (rolls.adj_dx(skirmish, replace(figure, hex=hex)) - figure.dx)
        points += COMPANY * sum(distance(hex, other) <= KEEP_CLOSE for other in self._company)
        return points + LIGHT * min(
            MOST_LIT, sum(distance(hex, dark) <= figure.light for dark in self._unlit)
        )
