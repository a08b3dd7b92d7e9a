"""Divides a besieging army between the wards of a fortress, so that it does not all queue at one gate."""

from collections import Counter

from game.ai.battle.assessment import Assessment
from game.rules.battle.units import Unit
from game.rules.dice import draw
from game.rules.hexes import Hex, distance

# A ward's share of the army goes by its length of outer wall, times a percentage drawn for the whole game.
LEAST_PERCENT, MOST_PERCENT = 60, 140


def assign_wards(assessment: Assessment) -> dict[str, Hex]:
    """The ward that each unit is to storm. Units that arrive in one hex on one turn stay together."""
    fort = assessment.fortress
    wanted = {fort.ward.get(objective.hex) for objective in assessment.objectives_to_win}
    approaches: dict[Hex, list[Hex]] = {}
    for outside, inside in fort.entries:
        if fort.ward[outside] not in fort.walled and fort.ward[inside] in fort.walled:
            approaches.setdefault(fort.ward[inside], []).append(outside)
    if assessment.is_garrison or len(approaches) < 2:
        return {}
    percents = range(LEAST_PERCENT, MOST_PERCENT + 1)
    shares = {
        ward: len(hexes) * percents[draw(len(percents), "wing", assessment.seed, *ward)]
        for ward, hexes in approaches.items()
    }
    stacks: dict[tuple[int, Hex], list[Unit]] = {}
    for unit in assessment.battle.scenario.units:
        if unit.side == assessment.side:
            stacks.setdefault((unit.arrives, unit.hex), []).append(unit)

    sent: Counter[Hex] = Counter()
    assigned: dict[str, Hex] = {}
    while stacks:
        # The ward that is furthest below its share takes the nearest stack of the earliest wave.
        ward = min(shares, key=lambda ward: 10_000 * sent[ward] // shares[ward])
        middle = approaches[ward][len(approaches[ward]) // 2]
        units = stacks.pop(min(stacks, key=lambda key: (key[0], distance(key[1], middle))))
        sent[ward] += len(units)
        assigned |= {unit.id: ward for unit in units if ward in wanted}
    return assigned
