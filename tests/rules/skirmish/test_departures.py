from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import Disengage, Leave, March, Move, Push
from game.rules.skirmish.rules import RULES
from tests.rules.skirmish.fight import Fight, W, at, board, man

AREAS = {"Back": "0,0 1,0", "Out": "11,0"}
ROAD, GULF = board(". " * 12, areas=AREAS), board(". . . . C . . . . . . .", areas=AREAS)
RETREAT = {"red": {"retreat": "Back"}}
ESCAPE = {"red_exit": "Out", "must_escape": 1, "turns": 2}


def fight_on(land, terms, **figures):
    return Fight(land, terms=terms, has_onlookers=False, **figures)


def test_a_figure_that_moves_into_the_retreat_leaves_alive_and_the_last_one_gives_up_the_field():
    fight = fight_on(ROAD, RETREAT, red=man("3,0"), blue=man("9,0", W))
    fight.do(Move, "red", "1,0")
    assert (fight.state.withdrawn, fight.state.escaped, fight.state.casualties) == (("red",), (), ())
    assert fight.match.outcome.reason == "Red fell back, and left the field to Blue."
    RULES.restore(fight.match.scenario, fight.state)


def test_nobody_leaves_by_moving_within_the_retreat_or_marching_past_it():
    fight = fight_on(ROAD, RETREAT, red=man("0,0"), red2=man("4,0"), blue=man("9,0", W))
    fight.do(Move, "red", "1,0")
    assert "red" in fight
    across = board(". . . . . .", areas={"Back": "3,0"})
    fight = fight_on(across, RETREAT, red=man("0,0", ma=3), blue=man("5,0", W))
    fight.do(March, ("red",), at("5,0"))
    assert fight.where("red") == "2,0"


def test_one_pushed_into_the_retreat_stays_until_it_chooses_to_leave():
    fight = fight_on(ROAD, RETREAT, red=man("2,0"), blue=man("3,0", W))
    assert fight.why_not(Leave, "red") == "Red is not at a way out."
    fight.happen(ev.Wounded("red", 1, by="blue", is_melee=True), ev.PhaseBegan("blue", "retreat"))
    fight.do(Push, "blue", "red", "1,0")
    assert "red" in fight
    fight.next_turn().do(Leave, "red")
    assert fight.state.withdrawn == ("red",)


def test_disengaging_into_the_retreat_is_leaving():
    fight = fight_on(ROAD, RETREAT, red=man("2,0"), blue=man("3,0", W)).calls("red")
    fight.do(Disengage, "red", "1,0")
    assert fight.state.withdrawn == ("red",)


def test_the_withdrawn_count_for_nothing_towards_escape():
    terms = RETREAT | ESCAPE | {"must_escape": 2}
    fight = fight_on(ROAD, terms, red=man("2,0"), red2=man("9,0"), blue=man("5,0", W))
    fight.do(Move, "red", "1,0")
    assert fight.match.outcome.winner == "blue"


def one_out(land, straggler, blue):
    fight = fight_on(land, ESCAPE, red=man("10,0"), red2=straggler, blue=blue)
    fight.do(Move, "red", "11,0")
    return fight


def test_play_goes_on_until_the_last_in_danger_is_out():
    fight = one_out(ROAD, man("7,0"), man("0,0"))
    assert not fight.match.outcome
    fight.do(Move, "red2", "11,0")
    assert fight.match.outcome.reason == "Red got 2 out, which was enough."


def test_one_whom_no_enemy_can_reach_walks_out():
    fight = one_out(GULF, man("7,0"), man("0,0"))
    assert (fight.match.outcome.winner, fight.state.escaped) == ("red", ("red", "red2"))


def test_one_cut_off_or_out_of_time_is_left_behind():
    cut_off = one_out(GULF, man("3,0"), man("0,0"))
    late = one_out(ROAD, man("7,0"), man("0,0")).next_turn(2)
    for fight in (cut_off, late):
        assert fight.state.left_behind == ("red2",)
        assert fight.match.outcome.reason == "Red got 1 out, but left Red2 behind."
        RULES.restore(fight.match.scenario, fight.state)


def test_one_who_must_survive_must_get_out():
    fight = one_out(GULF, man("3,0", must_survive=True), man("0,0"))
    assert (fight.match.outcome.winner, fight.state.left_behind) == ("blue", ("red2",))
