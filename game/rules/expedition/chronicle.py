"""Writes an expedition's chronicle, from only the events that one side has seen."""

from collections.abc import Iterable

from game.rules.expedition import events as ev
from game.rules.expedition.position import PaceName, Sighting
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.text import (
    effect_words,
    foes_words,
    in_sentence,
    meeting_words,
    place_words,
    whereabouts,
)
from game.rules.hexes import Hex
from game.rules.nesting import InnerGame
from game.rules.rule_set import ChronicleEntry, Ended, Event
from game.rules.skirmish.nesting import InnerSkirmish
from game.rules.text import capital, listed

_BOOKKEEPING = (ev.HuntBegan, ev.HeroesChanged, ev.Paid, ev.Regrouped, ev.IdleCounted, ev.Packed)
SILENT_EVENTS = (*_BOOKKEEPING, ev.Withdrew, ev.Searched, ev.HazardRolled, ev.Challenged, ev.Discovered)
_PACES: dict[PaceName, str] = {
    "march": "marched, and halted",
    "creep": "crept on, and halted",
    "grope": "groped through the dark, and halted",
    "search": "searched",
    "rest": "rested",
}
_PARTINGS = {"won": "won the fight", "fled": "was driven back", "slipped": "slipped away"}


class Chronicler:
    def __init__(self, scenario: ExpeditionScenario) -> None:
        self.scenario = scenario
        self.company = scenario.sides[0].name
        self.heroes = {id: hero.name for id, hero in scenario.roster.items()}
        self.bands: dict[str, str] = {}
        self.sightings: tuple[Sighting, ...] = ()
        self.here = scenario.start  # where the reader last knew the Company to be
        self.entries = [self._heading(1, scenario.drums)]
        self.watch, self.heading = 1, 0  # the present watch, and where its heading is among the entries

    def write(self, events: Iterable[Event]) -> list[ChronicleEntry]:
        for event in events:
            if isinstance(event, ev.Paced | ev.Withdrew):
                self.here = event.path[-1]
            elif isinstance(event, ev.Met):
                self.here = event.contact.hex
            if isinstance(event, ev.WatchBegan):
                self.watch, self.heading = event.watch, len(self.entries)
                self.entries.append(ChronicleEntry(f"Watch {event.watch}", is_heading=True))
            elif isinstance(event, ev.Drummed):
                self.entries[self.heading] = self._heading(self.watch, event.drums)
            elif isinstance(event, ev.Looked):
                self._look(event.sightings)
            elif entry := self._common(event) or self._company(event) or self._shadow(event):
                is_everywhere = isinstance(event, ev.Woke | ev.Alarmed | Ended)
                self.entries.append(entry if entry.hex or is_everywhere else entry._replace(hex=self.here))
        return self.entries

    def _heading(self, watch: int, drums: int) -> ChronicleEntry:
        return ChronicleEntry(f"Watch {watch} · Drums {drums}", is_heading=True)

    def _at(self, words: str, hex: Hex, detail: str = "") -> ChronicleEntry:
        return ChronicleEntry(f"{words} {whereabouts(self.scenario, hex)}.", detail, hex)

    def _look(self, sightings: tuple[Sighting, ...]) -> None:
        known = [(seen.kind, seen.hex) for seen in self.sightings]
        for seen in sightings:
            if (seen.kind, seen.hex) not in known:
                words = f"{seen.how.capitalize()}: {in_sentence(self.scenario.kinds[seen.kind].name)},"
                self.entries.append(self._at(words, seen.hex, foes_words(self.scenario, seen.foes)))
        self.sightings = sightings

    def _common(self, event: Event) -> ChronicleEntry | None:
        scenario = self.scenario
        match event:
            case ev.Woke(band_kind=kind):
                name = in_sentence(scenario.kinds[kind].name)
                return ChronicleEntry(f"The Drums have woken something: {name}.")
            case ev.Alarmed(watch=watch):
                return ChronicleEntry("Drum answers drum.", f"In watch {watch} nothing can hide the heroes.")
            case ev.Heard(hex=hex):
                return self._at("A noise was heard", hex)
            case ev.Claimed(place=place):
                words = f"{self.company} claimed {place_words(place)}."
                detail = f"It is worth {scenario.site[place].worth}."
                return ChronicleEntry(words, detail, scenario.main_hex(place))
            case ev.Scattered(band_kind=kind, hex=hex):
                return ChronicleEntry(f"{scenario.kinds[kind].name} ran shrieking into the dark.", hex=hex)
            case ev.Met(contact=contact):
                return self._at("The sides met", contact.hex, meeting_words(scenario, contact))
            case ev.Caught():
                return ChronicleEntry(f"{self.company} tried to slip away, and was caught.")
            case InnerGame() if not isinstance(event, InnerSkirmish):
                return ChronicleEntry("They fought it out.")
            case ev.FoughtOnMap(title=title):
                return ChronicleEntry("They fought figure by figure.", f"{title}.")
            case ev.CompanyChosen(heroes=heroes):
                return ChronicleEntry(f"{listed([self.heroes[id] for id in heroes])} were chosen.")
            case ev.Perished(hero=hero):
                return ChronicleEntry(f"{self.heroes[hero]} was lost.")
            case ev.Parted(how=how):
                return ChronicleEntry(f"{self.company} {_PARTINGS[how]}.")
            case Ended(outcome=outcome):
                return ChronicleEntry(outcome.reason)
        return None

    def _company(self, event: Event) -> ChronicleEntry | None:
        scenario = self.scenario
        match event:
            case ev.Paced(pace=pace, path=path, light=light):
                return self._at(f"{self.company} {_PACES[pace]}", path[-1], f"Light {light}.")
            case ev.Entered(place=place):
                words = f"They came to {place_words(place)}."
                return ChronicleEntry(words, scenario.site[place].text, scenario.main_hex(place))
            case ev.Camped():
                detail = "Endurance returns, wounds heal and fatigue is gone."
                return ChronicleEntry("They slept in safety.", detail)
            case ev.Attempted(title=title, hero=hero, roll=roll, spent_hope=spent_hope):
                words = f"{title}: {self.heroes[hero]} {'succeeded' if roll.is_success else 'failed'}."
                return ChronicleEntry(words, f"{capital(roll.words)}{', with Hope' if spent_hope else ''}.")
            case ev.Encountered(encounter=encounter):
                return ChronicleEntry(f"{encounter.title}.", encounter.text)
            case ev.Chose(label=label):
                return ChronicleEntry(f"They chose: {label}.")
            case ev.FallSeen(hex=hex):
                return self._at("The roof has fallen", hex, "Nobody can pass.")
            case ev.Affected(title=title, effect=effect, story=story):
                return ChronicleEntry(f"{title}: {effect_words(scenario, effect)}.", story)
            case ev.Found(find=find) if find.bearer:
                treasure = scenario.treasures[find.treasure]
                return ChronicleEntry(f"{self.heroes[find.bearer]} took {treasure.name}.")
            case ev.LeftBehind(hero=hero, name=name):
                return ChronicleEntry(f"{self.heroes[hero]} came away without the {name}.")
        return None

    def _shadow(self, event: Event) -> ChronicleEntry | None:
        kinds = self.scenario.kinds
        match event:
            case ev.Spotted(hex=hex, is_passing=is_passing):
                return self._at(f"{self.company} was seen{' going by' if is_passing else ''}", hex)
            case ev.FallsDealt(hexes=hexes) if hexes:
                where = listed([whereabouts(self.scenario, hex) for hex in hexes])
                return ChronicleEntry(f"The roof has fallen {where}.", "The heroes do not know it.", hexes[0])
            case ev.Mustered(band=band):
                name = self.bands[band.id] = kinds[band.kind].name
                return self._at(f"{name} came out", band.hex, foes_words(self.scenario, band.foes))
            case ev.MusterFailed(hex=hex):
                return self._at("Nothing would come out", hex, "The heroes were at the door.")
            case ev.Prowled(band=band, path=path) if path[1:]:
                return self._at(f"{self.bands.get(band, 'A warband')} moved, and halted", path[-1])
            case ev.Disbanded(band=band, is_beaten=False):
                return ChronicleEntry(f"{kinds[band.kind].name} had no news, and went home.", hex=band.hex)
        return None
