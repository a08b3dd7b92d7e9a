from pathlib import Path

from game.rules.expedition.wording import offers
from tests.rules.expedition.delve import long_dark

MANUAL = Path(__file__).parents[3] / "docs" / "expedition-rules.md"


def test_all_31_places_have_their_own_words_and_their_own_effect_and_can_be_reached():
    scenario = long_dark()
    assert sorted(scenario.site) == sorted(place.name for place in scenario.board.places)
    effects = {tuple(offers(scenario, site)) for site in scenario.sites}
    assert len(effects) == len({site.text for site in scenario.sites}) == 31
    assert all(effects) and all(len(site.text) > 100 for site in scenario.sites)
    assert all(scenario.heart_of(name) in scenario.ground.within(scenario.start) for name in scenario.site)


def test_the_manuals_table_of_places_is_the_one_played():
    scenario, lines = long_dark(), MANUAL.read_text(encoding="utf-8").splitlines()
    for place in scenario.board.places:
        site = scenario.site[place.name]
        happenings = " ".join(offers(scenario, site)[len(site.traits) :])
        assert f"| {place.mark} | {place.name} | {', '.join(site.traits)} | {happenings} |" in lines
