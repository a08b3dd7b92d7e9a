"""Dialogs that hide a screen with secrets on it until the right person is looking."""

from game.rules.board import mid_sentence
from game.rules.rule_set import Scenario, Side
from game.saves.format import ELSEWHERE, SavedGame
from game.ui.widgets.canvas import Call
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import Message


def handover_curtain(scenario: Scenario, side: Side, lift: Call) -> Message:
    """For a handover between two people at one screen."""
    return Message(f"{side.name} to play", _look_away(scenario, side), _lift_button(lift))


def opened_save_curtain(game: SavedGame, side: Side, lift: Call, leave: Call) -> Message:
    """For a save that has just been opened, perhaps by the wrong person."""
    scenario, name = game.match.scenario, mid_sentence(side.name)
    text = f"This save shows what only {name} may know."
    if ELSEWHERE in game.players:
        text += " It is that player’s own. If you were sent it, ask for the file in their to-send folder."
    elif game.players[0] == game.players[1]:
        text = _look_away(scenario, side)
    return Message(f"For {name}", text, Button("Not mine", leave, "escape"), _lift_button(lift))


def agreement_curtain(side: Side, moment: str, agree: Call, refuse: Call) -> Message:
    """For each of two people in turn, before a game with secrets is played on from an earlier moment."""
    text = (
        f"Play on from {moment}? Each of you will remember what has come to light since, "
        "so both must agree. The game as it stands is kept in the Load list."
    )
    yes = Button(f"I play {mid_sentence(side.name)}, and agree", agree, "return", True)
    dialog = Message(f"{side.name}: do you agree?", text, Button("No", refuse, "escape"), yes)
    dialog.width = 680
    return dialog


def _look_away(scenario: Scenario, side: Side) -> str:
    other = scenario.side(scenario.enemy(side.id))
    return f"{other.name}, look away. What comes next is for {mid_sentence(side.name)} alone."


def _lift_button(lift: Call) -> Button:
    return Button("Lift the curtain", lift, "return", True)
