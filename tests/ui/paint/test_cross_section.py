"""Maps with sky, which are painted as cross-sections, and the printed map."""

from itertools import combinations
from random import Random

import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface

from game.content.tiled import load_map
from game.files import MAPS
from game.rules.board import Board, Label, Place
from game.rules.hexes import Layout
from game.rules.terrains import TERRAINS
from game.ui.map import geometry
from game.ui.map.paint import place_markers, place_names
from game.ui.map.paint.cross_section import chunk_layers
from game.ui.map.paint.cross_section.layout import SectionLayout
from game.ui.map.paint.cross_section.place_pictures import load_pictures
from game.ui.map.paint.cross_section.section_marks import SectionMarks
from game.ui.map.paint.painting import Painting
from game.ui.map.paint.terrain_layout import Land
from game.ui.screenshots import map_picture

LAYOUT = Layout("y", "odd")
KEY = {"'": "sky", "#": "rock", "_": "floor", "/": "stair"}
MINE = Board(
    LAYOUT,
    tuple(
        " ".join(KEY[cell] for cell in row)
        for row in ("''''''''", "'''##'''", "########", "#__#####", "#___/###", "####/__#", "########")
    ),
)


@pytest.fixture(scope="module")
def moria():
    return load_map(MAPS / "moria.tmx").board


def around(board, hex, radius=20):
    picture = Surface((2 * radius, 2 * radius))
    x, y = geometry.centre(board.layout, hex) * radius
    Painting(board).draw(picture, (round(x) - radius, round(y) - radius), radius, hurry=False)
    return picture


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def test_sky_makes_a_section_where_rows_are_level():
    assert Land(MINE).is_section
    assert not Land(replace(MINE, layout=Layout("x", "odd"))).is_section
    assert not Land(replace(MINE, rows=MINE.rows[2:])).is_section


def test_two_rows_of_floor_are_a_room_and_one_is_a_passage():
    [room] = SectionLayout(Land(MINE)).rooms
    assert sorted(map(MINE.name, room.hexes)) == ["1,3", "1,4", "2,3", "2,4", "3,4"]


def test_a_stair_that_meets_two_hexes_of_a_floor_is_one_flight():
    flights = SectionLayout(Land(MINE)).flights
    assert [(MINE.name(upper), MINE.name(lower)) for upper, lower in flights] == [("4,4", "4,5")]


def test_moria_has_three_peaks(moria):
    assert len(SectionLayout(Land(moria)).peaks) == 3


def test_ground_is_brighter_than_rock():
    floor, rock = (
        pygame.transform.average_color(around(MINE, LAYOUT.hex(*cell))) for cell in ((2, 4), (2, 6))
    )
    assert floor[0] > 2 * rock[0]


def test_chunks_join_without_a_seam(moria):
    joined, area = Surface((256, 256)), Rect(1408, 128, 256, 256)
    Painting(moria).draw(joined, area.topleft, 32, hurry=False)
    across = chunk_layers.paint(SectionMarks(Land(moria)), area, 32)
    errors = [abs(a - b) for a, b in zip(pixels(joined), pixels(across), strict=True)]
    assert sum(error > 12 for error in errors) < len(errors) / 1000


def test_every_place_in_moria_has_its_picture(moria):
    assert {place.art for place in moria.places} == set(load_pictures())


def test_art_is_drawn_at_its_place_and_unknown_art_is_left_out():
    hex = LAYOUT.hex(2, 4)
    bare, tomb, unknown = (
        pixels(around(replace(MINE, places=(Place("Here", hex, art=art),)), hex))
        for art in ("", " Tomb", "?")
    )
    assert bare == unknown != tomb


def test_no_names_overlap_in_moria(moria):
    land = Land(moria)
    boxes = [name.box for _, name in place_markers.placed(land)]
    assert len(boxes) == 31 and all(box and land.bounds.contains(box) for box in boxes)
    boxes += [place_names.extent(land, label) for label in place_names.labels(land)]
    assert not any(a.inflate(-0.1, -0.1).colliderect(b) for a, b in combinations(boxes, 2))


def test_a_label_with_a_places_name_says_where_the_name_goes():
    there = LAYOUT.hex(5, 2)
    land = Land(replace(MINE, places=(Place("Hall", LAYOUT.hex(2, 4), "1"),), labels=(Label("Hall", there),)))
    [(_, name)] = place_markers.placed(land)
    assert land.centre(there).distance_to(name.box.center) < 0.01
    assert place_names.labels(land) == []


def test_marked_places_are_printed_with_a_legend_and_a_title_in_a_box():
    def printed(name="Hall", region="Deeps", title=""):
        board = replace(MINE, places=(Place(name, LAYOUT.hex(2, 4), "1", region),), title=title)
        sheet = map_picture(board, (480, 270))
        return pixels(sheet.subsurface(0, 0, 480, 225)), pixels(sheet.subsurface(0, 230, 480, 40))

    land, legend = printed()
    assert printed(region="Heights")[1] != legend != printed(name="Vault")[1]
    titled_land, titled_legend = printed(title="A Mine")
    assert titled_land != land and titled_legend == legend


@pytest.mark.parametrize("seed", range(12))
def test_any_jumble_can_be_printed(seed):
    rng = Random(seed)
    kinds = ["sky", *rng.sample(list(TERRAINS), rng.randint(0, 5))]
    columns, rows = rng.randint(1, 9), rng.randint(1, 7)
    places = tuple(
        Place(rng.choice(("", "\0", "A hall " * 9)) + f"({i})", LAYOUT.hex(0, 0), str(i), str(i % 9), art)
        for i, art in enumerate(rng.sample(sorted(load_pictures()), rng.randint(1, 12)))
    )
    terrain = tuple(" ".join(rng.choices(kinds, k=columns)) for _ in range(rows))
    size = rng.choice(((1, 1), (30, 200), (240, 135)))
    assert map_picture(Board(LAYOUT, terrain, places=places, title="\0A"), size).size == size
