"""The bar above the map: the turn, whose phase it is, and the order of acting."""

from pygame import FRect

from game.rules.skirmish.action_table import PHASE_NAMES
from game.rules.skirmish.deployment import is_deploying
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.turn import order_of_acting
from game.ui.play.top_bar import draw_title, draw_turn
from game.ui.skirmish import tokens
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.theme import SMALL

_TOKEN = 26
_STEP = 30
_NARROW = 940
_FIGURE = SMALL._replace(size=10.5)


def draw_bar(canvas: Canvas, rect: FRect, skirmish: Skirmish) -> None:
    scenario, state = skirmish.scenario, skirmish.state
    x = draw_title(canvas, rect, scenario.title, rect.w * 0.3, 20 if rect.w > _NARROW else 15)
    side, when = scenario.side(state.side), f"Turn {max(1, state.turn)} of {scenario.turns}"
    phase = "Deployment" if is_deploying(skirmish) else PHASE_NAMES[state.phase]
    draw_turn(canvas, rect.move_to(x=x, w=228), skirmish, side, when, phase)
    _draw_order(canvas, FRect(x + 236, rect.y + 3, rect.right - x - 244, rect.h - 6), skirmish)


def _draw_order(canvas: Canvas, rect: FRect, skirmish: Skirmish) -> None:
    """Who is still to act, from the left, each above its adjDX."""
    places, room = order_of_acting(skirmish), int((rect.w - 40) // _STEP)
    if not places or skirmish.state.outcome:
        return
    canvas.text("Order", (rect.x, rect.y + 13), SMALL)
    canvas.text("adjDX", (rect.x, rect.bottom - 7), _FIGURE)
    for index, place in enumerate(places[:room]):
        figure, cell = place.figure, FRect(rect.x + 40 + index * _STEP, rect.y, _STEP, rect.h)
        at = cell.centerx, cell.y + _TOKEN / 2 + 2
        if index == room - 1 and len(places) > room:
            canvas.text(f"+{len(places) - index}", at, SMALL, "center")
            return
        tip = f"{figure.name} acts at adjDX {place.adj_dx}."
        tip += " A pole weapon in or against a charge goes first." if place.is_pole_charge else ""
        tip += " A second arrow goes last." if place.is_second_arrow else ""
        canvas.hit_area(HitArea(cell, f"Order: {figure.id}", tip))
        if figure.id == skirmish.state.acting:
            canvas.blit(tokens.glow(canvas.px(_TOKEN - 2), theme.BRIGHT_GOLD), at)
        canvas.blit(tokens.token(skirmish.scenario, figure, canvas.px(_TOKEN)), at)
        canvas.text(str(place.adj_dx), (cell.centerx, cell.bottom - 7), _FIGURE.in_(theme.TEXT), "center")
