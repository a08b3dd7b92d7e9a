"""Marks the areas that matter on the map: exits, retreats, and where reinforcements will come in."""

from collections.abc import Iterator

from pygame import Rect, Vector2

from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.text import listed
from game.ui.map.map_view import MapView
from game.ui.widgets import theme
from game.ui.widgets.sprites import emblem, pip, rendered_text
from game.ui.widgets.theme import Colour

EXIT = (120, 226, 150)
RETREAT = (150, 196, 240)
_ENTRY = (255, 150, 110)
_SHADE = (10, 22, 26, 150)
_LABEL = 17


def arrivals(skirmish: Skirmish) -> dict[Hex, list[Figure]]:
    """Who is due at each hex, the earliest first. Those whom only a story event calls are left out."""
    found: dict[Hex, list[Figure]] = {}
    waiting = (skirmish.scenario.roster[id] for id in skirmish.state.waiting)
    for figure in sorted(waiting, key=lambda figure: figure.arrives):
        if not skirmish.awaits_story(figure.name):
            found.setdefault(figure.hex, []).append(figure)
    return found


def ways_out(skirmish: Skirmish) -> Iterator[tuple[tuple[Hex, ...], str, str, Colour]]:
    """Each exit and retreat: its hexes, the word on each, its name and its colour."""
    scenario = skirmish.scenario
    for side in scenario.sides:
        if side.retreat:
            yield scenario.retreats[side.id], "Back", f"Retreat: {mid_sentence(side.retreat)}", RETREAT
        if side.exit:
            yield scenario.exits[side.id], "Out", f"Exit: {mid_sentence(side.exit)}", EXIT


def draw(view: MapView, skirmish: Skirmish) -> None:
    scenario = skirmish.scenario
    for hexes, word, _, colour in ways_out(skirmish):
        view.tint(hexes, _SHADE)
        view.outline(frozenset(hexes), colour)
        label = rendered_text(word, "bold", max(11, round(view.radius * 0.46)), colour)
        for hex in hexes:
            view.put(label, view.centre(hex))
    for hex, (first, *_) in arrivals(skirmish).items():
        view.tint([hex], (40, 8, 4, 130))
        view.ring([hex], _ENTRY)
        if hex not in skirmish.occupants:
            at, badge = view.centre(hex), scenario.side(first.side).badge or "banner"
            view.put(emblem(badge, round(view.radius * 0.7), _ENTRY), at - Vector2(0, 0.3 * view.radius))
            turn = f"Turn {max(first.arrives, skirmish.state.turn + 1)}"
            words = rendered_text(turn, "bold", max(10, round(view.radius * 0.4)), theme.TEXT)
            view.put(words, at + Vector2(0, 0.3 * view.radius))


def draw_names(view: MapView, skirmish: Skirmish, shown: Rect) -> None:
    """Each way out has its name above it, or below if there is no room in the part that is `shown`."""
    for hexes, _, name, colour in ways_out(skirmish):
        centres, label = [*map(view.centre, hexes)], pip(name, view.canvas.px(_LABEL), theme.INK, colour)
        if any(map(shown.collidepoint, centres)):
            x, heights = sum(at.x for at in centres) / len(centres), [at.y for at in centres]
            gap = view.radius + label.height / 2
            has_room = min(heights) - gap - label.height / 2 > shown.top
            y = min(heights) - gap if has_room else max(heights) + gap
            view.surface.blit(label, label.get_rect(center=(x, y)).clamp(shown))


def notes(skirmish: Skirmish, hex: Hex) -> Iterator[str]:
    scenario = skirmish.scenario
    for side in scenario.sides:
        if hex in scenario.exits[side.id]:
            yield f"{side.name} can get out here."
        elif hex in scenario.retreats[side.id]:
            yield f"{side.name} can withdraw here, alive, but that does not count as getting out."
    if due := arrivals(skirmish).get(hex):
        yield f"Coming in here: {listed([f'{figure.name} on turn {figure.arrives}' for figure in due])}."
