"""Hazards, the deck of encounters, their choices, and skill tests."""

from collections.abc import Iterable, Iterator, Sequence

from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import discovery, drums
from game.rules.expedition import events as ev
from game.rules.expedition.effects import apply_effect
from game.rules.expedition.paces import DARKNESS, PACES
from game.rules.expedition.places import TREASURES, Choice, Encounter
from game.rules.expedition.position import Expedition, PaceName
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.text import effect_words, encounter_words, in_sentence
from game.rules.hexes import Hex
from game.rules.odds import Face, Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.stances.fighters import Hero, Skill
from game.rules.stances.rolls import HOPE, Modifier, PendingRoll, chance, odds_of, roll, skill_test

TESTS = RuleId("expedition-tests")
SPENDING_HOPE = RuleId("expedition-hope")
CHOICES = RuleId("expedition-encounters")
HAZARD_DIE = 6
MOST_CHOICES = 4
# With a deck, the highest roll that meets something, at a risky pace and at a careful one.
HAZARD_ON, DISCOVERY_ON = 4, 3


# The die for the way


def meets_on(scenario: ExpeditionScenario, pace: PaceName) -> int:
    """The highest roll at which a pace meets something, or 0 if it rolls no die."""
    if not scenario.encounters:
        return len(scenario.hazards) if PACES[pace].is_risky else 0
    if PACES[pace].is_risky:
        return HAZARD_ON
    return DISCOVERY_ON if PACES[pace].hexes else 0


def hazard_odds(position: Expedition, pace: PaceName) -> Odds:
    scenario, faces, most = position.scenario, [], meets_on(position.scenario, pace)
    is_risky = PACES[pace].is_risky
    for number in range(1, most + 1):
        if not is_risky:
            faces.append(Face(number, "Find", "Something is noticed, which may be turned to account", "good"))
        elif number > len(scenario.hazards):
            faces.append(Face(number, "Hazard", "A hazard, and a choice of evils", "bad"))
        else:
            hazard = scenario.hazards[number - 1]
            words = f"{hazard.title}: {encounter_words(scenario, hazard)}"
            faces.append(Face(number, (hazard.skill or hazard.title).capitalize(), words, "bad"))
    for number in range(len(faces) + 1, HAZARD_DIE + 1):
        faces.append(Face(number, "Clear", "The way is clear", "good" if is_risky else "none"))
    headline = f"A {'hazard' if is_risky else 'discovery'} on {most} in {HAZARD_DIE}"
    return Odds(PACES[pace].title, headline, "One die, for the way", (), tuple(faces))


def rolls_for_the_way(scenario: ExpeditionScenario, pace: PaceName, end: Hex, *, is_met: bool) -> bool:
    """Nothing is drawn from a deck at the way out, under the sky, or if an enemy `is_met`."""
    is_spared = is_met or end in scenario.exits or scenario.has(end, "open")
    return meets_on(scenario, pace) > 0 and not (is_spared and scenario.encounters)


def roll_for_the_way(position: Expedition, path: Sequence[Hex], dice: Dice) -> Iterator[Event]:
    scenario, pace = position.scenario, position.party.pace
    number, is_risky = dice.roll(HAZARD_DIE), PACES[pace].is_risky
    yield ev.HazardRolled(scenario.company, number)
    if is_risky and number <= len(scenario.hazards):
        yield from begin(position, scenario.hazards[number - 1], dice)
    elif number <= meets_on(scenario, pace) and (deck := _deck(position, path, dice)):
        yield ev.Encountered(scenario.company, deck[0])


def _deck(position: Expedition, path: Sequence[Hex], dice: Dice) -> list[Encounter]:
    """What could be met now. Those of a place on the path are on top, and none is met twice."""
    scenario, party = position.scenario, position.party
    passed = {scenario.site_at[hex].name for hex in path[1:] if hex in scenario.site_at}
    present = ["", *(hero.id for hero in party.heroes)]
    deck = [
        one
        for one in scenario.encounters
        if one.id not in party.met
        and one.hero in present
        and one.is_hazard == PACES[party.pace].is_risky
        and (not one.places or not passed.isdisjoint(one.places))
    ]
    return sorted(deck, key=lambda one: (not one.places, discovery.lot(dice, "encounter", one.id)))


def begin(position: Expedition, encounter: Encounter, dice: Dice) -> Iterator[Event]:
    if encounter.skill:
        yield ev.Challenged(position.scenario.company, encounter)
    else:
        yield from apply_effect(position, encounter.title, encounter.gain, dice)


# Tests


def best_roller(heroes: Iterable[Hero], skill: Skill, *modifiers: Modifier) -> tuple[Hero, PendingRoll]:
    """The hero with the best chance, who is the one to roll. Hope is spent by one who has some."""
    able = (hero for hero in heroes if hero.hope or HOPE not in modifiers)
    trials = ((hero, skill_test(hero, skill, *modifiers)) for hero in able)
    return max(trials, key=lambda pair: chance(pair[1].pool))


def hope_fault(heroes: Iterable[Hero], spends_hope: bool) -> Reason | None:
    is_lacking = spends_hope and not any(hero.hope for hero in heroes)
    return Reason("Nobody who could roll has any Hope left to spend.", SPENDING_HOPE) if is_lacking else None


def chosen(position: Expedition, action: do.Attempt) -> Choice:
    return position.party.tests[0].options[action.choice]


def _rollers(position: Expedition, choice: Choice) -> list[Hero]:
    return [hero for hero in position.party.heroes if choice.hero in ("", hero.id)]


def attempts(position: Expedition) -> Iterator[do.Attempt]:
    for number, choice in enumerate(position.party.tests[0].options):
        yield do.Attempt(False, number)
        if choice.skill:
            yield do.Attempt(True, number)


def attempt_fault(position: Expedition, action: do.Attempt) -> Reason | None:
    scenario, party = position.scenario, position.party
    if action.choice not in range(len(party.tests[0].options)):
        return Reason(f"There is no choice numbered {action.choice!r}.", CHOICES)
    choice = chosen(position, action)
    if not _rollers(position, choice):
        return Reason(f"It needs {scenario.roster[choice.hero].name}.", CHOICES)
    if choice.needs and all(find.treasure != choice.needs for find in party.finds):
        return Reason(f"It needs {in_sentence(scenario.treasures[choice.needs].name)}.", CHOICES)
    return hope_fault(_rollers(position, choice), action.spends_hope) if choice.skill else None


def waiting_test(position: Expedition, action: do.Attempt) -> tuple[Hero, PendingRoll]:
    """Who would roll for a choice that is a test, and with what."""
    choice = chosen(position, action)
    assert choice.skill
    modifiers = [
        Modifier(treasure.name, TREASURES, favour=1) for treasure in position.treasures if treasure.guides
    ]
    modifiers += [Modifier("In the dark", DARKNESS, favour=-1)] * (not position.party.is_lit)
    return best_roller(_rollers(position, choice), choice.skill, *modifiers, *[HOPE] * action.spends_hope)


def attempt_odds(position: Expedition, action: do.Attempt) -> Odds | None:
    if not (choice := chosen(position, action)).skill:
        return None
    test, (hero, trial) = position.party.tests[0], waiting_test(position, action)
    loss, gain = (effect_words(position.scenario, effect) for effect in (choice.loss, choice.gain))
    detail = f"{hero.name} rolls. The Eye adds {drums.PER_EYE} to the Drums."
    title = choice.label if test.choices else test.title
    return odds_of(trial, title, f"Failure: {loss}", f"Success: {gain}", detail=detail)


def attempt(position: Expedition, action: do.Attempt, dice: Dice) -> Iterator[Event]:
    side, title, choice = position.scenario.company, position.party.tests[0].title, chosen(position, action)
    if not choice.skill:
        yield ev.Chose(side, title, choice.label)
        yield from apply_effect(position, title, choice.gain, dice, choice.success)
        return
    hero, trial = waiting_test(position, action)
    rolled = roll(trial.pool, dice)
    yield ev.Attempted(side, title, hero.id, rolled, action.spends_hope, action.choice)
    effect, story = (choice.gain, choice.success) if rolled.is_success else (choice.loss, choice.failure)
    yield from apply_effect(position, title, effect, dice, story)
    yield from drums.add(position, drums.PER_EYE * rolled.is_eye)
