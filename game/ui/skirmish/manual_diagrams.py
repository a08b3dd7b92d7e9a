"""Diagrams of the skirmish rules."""

from collections.abc import Sequence

from game.content.skirmish.figure_types import build_design, stock_armoury, stock_types
from game.rules.hexes import Hex, neighbours
from game.rules.skirmish import movement, turn
from game.rules.skirmish.attacks import flanking
from game.rules.skirmish.facing import arc, engagers, fronts
from game.rules.skirmish.figure_design import Design, build_figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.scenario import SkirmishScenario, SkirmishSide
from game.ui.manual.diagram_boards import at, board, painted
from game.ui.map.map_view import MapView
from game.ui.skirmish import highlights, pieces
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.palettes import USUAL

_SIDES = (
    SkirmishSide(id="free", name="The Company", colour="#2f6b4f"),
    SkirmishSide(id="orcs", name="Orcs", colour="#6a2a22"),
)
_HALL = board(*["____________"] * 5)
_EAST, _SOUTH_EAST, _WEST, _NORTH_EAST = 0, 1, 3, 5
_ARCS = {"front": USUAL.danger, "side": (255, 222, 110, 92), "rear": (96, 206, 226, 112)}

# A stock type, its hex and its facing.
Placed = tuple[str, Hex, int]


def _design(type: str) -> Design:
    return build_design(type, stock_types()[type], stock_armoury())


def _set_up(canvas: Canvas, *line_ups: Sequence[Placed]) -> tuple[MapView, Skirmish]:
    """Figures are named free0, orcs0 and so on."""
    armoury = stock_armoury()
    scenario = SkirmishScenario(
        id="",
        title="",
        sides=_SIDES,
        board=_HALL,
        turns=9,
        weapons=tuple(armoury.weapons.values()),
        protections=tuple(armoury.protections.values()),
        creature=_design("wolf"),
        figures=tuple(
            build_figure(_design(type), armoury, f"{side.id}{n}", side.id, hex, facing)
            for side, line_up in zip(_SIDES, line_ups, strict=True)
            for n, (type, hex, facing) in enumerate(line_up)
        ),
    )
    return painted(canvas, _HALL), turn.opening(scenario)


def _figures(view: MapView, skirmish: Skirmish) -> None:
    pieces.draw_figures(view, skirmish, pieces.Emphasis())


def _footing(skirmish: Skirmish, id: str) -> str:
    return "engaged" if engagers(skirmish, skirmish[id]) else "not engaged"


def facing(canvas: Canvas) -> None:
    view, skirmish = _set_up(canvas, [("swordsman", at(5, 3), _EAST)], [])
    figure = skirmish["free0"]
    for hex in neighbours(figure.hex):
        where, bonus, (x, y) = arc(figure, hex), flanking(figure, hex)[1], view.units(view.centre(hex))
        view.tint([hex], _ARCS[where])
        canvas.text(where.capitalize(), (x, y - 9), theme.STRONG.in_(theme.INK), "center")
        canvas.text(f"+{bonus}", (x, y + 9), theme.STRONG.in_(theme.INK), "center")
    _figures(view, skirmish)


def engagement(canvas: Canvas) -> None:
    free = [("swordsman", at(2, 3), _EAST), ("swordsman", at(8, 3), _EAST)]
    view, skirmish = _set_up(canvas, free, [("orc", at(3, 3), _WEST), ("orc", at(7, 3), _EAST)])
    threatened = (hex for hex in fronts(skirmish, "orcs") if skirmish.is_free(hex))
    view.tint(threatened, theme.palette.danger, is_striped=True)
    _figures(view, skirmish)
    for n, hex in enumerate((at(3, 4), at(8, 4))):
        view.tag(f"Man {_footing(skirmish, f'free{n}')}, orc {_footing(skirmish, f'orcs{n}')}", hex)


def bands(canvas: Canvas) -> None:
    view, skirmish = _set_up(canvas, [("gimli", at(2, 3), _EAST)], [("orc", at(7, 2), _WEST)])
    routes = movement.routes(skirmish, skirmish["free0"])
    for band, (_, colour) in highlights.bands().items():
        view.tint((hex for hex, way in routes.items() if way.band == band), colour)
    view.tint(fronts(skirmish, "free"), theme.palette.danger, is_striped=True)
    for hex in (at(col, 3) for col in range(3, 10)):
        if hex in routes:
            words = highlights.bands()[routes[hex].band][0]
            style = theme.STRONG._replace(size=13, colour=theme.INK)
            canvas.text(words, view.units(view.centre(hex)), style, "center")
    _figures(view, skirmish)


def large(canvas: Canvas) -> None:
    free = [("dwarf-axeman", at(5, 2), _SOUTH_EAST), ("dwarf-axeman", at(5, 4), _NORTH_EAST)]
    view, skirmish = _set_up(canvas, free, [("cave-troll", at(5, 3), _WEST)])
    view.outline(skirmish["orcs0"].hexes, theme.BRIGHT_RED)
    _figures(view, skirmish)
    view.tag(f"The troll is {_footing(skirmish, 'orcs0')}", at(8, 2))


DIAGRAMS = (facing, engagement, bands, large)
