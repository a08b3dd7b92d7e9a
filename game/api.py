"""The public names of Deeping, for bots and tools. docs/api.md says what is promised of each.

Every other Python name in this package is internal, and may change in any release.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from game.ai import levels
from game.ai.player import Player
from game.content.battle.armies import with_armies
from game.content.scenarios import load_scenario
from game.files import BadFile
from game.rules.battle.advance import Advance
from game.rules.battle.burning import Quench, ThrowFire
from game.rules.battle.catapults import Bombard
from game.rules.battle.culvert import Blast, Collapse
from game.rules.battle.deeds import UseDeed
from game.rules.battle.deployment import Deploy
from game.rules.battle.fire import Fire
from game.rules.battle.force_choices import ChooseForces
from game.rules.battle.gates import Batter
from game.rules.battle.group_move import March
from game.rules.battle.ladders import Climb, ManLadder, RaiseLadder, TakeLadder, ThrowDown
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.oil import Pour
from game.rules.battle.rally import Rally
from game.rules.battle.shoring import Shore
from game.rules.battle.siege_towers import Dock
from game.rules.battle.turn import EndPhase
from game.rules.campaign.actions import Award, Build, Proceed
from game.rules.expedition import actions as expedition
from game.rules.hexes import Hex, distance
from game.rules.match import Match
from game.rules.nesting import GiveUpPart
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, Concede
from game.rules.skirmish import actions as skirmish
from game.rules.stances import actions as stances
from game.rules.view import View
from game.saves import format as saves

__all__ = [
    "Action",
    "Advance",
    "Award",
    "BadFile",
    "Batter",
    "Blast",
    "Bombard",
    "Build",
    "ChooseForces",
    "Climb",
    "Collapse",
    "Concede",
    "Deploy",
    "Dock",
    "EndPhase",
    "Fire",
    "GiveUpPart",
    "Hex",
    "ManLadder",
    "March",
    "Match",
    "Melee",
    "Move",
    "Player",
    "Pour",
    "Proceed",
    "Quench",
    "RaiseLadder",
    "Rally",
    "Refusal",
    "Shore",
    "TakeLadder",
    "ThrowDown",
    "ThrowFire",
    "UseDeed",
    "View",
    "computer",
    "distance",
    "expedition",
    "load",
    "new_game",
    "save",
    "skirmish",
    "stances",
]


def new_game(
    scenario: str | Path, seed: int = 0, armies: Mapping[str, Mapping[str, int] | str] | None = None
) -> Match[Any]:
    """Begin a scenario, named by its id or its file. In a battle, a side may bring an army of its own."""
    return saves.new_game(with_armies(load_scenario(scenario), armies or {}, seed), seed).match


def load(path: str | Path) -> Match[Any]:
    """Open a saved game."""
    return saves.read_game(Path(path)).match


def save(match: Match[Any], path: str | Path) -> None:
    """Write a game to a file that `load` and `deeping play` open."""
    saves.write_game(Path(path), saves.SavedGame(match, Path(path).stem))


def computer(name: str, seed: int = 0) -> Player:
    """One of the game's own computer players."""
    return levels.computer(name, seed)
