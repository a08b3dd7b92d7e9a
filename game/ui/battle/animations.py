"""How each event is animated. Every animation is drawn from the position just before its events."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from pygame import Vector2

from game.rules.battle import advance, culvert, fire, gates, ladders, melee, movement, tables
from game.rules.battle.combat_results import Destroyed, Disrupted, LeaderReduced
from game.rules.battle.deeds import Inspired, Renewed
from game.rules.battle.deployment import Arrived
from game.rules.battle.entering_hexes import GateTaken, ObjectiveTaken
from game.rules.battle.events import Attacked, Placed, SiegeRoll
from game.rules.battle.position import Battle
from game.rules.battle.turn import PhaseBegan, Recovered, TurnBegan
from game.rules.battle.units import Unit
from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.place_words import place_near
from game.rules.rule_set import Event
from game.rules.text import capital, listed
from game.ui.battle import ability_animations
from game.ui.battle.ladders_and_gates import draw_ladder
from game.ui.battle.pieces import draw_stack, ladder_ends, place_of
from game.ui.map.map_view import MapView
from game.ui.play import great_moments
from game.ui.play.die_animation import draw_roll
from game.ui.play.move_animations import Slide, draw_banner, ease, flight, slide
from game.ui.play.playback import Animation
from game.ui.widgets import theme

_BOOKKEEPING = (PhaseBegan, advance.AdvanceOffered, advance.AdvanceSettled, movement.TunnelEntered)
_CHANGES_TO_UNITS = (
    melee.Repulsed,
    Disrupted,
    Recovered,
    LeaderReduced,
    ladders.LadderManned,
    Inspired,
    Renewed,
)
_CHANGES_TO_THE_MAP = (culvert.CulvertCollapsed, GateTaken, ObjectiveTaken, ladders.TowerFreed)
SILENT_EVENTS = (*_BOOKKEEPING, *_CHANGES_TO_UNITS, *_CHANGES_TO_THE_MAP, ladders.LadderTaken)

# Seconds.
_ROLL, _WORK, _FADE, _BANNER = 1.3, 0.4, 0.45, 1.0
# The share of a roll's animation that goes to the blow, before the die settles.
_STRIKE = 0.35


def animate(battle: Battle, coming: Sequence[Event]) -> Animation:
    event = coming[0]
    if isinstance(event, Placed):
        return slide(_slides(battle, coming), lambda view, hex: place_of(view, battle, hex))
    if animation := ability_animations.animate(battle, event):
        return animation
    match event:
        case Arrived():
            return _arrivals(battle, coming)
        case fire.Fired():
            return Animation(_ROLL, partial(_volley, battle, event), event.target)
        case melee.Fought(units=units, target=target):
            return _lunge(battle, units, target, event.die, _verdict(event))
        case SiegeRoll():
            return _lunge(battle, [event.unit], *event.roll)
        case culvert.CulvertBreached():
            return _blast(battle, event)
        case gates.GateBreached(outer=outer, inner=inner):
            return great_moments.gate_bursts(outer, inner, "The gate bursts", _where(battle, inner))
        case ladders.LadderRaised(foot=foot, top=top):
            return Animation(_WORK, partial(_swing, foot, top, True), top)
        case ladders.LadderFell(foot=foot, top=top):
            return Animation(_WORK, partial(_swing, foot, top, False), top, frozenset([(foot, top)]))
        case Destroyed(units=ids):
            return _losses(battle, _units(battle, ids))
        case TurnBegan(turn=turn, side=side):
            if event.is_dawn(battle.scenario):
                return great_moments.dawn_breaks("Dawn", f"Turn {turn} · {battle.scenario.side(side).name}")
            return Animation(_BANNER, partial(_banner, battle, event))
    return Animation()


def _units(battle: Battle, ids: Sequence[str]) -> list[Unit]:
    return [battle.state.units[id] for id in ids]


def _where(battle: Battle, hex: Hex) -> str:
    return capital(place_near(battle.scenario.board, hex))


def _verdict(event: Attacked) -> str:
    result = {"-": "no effect"}.get(event.result, event.result)
    return f"{event.odds}{', die +1' if event.bonus else ''}: {result}"


def _slides(battle: Battle, coming: Sequence[Event]) -> Iterator[Slide]:
    for event in coming:
        if not isinstance(event, Placed):
            return
        yield Slide(event.units, event.path, partial(_draw_movers, battle, _units(battle, event.units)))


def _draw_movers(battle: Battle, units: list[Unit], view: MapView, at: Vector2) -> None:
    draw_stack(view, battle, units, at)


def _arrivals(battle: Battle, coming: Sequence[Event]) -> Animation:
    run = takewhile(lambda event: isinstance(event, Arrived), coming)
    arrivals = [event for event in run if isinstance(event, Arrived)]

    roster = battle.scenario.roster
    stacks: dict[Hex, list[Unit]] = {}
    for arrival in arrivals:
        stacks.setdefault(arrival.hex, []).append(roster[arrival.unit])

    def draw(view: MapView, opacity: float) -> None:
        for hex, stack in stacks.items():
            draw_stack(view, battle, stack, view.centre(hex), opacity * 0.99)

    led = [arrival for arrival in arrivals if roster[arrival.unit].is_leader]
    if not led:
        return Animation(
            _BANNER, lambda view, share: draw(view, ease(share * 1.5)), arrivals[0].hex, events=len(arrivals)
        )
    led.sort(key=lambda arrival: -roster[arrival.unit].grade)
    title = f"{listed(roster[arrival.unit].name for arrival in led)} {'come' if led[1:] else 'comes'}"
    remark = f"For {mid_sentence(battle.scenario.side(roster[led[0].unit].side).name)}"
    return great_moments.leader_arrives(led[0].hex, title, remark, draw, len(arrivals))


def _volley(battle: Battle, event: fire.Fired, view: MapView, progress: float) -> None:
    end = view.centre(event.target)
    view.ring([event.target], theme.BRIGHT_RED)
    for unit in _units(battle, event.units):
        start = view.centre(unit.hex)
        for arrow in (-1, 0, 1):
            flown = progress / _STRIKE * 1.2 - 0.1 * (arrow + 1)
            if 0 < flown < 1:
                aside = (end - start).normalize().rotate(90) * arrow * 0.18 * view.radius
                tail, head = (flight(start, end, share) + aside for share in (flown - 0.16, flown))
                view.arrow([tail, head], theme.TEXT, 0.04)
    draw_roll(view, event.target, [event.die], _verdict(event), (progress - _STRIKE / 2) / _STRIKE)


def _lunge(battle: Battle, ids: Sequence[str], target: Hex, die: int, verdict: str) -> Animation:
    """Units lunge at a hex, and the die falls."""
    units = _units(battle, ids)

    def draw(view: MapView, progress: float) -> None:
        view.ring([target], theme.BRIGHT_RED)
        lunge = 0.3 * math.sin(math.pi * min(1, progress / _STRIKE))
        for hex in dict.fromkeys(unit.hex for unit in units):
            at = place_of(view, battle, hex).lerp(place_of(view, battle, target), max(0, lunge))
            draw_stack(view, battle, [unit for unit in units if unit.hex == hex], at)
        draw_roll(view, target, [die], verdict, progress / _STRIKE)

    return Animation(_ROLL, draw, target, frozenset(ids))


def _blast(battle: Battle, event: culvert.CulvertBreached) -> Animation:
    result = {"-": "no effect"}.get(event.result, event.result)
    roll = f"{tables.COLUMNS[tables.BLAST_COLUMN]}, rolled {event.die}{' + 1' if event.bonus else ''}"
    return great_moments.wall_blows_up(event.culvert, "The wall is blown open", f"{roll}: {result}")


def _swing(foot: Hex, top: Hex, is_rising: bool, view: MapView, progress: float) -> None:
    start, end = ladder_ends(view, foot, top)
    fallen = 1 - ease(progress) if is_rising else ease(progress)
    draw_ladder(view.surface, start, start + (end - start).rotate(round(fallen * 8) * 12), view.radius)


def _losses(battle: Battle, units: list[Unit]) -> Animation:
    hex, hides = units[0].hex, frozenset[object](unit.id for unit in units)
    leaders = [unit for unit in units if unit.is_leader]
    if not leaders:
        return Animation(_FADE, partial(_fade, battle, units), hides=hides)

    def draw(view: MapView, opacity: float) -> None:
        draw_stack(view, battle, units, place_of(view, battle, hex), opacity)

    title = f"{listed(unit.name for unit in leaders)} {'fall' if leaders[1:] else 'falls'}"
    return great_moments.hero_falls(hex, title, _where(battle, hex), draw, hides)


def _fade(battle: Battle, units: list[Unit], view: MapView, progress: float) -> None:
    at = place_of(view, battle, units[0].hex) + Vector2(0, 0.3 * view.radius * progress)
    draw_stack(view, battle, units, at, 0.99 * (1 - progress))


def _banner(battle: Battle, event: TurnBegan, view: MapView, progress: float) -> None:
    scenario = battle.scenario
    side, light = scenario.side(event.side), scenario.light(event.turn)
    words = f"Turn {event.turn} · {side.name}"
    if light == "night" != scenario.light(event.turn - 1) and not scenario.seat(event.side):
        words += " · Night falls"
    draw_banner(view, side, words, progress)
