"""Chooses which buttons to show on the map, from those that the action table gives the legal actions."""

from game.rules.battle import action_table
from game.rules.battle.ladders import Climb
from game.rules.battle.map_button import MapButton
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.rules.view import View


def choose_buttons(view: View[Battle], units: list[Unit]) -> dict[Action, MapButton]:
    """One button for each piece of work, however many of the units could do it."""
    found: dict[tuple[str, Hex, Hex], tuple[Action, MapButton]] = {}
    for unit in sorted(units, key=lambda unit: (unit.attack, -unit.spent)):
        for action in view.actions(unit.id):
            make = action_table.ACTIONS[type(action)].button
            if button := make and make(view.position, unit, action):
                key = action.kind, button.start, button.end
                if key not in found or button.wants_strongest:
                    found[key] = _with_leaders(view, action, unit, units), button
    return dict(found.values())


def _with_leaders(view: View[Battle], action: Action, unit: Unit, chosen: list[Unit]) -> Action:
    """A climber takes the chosen leaders of its hex along, if it may."""
    if not isinstance(action, Climb):
        return action
    leaders = ids(other for other in chosen if other.is_leader and other.hex == unit.hex)
    led = Climb((unit.id, *leaders), action.to)
    return action if view.why_not(led) else led
