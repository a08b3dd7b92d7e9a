"""Marks on the map that help with an order: reach, zones of control, and the way that is pointed at."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import pygame
from pygame import Vector2

from game.rules.expedition import paces
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
from game.ui.expedition.controller import Plan
from game.ui.map.map_view import MapView
from game.ui.widgets import theme
from game.ui.widgets.controls import note
from game.ui.widgets.theme import Colour

_ROUTE = (130, 255, 190)
_TAG = theme.STRONG._replace(size=13)


def draw_reach(view: MapView, position: Expedition, reach: Collection[Hex]) -> None:
    zones = paces.zones(position) if position.state.party else frozenset()
    view.tint(zones, (*theme.BRIGHT_RED[:3], 130), is_striped=True)
    view.tint(reach, (*theme.BRIGHT_GOLD, 26))
    view.outline(reach, theme.GOLD)


def draw_way(view: MapView, plan: Plan, colour: Colour) -> None:
    """An arrow for this watch, and dots for the watches after."""
    colour = theme.BRIGHT_RED if plan.is_fight else colour
    leg, rest = ([view.centre(hex) for hex in part] for part in plan.way)
    for start, end in pairwise(rest):
        for at in (start.lerp(end, 0.5), end):
            pygame.draw.aacircle(view.surface, theme.INK, at, view.radius * 0.13 + 1)
            pygame.draw.aacircle(view.surface, colour, at, view.radius * 0.1 + 0.5)
    view.ring([(plan.way.rest or plan.way.leg)[-1]], colour)
    if leg[1:]:
        view.arrow([leg[0].move_towards(leg[1], view.radius * 0.8), *leg[1:]], colour)


def draw_cost(view: MapView, plan: Plan, colour: Colour) -> None:
    """Draw a plan's words beyond the end of its way, on the side away from where it came."""
    way = [view.centre(hex) for hex in (*plan.way.leg, *plan.way.rest[1:])]
    is_rising = len(way) > 1 and way[max(-3, -len(way))].y > way[-1].y + 1
    at = view.units(way[-1] + Vector2(0, view.radius * (-1.1 if is_rising else 1.1)))
    edge = theme.BRIGHT_RED if plan.is_fight else colour
    anchor = "midbottom" if is_rising else "midtop"
    note(view.canvas, plan.words, at, anchor, view.rect.inflate(0, -80), widest=340, edge=edge, style=_TAG)


def draw_route(view: MapView, route: Sequence[Hex]) -> None:
    """The whole way that the Company went."""
    points = [view.centre(hex) for hex in route]
    view.line(points, theme.INK, 0.3)
    view.line(points, _ROUTE, 0.2)
