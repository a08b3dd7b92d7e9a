"""The control that chooses who plays a side: a person, a person by file or a computer level."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.ai.levels import HUMAN
from game.rules.rule_set import Side
from game.saves.format import ELSEWHERE
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import choice

PLAYERS = {
    "human": ("Person", "Someone at this screen."),
    ELSEWHERE: ("By file", "A person elsewhere. You send each other the game as a file."),
    "recruit": ("Recruit", "The computer, making a beginner’s mistakes."),
    "captain": ("Captain", "The computer, playing soundly."),
    "general": ("General", "The computer, looking ahead. It thinks for a few seconds."),
}


def with_player(players: Sequence[str], seat: int, player: str) -> tuple[str, str]:
    """The players once a seat is given to someone. A person elsewhere needs a person here."""
    other = HUMAN if player == ELSEWHERE else players[1 - seat]
    return (other, player) if seat else (player, other)


def player_choice(
    canvas: Canvas, rect: FRect, side: Side, player: str, choose: Callable[[str], object]
) -> None:
    choice(canvas, rect, side.name, PLAYERS, player, choose)
