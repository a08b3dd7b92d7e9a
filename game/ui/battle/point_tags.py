"""Draws the tags that give the points of objectives, and of battered gates and walls."""

from collections.abc import Iterator

from pygame import Rect, Surface, Vector2

from game.rules.battle import tables
from game.rules.battle.position import Battle
from game.ui.map.map_view import MapView
from game.ui.widgets import theme
from game.ui.widgets.sprites import pip, rgb

_TAG = 0.42  # its height, in hex radii
_LEAST_TAG = 12  # interface units
# Where a hex's tag may go, in hex radii from its centre, best first.
_TAG_PLACES = ((0, 0), (0, 0.52), (0, 0.72), (0, -0.72), (0, 0.86), (0, -0.86), (0, 1), (0, -1))


def draw_point_tags(view: MapView, battle: Battle) -> None:
    """What each objective is worth and what is left of each battered gate and wall, where no piece is."""
    for tags, places in _point_tags(view, battle):
        choices = (
            (tag, tag.get_rect(center=(round(place.x), round(place.y)))) for tag in tags for place in places
        )
        near = Rect(places[0], (0, 0)).inflate(4 * view.radius, 4 * view.radius)
        others = near.collideobjectsall(view.covered)
        tag, rect = _clearest(choices, others)
        view.put(tag, Vector2(rect.center))
        view.covered.append(rect)


def _clearest(choices: Iterator[tuple[Surface, Rect]], others: list[Rect]) -> tuple[Surface, Rect]:
    """The first choice that touches none of the others, or else the one that they hide least."""
    tried = []
    for choice in choices:
        if choice[1].collidelist(others) < 0:
            return choice
        tried.append(choice)
    return min(tried, key=lambda choice: sum(part.w * part.h for part in map(choice[1].clip, others)))


def _point_tags(view: MapView, battle: Battle) -> Iterator[tuple[list[Surface], list[Vector2]]]:
    """For each tag in view: its pictures and the places where it may go, the best of each first."""
    scenario, size = battle.scenario, max(round(view.radius * _TAG), view.canvas.px(_LEAST_TAG))
    for gate in battle.state.gates:
        if 0 < gate.points < (full := scenario.full_gate(gate.inner)):
            a, b = view.side_ends(gate.outer, gate.inner)
            turns = [(b - a).rotate(degrees) for degrees in (0, 180, 30, -30, 150, -150, 60, -60, 120, -120)]
            places = [(a + b) / 2 + way * reach for reach in (0.6, 0.8, 1) for way in turns]
            texts = f"{gate.points}/{full}", str(gate.points)
            yield [pip(text, size, theme.RED, theme.WHITE) for text in texts], places
    for hex, points in battle.state.battered:
        tag = pip(f"{points}/{tables.WALL_POINTS}", size, theme.RED, theme.WHITE)
        yield [tag], [view.centre(hex) + Vector2(place) * view.radius for place in _TAG_PLACES]
    for objective in scenario.objectives:
        if view.shows(middle := view.centre(objective.hex)):
            holder = battle.state.holders.get(objective.name)
            fill = rgb(scenario.side(holder).colour) if holder else theme.RAISED
            texts = f"{objective.points} pts", str(objective.points)
            tags = [pip(text, size, fill, theme.BRIGHT_GOLD) for text in texts]
            yield tags, [middle + Vector2(place) * view.radius for place in _TAG_PLACES]
