"""The battle screen's text: the prompt, the controls, the aims and the final scores."""

from game.rules.battle import tables
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.position import Battle
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.victory import losses, score
from game.rules.board import mid_sentence
from game.ui.battle.controller import Controller
from game.ui.play.dialogs import ScoreRow

CONTROLS = (
    ("Select a stack", "Click it. Click again to fan it out and pick single counters."),
    ("Select several", "Drag with the right button or with Shift; Shift+click; Ctrl+A for all"),
    ("Move", "Click a lit hex. Several stacks march towards any hex, in formation."),
    ("Attack", "Click an enemy for the odds; click again, or Enter, to roll"),
    ("Siege work", "Click the gold button on the map"),
    ("Cancel", "Right-click, or Esc"),
    ("Next stack", "Tab"),
    ("End phase, end turn", "Space or N; Ctrl+Enter"),
)


def prompt(controller: Controller) -> str:
    if controller.offer:
        return "Click the emptied hex to advance, or stand fast. Click your units to take them in or out."
    if isinstance(controller.proposal, Fire | Melee):
        return "Click your units to take them in or out. Click the enemy again to roll; right-click cancels."
    if controller.proposal:
        return "The odds are in the panel. Click the button again to roll; right-click cancels."
    return _with_selection(controller) if controller.selected else _without_selection(controller)


def _with_selection(controller: Controller) -> str:
    if controller.phase == "setup":
        return "Click a lit hex to set up there. Right-click cancels."
    if controller.phase != "move":
        attack = "Click an enemy ringed in red to see the odds."
        return attack if controller.targets else "Click the gold button."
    if len(controller.stacks) > 1:
        return "Click where they should head. They keep their formation, and go as far as they can."
    work = ", or a gold button for siege work" if controller.map_buttons else ""
    if not controller.in_reach:
        return "Click a gold button for siege work, or select another stack."
    if not controller.map_buttons and any(unit.has_ladder for unit in controller.selected):
        return f"Click a lit hex to move. Raising the ladder beside a wall takes {tables.RAISE_COST} MP more."
    is_near = not controller.surroundings.isdisjoint(controller.battle.zones(controller.battle.enemy))
    zones = " Red stripes are enemy zones, which stop you." if is_near else ""
    return f"Click a lit hex to move{work}.{zones}"


def _without_selection(controller: Controller) -> str:
    work = ", or a gold button for siege work" if controller.map_buttons else ""
    if controller.phase == "setup":
        return "Accept this set-up, or click a stack to place it elsewhere inside the gold line."
    if controller.phase == "move":
        if not controller.actors:
            return "Nobody can move any further. End the phase."
        return f"Click a stack to move it{work}. Drag with the right button to select several."
    if controller.obliged:
        return "Units marked ! are in an enemy zone and must attack. Click an enemy ringed in red."
    if not controller.targets:
        return "Click a gold button for siege work, or end the phase."
    if controller.phase == "fire":
        return f"Click an enemy ringed in red to shoot{work}. Units that fire cannot melee this turn."
    return f"Click an enemy ringed in red to attack{work}. No attack is compulsory."


def aims(scenario: BattleScenario) -> str:
    places = ", ".join(f"{mid_sentence(goal.name)} {goal.points}" for goal in scenario.objectives)
    in_hand = "".join(f" {side.name} has {side.points} in hand." for side in scenario.sides if side.points)
    clear, decisive = scenario.degrees
    breaks = ", ".join(f"{mid_sentence(side.name)} {side.break_point}" for side in scenario.sides)
    return (
        f"A side loses when its losses reach its break point: {breaks}. "
        "A unit is worth its attack plus its armour.\n\n"
        f"Otherwise points decide after turn {scenario.turns}: the worth of enemies destroyed, and the "
        f"objectives held ({places or 'there are none'}).{in_hand} A lead of {clear} is a clear victory, "
        f"and of {decisive} a decisive one."
    )


def tallies(battle: Battle) -> list[ScoreRow]:
    sides = battle.scenario.sides
    a, b = (score(battle, side.id) for side in sides)
    lost_a, lost_b = (f"{losses(battle, side.id)} of {side.break_point}" for side in sides)
    in_hand = [ScoreRow("Points in hand", (str(a.in_hand), str(b.in_hand)))] if a.in_hand or b.in_hand else []
    return [
        ScoreRow("Losses, of the break point", (lost_a, lost_b)),
        ScoreRow("Points for objectives held", (str(a.objectives), str(b.objectives))),
        ScoreRow("Points for enemies destroyed", (str(a.destroyed), str(b.destroyed))),
        *in_hand,
        ScoreRow("Total points", (str(a.total), str(b.total)), is_total=True),
    ]
