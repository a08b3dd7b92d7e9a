"""Makes the choice of forces at set-up."""

from game.ai.battle.situation import Situation
from game.ai.player import Advice
from game.rules.battle import force_choices
from game.rules.battle.force_choices import ChooseForces
from game.rules.battle.units import Unit
from game.rules.dice import draw

# Each game has its own liking for each choice, of up to this much.
LIKING = 100
USELESS = 300  # for a choice that is all engines with nothing to work on
ANSWERED = 40  # for one to which the enemy has chosen the answer


def choose_forces(situation: Situation) -> Advice | None:
    battle, side = situation.battle, situation.side
    if not force_choices.candidates(battle):
        return None

    def merit(name: str) -> int:
        units = [unit for unit in battle.scenario.units if (unit.side, unit.choice) == (side, name)]
        useless = USELESS * sum([_is_useless(situation, unit) for unit in units]) // len(units)
        is_answered = any(_is_answered(situation, unit) for unit in units)
        return draw(LIKING, "forces", situation.seed, side, name) - useless - ANSWERED * is_answered

    best = max((choice.name for choice in battle.scenario.choices_of(side)), key=merit)
    if best == force_choices.chosen(battle, side):
        return None
    return Advice(ChooseForces(best), f"Take “{best}”: it suits the plan for this battle.")


def _is_useless(situation: Situation, unit: Unit) -> bool:
    if unit.is_ram:
        return not situation.gates(situation.enemy)
    return "siege-tower" in unit.abilities and not situation.battle.ground.by_walls


def _is_answered(situation: Situation, unit: Unit) -> bool:
    """The garrison chooses first, so only the besieger knows what he is up against."""
    if situation.side == situation.battle.scenario.garrison:
        return False
    theirs = {ability for enemy in situation.theirs if enemy.choice for ability in enemy.abilities}
    return (
        (unit.has_ladder and "oil" in theirs)
        or (unit.is_ram and "shoring" in theirs)
        or (unit.hit_points > 0 and "catapult" in theirs)
    )
