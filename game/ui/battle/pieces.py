"""Draws what stands on the map: objectives, gates, ladders and stacks of counters."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from pygame import Vector2

from game.rules.battle import tables
from game.rules.battle.melee_targets import climber
from game.rules.battle.position import Battle
from game.rules.battle.units import Unit, best_leader
from game.rules.hexes import Hex
from game.ui.battle import counters
from game.ui.battle.ladders_and_gates import draw_blocked_culvert, draw_gate, draw_ladder
from game.ui.map.map_view import MapView
from game.ui.widgets import theme
from game.ui.widgets.sprites import pip, rgb

# In counters' sides: how far each in a stack is set off from the next, and the size of a mark.
_STACK_STEP = 0.085
_PIP = 0.36
_TUNNEL_SHRINK = 0.68


@dataclass
class Emphasis:
    """Which units to draw in some special way: by id, or as targets by hex."""

    selected: Collection[str] = ()
    ready: Collection[str] = ()
    spent: Collection[str] = ()
    obliged: Collection[str] = ()
    targets: Collection[Hex] = ()
    hidden: Collection[object] = field(default_factory=frozenset)  # units, and ladders as (foot, top)


def place_of(view: MapView, battle: Battle, hex: Hex) -> Vector2:
    """Where a stack is drawn. One in a tunnel lies at the outer mouth, and one above makes room for it."""
    middle, ground = view.centre(hex), battle.ground
    if not hex.level and not (battle.stack(hex.below) and hex.below in ground.tunnels):
        return middle
    mouths = sorted(ground.mouths(hex.surface), key=lambda mouth: not ground.outer_hex(mouth, hex.surface))
    outwards = view.centre(mouths[0]) - middle if mouths else Vector2()
    return middle + outwards * (0.54 if hex.level else -0.12)


def counter_size(view: MapView, hex: Hex) -> int:
    return round(view.radius * counters.SIZE * (_TUNNEL_SHRINK if hex.level else 1))


def ladder_ends(view: MapView, foot: Hex, top: Hex) -> tuple[Vector2, Vector2]:
    start, end = view.centre(foot), view.centre(top)
    return start.lerp(end, 0.35), start.lerp(end, 0.73)


def unit_at(view: MapView, battle: Battle, pixel: Vector2) -> Unit | None:
    """The unit whose picture is under a pixel, in a tunnel or above ground."""
    for unit in sorted(battle.state.units.values(), key=lambda unit: (unit.is_leader, -unit.worth)):
        away = place_of(view, battle, unit.hex) - pixel
        if max(abs(away.x), abs(away.y)) <= counter_size(view, unit.hex) / 2:
            return unit
    return None


def draw_map_features(view: MapView, battle: Battle) -> None:
    """Objectives, gates, blocked culverts and fallen ladders, which lie under the counters."""
    state, scenario = battle.state, battle.scenario
    for objective in scenario.objectives:
        view.ring([objective.hex], (*theme.GOLD, 150))
    for gate in state.gates:
        if gate.inner not in state.breached:
            ends = view.side_ends(gate.outer, gate.inner)
            draw_gate(view.surface, *ends, view.radius, gate.points, tables.GATE_POINTS)
    for culvert in state.collapsed:
        middle = view.centre(culvert)
        mouths = [middle.lerp(view.centre(mouth), 0.5) for mouth in battle.ground.mouths(culvert)]
        draw_blocked_culvert(view.surface, middle, mouths, view.radius)
    for index, hex in enumerate(state.fallen_ladders):
        slant = Vector2(0.62, 0.1 - 0.16 * state.fallen_ladders[:index].count(hex)) * view.radius
        middle = view.centre(hex) + Vector2(0, 0.66 * view.radius)
        draw_ladder(view.surface, middle - slant, middle + slant, round(view.radius * 0.75))


def draw_forces(view: MapView, battle: Battle, emphasis: Emphasis) -> None:
    """The counters, and what lies over them."""
    state, scenario = battle.state, battle.scenario
    hexes = dict.fromkeys(unit.hex for unit in state.units.values())
    shown = []
    for hex in sorted(hexes, key=lambda hex: (-hex.level, hex.r, hex.q)):
        stack = [unit for unit in battle.stack(hex) if unit.id not in emphasis.hidden]
        if stack and view.shows(at := place_of(view, battle, hex)):
            _draw_counters(view, battle, stack, at, emphasis)
            shown.append((stack, at))
    for ladder in state.ladders:
        if (ladder.foot, ladder.top) not in emphasis.hidden:
            draw_ladder(view.surface, *ladder_ends(view, ladder.foot, ladder.top), view.radius)
    size = round(view.radius * counters.SIZE * _PIP)
    for objective in scenario.objectives:
        holder = state.holders.get(objective.name)
        fill = rgb(scenario.side(holder).colour) if holder else theme.RAISED
        drop = 0.9 if battle.stack(objective.hex) else 0
        flag = pip(f"{objective.points} pts", size, fill, theme.BRIGHT_GOLD)
        view.put(flag, view.centre(objective.hex) + Vector2(0, drop * view.radius))
    for stack, at in shown:
        _draw_pips(view, stack, at, emphasis)
    for gate in state.gates:
        if 0 < gate.points < tables.GATE_POINTS:
            mark = pip(f"{gate.points}/{tables.GATE_POINTS}", size, theme.RED, theme.WHITE)
            view.put(mark, view.side_ends(gate.outer, gate.inner)[0])


def draw_stack(view: MapView, battle: Battle, stack: Sequence[Unit], at: Vector2, opacity: float = 1) -> None:
    """A stack away from its hex: moving, fading, or as it would stand after a move."""
    _draw_counters(view, battle, stack, at, Emphasis(), opacity)
    if opacity == 1:
        _draw_pips(view, stack, at, Emphasis())


def _draw_counters(
    view: MapView, battle: Battle, stack: Sequence[Unit], at: Vector2, emphasis: Emphasis, opacity: float = 1
) -> None:
    """On top goes whoever matters most just now. A leader with troops shows as a mark on them."""
    on_ladders = [climber(battle, ladder) for ladder in battle.state.ladders if ladder.foot == stack[0].hex]
    is_led_alone = all(unit.is_leader for unit in stack if unit.id in emphasis.selected)
    pile = [unit for unit in stack if not unit.is_leader or (is_led_alone and unit.id in emphasis.selected)]

    def prominence(unit: Unit) -> tuple[int, ...]:
        is_selected, is_ready = unit.id in emphasis.selected, unit.id in emphasis.ready
        return is_selected, is_ready, unit in on_ladders, unit.is_ram, unit.worth

    pile = sorted(pile or stack, key=prominence)
    pile = pile if opacity == 1 else pile[-1:]
    size = counter_size(view, stack[0].hex)
    step = Vector2(1, 1) * max(2, round(size * _STACK_STEP))
    places = [at + step * ((len(pile) - 1) / 2 - index) for index in range(len(pile))]
    for unit, place in zip(pile, places, strict=True):
        if unit.id in emphasis.selected or unit.id in emphasis.ready:
            colour = theme.BRIGHT_GOLD if unit.id in emphasis.selected else theme.WHITE
            view.put(counters.halo(size, colour), place)
        elif unit.hex in emphasis.targets:
            view.put(counters.halo(size, theme.BRIGHT_RED), place)
        is_dim = unit.is_disrupted or unit.id in emphasis.spent
        view.put(counters.counter(battle.scenario, unit, size, is_dim=is_dim), place, opacity)


def _draw_pips(view: MapView, stack: Sequence[Unit], at: Vector2, emphasis: Emphasis) -> None:
    """Down the left: leader, ladder, blasting fire. Down the right: disruption or duty, and height."""
    size = counter_size(view, stack[0].hex)
    small = round(size * _PIP)
    troops = [unit for unit in stack if not unit.is_leader]
    left = []
    if troops and (leader := best_leader(stack)):
        left.append(pip(f"+{leader.grade}", small, theme.GOLD, theme.INK))
    if any(unit.has_ladder for unit in troops):
        left.append(pip("", small, (226, 204, 160), theme.INK, "ladder"))
    if any(unit.has_blasting_fire for unit in troops):
        left.append(pip("", small, theme.RED, theme.BRIGHT_GOLD, "flame"))
    for index, mark in enumerate(left):
        view.put(mark, at + Vector2(-0.48, -0.52 + _PIP * 0.95 * index) * size)
    if any(unit.id in emphasis.obliged for unit in troops):
        view.put(pip("!", small, theme.BRIGHT_RED, theme.WHITE), at + Vector2(0.46, -0.52) * size)
    elif any(unit.is_disrupted for unit in troops):
        view.put(pip("D", small, theme.ORANGE, theme.INK), at + Vector2(0.46, -0.52) * size)
    if len(troops) > 1:
        view.put(pip(str(len(troops)), small, theme.TEXT, theme.INK), at + Vector2(0.55, 0.04) * size)
