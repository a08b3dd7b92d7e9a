"""The generated tables of docs/stance-rules.md."""

from game.content.manual_tables import Rows, notes
from game.content.stances.fighters import roster
from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.stances import hero_abilities
from game.rules.stances.fighters import Fighter
from game.rules.stances.rolls import Pool, chance

_TN = 14
_DICE = range(5)


def chances() -> Rows:
    plain = Pool(0, _TN)
    pools = {
        "plain": plain,
        "favoured": plain._replace(favour=1),
        "ill-favoured": plain._replace(favour=-1),
        "Weary": plain._replace(is_weary=True),
        "Miserable": plain._replace(is_miserable=True),
    }
    yield "success dice", *_DICE
    for name, pool in pools.items():
        yield name, *(f"{float(100 * chance(pool._replace(dice=dice))):.2f}" for dice in _DICE)


def heroes() -> Rows:
    stock = roster()
    yield "hero", "Strength", "Heart", "Wits", "Parry", "armour", "attacks"
    for hero in map(stock.hero, stock.form.heroes):
        attributes = hero.strength, hero.heart, hero.wits
        yield hero.name, *attributes, hero.parry, f"{hero.protection}d", _attacks(hero)


def abilities() -> Rows:
    stock = roster()
    yield "hero", "ability", "effect"
    for hero in map(stock.hero, stock.form.heroes):
        for ability in hero.abilities:
            anchor = f'<a id="{hero_abilities.RULES[ability]}"></a>'
            yield hero.name, anchor + ABILITY_NAMES[ability], hero_abilities.WORDS[ability].text


def foes() -> Rows:
    stock = roster()
    yield "foe", "level", "End.", "Might", "Hate", "Parry", "armour", "attacks and abilities"
    for foe in stock.foes(stock.form.foes):
        traits = notes((foe.is_large, "large"), *((True, ABILITY_NAMES[name]) for name in foe.abilities))
        more = notes((True, _attacks(foe)), (traits, traits), between="; ")
        yield foe.name, foe.level, foe.endurance, foe.might, foe.hate, foe.parry, f"{foe.protection}d", more


def _attacks(fighter: Fighter) -> str:
    arms = ((fighter.weapon, fighter.rank), (fighter.bow, fighter.bow_rank))
    return ", ".join(f"{arm.name} {rank}d {arm.damage}/{arm.injury}" for arm, rank in arms if arm)
