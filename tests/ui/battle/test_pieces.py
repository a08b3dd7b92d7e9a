"""Every unit of a stack can be seen and pointed at, and nothing covers it."""

from itertools import combinations

import pygame
import pytest
from msgspec.structs import replace
from pygame import Rect, Surface, Vector2

from game.rules.board import Label
from game.ui.battle import pieces
from game.ui.map import geometry
from game.ui.map.camera import ZOOMS, Camera
from game.ui.map.fading_names import draw_place_names
from game.ui.map.layers import Layer, Recording
from game.ui.map.map_view import MapView
from game.ui.map.paint.terrain_layout import Land
from tests.rules.battle.field import OPEN, WALL, Field, at, put
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

FAR = {"far": put("spearmen", "1,5")}


@pytest.fixture(scope="module")
def canvas():
    pygame.display.init()
    return Desk().app.canvas


@pytest.fixture
def look(canvas):
    """A blank view with hex 4,3 in its middle."""

    def view_of(radius=33):
        camera = Camera(geometry.bounds(WALL))
        camera.viewport, camera.radius = canvas.surface.get_rect(), radius
        camera.centre = geometry.centre(WALL.layout, at("4,3"))
        view = MapView(canvas, camera, WALL.layout)
        view.canvas = canvas.on(Surface(canvas.surface.size, depth=32))
        return view

    return view_of


def stack(where, troops, leaders=0, prefix=""):
    units = {f"{prefix}orc{n}": put("orcs", where) for n in range(troops)}
    return units | {
        f"{prefix}chief{n}": put("leader", where, name="Chief of the Hills") for n in range(leaders)
    }


def pictures(view, battle, **emphasis):
    """The pixels of each unit, but for its rim."""
    pieces.draw_map_features(view, battle)
    pieces.draw_forces(view, battle, pieces.Emphasis(**emphasis))
    return {
        unit.id: pygame.image.tobytes(view.surface.subsurface(rect.inflate(-10, -4)), "RGB")
        for hex in {unit.hex for unit in battle.state.units.values()}
        for unit, rect in pieces.unit_rects(view, battle, hex)
    }


@pytest.mark.parametrize("radius", ZOOMS)
@pytest.mark.parametrize(("troops", "leaders"), [(1, 0), (3, 0), (3, 2), (12, 1)])
def test_in_a_crowd_each_unit_has_its_own_place_in_its_own_hex(look, radius, troops, leaders):
    hexes = ("4,2", "5,2", "4,1")
    red = {id: unit for hex in hexes for id, unit in stack(hex, troops, leaders, hex).items()}
    battle, view = Field(WALL, red, FAR, ladders=["4,2 3,3"], stack=12).battle, look(radius)
    pieces.draw_forces(view, battle, pieces.Emphasis())
    placed = [entry for hex in hexes for entry in pieces.unit_rects(view, battle, at(hex))]
    assert {unit.id for unit, _ in placed} == red.keys()
    assert not any(a.colliderect(b) for (_, a), (_, b) in combinations(placed, 2))
    for unit, rect in placed:
        assert pieces.unit_at(view, battle, Vector2(rect.center)) == unit
        assert geometry.hex_at(view.layout, (rect.center - view.offset) / radius) == unit.hex
    assert pieces.unit_at(view, battle, view.centre(at("1,1"))) is None


@pytest.mark.parametrize("radius", [33, 54, 90])
@pytest.mark.parametrize(
    "change", [{"disrupted_until": 9}, {"has_ladder": True}, {"has_blasting_fire": True}, {"attack": 7}]
)
def test_a_unit_shows_its_own_state_and_no_other_does(look, radius, change):
    red = stack("4,2", 3, 1)
    before = pictures(look(radius), Field(OPEN, red, FAR).battle)
    after = pictures(look(radius), Field(OPEN, red | {"orc1": put("orcs", "4,2", **change)}, FAR).battle)
    assert [id for id in before if before[id] != after[id]] == ["orc1"]


def test_the_tunnel_does_not_wear_the_disruption_of_the_wall_above(look):
    red, view = {"sapper": put("orcs", "6,3,below")}, look()
    fit, shaken = (
        Field(WALL, red, {"man": put("spearmen", "6,3", disrupted_until=n)}).battle for n in (0, 9)
    )
    before, after = pictures(view, fit), pictures(look(), shaken)
    assert (before["sapper"] == after["sapper"], before["man"] == after["man"]) == (True, False)
    for id, where in (("sapper", "6,3,below"), ("man", "6,3")):
        assert pieces.unit_at(view, fit, pieces.place_of(view, fit, at(where))).id == id


def test_only_the_unit_on_a_ladder_is_marked(look):
    battle = Field(WALL, stack("2,2", 3), FAR, ladders=["2,2 2,3"]).battle
    battle.change_ladder(at("2,2"), at("2,3"), chosen="orc1")
    shown = pictures(look(), battle)
    assert shown["orc0"] == shown["orc2"] != shown["orc1"]


def test_a_fallen_ladder_shows_beside_a_full_stack(look):
    battle, view = Field(WALL, stack("2,2", 3, 1), FAR).battle, look()
    battle.state.fallen_ladders = (at("2,2"),)
    pieces.draw_map_features(view, battle)
    ladder = view.covered[-1]
    assert pygame.transform.average_color(view.surface, ladder)[0] > 30
    assert ladder.collidelist([rect for _, rect in pieces.unit_rects(view, battle, at("2,2"))]) < 0


def test_the_points_of_a_battered_gate_cover_no_unit(look):
    battle = Field(WALL, stack("4,2", 3, 1), stack("4,3", 2, 1, "blue")).battle
    battle.state.gates = (replace(battle.state.gates[0], points=1),)
    pieces.draw_forces(view := look(), battle, pieces.Emphasis())
    *stacks, tag = view.covered
    assert len(stacks) == 2
    assert tag.collidelist(stacks) < 0
    assert pygame.transform.average_color(view.surface, tag)[0] > 100


def test_selected_ready_spent_obliged_and_target_all_look_different(look):
    battle, seen = Field(OPEN, stack("4,2", 1), FAR).battle, set()
    states = [
        {},
        {"targets": [at("4,2")]},
        *({key: ["orc0"]} for key in ("selected", "ready", "spent", "obliged")),
    ]
    for emphasis in states:
        pictures(view := look(), battle, **emphasis)
        seen.add(
            pygame.image.tobytes(
                view.surface.subsurface(Rect(view.centre(at("4,2")), (0, 0)).inflate(60, 60)), "RGB"
            )
        )
    assert len(seen) == len(states)


def test_a_moving_stack_looks_like_a_standing_one(look):
    battle, standing, moving = Field(OPEN, stack("4,2", 3, 1), FAR).battle, look(), look()
    pieces.draw_forces(standing, battle, pieces.Emphasis(hidden=["far"]))
    pieces.draw_stack(moving, battle, battle.stack(at("4,2")), pieces.place_of(moving, battle, at("4,2")))
    assert pygame.image.tobytes(moving.surface, "RGB") == pygame.image.tobytes(standing.surface, "RGB")


def test_a_place_name_fades_only_while_a_piece_is_near(look):
    view = look()
    land = Land(replace(OPEN, labels=(Label(text="The Green", hex=at("4,3")),)))

    def opacity(*hexes):
        covered = [Rect(land.centre(at(hex)) * view.radius, (0, 0)).inflate(48, 40) for hex in hexes]
        names = Layer(None, lambda view: draw_place_names(land, "day", view, covered))
        [(picture, *_)] = Recording(names, view, Rect(0, 0, 900, 900)).pictures
        return pygame.transform.average_color(picture)[3]

    assert opacity("4,3") < opacity() / 3
    assert opacity("4,0") == opacity()
