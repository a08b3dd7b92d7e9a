"""The card in the side panel: the score, the selected units, or what is about to be rolled.

Each function draws from the top of a rectangle and returns the y at which it ended.
"""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.rules.battle.advance import Advance
from game.rules.battle.deeds import UseDeed
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.position import Battle
from game.rules.battle.units import Unit
from game.rules.battle.victory import score
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.ui.battle import counters
from game.ui.battle.controller import Controller
from game.ui.battle.hover_text import conditions, unit_summary
from game.ui.play import odds_card
from game.ui.play.game_screen import Attempt
from game.ui.play.panel_card import PAD, card, draw_side_score
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, button_row, columns, fitted_lines
from game.ui.widgets.rule_links import link_to_rule
from game.ui.widgets.theme import BODY, FIGURE, SMALL, STRONG

_STEP = 43
_TIGHT = SMALL._replace(size=11)  # for two lines under a unit's name
_BUTTON = 34
_MOST_ROWS = 5
_MOST_COUNTERS = 18
# Steps between counters, tried in turn until a card fits the panel.
_STEPS = (_STEP, 34, 28, 22)
# The room that a card's title and padding take.
_TRIM = 52
# With more counters or modifiers than these, an attack's card needs the minimap's room.
_FEW_COUNTERS, _FEW_FACTORS = 6, 6


def draw_score(canvas: Canvas, rect: FRect, battle: Battle) -> float:
    scenario = battle.scenario
    has_cunning = any(side.cunning for side in scenario.sides)
    body = card(canvas, rect, 38 + 18 * has_cunning)
    for cell, side in zip(columns(body, 2), scenario.sides, strict=True):
        points = score(battle, side.id)
        tip = f"{side.name}: {points.objectives} for objectives held"
        tip += f", {points.destroyed} for enemies destroyed"
        tip += f", {points.heroes} for heroes and engines" if points.heroes else ""
        tip += f", {points.earned} earned turn by turn" if points.earned else ""
        tip += f", {points.story} from the story" if points.story else ""
        tip += f", {points.in_hand} in hand" if points.in_hand else ""
        tip += ". After the last turn the higher total wins."
        draw_side_score(canvas, cell, side, f"{points.total} points", tip)
        if side.cunning:
            canvas.text(f"Orc Cunning: {battle.state.cunning[side.id]} left", (cell.x, cell.y + 50), SMALL)
    return body.bottom + PAD


def draw_selection(canvas: Canvas, rect: FRect, controller: Controller, attempt: Attempt) -> float:
    battle, stacks = controller.battle, controller.stacks
    stack = battle.stack(stacks[0])
    if len(stacks) > 1 or len(stack) > _MOST_ROWS:
        units = controller.selected if len(stacks) > 1 else stack
        height = _grid_height(rect.w - 2 * PAD, min(len(units), _MOST_COUNTERS))
        body = card(canvas, rect, height, f"{len(controller.selected)} units selected")
        more = len(units) - _MOST_COUNTERS + 1 if len(units) > _MOST_COUNTERS else 0
        _draw_grid(canvas, body, controller, units[: len(units) - more], attempt)
        if more:
            canvas.text(f"+{more}", _cell(body, _MOST_COUNTERS - 1, _STEP).center, STRONG, "center")
        return body.bottom + PAD

    title = "Click one to pick it out" if len(controller.able(stack)) > 1 else "Selected"
    body = card(canvas, rect, _STEP * len(stack) - 4, title)
    for index, unit in enumerate(stack):
        row = FRect(body.x, body.y + index * _STEP, body.w, _STEP - 3)
        _draw_counter(canvas, row, controller, unit, attempt)
        is_in, width = unit in controller.selected, row.w - _STEP - 6
        points = [] if unit.is_disrupted else [f"{unit.points_left} of {unit.move} MP"]
        words, x = " · ".join([*points, *conditions(battle, unit)]), row.x + _STEP + 6
        is_long = canvas.width(words, SMALL) > width
        style = STRONG if is_in else BODY.in_(theme.MUTED)
        canvas.text(unit.name, (x, row.y + (7 if is_long else 11)), style, width=width)
        lines = fitted_lines(canvas, words, _TIGHT, width, 2) if is_long else [words]
        for line, y in zip(lines, (22, 34) if is_long else (29,), strict=False):
            canvas.text(line, (x, row.y + y), _TIGHT if is_long else SMALL, width=width)
    return body.bottom + PAD


def is_tall(controller: Controller) -> bool:
    action, view = controller.proposal, controller.view
    odds = view.odds(action) if action and not view.why_not(action) else None
    return bool(odds and (len(controller.candidates) > _FEW_COUNTERS or len(odds.factors) > _FEW_FACTORS))


def confirm_label(action: Action) -> str:
    return {Fire: "Shoot", Melee: "Attack", Advance: "Advance", UseDeed: "Do it"}.get(type(action), "Roll")


def draw_proposal(
    canvas: Canvas, rect: FRect, controller: Controller, action: Action, attempt: Attempt, *, is_hint: bool
) -> float:
    width, view = rect.w - 2 * PAD, controller.view
    refusal = view.why_not(action)
    odds = None if refusal else view.odds(action)
    go = None if refusal else partial(attempt, partial(controller.play, action))
    verb, work = confirm_label(action), controller.all_aims.get(action)
    words = refusal or (work.tip if work else "")
    if isinstance(action, Advance):
        stay = partial(attempt, partial(controller.play, Advance(())))
        battle, offer = controller.battle, controller.offer
        is_down = any(offer and _leaves_the_wall(battle, unit.hex, offer.hex) for unit in controller.selected)
        title = "Leave the wall?" if is_down else "Advance?"
        stays = not action.units or (is_down and not is_hint)
        buttons = [
            Button("Stand fast", stay, "return x" if stays else "x", stays),
            Button(verb, go if action.units else None, "" if stays else "return", not stays, id="confirm"),
        ]
    else:
        title = odds.title if odds else work.label if work else "Not allowed"
        buttons = [
            Button("Cancel", controller.cancel, "escape"),
            Button(verb, go, "return", True, id="confirm"),
        ]

    units = controller.candidates
    beside = 92 if odds else 0
    middle = odds_card.height(canvas, odds, width) if odds else canvas.height(words, BODY, width)
    room = rect.h - _TRIM - middle - _BUTTON - 14
    fitting = (step for step in _STEPS if _grid_height(width - beside, len(units), step) <= room)
    step = next(fitting, _STEPS[-1])
    top = max(_grid_height(width - beside, len(units), step), 48 if odds else 0) + 6
    body = card(canvas, rect, top + middle + 8 + _BUTTON, title)
    _draw_grid(canvas, FRect(body.x, body.y + 2, width - beside, top), controller, units, attempt, step)
    if odds:
        canvas.text(odds.headline, (body.right, body.y + 13), FIGURE, "midright")
        canvas.text(odds.detail, (body.right, body.y + 38), SMALL, "midright")
        odds_card.draw(canvas, FRect(body.x, body.y + top, width, middle), odds)
    elif refusal:
        canvas.paragraph(refusal, (body.x, body.y + top), BODY.in_(theme.BRIGHT_RED), width)
        link_to_rule(canvas, FRect(body.x, body.y + top, width, middle), refusal)
    else:
        canvas.paragraph(words, (body.x, body.y + top), BODY, width)
    button_row(canvas, FRect(body.x, body.bottom - _BUTTON, width, _BUTTON), buttons)
    return body.bottom + PAD


def _leaves_the_wall(battle: Battle, start: Hex, end: Hex) -> bool:
    """Down a ladder, or out by a gate, broken or not."""
    return bool(battle.ladder(end, start) or battle.gate(end, start))


def _grid_height(width: float, count: int, step: int = _STEP) -> float:
    return step * -(-count // int(width // step))


def _cell(rect: FRect, index: int, step: int) -> FRect:
    row, col = divmod(index, int(rect.w // step))
    return FRect(rect.x + col * step, rect.y + row * step, step - 3, step - 3)


def _draw_grid(
    canvas: Canvas,
    rect: FRect,
    controller: Controller,
    units: Sequence[Unit],
    attempt: Attempt,
    step: int = _STEP,
) -> None:
    for index, unit in enumerate(units):
        _draw_counter(canvas, _cell(rect, index, step), controller, unit, attempt)


def _draw_counter(canvas: Canvas, cell: FRect, controller: Controller, unit: Unit, attempt: Attempt) -> None:
    """A counter at the left of a cell, which a click takes in or out."""
    battle, size = controller.battle, canvas.px(cell.h * 0.9)
    is_in = unit in controller.selected
    can_pick = unit.id in controller.actors or unit in controller.candidates
    pick = partial(attempt, partial(controller.pick, unit)) if can_pick else None
    canvas.hit_area(HitArea(cell, f"Counter: {unit.id}", f"{unit.name}\n{unit_summary(battle, unit)}", pick))
    at = cell.x + cell.h / 2, cell.centery
    if is_in:
        canvas.blit(counters.halo(size, theme.BRIGHT_GOLD), at)
    canvas.blit(counters.counter(battle.scenario, unit, size, is_dim=not is_in), at)
