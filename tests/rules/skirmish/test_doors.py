import pytest

from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.options import footing
from game.rules.skirmish.scenario import Doorway
from tests.rules.skirmish.fight import E, Fight, W, at, board, kinds, man, troll

LAND = board(". . . . . . .", doors=["2,0 3,0"])


def at_door(red=None, blue=None, **terms):
    doorway = Doorway(name="The door", hexsides=((at("2,0"), at("3,0")),), **terms)
    return Fight(LAND, terms={"doorways": (doorway,)}, red=red or man("2,0"), blue=blue or man("3,0", W))


def test_a_shut_door_stops_moves_engagement_blows_and_shots():
    fight = at_door()
    assert footing(fight.skirmish, fight["red"]) == "disengaged"
    assert not fight.calls("red").may(do.Strike, "red", "blue")
    fight = at_door(man("2,0", E, "longbow"), man("5,0"))
    assert not fight.may(do.Move, "red", "3,0")
    assert "solid" in fight.calls("red").why_not(do.Shoot, "red", "blue")


def test_opening_a_door_takes_the_place_of_an_attack():
    fight = at_door().calls("red")
    assert "option_b" in kinds(fight.do(do.WorkDoor, "red", 0, "open"))
    assert fight.calls("blue").may(do.Strike, "blue", "red")
    assert "not at that door" in at_door(man("1,0")).calls("red").why_not(do.WorkDoor, "red", 0, "open")


def test_a_door_is_shut_before_it_is_wedged_and_then_only_its_wedgers_open_it():
    fight = at_door(starts_open=True).calls("red")
    assert "shut before" in fight.why_not(do.WorkDoor, "red", 0, "wedged")
    assert "option_j" in kinds(fight.do(do.WorkDoor, "red", 0, "shut"))
    fight.next_turn().calls("red").do(do.WorkDoor, "red", 0, "wedged")
    assert "wedged that door" in fight.calls("blue").why_not(do.WorkDoor, "blue", 0, "open")
    assert fight.next_turn().calls("red").may(do.WorkDoor, "red", 0, "open")


@pytest.mark.parametrize(("state", "strength"), [("shut", 15), ("wedged", 30)])
def test_a_door_breaks_after_15_damage_or_30_if_wedged(state, strength):
    for die, end in ((1, state), (2, "broken")):
        fight = at_door().happen(ev.DoorWorked("blue", 0, state), ev.DoorBattered("red", 0, (), strength - 3))
        assert fight.calls("red").odds(do.Batter, "red", 0).headline == "97% to break it"
        fight.do(do.Batter, "red", 0, dice=(1, die))
        assert fight.state.doors[0].state == end
    assert "broken" in fight.calls("blue").why_not(do.WorkDoor, "blue", 0, "shut")


def test_a_door_may_be_fast_until_some_turn():
    fight = at_door(opens_from=2).calls("red")
    assert "before turn 2" in fight.why_not(do.WorkDoor, "red", 0, "open")
    assert "before turn 2" in fight.why_not(do.Batter, "red", 0)
    assert fight.next_turn().calls("red").may(do.WorkDoor, "red", 0, "open")


def test_a_door_does_not_shut_on_a_large_figure():
    fight = at_door(troll("3,0"), man("6,0"), starts_open=True).calls("red")
    assert "fills the doorway" in fight.why_not(do.WorkDoor, "red", 0, "shut")
