"""Maps that are painted as battlefields."""

import random
import re
import shutil

import pygame
import pytest
from msgspec.structs import replace
from pygame import Vector2

from game.content.battlefield_art import props, styles
from game.content.tiled import load_board, load_map
from game.files import MAPS
from game.rules.board import OFF_MAP, Area, Board, Place
from game.rules.hexes import Layout, neighbours
from game.rules.skirmish.terrain import Ground, Obstacles
from game.rules.terrains import TERRAINS
from game.ui.map.paint.battlefield import drops, stairs
from game.ui.map.paint.battlefield.battlefield_marks import BattlefieldMarks, flat_colour
from game.ui.map.paint.battlefield.props import standing
from game.ui.map.paint.battlefield.site import Site
from game.ui.map.paint.marks import render
from game.ui.map.paint.painting import Painting
from game.ui.map.paint.terrain_layout import Land

LAYOUT = Layout("y", "odd")
RADIUS = 10


def row_of(*terrains, **fields):
    """Three rows alike."""
    return Board(LAYOUT, (" ".join(terrains),) * 3, **fields)


def column(col):
    return tuple(LAYOUT.hex(col, row) for row in range(3))


def site_of(board):
    land = Land(board)
    return Site(land, land.style)


def brightness(board, *cols):
    """Of the middle of each of these hexes of the middle row."""
    painting, surface = Painting(board), pygame.Surface((120, 50), depth=32)
    painting.draw(surface, (0, 0), RADIUS, hurry=False)
    middles = (painting.land.centre(LAYOUT.hex(col, 1)) * RADIUS for col in cols)
    return [sum(pygame.transform.average_color(surface, (at - (4, 4), (8, 8)))[:3]) for at in middles]


@pytest.mark.parametrize("style", ["ember", "ice", "shore"])
def test_higher_ground_is_lighter_and_deep_water_darker_than_shallow(style):
    board = row_of("floor", "floor", "floor", "stream", "water", "water", style=style)
    dais = Area("Dais", column(0) + column(1)[::2], height=1)
    high, low, shallow, deep = brightness(replace(board, areas=(dais,)), 0, 2, 3, 5)
    assert high > low + 30
    assert shallow > deep + 100


def test_every_style_tells_heights_and_depths_apart():
    dais = Area("Dais", column(0), height=1)
    for style in styles():
        site = site_of(row_of("floor", "floor", "stream", "water", areas=(dais,), style=style))
        high, low, shallow, deep = (sum(flat_colour(site, column(col)[1])) for col in range(4))
        assert high > low + 60 and shallow > deep + 150, style


def test_a_map_with_no_style_is_a_battlefield_only_if_it_has_heights_or_lamps():
    plain = row_of("floor", "floor")
    assert Land(plain).style is None
    assert Land(replace(plain, areas=(Area("Dais", column(0), height=1),))).style is styles()["hall"]
    lit = replace(plain, places=(Place("Lamp", column(0)[0], light=2),))
    assert site_of(lit).props(column(0)[0]) == [props()["candles"]]


@pytest.mark.parametrize("id", ["wailing-stairs", "tower", "gatehouse"])
def test_cliffs_are_painted_just_where_the_rules_have_edges(id):
    board = load_board(MAPS / "battlefields" / f"{id}.tmx")
    site, ground = site_of(board), Ground(board, Obstacles())
    for hex in ground.floor:
        if all(other in ground.floor for other in neighbours(hex)):
            assert any(drops.cliffs(site, hex)) == any(ground.drop(hex, other) for other in neighbours(hex))


@pytest.mark.parametrize(("raised", "uphill"), [(0, -1), (2, 1)])
def test_a_stair_points_uphill(raised, uphill):
    site = site_of(row_of("floor", "stair", "floor", areas=(Area("Top", column(raised), height=1),)))
    assert Vector2(1, 0).rotate(stairs.uphill(site, column(1)[1])) == Vector2(uphill, 0)


def test_every_prop_is_drawn_on_its_terrain_and_on_no_other():
    hex = column(1)[1]
    for name, prop in props().items():
        places = (Place("Here", hex, art=name),)
        site = site_of(row_of("floor", prop.terrain or "floor", "floor", places=places, style="hall"))
        picture = render(standing(site, hex), pygame.Rect(-10, -20, 80, 70), RADIUS)
        assert picture.get_bounding_rect().w > 3, name
        elsewhere = site_of(row_of("floor", "court", "floor", places=places, style="hall"))
        assert elsewhere.props(hex) == ([] if prop.terrain else [prop])


def test_a_style_names_only_props_that_suit_their_places():
    for style in styles().values():
        uses = {"pillar": [style.pillar], "woods": [style.woods], "rock": style.on_walls, "": style.on_floors}
        assert all(props()[name].terrain == terrain for terrain, names in uses.items() for name in names)


@pytest.mark.parametrize(("axis", "style"), [("x", "royal"), ("y", "mine")])
def test_any_terrain_at_any_height_can_be_painted(axis, style):
    rng, names = random.Random(1), [*(name for name in TERRAINS if name != "sky"), OFF_MAP]
    rows = tuple(" ".join(rng.choices(names, k=8)) for _ in range(7))
    board = Board(Layout(axis, "even"), rows, style=style)
    areas = tuple(Area(f"Level {n}", tuple(rng.sample(sorted(board.terrain), 6)), n) for n in (1, 2, 9))
    marks = BattlefieldMarks(Land(replace(board, areas=areas)), styles()[style])
    assert all(marks.marks(hex) for hex in board.terrain)


@pytest.mark.parametrize(
    ("right", "written", "words"),
    [
        ("mine", "mines", 'Did you mean "mine"?'),
        ("ore-cart", "orecart", 'Did you mean "ore-cart"?'),
        ("ore-cart", "waggon", "one of anvil, "),
        ("rails", "throne", 'Paint that hex as "pillar".'),
    ],
)
def test_a_wrong_style_or_prop_is_warned_of_with_its_cure(tmp_path, right, written, words):
    for tiles in MAPS.glob("terrain.*"):
        shutil.copy(tiles, tmp_path)
    text = (MAPS / "battlefields" / "mithril-vein.tmx").read_text("utf-8").replace("../", "")
    (tmp_path / "map.tmx").write_text(text.replace(f'value="{right}"', f'value="{written}"'), "utf-8")
    [warning] = load_map(tmp_path / "map.tmx").warnings
    assert words in warning


def test_the_manual_names_every_style_and_prop():
    page = (MAPS.parent / "docs" / "maps.md").read_text("utf-8")
    assert {*styles(), *props()} <= set(re.findall(r"`([\w-]+)`", page))
