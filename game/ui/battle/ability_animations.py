"""The animations of engines, abilities and deeds. Each is drawn from the position just before its event."""

from functools import partial

import pygame
from pygame import Vector2

from game.rules.battle import breaches, burning, deeds, oil
from game.rules.battle.catapults import CatapultShot
from game.rules.battle.charge import Charged
from game.rules.battle.engine_damage import EngineDamaged
from game.rules.battle.force_choices import ForcesChosen
from game.rules.battle.gates import GateDamaged
from game.rules.battle.position import Battle
from game.rules.battle.rally import Rallied
from game.rules.battle.shoring import GateShored
from game.rules.battle.siege_towers import TowerDocked
from game.rules.battle.terror import Daunted
from game.rules.battle.uncertain_help import HelpAwaited
from game.rules.hexes import Hex
from game.rules.place_words import place_near
from game.rules.rule_set import Event
from game.rules.text import capital
from game.ui.battle.ladders_and_gates import draw_bridge
from game.ui.battle.pieces import draw_stack, ladder_ends
from game.ui.map.map_view import MapView
from game.ui.play import great_moments
from game.ui.play import stage_effects as effects
from game.ui.play.die_animation import draw_roll
from game.ui.play.great_moments import DUST, FLAME, GLARE, SOOT
from game.ui.play.move_animations import ease, flight
from game.ui.play.playback import Animation
from game.ui.play.stage_effects import between, held
from game.ui.widgets import theme
from game.ui.widgets.theme import Colour

_SHOT, _BRIEF = 1.5, 0.6  # seconds
LANDS = 0.4  # the share of a shot's animation that it takes to land
_STONE, _STEAM, _WATER = (176, 172, 164), (236, 236, 230), (120, 190, 255)
_DROPS = 9


def animate(battle: Battle, event: Event) -> Animation | None:
    units = battle.state.units
    match event:
        case CatapultShot():
            return Animation(_SHOT, partial(_stone, units[event.unit].hex, event), event.target)
        case oil.OilPoured():
            return Animation(_SHOT, partial(_oil, units[event.unit].hex, event), event.target)
        case TowerDocked():
            return Animation(_BRIEF, partial(_bridge, event), event.top)
        case breaches.WallBreached(hex=hex):
            where = capital(place_near(battle.scenario.board, hex))
            return great_moments.wall_falls(hex, "The wall comes down", where)
        case deeds.DeedUsed():
            hero = units[event.unit]
            is_dark = "terror" in hero.abilities
            return great_moments.deed_is_done(hero.hex, event.target, event.name, hero.name, is_dark)
        case HelpAwaited():
            first = battle.scenario.roster[event.units[0]]
            verdict = f"{first.name}: {'in sight' if event.die >= event.needed else 'not yet'}"
            return Animation(
                _SHOT, lambda view, share: draw_roll(view, first.hex, [event.die], verdict, share / LANDS)
            )
        case ForcesChosen(placed=[(_, first_hex), *_]):
            return Animation(_BRIEF, partial(_muster, battle, event), first_hex)
        case burning.FireStarted(hex=hex):
            return _puff(hex, FLAME, "Alight")
        case burning.FireQuenched(hex=hex):
            return _puff(hex, _WATER, "Put out")
        case oil.LaddersBurnt(hex=hex):
            return _puff(hex, FLAME, "Ladders burnt")
        case breaches.WallBattered(hex=hex, points=left) | GateDamaged(inner=hex, points=left) if left:
            return _puff(hex, DUST, f"{left} left")
        case EngineDamaged():
            return _puff(units[event.unit].hex, DUST, f"{event.hit_points} left")
        case GateShored():
            return _puff(event.inner, DUST, f"Up to {event.points}")
        case Charged():
            return _puff(event.hex, DUST, "Charge!")
        case Daunted():
            return _puff(units[event.units[0]].hex, SOOT, f"Terror of {units[event.by].name}")
        case Rallied():
            return Animation(_BRIEF, partial(_hearten, [units[id].hex for id in event.units]))
    return None


def _stone(start: Hex, shot: CatapultShot, view: MapView, progress: float) -> None:
    ends, is_fire = (view.centre(start), view.centre(shot.fell_short or shot.target)), shot.aim == "roofs"
    view.ring([shot.target], theme.BRIGHT_RED)
    if (flown := progress / LANDS) < 1:
        for lag in range(5, 0, -1):
            behind = flight(*ends, max(0, flown - 0.03 * lag), 0.3)
            effects.glow(view, behind, 0.36 - 0.04 * lag, FLAME if is_fire else DUST, 1 - 0.15 * lag)
        at = flight(*ends, flown, 0.3)
        pygame.draw.aacircle(view.surface, theme.INK, at, view.radius * 0.19)
        pygame.draw.aacircle(view.surface, GLARE if is_fire else _STONE, at, view.radius * 0.15)
    else:
        effects.smoke(view, ends[1], between(progress, LANDS, 1), 1.3, FLAME if is_fire else DUST, 8)
        effects.shake(view, between(progress, LANDS, 0.6), 4 * shot.is_hit)
    draw_roll(view, shot.target, [shot.die], shot.roll.caption, flown)


def _oil(start: Hex, poured: oil.OilPoured, view: MapView, progress: float) -> None:
    top, foot = view.centre(start), view.centre(poured.target)
    for drop in range(_DROPS):
        if 0 < (fallen := progress / LANDS * 1.5 - drop / _DROPS) < 1:
            effects.glow(view, top.lerp(foot, 0.3 + 0.7 * fallen**2), 0.25 + 0.3 * fallen, FLAME, 1)
    effects.glow(view, foot, 1.1, FLAME, held(between(progress, 0.2, 0.9), 0.3, 0.5))
    effects.smoke(view, foot, between(progress, 0.25, 1), 1.5, _STEAM, 9)
    draw_roll(view, poured.target, [poured.die], poured.roll.caption, progress / LANDS)


def _bridge(docked: TowerDocked, view: MapView, progress: float) -> None:
    foot, top = ladder_ends(view, docked.foot, docked.top)
    lowered = round(between(progress, 0, 0.7) ** 2 * 7 + 1) / 8
    draw_bridge(view.surface, foot, foot.lerp(top, lowered), view.radius)
    effects.smoke(view, top, between(progress, 0.7, 1), 0.9, DUST, 6)


def _muster(battle: Battle, chosen: ForcesChosen, view: MapView, progress: float) -> None:
    for id, hex in chosen.placed:
        effects.glow(view, view.centre(hex), 1.2, theme.BRIGHT_GOLD, held(progress))
        draw_stack(view, battle, [battle.scenario.roster[id]], view.centre(hex), 0.99 * ease(progress))


def _hearten(hexes: list[Hex], view: MapView, progress: float) -> None:
    for hex in dict.fromkeys(hexes):
        effects.glow(view, view.centre(hex), 1.2, GLARE, 0.8 * held(progress, 0.3, 0.5))
        effects.shock_ring(view, view.centre(hex), progress, 1.4)


def _puff(hex: Hex, colour: Colour, words: str) -> Animation:
    def draw(view: MapView, progress: float) -> None:
        effects.smoke(view, view.centre(hex) + Vector2(0, view.radius * 0.3), progress, 1.2, colour, 7)
        view.tag(words, hex, theme.GOLD)

    return Animation(_BRIEF, draw, hex)
