from pathlib import Path

from game.rules.battle import tables
from game.rules.board import TERRAINS

MANUAL = Path(__file__).parents[3] / "docs" / "battle-rules.md"


def table(first_heading):
    """The heading and the rows of the manual's table that begins so."""
    blocks = MANUAL.read_text(encoding="utf-8").split("\n\n")
    [block] = [block for block in blocks if block.startswith(f"| {first_heading} |")]
    head, _, *rows = (tuple(cell.strip() for cell in line.split("|")[1:-1]) for line in block.splitlines())
    return head, rows


def test_the_results_table_is_the_one_played():
    head, rows = table("Die")
    assert head[1:] == tables.COLUMNS
    assert rows == [(str(die), *results) for die, results in enumerate(tables.RESULTS, 1)]


def test_the_terrain_table_is_the_one_played():
    def played(terrain):
        cost = tables.MOVE_COST.get(terrain)
        who = "none" if not cost else "foot and leaders" if terrain in tables.FOOT_ONLY else "all"
        return [str(cost or "closed"), who, "yes" if terrain in tables.BLOCKS_SIGHT else "no"]

    written = {terrain: cells for names, *cells in table("Terrain")[1] for terrain in names.split(", ")}
    assert written == {terrain: played(terrain) for terrain in TERRAINS}
