"""Reads the generator's data in `assets/generator`: its peoples, names and story."""

from functools import cache
from typing import Any

from game.content.schema import Schema, decode_table, read_toml
from game.files import ASSETS

DATA = ASSETS / "generator"
Table = dict[str, Any]


class Folk(Schema, kw_only=True):
    """A people as a generated battle tells of it. Its troops are in `assets/armies`."""

    name: str
    colour: str
    badge: str
    is_free: bool  # the free peoples fight the others
    storms: dict[str, int]  # how often it is the attacker, by kind of battle
    holds: dict[str, int]
    is_slow: bool = False
    cunning: int = 0
    commanders: list[Table]  # the first leads an attack, and the second a defence
    relief: str
    words: dict[str, str]
    causes: list[str]
    stems: list[str]
    strongholds: tuple[list[str], list[str]]
    halls: tuple[list[str], list[str]]


class Role(Schema, kw_only=True):
    """A kind of named feature."""

    names: list[str]
    label: int = 1  # the size of its lettering
    lies_on: str = ""
    is_place: bool = False  # a scenario can name it, even if it is no objective
    points: int = 5  # as an objective in a small battle
    points_per_turn: int = 0


class Tales(Schema, kw_only=True):
    plans: dict[str, Table]
    briefing: list[Table]
    orders: list[Table]
    story: list[Table]
    epilogues: list[Table]


@cache
def folks() -> dict[str, Folk]:
    return decode_table(dict[str, Folk], read_toml(DATA / "peoples.toml"))


@cache
def roles() -> dict[str, Role]:
    return decode_table(dict[str, Role], read_toml(DATA / "names.toml"))


@cache
def tales() -> Tales:
    return decode_table(Tales, read_toml(DATA / "story.toml"))
