"""Setting up, and the arrival of reinforcements."""

from collections.abc import Iterator
from functools import cache
from itertools import repeat

from game.rules.battle.actions import Deploy
from game.rules.battle.entering_hexes import enter, entry_fault
from game.rules.battle.events import Arrived, Deployed
from game.rules.battle.position import Battle, forbid
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.refusals import Refusal
from game.rules.rule_set import Event


def area(battle: Battle, unit: Unit) -> tuple[Hex, ...]:
    return battle.scenario.board.area(unit.area) if unit.area else ()


def places(battle: Battle, unit: Unit) -> list[Hex]:
    """Where else in its area a unit may set up."""
    cost, on_foot = battle.ground.cost, unit.goes_on_walls
    taken = {unit.hex, *[enemy.hex for enemy in battle.army(battle.enemy)]}
    return battle.with_room(
        [unit], [it for it in area(battle, unit) if it not in taken and cost(it, on_foot)]
    )


def deployments(battle: Battle, unit: Unit) -> list[Deploy]:
    return list(map(Deploy, repeat((unit.id,)), places(battle, unit)))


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


def deployers(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those that have any `places`. An empty hex in an area serves all who go alike."""

    @cache
    def has_room(name: str, on_foot: bool) -> bool:
        hexes = battle.scenario.board.area(name)
        return any(battle.ground.cost(hex, on_foot) for hex in hexes if not battle.stack(hex))

    return [
        unit
        for unit in units
        if unit.area and (has_room(unit.area, unit.goes_on_walls) or places(battle, unit))
    ]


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
