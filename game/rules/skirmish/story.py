"""What a skirmish's story can turn on. A conjured creature sets off nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from game.rules.hexes import Hex, neighbours
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish.events.magic import BridgeBroken
from game.rules.skirmish.figure_design import RACES
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.story_entries import Trigger, unnumbered
from game.rules.story_rules import Happening, PlacesAt, StoryRules, entered, gave_way, names_near

_BEGINNERS_POINTS = max(race.points for race in RACES.values())


class SkirmishStory(StoryRules):
    triggers = ("turn", "arrives", "falls", "enters", "gives", "losses")
    effects = ("reinforcements", "ends")
    event_types = frozenset(
        {ev.Moved, ev.Stepped, ev.Lost, ev.Arrived, ev.DoorBroken, ev.DoorWorked, BridgeBroken}
    )

    def read(self, skirmish: Skirmish, event: Event, places: PlacesAt) -> Iterator[Happening]:
        scenario, side = skirmish.scenario, skirmish.state.side
        match event:
            case ev.Moved() | ev.Stepped() if event.path[1:] and event.figure in scenario.roster:
                yield from _entering(scenario.roster[event.figure], event.path, places)
            case ev.Lost() if figure := scenario.roster.get(event.figure):
                yield Happening("falls", figure.name, figure.side, event.hex, is_notable(scenario, figure))
            case ev.Arrived():
                figure = scenario.roster[event.figure]
                yield Happening("arrives", figure.name, figure.side, event.hex, _is_one_of_a_kind(figure))
                yield from _entering(figure, [event.hex], places)
            case ev.DoorBroken() | ev.DoorWorked() if _has_given(skirmish, event):
                doorway = scenario.doorways[event.door]
                yield Happening("gives", doorway.name, side, doorway.hexsides[0][0])
            case BridgeBroken():
                yield gave_way(scenario.board, side, "The bridge", *_span(scenario, event.hex))

    def last_turn(self, scenario: SkirmishScenario) -> int:
        return scenario.turns

    def pieces(self, scenario: SkirmishScenario) -> Iterable[Figure]:
        return scenario.figures

    def fallen(self, skirmish: Skirmish) -> Iterable[Figure]:
        return (skirmish.scenario.roster[id] for id in skirmish.state.lost)

    def alive(self, skirmish: Skirmish) -> Iterable[Figure]:
        lost = set(skirmish.state.lost)
        return (figure for figure in skirmish.scenario.figures if figure.id not in lost)

    def subjects(self, scenario: SkirmishScenario, trigger: Trigger) -> Mapping[str, str]:
        if trigger != "gives":
            return super().subjects(scenario, trigger)
        bridges = names_near(scenario.board, *hexes) if (hexes := _bridges(scenario)) else ()
        return dict.fromkeys([*(doorway.name for doorway in scenario.doorways), *bridges], "")


def _has_given(skirmish: Skirmish, event: ev.DoorBroken | ev.DoorWorked) -> bool:
    """A door that was fast until some turn gives when it is opened, as any other does when it is broken."""
    return isinstance(event, ev.DoorBroken) or (
        event.state == "open" and skirmish.scenario.doorways[event.door].opens_from > 0
    )


def _bridges(scenario: SkirmishScenario) -> list[Hex]:
    return [hex for hex, terrain in scenario.board.terrain.items() if terrain == "bridge"]


def _span(scenario: SkirmishScenario, start: Hex) -> list[Hex]:
    """A hex of a bridge, and then the rest of that bridge."""
    span, bridges = [start], _bridges(scenario)
    for hex in span:
        span += (other for other in neighbours(hex) if other in bridges and other not in span)
    return span


def is_notable(scenario: SkirmishScenario, figure: Figure) -> bool:
    """Whether its fall is staged and remembered. To be the only one of its kind is not enough."""
    if figure.maker:
        return False
    if figure.is_large or figure.must_survive:
        return True
    comrades = [other for other in scenario.figures if other.side == figure.side]
    is_of_a_company = all(map(_is_one_of_a_kind, comrades)) and any(map(_is_veteran, comrades))
    is_in_story = any(figure.name in (entry.name, entry.who) for entry in scenario.story)
    return _is_one_of_a_kind(figure) and (_is_veteran(figure) or is_in_story or is_of_a_company)


def _is_one_of_a_kind(figure: Figure) -> bool:
    return unnumbered(figure.name) == figure.name


def _is_veteran(figure: Figure) -> bool:
    return figure.st + figure.dx + figure.iq > _BEGINNERS_POINTS


def _entering(figure: Figure, path: Sequence[Hex], places: PlacesAt) -> Iterator[Happening]:
    for name, hex in entered(path, places):
        yield Happening("enters", name, figure.side, hex, _is_one_of_a_kind(figure), figure.name)
