"""How each event of an expedition is animated."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Vector2

from game.rules.expedition import encounters
from game.rules.expedition import events as ev
from game.rules.expedition.paces import PACES
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.ui.expedition import event_cards, pieces
from game.ui.expedition.darkness import Darkness
from game.ui.map.map_view import MapView
from game.ui.play.move_animations import Slide, draw_banner, ease, slide
from game.ui.play.playback import Animation
from game.ui.widgets import theme
from game.ui.widgets.theme import Colour

# What an animation may draw in place of the screen: everything on the map, or the number of the Drums.
WHOLE_MAP, DRUMS = "the scene", "the Drums"
_PROGRESS = (
    ev.WatchBegan,
    ev.HuntBegan,
    ev.Caught,
    ev.Parted,
    ev.Entered,
    ev.Searched,
    ev.Camped,
    ev.FoughtOnMap,
)
_HEROES = (ev.Challenged, ev.Affected, ev.Found, ev.HeroesChanged, ev.LeftBehind, ev.Perished)
_CHOICES = (ev.CompanyChosen, ev.Packed, ev.Encountered, ev.Chose, ev.Discovered, ev.FallsDealt)
SILENT_EVENTS = (*_PROGRESS, *_HEROES, *_CHOICES, ev.Paid, ev.Regrouped, ev.IdleCounted)
_COMPANY_SLOWDOWN = 2  # how many times slower than other pieces the Company goes
_TUMBLING = 0.4
_PULSE_STRIPS = 30


def animate(darkness: Darkness, position: Expedition, coming: Sequence[Event]) -> Animation:
    scenario = position.scenario
    match event := coming[0]:
        case ev.Paced(path=path) | ev.Withdrew(path=path) if path[1:]:
            walking = position.copy()
            event.apply(walking)
            walk = slide([Slide((WHOLE_MAP,), path, partial(_walk, darkness, walking))])
            return replace(walk, seconds=walk.seconds * _COMPANY_SLOWDOWN)
        case ev.Prowled(band=id, path=path) if path[1:]:
            return slide([Slide((id,), path, partial(_band, position, position.horde.band(id).kind, 1))])
        case ev.Mustered(band=band):
            return Animation(0.4, partial(_fade, position, band.kind, band.hex, True), band.hex)
        case ev.Disbanded(band=band):
            draw = partial(_fade, position, band.kind, band.hex, False)
            return Animation(0.5, draw, band.hex, frozenset({band.id}))
        case ev.Heard(hex=hex):
            return Animation(0.7, partial(_ripple, hex, pieces.NOISE, ""), hex)
        case ev.Looked(sightings=sightings):
            for seen in sightings:
                if seen.how == "heard" and seen not in position.party.sightings:
                    return _alert(seen.hex, theme.BRIGHT_RED, f"Heard: {scenario.kinds[seen.kind].name}")
        case ev.Spotted(hex=hex):
            return _alert(hex, theme.ORANGE, "Seen going by" if event.is_passing else "Seen!")
        case ev.FallSeen(hex=hex):
            return _alert(hex, theme.ORANGE, "The roof has fallen")
        case ev.Scattered(hex=hex):
            return _alert(hex, theme.ORANGE, "They run shrieking")
        case ev.MusterFailed(hex=hex):
            return _alert(hex, theme.BRIGHT_RED, "Nothing will come out")
        case ev.Met(contact=contact):
            return _alert(contact.hex, theme.BRIGHT_RED, "Contact!")
        case ev.Claimed(place=place):
            return _alert(scenario.main_hex(place), theme.BRIGHT_GOLD, "Claimed")
        case ev.HazardRolled(roll=roll):
            met = "a hazard" if PACES[position.party.pace].is_risky else "a discovery"
            is_clear = roll > encounters.meets_on(scenario, position.party.pace)
            words = f"Rolled {roll}: {'the way is clear' if is_clear else met}"
            return Animation(0.6, lambda view, _: view.tag(words, position.party.hex))
        case ev.Attempted():
            return Animation(1.4, partial(_roll, position, event))
        case ev.Drummed(by=by) if by > 0:
            return Animation(min(0.8, 0.2 + 0.1 * by), partial(_drum_pulse, by), hides=frozenset({DRUMS}))
        case ev.Woke(band_kind=kind):
            return _banner(position, f"Awake: {scenario.kinds[kind].name}")
        case ev.Alarmed():
            return _banner(position, "Drum answers drum")
    return Animation()


def _alert(hex: Hex, colour: Colour, words: str) -> Animation:
    return Animation(0.8, partial(_ripple, hex, colour, words), hex)


def _banner(position: Expedition, words: str) -> Animation:
    shadow = position.scenario.sides[1]
    return Animation(1.6, lambda view, progress: draw_banner(view, shadow, words, progress))


def _walk(darkness: Darkness, position: Expedition, view: MapView, at: Vector2) -> None:
    darkness.draw(view, pieces.lamps(view, position, at))
    pieces.draw(view, position)
    pieces.draw_company(view, position, at)


def _band(position: Expedition, kind: str, opacity: float, view: MapView, at: Vector2) -> None:
    view.put(pieces.band_token(position.scenario, kind, pieces.token_size(view)), at, opacity)


def _fade(position: Expedition, kind: str, hex: Hex, is_in: bool, view: MapView, progress: float) -> None:
    _band(position, kind, ease(progress if is_in else 1 - progress), view, view.centre(hex))


def _ripple(hex: Hex, colour: Colour, words: str, view: MapView, progress: float) -> None:
    for lag in (0, 0.2, 0.4):
        if 0 < (share := (progress - lag) / 0.6) < 1:
            faded = pygame.Color(colour).lerp(theme.CARD, share)
            radius, width = view.radius * (0.8 + 5 * share), view.canvas.px(1 + 2.5 * (1 - share))
            pygame.draw.aacircle(view.surface, faded, view.centre(hex), radius, width)
    if words:
        view.tag(words, hex, colour)


def _roll(position: Expedition, event: ev.Attempted, view: MapView, progress: float) -> None:
    at = view.units(view.centre(position.party.hex) - (0, view.radius))
    rect = event_cards.ROLL_CARD.move_to(midbottom=at).clamp(view.rect)
    event_cards.draw_roll(view.canvas, rect, position.scenario, event, min(1, progress / _TUMBLING))


def _drum_pulse(by: int, view: MapView, progress: float) -> None:
    """A red glow that rises from the foot of the map."""
    land, strength = view.canvas.pixels(view.rect), math.sin(progress * math.pi) * min(70, 20 + 12 * by)
    tall = land.h // 4 // _PULSE_STRIPS
    for step in range(_PULSE_STRIPS):
        red = round(strength * (1 - step / _PULSE_STRIPS) ** 2)
        strip = land.move_to(h=tall, bottom=land.bottom - step * tall)
        view.surface.fill((red, red // 6, 0), strip, pygame.BLEND_RGB_ADD)
