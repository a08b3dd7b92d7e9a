"""Draws the guides on the map: reach, zones, dangers, paths, targets, aims and standing marches."""

from functools import lru_cache

from game.rules.battle import charge, group_move, movement
from game.rules.battle.advance import Advance
from game.rules.battle.burning import ThrowFire
from game.rules.battle.catapults import Bombard
from game.rules.battle.deeds import UseDeed
from game.rules.battle.deployment import Deploy
from game.rules.battle.fire import Fire
from game.rules.battle.group_move import March
from game.rules.battle.ladders import Climb, RaiseLadder
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.oil import Pour
from game.rules.battle.position import Battle
from game.rules.battle.rally import Rally
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.ui.battle.controller import Controller
from game.ui.battle.dangers import Danger, is_at_hand
from game.ui.battle.ladders_and_gates import draw_ladder
from game.ui.battle.marches import Goals, formation_goals
from game.ui.battle.pieces import draw_stack, ladder_ends, place_of
from game.ui.map.map_view import MapView
from game.ui.play.hexes_in_view import in_view
from game.ui.widgets import theme
from game.ui.widgets.sprites import pip, rounded
from game.ui.widgets.theme import Colour

_DANGER_PIP, _FLAG = 0.5, 0.5  # in hex radii
_DOT_STEP = 0.42
# A march of more stacks than this is previewed by its goals alone, without each stack's move and dangers.
_MOST_FORESEEN = 100


def draw_under(view: MapView, controller: Controller) -> None:
    battle, reach = controller.battle, controller.in_reach
    if controller.phase == "setup":
        units = controller.selected or controller.able(battle.army(controller.view.side))
        for area in dict.fromkeys(unit.area for unit in units if unit.area):
            view.outline(in_view(view, battle.scenario.board.area_sets[area]), theme.BRIGHT_GOLD)
        view.tint(in_view(view, reach), theme.palette.reach)
    elif controller.phase == "move" and controller.selected:
        zones = battle.zones(battle.enemy)
        dangers = controller.dangers.at
        at_hand = [hex for hex in reach if hex not in zones and is_at_hand(dangers(hex))]
        exposed = [hex for hex in reach if (hex in zones or dangers(hex)) and hex not in at_hand]
        view.tint((hex for hex in reach if hex not in zones and not dangers(hex)), theme.palette.reach)
        view.tint(exposed, theme.palette.stop)
        view.tint(at_hand, theme.palette.danger)
        mark = pip("", round(view.radius * _DANGER_PIP), theme.RED, theme.WHITE, "sword")
        for hex in at_hand:
            view.put(mark, view.centre(hex))
        margin = 4 * view.radius * (max(unit.points_left for unit in controller.selected) + 1)
        near = view.near.inflate(margin, margin)
        movers = [unit for unit in controller.selected if near.collidepoint(view.centre(unit.hex))]
        reached = controller.surroundings(movers)
        shown = (hex for hex in zones if hex in reached and not battle.troops(hex))
        view.tint(shown, theme.palette.danger, is_striped=True)
        if reach:
            view.outline({*reach, *controller.stacks}, theme.TEXT)
        mark = pip("", round(view.radius * _DANGER_PIP), theme.BRIGHT_GOLD, theme.INK, "charge")
        for hex in charges(controller):
            view.put(mark, view.centre(hex))
    _draw_aims(view, controller)
    view.ring(controller.targets, theme.BRIGHT_RED)
    if controller.offer:
        view.ring([controller.offer.hex], theme.BRIGHT_GOLD)


def charges(controller: Controller) -> list[Hex]:
    """The hexes in reach at which the selection would end a charge."""
    battle, units = controller.battle, controller.selected
    if not (controller.in_reach and any("charge" in unit.abilities for unit in units)):
        return []
    routes = movement.reach(battle, units)
    return [hex for hex in controller.in_reach if charge.is_charge(battle, routes.path(hex))]


def _draw_aims(view: MapView, controller: Controller) -> None:
    """A gold ring on each hex that the selection could aim at, with an emblem if nobody stands there."""
    emblems = {work.end: work.emblem for work in controller.aims.values() if work.end != work.start}
    view.ring(emblems, theme.BRIGHT_GOLD)
    for hex in emblems.keys() - controller.battle.occupied:
        size = round(view.radius * _DANGER_PIP)
        view.put(pip("", size, theme.BRIGHT_GOLD, theme.INK, emblems[hex]), view.centre(hex))


def draw_marches(view: MapView, battle: Battle, goals: Goals) -> None:
    """A dotted line from each marching stack to a flag at its goal, or to a ladder for an assault."""
    size = round(view.radius * _FLAG)
    across = max(5, round(view.radius * 0.17))
    dot = rounded((across, across), across // 2, theme.BRIGHT_GOLD, theme.DULL_GOLD, 1)
    units = battle.state.units
    for hex, goal in dict.fromkeys((units[id].hex, goal) for id, goal in goals.items() if id in units):
        start, end = view.centre(hex), view.centre(goal.hex)
        if not view.near.clipline(start, end):
            continue
        steps = round(start.distance_to(end) / (_DOT_STEP * view.radius))
        for step in range(2, steps):
            if view.shows(at := start.lerp(end, step / steps)):
                view.put(dot, at)
        has_ladder = goal.wall and any(unit.has_ladder for unit in battle.stack(hex))
        view.put(pip("", size, theme.BRIGHT_GOLD, theme.INK, "ladder" if has_ladder else "banner"), end)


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


def draw_preview(view: MapView, controller: Controller, action: Action) -> None:
    """What a click would do, with a ring on each enemy that could then strike."""
    battle = controller.battle
    if isinstance(action, March) and (goals := controller.assault(action.towards)):
        draw_marches(view, battle, goals)
    elif action != controller.proposal:
        if isinstance(action, March):
            draw_marches(view, battle, formation_goals(controller.selected, action.towards))
        if len(controller.stacks) <= _MOST_FORESEEN:
            draw_action(view, battle, action, theme.TEXT)
    enemies = (danger.enemy for danger in dangers_after(controller, action))
    view.ring({enemy.hex for enemy in enemies if enemy.id in battle.state.units}, theme.BRIGHT_RED)


def dangers_after(controller: Controller, action: Action) -> list[Danger]:
    """What could strike next turn at the hexes where a move or a march would end."""
    if controller.phase != "move" or not controller.selected:
        return []
    ends = [action.to] if isinstance(action, Move | Climb) else []
    if isinstance(action, March) and len(controller.stacks) <= _MOST_FORESEEN:
        ends = [goal.hex for goal in controller.assault(action.towards).values()]
        ends = ends or [move.to for move in _march_plan(controller.battle, action)]
    return list(dict.fromkeys(danger for hex in ends for danger in controller.dangers.at(hex)))


def draw_action(view: MapView, battle: Battle, action: Action, colour: Colour) -> None:
    """An action as arrows on the map."""
    match action:
        case Bombard() | ThrowFire() | Pour() | Rally() | UseDeed():
            if (hex := battle.state.units[action.unit].hex) != action.target:
                _thrust(view, battle, hex, action.target, colour)
        case Move(units=ids, to=to):
            path = movement.reach(battle, battle.own(ids)).path(to)
            points = [place_of(view, battle, hex) for hex in path]
            view.arrow([points[0].lerp(points[1], 0.5), *points[1:]], colour)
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
