"""The computer's choice of an army: the seed picks a doctrine, which shares out the points."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from game.content.battle.armies.lists import NOTHING, Item, People, Purchase, Store
from game.content.battle.armies.prices import ARMIES
from game.content.battle.armies.task import Role, Task
from game.content.schema import Schema, decode_table, read_toml
from game.rules.dice import draw

_LINE = ("foot", "heavy")
# A besieger has one of each that is of use, whatever its doctrine, so that it has several ways in.
_WAYS_IN = ("ladders", "rams", "blasting-fire")
_LIKING = 4  # the most that the seed prefers one unit of an arm to another


class Doctrine(Schema, kw_only=True):
    name: str
    text: str
    needs: str = ""
    shares: dict[str, int]


class Bought(NamedTuple):
    doctrine: Doctrine
    army: dict[str, int]


@cache
def doctrines() -> dict[Role, list[Doctrine]]:
    return decode_table(dict[Role, list[Doctrine]], read_toml(ARMIES / "doctrines.toml"))


def buy(people: People, points: int, task: Task, seed: int, start: Purchase = NOTHING) -> Bought:
    """A good army for no more than so many points, which must cover `start`, the part that is settled.

    Seeds in a row go through the doctrines in turn.
    """
    arms = {"", *(item.arm for item in people.items.values() if not task.why_useless(item))}
    options = [doctrine for doctrine in doctrines()[task.role] if doctrine.needs in arms]
    doctrine = options[seed % len(options)]
    return Bought(doctrine, buy_by_shares(people, points, task, doctrine.shares, seed, start))


def buy_by_shares(
    people: People, points: int, task: Task, shares: Mapping[str, int], seed: int, start: Purchase = NOTHING
) -> dict[str, int]:
    basket = _Basket(people, points, task, seed, start)
    basket.add_from(*_LINE)
    for arm in _WAYS_IN:
        if not basket.spent[arm] and (options := basket.options(arm)):
            basket.add(min(options, key=lambda item: item.cost))
    offered = {item.arm for item in basket.useful}
    shares = {arm: share for arm, share in shares.items() if arm in offered}
    total = sum(shares.values())

    def owed(arm: str) -> int:
        return points * shares[arm] // total - basket.spent[arm]

    def fitting(arm: str) -> list[Item]:
        """Those that bring the arm nearer to its share."""
        return [item for item in basket.options(arm) if item.cost < 2 * owed(arm)]

    while behind := [arm for arm in shares if fitting(arm)]:
        basket.add_liked(fitting(min(behind, key=lambda arm: 100 * basket.spent[arm] // shares[arm])))
    basket.spend_the_rest([arm for arm in shares if arm in people.stores])
    return basket.purchase()


def fitted(
    people: People, points: int, task: Task, army: Purchase, start: Purchase = NOTHING
) -> dict[str, int]:
    """The same mix, made larger or smaller to suit the points, without what cannot or need not come."""
    basket = _Basket(people, points, task, 0, start)
    mix = [item for item in basket.useful if army.get(item.id)]
    while options := [item for item in mix if basket.can_add(item)]:
        basket.add(min(options, key=lambda item: Fraction(2 * basket.army[item.id] + 1, army[item.id])))
    return basket.purchase()


class _Basket:
    def __init__(self, people: People, points: int, task: Task, seed: int, start: Purchase) -> None:
        self.people, self.left, self.task, self.seed = people, points, task, seed
        self.useful = [item for item in people.items.values() if not task.why_useless(item)]
        self.army: Counter[str] = Counter()
        self.spent: Counter[str] = Counter()  # by arm
        self.start = Counter(start)
        for id, count in start.items():
            self.add(people.items[id], count)

    def purchase(self) -> dict[str, int]:
        return {id: self.army[id] for id in self.people.items if self.army[id]}

    def options(self, *arms: str) -> list[Item]:
        return [item for item in self.useful if item.arm in arms and self.can_add(item)]

    def add(self, item: Item, count: int = 1) -> None:
        self.army[item.id] += count
        self.spent[item.arm] += count * item.cost
        self.left -= count * item.cost

    def add_liked(self, options: list[Item]) -> None:
        """Each is bought in proportion to the seed's liking for it."""

        def claim(item: Item) -> tuple[int, int]:
            liking = 1 + draw(_LIKING, "liking", self.seed, item.id)
            return 100 * liking // (1 + 2 * self.army[item.id]), draw(100, "tie", self.seed, item.id)

        self.add(max(options, key=claim))

    def add_from(self, *arms: str) -> bool:
        if options := self.options(*arms):
            self.add_liked(options)
        return bool(options)

    def spend_the_rest(self, stores: list[str]) -> None:
        """On more troops, then on better ones, and last on stores."""
        while self.add_from(*_LINE) or self.add_from("bows"):
            pass
        line = [item for item in self.useful if item.arm in _LINE]
        while swaps := [
            (old, new)
            for old in line
            for new in line
            if self.army[old.id] > self.start[old.id] and 0 < new.cost - old.cost <= self.left
        ]:
            old, new = max(swaps, key=lambda swap: swap[1].cost - swap[0].cost)
            self.add(old, -1)
            self.add(new)
        while self.add_from(*stores):
            pass

    def can_add(self, item: Item) -> bool:
        if item.cost > self.left:
            return False
        if isinstance(item, Store):
            return self.army[item.id] < self.people.bearers(item, self.army)
        return not (item.is_unique and (self.army[item.id] or item.name in self.task.present))
