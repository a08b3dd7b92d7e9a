"""The figures of the battle rules, read by the rules, the odds and the screen alike."""

from typing import Literal

STREAM_ATTACK = 1
TUNNEL_COST = 1
COLLAPSED_COST = 2

Result = Literal["-", "D", "½E", "E"]
COLUMNS = ("1-2", "1-1", "2-1", "3-1", "4-1", "5-1", "6-1", "7-1", "8-1")
# One row for each modified die, from 1 to 7.
RESULTS: tuple[tuple[Result, ...], ...] = (
    ("-", "-", "-", "-",  "D",  "D",  "D",  "½E", "E"),
    ("-", "-", "-", "-",  "D",  "D",  "½E", "½E", "E"),
    ("-", "-", "D", "D",  "D",  "D",  "½E", "E",  "E"),
    ("-", "D", "D", "D",  "½E", "½E", "E",  "E",  "E"),
    ("-", "D", "D", "½E", "½E", "E",  "E",  "E",  "E"),
    ("D", "D", "D", "½E", "E",  "E",  "E",  "E",  "E"),
    ("D", "D", "E", "E",  "E",  "E",  "E",  "E",  "E"),
)  # fmt: skip
MOST_SHOOTERS = 4
# How many player turns after the present one a D lasts.
MELEE_DISRUPTION = 2
OTHER_DISRUPTION = 1
WORTH_OF_A_GRADE = 3
WAY_ROUND = 10  # hexes from a blocked entry within which late reinforcements may appear

RAISE_COST = 2
THROW_DOWN_ON = 4
THROW_DOWN_MANNED_ON = 5
GATE_POINTS = 4
HEAVY_BLOW_ON = 5
COLLAPSE_ON = 5
COLLAPSE_WITHIN = 2
BLAST_COLUMN = COLUMNS.index("6-1")

LEAST_CATAPULT_RANGE = 3
STONE_DAMAGE = (0, 0, 0, 1, 1, 2)  # to a wall, gate or engine, for each face of the die
WALL_POINTS = 3
IGNITE_ON = 3
FIRE_TURNS = 3
FIRE_POINTS = 4  # each turn
QUENCH_ON = 4
OIL_COLUMN = COLUMNS.index("4-1")
OIL_DAMAGE: dict[Result, int] = {"½E": 1, "E": 2}  # to an engine
SHORE_ON = 3
CHARGE_HEXES = 2
CHARGE_BONUS = 2
RALLY_ON = 6  # the die plus the leader's grade


def column(strength: int, armour: int) -> int | None:
    """The index in COLUMNS, rounded for the defender, or None below 1-2.

    >>> COLUMNS[column(10, 3)], COLUMNS[column(3, 4)], COLUMNS[column(40, 1)], column(2, 5)
    ('3-1', '1-2', '8-1', None)
    """
    if 2 * strength < armour:
        return None
    return min(strength // armour, len(COLUMNS) - 1)


def shifted(column: int, shift: int) -> int:
    return max(0, min(column + shift, len(COLUMNS) - 1))


def result(column: int, die: int) -> Result:
    return RESULTS[die - 1][column]
