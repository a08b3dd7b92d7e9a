"""What an expedition's story can turn on. Where the Company goes is a secret, as is each muster."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.story_entries import Trigger
from game.rules.story_rules import Happening, NamedPiece, PlacesAt, StoryRules


class ExpeditionStory(StoryRules):
    triggers = ("turn", "arrives", "falls", "enters", "taken", "losses")
    secret_triggers: ClassVar[Mapping[Trigger, int]] = {"enters": 0, "arrives": 1}
    event_types = frozenset({ev.Entered, ev.Claimed, ev.Perished, ev.Mustered})

    def read(self, position: Expedition, event: Event, places: PlacesAt) -> Iterator[Happening]:
        scenario = position.scenario
        match event:
            case ev.Entered(place=place):
                for hero in position.party.heroes:
                    yield Happening("enters", place, event.side, scenario.main_hex(place), True, hero.name)
            case ev.Claimed(place=place):
                yield Happening("taken", place, scenario.company, scenario.main_hex(place))
            case ev.Perished():
                name = scenario.roster[event.hero].name
                yield Happening("falls", name, scenario.company, None, True)
            case ev.Mustered(band=band):
                kind = scenario.kinds[band.kind]
                yield Happening("arrives", kind.name, event.side, band.hex, kind.is_unique)

    def last_turn(self, scenario: ExpeditionScenario) -> int:
        return scenario.watches

    def pieces(self, scenario: ExpeditionScenario) -> Iterable[NamedPiece]:
        return _heroes(scenario, list(scenario.roster))

    def fallen(self, position: Expedition) -> Iterable[NamedPiece]:
        return _heroes(position.scenario, position.state.fallen)

    def alive(self, position: Expedition) -> Iterable[NamedPiece]:
        scenario, fallen = position.scenario, position.state.fallen
        return _heroes(scenario, [hero.id for hero in position.company if hero.id not in fallen])

    def subjects(self, scenario: ExpeditionScenario, trigger: Trigger) -> Mapping[str, str]:
        if trigger == "arrives":
            return {kind.name: scenario.shadow for kind in scenario.kinds.values()}
        if trigger in ("enters", "taken"):
            return {
                site.name: scenario.company for site in scenario.sites if site.worth or trigger == "enters"
            }
        return super().subjects(scenario, trigger)

    def places(self, scenario: ExpeditionScenario) -> Mapping[str, Sequence[Hex]]:
        """None are watched by their hexes, since `Entered` names the place."""
        return {}


def _heroes(scenario: ExpeditionScenario, ids: Sequence[str]) -> list[NamedPiece]:
    return [NamedPiece(hero.name, scenario.company) for hero in scenario.roster.values() if hero.id in ids]
