"""Each of the 22 options: when it is open, when it is refused, and what it does."""

import pytest

from game.rules.skirmish import action_table, movement, options
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.position import DroppedItem
from tests.rules.skirmish.fight import HIT, MISS, E, Fight, W, at, kinds, man, order, wizard

WOLF = "conjured:1"


def apart(red):
    return Fight(red=red, blue=man("15,3", W))


def engaged(red, **others):
    """Red at 3,3 may shift to 4,2 or 4,4."""
    return Fight(red=red, blue=man("4,3", W), **others)


def pile(red="dagger", **changes):
    return Fight(
        red=man("3,3", weapons="", carried=tuple(red.split()), posture="prone", **changes),
        blue=man("3,3", weapons="", posture="prone"),
    )


def with_litter(fight, *things):
    fight.state.litter = tuple(DroppedItem(item, at(hex)) for item, hex in map(str.split, things))
    return fight


def test_there_are_22_options_with_short_cards():
    by_footing = {}
    for option in options.OPTIONS.values():
        by_footing[option.footing] = by_footing.get(option.footing, "") + option.letter
        assert len(option.text) < 90
    assert by_footing == {"disengaged": "abcdefghi", "engaged": "jklmnopqrs", "hand-to-hand": "tuv"}


@pytest.mark.parametrize(
    ("hexes", "archer", "mage"),
    [
        (0, "abcdefi", "abcdehi"), (1, "abcdefi", "abcdehi"), (2, "abcde", "abcde"),
        (3, "abcd", "abcd"), (5, "abcd", "abcd"), (6, "a", "a"), (10, "a", "a"),
    ],
)  # fmt: skip
def test_a_move_gives_up_options_as_the_hand_foretells(hexes, archer, mage):
    for figure, expected in ((man("1,3", E, "longbow"), archer), (wizard("1,3"), mage)):
        fight, to = apart(figure), f"{1 + hexes},3"
        way = movement.route(fight.skirmish, fight["red"], at(to))
        foretold = movement.hand_after(fight.skirmish, fight["red"], way)
        fight.do(do.Move, "red", to)
        assert fight.open_to("red") == expected
        assert foretold == options.hand(fight.skirmish, fight["red"])


@pytest.mark.parametrize(
    ("red", "still", "shifted"),
    [
        (man("3,3"), "jkmnoqs", "jkmnos"),
        (man("3,3", E, "longbow"), "lmnoqs", "mnos"),
        (wizard("3,3"), "jkmnoqrs", "jkmnors"),
        (man("3,3", posture="prone"), "p", "p"),
    ],
)
def test_the_options_of_an_engaged_figure(red, still, shifted):
    fight = engaged(red)
    assert fight.open_to("red") == still
    fight.do(do.Move, "red", "4,2")
    assert fight.open_to("red") == shifted


@pytest.mark.parametrize("letter", options.OPTIONS)
def test_an_option_is_refused_on_the_wrong_footing(letter):
    fights = {"disengaged": apart(man("3,3")), "engaged": engaged(man("3,3")), "hand-to-hand": pile()}
    del fights[options.OPTIONS[letter].footing]
    for fight in fights.values():
        assert "is for a figure that is" in fight.why_not(do.Hold, "red", letter)


def test_the_footing_is_the_one_when_the_turn_to_move_came():
    fight = Fight(red=man("3,3"), blue=man("7,3", W)).blue_moves()
    fight.do(do.Move, "blue", "4,3")
    assert (fight.open_to("red"), fight.open_to("blue")) == ("abcdei", "abcd")


def test_an_option_can_be_changed_until_the_figure_acts():
    fight = engaged(man("3,3"), red2=man("9,1"))
    for letter in "knj":
        fight.do(do.Hold, "red", letter)
        assert fight["red"].option == letter
    fight.calls("red").do(do.Hold, "red2", "d")
    assert "option_n" in kinds(fight.do(do.Disengage, "red", "2,3"))
    assert "has had its action" in fight.calls("red2").why_not(do.Hold, "red", "k")


def test_a_chosen_option_outlasts_a_move_that_allows_it():
    for to, held in (("4,3", "d"), ("9,3", "a")):
        fight = apart(man("1,3"))
        fight.do(do.Hold, "red", "d")
        fight.do(do.Move, "red", to)
        assert fight["red"].option == held


def test_any_action_may_be_declined():
    fight = engaged(man("3,3")).calls("red")
    assert kinds(fight.do(do.Pass, "red"))[0] == "option_j"
    assert not fight["blue"].wounds


def test_an_action_knows_its_option():
    fight = engaged(man("3,3"), red2=man("9,1"))
    found = [action_table.option_of(fight.skirmish, do.Ready(id)) for id in ("red", "red2")]
    assert found == ["m", "e"]
    assert action_table.option_of(fight.skirmish, order(do.Move, "red", "4,2")) is None


def test_a_moves_its_whole_ma_and_does_nothing():
    fight = Fight(red=man("1,3"), blue=man("12,3", E))
    assert "within MA 10" in fight.why_not(do.Move, "red", "12,2")
    fight.do(do.Move, "red", "11,3")
    assert "half" in fight.calls("red").why_not(do.Strike, "red", "blue")
    assert "option_a" in kinds(fight.do(do.Pass, "red"))


def test_b_charges_half_its_ma_and_strikes_or_grapples():
    fight = Fight(red=man("1,3"), blue=man("7,3", W, ma=8))
    fight.do(do.Move, "red", "6,3")
    assert fight.calls("red").may(do.Grapple, "red", "blue")
    assert "option_b" in kinds(fight.do(do.Strike, "red", "blue", dice=(*HIT, 1, 2)))
    assert fight["blue"].wounds == 3


def test_b_is_not_for_a_missile_weapon():
    fight = Fight(red=man("1,3", E, "longbow"), blue=man("5,3", W))
    fight.do(do.Move, "red", "4,3")
    assert "melee weapon" in fight.calls("red").why_not(do.Strike, "red", "blue")
    assert "one hex" in fight.why_not(do.Shoot, "red", "blue")


@pytest.mark.parametrize(
    ("attacker", "action", "against_dodge", "against_defend"),
    [
        (man("5,5", 4), (do.Strike, "blue2", "red"), 3, 4),
        (man("7,3", W, "hammer"), (do.Throw, "blue2", "red"), 4, 4),
        (man("7,3", W, "longbow"), (do.Shoot, "blue2", "red"), 4, 3),
        (wizard("7,3", W), (do.Cast, "blue2", "fist", "red"), 4, 3),
        (wizard("7,3", W), (do.Cast, "blue2", "trip", "red"), 3, 3),
    ],
)
def test_c_and_k_add_a_die_each_against_its_own_attacks(attacker, action, against_dodge, against_defend):
    for letter, dice, facing in (("c", against_dodge, W), ("k", against_defend, E)):
        fight = Fight(red=man("5,4"), blue=man("4,4", facing), blue2=attacker)
        fight.happen(ev.MovementBegan("red", ("red",) if letter == "k" else ()))
        fight.do(do.Hold, "red", letter)
        assert fight.calls("blue2").needs(*action)[1] == dice


def test_a_guard_is_final_once_rolled_against():
    fight = engaged(man("3,3", dx=8))
    fight.do(do.Hold, "red", "k")
    fight.calls("blue").do(do.Strike, "blue", "red", dice=(4, 4, 4, 4))
    assert fight["red"].is_committed and fight["red"].option == "k"
    fight = engaged(man("3,3"))
    fight.do(do.Hold, "red", "k")
    fight.happen(ev.Committed("red")).calls("red")
    assert "final" in fight.why_not(do.Strike, "red", "blue")
    assert "final" in fight.why_not(do.Hold, "red", "j")


def test_a_guard_taken_as_the_action_lasts_the_turn():
    fight = engaged(man("3,3")).calls("red")
    assert "option_k" in kinds(fight.do(do.Guard, "red"))
    assert fight.needs(do.Strike, "blue", "red") == (12, 4)
    assert "option_c" in kinds(apart(man("3,3")).calls("red").do(do.Guard, "red"))


@pytest.mark.parametrize("posture", ["kneeling", "prone"])
def test_d_drops(posture):
    fight = apart(man("1,3"))
    fight.do(do.Move, "red", "6,3")
    assert "option_d" in kinds(fight.calls("red").do(do.Drop, "red", posture))
    assert fight["red"].posture == posture


def test_e_slings_what_is_ready_and_readies_more():
    fight = apart(man("1,3", E, "longbow broadsword", shield="small-shield"))
    fight.do(do.Move, "red", "3,3")
    assert "both hands" in fight.calls("red").why_not(do.Ready, "red", "longbow", "small-shield")
    assert "no such thing" in fight.why_not(do.Ready, "red", "mace")
    assert "option_e" in kinds(fight.do(do.Ready, "red", "broadsword", "small-shield"))
    assert (fight["red"].held, fight["red"].carried) == (("broadsword", "small-shield"), ("longbow",))
    assert not fight.litter()


def test_e_picks_up_from_this_hex_or_the_next():
    fight = with_litter(apart(man("3,3")), "mace 4,3", "large-shield 4,3", "club 5,3", "battleaxe 3,3")
    assert "own hex or the next" in fight.calls("red").why_not(do.PickUp, "red", "5,3", "club")
    assert "needs ST 15" in fight.why_not(do.PickUp, "red", "3,3", "battleaxe")
    assert "option_e" in kinds(fight.do(do.PickUp, "red", "4,3", "mace", "large-shield"))
    assert (fight["red"].held, fight["red"].carried) == (("mace", "large-shield"), ("broadsword",))
    assert fight.litter() == ["battleaxe 3,3", "club 5,3"]


def test_f_steps_gets_down_and_shoots():
    fight = apart(man("9,3", E, "longbow"))
    fight.do(do.Move, "red", "10,3")
    assert "Only a crossbow" in fight.calls("red").why_not(do.Shoot, "red", "blue", "prone")
    assert "option_f" in kinds(fight.do(do.Shoot, "red", "blue", "kneeling", dice=(*HIT, 1)))
    assert (fight["red"].posture, fight["blue"].wounds) == ("kneeling", 3)
    assert fight.next_turn().open_to("red") == "fg"


def test_g_rises_or_crawls_but_not_both():
    fight = apart(man("3,3", posture="prone"))
    assert fight.open_to("red") == "g"
    assert "crawls 2" in fight.why_not(do.Move, "red", "6,3")
    fight.do(do.Move, "red", "5,3")
    assert "crawled" in fight.calls("red").why_not(do.Stand, "red")
    assert "option_g" in kinds(fight.next_turn().calls("red").do(do.Stand, "red"))
    assert fight["red"].posture == "upright"
    assert "standing already" in fight.next_turn().why_not(do.Hold, "red", "g")


@pytest.mark.parametrize(("setting", "letter", "to"), [(apart, "h", "4,3"), (engaged, "r", "4,2")])
def test_h_and_r_step_and_cast(setting, letter, to):
    fight = setting(wizard("3,3"))
    fight.do(do.Move, "red", to)
    assert f"option_{letter}" in kinds(fight.calls("red").do(do.Cast, "red", "blur", "red", dice=HIT))
    assert fight.skirmish.is_under(fight["red"], "blur")
    assert "Only a wizard" in setting(man("3,3")).why_not(do.Hold, "red", letter)
    for burdened in (wizard("3,3", E, "dagger"), wizard("3,3", shield="small-shield")):
        assert "no weapon but a staff" in setting(burdened).why_not(do.Hold, "red", letter)


@pytest.mark.parametrize(("hex", "letter", "to"), [("6,3", "i", "2,3"), ("4,3", "s", "4,2")])
def test_i_and_s_step_and_disbelieve(hex, letter, to):
    fight = Fight(red=man("3,3"), blue=wizard("8,3", W)).calls("blue")
    fight.do(do.Cast, "blue", "illusion", "", hex, dice=HIT)
    fight.next_turn().do(do.Move, "red", to)
    assert f"option_{letter}" in kinds(fight.calls("red").do(do.Disbelieve, "red", WOLF, dice=(3, 3, 4)))
    assert WOLF not in fight


def test_j_shifts_and_strikes():
    fight = engaged(man("3,3"))
    fight.do(do.Move, "red", "4,2")
    assert "option_j" in kinds(fight.calls("red").do(do.Strike, "red", "blue", dice=(*HIT, 2, 2)))
    assert fight["blue"].wounds == 4


def test_l_shoots_without_moving_or_getting_down():
    fight = engaged(man("3,3", E, "longbow")).calls("red")
    assert "no time" in fight.why_not(do.Shoot, "red", "blue", "kneeling")
    assert "option_l" in kinds(fight.do(do.Shoot, "red", "blue", dice=(*HIT, 1)))
    assert "not loaded" in engaged(man("3,3", E, "light-crossbow", reload=1)).why_not(do.Hold, "red", "l")


def test_m_drops_one_weapon_for_another_that_is_not_a_missile_weapon():
    fight = engaged(man("3,3", E, "longbow mace sling")).calls("red")
    assert "while engaged" in fight.why_not(do.Ready, "red", "sling")
    assert "option_m" in kinds(fight.do(do.Ready, "red", "mace"))
    assert (fight["red"].weapon, fight["red"].carried, fight.litter()) == (
        "mace",
        ("sling",),
        ["longbow 3,3"],
    )


def test_n_steps_any_way_and_a_slower_enemy_loses_its_blow():
    fight = engaged(man("3,3")).calls("red")
    assert "empty hex" in fight.why_not(do.Disengage, "red", "1,3")
    assert "empty hex" in fight.why_not(do.Disengage, "red", "4,3")
    assert fight.may(do.Disengage, "red", "2,3")
    assert "option_n" in kinds(fight.do(do.Disengage, "red", "4,2"))
    assert "loses its blow" in fight.calls("blue").why_not(do.Strike, "blue", "red")


def test_o_moves_onto_the_enemy_and_strikes():
    fight = engaged(man("3,3", E, "dagger", ma=12)).calls("red")
    assert "option_o" in kinds(fight.do(do.Grapple, "red", "blue", dice=(1, *HIT, 1)))
    assert (fight.where("red"), fight["blue"].wounds) == ("4,3", 3)


def test_p_rises_or_crawls_beside_its_enemy():
    fight = engaged(man("3,3", posture="kneeling"))
    assert "only shift" in fight.why_not(do.Move, "red", "2,3")
    assert fight.may(do.Move, "red", "5,2")
    assert "stand up first" in fight.calls("red").why_not(do.Strike, "red", "blue")
    assert "option_p" in kinds(fight.do(do.Stand, "red"))


def test_q_drops_its_arms_and_stoops_for_a_weapon():
    fight = with_litter(engaged(man("3,3", E, "club", shield="small-shield")), "spear 2,3", "sling 2,3")
    assert "while engaged" in fight.calls("red").why_not(do.PickUp, "red", "2,3", "sling")
    assert "option_q" in kinds(fight.do(do.PickUp, "red", "2,3", "spear"))
    assert (fight["red"].held, fight.litter()) == (("spear",), ["club 3,3", "sling 2,3", "small-shield 3,3"])
    assert fight.needs(do.Strike, "blue", "red") == (16, 3)
    assert not fight.next_turn()["red"].is_stooping


def test_t_strikes_only_into_its_own_hex():
    fight = Fight(
        red=man("3,3", weapons="", posture="prone"),
        blue=man("3,3", weapons="", posture="prone"),
        blue2=man("4,3"),
    )
    assert "cannot move" in fight.why_not(do.Move, "red", "2,3")
    assert "own hex" in fight.calls("red").why_not(do.Strike, "red", "blue2")
    assert fight.needs(do.Strike, "red", "blue") == (16, 3)
    assert "option_t" in kinds(fight.do(do.Strike, "red", "blue", dice=(*HIT, 5)))
    assert fight["blue"].wounds == 2


@pytest.mark.parametrize(("dice", "weapon"), [((4, 4, 4), "dagger"), ((4, 4, 5), "")])
def test_u_draws_on_three_dice(dice, weapon):
    fight = pile().calls("red")
    assert fight.open_to("red") == "tuv"
    assert "option_u" in kinds(fight.do(do.DrawDagger, "red", dice=dice))
    assert fight["red"].weapon == weapon
    assert "no dagger" in pile("mace").calls("red").why_not(do.DrawDagger, "red")


@pytest.mark.parametrize(
    ("dice", "end"), [((3, 3, 3, 3), ("2,3", "upright")), ((*MISS, 1), ("3,3", "prone"))]
)
def test_v_breaks_free_on_four_dice(dice, end):
    fight = pile().calls("red")
    assert "empty hex" in fight.why_not(do.BreakFree, "red", "1,3")
    assert "option_v" in kinds(fight.do(do.BreakFree, "red", "2,3", dice=dice))
    assert (fight.where("red"), fight["red"].posture) == end
