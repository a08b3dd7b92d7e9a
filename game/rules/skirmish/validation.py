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
from game.rules.skirmish.weapons import MOST_BLOWS, MOST_REACH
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
    named = [state.side, state.first or state.side]
    named += [figure.side for figure in (*scenario.figures, *figures.values())]
    yield from (f"there is no side called {side!r}" for side in named if side not in sides)
    own = [id for id, figure in figures.items() if not figure.maker]
    gone = [*state.escaped, *state.withdrawn, *(casualty.figure for casualty in state.casualties)]
    if sorted([*own, *state.waiting, *gone]) != sorted(figure.id for figure in scenario.figures):
        yield "its figures are not those of its scenario, each once"
    if state.left_behind and not set(state.left_behind) <= set(own):
        yield "a figure that was left behind is not on the map"
    if any(id != figure.id for id, figure in figures.items()):
        yield "a figure is listed under another's id"
    if len(state.doors) != len(scenario.doorways):
        yield "its doors are not those of its scenario"
    is_acting_there = state.acting in figures and figures[state.acting].option
    if state.phase == "act" and not state.outcome and not is_acting_there:
        yield "the figure whose turn it is to act is not there"
    for figure in (*scenario.figures, *figures.values()):
        yield from _figure_faults(scenario, figure)
    yield from _history_faults(scenario, state)
    armoury = scenario.armoury
    for litter in state.litter:
        if litter.item not in armoury.weapons and litter.item not in armoury.protections:
            yield f"there is no weapon or shield called {litter.item!r}"
    for spell in state.enchantments:
        if spell.spell not in SPELLS:
            yield f"there is no spell called {spell.spell!r}"
        if spell.subject and not (spell.subject in figures and spell.caster in figures):
            yield "a spell goes on without its caster or its subject"
    yield from _placing_faults(Skirmish(scenario, state))


def _scenario_faults(scenario: SkirmishScenario) -> Iterator[str]:
    areas = [area.name for area in scenario.board.areas]
    named = [name for side in scenario.sides for name in (side.area, side.exit, side.retreat)]
    named += [figure.area for figure in scenario.figures]
    yield from (f"the map has no area called {area!r}" for area in named if area and area not in areas)
    for side in scenario.sides:
        if side.deploys and not side.area:
            yield f"{side.name} deploys, and has no area to deploy in"
        if side.wins_by_taking and side.wins_by_taking not in scenario.board.named_hexes:
            yield f"the map has no place or area called {side.wins_by_taking!r}"
    yield from (fault.removesuffix(".") for fault in kit_faults(scenario.creature, scenario.armoury))
    if scenario.creature.is_large or scenario.creature.spells:
        yield "a conjured creature can be neither large nor a wizard"
    if scenario.creature.is_aquatic:
        yield "a conjured creature cannot be aquatic"
    yield from out_of_range("the fight", scenario, turns=_TURN)
    yield from _profile_faults(scenario.creature)
    for doorway in scenario.doorways:
        if not doorway.hexsides or any(pair not in scenario.board.sides for pair in doorway.hexsides):
            yield f"{doorway.name} is not on the map"
    for protection in scenario.protections:
        yield from out_of_range(protection.name, protection, stops=_SMALL, dx=(-10, 0), ma=_SMALL)
    for weapon in scenario.weapons:
        yield from out_of_range(weapon.name, weapon, st=_SCORE, hands=(1, 2), reload=_SMALL)
        yield from out_of_range(weapon.name, weapon, reach=(1, MOST_REACH), blows=(1, MOST_BLOWS))
        yield from out_of_range(weapon.name, weapon.damage, plus=(-99, 99))
        if not 1 <= weapon.damage.dice <= _MOST_DICE:
            yield f"the {weapon.name} does not roll 1 to {_MOST_DICE} dice"


def _figure_faults(scenario: SkirmishScenario, figure: Figure) -> Iterator[str]:
    weapons, protections = scenario.armoury
    unknown = [id for id in (figure.weapon,) if id and id not in weapons]
    unknown += [id for id in (figure.armour, figure.shield) if id and id not in protections]
    unknown += [id for id in figure.carried if id not in weapons and id not in protections]
    unknown += [id for id in figure.spells if id not in SPELLS]
    yield from (f"{figure.name} has something unknown, {id!r}" for id in unknown)
    yield from _profile_faults(figure)
    yield from out_of_range(figure.name, figure, wounds=_COUNT, fatigue=_COUNT, steps=_COUNT, spent=_COUNT)
    yield from out_of_range(figure.name, figure, spare_st=_SCORE)
    if figure.seized_by and figure.seized_by not in scenario.roster and not scenario.creature.abilities:
        yield f"{figure.name} is seized by nobody"
    if len(figure.tail) > 2 * figure.is_large or any(distance(figure.hex, hex) > 2 for hex in figure.tail):
        yield f"{figure.name} does not fill the hexes that a figure of its size does"
    if figure.spells and not figure.is_wizard:
        yield f"{figure.name} has spells, and is no wizard"
    if figure.facing not in FACINGS:
        yield f"{figure.name} faces no hexside"
    if figure.st_left < 1:
        yield f"{figure.name} is fighting with no ST"


def _profile_faults(body: Figure | Design) -> Iterator[str]:
    yield from out_of_range(body.name, body, st=(1, 200), dx=_SCORE, iq=_SCORE, ma=_SMALL, hide=_SMALL)
    yield from out_of_range(body.name, body, light=_SMALL)
    if not re.fullmatch("(#[0-9a-fA-F]{6})?", body.colour):
        yield f"{body.name} has a colour that is not written as #rrggbb"


def _history_faults(scenario: SkirmishScenario, state: SkirmishState) -> Iterator[str]:
    """Faults in the turn count, and in the bodies, dropped items, spells and broken bridges."""
    board = scenario.board
    yield from out_of_range("the fight", state, turn=(0, scenario.turns), conjured=_COUNT)
    if sum(bool(figure.maker) for figure in state.figures.values()) > state.conjured:
        yield "there are more creatures than have been conjured"
    yield from off_map("a body", (casualty.hex for casualty in state.casualties), board)
    yield from off_map("a dropped thing", (litter.hex for litter in state.litter), board)
    yield from off_map("a spell", (spell.hex for spell in state.enchantments if spell.hex), board)
    yield from off_map("a broken bridge", state.broken, board)


def _placing_faults(skirmish: Skirmish) -> Iterator[str]:
    scenario, name = skirmish.scenario, skirmish.scenario.board.name
    placed = [(figure, skirmish.ground) for figure in skirmish.state.figures.values()]
    placed += [(scenario.roster[id], scenario.ground(Obstacles())) for id in skirmish.state.waiting]
    for figure, land in placed:
        ground = land.waters if figure.is_aquatic else land
        for hex in figure.hexes:
            if hex not in ground.floor:
                terrain = ground.terrain.get(hex, "off the map")
                yield f"{figure.name} cannot stand at {name(hex)}, which is {terrain}"
    for hex, ids in skirmish.occupants.items():
        if len(ids) > 1 and any(skirmish[id].posture != "prone" for id in ids):
            yield f"two figures stand at {name(hex)}"
