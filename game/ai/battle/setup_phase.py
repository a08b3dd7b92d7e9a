"""Chooses the actions of the Set-up phase: the scenario's own deployment, with stacks shifted a little."""

from game.ai.battle.assessment import Assessment
from game.ai.battle.distances import UNREACHABLE
from game.ai.battle.move_plan import Plan
from game.ai.battle.weights import Weights
from game.ai.player import Advice
from game.rules.battle import action_table, deployment
from game.rules.battle.deployment import Deploy
from game.rules.battle.position import Battle, ids
from game.rules.battle.turn import EndPhase
from game.rules.battle.units import Unit
from game.rules.dice import draw
from game.rules.hexes import Hex, distance

SHIFT_WITHIN = 3  # how far a stack may go from where the scenario puts it
MOST_NOISE = 120  # the most that seeded noise adds to a hex
PULL = 40
STAYING = 40


def deploy(battle: Battle, seed: int, weights: Weights) -> list[Advice]:
    """The orders still to give. Units that have left their first hex are taken to be where they belong."""
    roster, trial = battle.scenario.roster, battle.copy()
    first = battle.copy()
    for unit in battle.army(battle.state.side):
        first.change(unit.id, hex=roster[unit.id].hex)
    advice = []
    for action, reason in _arrange(Plan(Assessment(first, seed), weights), seed):
        is_unmoved = all(battle.state.units[id].hex == roster[id].hex for id in action.units)
        if is_unmoved and action_table.is_legal(trial, action):
            advice.append(Advice(action, reason))
            for id in action.units:
                trial.change(id, hex=action.to)
    return [*advice, Advice(EndPhase(), "Begin the battle: the army stands well.")]


def _arrange(plan: Plan, seed: int) -> list[tuple[Deploy, str]]:
    battle, assessment = plan.battle, plan.assessment
    goals = assessment.goals() if assessment.is_pressing else {}
    field = assessment.field_to(goals, on_foot=True, has_ladder=True) if goals else {}

    def merit(party: list[Unit], hex: Hex) -> int:
        noise = draw(MOST_NOISE, "set-up", seed, party[0].id, hex.q, hex.r)
        hex_value = plan.hex_value(hex, tuple(party)) + STAYING * (hex == party[0].hex)
        return hex_value + noise - PULL * field.get(hex, UNREACHABLE)

    arranged = []
    for start in dict.fromkeys(unit.hex for unit in battle.army(plan.side)):
        party = list(plan.friends(start))
        if any(unit.is_ram or unit.has_blasting_fire for unit in party):
            continue
        hexes = [
            hex
            for hex in deployment.area(battle, party[0])
            if distance(start, hex) <= SHIFT_WITHIN
            and not battle.stack(hex)
            and assessment.is_defended(hex) == assessment.is_defended(start)
            and action_table.is_legal(battle, Deploy(ids(party), hex))
        ]
        to = max((start, *hexes), key=lambda hex: merit(party, hex))
        if to != start:
            strongpoint = plan.strongpoints.get(to)
            reason = strongpoint.reason if strongpoint else "Set up here, ready for the first move."
            arranged.append((Deploy(ids(party), to), reason))
            for unit in party:
                battle.change(unit.id, hex=to)
    return arranged
