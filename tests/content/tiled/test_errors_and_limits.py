"""Every problem at once, with no cascade and no flood; and the limits."""

import pytest

from game.content.tiled import load_map
from game.files import BadFile
from tests.content.tiled.tmx import CLEAR, GROUND, element, layer, line, objects, properties, thing

PARAPET = line("parapet", "84,64 112,48 140,64")
KEEP = thing("place", name="Keep")


def test_every_problem_is_told_with_its_place(maps):
    drawn = objects(
        line("parapet", "112,48 112,112", id=1),
        line("gate", "56,16 56,48", id=2),
        thing("place", id=3),
        thing("unit", id=4, x=900),
        thing("label", id=5, y="high"),
    )
    problems = maps.problems(layer({(3, 2): 99}, fill=CLEAR), drawn)
    expected = [
        ("object 5", "not a number"),
        ('layer "ground"', "hex 3,2"),
        ("object 3", "hex 1,1"),
        ("object 1", "hex 1,1"),
        ("object 2", "0,0 and 1,0"),
        ("object 4", "hex 15,1"),
    ]
    for problem, (where, words) in zip(problems, expected, strict=True):
        assert problem.startswith(where)
        assert words in problem


def test_faulty_settings_are_told_together(maps):
    assert len(maps.problems(GROUND, width="wide", staggeraxis="z", hexsidelength=0)) == 3


@pytest.mark.parametrize(
    ("ground", "tiles"),
    [
        (GROUND, '<tileset firstgid="1" source="gone.tsx"/>'),
        (GROUND, '<tileset source="gone.tsx"/>'),
        (layer(data='<data encoding="csv">1</data>'), None),
        (layer({(1, 1): 99}, fill=CLEAR), None),
        (layer(), None),
    ],
)
def test_nothing_is_blamed_for_lying_on_ground_that_could_not_be_read(maps, ground, tiles):
    assert len(maps.problems(ground, objects(PARAPET, KEEP, thing("unit", gid=1)), tiles=tiles)) == 1


def test_one_stray_point_is_one_problem(maps):
    assert "from the nearest corner" in maps.refusal(GROUND, objects(line("parapet", "84,64 112,70 140,64")))


def test_a_fault_repeated_in_one_object_or_layer_is_one_line(maps):
    assert "(and 1 more like it)" in maps.refusal(layer(fill=CLEAR), objects(PARAPET))
    assert "(and 11 more like it)" in maps.refusal(layer(fill=99))
    assert "a.tx" in maps.refusal(GROUND, objects(*(thing(None, id=n, template="a.tx") for n in range(30))))


def test_a_flood_is_counted_and_hides_no_other_kind(maps):
    strays = [thing("unit", id=number, x=900) for number in range(50)]
    problems = maps.problems(GROUND, objects(*strays, thing("place")))
    assert len(problems) == 12
    assert "no name" in problems[0]
    assert problems[-1].startswith("40 more have the same fault")


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("<group>" * 33 + "</group>" * 33, "32 groups"),
        ("<objectgroup/>" * 500, "500 layers"),
        (objects("<object/>" * 10_001), "10,000 objects"),
        (objects(line("parapet", "0,0 " * 50_001)), "50,000 points"),
        (objects(line("area", "0,0 " * 201, "polygon")), "200 points"),
        (objects(thing("note", name="a" * 1001)), "1,000 characters"),
        (objects(thing("note", properties(a="a" * 10_001))), "10,000 characters"),
        (objects(thing("note", properties(**{f"p{n}": 1 for n in range(201)}))), "200 properties"),
        (objects(thing("label", name="a" * 301)), "300 characters"),
        ("<a/>" * 10**6, "1,000,000 tags"),
        ('<tileset firstgid="90"/>' * 500, "500 tilesets"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(maps, part, words):
    assert f"past the limit of {words}" in maps.refusal(GROUND, part)


def test_layers_are_counted_before_any_is_unpacked(maps):
    big = layer(width=400, height=400, data=element("data", "rubbish", encoding="base64", compression="zlib"))
    assert "4,000,000 cells" in maps.refusal(big * 26, width=400, height=400)


def test_a_template_counts_each_time_it_is_used(maps):
    (maps.folder / "a.tx").write_text(element("template", thing("note") + " " * 10**6), encoding="utf-8")
    assert "50,000,000 bytes" in maps.refusal(GROUND, objects(thing(None, template="a.tx") * 50))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>', "declares XML entities"),
        ('<!DOCTYPE map [<!ENTITY a SYSTEM "other.txt">]><map>&a;</map>', "declares XML entities"),
        ('<!DOCTYPE map [<!ATTLIST a b CDATA "c">]><map/>', "declares XML entities"),
        ("[" * 10**5, "nested too deeply"),
    ],
    ids=lambda value: value[:32],
)
def test_files_that_would_swell(maps, text, words):
    maps.path.write_text(text, encoding="utf-8")
    with pytest.raises(BadFile, match=words):
        load_map(maps.path)
