"""Sorts a map's objects by class, and reads its places, labels and units."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from game.content.errors import ErrorCollector, MapError
from game.content.name_matching import fold, near_miss
from game.content.tiled.document import Shape
from game.content.tiled.grid import Grid
from game.content.tiled.hexsides import HEXSIDE_KINDS
from game.content.tiled.limits import LABEL
from game.content.tiled.properties import whole_number
from game.content.tiled.terrain import TerrainMap
from game.content.tiled.xml_attributes import quoted
from game.rules.board import BRIGHTEST_LIGHT, Label, Place
from game.rules.hexes import Hex

# Each class that an author may type, and what it makes.
CLASSES = {name: name for name in (*HEXSIDE_KINDS, "place", "label", "area", "unit")} | {"deployment": "area"}


@dataclass(frozen=True)
class MapUnit:
    """A `unit` object, for a scenario to make sense of. `where` locates it in an error message."""

    name: str
    hex: Hex
    properties: dict[str, str]
    where: str


def classify(shapes: Iterable[Shape], errors: ErrorCollector) -> dict[str, list[Shape]]:
    """The objects of each class. The rest are the author's notes."""
    classes: dict[str, list[Shape]] = {name: [] for name in CLASSES.values()}
    for shape in shapes:
        typed = (shape.kind,) if shape.kind else shape.layer_kinds
        kind = next((CLASSES[fold(name)] for name in typed if fold(name) in CLASSES), None)
        if shape.geometry == "text" and not shape.kind and kind != "label":
            continue
        if kind:
            classes[kind].append(shape)
        else:
            _warn_if_misspelt(shape, typed, errors)
    return classes


@lru_cache(maxsize=64)
def _class_meant(name: str) -> str | None:
    return near_miss(name, CLASSES)


def _warn_if_misspelt(shape: Shape, typed: tuple[str, ...], errors: ErrorCollector) -> None:
    """Warn of an ignored object that was probably meant to have a known class."""
    for name in typed:
        if meant := _class_meant(name):
            cause = f"it is ignored, as {quoted(name)} is not a known class"
            errors.warn(shape.where, cause, f'Did you mean "{meant}"?')
            return
    if not shape.kind and fold(shape.name) in HEXSIDE_KINDS:
        cure = f'Did you mean "{fold(shape.name)}" as its class?'
        errors.warn(shape.where, "it is ignored, as it has no class", cure)


def read_places(shapes: Iterable[Shape], ground: TerrainMap, errors: ErrorCollector) -> tuple[Place, ...]:
    seen: dict[str, Shape] = {}
    places = []
    for shape in shapes:
        with errors.catch():
            name = name_of(shape, "place", ground.grid)
            first = seen.setdefault(fold(name), shape)
            if first is not shape:
                cause = f"this place, {ground.grid.at_hex(shape.centre)}, has the same name as {first.where}"
                errors.error(shape.where, cause, "Rename one.")
            mark, region, art, battlefield = (
                checked_label(shape.properties.get(key, ""), shape.where)
                for key in ("mark", "region", "art", "battlefield")
            )
            light = whole_number(shape.properties, "light", BRIGHTEST_LIGHT, shape.where) or 0
            places.append(Place(name, _hex(shape, ground), mark, region, art, battlefield, light))
    return tuple(places)


def read_units(shapes: Iterable[Shape], ground: TerrainMap, errors: ErrorCollector) -> tuple[MapUnit, ...]:
    units = []
    for shape in shapes:
        with errors.catch():
            units.append(MapUnit(shape.name, _hex(shape, ground), shape.properties, shape.where))
    return tuple(units)


def read_labels(shapes: Iterable[Shape], grid: Grid, errors: ErrorCollector) -> tuple[Label, ...]:
    labels = []
    for shape in shapes:
        with errors.catch():
            label = _label(shape, grid)
            if grid.spans(label.hex):
                labels.append(label)
            else:
                errors.warn(shape.where, "this label is off the map, and is ignored", "Move it onto a hex.")
    return tuple(labels)


def _label(shape: Shape, grid: Grid) -> Label:
    text = " ".join((shape.text or shape.properties.get("text") or shape.name).split())
    size = shape.properties.get("size", "2")
    if not text:
        raise MapError(
            shape.where, f"this label, {grid.at_hex(shape.centre)}, has no text", "Give it a name."
        )
    if size not in ("1", "2", "3"):
        raise MapError(shape.where, f"this label's size is {quoted(size)}", "Make it 1, 2 or 3.")
    hex = grid.hex_at(shape.centre)
    (x, y), (hex_x, hex_y) = shape.centre, grid.centre(hex)
    shift = round(100 * (x - hex_x) / grid.width), round(100 * (y - hex_y) / grid.height)
    angle = (round(shape.rotation) + 180) % 360 - 180
    return Label(checked_label(text, shape.where), hex, int(size), angle, shift)


def name_of(shape: Shape, kind: str, grid: Grid) -> str:
    name = shape.name or shape.text
    if not name:
        raise MapError(shape.where, f"this {kind}, {grid.at_hex(shape.centre)}, has no name", "Give it one.")
    return checked_label(name, shape.where)


def checked_label(text: str, where: str) -> str:
    """Text that will be drawn on the map, checked for length."""
    LABEL.check(len(text), where)
    return text


def _hex(shape: Shape, ground: TerrainMap) -> Hex:
    hex = ground.grid.hex_at(shape.centre)
    if not ground.at(hex):
        cause = f"it is off the map, {ground.grid.at_hex(shape.centre)}"
        raise MapError(shape.where, cause, "Move it onto a painted hex.")
    return hex
