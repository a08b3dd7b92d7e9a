"""Hazards, skill tests, and what their effects do."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import drums, spotting
from game.rules.expedition import events as ev
from game.rules.expedition.paces import DARKNESS, PACES
from game.rules.expedition.places import TREASURES, Effect, Encounter
from game.rules.expedition.position import Expedition, Find, PaceName
from game.rules.expedition.text import effect_words, encounter_words
from game.rules.odds import Face, Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.stances.fighters import Armour, Hero, Skill
from game.rules.stances.rolls import HOPE, Modifier, PendingRoll, chance, odds_of, roll, skill_test

TESTS = RuleId("expedition-tests")
SPENDING_HOPE = RuleId("expedition-hope")
HAZARD_DIE = 6


# Hazards


def hazard_odds(position: Expedition, pace: PaceName) -> Odds:
    scenario, faces = position.scenario, []
    for number, hazard in enumerate(scenario.hazards, 1):
        words = f"{hazard.title}: {encounter_words(scenario, hazard)}"
        faces.append(Face(number, (hazard.skill or hazard.title).capitalize(), words, "bad"))
    for number in range(len(faces) + 1, HAZARD_DIE + 1):
        faces.append(Face(number, "Clear", "The way is clear", "good"))
    headline = f"A hazard on {len(scenario.hazards)} in {HAZARD_DIE}"
    return Odds(PACES[pace].title, headline, "One die, for the way", (), tuple(faces))


def roll_hazard(position: Expedition, dice: Dice) -> Iterator[Event]:
    number, hazards = dice.roll(HAZARD_DIE), position.scenario.hazards
    yield ev.HazardRolled(position.scenario.company, number)
    if number <= len(hazards):
        yield from begin(position, hazards[number - 1])


def begin(position: Expedition, encounter: Encounter) -> Iterator[Event]:
    if encounter.skill:
        yield ev.Challenged(position.scenario.company, encounter)
    else:
        yield from apply_effect(position, encounter.title, encounter.gain)


# Tests


def best_roller(position: Expedition, skill: Skill, *modifiers: Modifier) -> tuple[Hero, PendingRoll]:
    """The hero with the best chance, who is the one to roll. Hope is spent by one who has some."""
    heroes = [hero for hero in position.party.heroes if hero.hope or HOPE not in modifiers]
    trials = ((hero, skill_test(hero, skill, *modifiers)) for hero in heroes)
    return max(trials, key=lambda pair: chance(pair[1].pool))


def hope_fault(position: Expedition, action: do.Attempt | do.SlipAway) -> Reason | None:
    is_lacking = action.spends_hope and not any(hero.hope for hero in position.party.heroes)
    return Reason("Nobody has any Hope left to spend.", SPENDING_HOPE) if is_lacking else None


def waiting_test(position: Expedition, spends_hope: bool) -> tuple[Hero, PendingRoll]:
    """Who would roll the test that waits, and with what."""
    test = position.party.tests[0]
    assert test.skill
    modifiers = [
        Modifier(treasure.name, TREASURES, favour=1) for treasure in position.treasures if treasure.guides
    ]
    modifiers += [Modifier("In the dark", DARKNESS, favour=-1)] * (not position.party.is_lit)
    return best_roller(position, test.skill, *modifiers, *[HOPE] * spends_hope)


def attempt_odds(position: Expedition, action: do.Attempt) -> Odds:
    test, (hero, trial) = position.party.tests[0], waiting_test(position, action.spends_hope)
    loss, gain = (effect_words(position.scenario, effect) for effect in (test.loss, test.gain))
    detail = f"{hero.name} rolls. The Eye adds {drums.PER_EYE} to the Drums."
    return odds_of(trial, test.title, f"Failure: {loss}", f"Success: {gain}", detail=detail)


def attempt(position: Expedition, action: do.Attempt, dice: Dice) -> Iterator[Event]:
    test, (hero, trial) = position.party.tests[0], waiting_test(position, action.spends_hope)
    rolled = roll(trial.pool, dice)
    yield ev.Attempted(position.scenario.company, test.title, hero.id, rolled, action.spends_hope)
    yield from apply_effect(position, test.title, test.gain if rolled.is_success else test.loss)
    yield from drums.add(position, drums.PER_EYE * rolled.is_eye)


# Effects


def apply_effect(position: Expedition, title: str, effect: Effect) -> Iterator[Event]:
    scenario, party = position.scenario, position.party
    if effect == Effect():
        return
    yield ev.Affected(scenario.company, title, effect, max(0, party.light + effect.light))
    yield from change_heroes(position, lambda hero: with_effect(hero, effect))
    if effect.treasure:
        yield from _take_treasure(position, effect.treasure)
    yield from drums.add(position, effect.drums)
    if effect.noise or effect.decoy:
        yield ev.Heard(scenario.main_hex(effect.decoy) if effect.decoy else party.hex)
    if effect.survey:
        yield from spotting.survey(position)


def change_heroes(position: Expedition, change: Callable[[Hero], Hero]) -> Iterator[Event]:
    heroes = position.party.heroes
    if changed := tuple(new for old, new in zip(heroes, map(change, heroes), strict=True) if new != old):
        yield ev.HeroesChanged(position.scenario.company, changed)


def with_effect(hero: Hero, effect: Effect) -> Hero:
    """No hardship of the road takes a hero's last point of Endurance."""
    return replace(
        hero,
        endurance=max(1, min(hero.endurance + effect.endurance, hero.max_endurance)),
        hope=max(0, min(hero.hope + effect.hope, hero.max_hope)),
        shadow=max(0, hero.shadow + effect.shadow),
        fatigue=max(0, hero.fatigue + effect.fatigue),
        wounds=0 if effect.heals else hero.wounds,
    )


def _take_treasure(position: Expedition, id: str) -> Iterator[Event]:
    """A single weapon goes to the strongest hero, and a single piece of armour to the least protected."""
    treasure, heroes, bearer = position.scenario.treasures[id], position.party.heroes, ""
    if any(find.treasure == id for find in position.party.finds):
        return
    if (treasure.damage or treasure.armour) and not treasure.shared:
        bearer = max(heroes, key=lambda hero: hero.strength if treasure.damage else -hero.protection).id
    yield ev.Found(position.scenario.company, Find(id, bearer))

    def equipped(hero: Hero) -> Hero:
        if bearer not in ("", hero.id):
            return hero
        name = treasure.name if bearer and treasure.damage else hero.weapon.name
        damage = hero.weapon.damage + treasure.damage
        hero = replace(hero, weapon=replace(hero.weapon, name=name, damage=damage))
        if treasure.armour:
            worn = hero.armour or Armour(treasure.name, 0, 0)
            hero = replace(hero, armour=replace(worn, dice=worn.dice + treasure.armour))
        return hero

    yield from change_heroes(position, equipped)
