"""A player's own choice of figures and of map, in a scenario that allows it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.rules.hexes import Hex, distance, neighbours
from game.rules.refusals import Reason, Refusal, RuleId
from game.rules.rule_set import Side
from game.rules.skirmish.battlefields import POOL, Arms, Battlefield, Group, fight_on
from game.rules.skirmish.figure_design import SEE_IN_DARK, Design, build_figure, faults
from game.rules.skirmish.figures import Figure, numbered
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.skirmish.terrain import Obstacles

LINE_UPS = RuleId("skirmish-line-ups")

MOST_FIGURES = 8  # in a line-up of a player's own


def design_faults(scenario: SkirmishScenario, design: Design) -> list[Reason]:
    """A ready-made figure is taken as it is. Any other must be one that points can buy."""
    return [] if design in scenario.ready_made else faults(design, scenario.armoury)


def with_line_up(scenario: SkirmishScenario, side: str, designs: Sequence[Design]) -> SkirmishScenario:
    """The scenario with a side's figures replaced."""
    _check_allowed(scenario)
    if side not in (one.id for one in scenario.sides):
        raise Refusal(f"There is no side called {side!r}.", LINE_UPS)
    if not 1 <= len(designs) <= MOST_FIGURES:
        raise Refusal(f"A side has 1 to {MOST_FIGURES} figures.", LINE_UPS)
    for design in designs:
        if wrong := design_faults(scenario, design):
            raise Refusal(f"{design.name}: {wrong[0]}", wrong[0].rule)
    new = [
        build_figure(_as_born(scenario, design), scenario.armoury, f"{side}:{number}", side, Hex(0, 0))
        for number, design in enumerate(designs, 1)
    ]
    others = [replace(figure, name=plain_name(figure)) for figure in _others(scenario, side)]
    if field := _battlefield(scenario):
        placed = _entering(scenario, field, [*new, *others])
    else:
        placed = _standing(scenario, side, new, others)
    return replace(placed, figures=tuple(numbered(placed.figures)))


def plain_name(figure: Figure) -> str:
    """Without the number that tells it from its namesakes."""
    name, _, number = figure.name.rpartition(" ")
    return name if name and number.isdecimal() else figure.name


def on_map(home: SkirmishScenario, figures: Sequence[Figure], field: Battlefield | None) -> SkirmishScenario:
    """A scenario as its file has it, with other figures, on a battlefield or else on its own map."""
    _check_allowed(home)
    if field is None:
        for side in home.sides:
            own = [figure for figure in figures if figure.side == side.id]
            home = _standing(home, side.id, own, _others(home, side.id))
        return home
    title = f"{home.title}: {field.board.title or field.id}"
    moved = replace(home, title=title, briefing=field.board.caption, story=(), epilogues=())
    return _entering(moved, field, [replace(figure, area="", arrives=0) for figure in figures])


def _check_allowed(scenario: SkirmishScenario) -> None:
    if not scenario.allows_designs:
        raise Refusal("This fight is fought with its own figures.", LINE_UPS)


def _as_born(scenario: SkirmishScenario, design: Design) -> Design:
    """A figure built by points has the eyes of its race."""
    if design in scenario.ready_made:
        return design
    return replace(design, sees_in_dark=design.race in SEE_IN_DARK)


def _others(scenario: SkirmishScenario, side: str) -> list[Figure]:
    return [figure for figure in scenario.figures if figure.side != side]


def _battlefield(scenario: SkirmishScenario) -> Battlefield | None:
    """The scenario's map without its sides' ground, if it has the ways of a battlefield."""
    grounds = [side.area for side in scenario.sides]
    board = replace(scenario.board, areas=tuple(a for a in scenario.board.areas if a.name not in grounds))
    field = Battlefield(id=scenario.id, board=board, doorways=scenario.doorways)
    return field if {"west", "east"} <= set(field.ways) else None


def _entering(scenario: SkirmishScenario, field: Battlefield, figures: Sequence[Figure]) -> SkirmishScenario:
    """The first side comes from the west and the second from the east, and each may deploy."""
    if not field.has_area(POOL):
        _check_dry_land(figures)
    arms = Arms(weapons=scenario.weapons, protections=scenario.protections, creature=scenario.creature)
    first, second = ([figure for figure in figures if figure.side == side.id] for side in scenario.sides)
    names = [Side(id=side.id, name=side.name) for side in scenario.sides]
    fight = fight_on(field, arms, names, Group(first, "west", True), [Group(second, "east", True)], 0)
    sides = tuple(
        replace(side, area=placed.area, deploys=True, retreat="", wins_by_taking="")
        for side, placed in zip(scenario.sides, fight.sides, strict=True)
    )
    return replace(scenario, board=fight.board, doorways=fight.doorways, sides=sides, figures=fight.figures)


def _standing(
    scenario: SkirmishScenario, side: str, figures: Sequence[Figure], others: Sequence[Figure]
) -> SkirmishScenario:
    """They take the places of the side's present figures, and then the nearest in its area."""
    _check_dry_land(figures)
    old = [figure for figure in scenario.figures if figure.side == side]
    free = set(scenario.ground(Obstacles()).floor).difference(*map(_body, others))
    area = sorted(scenario.board.area(scenario.side(side).area), key=lambda hex: distance(hex, old[0].hex))
    wanted, placed = [figure.hex for figure in old] + area, {}
    for figure in sorted(figures, key=lambda figure: not figure.is_large):
        trials = (replace(figure, hex=hex, facing=old[0].facing) for hex in wanted)
        if not (fitted := next((trial for trial in trials if free.issuperset(_body(trial))), None)):
            raise Refusal(f"{figure.name} has no room to stand on this map.", LINE_UPS)
        free.difference_update(_body(fitted))
        placed[figure.id] = fitted
    everyone = [*(placed[figure.id] for figure in figures), *others]
    return replace(scenario, figures=tuple(sorted(everyone, key=lambda figure: scenario.seat(figure.side))))


def _body(figure: Figure) -> Iterator[Hex]:
    """The hexes that it will stand on, if it has room."""
    yield figure.hex
    if figure.is_large:
        yield from (neighbours(figure.hex)[(figure.facing + turn) % 6] for turn in (2, 3))


def _check_dry_land(figures: Sequence[Figure]) -> None:
    for figure in figures:
        if figure.is_aquatic:
            raise Refusal(f"{figure.name} never leaves the water. It needs a map with a pool.", LINE_UPS)
