from game.rules.hill.rules import HillScenario

from game.content.schema import ScenarioSchema, parse_hex
from game.rules.rule_set import Side


class HillSchema(ScenarioSchema, kw_only=True):
    hill: str
    starts: tuple[str, str]


def build(id, table, loaded_map, source):
    board = loaded_map.board
    sides = Side(id="red", name="Red", colour="#aa3333"), Side(id="grey", name="Grey")
    starts = {side.id: parse_hex(board, start) for side, start in zip(sides, table.starts, strict=True)}
    hill = parse_hex(board, table.hill)
    return HillScenario(id=id, title=table.title, sides=sides, board=board, hill=hill, starts=starts)


SCHEMA = HillSchema
