"""Puts a plan into words and marks, for hints and replays."""

from game.ai.battle.assault import choose_assault
from game.ai.battle.marches import name_of
from game.ai.battle.situation import Situation
from game.ai.battle.strategy import Mission, Plan
from game.ai.battle.values import POINT, power
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, distance, most_central
from game.rules.intention import Intention, Thrust
from game.rules.place_words import place_by

MOST_MISSIONS = 3  # the larger ones are told
STRAGGLERS = 6  # a force is too small to tell of if the main body is this many times its size
CLOSE, CLOSE_PER_TURN = 5, 5  # points either way, within which the end is in doubt


def describe(situation: Situation, plan: Plan) -> Intention:
    sentences: list[str] = []
    thrusts: list[Thrust] = []
    told = (mission for mission in plan.missions[:MOST_MISSIONS] if _is_worth_telling(mission, plan))
    for mission in told:
        sentence, marks = (_holding if mission.is_holding else _attacking)(situation, mission)
        sentences.append(sentence)
        thrusts += marks
    return Intention((*sentences, _outlook(situation, plan)), tuple(thrusts))


def _is_worth_telling(mission: Mission, plan: Plan) -> bool:
    """A straggler or two, making for the enemy's ground, are not part of the plan."""
    return mission.is_holding or STRAGGLERS * len(mission.units) > len(plan.missions[0].units)


def _holding(situation: Situation, mission: Mission) -> tuple[str, list[Thrust]]:
    region, hexes, name = mission.region, situation.grid.hexes, name_of(situation, mission)
    line = [hexes[cell] for cell in [inside for _, inside in region.entries] or sorted(region.cells)]
    away = [unit for unit in mission.units if situation.cell(unit) not in region.cells]
    start, end, force = _middle(mission.units), most_central(line), _count(mission.units)
    far = [unit for unit in away if min(distance(unit.hex, hex) for hex in line) > 1]
    if region.entries and 2 * len(far) > len(mission.units):
        enemy = situation.enemy_distance()
        is_retreat = enemy[situation.grid.cell[end]] > enemy[situation.grid.cell[start]]
        words = "Fall back on" if is_retreat else "Go to the help of"
        return f"{words} {name} with {force}.", [Thrust("withdraw" if is_retreat else "hold", start, end)]
    is_contested = not region.cells.isdisjoint(situation.enemy_stacks)
    if region.entries and situation.side != situation.battle.scenario.garrison:
        words = f"{'Clear' if is_contested else 'Hold'} {name} with {force}."
    elif region.entries and is_contested:
        words = f"Throw the enemy back from {name} with {force}."
    elif region.entries:
        words = f"Hold the {'wall before' if region.is_walled else 'narrow way to'} {name} with {force}."
    elif len(mission.units) < 3 or any(map(situation.their_presence.get, region.cells)):
        words = f"Hold {name} with {force}."
    elif 3 * len(mission.units) > len(situation.ours):
        words = f"Bar the way to {name} with {force}."
    else:
        words = f"Keep {force} in reserve before {name}."
    return words, [Thrust("hold", start, end)]


def _attacking(situation: Situation, mission: Mission) -> tuple[str, list[Thrust]]:
    region, hexes, name = mission.region, situation.grid.hexes, name_of(situation, mission)
    start, force = _middle(mission.units), _count(mission.units)
    is_inside = 2 * sum(situation.cell(unit) in region.cells for unit in mission.units) > len(mission.units)
    if not is_inside and (assault := choose_assault(situation, mission)):
        words = f"Take {name} with {force}, storming the wall {_where(situation, assault.main)}"
        thrusts = [Thrust("attack", start, hexes[assault.main])]
        if assault.feint is not None and assault.feinters:
            words += f" and feinting {_where(situation, assault.feint)}"
            thrusts.append(Thrust("feint", _middle(assault.feinters), hexes[assault.feint]))
        return f"{words}.", thrusts
    goals = [goal.hex for goal in region.objectives] or [hexes[cell] for cell in sorted(region.cells)]
    verb = "Fight on for" if is_inside else "Take" if region.objectives or region.entries else "Bring"
    words = f"{verb} {name}{' to battle' * (verb == 'Bring')} with {force}."
    return words, [Thrust("attack", start, min(goals, key=lambda hex: distance(hex, start)))]


def _outlook(situation: Situation, plan: Plan) -> str:
    close = POINT * (CLOSE + CLOSE_PER_TURN * situation.values.turns_left)
    if plan.lead > close:
        return "That should be enough to win, so run no needless risk."
    if plan.lead < -close:
        return "The battle is going against us, so take chances."
    return "The end is in doubt."


def _where(situation: Situation, cell: int) -> str:
    return place_by(situation.battle.scenario.board, situation.grid.hexes[cell])


def _count(units: list[Unit]) -> str:
    troops = sum(not unit.is_leader for unit in units) or len(units)
    return "one unit" if troops == 1 else f"{troops} units"


def _middle(units: list[Unit]) -> Hex:
    return min(
        units, key=lambda unit: sum(power(other) * distance(unit.hex, other.hex) for other in units)
    ).hex.surface
