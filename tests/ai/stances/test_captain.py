from collections import Counter

import pytest

from game.ai.levels import advise, computer
from game.ai.stances.captain import Captain
from game.ai.stances.weights import CAPTAIN, GENERAL, Weights
from game.content.scenarios import load_scenario
from game.content.stances.fighters import roster
from game.rules.match import Match
from game.rules.stances import actions as do
from game.rules.stances.fighters import Skills, Weapon
from game.rules.stances.scenario import Company, Warband
from game.simulation import Series, play_out, reports
from tests.rules.stances.ring import RULES, Ring, foe, hero, scenario


def fight(heroes, foes, seed=1, **terms):
    setup = scenario(map(roster().hero, heroes.split()), roster().foes(foes), **terms)
    return play_out(Series(setup, ("captain", "captain")), seed)[0].position


def planned(ring, player=None):
    while (action := (player or Captain(1)).choose(ring.match.view())) != do.EndPhase():
        ring.play(action)
    return [ring.fight.stance(member.id) for member in ring.fight.heroes]


def test_every_special_action_and_flight_arise_in_forty_random_games():
    games = reports(Series(load_scenario("second-hall"), ("random", "random")), range(40), jobs=1)
    counts = sum((game.counts for game in games), Counter())
    assert all(counts[kind] for kind in ("intimidate", "rally", "protect", "prepare_shot", "fled"))


@pytest.mark.parametrize("level", ["recruit", "captain", "general"])
def test_each_level_plays_both_sides_with_no_memory_and_gives_reasons(level):
    match, kept = Match.begin(RULES, load_scenario("second-hall"), 5), computer(level, 5)
    while match.decision:
        action = kept.choose(match.view())
        assert action == computer(level, 5).choose(match.view())
        assert advise(match.view(), 5).reason.endswith(".")
        match.play(action)
    assert all(entry.text for entry in match.chronicle("heroes"))


def test_it_presses_a_weak_foe_and_guards_against_many_strong():
    assert planned(Ring("a", [foe("x", rank=0)])) == ["forward"]
    brutes = [foe(id, rank=2, weapon=Weapon("axe", "other", 12, 16), hate=1) for id in "xyz"]
    assert planned(Ring([hero("a", rank=6), hero("b", rank=6, endurance=9)], brutes))[1] == "defensive"


def test_held_to_a_stance_it_takes_no_other():
    assert planned(Ring("abc", "x"), Captain(1, Weights(held_to="defensive"))) == ["defensive"] * 3
    stances = planned(Ring("abc", "x"), Captain(1, Weights(held_to="rearward")))
    assert sorted(stances) == ["open", "open", "rearward"]


def test_a_poor_fighter_with_a_great_voice_intimidates_a_crowd():
    ring = Ring([hero("a", rank=1, skills=Skills(awe=5)), "b", "c"], "uvwxyz").join(a="forward")
    assert isinstance(Captain(1).choose(ring.match.view()), do.IntimidateFoes)


def test_it_gives_ground_to_stay_standing():
    ring = Ring([hero("a", endurance=3)], "x").join().until("foes").play(do.Attack("x", "a"), 9, 5, 5, 5)
    assert Captain(1).choose(ring.match.view()) == do.GiveGround("a")


def test_it_flees_the_balrog():
    end = fight("gandalf aragorn boromir legolas gimli frodo", ["balrog"])
    assert sum(member.fate == "fled" for member in end.state.heroes.values()) >= 3


def test_it_flees_a_bad_fight_sooner_when_the_heroes_have_a_road_to_go_on_with():
    def fled(is_episode):
        foes = ["cave-troll", "orc-chieftain", *["orc-guard"] * 5]
        ends = (fight("aragorn legolas gimli frodo", foes, seed, is_episode=is_episode) for seed in range(6))
        return sum(member.fate == "fled" for end in ends for member in end.state.heroes.values())

    assert fled(True) > fled(False)


def test_it_keeps_its_hope_in_an_easy_fight_and_spends_it_in_a_hard_one():
    easy, hard = (fight("aragorn boromir gimli", ["orc-soldier"] * count) for count in (1, 9))
    assert all(member.hope == member.max_hope for member in easy.state.heroes.values())
    assert all(member.hope < member.max_hope for member in hard.state.heroes.values())


def offering(companies, warbands):
    setup = scenario(
        "",
        "",
        companies=tuple(Company(name=ids, heroes=tuple(map(hero, ids))) for ids in companies),
        warbands=tuple(Warband(name=ids, foes=tuple(map(foe, ids))) for ids in warbands),
    )
    return Match.begin(RULES, setup, 1)


def test_it_varies_its_line_up_among_the_sound_ones_and_never_takes_an_outclassed_one():
    match = offering(["a", "abc", "def"], ["x", "uvw", "xyz"])
    assert {Captain(seed).choose(match.view()).name for seed in range(12)} == {"abc", "def"}
    match.play(do.ChooseCompany("a"))
    assert {Captain(seed).choose(match.view()).name for seed in range(12)} == {"uvw", "xyz"}


def test_it_wears_the_ring_when_hard_pressed_and_not_against_a_harmless_foe():
    bearer = hero("a", abilities=("ring",), endurance=9)
    assert planned(Ring([bearer, hero("b", rank=6)], "xyz"))[0] == "defensive"
    assert planned(Ring([bearer, "b"], [foe("x", rank=0, hate=0)]))[0] == "forward"


def test_the_wizard_goes_for_the_foe_with_fear():
    ring = Ring(
        [hero("a", abilities=("secret-fire",), rank=4), "b"],
        ["x", foe("y", abilities=("fear",), kind="chief", parry=3)],
    )
    assert Captain(1).choose(ring.stand().match.view()) == do.Engage("a", "y")


def test_each_side_tells_its_plan():
    ring = Ring([hero("a", abilities=("ring",)), "b", "c"], [foe("x", endurance=30), foe("y", endurance=2)])
    effort, *_, outlook = advise(ring.match.view(), 1).intention.sentences
    assert effort.startswith("Bring down Y first") and outlook == "We have the better of it."
    effort, *_, outlook = Captain(1).advise(ring.join().until("foes").match.view()).intention.sentences
    assert "A first: the Ring-bearer" in effort and outlook == "We have the worse of it."


def test_the_general_saves_hate_where_a_die_would_add_little():
    def spends(stance):
        view = Ring("a", [foe("x", rank=2)]).join(a=stance).until("foes").match.view()
        return [Captain(1, weights).choose(view).boost for weights in (CAPTAIN, GENERAL)]

    assert (spends("forward"), spends("defensive")) == ([True, True], [True, False])
