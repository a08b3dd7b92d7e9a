"""The tables of the expedition rules, whose figures are those of The Long Dark."""

from functools import cache
from typing import cast

from game.content.manual_tables import Rows, notes
from game.content.scenarios import read_scenario
from game.files import MAPS
from game.rules.expedition.paces import PACES
from game.rules.expedition.places import HALLOWED, TRAITS
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.text import foes_words, site_effects
from game.rules.text import capital


@cache
def long_dark() -> ExpeditionScenario:
    return cast(ExpeditionScenario, read_scenario(MAPS / "long-dark.toml").scenario)


def paces() -> Rows:
    yield "Pace", "Hexes", "Light", "Drums", "Noise", "Risky", "Sees", "Is seen from"
    for pace in PACES.values():
        drums = f"+{pace.drums}" if pace.drums else ""
        flags = ("yes" if flag else "" for flag in (pace.is_loud, pace.is_risky))
        yield pace.title, pace.hexes or "", pace.light or "", drums, *flags, pace.sees, pace.shows


def stores() -> Rows:
    yield "Gear", "Effect"
    for id in long_dark().stores:
        yield long_dark().treasures[id].name, capital(long_dark().treasures[id].words)


def warbands() -> Rows:
    yield "Warband", "Foes", "Cost", "Move", "Hears", "Drums", "Notes"
    for kind in long_dark().kinds.values():
        foes = foes_words(long_dark(), kind.foes)
        more = notes((kind.is_shy, "shy"), (kind.is_unique, "only one"), (kind.is_aquatic, "rises at water"))
        yield kind.name, foes, kind.cost, kind.move, kind.earshot, kind.wakes_at or "", more


def traits() -> Rows:
    yield "Trait", "Effect"
    for trait, words in TRAITS.items():
        yield trait, f'<a id="{HALLOWED}"></a>{words}' if trait == "hallowed" else words


def places() -> Rows:
    scenario = long_dark()
    yield "", "Place", "Traits", "Battlefield", "Besides"
    for place in scenario.board.places:
        site = scenario.site[place.name]
        besides = " ".join(site_effects(scenario, site, site.search)[len(site.traits) :])
        yield (
            place.mark,
            place.name,
            ", ".join(site.traits),
            scenario.maps[place.battlefield].board.title,
            besides,
        )
