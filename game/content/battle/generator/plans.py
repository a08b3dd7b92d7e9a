"""Picks a recipe's plan, and draws it."""

from game.content.battle.generator import fields, fortresses, holds
from game.content.battle.generator.chance import Chance
from game.content.battle.generator.recipe import Recipe
from game.content.battle.generator.site import COMPASS, Site
from game.rules.dice import draw

PLANS = {"fortress": fortresses.PLANS, "hold": holds.PLANS, "field": fields.PLANS}


def plan_name(recipe: Recipe) -> str:
    return PLANS[recipe.kind][recipe.seed % len(PLANS[recipe.kind])].__name__


def survey(recipe: Recipe) -> Site:
    """Seeds in a row go through every plan, and then through them again from another quarter."""
    plans = PLANS[recipe.kind]
    turn, number = divmod(recipe.seed, len(plans))
    quarter = COMPASS[(turn + draw(len(COMPASS), plan_name(recipe), recipe.size)) % len(COMPASS)]
    site = Site(Chance("site", recipe.seed, recipe.kind, recipe.size), recipe.scale, quarter)
    plans[number](site)
    return site
