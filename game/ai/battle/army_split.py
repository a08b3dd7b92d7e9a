"""Dividing a besieging army between the parts of a fortress, so that it does not all queue at one gate."""

from collections import Counter

from game.ai.battle.assessment import Assessment
from game.rules.battle.units import Unit
from game.rules.dice import draw
from game.rules.hexes import Hex, distance

# A ward's share of the army goes by its length of outer wall, times a percentage drawn for the whole game.
LEAST_FAVOUR, MOST_FAVOUR = 60, 140


def wings(situation: Assessment) -> dict[str, Hex]:
    """The ward that each unit is to storm. Those who came together and stood together keep together."""
    fort = situation.fortress
    wanted = {fort.ward.get(hex) for hex, it in situation.objectives.items() if not situation.is_ours(it)}
    faces: dict[Hex, list[Hex]] = {}
    for outside, inside in fort.entries:
        if fort.ward[outside] not in fort.walled and fort.ward[inside] in fort.walled:
            faces.setdefault(fort.ward[inside], []).append(outside)
    if situation.is_garrison or len(faces) < 2:
        return {}
    favours = range(LEAST_FAVOUR, MOST_FAVOUR + 1)
    shares = {
        ward: len(feet) * favours[draw(len(favours), "wing", situation.seed, *ward)]
        for ward, feet in faces.items()
    }
    stacks: dict[tuple[int, Hex], list[Unit]] = {}
    for unit in situation.battle.scenario.units:
        if unit.side == situation.side:
            stacks.setdefault((unit.arrives, unit.hex), []).append(unit)

    sent: Counter[Hex] = Counter()
    wing: dict[str, Hex] = {}
    while stacks:
        # The wing that is furthest below its share takes the nearest stack of the earliest wave.
        ward = min(shares, key=lambda it: 10_000 * sent[it] // shares[it])
        middle = faces[ward][len(faces[ward]) // 2]
        units = stacks.pop(min(stacks, key=lambda it: (it[0], distance(it[1], middle))))
        sent[ward] += len(units)
        wing |= {unit.id: ward for unit in units if ward in wanted}
    return wing
