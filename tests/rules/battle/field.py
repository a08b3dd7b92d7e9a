"""A tiny battle for a test: a board from a few strings, units by stock type, and scripted dice.

    field = Field(WALL, red={"orc": put("orcs", "2,2")}, blue={"man": put("spearmen", "2,3")},
                  ladders=["2,2 2,3"], phase="melee")
    field.do(Melee, "orc", "2,3", die=6)
    assert field["man"].is_disrupted

Hexes are named "col,row", and a tunnel "col,row,below". Odd rows are shifted right, so 2,2 touches
1,3 and 2,3, and 2,3 touches 2,4 and 3,4. Red plays first, and Blue is the garrison.
"""

from msgspec.structs import replace

from game.content.battle.troops import stock_types, unit_of
from game.rules.battle.position import Battle, Ladder
from game.rules.battle.rules import BattleRules
from game.rules.battle.scenario import Army, BattleScenario
from game.rules.battle.turn import EndPhase
from game.rules.battle.units import Deed
from game.rules.board import Area, Board, Hexside
from game.rules.dice import Dice
from game.rules.hexes import Layout, neighbours
from game.rules.match import Match
from game.rules.terrains import MASONRY

LAYOUT = Layout("y", "odd")
LETTERS = {
    ".": "clear", "W": "wall", "T": "tower", "C": "culvert", "~": "stream", "w": "woods",
    "v": "village", "s": "slope", "#": "rock", "-": "-",
}  # fmt: skip


def at(name):
    col, row, *below = name.split(",")
    hex = LAYOUT.hex(int(col), int(row))
    return hex.below if below else hex


def name_of(hex):
    return LAYOUT.name(hex) + (",below" if hex.level else "")


def pair(names):
    return tuple(map(at, names.split()))


def board(*rows, parapets=None, gates=(), arches=(), areas=None):
    """Rows are letters or terrain names between spaces, and a hexside is "OUTER INNER".

    Unless `parapets` lists them, all masonry has one towards open ground in the row above.
    """
    land = Board(LAYOUT, tuple(" ".join(LETTERS.get(word, word) for word in row.split()) for row in rows))
    masonry = [hex for hex, terrain in land.terrain.items() if terrain in MASONRY]
    facing_north = [
        (outer, inner)
        for inner in masonry
        for outer in neighbours(inner)
        if outer.r < inner.r and outer in land.terrain and outer not in masonry
    ]
    kinds = dict.fromkeys(facing_north if parapets is None else map(pair, parapets), "parapet")
    kinds |= dict.fromkeys(map(pair, gates), "gate") | dict.fromkeys(map(pair, arches), "arch")
    return replace(
        land,
        hexsides=tuple(Hexside(kind, between) for between, kind in kinds.items()),
        areas=tuple(Area(name, pair(hexes)) for name, hexes in (areas or {}).items()),
    )


OPEN = board(*[". . . . . . . . . ."] * 7)
# Row 3 is a wall, with a gate into 4,3, a culvert at 6,3 and a tower at 8,3 whose arch faces 8,4.
WALL = board(
    ". . . . . . ~ . . .",
    ". . . . . . ~ . . .",
    ". . . . . . ~ . . .",
    "W W W W W W C W T W",
    ". . . . . . ~ . . .",
    ". . . . . . ~ . . .",
    ". . . . . . ~ . . .",
    gates=["4,2 4,3"],
    arches=["8,4 8,3"],
)
# The same, with houses at 1,5.
TOWN = WALL.with_terrain([at("1,5")], "village")


def put(type, where, **changes):
    """A unit of a stock type. `changes` are fields of `Unit`, such as has_ladder or grade."""
    return replace(unit_of(stock_types()[type]), hex=at(where), **changes)


def hero(where, effect, strength=1, reach=1, **changes):
    return put("leader", where, deed=Deed("A deed", effect, strength, reach), **changes)


def firethrower(where):
    return put("catapult", where, abilities=("catapult", "fire-shot"))


def scenario(land, red, blue, *, stack=3, cunning=0, break_points=(999, 999), **terms):
    """`red` and `blue` map ids to units, in counter order. `terms` are fields of `BattleScenario`."""
    sides = (
        Army(id="red", name="Red", stack=stack, break_point=break_points[0], cunning=cunning),
        Army(id="blue", name="Blue", stack=stack, break_point=break_points[1]),
    )
    armies = {"red": red, "blue": blue}
    units = tuple(replace(unit, id=id, side=side) for side in armies for id, unit in armies[side].items())
    terms = {"garrison": "blue", "turns": 20, "degrees": (10, 25)} | terms
    return BattleScenario(id="field", title="A field", sides=sides, board=land, units=units, **terms)


class ScriptedDice(Dice):
    """Falls as told. A roll that nobody expected fails the test."""

    script: tuple[int, ...] = ()

    def roll(self, sides=6):
        assert self.script, "a die was rolled that the test did not script"
        die, *rest = self.script
        self.script, self.rolled = tuple(rest), self.rolled + 1
        return die


class Field:
    """A match, begun in the middle of a turn. `ladders` are Red's, each "FOOT TOP"."""

    def __init__(self, land, red, blue, *, phase="move", side="red", turn=1, ladders=(), **terms):
        rules = BattleRules()
        opening = rules.opening(scenario(land, red, blue, **terms))
        state = opening.state
        if phase != "setup":
            state.phase, state.side, state.turn = phase, side, turn
        state.ladders = tuple(Ladder(*pair(ends), "red") for ends in ladders)
        self.match = Match(rules, Battle(opening.scenario, state), Dice(0))

    @property
    def battle(self):
        return self.match.position

    @property
    def state(self):
        return self.match.position.state

    @property
    def now(self):
        return self.state.turn, self.state.side, self.state.phase

    def __getitem__(self, id):
        return self.state.units[id]

    def where(self, id):
        return name_of(self[id].hex)

    def fate(self, id):
        return "gone" if id in self.state.lost else "disrupted" if self[id].is_disrupted else "whole"

    def do(self, kind, *words, die=None):
        """Play an action, with `die` as its roll if it needs one, and return its events."""
        seed, rolled = self.match.dice.seed, self.match.dice.rolled
        self.match.dice = ScriptedDice(seed, rolled, (die,) if die else ())
        try:
            step = self.match.play(order(kind, *words))
            assert not self.match.dice.script, "the scripted die was not rolled"
        finally:
            self.match.dice = Dice(seed, self.match.dice.rolled)
        return step

    def why_not(self, kind, *words):
        return self.match.view().why_not(order(kind, *words))

    def may(self, kind, *words):
        return self.why_not(kind, *words) is None

    def odds(self, kind, *words):
        return self.match.view().odds(order(kind, *words))

    def skip_to(self, turn, side, phase="move"):
        """End phases until then."""
        while self.now != (turn, side, phase):
            assert self.state.turn <= turn, "that phase passed by itself"
            self.do(EndPhase)


def order(kind, *words):
    """An action from its fields in words: order(Melee, "orc troll", "2,3")."""
    read = {"units": lambda ids: tuple(ids.split()), "unit": str, "side": str, "aim": str, "name": str}
    return kind(
        *(
            read.get(key, at)(word)
            for key, word in zip(kind.__struct_fields__[: len(words)], words, strict=True)
        )
    )
