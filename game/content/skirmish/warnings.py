"""Warns of figures that are walled in, exits that cannot be reached, and doors that shut nothing."""

from collections.abc import Iterable, Iterator

from game.content.area_warnings import area_warnings
from game.content.errors import Problem
from game.content.reachability import fast_steps, regions
from game.rules.board import mid_sentence
from game.rules.hexes import Hex, neighbours
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.scenario import Doorway, SkirmishScenario
from game.rules.skirmish.terrain import Ground, Obstacles


def scenario_warnings(scenario: SkirmishScenario) -> Iterator[Problem]:
    yield from area_warnings(scenario.board, _with_areas(scenario))
    yield from _cut_off(scenario)
    shut = scenario.ground(Obstacles(shut=_hexsides(scenario.doorways)))
    for doorway in scenario.doorways:
        door = f"{mid_sentence(doorway.name)} at {scenario.board.name(doorway.hexsides[0][0])}"
        rounds = (by for a, b in doorway.hexsides for by in _steps(shut, a) if b in _steps(shut, by))
        if by := next(rounds, None):
            words = f"{door} can be walked round by {scenario.board.name(by)}. Give it rock at both ends."
            yield Problem(words, about=doorway.name)
        if _never_opens(scenario, doorway):
            yield Problem(f"{door} opens only after the last turn. Lower `opens_from`.", about=doorway.name)


def _with_areas(scenario: SkirmishScenario) -> Iterator[tuple[str, Hex, str]]:
    """A player's own line-up takes the hexes of its side's figures, so those belong in the side's area.

    A latecomer's own area is only where it enters if its hex is taken, which may well be by another door.
    """
    for figure in scenario.figures:
        if not figure.arrives:
            yield figure.name, figure.hex, figure.area
        if scenario.allows_designs:
            yield figure.name, figure.hex, scenario.side(figure.side).area


def _cut_off(scenario: SkirmishScenario) -> Iterator[Problem]:
    shut = _hexsides(doorway for doorway in scenario.doorways if _never_opens(scenario, doorway))
    ground = scenario.ground(Obstacles(shut=shut))
    free = ground.floor.keys() - {hex for side in shut for hex in side}
    free -= {near for hex in scenario.board.heights for near in (hex, *neighbours(hex))}
    steps_from = fast_steps(free, lambda hex: _steps(ground, hex))
    region = regions((figure.hex for figure in scenario.figures), steps_from)
    for seat, side in enumerate(scenario.sides):
        own = [figure for figure in scenario.figures if figure.side == side.id]
        goals = scenario.exits[side.id] or [other.hex for other in scenario.figures if other.side != side.id]
        joined = {region.get(hex) for hex in goals}
        aim = f"the exit {side.exit!r}" if side.exit else "any enemy"
        # An archer with nowhere to go may well stand across a chasm.
        walkers = [figure for figure in own if side.exit or not _shoots(scenario, figure)]
        walkers = [figure for figure in walkers if not figure.is_aquatic]
        lost = [figure for figure in walkers if region[figure.hex] not in joined]
        if lost and lost == walkers:
            start = scenario.board.name(lost[0].hex)
            words = f"nobody of {side.name} can reach {aim} from {start}. Paint a way through."
            yield Problem(words, ("sides", seat, "exit"))
            continue
        for figure in lost:
            at = scenario.board.name(figure.hex)
            words = f"{figure.name} at {at} cannot reach {aim}. Paint a way through, or move the figure."
            yield Problem(words, about=at)


def _never_opens(scenario: SkirmishScenario, doorway: Doorway) -> bool:
    return doorway.opens_from > scenario.turns and not doorway.starts_open


def _hexsides(doorways: Iterable[Doorway]) -> tuple[tuple[Hex, Hex], ...]:
    return tuple(side for doorway in doorways for side in doorway.hexsides)


def _shoots(scenario: SkirmishScenario, figure: Figure) -> bool:
    ready = scenario.armoury.weapons.get(figure.weapon or "")
    return ready is not None and ready.is_missile


def _steps(ground: Ground, hex: Hex) -> list[Hex]:
    return [to for to, _ in ground.exits(hex)]
