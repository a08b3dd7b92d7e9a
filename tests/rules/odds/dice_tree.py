"""Plays one action through `rules.resolve` once for every way that its dice can fall.

The dice of one handful, `tuple(dice.roll() for ...)`, are not tried in every order. `alike` says which
throws of a handful count as the same, and one of those is played with the weight of them all.
"""

import inspect
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod


def in_order(throw):
    return throw


def in_any_order(throw):
    return tuple(sorted(throw))


by_total = sum


class RolledAgain(Exception):
    """The rules threw a roll away and began it afresh."""


class _Dice:
    """Falls as scripted and then shows 1. It notes each handful as [sides, dice]."""

    seed, salt = 0, ""

    def __init__(self, script):
        self.script, self.rolled, self.limit = script, 0, None
        self.handfuls, self._thrower = [], None

    def roll(self, sides=6):
        if self.rolled == self.limit:
            raise RolledAgain
        caller = inspect.currentframe().f_back
        if caller is self._thrower and caller.f_code.co_name == "<genexpr>":
            self.handfuls[-1][1] += 1
        else:
            self.handfuls.append([sides, 1])
        self._thrower, self.rolled = caller, self.rolled + 1
        return self.script[self.rolled - 1] if self.rolled <= len(self.script) else 1


class Play:
    """An action played on a copy of a position, only as far as its events are asked for."""

    def __init__(self, rules, position, action, script=()):
        self.action, self.before, self.after = action, position, position.copy()
        self.dice = _Dice(script)
        self._events = rules.resolve(self.after, action, self.dice)

    def __iter__(self):
        for event in self._events:
            event.apply(self.after)
            yield event

    def until(self, *kinds, again_after=None):
        """The next event of these kinds, or None. A die beyond `again_after` is a roll made again."""
        self.dice.limit = again_after
        event = next((event for event in self if isinstance(event, kinds)), None)
        self.dice.limit = None
        return event


@cache
def _throws(sides, count, alike):
    """One throw for each class of like throws, with its number of ways. All ones comes first."""
    ways, first = Counter(), {}
    for throw in product(range(1, sides + 1), repeat=count):
        ways[first.setdefault(alike(throw), throw)] += 1
    return list(ways.items())


def every_play(rules, position, action, read, alike):
    """What `read` makes of each play, with its exact chance. Rolls that are made again drop out."""
    leaves, branch = [], []  # for each handful on the branch: its throws, the one in hand, and all its ways
    while True:
        script = [die for throws, index, _ in branch for die in throws[index][0]]
        play = Play(rules, position, action, script)
        try:
            reading = read(play)
        except RolledAgain:
            reading = None
        assert play.dice.rolled >= len(script), "the same dice led to different plays"
        for sides, count in play.dice.handfuls[len(branch) :]:
            branch.append([_throws(sides, count, alike), 0, sides**count])
        if reading is not None:
            ways = prod(throws[index][1] for throws, index, _ in branch)
            leaves.append((reading, Fraction(ways, prod(every for _, _, every in branch))))
        while branch and branch[-1][1] + 1 == len(branch[-1][0]):
            branch.pop()
        if not branch:
            total = sum(chance for _, chance in leaves)
            return leaves if total == 1 else [(reading, chance / total) for reading, chance in leaves]
        branch[-1][1] += 1
