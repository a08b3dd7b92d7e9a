"""The battle screen's text: the prompt, the controls, the aims and the final scores."""

from collections.abc import Iterator, Sequence

from game.rules.battle import movement, oil, tables, terror
from game.rules.battle.culvert import Blast
from game.rules.battle.deeds import UseDeed
from game.rules.battle.deployment import Deploy
from game.rules.battle.fire import Fire
from game.rules.battle.group_move import March
from game.rules.battle.melee import Melee
from game.rules.battle.movement import Move
from game.rules.battle.position import Battle
from game.rules.battle.scenario import BattleScenario, Objective
from game.rules.battle.units import names
from game.rules.battle.victory import losses, score
from game.rules.board import mid_sentence
from game.rules.hexes import Hex, distance
from game.rules.rule_set import Action
from game.ui.battle.controller import Controller
from game.ui.battle.dangers import Danger, warning
from game.ui.battle.highlights import charges
from game.ui.play.dialogs import ScoreRow
from game.ui.play.odds_card import odds_summary
from game.ui.play.sudden_endings import sudden_endings

_MOST_NAMED = 4
NEXT_ROLL = (
    "The odds are in the panel. Enter rolls, and the next follows. Click units to take them in or out."
)

CONTROLS = (
    ("Select a stack", "Click it. Click one of its units to pick that one out; Shift adds another."),
    ("Select several", "Drag with the right button or with Shift; Shift+click; Ctrl+A for all"),
    ("Move", "Click a lit hex. Amber and red hexes can be struck next turn."),
    ("March", "Click a far hex, or a wall to assault. The march goes on each turn."),
    ("Attack", "Click an enemy for the odds, and again to roll. Enter goes through them all."),
    ("Siege work", "Click the glowing ladder, gate or culvert, or its button under the map"),
    (
        "Catapult, oil, rally, deed",
        "Select the unit, and click a hex ringed in gold, or a button under the map",
    ),
    ("Cancel", "Right-click, or Esc"),
    ("Next stack", "Tab"),
    ("End phase, end turn", "Space or N; Ctrl+Enter"),
)


def prompt(controller: Controller, has_rolls: bool) -> str:
    """`has_rolls` is whether a roll that can do some good is on offer."""
    if controller.offer:
        return "Click the emptied hex to advance, or stand fast. Click your units to take them in or out."
    if isinstance(controller.proposal, Fire | Melee):
        return "Click your units to take them in or out. Click the enemy again to roll; right-click cancels."
    if isinstance(controller.proposal, UseDeed):
        return "The panel says what the deed would do. It is done only once; right-click cancels."
    if controller.proposal in controller.all_aims:
        return "The odds are in the panel. Click the hex again to roll, or another ringed in gold."
    if controller.proposal:
        return "The odds are in the panel. Click again to roll; right-click cancels."
    return _with_selection(controller) if controller.selected else _without_selection(controller, has_rolls)


def _with_selection(controller: Controller) -> str:
    if controller.phase == "setup":
        return "Click a lit hex to set up there. Right-click cancels."
    if controller.phase != "move":
        if any(work.end != work.start for work in controller.aims.values()):
            return f"Click a hex ringed in {'red or ' * bool(controller.targets)}gold to take aim."
        if controller.targets:
            return "Click an enemy ringed in red to see the odds."
        return "Click what glows gold." if controller.siege_work else "Choose with the buttons here."
    if len(controller.stacks) > 1:
        return "Click where they should march, in formation, or a wall to assault."
    work = _work(controller)
    if not controller.in_reach:
        return (
            f"Click a far hex to march there{work}."
            if _is_marching(controller)
            else f"Click another stack{work}."
        )
    if not controller.siege_work and any(unit.has_ladder for unit in controller.selected):
        return f"Click a lit hex to move. Raising the ladder beside a wall takes {tables.RAISE_COST} MP more."
    reached = controller.surroundings(controller.selected)
    is_near = not reached.isdisjoint(controller.battle.zones(controller.battle.enemy))
    zones = " Red stripes are enemy zones, which stop you." if is_near else ""
    return f"Click a lit hex to move{work or ', or a far one to march'}.{zones}"


def _without_selection(controller: Controller, has_rolls: bool) -> str:
    work = _work(controller)
    if controller.phase == "setup":
        if controller.battle.scenario.choices_of(controller.view.side):
            return "Choose an addition in the panel. Then accept this set-up, or click a stack to place it."
        return "Accept this set-up, or click a stack to place it elsewhere inside the gold line."
    if controller.phase == "move":
        if not controller.actors:
            return "Nobody can move any further. End the phase."
        return f"Click a stack to move it{work}. Drag with the right button to select several."
    if controller.obliged:
        return "Units marked ! are in an enemy zone and must attack. Click an enemy ringed in red."
    if not controller.targets and controller.siege_work:
        return "Click what glows gold for siege work, or end the phase."
    if not controller.targets:
        return "Click a unit that is edged in white to see what it can do, or end the phase."
    if not has_rolls and any(work.is_held_back for work in controller.all_aims.values()):
        return "No roll is left that can harm the enemy. Do a hero’s deed, or end the phase."
    if not has_rolls:
        return "Nothing that is left can harm the enemy. End the phase."
    if controller.phase == "fire":
        return f"Click an enemy ringed in red to shoot{work}. Units that fire cannot melee this turn."
    return f"Click an enemy ringed in red to attack{work}. No attack is compulsory."


def _work(controller: Controller) -> str:
    return ", or what glows gold for siege work" if controller.siege_work else ""


def _is_marching(controller: Controller) -> bool:
    return any(unit.id in controller.standing.goals for unit in controller.selected)


def heading(controller: Controller) -> str:
    """What is selected."""
    units, stacks = controller.selected, controller.stacks
    if len(stacks) > 1:
        return names(units) if len(units) <= _MOST_NAMED else f"{len(units)} units in {len(stacks)} stacks"
    goal = next(filter(None, (controller.standing.goals.get(unit.id) for unit in units)), None)
    board = controller.battle.scenario.board
    return (
        names(units) + (f", marching to {board.name(goal.wall or goal.hex)}" if goal else "") if units else ""
    )


def preview(controller: Controller, action: Action, threats: Sequence[Danger]) -> str:
    """What a click would do, or nothing if the prompt says enough."""
    battle, odds = controller.battle, controller.view.odds(action) if not isinstance(action, March) else None
    again = " Click again to roll." if action == controller.proposal else ""
    if work := controller.siege_work.get(action) or controller.all_aims.get(action):
        if odds and not isinstance(action, Blast):
            return f"{work.tip} {odds_summary(odds)}.{again}"
        return f"{work.tip} {warning(threats, 'them')}" if threats else work.tip
    match action:
        case Move(to=to):
            cost = movement.reach(battle, controller.selected).cost[to]
            left = min(unit.points_left for unit in controller.selected)
            there = battle.stack(to)
            meeting = (
                f"Overrun {names(there)}: "
                if any(unit.side == battle.enemy for unit in there)
                else "Join them: "
            )
            words = f"{meeting if there else ''}{cost} of {left} MP"
            stop = ", and an enemy zone stops you" if to in battle.zones(battle.enemy) else ""
            return f"{words}{stop}. {''.join(_effects_of_moving(controller, to))}{warning(threats)}"
        case March(towards=towards):
            order = "Assault: march to the wall, and raise any ladders or dock a tower."
            order = order if controller.assault(towards) else "March there, turn after turn."
            return f"{order} {warning(threats, 'them')}" if threats else order
        case Deploy(to=to) if battle.stack(to):
            return "Join them."
    return f"{odds_summary(odds)}.{again}" if odds else ""


def _effects_of_moving(controller: Controller, to: Hex) -> Iterator[str]:
    battle, units = controller.battle, controller.selected
    if to in charges(controller):
        yield f"A charge: attack +{tables.CHARGE_BONUS}, but not at steady spears. "
    if battle.ground.terrain[to] == "slope" and any("high-ground" in unit.abilities for unit in units):
        yield "High ground: range +1. "
    carriers = (unit for unit in battle.army(battle.enemy) if "oil" in unit.abilities)
    if any(to in oil.below(battle, unit.hex) for unit in carriers):
        yield "There is oil above. "
    is_led = any(unit.is_leader for unit in (*units, *battle.stack(to)))
    for enemy in () if is_led else terror.terrible(battle, battle.enemy):
        if distance(enemy.hex, to) == 1:
            yield f"Terror of {mid_sentence(enemy.name)}: they would attack one column lower. "
            break


def aims(scenario: BattleScenario) -> str:
    places = ", ".join(f"{mid_sentence(goal.name)} {objective_points(goal)}" for goal in scenario.objectives)
    in_hand = "".join(f" {side.name} has {side.points} in hand." for side in scenario.sides if side.points)
    clear, decisive = scenario.degrees
    breaks = ", ".join(f"{mid_sentence(side.name)} {side.break_point}" for side in scenario.sides)
    return (
        f"A side loses when its losses reach its break point: {breaks}. "
        f"A unit is worth its attack plus its armour.{sudden_endings(scenario.sides, scenario.units)}\n\n"
        f"Otherwise points decide after turn {scenario.turns}: the worth of enemies destroyed, and the "
        f"objectives held ({places or 'there are none'}).{in_hand}{_other_points(scenario)} "
        f"A lead of {clear} is a clear victory, and of {decisive} a decisive one."
    )


def _other_points(scenario: BattleScenario) -> str:
    words = ""
    if any(unit.price for unit in scenario.units):
        words += " Heroes and engines score more when they fall: point at one to see how much."
    if any("fire-shot" in unit.abilities for unit in scenario.units):
        words += f" Each burning house scores {tables.FIRE_POINTS} a turn for the besieger."
    return words


def objective_points(objective: Objective) -> str:
    each_turn = f" and {objective.points_per_turn} a turn" if objective.points_per_turn else ""
    return f"{objective.points}{each_turn}"


def tallies(battle: Battle) -> list[ScoreRow]:
    sides = battle.scenario.sides
    a, b = (score(battle, side.id) for side in sides)
    lost_a, lost_b = (f"{losses(battle, side.id)} of {side.break_point}" for side in sides)
    extras = (
        ("Points earned turn by turn", a.earned, b.earned),
        ("Points from the story", a.story, b.story),
        ("Points in hand", a.in_hand, b.in_hand),
    )
    return [
        ScoreRow("Losses, of the break point", (lost_a, lost_b)),
        ScoreRow("Objectives held", (str(a.objectives), str(b.objectives))),
        ScoreRow("Enemies destroyed", (str(a.destroyed + a.heroes), str(b.destroyed + b.heroes))),
        *(ScoreRow(label, (str(first), str(second))) for label, first, second in extras if first or second),
        ScoreRow("Total points", (str(a.total), str(b.total)), is_total=True),
    ]
