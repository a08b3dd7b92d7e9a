"""What a plan asks of this turn: where each unit marches, and which cells are worth holding or winning."""

from typing import NamedTuple

from game.ai.battle.fields import Field


class March(NamedTuple):
    field: Field
    pull: int  # the value of a movement point of progress
    reason: str
    keeps_to: frozenset[int] | None = None  # the cells that it should not leave


class Post(NamedTuple):
    value: int
    reason: str


class Goals:
    def __init__(self) -> None:
        self.marches: dict[str, March] = {}  # by unit
        self.posts: dict[int, Post] = {}  # for ending the turn on a cell with troops
        self.stakes: dict[int, int] = {}  # lost with a cell, if the enemy can walk or fight his way into it
        self.prizes: dict[int, int] = {}  # for driving the enemy from a cell
        self.ladder_tops: dict[int, int] = {}  # for raising a ladder against a cell
        self.duties: dict[str, dict[int, Post]] = {}  # for one unit's ending the turn on a cell
        self.avoided: dict[int, int] = {}  # lost for each unit that ends the turn on a cell
        self.caution = 100  # percent

    def add_post(self, cell: int, value: int, reason: str) -> None:
        """Values add up, and the weightier reason is given."""
        old = self.posts.get(cell, Post(0, reason))
        if value > 0:
            self.posts[cell] = Post(old.value + value, reason if value > old.value else old.reason)
