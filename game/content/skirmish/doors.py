"""A skirmish's doors: from the map's door hexsides and the scenario's [[doors]]."""

from msgspec.structs import replace

from game.content.errors import ContentError, ErrorCollector
from game.content.schema import MOST_OF_A_KIND, Schema, Turn, choose
from game.rules.board import Board
from game.rules.hexes import Hex, distance
from game.rules.skirmish.scenario import Doorway


class DoorSchema(Schema, kw_only=True):
    place: str
    open: bool = False
    opens_from: Turn | None = None


def read_doors(doors: tuple[DoorSchema, ...], board: Board, errors: ErrorCollector) -> tuple[Doorway, ...]:
    """Door hexsides that meet at a corner make one door, and a place names the door nearest to it."""
    groups: list[list[tuple[Hex, Hex]]] = []
    sides = [side.between for side in board.hexsides if side.kind == "door"]
    if len(sides) > MOST_OF_A_KIND:
        raise ContentError(f"has a map with more than {MOST_OF_A_KIND} door hexsides. Take some out.")
    for side in sides:
        joined = [
            group
            for group in groups
            if any(all(distance(a, b) < 2 for a in side for b in other) for other in group)
        ]
        groups = [group for group in groups if group not in joined] + [
            [*(other for group in joined for other in group), side]
        ]
    doorways = [Doorway(name="The door", hexsides=tuple(group)) for group in groups]
    places = {place.name: place.hex for place in board.places}
    for number, door in enumerate(doors):
        with errors.catch("doors", number, "place"):
            name = choose(door.place, places, "place on the map")
            near = [
                (distance(places[name], hex), n)
                for n, group in enumerate(groups)
                for side in group
                for hex in side
            ]
            if not near or min(near)[0] > 1:
                at = board.name(places[name])
                raise ContentError(
                    f"there is no door at {name!r}, hex {at}. Put the place on a hex beside one."
                )
            index = min(near)[1]
            doorways[index] = replace(
                doorways[index], name=name, starts_open=door.open, opens_from=door.opens_from or 0
            )
    return tuple(doorways)
