import pytest
from msgspec.structs import replace

from game.rules.expedition import actions as do
from game.rules.expedition import warbands
from game.rules.expedition.position import Trace
from tests.rules.expedition.positions import CLEAR, ExpeditionGame, at, long_dark, with_hall

KINDS, PURSE = long_dark().kinds, long_dark().purse


def hunting(where, *bands, coins=PURSE, **more):
    return ExpeditionGame(where, *bands, phase="shadow", horde={"coins": coins}, **more)


def test_each_point_of_the_drums_is_a_coin_until_the_purse_is_full():
    game = ExpeditionGame(0, horde={"coins": PURSE - 3})
    game.play(do.Hasten(at(4)), CLEAR)
    assert game.horde.coins == PURSE - 1
    for _ in range(2):
        game.play(do.EndWatch())
        game.play(do.Rest())
    assert (game.state.drums, game.horde.coins) == (4, PURSE)


def test_an_alarm_shows_the_company_for_one_watch():
    game = ExpeditionGame(0, drums=long_dark().alarms[0] - 1)
    game.pass_watch()
    game.play(do.Grope(at(2)), CLEAR)
    assert game.horde.quarry == at(2)
    game.play(do.EndWatch())
    game.play(do.Grope(at(4)), CLEAR)
    assert (game.horde.quarry, game.horde.trail[-1].hex) == (None, at(2))


def test_a_warband_is_paid_for_and_waits_a_watch_and_only_one_comes():
    game = hunting(0)
    game.play(do.Muster("soldiers", "Lair"))
    [band] = game.horde.bands
    assert (band.hex, game.horde.coins) == (at(14), PURSE - KINDS["soldiers"].cost)
    game.refuses(do.Prowl(band.id, at(13)), "done all that it can")
    game.refuses(do.Muster("scouts", "Lair"), "Only one warband")
    assert not game.match.undoable


def test_what_keeps_a_warband_from_mustering():
    hunting(0, coins=1).refuses(do.Muster("scouts", "Lair"), "costs 2 coins")
    hunting(0).refuses(do.Muster("troll", "Lair"), f"Drums reach {KINDS['troll'].wakes_at}")
    hunting(0).refuses(do.Muster("scouts", "Hall"), "only from a lair")
    hunting(0, drums=29).refuses(do.Muster("watcher", "Lair"), "only at water")
    hunting(0, ("scouts", 14)).refuses(do.Muster("scouts", "Lair"), "Another warband")
    hunting(0, *(("scouts", 20 + n) for n in range(4))).refuses(do.Muster("scouts", "Lair"), "At most 4")
    hunting(0, ("balrog", 20), drums=60).refuses(do.Muster("balrog", "Lair"), "only one")
    ExpeditionGame(0, phase="shadow", drums=60, horde={"beaten": ("balrog",)}).refuses(
        do.Muster("balrog", "Lair"), "only one"
    )


def test_the_watcher_rises_at_water_and_only_strikes_what_comes_beside_it():
    game = hunting(5, scenario=with_hall(traits=("water",)), drums=29)
    game.play(do.Muster("watcher", "Hall"))
    game.play(do.EndWatch())
    game.play(do.Rest())
    assert game.match.view().actors() == []


def test_mustering_under_the_unseen_companys_feet_is_legal_and_finds_it():
    game = hunting(14)
    game.play(do.Muster("soldiers", "Lair"))
    assert (game.horde.bands, game.horde.coins, game.horde.quarry) == ((), PURSE, at(14))


def test_where_a_warband_can_go():
    game = hunting(0, ("soldiers", 22), ("guard", 20))
    assert set(warbands.destinations(game.position, game.horde.band("b1"))) == {at(21), at(23)}
    game.refuses(do.Prowl("b1", at(24)), "will enter")
    game.refuses(do.Prowl("b1", at(20)), "only one warband")
    game.refuses(do.Prowl("b1", at(19)), "never through")
    game.refuses(do.Prowl("b9", at(19)), "no warband called")


def test_a_warband_stops_and_attacks_on_coming_beside_the_unseen_company():
    game = hunting(5, ("soldiers", 8), party={"pace": "grope", "is_lit": False})
    assert game.horde.quarry is None
    game.play(do.Prowl("b1", at(5)))
    assert (game.horde.bands[0].hex, game.state.contact.first, game.point) == (at(6), "neither", "contact")


def test_a_warband_already_beside_the_company_attacks_where_it_stands():
    game = hunting(5, ("soldiers", 6))
    game.play(do.Prowl("b1", at(5)))
    assert (game.horde.bands[0].hex, game.point) == (at(6), "contact")


def test_scouts_stop_short_of_the_company_and_never_attack():
    game = hunting(5, ("scouts", 9), party={"pace": "grope", "is_lit": False})
    game.play(do.Prowl("b1", at(5)))
    assert (game.horde.bands[0].hex, game.horde.quarry, game.state.contact) == (at(7), at(5), None)
    hunting(5, ("scouts", 7)).refuses(do.Prowl("b1", at(6)), "dare not")


def test_scouts_scatter_with_a_noise_and_stop_nobody():
    game = ExpeditionGame(5, ("scouts", 7))
    game.play(do.Creep(at(7)))
    assert (game.party.hex, game.horde.bands, game.state.noise.hex, game.point) == (at(7), (), at(7), "hunt")


def test_a_warband_with_no_news_goes_home_and_gives_back_half_its_cost():
    game = ExpeditionGame(0, ("guard", 23), horde={"coins": 0})
    for _ in range(warbands.PATIENCE):
        game.pass_watch()
    assert game.horde.bands
    game.pass_watch()
    assert (game.horde.bands, game.horde.coins) == ((), 4 + KINDS["guard"].cost // 2)


def test_news_is_only_what_is_fresh_and_within_earshot():
    position = ExpeditionGame(0, ("guard", 20), turn=5).position
    [band] = position.horde.bands
    for hex, watch, is_news in ((10, 5, True), (9, 5, False), (10, 4, False)):
        position.change_horde(trail=(Trace(at(hex), watch, "heard"),))
        assert warbands.has_news(position, band) == is_news
    position.change_horde(trail=(Trace(at(8), 5, "heard"),))
    assert warbands.has_news(position, replace(band, kind="balrog"))


@pytest.mark.parametrize(
    ("pace", "kind", "halt", "is_heard"),
    [
        ("creep", "soldiers", 11, True),
        ("grope", "troll", 11, True),
        ("rest", "soldiers", 11, True),
        ("creep", "soldiers", 12, False),
        ("march", "soldiers", 11, False),
        ("search", "soldiers", 11, False),
        ("creep", "scouts", 11, False),
    ],
)
def test_a_quiet_company_hears_a_warband_halt_within_six_hexes(pace, kind, halt, is_heard):
    game = hunting(5, (kind, 13), party={"pace": pace})
    game.play(do.Prowl("b1", at(halt)))
    assert [(seen.kind, seen.hex, seen.how) for seen in game.party.sightings] == [
        (kind, at(11), "heard")
    ] * is_heard
    assert any(entry.text.startswith("Heard: ") for entry in game.match.chronicle("company")) == is_heard
    assert not any(entry.text.startswith("Heard: ") for entry in game.match.chronicle("shadow"))


def test_a_warband_that_keeps_still_is_not_heard_and_one_heard_twice_is_marked_once():
    game = hunting(5, ("soldiers", 10))
    game.play(do.EndWatch())
    assert game.party.sightings == ()
    for halt in (11, 9):
        game.play(do.Rest())
        game.play(do.Prowl("b1", at(halt)))
        game.play(do.EndWatch())
        assert [seen.hex for seen in game.party.sightings] == [at(halt)]


def test_the_company_remembers_a_warband_for_a_while():
    game = ExpeditionGame(10, ("soldiers", 13))
    game.play(do.Creep(at(8)))
    game.play(do.EndWatch())
    assert [seen.hex for seen in game.party.sightings] == [at(13)]
    for _ in range(3):
        game.pass_watch()
    assert game.party.sightings == ()
