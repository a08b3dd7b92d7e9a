"""Setting up, and the arrival of reinforcements."""

from collections.abc import Iterator

from game.rules.battle.actions import Deploy
from game.rules.battle.events import Arrived, Deployed
from game.rules.battle.occupation import enter, entry_fault
from game.rules.battle.position import Battle, forbid
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.ruleset import Event, Refusal


def area(battle: Battle, unit: Unit) -> tuple[Hex, ...]:
    return battle.scenario.board.area(unit.area) if unit.area else ()


def deployments(battle: Battle, unit: Unit) -> Iterator[Deploy]:
    return (Deploy((unit.id,), hex) for hex in area(battle, unit))


def check_deploy(battle: Battle, action: Deploy) -> None:
    units = battle.own(action.units)
    for unit in units:
        if not unit.area:
            raise Refusal(f"{unit.name} must begin where the scenario says.")
        if action.to not in area(battle, unit):
            raise Refusal(f"{unit.name} must set up inside the area marked out for them.")
    if all(unit.hex == action.to for unit in units):
        raise Refusal("They are there already.")
    if any(other.side != battle.state.side for other in battle.stack(action.to)):
        raise Refusal("The enemy has set up in that hex.")
    forbid(entry_fault(battle, units, action.to))


def resolve_deploy(battle: Battle, action: Deploy, dice: Dice) -> Iterator[Event]:
    for unit in battle.own(action.units):
        yield Deployed((unit.id,), (unit.hex, action.to))


def reinforce(battle: Battle) -> Iterator[Event]:
    """Units that are due enter by their hex, or the nearest of their area. If all are blocked, they wait."""
    state = battle.state
    for id in state.waiting:
        unit = battle.scenario.roster[id]
        if unit.side != state.side or unit.arrives > state.turn:
            continue
        entries = sorted((unit.hex, *area(battle, unit)), key=lambda hex: distance(unit.hex, hex))
        entry = next((hex for hex in entries if not entry_fault(battle, [unit], hex)), None)
        if entry:
            yield from enter(battle, [unit], (entry,), Arrived(id, entry))
