"""Setting up: the scenario's own order of battle, shifted to suit the commander's plan."""

from game.ai.battle.assessment import Assessment
from game.ai.battle.distances import NO_WAY
from game.ai.battle.move_plan import Plan
from game.ai.battle.weights import Weights
from game.ai.player import Advice
from game.rules.battle import action_table, deployment
from game.rules.battle.actions import Deploy, EndPhase
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit
from game.rules.dice import draw
from game.rules.hexes import Hex, distance

SHIFT_WITHIN = 3  # how far a stack strays from its place in the order of battle
FANCY = 120  # the most that chance adds to a hex
PULL = 40
STAYING = 40


def deploy(battle: Battle, seed: int, doctrine: Weights) -> list[Advice]:
    """The orders still to give. Units that have left their first hex are taken to be where they belong."""
    roster, trial = battle.scenario.roster, battle.copy()
    first = battle.copy()
    for unit in battle.army(battle.state.side):
        first.change(unit.id, hex=roster[unit.id].hex)
    advice = []
    for action, reason in _arrange(Plan(Assessment(first, seed), doctrine), seed):
        is_unmoved = all(battle.state.units[id].hex == roster[id].hex for id in action.units)
        if is_unmoved and action_table.is_legal(trial, action):
            advice.append(Advice(action, reason))
            for id in action.units:
                trial.change(id, hex=action.to)
    return [*advice, Advice(EndPhase(), "Begin the battle: the army stands well.")]


def _arrange(plan: Plan, seed: int) -> list[tuple[Deploy, str]]:
    battle, situation = plan.battle, plan.situation
    field = situation.way(situation.aims(), on_foot=True, has_ladder=True) if situation.is_pressing else {}

    def merit(party: list[Unit], hex: Hex) -> int:
        fancy = draw(FANCY, "set-up", seed, party[0].id, hex.q, hex.r)
        standing = plan.standing(hex, tuple(party)) + STAYING * (hex == party[0].hex)
        return standing + fancy - PULL * field.get(hex, NO_WAY)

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
            and situation.is_home(hex) == situation.is_home(start)
            and action_table.is_legal(battle, Deploy(ids(party), hex))
        ]
        to = max((start, *hexes), key=lambda hex: merit(party, hex))
        if to != start:
            reason = plan.posts[to].reason if to in plan.posts else "Set up here, ready for the first move."
            arranged.append((Deploy(ids(party), to), reason))
            for unit in party:
                battle.change(unit.id, hex=to)
    return arranged
