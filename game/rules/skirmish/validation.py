"""Whether a scenario and a state could be real, so that a bad file is refused before play."""

import re
from collections.abc import Iterator

from game.rules.hexes import distance
from game.rules.skirmish.facing import FACINGS
from game.rules.skirmish.figure_design import Design, kit_faults
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish, SkirmishState
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.spells import SPELLS
from game.rules.skirmish.terrain import Obstacles
from game.rules.validation import LARGEST_NUMBER, off_map, out_of_range

_MOST_DICE = 12
_SCORE = (0, 200)
_SMALL = (0, 30)
_COUNT = (0, LARGEST_NUMBER)
_TURN = (0, 1000)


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
    yield from _trace_faults(scenario, state)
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
    yield from out_of_range("the fight", scenario, turns=_TURN)
    yield from _body_faults(scenario.creature)
    for doorway in scenario.doorways:
        if not doorway.hexsides or any(pair not in scenario.board.sides for pair in doorway.hexsides):
            yield f"{doorway.name} is not on the map"
    for protection in scenario.protections:
        yield from out_of_range(protection.name, protection, stops=_SMALL, dx=(-10, 0), ma=_SMALL)
    for weapon in scenario.weapons:
        yield from out_of_range(weapon.name, weapon, st=_SCORE, hands=(1, 2), reload=_SMALL)
        yield from out_of_range(weapon.name, weapon.damage, plus=(-99, 99))
        if not 1 <= weapon.damage.dice <= _MOST_DICE:
            yield f"the {weapon.name} does not roll 1 to {_MOST_DICE} dice"


def _figure_faults(scenario: SkirmishScenario, figure: Figure) -> Iterator[str]:
    weapons, protections = scenario.armoury
    unknown = [it for it in (figure.weapon,) if it and it not in weapons]
    unknown += [it for it in (figure.armour, figure.shield) if it and it not in protections]
    unknown += [it for it in figure.carried if it not in weapons and it not in protections]
    unknown += [it for it in figure.spells if it not in SPELLS]
    yield from (f"{figure.name} has something unknown, {it!r}" for it in unknown)
    yield from _body_faults(figure)
    yield from out_of_range(figure.name, figure, wounds=_COUNT, fatigue=_COUNT, steps=_COUNT, spent=_COUNT)
    if len(figure.tail) > 2 * figure.is_large or any(distance(figure.hex, it) > 2 for it in figure.tail):
        yield f"{figure.name} does not fill the hexes that a figure of its size does"
    if figure.spells and not figure.is_wizard:
        yield f"{figure.name} has spells, and is no wizard"
    if figure.facing not in FACINGS:
        yield f"{figure.name} faces no hexside"
    if figure.st_left < 1:
        yield f"{figure.name} is fighting with no ST"


def _body_faults(body: Figure | Design) -> Iterator[str]:
    yield from out_of_range(body.name, body, st=(1, 200), dx=_SCORE, iq=_SCORE, ma=_SMALL, hide=_SMALL)
    if not re.fullmatch("(#[0-9a-fA-F]{6})?", body.colour):
        yield f"{body.name} has a colour that is not written as #rrggbb"


def _trace_faults(scenario: SkirmishScenario, state: SkirmishState) -> Iterator[str]:
    """What the fight so far has left behind."""
    board = scenario.board
    yield from out_of_range("the fight", state, turn=(0, scenario.turns), conjured=_COUNT)
    if sum(bool(it.maker) for it in state.figures.values()) > state.conjured:
        yield "there are more creatures than have been conjured"
    yield from off_map("a body", (it.hex for it in state.casualties), board)
    yield from off_map("a dropped thing", (it.hex for it in state.litter), board)
    yield from off_map("a spell", (it.hex for it in state.enchantments if it.hex), board)
    yield from off_map("a broken bridge", state.broken, board)


def _placing_faults(skirmish: Skirmish) -> Iterator[str]:
    scenario, name = skirmish.scenario, skirmish.scenario.board.name
    placed = [(it, skirmish.ground) for it in skirmish.state.figures.values()]
    placed += [(scenario.roster[id], scenario.ground(Obstacles())) for id in skirmish.state.waiting]
    for figure, ground in placed:
        for hex in figure.hexes:
            if hex not in ground.floor:
                terrain = ground.terrain.get(hex, "off the map")
                yield f"{figure.name} cannot stand at {name(hex)}, which is {terrain}"
    for hex, ids in skirmish.occupants.items():
        if len(ids) > 1 and any(skirmish[id].posture != "prone" for id in ids):
            yield f"two figures stand at {name(hex)}"
