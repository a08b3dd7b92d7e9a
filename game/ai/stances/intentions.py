"""Tells a side's plan for the round in words."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from game.ai.stances.action_values import spare_hate
from game.ai.stances.outlook import prospects
from game.ai.stances.stance_choice import Choice, is_hopeless
from game.ai.stances.values import ROUT, Valuation
from game.rules.board import mid_sentence
from game.rules.intention import Intention
from game.rules.stances import engagement, foe_abilities, hero_abilities
from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.position import STANCES, Fight, Stance
from game.rules.text import capital, counted, listed

F = TypeVar("F", Hero, Foe)
# A side with this many hundredths of the other's strength has the better of the fight.
_AHEAD = 150
_LATE = 3  # rounds left
_POSTS: dict[Stance, str] = {
    "forward": "Press forward with {}.",
    "open": "Keep {} Open.",
    "defensive": "Keep {} Defensive: there is more to lose than to win.",
    "rearward": "Keep {} out of reach.",
}


def heroes_plan(fight: Fight, values: Valuation, choices: Mapping[str, Choice]) -> Intention:
    """`choices` are the stances, of those heroes who can choose."""
    if is_hopeless(fight, values):
        return Intention(
            ("Get away: the weakest by the rear, and the rest from Defensive.", "The fight is lost.")
        )
    at_hand = [foe for foe in fight.foes if fight.opponents(foe.id) or not engagement.is_archer(foe)]
    mark = _first_to_fell(at_hand or fight.foes, values)
    effort = f"Bring down {mid_sentence(mark.name)} first: it deals most harm for the Endurance that it has."
    voices = [fight[id].name for id, choice in choices.items() if choice.intimidates]
    cowing = [f"{name} intimidates the foes, to blunt their attacks." for name in voices]
    return Intention((effort, *cowing, *_posts(fight, choices), _outlook(fight, values, is_heroes=True)))


def foes_plan(fight: Fight, values: Valuation) -> Intention:
    if values.balance >= ROUT:
        return Intention(("Whoever can stand back slips away.", "The fight is lost."))
    mark = _first_to_fell(fight.heroes, values)
    why = "the Ring-bearer’s fall breaks the company’s heart"
    if not hero_abilities.has(mark, "ring"):
        why = "no hero deals more harm for the Endurance left"
    effort = f"Bring down {mark.name} first: {why}."
    return Intention((effort, *_foes_means(fight), _outlook(fight, values, is_heroes=False)))


def _first_to_fell(enemies: list[F], values: Valuation) -> F:
    return max(enemies, key=lambda enemy: values.prize(enemy) * 100 // enemy.endurance)


def _posts(fight: Fight, choices: Mapping[str, Choice]) -> Iterator[str]:
    for stance in STANCES:
        ids = [id for id, choice in choices.items() if choice.stance == stance and not choice.intimidates]
        if ids:
            yield _POSTS[stance].format(listed(fight[id].name for id in ids))
    for hero in fight.heroes:
        if holder := fight.footing(hero.id).held_by:
            yield f"{hero.name} must hit {mid_sentence(fight[holder].name)} to get free."
            return


def _foes_means(fight: Fight) -> Iterator[str]:
    if archers := sum(engagement.is_archer(foe) and not fight.opponents(foe.id) for foe in fight.foes):
        yield f"Keep {counted(archers, 'archer')} back, to shoot."
    greatest = max(fight.foes, key=lambda foe: foe.level)
    name = mid_sentence(greatest.name)
    if "grip" in greatest.abilities and spare_hate(greatest) > 0:
        yield f"Seize a hero with {name}, and then strike the one who is held."
    elif "fear" in greatest.abilities and greatest.hate > foe_abilities.FEAR_COST:
        hero = hero_abilities.bars_the_way(fight, greatest.id)
        yield (
            f"{hero.name} bars the way to {name}."
            if hero
            else f"Strike fear with {name}, if it costs them more."
        )
    if any(spare_hate(foe) > 0 for foe in fight.foes):
        yield "Spend Hate on every attack, but keep the last point against Weariness."


def _outlook(fight: Fight, values: Valuation, *, is_heroes: bool) -> str:
    strength = prospects(fight, values)
    is_winning, is_losing = strength >= _AHEAD, strength * _AHEAD <= 100**2
    if not is_heroes:
        is_winning, is_losing = is_losing, is_winning
    words = (
        "we have the better of it"
        if is_winning
        else "we have the worse of it"
        if is_losing
        else "the fight is even"
    )
    if (left := fight.scenario.rounds - fight.state.turn + 1) <= _LATE:
        words += f", with {counted(left, 'round')} left for the heroes to win in"
    return f"{capital(words)}."
