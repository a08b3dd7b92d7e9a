"""Chooses the painters of each hex of a city. Any hex that a city leaves alone has the country's."""

from collections.abc import Callable, Iterator

from game.rules.hexes import Hex
from game.rules.terrains import MASONRY
from game.ui.map.paint import buildings, ground, masonry, water
from game.ui.map.paint.city import farmland, harbour, houses, ramparts, siege_scars, streets
from game.ui.map.paint.city.landmarks import LANDMARKS
from game.ui.map.paint.marks import Mark
from game.ui.map.paint.terrain_layout import Land

Painters = tuple[Callable[[Land, Hex], Iterator[Mark]], ...]

EVERYWHERE: dict[str, Painters] = {
    "village": (houses.town_houses,),
    "wall": (ramparts.wall,),
    "tower": (ramparts.wall, ramparts.tower),
    "culvert": (ramparts.wall, masonry.culvert),
    "water": (water.open_water, harbour.shipping),
}
WITHIN_THE_WALLS: dict[str, Painters] = {
    "court": (streets.flagstones,),
    "road": (streets.flagstones, streets.street),
    "rubble": (streets.flagstones, buildings.rubble),
}
OUTSIDE: dict[str, Painters] = {
    "clear": (farmland.tufts,),
    "court": (harbour.quay,),
    "rubble": (siege_scars.burnt_farm,),
    "dike": (siege_scars.trench,),
}
PAVED = MASONRY | {"village", "stair", *WITHIN_THE_WALLS}


def is_paved(land: Land, hex: Hex) -> bool:
    return hex in land.city.spurs or (land[hex] in PAVED and land.city.tier(hex) > 0)


def painters(land: Land, hex: Hex, country: Painters) -> Painters:
    """All that paint a hex in the open air, but for its hexsides and the grid."""
    name = land[hex]
    if hex in land.city.spurs:
        return (streets.ground,)
    if land.city.tier(hex):
        chosen = EVERYWHERE.get(name) or WITHIN_THE_WALLS.get(name, country)
    elif name == "rubble" and land.beside(hex, MASONRY):
        chosen = country
    else:
        chosen = (farmland.fields, *(EVERYWHERE.get(name) or OUTSIDE.get(name, country)))
    if landmark := LANDMARKS.get(land.city.art.get(hex, "")):
        chosen = (*chosen, landmark)
    if not is_paved(land, hex):
        return (ground.wash, *chosen)
    is_outer_wall = name in MASONRY and land.city.tier(hex) == 1
    return (ground.wash, streets.ground, *chosen) if is_outer_wall else (streets.ground, *chosen)
