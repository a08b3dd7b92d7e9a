"""The armies that a player has bought and kept under a name."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.saves.json_file import JsonFile

_Name = Annotated[str, Meta(min_length=1, max_length=80)]
_Count = Annotated[int, Meta(ge=0, le=2000)]


class KeptArmy(msgspec.Struct, forbid_unknown_fields=True):
    name: _Name
    people: _Name
    items: Annotated[dict[_Name, _Count], Meta(max_length=100)]


class KeptArmies(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    armies: tuple[KeptArmy, ...] = ()


ARMIES = JsonFile("armies", KeptArmies)
