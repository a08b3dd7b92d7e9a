import pytest
from msgspec.structs import replace

from game.ai.levels import computer
from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import map_fights, paces
from game.rules.expedition.events import Parted
from game.rules.expedition.position import Find
from game.rules.rule_set import apply_events
from game.rules.skirmish.events import Escaped, Wounded
from game.rules.skirmish.position import Casualty, DroppedItem
from tests.rules.expedition.positions import (
    CLEAR,
    RUNE,
    ExpeditionGame,
    at,
    at_the_tomb,
    finish,
    halls,
    long_dark,
    with_hall,
)

UNLIT = {"pace": "grope", "is_lit": False}


def met(where=5, *bands, **more):
    """The Company has crept up to some soldiers that it saw."""
    game = ExpeditionGame(where, ("soldiers", where + 3), *bands, **more)
    game.play(do.Creep(at(where + 2)))
    return game


def test_a_march_into_an_unseen_warband_is_legal_stops_short_and_is_surprised():
    game = ExpeditionGame(5, ("soldiers", 9))
    game.play(do.Hasten(at(9)), CLEAR)
    assert (game.party.hex, game.state.contact.first) == (at(8), "shadow")
    assert game.match.view().actions() == [do.GiveBattle()]
    game.refuses(do.SlipAway(at(7)), "surprised")
    game.play(do.GiveBattle())
    assert (game.state.scene.scenario.volleys, game.state.scene.scenario.foes_shoot_first) == (2, True)


def test_a_zone_in_sight_ends_a_move():
    game = ExpeditionGame(5, ("soldiers", 8))
    assert paces.zones(game.position) == {at(7), at(9)}
    game.refuses(do.Hasten(at(9)), "stop beside")


def test_who_saw_whom_first():
    assert met().state.contact.first == "company"
    marching = ExpeditionGame(5, ("soldiers", 8))
    marching.play(do.Hasten(at(7)), CLEAR)
    assert marching.state.contact.first == "both"
    groping = ExpeditionGame(5, ("soldiers", 8), party=UNLIT)
    groping.play(do.Grope(at(7)), CLEAR)
    assert groping.state.contact.first == "neither"
    blind = ExpeditionGame(5, ("soldiers", 8), party={"light": 0, "is_lit": False})
    blind.play(do.Hasten(at(7)), CLEAR)
    assert blind.state.contact.first == "shadow"
    with_a_lamp = ExpeditionGame(5, ("soldiers", 10), party={"finds": (Find("star-lamp"),)})
    with_a_lamp.play(do.Hasten(at(9)), CLEAR)
    assert with_a_lamp.state.contact.first == "neither"
    above = ExpeditionGame(5, ("soldiers", 9), scenario=with_hall(traits=("vantage",)))
    above.play(do.Hasten(at(9)), CLEAR)
    assert above.state.contact.first == "company"


def test_warbands_within_two_hexes_join_unless_the_place_is_narrow():
    bands = (("guard", 10), ("scouts", 11))
    assert [band.kind for band in met(6, *bands).state.contact.bands] == ["soldiers", "guard"]
    assert len(met(6, *bands, scenario=with_hall(traits=("narrow",))).state.contact.bands) == 1


def test_a_test_is_rolled_before_the_contact_is_answered():
    game = ExpeditionGame(5, ("soldiers", 9))
    game.play(do.Hasten(at(9)), 1)
    game.refuses(do.GiveBattle(), "just now")
    game.roll(do.Attempt(), RUNE)
    assert game.point == "contact"


def test_slipping_past_leaves_the_warband_behind_and_spent():
    game = met()
    game.refuses(do.SlipAway(at(8)), "empty hex")
    game.roll(do.SlipAway(at(9)), RUNE)
    assert (game.party.hex, game.state.contact, game.point) == (at(9), None, "hunt")
    assert game.match.view().actors() == []


def test_failing_to_slip_away_is_a_surprise():
    game = met()
    game.roll(do.SlipAway(at(9)), 1)
    assert (game.party.hex, game.state.contact.first, game.point) == (at(7), "shadow", "contact")


def test_a_victory_on_the_diagram_carries_wounds_and_deaths_back():
    game = met()
    game.play(do.GiveBattle())
    fight = game.position.inner
    fight.change("gimli", fate="dead", endurance=0)
    fight.change("frodo", fate="down", endurance=0, wounds=1)
    fight.change("aragorn", endurance=9, hope=2)
    fight.state.eyes = 3
    finish(game, "company")
    assert (game.state.fallen, game.horde.bands, game.state.drums) == (("gimli",), (), 5)
    frodo, aragorn = game.party.hero("frodo"), game.party.hero("aragorn")
    assert (frodo.endurance, frodo.wounds, frodo.fate, aragorn.endurance, aragorn.hope) == (
        1,
        1,
        "fighting",
        9,
        2,
    )


@pytest.mark.parametrize(("down", "lost"), [(2, ()), (3, ("gandalf",))])
def test_each_hero_who_gets_away_carries_off_one_who_is_down(down, lost):
    game = met()
    game.play(do.GiveBattle())
    for number, hero in enumerate(game.party.heroes):
        game.position.inner.change(hero.id, fate="lost" if number < down else "fled", wounds=int(number == 0))
    finish(game, "shadow")
    assert game.state.fallen == lost
    assert (game.party.hero("aragorn").endurance, game.party.hero("aragorn").wounds) == (1, 1)


def test_a_company_that_flees_falls_back_with_a_noise_from_what_is_left():
    game = met()
    game.play(do.GiveBattle())
    game.position.inner.change("orc-soldier-1", fate="dead")
    finish(game, "shadow")
    assert (game.party.hex, game.state.noise.hex) == (at(6), at(6))
    assert len(game.horde.bands[0].foes) == len(long_dark().kinds["soldiers"].foes) - 1


def test_a_contact_in_the_shadows_half_ends_the_watch():
    game = ExpeditionGame(5, ("soldiers", 7), ("guard", 12), phase="shadow")
    game.play(do.Prowl("b1", at(5)))
    game.roll(do.SlipAway(at(3)), RUNE)
    assert (game.state.turn, game.point) == (2, "pace")


def test_only_some_places_and_foes_have_a_map():
    met().refuses(do.GiveBattle(on_map=True), "no map")
    at_the_tomb("watcher").refuses(do.GiveBattle(on_map=True), "only on the diagram")


def test_hurts_treasures_and_losses_go_onto_the_map():
    heroes = tuple(
        replace(hero, endurance=10, wounds=1) if hero.id == "gimli" else hero for hero in long_dark().heroes
    )
    finds = (Find("durins-axe", "gimli"), Find("mithril"))
    game = at_the_tomb("troll", heroes=heroes, finds=finds, lost=(("aragorn", "anduril"),))
    game.play(do.GiveBattle(on_map=True))
    skirmish, plain = game.position.inner, long_dark().figures["gimli"]
    gimli = skirmish["gimli"]
    assert (gimli.st_left, gimli.dx, gimli.hide) == (6, plain.dx - 1, 1)  # 10 of 29 is 5.2 of 15
    assert (str(skirmish.weapon(gimli).damage), skirmish["aragorn"].weapon) == ("3d+3", "bow")
    assert len(skirmish.scenario.figures) == 5 + len(long_dark().kinds["troll"].foes)


def test_hurts_deaths_and_lost_gear_come_back_from_the_map():
    game = at_the_tomb()
    game.play(do.GiveBattle(on_map=True))
    skirmish = game.position.inner
    skirmish.change("aragorn", wounds=11, weapon="")
    skirmish.state.litter = (DroppedItem("anduril", skirmish["aragorn"].hex),)
    for id, fate in (("frodo", "unconscious"), ("legolas", "dead")):
        skirmish.state.casualties += (Casualty(id, skirmish[id].hex, fate),)
        skirmish.remove(id)
    finish(game, "company")
    aragorn = game.party.hero("aragorn")
    assert (aragorn.endurance, aragorn.wounds, aragorn.weapon.name) == (
        6,
        1,
        "dagger",
    )  # 3 of 14 is 5.6 of 26
    assert (game.state.fallen, game.party.hero("frodo").endurance, game.horde.bands) == (("legolas",), 1, ())
    assert game.party.hero("gimli") in long_dark().heroes


def test_a_hero_who_gets_out_takes_its_hurts_along():
    game = at_the_tomb()
    game.play(do.GiveBattle(on_map=True))
    events = (Wounded("gimli", 5, 0), Escaped("gimli", game.position.inner["gimli"].hex))
    apply_events(game.position, map_fights.carry_back_escaped(game.position, game.position.inner, events))
    assert game.party.hero("gimli").endurance == 20  # 10 of 15 is 19.3 of 29


def test_a_fight_on_the_bridge_is_played_to_its_end_and_a_spell_is_heard():
    hex = at("Durin's Bridge")
    game = ExpeditionGame(hex, ("balrog", long_dark().ground.exits[hex][-1]), phase="shadow")
    game.play(do.Prowl("b1", hex))
    game.play(do.GiveBattle(on_map=True))
    game.match.dice, player, spells = Dice(1), computer("captain", 1), 0
    while game.position.inner:
        action = player.choose(game.match.view())
        spells += type(action).__name__ == "Cast"
        game.match.play(action)
    [parted] = (event for event in game.match.history[-1] if isinstance(event, Parted))
    assert game.horde.beaten == ("balrog",) * (parted.how == "won")
    assert spells and game.state.drums == 2 + spells + (not game.state.outcome)


def test_the_company_wins_at_the_way_out_though_a_warband_is_beside_it():
    game = ExpeditionGame(23, ("soldiers", 22))
    game.play(do.Creep(at(24)))
    assert (game.state.outcome.winner, game.state.contact) == ("company", None)


@pytest.mark.parametrize(("dead", "is_over"), [(2, False), (3, True)])
def test_more_than_half_must_live(dead, is_over):
    game = met()
    game.play(do.GiveBattle())
    for hero in long_dark().heroes[:dead]:
        game.position.inner.change(hero.id, fate="dead")
    finish(game, "company")
    assert (game.state.outcome and game.state.outcome.winner) == ("shadow" if is_over else None)


def test_the_shadow_wins_when_the_last_watch_ends():
    game = ExpeditionGame(5, turn=long_dark().watches)
    game.pass_watch()
    assert game.state.outcome.winner == "shadow"


def test_a_search_claims_a_prize_and_enough_of_them_win():
    game = ExpeditionGame("The Armouries", scenario=replace(halls(), goal=8))
    game.play(do.Search())
    assert (game.state.claimed, game.position.score, game.state.outcome) == (("The Armouries",), 5, None)
    game = ExpeditionGame("The Armouries", scenario=replace(halls(), goal=8), claimed=("King's Hall",))
    game.play(do.Search())
    assert (game.state.outcome.winner, game.party.finds) == ("dwarves", (Find("dwarf-steel"),))
