"""What a position promises for the turn after this one."""

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.exchange import SPELL
from game.rules.hexes import distance
from game.rules.skirmish import wounds
from game.rules.skirmish.facing import engagers, is_beside
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish

# Percentages of a blow: for one that needs a charge first, for a shot, and of a fall for fighting at a brink.
CHARGE, SHOT, BRINK = 70, 80, 25


def prospects(assessment: Assessment, skirmish: Skirmish, is_leaving: bool) -> int:
    """The best attack that each of the side's figures could expect, less the same for the enemy's.

    A side that is leaving expects none.
    """
    total = 0
    for figure in skirmish.state.figures.values():
        points = -_hazards(assessment, skirmish, figure)
        if not (is_leaving and figure.side == assessment.side):
            points += _best_attack(assessment, skirmish, figure)
        total += points if figure.side == assessment.side else -points
    return total


def _best_attack(assessment: Assessment, skirmish: Skirmish, figure: Figure) -> int:
    enemies, is_held = skirmish.enemies(figure), bool(engagers(skirmish, figure))
    if assessment.is_caster(figure):
        return SPELL // (1 + is_held) * any(skirmish.ground.lines(figure.hex, enemy.hex) for enemy in enemies)
    if assessment.is_archer(figure):
        seen = (enemy for enemy in enemies if not is_held and skirmish.ground.lines(figure.hex, enemy.hex))
        return max((assessment.harm_by(figure, enemy) for enemy in seen), default=0) * SHOT // 100
    walk, best = skirmish.ground.rough_distances((figure.hex,)), 0
    for enemy in enemies:
        if distance(figure.hex, enemy.hex) <= 2 and is_beside(skirmish, [figure.hex], enemy):
            best = max(best, assessment.harm_by(figure, enemy))
        elif not is_held and walk.get(enemy.hex, figure.ma) <= figure.ma // 2 + 1:
            best = max(best, assessment.harm_by(figure, enemy) * CHARGE // 100)
    return best


def _hazards(assessment: Assessment, skirmish: Skirmish, figure: Figure) -> int:
    burning = assessment.burn(figure, wounds.FIRE_IN_STAYING) if figure.hex in skirmish.fires else 0
    is_at_brink = skirmish.ground.brinks(figure.hex) and engagers(skirmish, figure)
    return burning + (assessment.fall(figure) * BRINK // 100 if is_at_brink else 0)
