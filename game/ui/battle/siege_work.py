"""Chooses which siege work to offer, from the legal actions that the action table gives a button."""

from collections.abc import Iterable

from game.rules.battle import action_table
from game.rules.battle.action_button import MapButton
from game.rules.battle.ladders import Climb, RaiseLadder, climbs_up
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.rules.view import View


def choose_work(view: View[Battle], units: list[Unit]) -> dict[Action, MapButton]:
    """One offer for each piece of work, however many of the units could do it."""
    found: dict[tuple[str, Hex, Hex], tuple[Action, MapButton]] = {}
    for unit in sorted(units, key=lambda unit: (unit.attack, -unit.spent)):
        for action in view.actions(unit.id):
            make = action_table.ACTIONS[type(action)].button
            if button := make and make(view.position, unit, action):
                key = action.kind, button.start, button.end
                if key not in found or button.wants_strongest:
                    found[key] = _with_leaders(view, action, unit, units), button
    return dict(found.values())


def best_raising(battle: Battle, units: Iterable[Unit], wanted: Hex | None = None) -> RaiseLadder | None:
    """Against the hex wanted, or else the least defended, by the weakest unit: the strong are to climb."""

    def rank(action: RaiseLadder) -> tuple[bool, int, int]:
        armour = sum(unit.armour for unit in battle.troops(action.top) if unit.side != battle.state.side)
        return action.top != wanted, armour, battle.state.units[action.unit].attack

    actions = (action for unit in units for action in action_table.checked_actions(battle, unit))
    return min((action for action in actions if isinstance(action, RaiseLadder)), key=rank, default=None)


def best_climb(view: View[Battle], climbers: Iterable[str]) -> Climb | None:
    """Up a ladder, by the strongest unit that can."""
    battle = view.position
    units = [battle.state.units[id] for id in climbers]
    climbs = (
        work for work in choose_work(view, units) if isinstance(work, Climb) and climbs_up(battle, work)
    )
    return max(climbs, key=lambda climb: battle.state.units[climb.units[0]].attack, default=None)


def _with_leaders(view: View[Battle], action: Action, unit: Unit, chosen: list[Unit]) -> Action:
    """A climber takes the chosen leaders of its hex along, if it may."""
    if not isinstance(action, Climb):
        return action
    leaders = ids(other for other in chosen if other.is_leader and other.hex == unit.hex)
    led = Climb((unit.id, *leaders), action.to)
    return action if view.why_not(led) else led


def units_of(action: Action) -> tuple[str, ...]:
    """The ids that an action names."""
    return (action.unit,) if hasattr(action, "unit") else getattr(action, "units", ())
