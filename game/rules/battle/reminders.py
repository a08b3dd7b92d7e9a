"""What a player may want to be told: why a unit is idle, and what ending a phase would leave undone."""

from game.rules.battle import action_table, turn
from game.rules.battle.combat_results import RESULTS
from game.rules.battle.deployment import SETTING_UP
from game.rules.battle.fire import FIRING, fire_range, shooter_fault
from game.rules.battle.melee_targets import fighter_fault, obliged
from game.rules.battle.movement import MOVING, mover_fault
from game.rules.battle.position import Battle
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.refusals import Reason
from game.rules.rule_set import Action, apply_events


def why_idle(battle: Battle, unit: Unit) -> Reason:
    """Why a unit of the acting side has nothing to do in this phase."""
    match battle.state.phase:
        case "setup":
            return Reason(f"{unit.name} must begin where the scenario says.", SETTING_UP)
        case "fire":
            no_target = Reason(f"No target is within range ({fire_range(battle, unit)}) and sight.", FIRING)
            return shooter_fault(battle, unit) or no_target
        case "move":
            hemmed_in = Reason("Walls, zones of control or full hexes leave it nowhere to go.", MOVING)
            return mover_fault(battle, unit) or hemmed_in
        case "melee":
            no_target = Reason("It has no enemy that it may attack at 1-2 or better.", RESULTS)
            return fighter_fault(unit) or no_target


def phase_reminders(battle: Battle) -> list[str]:
    """The reminders for what ending this phase would pass up, those for siege work first."""
    army = battle.army(battle.state.side)
    said = [
        row.reminder
        for kind, row in sorted(action_table.ACTIONS.items(), key=lambda item: not item[1].button)
        if row.reminder
        and any(_is_worth_doing(battle, action) for action in action_table.legal_of_kind(battle, kind))
    ]
    reminders = [*dict.fromkeys(said)]
    newcomers = [unit for unit in army if unit.arrives == battle.state.turn]
    is_unmoved = battle.state.phase == "move" and not any(unit.spent for unit in newcomers)
    if is_unmoved and any(action_table.actions(battle, unit) for unit in newcomers):
        reminders.append("the reinforcements have not moved")
    return reminders


def _is_worth_doing(battle: Battle, action: Action) -> bool:
    """A roll is not, if no face of the die does any good: a light volley at a leader's stack, or at a ram."""
    row = action_table.ACTIONS[type(action)]
    if row.odds and all(face.tone in ("none", "bad") for face in row.odds(battle, action).faces):
        return False
    return row.remind_if(battle, action)


def is_army_unmoved(battle: Battle) -> bool:
    """Whether this is a Move phase in which some unit could move, and none has."""
    has_moved = any(unit.spent for unit in battle.army(battle.state.side))
    return battle.state.phase == "move" and not has_moved and action_table.can_act(battle)


def phases_left(battle: Battle) -> list[Battle]:
    """This position, and each that ending phase after phase leads to in the same player turn.

    The list stops at a Melee phase with a compulsory attack, which cannot be ended.
    """
    positions = [battle]
    while not (positions[-1].state.phase == "melee" and obliged(positions[-1])):
        after = positions[-1].copy()
        apply_events(after, action_table.resolve(after, turn.EndPhase(), Dice(0)))
        if after.state.outcome or after.clock != battle.clock:
            break
        positions.append(after)
    return positions
