"""The obvious action is never a blunder."""

from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import BreakBridge, Disengage, March, Pass, PickUp, Ready, Shoot, Strike
from game.rules.skirmish.default_choices import default_action
from game.rules.skirmish.facing import arc, default_facing
from game.rules.skirmish.position import DroppedItem
from tests.rules.skirmish.fight import NE, E, Fight, W, at, balrog, board, man, wizard


def obvious(fight, *litter):
    fight.state.litter = tuple(DroppedItem(item, fight["red"].hex) for item in litter)
    return default_action(fight.calls("red").skirmish)


def faces(fight):
    fight.happen(ev.Turned("red", default_facing(fight.skirmish, fight["red"], fight["red"].hex)))
    return fight["red"]


def archer(where, weapons="horse-bow dagger"):
    return man(where, E, weapons, has_shot_last=True)


def test_an_engaged_archer_keeps_his_bow_and_steps_away():
    action = obvious(Fight(red=archer("2,3"), blue=man("3,3", W)), "scimitar")
    assert isinstance(action, Disengage)


def test_a_cornered_archer_draws_what_he_carries_and_does_not_stoop():
    fight = Fight(board(". . ."), red=archer("0,0"), blue=man("1,0", W))
    assert obvious(fight, "scimitar") == Ready("red", "dagger")


def test_an_archer_with_a_better_blade_draws_it():
    fight = Fight(red=archer("2,3", "horse-bow scimitar"), blue=man("3,3", W))
    assert obvious(fight) == Ready("red", "scimitar")


def test_an_archer_does_not_step_away_into_the_retreat():
    land = board(". . . .", areas={"Back": "0,0"})
    fight = Fight(land, terms={"red": {"retreat": "Back"}}, red=archer("1,0"), blue=man("2,0", W))
    assert obvious(fight) == Ready("red", "dagger")


def test_a_figure_takes_back_its_own_weapon_before_a_heavier():
    fight = Fight(red=man("2,3", E, "horse-bow dagger"), blue=man("9,3", W))
    fight.happen(ev.Readied("red", "dagger"))
    assert obvious(fight, "broadsword", "horse-bow") == PickUp("red", at("2,3"), "horse-bow")


def test_nobody_shoots_through_a_friend_unless_he_is_sure_to_miss_him():
    def shooter(dx):
        return Fight(red=man("0,3", E, "longbow", dx=dx), red2=man("2,3"), blue=man("6,3", W))

    assert not isinstance(obvious(shooter(11)), Shoot)
    assert obvious(shooter(16)) == Shoot("red", "blue")


def test_a_blow_finishes_the_wounded():
    fight = Fight(red=man("2,3"), blue=man("3,3", W), blue2=man("3,2", W, armour="cloth", wounds=8))
    assert obvious(fight) == Strike("red", "blue2")


def test_one_who_cannot_hurt_a_monster_defends():
    fight = Fight(red=man("2,3", E, "dagger"), blue=balrog("3,3", W, hide=4)).calls("red")
    assert fight["red"].option == "k"


def test_a_wizard_does_not_break_the_bridge_with_a_friend_on_the_far_side():
    def bridge(friend):
        land, terms = board(". . = = . .", areas={"Out": "5,0"}), {"red_exit": "Out", "must_escape": 1}
        return Fight(land, terms=terms, red=wizard("3,0", W), red2=man(friend), blue=man("2,0"))

    assert isinstance(obvious(bridge("4,0")), BreakBridge)
    assert isinstance(obvious(bridge("0,0")), Strike | Pass)


def test_a_figure_fighting_one_orc_keeps_its_front_to_the_crowd_in_the_doorway():
    land = board("# # # # . . .", "# # # . . . .", ". . . . . . .", "# # # . . . .")
    crowd = {f"blue{col}": man(f"{col},2") for col in range(3)}
    red = faces(Fight(land, has_onlookers=False, red=man("4,2", NE), blue=man("3,1"), **crowd))
    assert arc(red, at("3,1")) == arc(red, at("3,2")) == "front"


def test_a_figure_faces_the_way_in_and_not_an_enemy_behind_the_wall():
    land = board(". . . . . . .", ". # # # # # #", ". . . . . . .")
    assert faces(Fight(land, has_onlookers=False, red=man("5,2"), blue=man("6,0"))).facing == W


def test_a_group_sent_at_an_enemy_keeps_its_blows_and_leaves_its_archers_to_shoot():
    land = board(*[". " * 12] * 3, areas={"Out": "11,0"})
    figures = {"red": man("1,1"), "red2": archer("0,0"), "blue": man("9,1", W), "blue2": man("6,0", E)}
    fight = Fight(land, terms={"red_exit": "Out", "must_escape": 1}, **figures)
    fight.do(March, ("red", "red2"), at("9,1"))
    assert (fight["red"].option, fight.where("red2")) == ("b", "0,0")


def test_a_group_sent_at_an_enemy_in_its_exit_does_not_leave_by_accident():
    land = board(*[". " * 6] * 3, areas={"Out": "4,0 4,1 4,2 5,1"})
    fight = Fight(land, terms={"red_exit": "Out", "must_escape": 1}, red=man("0,1"), blue=man("5,1", E))
    fight.do(March, ("red",), at("5,1"))
    assert "red" in fight


def test_a_wizard_who_casts_with_a_sword_takes_it_up_again():
    fight = Fight(red=wizard("2,3", E, "broadsword", abilities=("secret-fire",)), blue=man("9,3", W))
    fight.happen(ev.Readied("red"))
    assert obvious(fight, "broadsword") == PickUp("red", at("2,3"), "broadsword")
