"""Choosing who plays a side."""

from collections.abc import Callable

from pygame import FRect

from game.rules.ruleset import Side
from game.ui.kit.canvas import Canvas
from game.ui.kit.widgets import choice

PLAYERS = {
    "human": ("Person", "Someone at this screen."),
    "recruit": ("Recruit", "The computer, making a beginner’s mistakes."),
    "captain": ("Captain", "The computer, playing soundly."),
    "general": ("General", "The computer, looking ahead. It thinks for a few seconds."),
}


def seat_choice(
    canvas: Canvas, rect: FRect, side: Side, player: str, choose: Callable[[str], object]
) -> None:
    choice(canvas, rect, side.name, PLAYERS, player, choose)
