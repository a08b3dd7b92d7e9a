from game.rules.expedition.text import site_effects
from tests.rules.expedition.positions import long_dark


def test_all_31_places_have_their_own_words_and_their_own_effect_and_can_be_reached():
    scenario = long_dark()
    assert sorted(scenario.site) == sorted(place.name for place in scenario.board.places)
    effects = {tuple(site_effects(scenario, site, site.search)) for site in scenario.sites}
    assert len(effects) == len({site.text for site in scenario.sites}) == 31
    assert all(effects) and all(len(site.text) > 100 for site in scenario.sites)
    assert all(scenario.main_hex(name) in scenario.ground.within(scenario.start) for name in scenario.site)
