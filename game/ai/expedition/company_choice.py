"""The computer's choice of who sets out, and of what they pack."""

from itertools import combinations
from typing import get_args

from game.ai.expedition.fight_estimate import strength_of
from game.ai.expedition.route_planning import RoutePlan
from game.ai.player import Advice
from game.rules.dice import draw
from game.rules.expedition import company_choice
from game.rules.expedition.actions import ChooseCompany
from game.rules.expedition.places import Effect
from game.rules.expedition.text import in_sentence
from game.rules.stances.fighters import Hero, Skill
from game.rules.text import listed

_SKILL = 4  # what a rank of the best hero at a skill is worth, beside a hundredth of the usual strength
_SKILLS: tuple[Skill, ...] = get_args(Skill)


def choose_company(plan: RoutePlan) -> Advice | None:
    """The company that best joins strength to skills, and the gear worth most. None once it has chosen."""
    position, scenario, weights = plan.position, plan.scenario, plan.weights
    if not company_choice.is_open(position) or position.party.gear is not None:
        return None

    def whim(id: str) -> int:
        return draw(weights.whim + 1, plan.seed, "company", id)

    def worth(heroes: tuple[Hero, ...]) -> int:
        skills = sum(max(hero.skill(skill) for hero in heroes) for skill in _SKILLS)
        strength = 100 * strength_of(heroes) // max(1, strength_of(scenario.heroes))
        return strength + _SKILL * skills + sum(whim(hero.id) for hero in heroes)

    companies = combinations(scenario.roster.values(), len(scenario.heroes))
    heroes = max((one for one in companies if {*scenario.vital} <= {hero.id for hero in one}), key=worth)
    stores = sorted(scenario.stores, key=lambda id: -plan.effect_worth(Effect(treasure=id)) - whim(id))
    gear = tuple(stores[: len(scenario.gear)])
    packed = listed(in_sentence(scenario.treasures[id].name) for id in gear)
    words = f"Take {listed(hero.name for hero in heroes)}{f', with {packed}' if gear else ''}."
    return Advice(ChooseCompany(tuple(hero.id for hero in heroes), gear), words)
