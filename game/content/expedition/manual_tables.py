"""The tables of the expedition rules, whose figures are those of The Long Dark."""

from functools import cache
from typing import cast

from game.content.manual_tables import Rows, notes
from game.content.scenarios import read_scenario
from game.files import MAPS
from game.rules.expedition.paces import PACES
from game.rules.expedition.places import TRAITS
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.text import effect_words, foes_words, offers


@cache
def long_dark() -> ExpeditionScenario:
    return cast(ExpeditionScenario, read_scenario(MAPS / "long-dark.toml").scenario)


def paces() -> Rows:
    yield "Pace", "Hexes", "Light", "Drums", "Noise", "Hazard", "Sees", "Is seen from"
    for it in PACES.values():
        toll = it.light or "", f"+{it.drums}" * bool(it.drums), "yes" * it.is_loud, "yes" * it.is_risky
        yield it.title, it.hexes or "", *toll, it.sees, it.shows


def hazards() -> Rows:
    yield "d6", "Hazard", "Test", "A failure"
    for die, it in enumerate(long_dark().hazards, 1):
        yield die, it.title, (it.skill or "").capitalize(), effect_words(long_dark(), it.loss)


def warbands() -> Rows:
    yield "Warband", "Foes", "Cost", "Move", "Hears", "Drums", "Notes"
    for it in long_dark().kinds.values():
        more = notes((it.is_shy, "shy"), (it.is_unique, "only one"), (it.is_aquatic, "rises at water"))
        yield it.name, foes_words(long_dark(), it.foes), it.cost, it.move, it.earshot, it.wakes_at or "", more


def traits() -> Rows:
    yield "Trait", "Effect"
    yield from TRAITS.items()


def places() -> Rows:
    scenario = long_dark()
    yield "", "Place", "Traits", "Besides"
    for place in scenario.board.places:
        site = scenario.site[place.name]
        yield (
            place.mark,
            place.name,
            ", ".join(site.traits),
            " ".join(offers(scenario, site)[len(site.traits) :]),
        )
