"""What a stance fight's story can turn on. It has no map, and so no places."""

from collections.abc import Iterable, Iterator

from game.rules.stances.events import Fell
from game.rules.stances.fighters import Fighter
from game.rules.stances.position import Fight
from game.rules.stances.scenario import StanceScenario
from game.rules.story_entries import unnumbered
from game.rules.story_rules import Happening, NamedPiece, PlacesAt, StoryRules

_UNBEATEN = ("fighting", "fled")


class StanceStory(StoryRules):
    triggers = ("turn", "falls", "losses")
    event_types = frozenset({Fell})

    def read(self, fight: Fight, event: Fell, places: PlacesAt) -> Iterator[Happening]:
        name = fight[event.fighter].name
        yield Happening("falls", name, fight.side_of(event.fighter), None, unnumbered(name) == name)

    def last_turn(self, scenario: StanceScenario) -> int:
        return scenario.rounds

    def pieces(self, scenario: StanceScenario) -> Iterator[NamedPiece]:
        for heroes in (scenario.heroes, *(company.heroes for company in scenario.companies)):
            yield from (NamedPiece(hero.name, scenario.players) for hero in heroes)
        for foes in (scenario.foes, *(warband.foes for warband in scenario.warbands)):
            yield from (NamedPiece(foe.name, scenario.loremaster) for foe in foes)

    def fallen(self, fight: Fight) -> Iterable[NamedPiece]:
        return _with_fate(fight, is_unbeaten=False)

    def alive(self, fight: Fight) -> Iterable[NamedPiece]:
        return _with_fate(fight, is_unbeaten=True)


def _with_fate(fight: Fight, *, is_unbeaten: bool) -> Iterator[NamedPiece]:
    fighters: list[Fighter] = [*fight.state.heroes.values(), *fight.state.foes.values()]
    for fighter in fighters:
        if (fighter.fate in _UNBEATEN) == is_unbeaten:
            yield NamedPiece(fighter.name, fight.side_of(fighter.id))
