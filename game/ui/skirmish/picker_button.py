"""The picker's button for choosing a side's figures, in a scenario that allows it."""

from collections.abc import Callable, Sequence
from functools import partial

from game.ai.levels import HUMAN
from game.rules.skirmish.scenario import SkirmishScenario
from game.ui.app import App
from game.ui.skirmish.line_up import LineUp
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import look_away


def side_button(
    app: App,
    scenario: SkirmishScenario,
    seat: int,
    players: Sequence[str],
    accept: Callable[[SkirmishScenario], object],
) -> Button | None:
    """The builder shows a wizard's spells, which are kept from a second person at the screen."""
    if not scenario.allows_designs:
        return None
    side, other = scenario.sides[seat], scenario.sides[1 - seat]
    edit = partial(app.go, lambda app: LineUp(app, scenario, side.id, accept))
    if players.count(HUMAN) == 2:
        edit = partial(app.show, look_away(other.name, side.name, edit))
    count = sum(figure.side == side.id for figure in scenario.figures)
    tip = "Pick ready-made figures, or build your own."
    return Button(f"Choose figures ({count})", edit, tip=tip, id="figures")
