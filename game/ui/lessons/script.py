"""Reads a lesson from its two files in maps/lessons: a scenario, and a script of steps."""

from functools import cache
from typing import Any, NamedTuple

import msgspec

from game.ai.levels import HUMAN
from game.content.scenarios import read_scenario
from game.content.schema import Schema, decode_table, parse_hex, read_toml
from game.files import MAPS
from game.rules.dice import Dice
from game.rules.registry import rules_for
from game.rules.rule_set import Action, Scenario
from game.saves.format import SavedGame, new_game

FOLDER = MAPS / "lessons"
_STEPS = ".steps.toml"
# The learner has the first side. The other follows the script, and after that the recruit plays it.
PLAYERS = (HUMAN, "recruit")

# The tag of one of the rule set's actions under `action`, and that action's fields.
ActionTable = dict[str, Any]


class LessonStep(Schema, kw_only=True):
    """One step of a lesson. With nothing to `do` or `undo`, it is only read."""

    title: str
    say: str
    then: str = ""  # said in its place once the order is one click away
    do: ActionTable | None = None
    replies: tuple[ActionTable, ...] = ()  # the other side's
    undo: bool = False
    look: str = ""  # a hex, or the id of a hit area, to point at while it is read

    @property
    def is_only_read(self) -> bool:
        return not (self.do or self.undo)


class Script(Schema, kw_only=True):
    order: int  # in the list of lessons
    summary: str
    emblem: str
    dice: tuple[int, ...]  # the rolls that the steps tell of, in order
    farewell: str
    leads_to: str  # the id of a scenario to play next
    before: tuple[ActionTable, ...] = ()  # played before the learner arrives
    steps: tuple[LessonStep, ...]


class ScriptedDice(Dice):
    """Rolls what a lesson's script says, and after that as any dice do."""

    script: tuple[int, ...] = ()

    def roll(self, sides: int = 6) -> int:
        unscripted = super().roll(sides)
        return self.script[self.rolled - 1] if self.rolled <= len(self.script) else unscripted


class Lesson(NamedTuple):
    id: str
    scenario: Scenario
    script: Script

    def action(self, table: ActionTable) -> Action:
        def read(value: object) -> object:
            if isinstance(value, str) and value[0].isdigit():
                return parse_hex(self.scenario.board, value)
            return value

        fields = {name: read(value) for name, value in table.items()}
        return rules_for(self.scenario).action_from_json(msgspec.json.encode(fields))

    def game(self) -> SavedGame:
        game = new_game(self.scenario, players=PLAYERS)
        game.match.dice = ScriptedDice(0, script=self.script.dice)
        for table in self.script.before:
            game.match.play(self.action(table))
        return game


@cache
def lesson_ids() -> list[str]:
    ids = (path.name.removesuffix(_STEPS) for path in FOLDER.glob(f"*{_STEPS}"))
    return sorted(ids, key=lambda id: _script(id).order)


def _script(id: str) -> Script:
    return decode_table(Script, read_toml(FOLDER / f"{id}{_STEPS}"))


@cache
def lesson(id: str) -> Lesson:
    return Lesson(id, read_scenario(FOLDER / f"{id}.toml").scenario, _script(id))
