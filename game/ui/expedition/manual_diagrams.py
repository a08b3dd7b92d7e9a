"""Diagrams of the expedition rules, on a stretch of the map of Moria."""

from msgspec.structs import replace

from game.content.expedition.manual_tables import long_dark
from game.rules.expedition import paces, turn
from game.rules.expedition.position import Expedition, PaceName
from game.ui.manual.diagram_boards import painted
from game.ui.map.geometry import centre
from game.ui.map.map_view import MapView
from game.ui.stances.art import medallion
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import note

_PLACE = "King's Road"
_RADIUS = 24
_LIT = (255, 226, 96, 185)
_HEARD = (96, 206, 226, 110)


def _after(canvas: Canvas, pace: PaceName) -> tuple[MapView, Expedition]:
    """The Company at the end of a pace."""
    scenario = long_dark()
    position, hex = turn.opening(scenario), scenario.main_hex(_PLACE)
    position.state.party = replace(position.party, hex=hex, pace=pace)
    return painted(canvas, scenario.board, centre(scenario.board.layout, hex), _RADIUS), position


def _company(view: MapView, position: Expedition, words: str) -> None:
    side = position.scenario.sides[0]
    token = medallion(sprites.rgb(side.colour), side.badge, False, 1, round(1.5 * view.radius))
    view.put(token, view.centre(position.party.hex))
    note(view.canvas, words, (0, 0), "topleft", view.rect, widest=400, style=theme.STRONG)


def light(canvas: Canvas) -> None:
    view, position = _after(canvas, "creep")
    exposed = position.scenario.ground.within(position.party.hex, paces.exposure(position))
    view.tint(paces.lit(position), _LIT)
    view.outline(exposed, theme.BRIGHT_RED)
    _company(view, position, f"Creep: sees {paces.sight(position)}, is seen from {paces.exposure(position)}")


def noise(canvas: Canvas) -> None:
    view, position = _after(canvas, "march")
    scenario, hex = position.scenario, position.party.hex
    earshot = min(kind.earshot for kind in scenario.kinds.values())
    view.tint(scenario.ground.within(hex, earshot).keys() - paces.lit(position), _HEARD)
    view.tint(paces.lit(position), _LIT)
    view.outline(scenario.ground.within(hex, paces.exposure(position)), theme.BRIGHT_RED)
    sight, exposure = paces.sight(position), paces.exposure(position)
    _company(view, position, f"March: sees {sight}, is seen from {exposure}, is news at {earshot}+")


DIAGRAMS = (light, noise)
