"""Puts a bought army into a scenario, in place of a side's usual force."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from msgspec.structs import replace

from game.content.battle.armies.allowance import Allowance, allowance, kept_and_replaced
from game.content.battle.armies.buying import buy
from game.content.battle.armies.counters import units_of
from game.content.battle.armies.lists import Purchase
from game.content.battle.armies.placing import BUYING, placed
from game.content.errors import ContentError
from game.content.forces import MOST_UNITS
from game.content.name_matching import choose
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.board import mid_sentence
from game.rules.dice import draw
from game.rules.refusals import Refusal
from game.rules.rule_set import Scenario
from game.rules.text import capital, counted, listed

COMPUTER = "computer"
UNNAMED = "Your own"


def with_armies(scenario: Scenario, armies: Mapping[str, Purchase | str], seed: int) -> Scenario:
    """For each side that is named, a purchase or "computer". Raises `Refusal`."""
    if not armies:
        return scenario
    if not isinstance(scenario, BattleScenario):
        raise Refusal("Armies are bought only for a battle.", BUYING)
    try:
        wanted = {choose(side, scenario.enemies, "side"): army for side, army in armies.items()}
    except ContentError as error:
        raise Refusal(capital(str(error)), BUYING) from error
    # The computer buys last, so that it takes no hero whom the other side has asked for.
    for side in sorted(wanted, key=lambda side: (wanted[side] == COMPUTER, scenario.seat(side))):
        army = wanted[side]
        if army == COMPUTER:
            scenario = with_computer_army(scenario, side, seed)
        elif isinstance(army, Mapping):
            scenario = with_army(scenario, side, army)
        else:
            raise Refusal(f"An army is {COMPUTER!r}, or how many of each item by its id.", BUYING)
    return scenario


def with_computer_army(scenario: BattleScenario, side: str, seed: int) -> BattleScenario:
    allowed = _allowance(scenario, side)
    doctrine, army = buy(allowed.people, allowed.points, allowed.task, draw(10**6, "army", seed, side))
    return with_army(scenario, side, army, doctrine.name)


def with_army(scenario: BattleScenario, side: str, army: Purchase, name: str = UNNAMED) -> BattleScenario:
    """Raises `Refusal` with the first of its `faults`, or if there is no room for it."""
    allowed = _allowance(scenario, side)
    if fault := next(faults(allowed, army), None):
        raise Refusal(fault, BUYING)
    return with_units(scenario, side, units_of(allowed.people, army), name)


def faults(allowed: Allowance, army: Purchase) -> Iterator[str]:
    """Each reason that an army may not take the field."""
    people = allowed.people
    for id, number in army.items():
        if id not in people.items:
            yield f"The list of {mid_sentence(people.name)} has no {id!r}. It has {listed(people.items)}."
            return
        if type(number) is not int or not 0 <= number <= MOST_UNITS:
            yield f"The number of {id!r} must be a whole number from 0 to {MOST_UNITS:,}."
            return
    if (over := people.cost(army) - allowed.points) > 0:
        yield f"It costs {counted(over, 'point')} too much. Give something up."
    recruits = [recruit for id, recruit in people.recruits.items() if army.get(id)]
    at_hand = [*(recruit.unit for recruit in recruits), *(unit for unit in allowed.kept if not unit.arrives)]
    if not any(unit.attack for unit in at_hand):
        yield "It has no troops. Buy some."
    for recruit in recruits:
        if recruit.is_unique and recruit.name in allowed.task.present:
            yield f"{recruit.name} is in this battle already."
        elif recruit.is_unique and army[recruit.id] > 1:
            yield f"There is only one {recruit.name.removeprefix('The ')}."
    for id, store in people.stores.items():
        if (spare := army.get(id, 0) - people.bearers(store, army)) > 0:
            bearers = "catapults" if store.gives == "fire-shot" else "foot"
            yield f"{store.name}: {spare} more than there are {bearers} to carry."


def with_units(scenario: BattleScenario, side: str, units: Sequence[Unit], name: str) -> BattleScenario:
    """Any fresh counters in place of those that a side may replace, whatever they cost.

    The side has no choice of forces left. Its break point, and the losses that its story waits for,
    keep their share of the army's worth.
    """
    kept, replaced = kept_and_replaced(scenario, side)
    if not replaced:
        raise Refusal(f"The story needs all of {mid_sentence(scenario.side(side).name)} as it is.", BUYING)
    stay = [unit for unit in scenario.units if unit.side != side or unit in kept]
    stay = [replace(unit, choice="") if unit.side == side else unit for unit in stay]
    if len(stay) + len(units) > MOST_UNITS:
        raise Refusal(f"A battle has at most {MOST_UNITS:,} units. Buy fewer and better.", BUYING)
    taken = {unit.id for unit in stay}
    ids = (id for number in count(1) if (id := f"{side}-{number}") not in taken)
    bought = placed(scenario, [replace(unit, id=next(ids)) for unit in units], replaced, stay)
    before, after = (sum(unit.worth for unit in (*kept, *force)) for force in (replaced, bought))

    def in_proportion(worth: int) -> int:
        return max(1, (worth * after + before // 2) // before)

    old = scenario.side(side)
    new = replace(
        old,
        army_name=name,
        break_point=in_proportion(old.break_point),
        cunning=max(old.cunning, sum(unit.has_blasting_fire for unit in bought)),
    )
    return replace(
        scenario,
        sides=tuple(new if other is old else other for other in scenario.sides),
        units=(*stay, *bought),
        choices=tuple(choice for choice in scenario.choices if choice.side != side),
        story=tuple(
            replace(entry, number=in_proportion(entry.number))
            if (entry.trigger, entry.side) == ("losses", side)
            else entry
            for entry in scenario.story
        ),
    )


def _allowance(scenario: BattleScenario, side: str) -> Allowance:
    if allowed := allowance(scenario, side):
        return allowed
    lack = "has no troops that its story can spare" if scenario.side(side).people else "names no `people`"
    raise Refusal(f"{scenario.side(side).name} cannot buy an army here: the side {lack}.", BUYING)
