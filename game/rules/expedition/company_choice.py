"""Choosing who sets out and what they pack."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import discovery, effects
from game.rules.expedition import events as ev
from game.rules.expedition.places import Effect, Treasure
from game.rules.expedition.position import Expedition
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.text import counted

CHOOSING_THE_COMPANY = RuleId("choosing-the-company")


def has_set_out(position: Expedition) -> bool:
    """At the Company's choice of pace, whether it has had one before."""
    return position.state.turn > 1


def is_open(position: Expedition) -> bool:
    scenario = position.scenario
    return bool(scenario.candidates or len(scenario.stores) > len(scenario.gear) > 0) and not has_set_out(
        position
    )


def standing(position: Expedition) -> do.ChooseCompany:
    """The company and gear that will set out unless others are chosen."""
    gear = position.party.gear
    heroes = tuple(hero.id for hero in position.company)
    return do.ChooseCompany(heroes, position.scenario.gear if gear is None else gear)


def packed(position: Expedition) -> list[Treasure]:
    """The gear that will be taken up with the first pace. Nothing, once it has been."""
    is_taken = has_set_out(position) or position.party.finds
    return [] if is_taken else [position.scenario.treasures[id] for id in standing(position).gear]


def candidates(position: Expedition) -> Iterator[do.ChooseCompany]:
    """Until a choice is made: the usual company, and each that differs from it in its last hero or gear."""
    if position.party.gear is None:
        scenario, usual = position.scenario, standing(position)
        yield usual
        stays = next((id for id in reversed(usual.heroes) if id not in scenario.vital), None)
        for hero in scenario.candidates:
            yield do.ChooseCompany((*(id for id in usual.heroes if id != stays), hero.id), usual.gear)
        yield from (
            do.ChooseCompany(usual.heroes, (*usual.gear[:-1], id))
            for id in scenario.stores
            if id not in usual.gear
        )


def fault(position: Expedition, action: do.ChooseCompany) -> Reason | None:
    words = next(_faults(position, action), None)
    return Reason(words, CHOOSING_THE_COMPANY) if words else None


def _faults(position: Expedition, action: do.ChooseCompany) -> Iterator[str]:
    scenario, heroes, gear = position.scenario, action.heroes, action.gear
    if not is_open(position):
        yield "The Company has set out." if has_set_out(position) else "This Company is not for choosing."
    yield from (f"There is no hero here called {id!r}." for id in heroes if id not in scenario.roster)
    yield from (f"The stores have nothing called {id!r}." for id in gear if id not in scenario.stores)
    yield from (f"{scenario.roster[id].name} must come." for id in scenario.vital if id not in heroes)
    if not len(heroes) == len(set(heroes)) == len(scenario.heroes):
        yield f"Choose {counted(len(scenario.heroes), 'hero', 'heroes')}."
    if len(set(gear)) < len(gear) or len(gear) > len(scenario.gear):
        yield f"There is room for {counted(len(scenario.gear), 'thing')} from the stores, one of each."


def choose(position: Expedition, action: do.ChooseCompany, dice: Dice) -> Iterator[Event]:
    yield ev.CompanyChosen(tuple(action.heroes))
    yield ev.Packed(position.scenario.company, tuple(action.gear))


def set_out(position: Expedition, dice: Dice) -> Iterator[Event]:
    """With the first pace the falls are dealt, and the gear is taken up."""
    if not has_set_out(position):
        yield from discovery.deal_falls(position, dice)
        for id in standing(position).gear:
            yield from effects.apply_effect(position, "Packed", Effect(treasure=id), dice)
