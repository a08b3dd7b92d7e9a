"""The worked wall examples: one position, and what each counter in it may and may not do."""

from functools import cache
from typing import Literal

from msgspec import field

from game.content.scenarios import read_scenario
from game.content.schema import Schema, decode_table, parse_hex, read_toml
from game.rules.battle import melee
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.position import Battle, Ladder, Phase, ids
from game.rules.battle.units import Unit
from game.rules.rule_set import Scenario
from game.saves.format import SavedGame, new_game
from game.ui.lessons.script import FOLDER


class Example(Schema, kw_only=True):
    """Counters are named by letter."""

    phase: Literal["fire", "melee"]
    by: tuple[str, ...]
    title: str
    say: str
    figures: dict[str, str] = field(default_factory=dict)  # of the attack on each target
    barred: dict[str, str] = field(default_factory=dict)  # words from the refusal for each
    must: bool = False  # whether the attack is compulsory

    @property
    def side(self) -> str:
        return unit_by_letter(example_game("attackers", self.phase).match.position, self.by[0]).side

    def attack(self, battle: Battle, letter: str) -> Fire | Melee:
        """In a melee, those who are bound to join in do so."""
        units, target = [unit_by_letter(battle, own) for own in self.by], unit_by_letter(battle, letter).hex
        if self.phase == "fire":
            return Fire(ids(units), target)
        bound = melee.bound_to(battle, target) if letter in self.figures else []
        return Melee(ids(dict.fromkeys(units + bound)), target)


class Wall(Schema, kw_only=True):
    ladder: tuple[str, str]  # its foot and its top
    examples: tuple[Example, ...]


@cache
def wall() -> Wall:
    return decode_table(Wall, read_toml(FOLDER / "wall.examples.toml"))


@cache
def _scenario() -> Scenario:
    return read_scenario(FOLDER / "wall.toml").scenario


def unit_by_letter(battle: Battle, letter: str) -> Unit:
    return next(unit for unit in battle.scenario.units if unit.name == letter)


def example_game(side: str, phase: Phase) -> SavedGame:
    """The position, with fresh dice, in a phase of a side's first turn."""
    scenario = _scenario()
    game = new_game(scenario)
    state = game.match.position.state
    state.turn, state.side, state.phase = 1, side, phase
    foot, top = (parse_hex(scenario.board, name) for name in wall().ladder)
    state.ladders = (Ladder(foot, top, scenario.sides[0].id),)
    return game
