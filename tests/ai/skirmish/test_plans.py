"""The plan that a side chooses, how it tells it, and that it acts on it."""

import pytest

from game.ai.levels import advise, computer, decide
from game.rules.hexes import distance
from game.rules.match import Match
from game.rules.skirmish import actions as do
from game.rules.skirmish.rules import RULES
from tests.ai.skirmish.orders import choice, moved, moving_second
from tests.rules.skirmish.fight import HALL, E, Fight, W, at, balrog, board, man, scenario, troll, wizard

# Two rooms, and between them a passage from 5,2 to 8,2.
WEST_ROOM = " ".join(f"{col},{row}" for col in range(1, 5) for row in range(5))
ROOMS = board(
    *[". . . . . # # # . . . . . . . ."] * 2,
    ". " * 16,
    *[". . . . . # # # . . . . . . . ."] * 2,
    areas={"West": "0,2", "East": "15,2", "Room": WEST_ROOM},
)
BRIDGE = board(
    *[". . . . . . . . . . C C C C . . . ."] * 2,
    ". . . . . . . . . . = = = = . . . .",
    *[". . . . . . . . . . C C C C . . . ."] * 2,
    areas={"Out": "17,2"},
)
CROSSING = {"red_exit": "East", "must_escape": 2, "red": {"retreat": "West"}}


def fight(land=HALL, terms=None, **figures):
    return Fight(land, terms=terms, has_onlookers=False, **figures)


def band(side, hexes, facing=W, **changes):
    return {f"{side}{n}": man(hex, facing, **changes) for n, hex in enumerate(hexes.split(), 1)}


def plan(fight):
    return advise(fight.match.view(), 0).intention


def test_the_outnumbered_hold_the_mouth_of_a_passage():
    held = fight(ROOMS, **band("red", "2,1 2,2 2,3", E), **band("blue", "14,0 14,1 14,3 14,4"))
    assert plan(held).sentences[0].startswith("Hold the narrow way")
    assert plan(held).thrusts[0].kind == "hold"
    moved(held)
    assert all(distance(held[id].hex, at("5,2")) == 1 for id in ("red1", "red2", "red3"))


def test_a_side_that_must_get_out_does_not_wait_for_foes_who_are_not_coming():
    waiting = fight(ROOMS, CROSSING, **band("red", "4,1 4,3 3,2", E), **band("blue", "14,0 14,1 14,3 14,4"))
    assert plan(waiting).sentences[0].startswith("Hold")
    assert plan(waiting.next_turn()).sentences[0].startswith("Close with the enemy")


def test_a_few_who_are_ahead_bar_the_way_out():
    barred = fight(
        ROOMS, CROSSING, **band("red", "1,0 1,1 1,2 1,3", E), **band("blue", "11,1 11,2 11,3")
    ).blue_moves()
    assert plan(barred).sentences[0].startswith("Keep them from East")
    moved(barred)
    assert all(distance(barred[id].hex, at("8,2")) == 1 for id in ("blue1", "blue2", "blue3"))


def test_archers_stand_off_behind_their_fighters():
    shooting = fight(red=man("2,3", E, "longbow"), red2=man("4,2"), blue=man("17,3", W))
    assert plan(shooting).sentences[0].startswith("Stand off and let Red shoot")
    assert distance(moved(shooting)["red2"].hex, shooting["red"].hex) <= 3


def test_hunters_pass_the_strong_for_one_who_must_survive():
    hunt = fight(red=man("2,3"), blue=man("8,0", W), blue2=man("12,6", W, st=7, must_survive=True))
    assert plan(hunt).sentences[0] == "Hunt Blue2, whose fall ends the fight."
    assert plan(hunt).thrusts[0].end == at("12,6")
    assert distance(moved(moving_second(hunt))["red"].hex, at("12,6")) <= 2


@pytest.mark.parametrize("level", ["recruit", "captain"])
def test_a_hopeless_fight_is_left_by_the_retreat(level):
    horde = band("blue", "9,0 9,1 9,2 9,3 9,4 10,0 10,1 10,3")
    lost = fight(ROOMS, CROSSING, red=man("0,2"), red2=man("2,1"), red3=man("3,3"), **horde)
    assert plan(lost).thrusts[0].kind == "withdraw"
    assert moved(lost, level).state.withdrawn == ("red", "red2")


def test_a_fight_that_can_be_won_is_not_left():
    even = fight(ROOMS, CROSSING, red=man("0,2"), red2=man("1,1"), red3=man("1,3"), **band("blue", "3,1 3,3"))
    assert not moved(even).state.withdrawn


def test_one_fighter_leads_over_a_held_bridge_and_the_ring_bearer_follows_the_next():
    terms = {"red_exit": "Out", "must_escape": 3}
    bearer = man("8,1", st=7, weapons="dagger", abilities=("ring",))
    fighters = {"red": man("8,2", dx=15), "red2": man("8,3"), "red3": man("7,2")}
    crossing = fight(BRIDGE, terms, red4=bearer, **fighters, blue=man("14,2", W), blue2=troll("0,2", ma=2))
    assert plan(crossing).sentences[0] == "Break through Blue to Out."
    moved(crossing)
    assert [crossing.where(id) for id in ("red", "red2", "red4")] == ["13,2", "12,2", "11,2"]


def test_the_secret_fire_goes_to_meet_a_terror_while_others_have_yet_to_cross():
    gandalf, terms = wizard("9,1", abilities=("secret-fire",)), {"red_exit": "Out", "must_escape": 1}
    stand = fight(BRIDGE, terms, red=gandalf, red2=man("8,3", ma=2), blue=balrog("4,2"))
    assert "Red stands against Blue until the rest are over." in plan(stand).sentences
    assert moved(stand).blue_moves()["blue"].was_engaged


def test_a_warned_side_deploys_its_fighters_at_the_passage_and_the_rest_behind():
    reds = {"red": man("4,2", E, "longbow"), "red2": man("1,0"), "red3": man("1,4")}
    terms = {"red": {"area": "Room", "deploys": True}}
    match = Match.begin(RULES, scenario(ROOMS, reds | band("blue", "14,1 14,3"), **terms), 0)
    while (action := computer("captain", 0).choose(match.view())) != do.Begin():
        match.play(action)
        assert len(match.history) <= len(reds)
    away = {id: distance(match.position[id].hex, at("5,2")) for id in reds}
    assert away["red2"] == away["red3"] == 1 < away["red"]


@pytest.mark.parametrize("level", ["captain", "general"])
def test_the_plan_is_told_once_in_a_movement(level):
    running = fight(
        ROOMS, {"red_exit": "East", "must_escape": 3}, **band("red", "13,2 9,1 9,3"), blue=troll("1,2")
    )
    player, told = computer(level, 0), []
    while not running.match.outcome and running.state.side == "red":
        advice = decide(player, running.match.view())
        running.match.play(advice.action)
        told.append(advice.intention)
    assert told[0].sentences == ("Run for East.",) and not any(told[1:])


def test_a_fighter_goes_round_friends_who_fill_the_nearer_way():
    land = board(". . . . . . . .", ". # # # # # . #", ". . . . . . . .")
    plug = {"red2": man("4,0"), "red3": man("3,0"), "blue": man("5,0", W)}
    assert moved(fight(land, red=man("0,0"), **plug)).where("red").endswith(",2")


def test_the_general_fells_the_enemy_who_has_yet_to_strike():
    melee = fight(red=man("3,3", dx=14), blue=man("4,2", W, wounds=7), blue2=man("4,3", W, wounds=6))
    melee.calls("red").skirmish.change("blue", has_acted=True)
    assert [choice(melee, level).target for level in ("captain", "general")] == ["blue", "blue2"]
