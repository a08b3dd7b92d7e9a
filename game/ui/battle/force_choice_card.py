"""The card in the side panel on which a side makes its choice of forces at set-up."""

from functools import partial

from pygame import FRect

from game.rules.battle.force_choices import CHOOSING, ChooseForces, chosen
from game.rules.battle.scenario import ForceChoice
from game.rules.refusals import Reason
from game.ui.battle import counters
from game.ui.battle.controller import Controller
from game.ui.play.game_screen import Attempt
from game.ui.play.panel_card import PAD, card
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import fitted_lines
from game.ui.widgets.theme import SMALL, STRONG

_ROW, _GAP, _MARGIN, _COUNTER, _LINE = 92, 6, 8, 30, 14


def on_offer(controller: Controller) -> list[ForceChoice]:
    is_open = controller.phase == "setup" and not controller.selected
    return controller.battle.scenario.choices_of(controller.view.side) if is_open else []


def draw(canvas: Canvas, rect: FRect, controller: Controller, attempt: Attempt) -> float:
    """Returns the y at which it ended."""
    choices = on_offer(controller)
    body = card(canvas, rect, (_ROW + _GAP) * len(choices) - _GAP, "Choose one addition")
    for index, choice in enumerate(choices):
        _draw_choice(
            canvas, FRect(body.x, body.y + index * (_ROW + _GAP), body.w, _ROW), controller, choice, attempt
        )
    return body.bottom + PAD


def _draw_choice(
    canvas: Canvas, row: FRect, controller: Controller, choice: ForceChoice, attempt: Attempt
) -> None:
    scenario, is_chosen = controller.battle.scenario, choice.name == chosen(controller.battle, choice.side)
    choose = None if is_chosen else partial(attempt, partial(controller.play, ChooseForces(choice.name)))
    area = HitArea(row, choice.name, choice.text, choose, rule=Reason(choice.text, CHOOSING))
    is_lit = canvas.hit_area(area) or is_chosen
    canvas.box(row, theme.LIT if is_lit else theme.RAISED, theme.BRIGHT_GOLD if is_chosen else None)
    x, width = row.x + _MARGIN, row.w - 2 * _MARGIN
    canvas.text(
        choice.name, (x, row.y + 13), STRONG.in_(theme.BRIGHT_GOLD if is_chosen else theme.TEXT), width=width
    )
    for index, line in enumerate(fitted_lines(canvas, choice.text, SMALL, width, 2)):
        canvas.text(line, (x, row.y + 30 + _LINE * index), SMALL)
    units = [unit for unit in scenario.units if (unit.side, unit.choice) == (choice.side, choice.name)]
    step = min(_COUNTER + 2, (width - _COUNTER) / max(1, len(units) - 1))
    for index, unit in enumerate(units):
        picture = counters.counter(scenario, unit, canvas.px(_COUNTER), is_dim=not is_lit)
        canvas.blit(picture, (x + _COUNTER / 2 + step * index, row.bottom - _COUNTER / 2 - 6))
