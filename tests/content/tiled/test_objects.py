import pytest

from game.rules.board import Label
from tests.content.tiled.tmx import GROUND, element, line, objects, properties, thing, tileset


@pytest.mark.parametrize(
    "place",
    [
        thing("place", name=" Keep "),
        thing("Place", "", name="Keep", x=12, y=30, width=200, height=100),
        thing("place", "", name="Keep", x=162, y=-20, width=200, height=100, rotation=90),
        thing("place", "", name="Keep", gid=1, x=62, y=130, width=100, height=100),
        line("place", "12,30 212,30 112,130", "polygon", name="Keep"),
    ],
)
def test_a_place_counts_by_its_centre(maps, place):
    board = maps.load(GROUND, objects(place)).board
    assert [(place.name, board.name(place.hex)) for place in board.places] == [("Keep", "1,1")]


@pytest.mark.parametrize(
    ("area", "hexes"),
    [
        (thing("area", name="Camp"), "1,1"),
        (thing("deployment", "", name="Camp", x=20, y=20, width=100, height=70), "0,0 1,0 0,1 1,1"),
        (thing("area", "", name="Camp", x=28, y=32, width=56, height=96), "0,0 1,0 0,1 0,2 1,2"),
        (thing("area", "<ellipse/>", name="Camp", x=50, y=30, width=124, height=100), "0,1 1,1 2,1"),
        (thing("area", "", name="Camp", x=60, y=0, width=160, height=40, rotation=90), "0,0 0,1 0,2"),
        (line("area", "0,10 130,10 56,100", "polygon", name="Camp"), "0,0 1,0 0,1"),
        (thing("area", name="Camp") + thing("area", name=" camp", x=28, y=32), "0,0 1,1"),
    ],
)
def test_an_area_is_the_hexes_whose_centres_it_holds(maps, area, hexes):
    board = maps.load(GROUND, objects(area)).board
    assert len(board.areas) == 1
    assert " ".join(map(board.name, board.area("Camp"))) == hexes


def test_labels(maps):
    point = thing("label", properties(Size=3) + "<point/>", name="Éa", x=126, y=72, rotation=345)
    text = thing("label", "<text>The Deep</text>", name="unused", x=62, y=70, width=100, height=20)
    board = maps.load(GROUND, objects(point, text)).board
    hex = board.layout.hex(1, 1)
    assert board.labels == (Label("Éa", hex, 3, -15, (25, -12)), Label("The Deep", hex))


def test_a_unit_keeps_properties_that_pytmx_rejects(maps):
    awkward = """<properties>
      <property name="Type" value="orcs"/><property name="closed" type="bool" value="true"/>
      <property name="width" type="int" value="wide"/><property name="source">Isengard</property>
      <property name="kit" type="class" propertytype="Kit"><properties/></property>
      <property name="tags" type="list"><item value="a"/></property>
    </properties>"""
    loaded = maps.load(awkward, GROUND, objects(thing("unit", awkward, name="Uglúk")))
    [unit] = loaded.units
    assert (unit.name, loaded.board.name(unit.hex)) == ("Uglúk", "1,1")
    assert unit.where == 'object 7 "Uglúk" on layer "things"'
    assert unit.properties == {
        "type": "orcs", "closed": "true", "width": "wide", "source": "Isengard", "kit": "", "tags": "",
    }  # fmt: skip


def test_a_tile_object_inherits_from_its_tile(maps):
    tile = element("tile", properties(side="rohan", type="riders"), id=5, type="unit")
    counter = thing(None, properties(type="guards"), gid=6, width=100, height=100)
    loaded = maps.load(GROUND, objects(counter), tiles=tileset(tile, objectalignment="center"))
    [unit] = loaded.units
    assert (loaded.board.name(unit.hex), unit.properties) == ("1,1", {"side": "rohan", "type": "guards"})


@pytest.mark.parametrize("own", [{}, {"terrain": "road"}])
def test_a_unit_does_not_inherit_the_terrain_of_its_tile(maps, own):
    tile = element("tile", properties(side="rohan", Terrain="woods"), id=5)
    counter = thing("unit", properties(**own), gid=6)
    [unit] = maps.load(GROUND, objects(counter), tiles=tileset(tile)).units
    assert unit.properties == {"side": "rohan"} | own


def test_notes_are_ignored(maps):
    notes = objects(thing("reminder"), thing(None, "<text>Too long?</text>"), name="parapet")
    assert maps.load(GROUND, notes, objects(thing(None), name="Notes")) == maps.load(GROUND)


@pytest.mark.parametrize(
    "drawn",
    [objects(thing("parapit")), objects(thing(None), name="Parapets"), objects(thing(None, name="parapet"))],
)
def test_a_near_miss_gets_a_suggestion(maps, drawn):
    [warning] = maps.load(GROUND, drawn).warnings
    assert 'Did you mean "parapet"' in warning


@pytest.mark.parametrize(
    ("drawn", "words"),
    [
        (thing("place"), "no name"),
        (thing("place", name="Keep") + thing("place", name="KEEP"), "same name"),
        (thing("place", name="Keep", x=900), "off the map"),
        (thing("unit", y=-90), "off the map"),
        (thing("area", "", name="Camp", x=1, y=1, width=5, height=5), "no hex"),
        (line("area", "0,0 99,0 50,99", name="Camp"), "closed polygon"),
        (thing("label"), "no text"),
        (thing("label", properties(size=9), name="Éa"), "1, 2 or 3"),
    ],
)
def test_bad_objects_are_refused(maps, drawn, words):
    problem = maps.refusal(GROUND, objects(drawn))
    assert problem.startswith("object 7")
    assert words in problem


def point(kind, name, x=112, **values):
    return thing(kind, properties(**values) + "<point/>", name=name, x=x)


def test_a_battlefield_has_heights_lamps_and_darkness(maps):
    dais = point("area", "Dais", Height=1) + point("area", "dais", x=56)
    lamp = point("place", "Lamp", light=3, battlefield="../Fields/Hall.tmx")
    board = maps.load(
        properties(dark="true"), GROUND, objects(point("area", "Seat", height=2), dais, lamp)
    ).board
    assert {board.name(hex): height for hex, height in board.heights.items()} == {"0,1": 1, "1,1": 2}
    assert (board.places[0].light, board.places[0].battlefield) == (3, "../Fields/Hall.tmx")
    assert board.is_dark
    assert not maps.load(properties(dark="false"), GROUND).board.is_dark


@pytest.mark.parametrize(
    ("part", "cure"),
    [
        (objects(point("area", "Dais", height="high")), "a whole number from 0 to 9"),
        (objects(point("area", "Dais", height=-1)), "a whole number from 0 to 9"),
        (objects(point("area", "Dais", height=1), point("area", "Dais", height=2)), "Give them one height"),
        (objects(point("place", "Lamp", light=13)), "a whole number from 0 to 12"),
        (properties(dark="very"), "true or false"),
    ],
)
def test_a_bad_height_light_or_darkness_is_refused_with_its_cure(maps, part, cure):
    assert cure in maps.refusal(GROUND, part)
