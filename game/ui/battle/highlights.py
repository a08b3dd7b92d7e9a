"""Draws the guides on the map: reach, zones, paths, targets and buttons."""

from collections.abc import Collection
from functools import lru_cache, partial

from pygame import FRect, Vector2

from game.rules.battle import group_move, movement
from game.rules.battle.advance import Advance
from game.rules.battle.culvert import Blast
from game.rules.battle.deployment import Deploy
from game.rules.battle.fire import Fire
from game.rules.battle.group_move import March
from game.rules.battle.ladders import Climb, RaiseLadder
from game.rules.battle.map_button import MapButton
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.position import Battle
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.ui.battle import counters
from game.ui.battle.controller import Controller
from game.ui.battle.hover_text import unit_summary
from game.ui.battle.ladders_and_gates import draw_ladder
from game.ui.battle.pieces import counter_size, draw_stack, ladder_ends, place_of
from game.ui.map.map_view import MapView
from game.ui.play.click_result import ClickResult
from game.ui.play.game_screen import Attempt
from game.ui.play.odds_card import odds_summary
from game.ui.widgets import theme
from game.ui.widgets.canvas import HitArea
from game.ui.widgets.rule_links import with_rule_hint
from game.ui.widgets.theme import Colour

_BUTTON_TEXT = theme.STRONG._replace(size=12.5, colour=theme.INK)
_BUTTON_HEIGHT = 22
# With more ladders to raise than this, their buttons drop the word, so as not to hide the wall.
_MOST_LABELLED = 2
_BUTTON_PLACES = (0.55, 0.7, 0.85, 1.0)


def draw_under(view: MapView, controller: Controller) -> None:
    battle, reach = controller.battle, controller.in_reach
    if controller.phase == "setup":
        units = controller.selected or controller.able(battle.army(controller.view.side))
        for area in dict.fromkeys(unit.area for unit in units):
            view.outline(set(battle.scenario.board.area(area)), theme.BRIGHT_GOLD)
        view.tint(reach, theme.palette.reach)
    elif controller.phase == "move" and controller.selected:
        zones = battle.zones(battle.enemy)
        view.tint((hex for hex in reach if hex not in zones), theme.palette.reach)
        view.tint((hex for hex in reach if hex in zones), theme.palette.stop)
        shown = (hex for hex in zones if hex in controller.surroundings and not battle.troops(hex))
        view.tint(shown, theme.palette.danger, is_striped=True)
        if reach:
            view.outline({*reach, *controller.stacks}, theme.TEXT)
    view.ring(controller.targets, theme.BRIGHT_RED)
    if controller.offer:
        view.ring([controller.offer.hex], theme.BRIGHT_GOLD)


def draw_over(view: MapView, controller: Controller) -> None:
    battle = controller.battle
    if controller.proposal:
        colour = theme.WHITE if controller.offer else theme.BRIGHT_RED
        draw_action(view, battle, controller.proposal, colour)
    else:
        arrows = {
            (battle.state.units[id].hex, hex) for id, hexes in controller.obliged.items() for hex in hexes
        }
        for start, end in sorted(arrows):
            _thrust(view, battle, start, end, theme.BRIGHT_RED)


def draw_click_preview(view: MapView, controller: Controller, hex: Hex, click_result: ClickResult) -> None:
    """What a click on the hex under the pointer would do."""
    action, battle = click_result.action, controller.battle
    if action and action != controller.proposal:
        draw_action(view, battle, action, theme.TEXT)
    match action:
        case Move():
            cost = movement.reach(battle, controller.selected).cost[hex]
            left = min(unit.points_left for unit in controller.selected)
            words = f"{'Join them: ' if battle.stack(hex) else ''}{cost} of {left} MP"
            view.tag(f"{words} · enemy zone: stops here" if hex in battle.zones(battle.enemy) else words, hex)
        case Deploy() if battle.stack(hex):
            view.tag("Join them", hex)
        case RaiseLadder() | Climb():
            view.tag("Climb" if isinstance(action, Climb) else "Raise a ladder", hex)
        case Fire() | Melee() if odds := controller.view.odds(action):
            view.tag(
                odds_summary(odds) + ("\nClick again to roll" if action == controller.proposal else ""), hex
            )
        case None if click_result.refusal and controller.selected and battle.stack(hex):
            view.tag(with_rule_hint(view.canvas, click_result.refusal), hex, theme.RED, theme.BODY)


def draw_action(view: MapView, battle: Battle, action: Action, colour: Colour) -> None:
    """An action as arrows on the map."""
    match action:
        case Move(units=ids, to=to):
            path = movement.reach(battle, battle.own(ids)).path(to)
            points = [place_of(view, battle, hex) for hex in path]
            view.arrow([points[0].lerp(points[1], 0.4), *points[1:]], colour)
        case March():
            for move in _march_plan(battle, action):
                units = battle.own(move.units)
                start, end = view.centre(units[0].hex), view.centre(move.to)
                view.line([start.move_towards(end, 0.7 * view.radius), end], colour, 0.04)
                draw_stack(view, battle, units, end, 0.7)
        case Deploy(units=ids, to=to) if not battle.stack(to):
            draw_stack(view, battle, battle.own(ids), view.centre(to), 0.6)
        case Fire(units=ids, target=target) | Melee(units=ids, target=target) | Climb(units=ids, to=target):
            for hex in dict.fromkeys(battle.state.units[id].hex for id in ids):
                _thrust(view, battle, hex, target, colour)
        case RaiseLadder(unit=id, top=top):
            draw_ladder(view.surface, *ladder_ends(view, battle.state.units[id].hex, top), view.radius)
        case Advance(units=ids) if battle.state.opening:
            for hex in dict.fromkeys(battle.state.units[id].hex for id in ids):
                _thrust(view, battle, hex, battle.state.opening.hex, colour)


_march_plan = lru_cache(maxsize=1)(group_move.plan)


def _thrust(view: MapView, battle: Battle, start: Hex, end: Hex, colour: Colour) -> None:
    view.arrow_between(place_of(view, battle, start), place_of(view, battle, end), colour)


def _button_rects(view: MapView, buttons: Collection[MapButton], labels: list[str]) -> list[FRect]:
    """Each button lies on its hexside, or as little beyond as keeps the buttons apart."""
    rects: list[FRect] = []
    for along in _BUTTON_PLACES:
        rects, is_crowded = [], False
        for button, label in zip(buttons, labels, strict=True):
            start, end = view.centre(button.start), view.centre(button.end)
            share = along if label else _BUTTON_PLACES[0]
            at = start + (end - start) * share if start != end else start + Vector2(0, 0.8 * view.radius)
            width = view.canvas.width(label, _BUTTON_TEXT) + 32 if label else _BUTTON_HEIGHT
            rect = FRect(0, 0, width, _BUTTON_HEIGHT)
            rect.center = view.units(at)
            while rect.inflate(2, 2).collidelist(rects) >= 0:
                rect.y += 4 if end.y >= start.y else -4
                is_crowded = True
            rects.append(rect)
        if not is_crowded:
            break
    return rects


def draw_map_buttons(view: MapView, controller: Controller, attempt: Attempt) -> None:
    canvas, buttons = view.canvas, controller.map_buttons
    raising = [action for action in buttons if isinstance(action, RaiseLadder)]
    unlabelled = raising if len(raising) > _MOST_LABELLED else []
    labels = ["" if action in unlabelled else button.label for action, button in buttons.items()]
    rects = _button_rects(view, buttons.values(), labels)
    for (action, button), label, rect in zip(buttons.items(), labels, rects, strict=True):
        odds = controller.view.odds(action)
        tip = f"{button.tip}\n{odds_summary(odds)}" if odds and not isinstance(action, Blast) else button.tip
        click = partial(attempt, partial(controller.play_or_propose, action))
        is_hot = canvas.hit_area(HitArea(rect, button.label, tip, click, id=action.kind))
        if is_hot and not controller.proposal:
            view.ring([button.end.surface], theme.WHITE)
            draw_action(view, controller.battle, action, theme.TEXT)
        is_lit = is_hot or action == controller.proposal
        canvas.box(rect, theme.WHITE if is_lit else theme.BRIGHT_GOLD, theme.INK, _BUTTON_HEIGHT / 2)
        canvas.emblem(button.emblem, (rect.x + min(13, rect.w / 2), rect.centery), 14, theme.INK)
        canvas.text(label, (rect.x + 23, rect.centery), _BUTTON_TEXT)


def draw_fan(view: MapView, controller: Controller, attempt: Attempt) -> None:
    """A stack spread out, so that single counters can be picked. It folds when the pointer leaves."""
    if controller.fanned is None:
        return
    canvas, battle = view.canvas, controller.battle
    stack = battle.stack(controller.fanned)
    size = max(counter_size(view, controller.fanned), canvas.px(46))
    step = size / canvas.scale + 8
    tray = FRect(0, 0, step * len(stack) + 8, step + 8)
    tray = tray.move_to(center=view.units(place_of(view, battle, controller.fanned))).clamp(view.rect)
    if not tray.inflate(24, 24).collidepoint(canvas.pointer):
        controller.fanned = None
        return
    canvas.hit_area(HitArea(tray, "Fan", right_click=controller.cancel))
    canvas.box(tray, theme.GLASS, theme.GOLD, 8)
    for index, unit in enumerate(stack):
        cell = FRect(tray.x + 4 + index * step, tray.y + 4, step, step)
        is_able = unit.id in controller.actors
        pick = partial(attempt, partial(controller.pick, unit)) if is_able else None
        tip = f"{unit.name}\n{unit_summary(battle, unit)}"
        canvas.hit_area(HitArea(cell, f"Fan: {unit.id}", tip, pick, controller.cancel))
        if unit in controller.selected:
            canvas.blit(counters.halo(size, theme.BRIGHT_GOLD), cell.center)
        canvas.blit(counters.counter(battle.scenario, unit, size, is_dim=not is_able), cell.center)
