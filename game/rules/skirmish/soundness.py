"""Whether a scenario and a state could be real, so that a bad file is refused before play."""

from collections.abc import Iterator

from game.rules.skirmish.design import kit_faults
from game.rules.skirmish.facing import FACINGS
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.ground import Works
from game.rules.skirmish.position import Skirmish, SkirmishState
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.spells import SPELLS

_MOST_DICE = 12


def faults(scenario: SkirmishScenario, state: SkirmishState) -> Iterator[str]:
    """What is impossible about a position. Later checks rely on the earlier, so take only the first."""
    yield from _scenario_faults(scenario)
    sides, figures = [side.id for side in scenario.sides], state.figures
    named = [
        state.side,
        state.first or state.side,
        *(it.side for it in (*scenario.figures, *figures.values())),
    ]
    yield from (f"there is no side called {side!r}" for side in named if side not in sides)
    own = [id for id, figure in figures.items() if not figure.maker]
    gone = [*state.escaped, *(it.figure for it in state.casualties)]
    if sorted([*own, *state.waiting, *gone]) != sorted(figure.id for figure in scenario.figures):
        yield "its figures are not those of its scenario, each once"
    if any(id != figure.id for id, figure in figures.items()):
        yield "a figure is listed under another's id"
    if len(state.doors) != len(scenario.doorways):
        yield "its doors are not those of its scenario"
    if (
        state.phase == "act"
        and not state.outcome
        and not (state.acting in figures and figures[state.acting].option)
    ):
        yield "the figure whose turn it is to act is not there"
    for figure in (*scenario.figures, *figures.values()):
        yield from _figure_faults(scenario, figure)
    armoury = scenario.armoury
    for it in state.litter:
        if it.item not in armoury.weapons and it.item not in armoury.protections:
            yield f"there is no weapon or shield called {it.item!r}"
    for spell in state.enchantments:
        if spell.spell not in SPELLS:
            yield f"there is no spell called {spell.spell!r}"
        if spell.subject and not (spell.subject in figures and spell.caster in figures):
            yield "a spell goes on without its caster or its subject"
    yield from _placing_faults(Skirmish(scenario, state))


def _scenario_faults(scenario: SkirmishScenario) -> Iterator[str]:
    areas = [area.name for area in scenario.board.areas]
    named = [it for side in scenario.sides for it in (side.area, side.exit)] + [
        it.area for it in scenario.figures
    ]
    yield from (f"the map has no area called {area!r}" for area in named if area and area not in areas)
    yield from (fault.removesuffix(".") for fault in kit_faults(scenario.creature, scenario.armoury))
    if scenario.creature.is_large or scenario.creature.spells:
        yield "a conjured creature can be neither large nor a wizard"
    for weapon in scenario.weapons:
        if not 1 <= weapon.damage.dice <= _MOST_DICE:
            yield f"the {weapon.name} does not roll 1 to {_MOST_DICE} dice"


def _figure_faults(scenario: SkirmishScenario, figure: Figure) -> Iterator[str]:
    weapons, protections = scenario.armoury
    unknown = [it for it in (figure.weapon,) if it and it not in weapons]
    unknown += [it for it in (figure.armour, figure.shield) if it and it not in protections]
    unknown += [it for it in figure.carried if it not in weapons and it not in protections]
    unknown += [it for it in figure.spells if it not in SPELLS]
    yield from (f"{figure.name} has something unknown, {it!r}" for it in unknown)
    if figure.facing not in FACINGS:
        yield f"{figure.name} faces no hexside"
    if figure.st_left < 1:
        yield f"{figure.name} is fighting with no ST"


def _placing_faults(skirmish: Skirmish) -> Iterator[str]:
    scenario, name = skirmish.scenario, skirmish.scenario.board.name
    placed = [(it, skirmish.ground) for it in skirmish.state.figures.values()]
    placed += [(scenario.roster[id], scenario.ground(Works())) for id in skirmish.state.waiting]
    for figure, ground in placed:
        for hex in figure.hexes:
            if hex not in ground.floor:
                terrain = ground.terrain.get(hex, "off the map")
                yield f"{figure.name} cannot stand at {name(hex)}, which is {terrain}"
    for hex, ids in skirmish.occupants.items():
        if len(ids) > 1 and any(skirmish[id].posture != "prone" for id in ids):
            yield f"two figures stand at {name(hex)}"
