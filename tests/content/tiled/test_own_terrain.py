"""The properties by which a tile defines a terrain."""

import pytest

from tests.content.tiled.tmx import element, layer, properties, terrain, tileset


def tile(id=5, kind="marsh", **values):
    return element("tile", properties(**values), id=id, type=kind)


def test_a_tile_takes_the_definition_of_its_class(maps):
    tiles = tileset(tile(kind="Deep marsh", **{"Painted like": "Water"}) + tile(6, "deep marsh"))
    loaded = maps.load(layer(fill=7), tiles=tiles)
    assert terrain(loaded, 0, 0) == "deep-marsh" and not loaded.warnings


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"cost": "2.5"}, "whole number"),
        ({"cost": 10}, "from 1 to 9"),
        ({"open_to": "horse"}, '"foot"'),
        ({"painted_like": "wall"}, "one of: clear"),
        ({"colour": "green"}, "#4a6b50"),
        ({"fall": "true"}, "can be stood on"),
        ({"kind": "woods"}, "keep their figures"),
        ({"kind": "-"}, "class"),
    ],
)
def test_a_bad_definition_is_refused_with_its_cure(maps, values, words):
    assert words in maps.refusal(layer(fill=6), tiles=tileset(tile(**{"painted_like": "clear"} | values)))
