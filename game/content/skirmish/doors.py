"""Builds a skirmish's doors from the map's door hexsides and the scenario's [[doors]]."""

from itertools import chain

from msgspec.structs import replace

from game.content.errors import ContentError, ErrorCollector
from game.content.name_matching import choose
from game.content.schema import MOST_OF_A_KIND
from game.content.skirmish.schema import DoorSchema
from game.rules.board import Board
from game.rules.hexes import Hex, distance
from game.rules.skirmish.scenario import Doorway


def read_doors(doors: tuple[DoorSchema, ...], board: Board, errors: ErrorCollector) -> tuple[Doorway, ...]:
    """Door hexsides that meet at a corner make one door, and a place names the door nearest to it."""
    groups: list[list[tuple[Hex, Hex]]] = []
    sides = [side.between for side in board.hexsides if side.kind == "door"]
    if len(sides) > MOST_OF_A_KIND:
        raise ContentError(f"has a map with more than {MOST_OF_A_KIND} door hexsides. Take some out.")
    for side in sides:
        joined = [group for group in groups if any(_meet(side, other) for other in group)]
        groups = [group for group in groups if group not in joined] + [[*chain(*joined), side]]
    doorways = [Doorway(name="The door", hexsides=tuple(group)) for group in groups]
    places = {place.name: place.hex for place in board.places}
    for number, door in enumerate(doors):
        with errors.catch("doors", number, "place"):
            name = choose(door.place, places, "place on the map")
            at = places[name]
            near = [(distance(at, hex), n) for n, group in enumerate(groups) for hex in chain(*group)]
            if not near or min(near)[0] > 1:
                cure = "Put the place on a hex beside one."
                raise ContentError(f"there is no door at {name!r}, hex {board.name(at)}. {cure}")
            index = min(near)[1]
            doorways[index] = replace(
                doorways[index], name=name, starts_open=door.open, opens_from=door.opens_from or 0
            )
    return tuple(doorways)


def _meet(first: tuple[Hex, Hex], second: tuple[Hex, Hex]) -> bool:
    return all(distance(a, b) < 2 for a in first for b in second)
