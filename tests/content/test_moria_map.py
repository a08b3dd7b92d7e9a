from collections import deque

import pytest

from game.content.tiled import load_map
from game.files import MAPS
from game.rules.hexes import neighbours

CLOSED = ("rock", "chasm", "water", "sky")
PLACES = {
    "Dimrill Dale": "1 Mounds of Azanulbizar, 2 Dimrill Gate, 3 Dimrill Stair, 4 Dimrill Door",
    "Old Moria": "5 The First Hall, 6 Durin's Bridge, 7 The Second Hall, 8 Bottomless Chasm",
    "The Dwarrowdelf": "9 King's Road, 10 King's Hall, 11 City Gate, 12 Chamber of Mazarbul",
    "The Upper Levels": "13 The High Cistern, 14 The Gatehouse, 15 The Great Gallery, 16 Tower of Durin",
    "The Deeps": "17 The Armouries, 18 Caves of Thrym Thistlebeard, 19 The Ledge of Woe, 20 Wailing Stairs, "
    "21 Den of Forgotten Stars, 22 Mithril Vein, 23 Foundation of Stone",
    "The Road": "a Halls of the Roadwardens (a), b Halls of the Roadwardens (b), "
    "c Halls of the Roadwardens (c), 24 Great West Cave, 25 West Gate",
    "West Moria": "26 The Imperishable Hall, 27 The Doors of Durin, 28 The Mansions of Thrain I",
}


@pytest.fixture(scope="module")
def board():
    loaded = load_map(MAPS / "moria.tmx")
    assert loaded.warnings == ()
    return loaded.board


def steps_from_the_doors(board, shut=()):
    [start] = [place.hex for place in board.places if place.mark == "27"]
    steps, pending = {start: 0}, deque([start])
    while pending:
        here = pending.popleft()
        for there in neighbours(here):
            if there not in steps and there not in shut and board.terrain.get(there, "rock") not in CLOSED:
                steps[there] = steps[here] + 1
                pending.append(there)
    return steps


def test_the_places_are_in_their_regions(board):
    found = sorted((place.region, f"{place.mark} {place.name}") for place in board.places)
    assert len(found) == 31
    assert found == sorted(
        (region, place) for region, places in PLACES.items() for place in places.split(", ")
    )


def test_each_place_lies_in_a_hall_of_its_own(board):
    halls = [board.area(place.name) for place in board.places]
    assert all(
        place.hex in hall and 2 <= len(hall) <= 12 for place, hall in zip(board.places, halls, strict=True)
    )
    assert len(set().union(*halls)) == sum(map(len, halls))


def test_there_is_a_way_to_every_place_and_lair(board):
    reached = set(steps_from_the_doors(board))
    assert reached == {hex for hex, terrain in board.terrain.items() if terrain not in CLOSED}
    assert reached >= {place.hex for place in board.places}
    assert reached >= {hex for area in board.areas for hex in area.hexes}


@pytest.mark.parametrize("shut", [("6", "4"), ("6", "8"), ("4", "8")])
def test_the_gate_has_three_approaches(board, shut):
    at = {place.mark: place.hex for place in board.places}
    assert at["2"] in steps_from_the_doors(board, {at[mark] for mark in shut})
