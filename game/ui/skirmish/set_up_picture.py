"""A small picture of a skirmish as it will begin."""

from msgspec.structs import replace
from pygame import FRect

from game.rules.skirmish.scenario import SkirmishScenario
from game.ui.app import App
from game.ui.menus.map_picture import draw_map
from game.ui.skirmish import tokens
from game.ui.widgets.canvas import Canvas

_TOKEN = 1.6  # in hex radii: larger than in play, to be made out at this size


def draw_set_up(app: App, canvas: Canvas, frame: FRect, scenario: SkirmishScenario) -> None:
    # The sides' ground changes with their figures, which is no reason to paint the map again.
    grounds = [side.area for side in scenario.sides]
    areas = tuple(area for area in scenario.board.areas if area.name not in grounds)
    shown = draw_map(app, canvas, frame, replace(scenario.board, areas=areas))
    for figure in (figure for figure in scenario.figures if not figure.arrives):
        canvas.blit(tokens.token(scenario, figure, canvas.px(_TOKEN * shown.radius)), shown.at(figure.hex))
