"""Draws what a view knows of the map: lamps, tokens, old sightings, traces and claims."""

from collections.abc import Collection, Iterator

import pygame
from pygame import Surface, Vector2

from game.rules.expedition import paces, spotting
from game.rules.expedition.position import TRAIL, Expedition, Trace
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Hex, neighbours
from game.ui.expedition.darkness import Lamp
from game.ui.map.map_view import MapView
from game.ui.map.paint import place_markers
from game.ui.stances import art
from game.ui.widgets import sprites, theme
from game.ui.widgets.theme import Colour

NOISE = (150, 214, 255)
_ROCK = (205, 196, 180)
_FLAME = (255, 214, 130)
_TOKEN = 1.6  # hex radii across
_LEAST_TOKEN, _LEAST_PIP = 26, 14  # interface units
_TORCH, _SEEN, _GLOOM, _EMBER = (255, 244, 214), (236, 216, 184), (150, 160, 196), (255, 170, 140)


def company_token(position: Expedition, size: int) -> Surface:
    """Its ring is the light that is left, which only the Company knows."""
    scenario, party = position.scenario, position.state.party
    side, share = scenario.sides[0], min(1, party.light / max(1, scenario.light)) if party else 0
    return art.medallion(sprites.rgb(side.colour), side.badge, False, share, size)


def band_token(scenario: ExpeditionScenario, kind: str, size: int) -> Surface:
    return art.medallion(sprites.rgb(scenario.sides[1].colour), scenario.kinds[kind].emblem, True, 0, size)


def token_size(view: MapView) -> int:
    return max(round(_TOKEN * view.radius), view.canvas.px(_LEAST_TOKEN))


def company_hex(position: Expedition) -> Hex | None:
    state = position.state
    if state.party:
        return state.party.hex
    return state.contact.hex if state.contact else position.horde.quarry


def falls(position: Expedition) -> tuple[Hex, ...]:
    """The fallen passages that the view knows of."""
    return position.horde.falls if position.state.horde else position.party.falls


def traces(position: Expedition) -> list[Trace]:
    """The latest in each hex, of those that the view knows the Shadow to have."""
    horde, noise = position.state.horde, position.state.noise
    trail = horde.trail if horde else [noise] if noise else []
    return list({trace.hex: trace for trace in trail}.values())


def lamps(view: MapView, position: Expedition, walking: Vector2 | None = None) -> Iterator[Lamp]:
    """`walking` is where the Company is on its way between hexes."""
    scenario, party, horde = position.scenario, position.state.party, position.state.horde
    if party:
        at = walking or view.centre(party.hex)
        if not party.is_lit:
            yield Lamp(at, 3.4, _GLOOM)
            return
        yield Lamp(at, 3.5 + 4.5 * min(1, party.light / max(1, scenario.light)), _TORCH)
        if not walking:
            yield from (Lamp(view.centre(hex), 1.9, _SEEN) for hex in paces.lit(position))
    elif horde:
        yield from (Lamp(view.centre(scenario.main_hex(lair)), 2.4, _EMBER) for lair in scenario.lairs)
        yield from (Lamp(view.centre(band.hex), 4.2, _EMBER) for band in horde.bands)
        is_seen = company_hex(position)
        yield Lamp(view.centre(is_seen or horde.trail[-1].hex), 4.2, _TORCH if is_seen else _GLOOM)


def draw(view: MapView, position: Expedition, hides: Collection[object] = ()) -> None:
    """All but the Company, and any warbands that `hides` names."""
    scenario, state, size = position.scenario, position.state, token_size(view)
    _draw_places(view, position)
    shut = (hex for area in scenario.shut for hex in scenario.board.area(area))
    for hex in (
        *falls(position),
        *(hex for hex in shut if any(to in scenario.ground for to in neighbours(hex))),
    ):
        view.put(sprites.emblem("rockfall", round(size * 1.25), _ROCK), view.centre(hex))
        _pip(view, view.centre(hex) + Vector2(0, -0.55 * size), theme.RED, "×")
    for trace in traces(position):
        if trace.hex != company_hex(position):
            _draw_trace(view, trace, state.turn - trace.watch)
    if state.horde:
        for lair in scenario.lairs:
            _pip(view, view.centre(scenario.main_hex(lair)), theme.RED, mark="skull")
        for band in state.horde.bands:
            if band.id not in hides:
                opacity = 0.65 if band.has_moved and not state.outcome else 1
                view.put(band_token(scenario, band.kind, size), view.centre(band.hex), opacity)
    elif state.party:
        present = [*paces.in_sight(position), *(state.contact.bands if state.contact else ())]
        for seen in state.party.sightings:
            if seen not in present:
                at, age = view.centre(seen.hex), state.turn - seen.watch
                opacity = max(0.25, 0.6 - 0.35 * age / spotting.MEMORY)
                view.put(band_token(scenario, seen.kind, size), at, opacity)
                _pip(view, at + Vector2(size, size) * 0.36, theme.RAISED, "?")
        for seen in present:
            view.put(band_token(scenario, seen.kind, size), view.centre(seen.hex))


def draw_company(view: MapView, position: Expedition, walking: Vector2 | None = None) -> None:
    if hex := company_hex(position):
        at, size, party = walking or view.centre(hex), token_size(view), position.state.party
        if party is None or party.is_lit:
            view.put(art.halo(_FLAME, size), at, 0.55)
        view.put(company_token(position, size), at)


def _draw_places(view: MapView, position: Expedition) -> None:
    """Beside a place's roundel: its worth, its claim, the way out, or that it is yet to be searched."""
    scenario, state = position.scenario, position.state
    for site in scenario.sites:
        at = view.centre(scenario.main_hex(site.name)) + (place_markers.DROP - (0.8, 0.12)) * view.radius
        if not view.shows(at):
            continue
        if site.name in state.claimed:
            _pip(view, at, sprites.rgb(scenario.sides[0].colour), mark="banner")
        elif site.worth:
            _pip(view, at, theme.GOLD, f"+{site.worth}")
        elif site.name == scenario.exit:
            _pip(view, at, theme.GOLD, mark="door")
        elif state.party and paces.is_searchable(position, site):
            is_known = position.search_at(site) is not None
            _pip(
                view, at, theme.GOLD if is_known else theme.DULL_GOLD, *(("", "star") if is_known else ("?",))
            )


def _draw_trace(view: MapView, trace: Trace, age: int) -> None:
    at, size = view.centre(trace.hex), token_size(view)
    hue = NOISE if trace.how == "heard" else theme.ORANGE
    faded = pygame.Color(hue).lerp(theme.RAISED, pygame.math.clamp(age / TRAIL, 0, 0.7))
    for share in (0.62, 0.46, 0.3) if trace.how == "heard" else (0.55,):
        pygame.draw.aacircle(view.surface, faded, at, size * share, max(1, size // 26))
    if trace.how == "seen":
        view.put(sprites.emblem("eye", round(size * 0.7), (faded.r, faded.g, faded.b)), at)
    _pip(view, at + Vector2(0, -0.62 * size), theme.RAISED if age else hue, f"{age} ago" if age else "now")


def _pip(view: MapView, at: Vector2, fill: Colour, text: str = "", mark: str = "") -> None:
    size = max(round(view.radius * 0.56), view.canvas.px(_LEAST_PIP))
    view.put(sprites.pip(text, size, fill, sprites.ink_on(fill), mark), at)
