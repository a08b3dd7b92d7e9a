"""Turns a purchase into counters, with its stores handed out, and counters back into a purchase."""

from collections import Counter
from collections.abc import Iterable

from game.content.battle.armies.lists import People, Purchase, Recruit, Store, Table, unit_from
from game.content.battle.armies.prices import cost_of, extras
from game.rules.battle.units import Unit


def forces_of(people: People, army: Purchase) -> list[Table]:
    """A table of [[forces]] keys for each counter, in the list's order. It lacks only a side and a place."""
    recruits = [recruit for id, recruit in people.recruits.items() for _ in range(army.get(id, 0))]
    forces, loads = [dict(recruit.force) for recruit in recruits], [0] * len(recruits)
    for id, store in people.stores.items():
        for index in _bearers(store, army.get(id, 0), recruits, loads):
            loads[index] += 1
            if store.gives in ("ladder", "blasting_fire"):
                forces[index][store.gives] = True
            else:
                forces[index]["abilities"] = [*forces[index].get("abilities", ()), store.gives]
    return forces


def units_of(people: People, army: Purchase) -> list[Unit]:
    """The counters, with no id, side or place."""
    return [unit_from(force) for force in forces_of(people, army)]


def purchase_like(people: People, units: Iterable[Unit]) -> dict[str, int]:
    """The nearest that a list comes to some counters. It leaves out any of a class that the list lacks."""
    army: Counter[str] = Counter()
    for unit in units:
        options = [
            recruit
            for recruit in people.recruits.values()
            if (recruit.unit.kind, recruit.unit.is_engine) == (unit.kind, unit.is_engine)
            and (not recruit.is_unique or (recruit.name == unit.name and not army[recruit.id]))
        ]
        if options:
            recruit = min(options, key=lambda recruit: _unlikeness(recruit.unit, unit))
            army[recruit.id] += 1
            carried = (store for store in people.stores.values() if store.gives in extras(unit))
            army.update(store.id for store in carried if store.suits(recruit.unit))
    return dict(+army)


def _unlikeness(listed: Unit, unit: Unit) -> tuple[int, bool, int]:
    gaps = (listed.attack - unit.attack, listed.armour - unit.armour, listed.move - unit.move)
    return sum(map(abs, gaps)), listed.name != unit.name, abs(cost_of(listed) - cost_of(unit))


def _bearers(store: Store, count: int, recruits: list[Recruit], loads: list[int]) -> list[int]:
    """Spread evenly through those who suit it best: the least laden, and archers last."""
    ranks: dict[tuple[bool, int], list[int]] = {}
    for index, recruit in enumerate(recruits):
        if store.suits(recruit.unit):
            ranks.setdefault((recruit.unit.is_archer, loads[index]), []).append(index)
    chosen: list[int] = []
    for _, rank in sorted(ranks.items()):
        wanted = min(count - len(chosen), len(rank))
        chosen += (rank[-1 - step * len(rank) // wanted] for step in range(wanted))
    return chosen
