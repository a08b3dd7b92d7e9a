"""What the army page is opened with, and the army on it as it changes."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.content.battle.armies.advice import doubts
from game.content.battle.armies.allowance import Allowance
from game.content.battle.armies.counters import units_of
from game.content.battle.armies.lists import NOTHING, Item, Purchase, Store
from game.content.battle.armies.muster import faults
from game.content.battle.armies.task import Task
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.refusals import Refusal


class Order(NamedTuple):
    """An army and its name."""

    army: Purchase
    name: str
    text: str = ""  # the idea behind it, if the computer bought it


class Shop(NamedTuple):
    title: str
    scenario: BattleScenario  # for the side's colours, and the enemy
    side: str
    allowed: Allowance
    first: Order
    done: Callable[[Order], object]  # after which the page goes back
    usual: Order | None = None  # which stands for `allowed.replaced` as they are
    set_up: Callable[[Purchase], Sequence[Unit]] | None = None  # gives each counter its turn, or refuses
    least: Purchase = NOTHING  # veterans, who cannot be sold
    barred: Mapping[str, str] = {}  # why some heroes cannot come, by id

    @property
    def task(self) -> Task:
        """The allowance's, with the barred heroes counted as taken."""
        task, items = self.allowed.task, self.allowed.people.items
        return task._replace(present=task.present | {items[id].name for id in self.barred})


class Review(NamedTuple):
    """All that the page says of an army."""

    units: Sequence[Unit]
    points_left: int
    faults: list[str]
    doubts: list[str]


def review(shop: Shop, order: Order) -> Review:
    allowed, army = shop.allowed, order.army
    if order is shop.usual:
        return Review(allowed.replaced, 0, [], [])
    found = list(faults(allowed, army))
    units: Sequence[Unit] = [replace(unit, side=shop.side) for unit in units_of(allowed.people, army)]
    try:
        units = shop.set_up(army) if shop.set_up else units
    except Refusal as refusal:
        found.append(str(refusal))
    advice = list(doubts(allowed, army, units)) if units else []
    return Review(units, allowed.points - allowed.people.cost(army), found, advice)


def most_of(shop: Shop, army: Purchase, item: Item) -> int:
    """The most that the page lets an army have. It may go over its points, for a while."""
    if isinstance(item, Store):
        return shop.allowed.people.bearers(item, army)
    if item.is_unique:
        return int(item.name not in shop.task.present)
    return shop.allowed.points // item.cost + 1


def with_count(shop: Shop, army: Purchase, item: Item, count: int) -> Purchase:
    """Stores go back when there is nobody left to carry them."""
    changed = {**army, item.id: max(shop.least.get(item.id, 0), min(count, most_of(shop, army, item)))}
    for id, store in shop.allowed.people.stores.items():
        changed[id] = min(changed.get(id, 0), most_of(shop, changed, store))
    return {id: number for id, number in changed.items() if number}
