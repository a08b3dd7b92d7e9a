"""The colours that more than one part of the painting uses."""

from game.ui.map.paint.marks import Colour

TABLE = (23, 23, 26)
PAPER = (226, 214, 184)
INK = (46, 39, 34)
SHADOW = (26, 28, 40)

GRASS = (190, 198, 140)
EARTH = (176, 148, 104)
ROAD = (236, 216, 168)
SHALLOWS = (126, 178, 190)
DEEPS = (48, 96, 138)

STONE = (202, 194, 176)
STONE_LIT = (238, 232, 215)
STONE_DARK = (92, 88, 88)
CRAG = (128, 124, 120)
HEWN_ROCK = (54, 49, 47)

FIRE = (255, 168, 60)
FLAME_HEART = (255, 246, 206)
HALL = (186, 178, 168)
ABYSS = (6, 6, 10)
TIMBER = (150, 102, 56)
RAW_WOOD = (240, 206, 142)
IRON = (52, 52, 58)

# Each terrain as one flat colour.
TERRAIN: dict[str, Colour] = {
    "clear": (174, 182, 126),
    "road": (196, 192, 134),
    "village": (192, 170, 120),
    "woods": (76, 110, 68),
    "slope": (190, 168, 112),
    "stream": (130, 170, 160),
    "water": (84, 136, 164),
    "rock": CRAG,
    "chasm": ABYSS,
    "floor": HALL,
    "bridge": STONE,
    "rubble": (150, 138, 120),
    "stair": STONE,
    "wall": STONE,
    "tower": STONE_LIT,
    "culvert": STONE,
    "court": (200, 180, 144),
    "dike": EARTH,
    "pillar": STONE_DARK,
    "tomb": STONE_LIT,
    "fissure": (240, 110, 30),
    "daylight": STONE_LIT,
    "sky": (176, 198, 214),
}
# The same in a cross-section, where any other terrain is a lit hall.
TORCHLIT = (140, 100, 64)
SECTION_TERRAIN: dict[str, Colour] = {
    "sky": (66, 82, 126),
    "rock": (46, 42, 52),
    "water": (28, 70, 104),
    "chasm": (90, 20, 16),
    "rubble": (70, 86, 98),
    "clear": (80, 110, 76),
}
