"""Three sieges that the weights were not fitted on. Red attacks from the north."""

from game.rules.battle.rules import BattleRules
from game.rules.battle.scenario import Objective
from game.rules.hexes import neighbours
from game.rules.match import Match
from tests.rules.battle.field import LAYOUT, at, board, name_of, put, scenario

# Each letter's terrain, and how many walls it is behind or on.
GROUND = {
    ".": ("clear", 0), "~": ("stream", 0), "w": ("woods", 0), "W": ("wall", 1), "C": ("culvert", 1),
    ",": ("court", 1), "=": ("stream", 1), "V": ("wall", 2), ";": ("court", 2), "#": ("rock", 9),
}  # fmt: skip


def fortress(plan, gates):
    rows = [row.split() for row in plan.strip().splitlines()]
    depth = {
        LAYOUT.hex(col, number): GROUND[letter][1]
        for number, row in enumerate(rows)
        for col, letter in enumerate(row)
    }
    parapets = [
        f"{name_of(outer)} {name_of(inner)}"
        for inner in depth
        for outer in neighbours(inner)
        if depth.get(outer, 9) < depth[inner] < 9
    ]
    terrain = (" ".join(GROUND[letter][0] for letter in row) for row in rows)
    return board(*terrain, parapets=parapets, gates=gates)


def army(letter, *groups):
    """Each group is a stock type, the hexes of its units, and any changes to them."""
    units = [put(type, hex, **dict(*changes)) for type, hexes, *changes in groups for hex in hexes.split()]
    return {f"{letter}{number}": unit for number, unit in enumerate(units)}


def begin(scenario, seed):
    return Match.begin(BattleRules(), scenario, seed)


def held(**places):
    return tuple(Objective(f"The {name}", at(hex), points, "blue") for name, (hex, points) in places.items())


def two_rings():
    """A citadel inside a town wall, with a king whose death loses the battle."""
    plan = """
        . . . . . . . . . . . . . . .
         . . . . . . . . . . . . . . .
        . . w . . . . . . . . . . . .
         . . . . . . . . . . . w . . .
        . . . . . . . . . . . . . . .
         . . . W W W W W W W W W . . .
        . . . W , , , , , , , , W . .
         . . W , , , , , , , , , W . .
        # # # , , , V V V V , , , # #
         # # # , , V ; ; ; V , , # # #
        # # # # # # # ; ; # # # # # #
    """
    red = army(
        "r",
        ("uruk-hai", "4,1 6,1 8,1 10,1 7,0", {"has_ladder": True}),
        ("orcs", "4,1 6,1 8,1 10,1 5,0 5,0 9,0 9,0"),
        ("orc-archers", "4,1 6,1 8,1 10,1"),
        ("ram", "7,0"),
        ("leader", "6,1", {"grade": 2}),
    )
    blue = army(
        "b",
        ("spearmen", "4,5 6,5 8,5 10,5"),
        ("axemen", "7,5 6,7 8,7"),
        ("guards", "7,8"),
        ("archers", "6,5 8,5"),
        ("leader", "7,5", {"grade": 2, "name": "The king", "must_survive": True}),
        ("leader", "8,5"),
    )
    land = fortress(plan, ["7,4 7,5", "8,7 8,8"])
    objectives = held(Market=("7,6", 15), Citadel=("7,10", 25))
    return scenario(land, red, blue, objectives=objectives, turns=12, break_points=(75, 999))


def gorge():
    """A wall with a culvert, and a narrow pass behind it."""
    plan = """
        # . . . . . . ~ . . . . #
         # . . . . . . ~ . . . . #
        # . . . . . . ~ . . w . #
         # . . . . . . ~ . . . . #
        # . . . . . . ~ . . . . #
         # W W W W W W C W W W W #
        # , , , , , , = , , , , #
         # # , , , , , = , , , # #
        # # # , , , , , , , # # #
         # # # # , # # # # # # # #
        # # # # , # # # # # # # #
         # # # , , , # # # # # # #
        # # # , , , # # # # # # #
    """
    red = army(
        "r",
        ("orcs", "2,1 4,1 9,1 10,1", {"has_ladder": True}),
        ("uruk-hai", "2,1 4,1 9,1 5,0 5,0"),
        ("uruk-hai", "6,0", {"has_blasting_fire": True}),
        ("orc-archers", "2,1 4,1 9,1"),
        ("troll", "8,0"),
        ("leader", "4,1"),
    )
    blue = army(
        "b",
        ("dwarf-axes", "3,5 7,5 5,7 8,7"),
        ("dwarf-spears", "5,5 9,5"),
        ("dwarf-archers", "5,5 9,5"),
        ("leader", "7,5", {"grade": 2}),
    )
    objectives = held(Yard=("5,7", 10), Hoard=("4,12", 30))
    return scenario(fortress(plan, []), red, blue, objectives=objectives, turns=10, cunning=1)


def twin_forts():
    """Two forts, and riders who come to relieve them."""
    plan = """
        . . . . . . . . . . . . . . . . . .
         . . . . . . . . . . . . . . . . . .
        . . . . . . . . . . . . . . . . . .
         . . . . . . . . w . . . . . . . . .
        . . . . . . . . . . . . . . . . . .
         . . W W W . . . . . . . W W W . . .
        . . W , , W . . . . . . W , , W . .
         . . W , W . . . . . . . W , W . . .
        . . . W W . . . . . . . . W W . . .
         . . . . . . . . . . . . . . . . . .
    """
    red = army(
        "r",
        ("uruk-hai", "7,1 8,1 9,1 10,1", {"has_ladder": True}),
        ("dunlendings", "7,1 8,1 9,1 10,1 8,0 8,0"),
        ("orc-archers", "7,1 8,1 9,1"),
        ("ram", "9,0"),
        ("leader", "8,1", {"grade": 2}),
    )
    blue = army(
        "b",
        ("spearmen", "3,5 4,5 12,5 13,5"),
        ("axemen", "3,6 14,6"),
        ("archers", "4,5 12,5"),
        ("leader", "4,5"),
        ("riders", "8,9 8,9 9,9", {"arrives": 6}),
    )
    objectives = held(West=("3,7", 15), East=("13,7", 15))
    return scenario(fortress(plan, ["6,6 5,6", "11,6 12,6"]), red, blue, objectives=objectives, turns=10)
