"""Restarts a game from its scenario file, after an author has edited that."""

from functools import partial
from typing import Any

from game.content.scenarios import load_scenario, path_of_scenario
from game.files import BadFile
from game.rules.rule_set import Scenario
from game.saves.format import new_game
from game.ui.app import App
from game.ui.play.session import Session
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import question
from game.ui.widgets.problem_list import ProblemList, ProblemsDialog, heading

KEY = "ctrl+r"


def reload_button(app: App, session: Session[Any]) -> Button:
    tip = "Read the scenario and its map again, and begin afresh."
    return Button("Reload", partial(reload, app, session), KEY, tip=tip)


def reload(app: App, session: Session[Any]) -> None:
    """Read the file first, so that nobody is asked about a scenario that will not open."""
    id = session.game.match.scenario.id
    path = path_of_scenario(id)
    if path is None:
        raise BadFile(f"{id}.toml", "is not among the scenarios. Drop it on this window to begin it again.")
    try:
        scenario = app.wait(f"Reading {path.name}", partial(load_scenario, path), can_cancel=True)
    except BadFile as fault:
        again = Button("Try again", partial(reload, app, session), KEY)
        go_on = Button("Play on", None, "return escape", True)
        app.show(ProblemsDialog(heading(fault), ProblemList(fault.path, fault.problems), again, go_on))
        return
    text = f"{scenario.title} begins again as {path.name} now stands, with the same players and dice."
    if session.game.match.history:
        text += " This game is kept in the Load list."
    app.show(question("Reload the scenario?", text, "Begin afresh", partial(_begin, app, session, scenario)))


def _begin(app: App, session: Session[Any], scenario: Scenario) -> None:
    game = session.game
    app.play(new_game(scenario, game.match.dice.seed, game.players))
