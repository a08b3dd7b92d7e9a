"""Adds an author's own terrain and pictures to a scenario that `new` wrote."""

import re

import pygame

from tests.content.tiled.tmx import change, element, properties

MARSH = {"painted_like": "clear", "cost": 4, "open_to": "foot", "colour": "#ff4a6b50"}


def paint(scenario, tileset, cells):
    """Add a tileset, and put its first tile on some cells."""
    path = scenario.with_suffix(".tmx")
    change(path, " <layer", tileset + "<layer")
    data = re.search(r'csv">\n(.*?)\n</data>', path.read_text(), re.DOTALL)[1]
    rows = [row.rstrip(",").split(",") for row in data.split("\n")]
    for col, row in cells:
        rows[row][col] = "100"
    change(path, data, ",\n".join(map(",".join, rows)))


def add_marsh(scenario, cells, **changes):
    tile = element("tile", properties(**MARSH | changes), id=0, type="Marsh")
    paint(scenario, element("tileset", '<image source="terrain.png"/>' + tile, firstgid=100), cells)


def add_tile(scenario, source):
    picture(scenario.parent / source)
    tile = element("tile", element("image", source=source), id=0, type="clear")
    paint(scenario, element("tileset", tile, firstgid=100), [(2, 0)])


def picture(path, size=(56, 64), colour=(200, 0, 0)):
    surface = pygame.Surface(size)
    surface.fill(colour)
    path.parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(surface, path)
    return path
