"""The rolls on offer in a Fire or Melee phase, in the order in which to put them to the player."""

from collections.abc import Collection
from fractions import Fraction

from game.rules.battle import fire, melee
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.odds import Odds
from game.rules.rule_set import Action
from game.ui.battle.controller import Controller

_WORTH = {"bad": -1, "none": 0, "good": 1, "best": 2}


def subject(controller: Controller, action: Action) -> object:
    """What a roll is aimed at, whichever units make it."""
    if isinstance(action, Fire | Melee):
        return action.target
    work = controller.siege_work.get(action)
    return work and (action.kind, work.start, work.end)


def rolls_on_offer(controller: Controller, passed: Collection[object]) -> list[Action]:
    """Siege work, then the fullest attack on each hex, best first. One that can do no good is left out."""
    if controller.phase not in ("fire", "melee") or controller.offer:
        return []
    view, fullest = controller.view, fire.volley if controller.phase == "fire" else melee.all_in
    compulsory = {hex for hexes in controller.obliged.values() for hex in hexes}
    attacks: dict[Action, Fraction] = {}
    for target in controller.all_targets:
        action = fullest(controller.battle, target)
        odds = None if view.why_not(action) else view.odds(action)
        if odds and (target in compulsory or any(_WORTH[face.tone] > 0 for face in odds.faces)):
            attacks[action] = _promise(odds)
    offered = [*controller.siege_work, *sorted(attacks, key=attacks.__getitem__, reverse=True)]
    return [action for action in offered if subject(controller, action) not in passed]


def _promise(odds: Odds) -> Fraction:
    total = sum(face.ways for face in odds.faces)
    return Fraction(sum(_WORTH[face.tone] * face.ways for face in odds.faces), total)
