"""Places the leaders who are not leading an attack, once everyone else has moved."""

from game.ai.battle.move_plan import Plan
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, distance

FAR_FROM_THE_FIGHT = 10  # for each movement point
STRONG_COMPANY = 3  # for each point of attack in the stack
ALREADY_LED = 80
STAYING = 80


def place_leaders(plan: Plan) -> None:
    for leader in sorted((unit for unit in plan.free() if unit.is_leader), key=lambda unit: -unit.grade):
        plan.move([leader], *_place(plan, leader))


def _place(plan: Plan, leader: Unit) -> tuple[Hex, str]:
    """A leader joins the stack that he does most to save, or else keeps up with the foremost."""
    costs = plan.routes([leader]).cost
    stacks = [hex for hex in costs if hex in plan.ours and not hex.level]
    if not stacks:
        nearest = min(costs, key=lambda hex: min((distance(hex, other) for other in plan.ours), default=0))
        return nearest, f"Bring {leader.name} back towards the army: alone, he holds nothing."
    if leader.must_survive or not plan.weights.risks_leaders:
        safest = max(stacks, key=lambda hex: (plan.assessment.distance_of_enemy(hex), -costs[hex]))
        return safest, f"Keep {leader.name} out of harm’s way."
    near = [hex for hex in stacks if plan.would_lead(leader, hex, plan.friends(hex))]
    best = max(near or [min(stacks, key=costs.__getitem__)], key=lambda hex: _merit(plan, leader, hex))
    return best, f"Put {leader.name} with these troops: led, they cannot be disrupted."


def _merit(plan: Plan, leader: Unit, hex: Hex) -> int:
    others = tuple(unit for unit in plan.friends(hex) if unit is not leader)
    return (
        plan.hex_value(hex, (*others, leader))
        - plan.hex_value(hex, others)
        - FAR_FROM_THE_FIGHT * plan.assessment.distance_of_enemy(hex)
        - ALREADY_LED * any(unit.is_leader for unit in others)
        + STRONG_COMPANY * sum(unit.attack for unit in others)
        + STAYING * (hex == leader.hex)
    )
