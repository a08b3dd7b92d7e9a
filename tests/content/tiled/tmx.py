"""Small maps written as text. Hexes are 56x64 pixels; the centre of hex 1,1 is at 112,80."""

import shutil
from pathlib import Path

from game.content.tiled import load_map
from game.files import BadFile

# Saved by Tiled 1.8.2, but for the two templates. The "by-tiled" pictures are tmxrasterizer's.
SAMPLES = Path(__file__).parents[2] / "fixtures" / "tiled"
CLEAR, WOODS, WALL, TOWER, PLAIN = 1, 2, 3, 4, 5
TILES = """
<image width="560" height="64"/>
<tile id="0" type="clear"/><tile id="1" type="woods"/><tile id="2" type="wall"/><tile id="3" type="tower"/>
"""
MAP = {
    "orientation": "hexagonal", "width": 4, "height": 3, "tilewidth": 56, "tileheight": 64,
    "hexsidelength": 32, "staggeraxis": "y", "staggerindex": "odd",
}  # fmt: skip


def element(tag, inner="", **attributes):
    """An attribute of None is left out, and `class_` is written as `class`."""
    words = " ".join(f'{key.rstrip("_")}="{value}"' for key, value in attributes.items() if value is not None)
    return f"<{tag} {words}>{inner}</{tag}>"


def tileset(more="", **attributes):
    return element("tileset", TILES + more, **{"firstgid": 1, "name": "land", "tilecount": 10} | attributes)


def layer(cells=(), fill=0, data=None, **attributes):
    """`cells` gives gids by (column, row)."""
    gids = [dict(cells).get((col, row), fill) for row in range(3) for col in range(4)]
    data = data or element("data", ",".join(map(str, gids)), encoding="csv")
    return element("layer", data, **{"name": "ground", "width": 4, "height": 3} | attributes)


def objects(*inner, **attributes):
    return element("objectgroup", "".join(inner), **{"name": "things"} | attributes)


def thing(kind, inner="<point/>", **attributes):
    return element("object", inner, **{"id": 7, "type": kind, "x": 112, "y": 80} | attributes)


def line(kind, points, tag="polyline", **attributes):
    return thing(kind, element(tag, points=points), **{"x": 0, "y": 0} | attributes)


def properties(**values):
    return element("properties", "".join(element("property", name=k, value=v) for k, v in values.items()))


# Clear ground, with a wall in hex 1,1.
GROUND = layer({(1, 1): WALL}, fill=CLEAR)


class Maps:
    """Writes maps in a folder and loads them."""

    def __init__(self, folder):
        self.folder = folder
        self.path = folder / "test.tmx"

    def load(self, *parts, tiles=None, **attributes):
        self.path.write_text(
            element("map", (tiles or tileset()) + "".join(parts), **MAP | attributes), "utf-8"
        )
        return load_map(self.path)

    def refusal(self, *parts, **attributes):
        [problem] = self.problems(*parts, **attributes)
        return problem

    def problems(self, *parts, **attributes):
        try:
            self.load(*parts, **attributes)
        except BadFile as error:
            assert error.path == self.path
            return error.problems
        raise AssertionError("the map was accepted")


def terrain(loaded, col, row):
    return loaded.board.terrain.get(loaded.board.layout.hex(col, row))


def sides(loaded):
    return [(side.kind, *map(loaded.board.name, side.between)) for side in loaded.board.hexsides]


def copy_samples(folder):
    shutil.copytree(SAMPLES, folder, dirs_exist_ok=True)
    return folder


def change(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
