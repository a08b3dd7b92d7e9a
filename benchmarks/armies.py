"""Whether the prices are fair and the computer buys well, between captains.

An army of one type spends all its points on it, and on the stores that the computer would have bought.
It fights the computer's choice from the same list, at each seat of three small battles in turn, so an army
as good as the computer's wins half. Types with the same figures are one row. Any that wins more than a
third of its first games gets a closer look, on further seeds, and is judged by those alone.
"""

from collections.abc import Iterator
from functools import partial

from army_trials import GROUNDS, allowance_for, fight, ground
from games import CAPTAINS, for_each_seed, play, winning_seat
from reporting import Options, Table, main, share

from game.content.battle.armies.allowance import Allowance
from game.content.battle.armies.buying import buy
from game.content.battle.armies.lists import TROOPS, Purchase, Recruit, people, people_ids, shelf_of
from game.content.battle.armies.muster import with_computer_army
from game.content.battle.armies.prices import extras, figure_terms
from game.rules.dice import draw

SEATS = [(name, seat) for name in GROUNDS for seat in (0, 1)]
FIRST_LOOK, CLOSER_LOOK = 18, 60
MOST = 55
ROLES = ("besieger", "garrison", "field")
Offer = tuple[str, str]  # a people's id and a recruit's


def types() -> list[list[Offer]]:
    """Every unit that can do harm by itself, grouped by its figures."""
    alike: dict[str, list[Offer]] = {}
    for id in people_ids():
        for recruit in people(id).recruits.values():
            if recruit.unit.attack or (recruit.unit.fire and recruit.unit.move):
                key = f"{figure_terms(recruit.unit)}{extras(recruit.unit)}{recruit.unit.kind}"
                alike.setdefault(key, []).append((id, recruit.id))
    return list(alike.values())


def computers(allowed: Allowance, seed: int, seat: int) -> Purchase:
    return buy(allowed.people, allowed.points, allowed.task, draw(10**6, "army", seed, seat)).army


def all_of(recruit: Recruit, allowed: Allowance, usual: Purchase, is_supported: bool) -> Purchase:
    """It has the stores of the computer's `usual` army and, if it is supported, its heroes and engines."""
    listed, items = allowed.people, allowed.people.items
    army = {id: count for id, count in usual.items() if is_supported and shelf_of(items[id]) != TROOPS}
    stores = [store for store in listed.stores.values() if store.id in usual and store.suits(recruit.unit)]
    army |= {store.id: usual[store.id] for store in stores}
    if not recruit.unit.is_foot:
        army = {id: count for id, count in army.items() if id in listed.recruits or id == "fire-shot"}
    army[recruit.id] = army.get(recruit.id, 0) + (allowed.points - listed.cost(army)) // recruit.cost
    for store in stores:
        army[store.id] = min(army[store.id], army[recruit.id])
    for store in stores:  # what is left over buys more
        more = (allowed.points - listed.cost(army)) // store.cost
        army[store.id] = min(army[store.id] + more, army[recruit.id])
    return army


def one_type_game(offers: list[Offer], is_supported: bool, seed: int) -> tuple[str, bool]:
    """The role of the army of one type, and whether it wins."""
    name, seat = SEATS[seed % len(SEATS)]
    people_id, recruit = offers[seed // len(SEATS) % len(offers)]
    allowed = [allowance_for(name, each, people_id) for each in (0, 1)]
    armies = [computers(allowed[each], seed, each) for each in (0, 1)]
    armies[seat] = all_of(people(people_id).recruits[recruit], allowed[seat], armies[seat], is_supported)
    battle = fight(name, [(people_id, army) for army in armies], seed)
    assert battle.state.outcome
    return allowed[seat].task.role, battle.state.outcome.winner == battle.scenario.sides[seat].id


def one_type(options: Options) -> Table:
    return _against_the_computer(options, types(), is_supported=False)


def one_type_supported(options: Options) -> Table:
    """A harder test: the troops are of one type of foot, with the computer's heroes and engines."""
    foot = [offers for offers in types() if _recruits(offers)[0].unit.is_foot]
    return _against_the_computer(options, foot, is_supported=True)


def _recruits(offers: list[Offer]) -> list[Recruit]:
    return [people(id).recruits[recruit] for id, recruit in offers]


def _against_the_computer(options: Options, kinds: list[list[Offer]], is_supported: bool) -> Table:
    yield "troops", "cost", "games", "beats the computer's choice", *(f"as {role}" for role in ROLES)
    first = range(options.seed, options.seed + FIRST_LOOK)
    closer = range(first.stop, first.stop + (options.games or CLOSER_LOOK))
    for offers in kinds:
        game, recruits = partial(one_type_game, offers, is_supported), _recruits(offers)
        games = for_each_seed(game, first, options.jobs)
        if 3 * sum(won for _, won in games) > len(games):
            games = for_each_seed(game, closer, options.jobs)
        by_role = ([won for played, won in games if played == role] for role in ROLES)
        yield (
            ", ".join(dict.fromkeys(recruit.name for recruit in recruits)),
            str(recruits[0].cost),
            str(len(games)),
            share((won for _, won in games), most=MOST),
            *(f"{sum(wins)} of {len(wins)}" for wins in by_role),
        )


def bought_game(name: str, seats: tuple[int, ...], seed: int) -> int | None:
    scenario = ground(name)
    for seat in seats:
        scenario = with_computer_army(scenario, scenario.sides[seat].id, seed)
    return winning_seat(play(scenario, CAPTAINS, seed))


def bought_battles(options: Options) -> Table:
    yield "scenario", "games", "the first side wins if it alone buys", "if the second does", "if both do"
    seeds = options.seeds(40)

    def cells(name: str) -> Iterator[str]:
        for seats in ((0,), (1,), (0, 1)):
            winners = for_each_seed(partial(bought_game, name, seats), seeds, options.jobs)
            yield share(winner == 0 for winner in winners)

    for name in options.scenarios or ("deeping-wall", "great-gate", "dimrill-gate"):
        yield name, str(len(seeds)), *cells(name)


if __name__ == "__main__":
    main(__doc__, one_type, one_type_supported, bought_battles)
