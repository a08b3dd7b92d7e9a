"""The picker's buttons for choosing figures and a map, in a scenario that allows it."""

from collections.abc import Sequence
from functools import partial

from game.ai.levels import HUMAN
from game.rules.skirmish.scenario import SkirmishScenario
from game.ui.app import App
from game.ui.menus.scenario_list import Draft
from game.ui.skirmish.line_up import LineUp
from game.ui.skirmish.map_choice import MapChoice
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import look_away


def side_button(app: App, draft: Draft[SkirmishScenario], seat: int, players: Sequence[str]) -> Button | None:
    """The builder shows a wizard's spells, which are kept from a second person at the screen."""
    scenario = draft.scenario
    if not scenario.allows_designs:
        return None
    side, other = scenario.sides[seat], scenario.sides[1 - seat]
    edit = partial(app.go, lambda app: LineUp(app, draft, side.id))
    if players.count(HUMAN) == 2:
        edit = partial(app.show, look_away(other.name, side.name, edit))
    count = sum(figure.side == side.id for figure in scenario.figures)
    tip = "Pick heroes, monsters and others, or build your own."
    return Button(f"Choose figures ({count})", edit, tip=tip, id="figures")


def map_button(app: App, draft: Draft[SkirmishScenario]) -> Button | None:
    if not draft.scenario.allows_designs:
        return None
    choose = partial(app.go, lambda app: MapChoice(app, draft))
    return Button("Choose a map", choose, tip="Fight here, or on any battlefield of Moria.")
