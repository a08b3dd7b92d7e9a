"""What a terrain is, and the game's own. A map may add more, and its board then holds them."""

import re
from collections.abc import Iterator
from typing import Literal

from game.rules.hexes import Record

MOST_COST = 9
MOST_GLOW = 3
MOST_OWN_TERRAINS = 100
# The terrains that can stand behind a parapet or gate.
MASONRY = frozenset({"wall", "tower", "culvert"})

OpenTo = Literal["all", "foot", "none"]


class Terrain(Record, frozen=True):
    """Its fields are also the properties by which a tile defines one in Tiled."""

    name: str
    cost: int = 1  # movement points to enter
    open_to: OpenTo = "all"  # in a battle, leaders go as foot do. Every figure and hero is on foot.
    blocks_sight: bool = False
    # Where a man's scale makes a difference. With None, the three above decide.
    figure_cost: int | None = None  # 0 if no figure can stand there
    figure_blocks_sight: bool | None = None
    passage: bool | None = None  # whether an expedition can walk it
    fall: bool = False  # whether a figure that is forced in falls to its death
    glow: int = 0  # how many hexes it lights, on a dark map
    climb: bool = False  # whether an expedition's step to or from it goes up or down
    # No rule consults these.
    painted_like: str = ""  # one of the game's terrains
    colour: str = ""  # "#rrggbb", washed over that

    def troop_cost(self, on_foot: bool = True) -> int | None:
        """None if it is closed to such troops."""
        return self.cost if self.open_to == "all" or (on_foot and self.open_to == "foot") else None

    @property
    def is_open_ground(self) -> bool:
        """Whether wheels and a charge can cross it."""
        return self.troop_cost(on_foot=False) == 1

    @property
    def step_cost(self) -> int:
        """For a figure: 0 if none can stand there."""
        return (self.troop_cost() or 0) if self.figure_cost is None else self.figure_cost

    @property
    def stops_missiles(self) -> bool:
        return self.blocks_sight if self.figure_blocks_sight is None else self.figure_blocks_sight

    @property
    def is_passage(self) -> bool:
        return self.open_to != "none" if self.passage is None else self.passage


def _masonry(name: str, blocks_sight: bool = False) -> Terrain:
    return Terrain(name, 1, "foot", blocks_sight, figure_cost=0, figure_blocks_sight=True, passage=False)


# Some have rules of their own besides, which name them: a stream is waded, a village burns, a bridge breaks.
TERRAINS = {
    terrain.name: terrain
    for terrain in (
        Terrain("clear"),
        Terrain("road"),
        Terrain("village", cost=3, blocks_sight=True, figure_cost=1, figure_blocks_sight=False),
        Terrain("woods", 3, blocks_sight=True, figure_cost=2, figure_blocks_sight=False, passage=False),
        Terrain("slope", cost=2, figure_cost=1, climb=True),
        Terrain("stream", cost=2, passage=False),
        Terrain("water", open_to="none"),
        Terrain("rock", open_to="none", blocks_sight=True),
        Terrain("chasm", open_to="none", fall=True),
        Terrain("floor"),
        Terrain("bridge"),
        Terrain("rubble", cost=2, climb=True),
        Terrain("stair", cost=2, figure_cost=1, climb=True),
        _masonry("wall"),
        _masonry("tower", blocks_sight=True),
        _masonry("culvert"),
        Terrain("court"),
        Terrain("dike", cost=3, open_to="foot", figure_cost=2, passage=False),
        Terrain("pillar", open_to="none", blocks_sight=True, passage=True),
        Terrain("tomb", open_to="none"),
        Terrain("fissure", open_to="none", fall=True, glow=2),
        Terrain("daylight", glow=1),
        Terrain("sky", open_to="none", fall=True),
    )
}
# What a map's own terrain may be painted like. Masonry would belie the rules, and sky makes a map a section.
LOOKS = tuple(name for name in TERRAINS if name not in MASONRY and name != "sky")


def definition_faults(terrain: Terrain) -> Iterator[tuple[str, str]]:
    """The cause and the cure of each thing that is wrong with a map's own terrain."""
    if terrain.name in TERRAINS:
        yield "has the name of one of the game's terrains, which keep their figures", "Give it another."
    elif not re.fullmatch(r"\w[\w'-]{0,39}", terrain.name):
        yield "has no name of letters, digits and hyphens", 'Give the tile a class, such as "marsh".'
    for key, least, most in (("cost", 1, MOST_COST), ("figure_cost", 0, MOST_COST), ("glow", 0, MOST_GLOW)):
        if (value := getattr(terrain, key)) is not None and not least <= value <= most:
            yield f"has {value} for its {key}", f'Set "{key}" to a whole number from {least} to {most}.'
    if terrain.fall and (terrain.step_cost or terrain.stops_missiles):
        cure = 'Set "open_to" to "none", and let it block no sight.'
        yield "is a fall, yet can be stood on or stops missiles", cure
    if terrain.painted_like not in LOOKS:
        yield "is painted like nothing that it may be", f'Set "painted_like" to one of: {", ".join(LOOKS)}.'
    if not re.fullmatch("(#[0-9a-f]{6})?", terrain.colour):
        yield "has a colour that cannot be read", 'Make "colour" a color property, or text such as #4a6b50.'
