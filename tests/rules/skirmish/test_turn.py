"""The order of play, forced retreats, reinforcements and endings."""

import pytest

from game.rules.match import Match
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.default_choices import default_action
from game.rules.skirmish.rules import SkirmishRules
from game.rules.skirmish.turn import order_of_acting
from tests.rules.skirmish.fight import HALL, HIT, MISS, E, Fight, W, board, man, scenario, wizard


def test_initiative_is_rolled_again_on_a_tie_and_the_winner_chooses():
    fight = Fight(red=man("0,0"), blue=man("9,3"))
    fight.match = Match.begin(SkirmishRules(), fight.match.scenario, 0)
    fight.do(do.Begin, dice=(4, 4, 2, 5))
    assert fight.match.decision[:2] == ("blue", "initiative")
    fight.do(do.ChooseFirst, "red")
    assert fight.match.decision[:2] == ("red", "move")
    fight.do(do.EndPhase)
    assert fight.match.decision[:2] == ("blue", "move")


def test_figures_act_by_adjdx_reckoned_again_after_each_action():
    fight = Fight(
        red=man("3,3", dx=14), blue=man("4,3", W, dx=13), red2=man("3,5", dx=14, armour="leather"),
        blue2=man("4,5", W, dx=9),
    ).skip_to("act")  # fmt: skip

    def order():
        return [(place.figure.id, place.adj_dx) for place in order_of_acting(fight.skirmish)][:-2]

    assert order() == [("red", 14), ("blue", 13), ("red2", 12), ("blue2", 9)]
    assert "Red’s turn" in fight.why_not(do.Strike, "red2", "blue2")
    fight.do(do.Strike, "red", "blue", dice=(*HIT, 2, 3))
    assert order() == [("red2", 12), ("blue", 11), ("blue2", 9)]


def test_ties_fall_by_the_dice():
    firsts = set()
    for seed in range(8):
        match = Match.begin(SkirmishRules(), scenario(HALL, {"red": man("3,3"), "blue": man("4,3", W)}), seed)
        while match.decision.name != "act":
            match.play(default_action(match.view().position))
        firsts.add(match.position.state.acting)
    assert firsts == {"red", "blue"}


def test_figures_with_nothing_to_choose_are_not_asked():
    fight = Fight(has_onlookers=False, red=man("0,3"), blue=man("9,3"), blue2=man("9,5"))
    fight.do(do.EndPhase)
    assert fight["red"].option == "c"
    fight.do(do.EndPhase)
    assert (fight.state.turn, fight.state.phase) == (2, "initiative")


def test_a_figure_that_holds_an_option_by_choice_is_asked():
    fight = Fight(red=man("0,3"), blue=man("9,3"))
    fight.do(do.Hold, "red", "d")
    assert fight.skip_to("act").state.acting == "red"


def test_the_side_that_moved_first_may_change_options_before_a_faster_charge_lands():
    fight = Fight(red=man("3,3", dx=9), blue=man("6,3", W), blue2=man("9,0", W, "longbow", dx=15))
    fight.do(do.EndPhase)
    fight.do(do.Move, "blue", "4,3")
    fight.do(do.EndPhase)
    assert (fight.match.decision[:2], fight["red"].option) == (("red", "review"), "b")
    fight.do(do.Hold, "red", "c")
    fight.do(do.EndPhase)
    assert fight.needs(do.Shoot, "blue2", "red")[1] == 4


@pytest.mark.parametrize(
    ("red", "expected"),
    [
        (man("3,3"), do.Strike("red", "blue")),
        (wizard("3,3"), do.Strike("red", "blue")),
        (man("0,3", E, "longbow"), do.Shoot("red", "blue")),
        (man("3,3", E, "longbow dagger mace", has_shot_last=True), do.Ready("red", "mace")),
        (man("3,3", posture="prone"), do.Stand("red")),
    ],
)
def test_the_obvious_action(red, expected):
    assert default_action(Fight(red=red, blue=man("4,3", W)).calls("red").skirmish) == expected


# Forced retreats


def wounded(land=HALL, row=3, **others):
    fight = Fight(land, red=man(f"0,{row}"), blue=man(f"1,{row}", W), **others).calls("red")
    fight.do(do.Strike, "red", "blue", dice=(*HIT, 1, 1))
    return fight


@pytest.mark.parametrize(("follow", "end"), [(False, "0,3"), (True, "1,3")])
def test_a_figure_that_hurt_an_enemy_pushes_it_back_and_follows_or_stays(follow, end):
    fight = wounded().skip_to("retreat")
    assert "further away" in fight.why_not(do.Push, "red", "blue", "1,2")
    fight.do(do.Push, "red", "blue", "2,3", follow)
    assert (fight.where("red"), fight.where("blue")) == (end, "2,3")


def test_there_is_no_retreat_for_a_figure_that_was_hurt_or_where_no_hex_is_free():
    fight = wounded()
    fight.do(do.Strike, "blue", "red", dice=(*HIT, 1, 1))
    for case in (fight, wounded(board(". . # ."), 0), wounded(board(". . . ."), 0, blue2=man("2,0"))):
        assert case.skip_to("retreat", "initiative").state.phase == "initiative"


@pytest.mark.parametrize(("dice", "fate"), [((4, 4, 4), None), (MISS, "fallen")])
def test_at_a_chasm_the_victim_rolls_to_hold_on(dice, fate):
    fight = wounded(board(". . C ."), 0).skip_to("retreat")
    assert fight.needs(do.Push, "red", "blue", "2,0") == (12, 3)
    fight.do(do.Push, "red", "blue", "2,0", True, dice=dice)
    assert (fight.fate("blue"), fight.where("red"), fight.litter()) == (fate, "1,0" if fate else "0,0", [])


# Reinforcements and endings


def test_a_wave_enters_at_the_nearest_free_hex_of_its_area_or_waits():
    land = board(". . . . . .", areas={"Gate": "3,0 4,0 5,0"})
    wave = {f"blue{n}": man("5,0", area="Gate", arrives=2) for n in range(3)}
    fight = Fight(land, red=man("3,0", weapons=""), **wave)
    assert len(fight.state.waiting) == 3
    fight.next_turn()
    assert (fight.where("blue0"), fight.where("blue1"), fight.state.waiting) == ("5,0", "4,0", ("blue2",))
    fight.do(do.Move, "red", "3,0")


def flight(**terms):
    land = board(*[". . . . . ."] * 5, areas={"Out": "0,0"})
    reds = {f"red{n}": man(f"1,{n}") for n in range(3)}
    terms |= {"red_exit": "Out", "must_escape": 2}
    return Fight(land, terms=terms, has_onlookers=False, blue=man("5,4"), **reds)


def test_a_side_wins_when_enough_get_out():
    fight = flight()
    fight.do(do.Move, "red0", "0,0")
    assert (fight.state.escaped, fight.match.outcome) == (("red0",), None)
    fight.do(do.Move, "red1", "0,0")
    assert not fight.match.outcome
    fight.do(do.Move, "red2", "0,0")
    assert fight.match.outcome.winner == "red"


def test_it_loses_when_too_few_are_left_or_time_runs_out():
    fight = flight()
    fight.happen(*(ev.Lost(id, fight[id].hex, "dead") for id in ("red0", "red1"))).do(do.EndPhase)
    assert fight.match.outcome.winner == "blue"
    fight = flight(turns=3).next_turn(2)
    assert not fight.match.outcome
    assert (fight.next_turn().match.outcome.winner, fight.state.turn) == ("blue", 3)


def test_the_last_side_standing_wins():
    fight = Fight(has_onlookers=False, red=man("3,3"), blue=man("4,3", W)).calls("red")
    fight.do(do.Strike, "red", "blue", dice=(*HIT, 6, 6))
    assert fight.match.outcome.winner == "red"


@pytest.mark.parametrize(("fatigue", "winner"), [(3, "red"), (4, None), (5, "blue")])
def test_at_the_last_turn_the_side_with_more_st_left_wins(fatigue, winner):
    fight = Fight(terms={"turns": 1}, red=wizard("0,0", fatigue=fatigue), blue=man("9,3"))
    assert fight.next_turn().match.outcome.winner == winner


def test_a_handicap_is_wounds_that_leave_nobody_weak():
    whole = scenario(HALL, {"red": man("0,0", st=20), "red2": man("1,0", E, "", st=5), "blue": man("9,3")})
    assert [figure.st_left for figure in SkirmishRules().with_handicap(whole, "red", 30).figures] == [
        14,
        4,
        12,
    ]
