"""Work that is aimed at a hex, such as a stone, oil, a rally or a deed: which to suggest, or why not."""

from collections.abc import Iterable
from fractions import Fraction

from game.rules.battle import deeds
from game.rules.battle.burning import ThrowFire
from game.rules.battle.catapults import Bombard
from game.rules.battle.position import Battle
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.odds import Odds
from game.rules.rule_set import Action
from game.rules.view import View

TONE_WORTH = {"bad": -1, "none": 0, "good": 1, "best": 2}


def promise(odds: Odds | None) -> Fraction:
    """How good a roll looks, on average. What needs no roll is a sure thing."""
    if odds is None:
        return Fraction(TONE_WORTH["good"])
    total = sum(face.ways for face in odds.faces)
    return Fraction(sum(TONE_WORTH[face.tone] * face.ways for face in odds.faces), total)


def most_promising(view: View[Battle], actions: Iterable[Action]) -> Action | None:
    return max(actions, key=lambda action: promise(view.odds(action)), default=None)


def likely_meant(battle: Battle, unit: Unit, hex: Hex) -> Action | None:
    """What a player means by aiming a catapult or a hero at a hex, so that the rules can say why not."""
    terrain, is_enemy = battle.ground.terrain.get(hex), hex in battle.held(battle.enemy)
    if unit.deed and deeds.EFFECTS[unit.deed.effect].phase == battle.state.phase:
        targets = deeds.EFFECTS[unit.deed.effect].targets
        if targets and hex in targets(battle):
            return deeds.UseDeed(unit.id, hex)
    if "catapult" not in unit.abilities or battle.state.phase != "fire":
        return None
    if is_enemy:
        return Bombard(unit.id, hex)
    if any(gate.inner == hex for gate in battle.state.gates):
        return Bombard(unit.id, hex, "gate")
    if terrain == "village":
        return ThrowFire(unit.id, hex)
    return Bombard(unit.id, hex, "wall" if battle.ground.is_protected(hex) else "troops")
