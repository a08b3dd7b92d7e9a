"""Chooses a plan for the whole battle: which region each unit is to hold or take."""

from typing import NamedTuple

from game.ai.battle.fields import UNREACHABLE
from game.ai.battle.forecast import Forecast
from game.ai.battle.fronts import OURS
from game.ai.battle.regions import Region
from game.ai.battle.situation import Situation
from game.rules.battle.units import Unit
from game.rules.dice import draw

NEARLY_AS_GOOD = 7  # a plan may be chosen over one that is forecast to gain this percentage of our power more
WORTH_A_CHANGE = 30
DETOUR = 2  # turns that a besieger will march to storm a richer stronghold, in one game of two


class Mission(NamedTuple):
    region: Region
    is_holding: bool
    units: list[Unit]


class Plan(NamedTuple):
    missions: list[Mission]  # the largest first
    lead: int = 0  # ours at the end, as forecast, in hundredths of a point


def choose_plan(situation: Situation, refinements: int) -> Plan:
    """Play out a few simple plans, and refine the best by sending single stacks elsewhere."""
    forecast = Forecast(situation)
    if not forecast.fronts:
        return Plan([])
    # Each game has its own liking for each region. It lasts from turn to turn, with nothing remembered.
    likings = [
        draw(10 * NEARLY_AS_GOOD, "plan", situation.seed, min(front.region.cells))
        for front in forecast.fronts
    ]
    usual = _usual_plan(situation, forecast)
    weights = situation.weights
    doctrines = [weights.doctrine if front.posts else weights.concentration for front in forecast.fronts]
    # What it is worth for each force to make for each region, besides what the forecast shows
    leanings = [
        [
            force.strength * liking // 100 + force.strength * doctrines[number] * (number == goal) // 10
            for number, liking in enumerate(likings)
        ]
        for force, goal in zip(forecast.forces, usual, strict=True)
    ]

    def merit(goals: list[int]) -> int:
        return forecast.play(goals) + sum([leanings[force][goal] for force, goal in enumerate(goals)])

    goals = max([usual, *_simple_plans(forecast)], key=merit) if refinements else usual
    best = merit(goals)
    for _ in range(refinements):
        before = best
        for number, force in enumerate(forecast.forces):
            for goal, turn in enumerate(force.turns):
                if goal != goals[number] and turn < forecast.turns:
                    trial = [*goals[:number], goal, *goals[number + 1 :]]
                    if (value := merit(trial)) > best + WORTH_A_CHANGE:
                        goals, best = trial, value
        if best == before:
            break
    return Plan(_missions(situation, forecast, goals), forecast.play(goals))


def _usual_plan(situation: Situation, forecast: Forecast) -> list[int]:
    """The garrison stands by the nearest stronghold that it has, and its enemy makes for the nearest prize.

    Where that is open ground, the army keeps together: all go to the richest.
    """
    is_garrison = situation.side == situation.battle.scenario.garrison
    fronts = forecast.fronts
    is_apt = [bool(front.region.objectives) and (front.holder == OURS) == is_garrison for front in fronts]
    numbers = range(len(fronts))
    in_the_open = [number for number in numbers if is_apt[number] and not fronts[number].posts]
    storms_richest, goals = not is_garrison and draw(2, "detour", situation.seed), []
    for force in forecast.forces:
        goal = min(numbers, key=lambda number: force.turns[number] + UNREACHABLE // 2 * (not is_apt[number]))
        if goal in in_the_open:
            in_time = [number for number in in_the_open if force.turns[number] < forecast.turns]
            goal = max(in_time or [goal], key=lambda number: fronts[number].points)
        elif storms_richest:
            near = [
                number
                for number in numbers
                if is_apt[number] and force.turns[number] <= force.turns[goal] + DETOUR
            ]
            goal = max(
                near or [goal],
                key=lambda number: fronts[number].points + fronts[number].income * forecast.turns,
            )
        goals.append(goal)
    return goals


def _simple_plans(forecast: Forecast) -> list[list[int]]:
    """Every force makes for the nearest of some regions: one, two, all of ours, or those and one more."""
    everywhere = range(len(forecast.fronts))
    held = [number for number in everywhere if forecast.fronts[number].holder == OURS]
    strongholds = [number for number in held if forecast.fronts[number].posts]
    choices = [[first, second] for first in everywhere for second in everywhere[first : first + 8]]
    choices += [[*everywhere], held, strongholds, *([*held, number] for number in everywhere)]
    plans = []
    for regions in choices:
        plan = []
        for force in forecast.forces:
            possible = [number for number in regions if force.turns[number] < UNREACHABLE]
            plan.append(min(possible or everywhere, key=force.turns.__getitem__))
        if plan not in plans:
            plans.append(plan)
    return plans


def _missions(situation: Situation, forecast: Forecast, goals: list[int]) -> list[Mission]:
    missions = [Mission(front.region, front.holder == OURS, []) for front in forecast.fronts]
    for goal, force in zip(goals, forecast.forces, strict=True):
        missions[goal].units.extend(unit for unit in force.units if unit.id in situation.battle.state.units)
    return sorted((mission for mission in missions if mission.units), key=lambda mission: -len(mission.units))
