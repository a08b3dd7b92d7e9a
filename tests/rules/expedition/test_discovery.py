"""What the seed deals: falls, finds and the deck of encounters. And the choice of the company."""

import pytest
from msgspec.structs import replace

from game import api
from game.rules.dice import Dice
from game.rules.expedition import actions as do
from game.rules.expedition import discovery
from game.rules.expedition import events as ev
from game.rules.expedition.places import Choice, Effect, Encounter
from game.rules.expedition.position import Find
from game.rules.match import Match
from game.rules.refusals import Refusal
from tests.rules.expedition.positions import (
    CLEAR,
    EYE,
    RULES,
    ExpeditionGame,
    at,
    tunnel,
    whole_long_dark,
    with_hall,
)  # fmt: skip

GAP = Encounter(
    id="gap",
    title="A gap",
    is_hazard=True,
    choices=(
        Choice(label="Jump", skill="athletics", loss=Effect(endurance=-4), failure="Short."),
        Choice(label="Go round", gain=Effect(slows=True)),
        Choice(label="Rope", needs="rope", gain=Effect(uses_up="rope", hastens=True)),
        Choice(label="Frodo tries", hero="frodo", skill="awe"),
    ),
)


def begun(seed=0):
    return Match.begin(RULES, whole_long_dark(), seed)


def falls(seed):
    [dealt] = discovery.deal_falls(RULES.opening(whole_long_dark()), Dice(seed))
    return dealt.hexes


def at_the_gap(**party):
    game = ExpeditionGame(1, scenario=replace(tunnel(), hazards=(), encounters=(GAP,)), party=party)
    game.play(do.Hasten(at(3)), 1)
    return game


# Falls and finds


def test_falls_differ_by_the_seed_and_leave_every_place_within_a_short_detour():
    scenario, deals = whole_long_dark(), [falls(seed) for seed in range(12)]
    assert len(set(deals)) > 8 and deals[0] == falls(0)
    for deal in deals:
        ground = scenario.ground_without(deal)
        assert len(deal) == scenario.falls
        for end in (scenario.start, scenario.exits[0]):
            for hex in map(scenario.main_hex, scenario.site):
                assert ground.distance(end, hex) <= scenario.ground.distance(end, hex) + discovery.MOST_DETOUR


def test_the_deal_does_not_depend_on_the_first_order_and_only_the_shadow_is_told():
    rested, searched = begun(3), begun(3)
    seen = rested.play(do.Rest())
    searched.play(do.Search())
    assert rested.position.horde.falls == searched.position.horde.falls == falls(3)
    assert not rested.view("company").state.party.falls
    assert not any(isinstance(event, ev.FallsDealt) for event in seen)


def test_a_march_stops_short_of_an_unseen_fall_and_then_knows_it():
    game = ExpeditionGame(1, scenario=replace(tunnel(), falls=1), turn=2, horde={"falls": (at(5),)})
    assert not game.party.falls
    game.play(do.Hasten(at(5)), CLEAR)
    assert (game.party.hex, game.party.falls) == (at(4), (at(5),))
    game.play(do.EndWatch())
    game.refuses(do.Creep(at(5)), "roof has fallen")
    game.refuses(do.Creep(at(6)), "covers only")


def test_a_fall_stops_warbands_and_hides_them():
    scenario = replace(tunnel(), falls=1)
    game = ExpeditionGame(3, ("soldiers", 5), scenario=scenario, phase="shadow", horde={"falls": (at(4),)})
    assert not game.party.sightings and game.horde.quarry is None
    game.refuses(do.Prowl("b1", at(4)), "Nobody can walk")


def test_a_find_is_unknown_until_it_is_seen_and_is_what_a_search_gives():
    finds = tuple(Encounter(title=f"{light}", gain=Effect(light=light)) for light in (5, 20))
    gains = set()
    for seed in range(6):
        game = ExpeditionGame(2, scenario=with_hall(finds=finds))
        game.match.dice.seed, hall = seed, game.scenario.site["Hall"]
        for hex in (4, 6, 8):
            assert (game.position.search_at(hall) is None) == (hex < 8)
            game.play(do.Creep(at(hex)))
            game.play(do.EndWatch())
        shown, light = game.position.search_at(hall), game.party.light
        game.play(do.Search())
        assert game.party.light == light - 1 + shown.gain.light
        gains.add(shown.gain.light)
    assert gains == {5, 20}


def test_the_shut_doors_are_shut():
    match, scenario = begun(), whole_long_dark()
    outside = scenario.board.layout.hex(4, 17)
    assert "Nobody can walk" in match.view().why_not(do.Creep(outside))
    assert "The Doors of Durin" not in scenario.sources("watcher")


# Encounters


def test_the_deck_has_real_choices_and_some_for_a_place_or_a_hero():
    deck = whole_long_dark().encounters
    assert len(deck) >= 40 and any(one.places for one in deck) and any(one.hero for one in deck)
    for one in deck:
        free = [choice for choice in one.choices if not choice.needs and choice.hero in ("", one.hero)]
        assert len({(choice.skill, choice.gain, choice.loss) for choice in free}) >= 2, one.id


def test_a_choice_without_a_test_rolls_nothing_and_an_encounter_is_met_once():
    game = at_the_gap()
    assert (game.point, game.match.view().odds(do.Attempt(choice=1))) == ("test", None)
    game.play(do.Attempt(choice=1))
    game.play(do.EndWatch())
    game.refuses(do.Hasten(at(6)), "covers only 2")
    game.play(do.Hasten(at(5)), 1)
    assert (game.point, game.party.met) == ("hunt", ("gap",))


def test_the_first_choice_is_the_default():
    game = at_the_gap()
    events = game.roll(do.Attempt(), EYE)
    assert [event.story for event in events if isinstance(event, ev.Affected)] == ["Short."]
    assert all(hero.endurance == hero.max_endurance - 4 for hero in game.party.heroes)


def test_a_choice_may_need_a_treasure_and_use_it_up():
    at_the_gap().refuses(do.Attempt(choice=2), "needs a coil of rope")
    game = at_the_gap(finds=(Find("rope"),))
    game.play(do.Attempt(choice=2))
    game.play(do.EndWatch())
    game.play(do.Hasten(at(9)), CLEAR)
    assert (game.party.finds, game.party.hex, game.party.is_hastened) == ((), at(9), False)


def test_a_heros_choice_is_rolled_by_that_hero():
    game = at_the_gap()
    assert "Frodo rolls" in game.match.view().odds(do.Attempt(choice=3)).detail
    game.refuses(do.Attempt(choice=4), "no choice numbered 4")
    at_the_gap(heroes=tunnel().heroes[:4]).refuses(do.Attempt(choice=3), "needs Frodo")


@pytest.mark.parametrize(
    ("tied", "action", "is_met"),
    [
        ({"places": ("Hall",)}, do.Hasten(at(10)), True),
        ({"places": ("Hall",)}, do.Hasten(at(7)), False),
        ({"hero": "boromir"}, do.Hasten(at(7)), False),
        ({}, do.Creep(at(7)), False),
        ({"is_hazard": False}, do.Creep(at(7)), True),
    ],
)
def test_an_encounter_keeps_to_its_place_hero_and_pace(tied, action, is_met):
    game = ExpeditionGame(6, scenario=replace(tunnel(), hazards=(), encounters=(replace(GAP, **tied),)))
    assert ("encounter" in [event.kind for event in game.play(action, 1)]) == is_met


# The company


def test_the_chosen_company_sets_out_with_its_gear_and_the_shadow_learns_only_who():
    match, heroes = begun(), ("frodo", "sam", "merry", "pippin", "boromir")
    match.play(api.expedition.ChooseCompany(heroes, ("mail", "chart")))
    assert match.decision.name == "pace" and match.view("shadow").state.company == heroes
    assert not any(isinstance(action, do.ChooseCompany) for action in match.view().actions())
    match.play(do.Rest())
    party, sam = match.position.party, match.scenario.roster["sam"]
    assert (party.hero("sam").protection, party.hero("sam").load) == (sam.protection + 1, sam.load + 3)
    assert (party.falls, party.light) == (match.position.horde.falls, match.scenario.light - 1)
    assert "mail" not in repr(match.chronicle("shadow"))
    match.play(do.EndWatch())
    assert "has set out" in match.view().why_not(do.ChooseCompany(heroes))


def test_a_company_that_does_not_choose_has_the_usual_gear():
    match = begun()
    match.play(do.Rest())
    assert tuple(find.treasure for find in match.position.party.finds) == match.scenario.gear


@pytest.mark.parametrize(
    ("heroes", "gear", "words"),
    [
        ("gandalf aragorn legolas gimli sam", "", "Frodo must come"),
        ("frodo frodo sam merry pippin", "", "Choose 5 heroes"),
        ("frodo sam merry pippin balin", "", "no hero here called 'balin'"),
        ("frodo sam merry pippin gimli", "rope picks mail", "room for 2 things"),
        ("frodo sam merry pippin gimli", "mithril", "nothing called 'mithril'"),
    ],
)
def test_a_company_that_cannot_be_had_is_refused(heroes, gear, words):
    with pytest.raises(Refusal, match=words):
        begun().play(do.ChooseCompany(tuple(heroes.split()), tuple(gear.split())))
