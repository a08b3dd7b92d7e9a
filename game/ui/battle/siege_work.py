"""Chooses which siege work to offer, from the legal actions that the action table gives a button."""

from collections.abc import Iterable
from functools import partial

from game.rules.battle import abilities, action_table
from game.rules.battle.action_button import MapButton
from game.rules.battle.ladders import Climb, RaiseLadder, climbs_up
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit
from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.rules.view import View


def choose_work(view: View[Battle], units: list[Unit]) -> dict[Action, MapButton]:
    """One offer for each piece of work, however many of the units could do it. None is aimed."""
    found: dict[tuple[str, Hex, Hex], tuple[Action, MapButton]] = {}
    for unit in sorted(units, key=lambda unit: (unit.attack, -unit.spent)):
        for action in action_table.actions_with_buttons(view.position, unit):
            if (button := _button(view, unit, action)) and not button.is_aimed:
                key = action.kind, button.start, button.end
                if key not in found or button.wants_strongest:
                    found[key] = _with_company(view, action, unit, units), button
    return dict(found.values())


def aimed_work(view: View[Battle], units: list[Unit]) -> dict[Action, MapButton]:
    """All that some units could aim at a hex, the greatest leader's first."""
    able = sorted(abilities.with_abilities(view.position, units), key=lambda unit: -unit.grade)
    work = partial(action_table.actions_with_buttons, view.position)
    offers = ((action, _button(view, unit, action)) for unit in able for action in work(unit))
    return {action: button for action, button in offers if button and button.is_aimed}


def _button(view: View[Battle], unit: Unit, action: Action) -> MapButton | None:
    make = action_table.ACTIONS[type(action)].button
    return make and make(view.position, unit, action)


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


def _with_company(view: View[Battle], action: Action, unit: Unit, chosen: list[Unit]) -> Action:
    """A climber takes the chosen leaders of its hex along if it may, and by a siege tower the foot too."""
    if not isinstance(action, Climb):
        return action
    others = [other for other in chosen if other.hex == unit.hex and other != unit]
    leaders = ids(other for other in others if other.is_leader)
    foot = ids(other for other in others if other.is_foot and not view.why_not(Climb((other.id,), action.to)))
    parties = (Climb((unit.id, *party), action.to) for party in ((*foot, *leaders), foot, leaders))
    return next((climb for climb in parties if not view.why_not(climb)), action)


def units_of(action: Action) -> tuple[str, ...]:
    """The ids that an action names."""
    return (action.unit,) if hasattr(action, "unit") else getattr(action, "units", ())
