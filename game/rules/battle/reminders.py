"""What a player may want to be told: why a unit is idle, and what ending a phase would leave undone."""

from game.rules.battle import action_table, turn
from game.rules.battle.actions import Batter, Blast, Climb, Collapse, Fire, Melee, RaiseLadder, ThrowDown
from game.rules.battle.fire import fire_range, shooter_fault
from game.rules.battle.melee_targets import fighter_fault, obliged
from game.rules.battle.movement import halt
from game.rules.battle.position import Battle
from game.rules.battle.units import Unit
from game.rules.rule_set import Action, apply_events

_CHANCES: dict[type[Action], str] = {
    Blast: "blasting fire can be set off",
    Fire: "missile units can still shoot",
    RaiseLadder: "a ladder can be raised",
    Batter: "a ram can strike the gate",
    ThrowDown: "a ladder can be thrown down",
    Collapse: "the culvert can be collapsed",
    Melee: "an attack is still possible",
}


def why_idle(battle: Battle, unit: Unit) -> str:
    """Why a unit of the acting side has nothing to do in this phase."""
    match battle.state.phase:
        case "setup":
            return f"{unit.name} must begin where the scenario says."
        case "fire":
            fault = shooter_fault(battle, unit)
            return fault or f"No target is within range ({fire_range(battle, unit)}) and sight."
        case "move":
            return halt(battle, unit) or "Walls, zones of control or full hexes leave it nowhere to go."
        case "melee":
            return fighter_fault(unit) or "It has no enemy that it may attack at 1-2 or better."


def left_undone(battle: Battle) -> list[str]:
    """The chances that ending this phase would pass up."""
    army = battle.army(battle.state.side)
    if battle.state.phase == "setup":
        return []
    deeds = [action for unit in army for action in action_table.deeds(battle, unit)]
    kinds = set(map(type, deeds))
    undone = [words for kind, words in _CHANCES.items() if kind in kinds]
    if any(
        isinstance(it, Climb) and battle.ladder(battle.state.units[it.units[0]].hex, it.to) for it in deeds
    ):
        undone.append("a ladder can be climbed")
    newcomers = [unit for unit in army if unit.arrives == battle.state.turn]
    if battle.state.phase == "move" and newcomers and not any(unit.spent for unit in newcomers):
        undone.append("the reinforcements have not moved")
    return undone


def is_army_unmoved(battle: Battle) -> bool:
    """Whether this is a Move phase in which some unit could move, and none has."""
    army = battle.army(battle.state.side)
    return (
        battle.state.phase == "move"
        and not any(unit.spent for unit in army)
        and any(action_table.actors(battle))
    )


def phases_left(battle: Battle) -> list[Battle]:
    """This position, and each that ending phase after phase leads to in the same player turn.

    The list stops at a Melee phase with a compulsory attack, which cannot be ended.
    """
    positions = [battle]
    while not (positions[-1].state.phase == "melee" and obliged(positions[-1])):
        after = positions[-1].copy()
        apply_events(after, turn.end_phase(after))
        if after.state.outcome or after.clock != battle.clock:
            break
        positions.append(after)
    return positions
