from fractions import Fraction

import pytest
from msgspec.structs import replace

from game.rules.expedition import actions as do
from game.rules.expedition import paces
from game.rules.expedition.places import Effect, Encounter
from game.rules.expedition.position import Find
from tests.rules.expedition.positions import CLEAR, EYE, RUNE, ExpeditionGame, at, long_dark, with_hall

LIGHT = long_dark().light


def hurt(**fields):
    return {"heroes": tuple(replace(hero, **fields) for hero in long_dark().heroes)}


def searching(**gain):
    game = ExpeditionGame(
        8, scenario=with_hall(search=Encounter(title="A find", gain=Effect(**gain))), drums=10
    )
    game.play(do.Search())
    return game


@pytest.mark.parametrize(
    ("action", "dice", "light", "drums", "is_heard"),
    [
        (do.Hasten(at(5)), [CLEAR], 1, 2, True),
        (do.Creep(at(3)), [], 1, 0, False),
        (do.Grope(at(3)), [CLEAR], 0, 0, False),
        (do.Rest(), [], 1, 0, False),
    ],
)
def test_each_pace_has_its_price(action, dice, light, drums, is_heard):
    game = ExpeditionGame(1)
    end = getattr(action, "to", at(1))
    assert paces.cost_of(game.position, action.pace, end)[:3] == (light, drums, is_heard)
    game.play(action, *dice)
    assert (game.party.hex, game.party.light, game.state.drums) == (end, LIGHT - light, drums)
    assert (game.state.noise.hex == end) == is_heard
    assert game.point == "hunt"


def test_a_march_straight_after_a_march_is_tiring():
    game, fatigue = ExpeditionGame(1), []
    for action in (do.Hasten(at(5)), do.Hasten(at(9)), do.Grope(at(10)), do.Hasten(at(14))):
        game.play(action, CLEAR)
        game.play(do.EndWatch())
        fatigue.append({hero.fatigue for hero in game.party.heroes})
    assert fatigue == [{0}, {2}, {2}, {2}]


def test_a_pace_goes_only_so_far():
    game = ExpeditionGame(1)
    game.refuses(do.Hasten(at(6)), "only 4 hexes")
    game.refuses(do.Creep(at(4)), "only 2 hexes")
    game.refuses(do.Creep(at(1)), "already there")
    game.refuses(do.Creep(at(-1)), "Nobody can walk")
    game.refuses(do.Search(), "named place")
    game.refuses(do.EndWatch(), "for the Shadow")


def test_with_no_light_the_company_gropes_and_its_tests_are_ill_favoured():
    game = ExpeditionGame(1, party={"light": 0})
    game.refuses(do.Creep(at(2)), "light is spent")
    game.play(do.Grope(at(3)), 1)
    assert ("In the dark", "ill-favoured") in game.match.view().odds(do.Attempt()).factors
    assert set(paces.lit(game.position)) == {at(2), at(3), at(4)}


def test_with_no_light_a_march_is_blind_and_still_seen():
    game = ExpeditionGame(1, ("soldiers", 8), party={"light": 0})
    game.play(do.Hasten(at(5)), CLEAR)
    assert (game.party.sightings, game.horde.quarry) == ((), at(5))


def test_a_company_that_gropes_is_seen_only_from_beside_it():
    game = ExpeditionGame(4, ("scouts", 8))
    game.play(do.Grope(at(6)), CLEAR)
    assert game.horde.quarry is None


def test_a_march_shows_the_hazard_table_as_its_odds():
    chances = ExpeditionGame(1).match.view().odds(do.Hasten(at(5))).chances
    assert list(chances.values()) == [Fraction(1, 6)] * 3 + [Fraction(1, 2)]


def test_a_hazard_is_a_test_for_the_ablest_hero_and_a_failure_costs():
    game = ExpeditionGame(1)
    game.play(do.Hasten(at(5)), 1)
    assert game.point == "test"
    assert game.match.view().odds(do.Attempt()).detail.startswith("Aragorn")
    game.roll(do.Attempt(), 1)
    assert {hero.fatigue for hero in game.party.heroes} == {2}
    assert game.point == "hunt"


def test_hope_buys_a_die_and_the_eye_beats_the_drums():
    game = ExpeditionGame(1)
    game.play(do.Hasten(at(5)), 1)
    assert game.match.view().odds(do.Attempt(spends_hope=True)).headline.startswith("4d")
    game.roll(do.Attempt(spends_hope=True), EYE, 6)
    aragorn = game.party.hero("aragorn")
    assert (aragorn.hope, aragorn.fatigue, game.state.drums) == (aragorn.max_hope - 1, 0, 3)


def test_hope_cannot_be_spent_when_nobody_has_any():
    game = ExpeditionGame(1, party=hurt(hope=0))
    game.play(do.Hasten(at(5)), 1)
    game.refuses(do.Attempt(spends_hope=True), "any Hope")


def test_losing_the_way_halves_the_next_move_only():
    game = ExpeditionGame(1)
    game.play(do.Hasten(at(5)), 2)
    game.roll(do.Attempt(), 1)
    game.play(do.EndWatch())
    assert (paces.reach(game.position, "march"), paces.reach(game.position, "creep")) == (2, 1)
    game.pass_watch()
    assert paces.reach(game.position, "march") == 4


def test_a_short_rest_restores_strength_in_endurance_and_heals_no_wound():
    game = ExpeditionGame(1, party=hurt(endurance=5, wounds=1, fatigue=2))
    game.play(do.Rest())
    assert all(
        (hero.endurance, hero.wounds, hero.fatigue) == (5 + hero.strength, 1, 2) for hero in game.party.heroes
    )


def test_a_haven_gives_one_long_rest():
    game = ExpeditionGame(
        8, scenario=with_hall(traits=("haven",)), party=hurt(endurance=5, wounds=1, fatigue=2)
    )
    game.pass_watch()
    assert game.party.heroes == long_dark().heroes
    assert not paces.is_haven(game.position, game.position.site)


@pytest.mark.parametrize(
    ("trait", "action", "dice", "toll"),
    [
        ("lit", do.Creep(at(8)), [], (0, 0, False)),
        ("hushed", do.Hasten(at(8)), [CLEAR], (1, 0, False)),
        ("echoing", do.Creep(at(8)), [], (1, 0, True)),
    ],
)
def test_a_place_changes_the_price_of_ending_there(trait, action, dice, toll):
    game = ExpeditionGame(6, scenario=with_hall(traits=(trait,)))
    game.play(action, *dice)
    assert (LIGHT - game.party.light, game.state.drums, game.state.noise.hex == at(8)) == toll


def test_a_swift_place_lengthens_a_move_from_it():
    assert (
        at(13)
        in paces.routes(ExpeditionGame(8, scenario=with_hall(traits=("swift",))).position, "march").cost
    )


@pytest.mark.parametrize(("action", "dice", "seen"), [(do.Hasten(at(11)), [6], 9), (do.Grope(at(9)), [6], 0)])
def test_a_watched_place_shows_all_who_pass_with_a_light(action, dice, seen):
    game = ExpeditionGame(7, scenario=with_hall(traits=("watched",)))
    game.play(action, *dice)
    assert [trace.hex for trace in game.horde.trail if trace.how == "seen"] == [at(seen)] * bool(seen)


def test_a_place_acts_on_those_who_pass_through_it_once():
    game = ExpeditionGame(7, scenario=with_hall(enter=Encounter(title="Oil", gain=Effect(light=5))))
    for to in (11, 7):
        game.play(do.Hasten(at(to)), CLEAR)
        game.play(do.EndWatch())
    assert game.party.light == LIGHT - 2 + 5


def test_a_place_is_searched_once_and_it_is_heard():
    game = searching(light=3)
    assert (game.party.light, game.state.drums, game.state.noise.hex) == (LIGHT + 2, 11, at(8))
    game.play(do.EndWatch())
    game.refuses(do.Search(), "nothing more")


def test_a_decoy_is_heard_in_place_of_the_search():
    assert [trace.hex for trace in searching(decoy="Gate").horde.trail] == [at(0), at(24)]


def test_quieting_the_drums_takes_coins_from_the_shadow():
    game = searching(drums=-4)
    assert (game.state.drums, game.horde.coins) == (7, long_dark().coins - 3)


def test_a_survey_shows_every_warband():
    scenario = with_hall(search=Encounter(title="A view", skill="scan", gain=Effect(survey=True)))
    game = ExpeditionGame(8, ("troll", 20), scenario=scenario)
    game.play(do.Search())
    game.roll(do.Attempt(), RUNE)
    assert [(seen.kind, seen.hex) for seen in game.party.sightings] == [("troll", at(20))]


def test_arms_go_to_the_strongest_or_to_all():
    before = {hero.id: hero for hero in long_dark().heroes}
    axe, mail = searching(treasure="durins-axe").party, searching(treasure="mithril").party
    assert [hero.id for hero in axe.heroes if hero != before[hero.id]] == ["gimli"]
    assert axe.hero("gimli").weapon.damage == before["gimli"].weapon.damage + 3
    assert all(hero.protection == before[hero.id].protection + 1 for hero in mail.heroes)


def test_treasures_lengthen_sight_muffle_a_march_and_favour_tests():
    game = ExpeditionGame(10, party={"finds": (Find("star-lamp"), Find("felt-shoes"), Find("book"))})
    game.play(do.Hasten(at(14)), 1)
    assert (paces.sight(game.position), game.state.drums) == (3, 1)
    assert ("The Book of Mazarbul", "favoured") in game.match.view().odds(do.Attempt()).factors
