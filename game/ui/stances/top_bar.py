"""The bar above the diagram: the round, whose decision it is, and the steps of a round."""

from pygame import FRect

from game.rules.stances.position import Fight, Phase
from game.ui.play.top_bar import draw_title, draw_turn
from game.ui.stances import text
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import columns
from game.ui.widgets.theme import SMALL

_STEPS: tuple[Phase, ...] = ("stances", "engage", "heroes", "foes")
_BAR_REST = 586  # all of the bar but its title


def draw_bar(canvas: Canvas, rect: FRect, fight: Fight) -> None:
    scenario, state, y = fight.scenario, fight.state, rect.centery
    side, phase = scenario.side(state.side), state.blow.phase if state.blow else state.phase
    x = draw_title(canvas, rect, scenario.title, rect.w - _BAR_REST)
    when = f"Round {state.turn} of {scenario.rounds}" if state.turn else "Before the fight"
    when = f"Volleys left: {state.volleys}" if state.volleys else when
    draw_turn(canvas, rect.move_to(x=x, w=228), fight, side, when, text.PHASES[state.phase])
    track = FRect(rect.right - 348, y - 13, 340, 26)
    for cell, step in zip(columns(track, len(_STEPS), 3), _STEPS, strict=True):
        is_now = step == phase and not state.outcome
        canvas.box(cell, theme.DULL_GOLD if is_now else theme.CARD, radius=13)
        style = SMALL.in_(theme.TEXT if is_now else theme.FAINT)
        canvas.text(text.PHASES[step], cell.center, style, "center")
