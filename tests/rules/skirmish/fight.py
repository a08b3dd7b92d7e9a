"""A tiny skirmish for a test: a board from a few strings, figures by their scores, and scripted dice.

    fight = Fight(red=man("2,3", E), blue=man("3,3", W)).calls("red")
    fight.do(Strike, "red", "blue", dice=(3, 3, 3, 4, 4))
    assert fight["blue"].wounds == 8

Hexes are named "col,row". Odd rows are shifted right, so 3,3 touches 3,2, 4,2, 3,4 and 4,4. A figure whose
id begins with "red" is Red's, and any other Blue's. It is Red's move, and Blue's comes next.

Each side also has a slow figure lying in a cell of its own, so that no death ends the game and no turn runs
out before the test has looked at it.
"""

import re

from msgspec.structs import replace

from game.content.schema import FORMAT
from game.content.skirmish.figure_types import build_design, stock_armoury, stock_types
from game.rules.board import Area, Board, Hexside
from game.rules.dice import Dice
from game.rules.hexes import Layout
from game.rules.match import Match
from game.rules.rule_set import apply_events
from game.rules.skirmish import events as ev
from game.rules.skirmish import options
from game.rules.skirmish.actions import ChooseFirst, EndPhase, Pass
from game.rules.skirmish.default_choices import hold_default
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figure_design import Design, build_figure
from game.rules.skirmish.rules import SkirmishRules
from game.rules.skirmish.scenario import SkirmishScenario, SkirmishSide
from game.rules.skirmish.spells import SPELLS

LAYOUT = Layout("y", "odd")
LETTERS = {
    ".": "floor",
    "#": "rock",
    "O": "pillar",
    "T": "tomb",
    "C": "chasm",
    "=": "bridge",
    "r": "rubble",
    "W": "water",
    "w": "stream",
    "S": "stair",
}
E, SE, SW, W, NW, NE = range(6)
HIT, MISS = (3, 3, 2), (6, 5, 5)
ARMOURY = stock_armoury(FORMAT)
_ONLOOKERS = ("red-onlooker", "blue-onlooker")


def at(name):
    return LAYOUT.hex(*map(int, name.split(",")))


def board(*rows, doors=(), areas=None, heights=None):
    """Rows of letters, and the hexes at each height. Two rows are added for the onlookers' cells."""
    return Board(
        LAYOUT,
        tuple(
            " ".join(LETTERS.get(letter, letter) for letter in row.split())
            for row in (*rows, "# # # #", ". # . #")
        ),
        tuple(Hexside("door", tuple(map(at, pair.split()))) for pair in doors),
        areas=tuple(Area(name, tuple(map(at, hexes.split()))) for name, hexes in (areas or {}).items())
        + tuple(Area(f"Level {n}", tuple(map(at, hexes.split())), n) for n, hexes in (heights or {}).items()),
    )


HALL = board(*[". " * 20] * 7)


def man(
    where, facing=E, weapons="broadsword", *, st=12, dx=12, iq=10, armour="", shield="", spells=(), **changes
):
    """`changes` are fields of `Figure`, such as posture or ma."""
    made = Design(
        name="Man",
        st=st,
        dx=dx,
        iq=iq,
        weapons=tuple(weapons.split()),
        armour=armour,
        shield=shield,
        spells=spells,
    )
    return replace(build_figure(made, ARMOURY, "", "", at(where), facing), **changes)


def wizard(where, facing=E, weapons="staff", **changes):
    return man(where, facing, weapons, **{"st": 16, "iq": 14, "spells": tuple(SPELLS)} | changes)


def troll(where, facing=E, **changes):
    return man(where, facing, "troll-club", **{"st": 30, "dx": 9, "ma": 8, "is_large": True} | changes)


def watcher(where, facing=E, **changes):
    fields = {"st": 40, "is_large": True, "is_aquatic": True, "abilities": ("grip",)}
    return man(where, facing, "tentacle", **fields | changes)


def balrog(where, facing=E, **changes):
    return troll(where, facing, **{"st": 60, "dx": 13, "abilities": ("fear",)} | changes)


def scenario(land, figures, *, red_exit="", must_escape=0, turns=30, red=None, blue=None, **terms):
    """`red` and `blue` are further fields of each side."""
    armoury = ARMOURY
    return SkirmishScenario(
        id="fight",
        title="A fight",
        sides=(
            SkirmishSide(id="red", name="Red", exit=red_exit, must_escape=must_escape, **red or {}),
            SkirmishSide(id="blue", name="Blue", **blue or {}),
        ),
        board=land,
        turns=turns,
        weapons=tuple(armoury.weapons.values()),
        protections=tuple(armoury.protections.values()),
        creature=build_design("wolf", stock_types()["wolf"], armoury),
        figures=tuple(
            replace(figure, id=id, name=id.capitalize(), side="red" if id.startswith("red") else "blue")
            for id, figure in figures.items()
        ),
        **terms,
    )


class ScriptedDice(Dice):
    """Falls as told. Ties in adjDX go in the order listed, and an unscripted initiative to Red."""

    script: tuple[int, ...] = ()
    unscripted: int = 0

    def roll(self, sides=6):
        self.rolled += 1
        if sides != 6:
            return 1
        if not self.script:
            self.unscripted += 1
            return 1 + self.unscripted % 2
        die, *rest = self.script
        self.script = tuple(rest)
        return die


class Fight:
    def __init__(self, land=HALL, *, terms=None, has_onlookers=True, **figures):
        if has_onlookers:
            for col, id in zip((0, 2), _ONLOOKERS, strict=True):
                figures[id] = man(f"{col},{len(land.rows) - 1}", weapons="", dx=-9, posture="prone")
        self.match = Match.begin(SkirmishRules(), scenario(land, figures, **terms or {}), 0)
        self.happen(ev.TurnBegan(1), ev.FirstChosen("red"))
        self._begin_movement("red")

    @property
    def skirmish(self):
        return self.match.position

    @property
    def state(self):
        return self.match.position.state

    def __getitem__(self, id):
        return self.skirmish[id]

    def __contains__(self, id):
        return id in self.skirmish

    def where(self, id):
        return LAYOUT.name(self[id].hex)

    def litter(self):
        return sorted(f"{litter.item} {LAYOUT.name(litter.hex)}" for litter in self.state.litter)

    def fate(self, id):
        return next((casualty.fate for casualty in self.state.casualties if casualty.figure == id), None)

    def open_to(self, id):
        """The letters of the options open to a figure."""
        return "".join(card.option.letter for card in options.hand(self.skirmish, self[id]) if not card.fault)

    def happen(self, *events):
        apply_events(self.skirmish, events)
        return self

    def blue_moves(self):
        """Skip to Blue's movement, with nobody turning by itself."""
        return self._begin_movement("blue")

    def calls(self, id):
        """Skip to a figure's action, out of its order, with nobody turning or dodging by itself."""
        if self.state.phase == "move" and self.state.side == "red":
            self.blue_moves()
        for figure in list(self.state.figures.values()):
            self.happen(*hold_default(self.skirmish, figure))
            if self[figure.id].option == "c" and not self[figure.id].is_chosen:
                self.happen(ev.OptionHeld(figure.id, "a"))
        return self.happen(ev.Called(id))

    def _begin_movement(self, side):
        engaged = tuple(
            figure.id for figure in self.skirmish.figures_of(side) if engagers(self.skirmish, figure)
        )
        return self.happen(ev.MovementBegan(side, engaged))

    def do(self, kind, *words, dice=()):
        """Play an action that must roll exactly these dice, and return all that happened."""
        self.match.dice = ScriptedDice(0, 0, tuple(dice))
        self.match.play(order(kind, *words))
        step, used = self.match.history[-1], self.match.dice
        assert not used.script, f"the dice {used.script} were not rolled"
        assert used.unscripted <= 2 * any(type(event) is ev.InitiativeRolled for event in step), (
            "a die was not scripted"
        )
        return step

    def why_not(self, kind, *words):
        return self.match.view().why_not(order(kind, *words)) or ""

    def may(self, kind, *words):
        return not self.why_not(kind, *words)

    def odds(self, kind, *words):
        return self.match.view().odds(order(kind, *words))

    def needs(self, kind, *words):
        """The most that an action's roll may be, and on how many dice."""
        needed, dice = re.match(r"(-?\d+) or less on (\w+)", self.odds(kind, *words).detail).groups()
        return int(needed), {"three": 3, "four": 4}[dice]

    def factors(self, kind, *words):
        return dict(self.odds(kind, *words).factors)

    def skip_to(self, *phases):
        """End phases and pass actions until one of these phases, or the end."""
        while self.state.phase not in phases and not self.match.outcome:
            self.do(Pass, self.state.acting) if self.state.phase == "act" else self.do(EndPhase)
        return self

    def next_turn(self, turns=1):
        """On to Red's next move."""
        for _ in range(turns):
            if not self.skip_to("initiative").match.outcome:
                self.do(ChooseFirst, "red")
        return self


def order(kind, *words):
    """An action from its fields, with hexes by name: order(Move, "red", "2,3")."""
    return kind(
        *(at(word) if isinstance(word, str) and re.fullmatch(r"\d+,\d+", word) else word for word in words)
    )


def kinds(step):
    return [event.kind for event in step]
