"""The `[[forces]]` of a scenario and the `unit` objects of its map, for rule sets that place units."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Annotated, NamedTuple, TypeVar

import msgspec
from msgspec import Meta

from game.content.errors import ContentError, ErrorCollector, Keys, Problem
from game.content.name_matching import choose
from game.content.schema import Colour, Schema, Text, Turn, area_named
from game.content.tiled import LoadedMap
from game.rules.board import Board
from game.spelling import explain

MOST_UNITS = 2000
F = TypeVar("F", bound="ForceSchema")


class ForceSchema(Schema, kw_only=True):
    side: str
    type: str
    at: Annotated[list[str], Meta(min_length=1)]
    area: str = ""
    turn: Turn | None = None
    name: Text | None = None
    emblem: str = ""
    colour: Colour | None = None
    must_survive: bool = False


class Origin(NamedTuple):
    """Where a force is written: under some keys of the scenario, or else as an object of its map."""

    keys: Keys
    lead: str

    def within(self, *keys: str | int) -> "Origin":
        return self._replace(keys=(*self.keys, *keys)) if self.keys else self

    def catch(self, errors: ErrorCollector, *keys: str | int) -> AbstractContextManager[None]:
        return errors.catch(*self.within(*keys).keys, lead=self.lead)


def all_forces(
    force_type: type[F], listed: Iterable[F], map: str, loaded_map: LoadedMap, errors: ErrorCollector
) -> list[tuple[Origin, F]]:
    """The forces of a scenario and then the unit objects of its map."""
    forces = []
    for index, force in enumerate(listed):
        forces.append((Origin(("forces", index), f"[[forces]] number {index + 1}: "), force))
    if (count := sum(len(force.at) for _, force in forces) + len(loaded_map.units)) > MOST_UNITS:
        raise ContentError(f"has {count:,} units, and {MOST_UNITS:,} is the most. Take some out.")
    for unit in loaded_map.units:
        at = loaded_map.board.name(unit.hex)
        origin = Origin((), f"{map}, {unit.where}, hex {at}: ")
        try:
            table = {"type": unit.name, **unit.properties, "at": [at]}
            forces.append((origin, msgspec.convert(table, force_type, strict=False)))
        except msgspec.ValidationError as error:
            errors.add(Problem(f"{origin.lead}{explain(error, force_type)} Correct the object's properties."))
    return forces


def check_force(
    force: ForceSchema, origin: Origin, sides: Iterable[str], turns: int, board: Board, errors: ErrorCollector
) -> tuple[str, str]:
    """Check the keys that every force has. Returns its side and its area, each empty if it is wrong."""
    side = area = ""
    with origin.catch(errors, "side"):
        side = choose(force.side, sides, "side")
    with origin.catch(errors, "area"):
        area = area_named(force.area, board)
    with origin.catch(errors, "turn"):
        if force.turn and force.turn > turns:
            raise ContentError(f"it arrives on turn {force.turn}, but the last is {turns}. Bring it sooner.")
    return side, area
