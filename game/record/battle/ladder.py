"""Reads a run's figures from `assets/run.toml`."""

from functools import cache
from typing import Annotated

from msgspec import Meta

from game.content.schema import Schema, decode_table, read_toml
from game.files import ASSETS
from game.saves.record_file import RUN_LENGTH


class Rung(Schema, kw_only=True):
    name: str
    kind: str
    size: str
    enemy: tuple[int, int]  # by the seat of the player


class Rank(Schema, kw_only=True):
    name: str
    attack: int = 0
    armour: int = 0
    grade: int = 0


class Ladder(Schema, kw_only=True):
    unreplaced: int
    bounties: tuple[int, int, int]
    least_purse: int
    rungs: Annotated[tuple[Rung, ...], Meta(min_length=RUN_LENGTH, max_length=RUN_LENGTH)]
    ranks: tuple[Rank, ...]

    def rank(self, sieges: int) -> Rank | None:
        """Of one who has survived so many."""
        return self.ranks[min(sieges, len(self.ranks)) - 1] if sieges else None


@cache
def ladder() -> Ladder:
    return decode_table(Ladder, read_toml(ASSETS / "run.toml"))
