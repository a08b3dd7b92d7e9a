"""Small positions with one right answer."""

import pytest
from msgspec.structs import replace

from game.ai.levels import advise
from game.rules.hexes import distance
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.events.magic import BridgeBroken
from game.rules.skirmish.facing import arc
from game.rules.skirmish.position import DroppedItem
from game.rules.skirmish.scenario import Doorway
from tests.ai.skirmish.orders import choice, moved, moving_second
from tests.rules.skirmish.fight import E, Fight, W, at, board, man, troll, wizard

CORRIDOR = board(". . . . . . . . . .", doors=["2,0 3,0", "7,0 8,0"], areas={"Out": "9,0"})
BRIDGE = board(
    ". . . C C C . . . . . . . . . . . . . .",
    ". . . = = = . . . . . . . . . . . . . .",
    ". . . C C C C . . . . . . . . . . . . .",
    areas={"Out": "19,1"},
)
FLIGHT = {"red_exit": "Out", "must_escape": 1}


def doors(is_open=False):
    front = Doorway(name="The door", hexsides=((at("2,0"), at("3,0")),), starts_open=is_open)
    back = Doorway(name="The back door", hexsides=((at("7,0"), at("8,0")),), opens_from=9)
    return FLIGHT | {"doorways": (front, back)}


def with_wolf(fight, spell="illusion", where="8,3"):
    """Red's wizard conjures, and a new turn begins."""
    fight.calls("red").do(do.Cast, "red", spell, "", where, dice=(2, 2, 2))
    return fight.next_turn()


# Moving


@pytest.mark.parametrize("level", ["captain", "general"])
def test_it_takes_an_enemy_in_the_rear(level):
    fight = moved(moving_second(Fight(red=man("6,1"), blue=man("7,3", W))), level)
    assert arc(fight["blue"], fight["red"].hex) == "rear"


def test_the_recruit_does_not_look_for_the_rear():
    fight = moved(moving_second(Fight(red=man("3,3"), blue=man("7,3", W))), "recruit")
    assert arc(fight["blue"], fight["red"].hex) != "rear"


def test_a_fighter_turns_on_the_enemy_who_is_upon_the_archer():
    archer = man("3,3", weapons="small-bow")
    fight = Fight(red=man("7,3"), red2=archer, blue=man("10,3", W), blue2=man("4,3", W))
    assert distance(moved(moving_second(fight))["red"].hex, at("4,3")) == 1


def test_an_archer_stands_and_shoots_at_the_weaker_foe():
    fight = Fight(red=man("2,3", weapons="longbow"), blue=man("12,1", W), blue2=man("12,5", W, wounds=8))
    assert moved(fight)["red"].steps <= 1
    assert choice(fight.calls("red")) == do.Shoot("red", "blue2")


def test_an_archer_does_not_shoot_through_a_friend():
    archer = man("2,3", weapons="longbow", dx=9)
    fight = Fight(red=archer, red2=man("4,3"), blue=man("6,3", W), blue2=man("6,6", W))
    assert choice(fight.calls("red")) == do.Shoot("red", "blue2")


def test_a_spearman_charges_in_a_straight_line():
    fight = moved(Fight(red=man("3,3", weapons="spear"), blue=man("8,3", W)))
    assert fight["red"].straight >= 3 and fight["red"].charged == ("blue",)


def test_a_fugitive_gets_out_rather_than_fight():
    fight = Fight(BRIDGE, terms=FLIGHT, red=man("12,1"), blue=man("9,1"))
    assert moved(fight).match.outcome.winner == "red"


def test_a_hunter_who_is_ahead_stands_on_the_bridge():
    fight = Fight(BRIDGE, terms=FLIGHT, red=man("0,0", ma=2), blue=man("13,1", W)).blue_moves()
    assert fight.skirmish.ground.terrain[moved(fight)["blue"].hex] == "bridge"


# Fighting


def test_it_defends_when_badly_hurt_and_strikes_when_fresh():
    hurt = moved(Fight(red=man("3,3", wounds=9, is_weak=True), blue=man("4,3", W)))
    assert hurt["red"].option == "k"
    assert moved(Fight(red=man("3,3"), blue=man("4,3", W)))["red"].option == "j"


def test_a_dagger_grapples_a_slow_axe_but_a_sword_does_not():
    axe = man("4,3", W, "battleaxe", st=15, ma=6)
    assert choice(Fight(red=man("3,3", weapons="dagger"), blue=axe).calls("red")) == do.Grapple("red", "blue")
    axe = replace(axe, weapon="club", carried=("dagger",))
    assert choice(Fight(red=man("3,3"), blue=axe).calls("red")) == do.Strike("red", "blue")


def test_it_picks_up_its_weapon():
    fight = Fight(red=man("3,3", weapons=""), blue=man("19,3", W))
    fight.state.litter = (DroppedItem("broadsword", at("3,3")),)
    assert choice(moved(fight).calls("red")) == do.PickUp("red", at("3,3"), "broadsword")


def test_it_pushes_a_foe_towards_the_chasm():
    fight = Fight(BRIDGE, red=man("1,0"), blue=man("2,0", W))
    fight.skirmish.change("red", hurt=("blue",))
    assert choice(fight.happen(ev.PhaseBegan("red", "retreat"))).to == at("3,0")


# Doors and bridges


def test_it_shuts_the_door_and_then_wedges_it():
    for is_open, state in ((True, "shut"), (False, "wedged")):
        fight = Fight(CORRIDOR, terms=doors(is_open), red=man("5,0", W), blue=man("0,0", ma=2))
        assert choice(moved(fight).calls("red")) == do.WorkDoor("red", 0, state)


def test_it_opens_a_door_that_nobody_holds_and_batters_one_that_is_held():
    for where, action in (("6,0", do.WorkDoor("blue", 0, "open")), ("3,0", do.Batter("blue", 0))):
        fight = Fight(CORRIDOR, terms=doors(), red=man(where, W), blue=man("0,0")).blue_moves()
        assert choice(moved(fight).calls("blue")) == action


def test_the_wizard_stops_on_the_bridge_while_the_rest_run():
    terms = FLIGHT | {"must_escape": 2}
    fight = Fight(BRIDGE, terms=terms, red=wizard("2,1"), red2=man("3,1"), blue=troll("0,1", ma=2))
    assert moved(fight).where("red") == "4,1" and fight.where("red2") == "13,1"


def test_the_wizard_breaks_the_bridge_under_a_large_foe():
    fight = Fight(BRIDGE, terms=FLIGHT, red=wizard("4,1", W), blue=troll("3,1", dx=14))
    assert choice(fight.calls("red")) == do.BreakBridge("red", at("3,1"))


def test_the_wizard_goes_on_once_a_large_foe_is_stranded_on_the_stump():
    fight = Fight(BRIDGE, terms=FLIGHT, red=wizard("6,1", ma=4), blue=troll("3,1"))
    assert moved(fight.happen(BridgeBroken(at("4,1"))))["red"].hex.q > at("6,1").q


def test_the_wizard_does_not_break_it_before_a_friend_who_is_needed():
    terms = FLIGHT | {"must_escape": 2}
    fight = Fight(BRIDGE, terms=terms, red=wizard("4,1", W), red2=man("0,0"), blue=troll("3,1", dx=14))
    assert type(choice(fight.calls("red"))) is not do.BreakBridge


# Magic


@pytest.mark.parametrize("spell", ["lightning", "trip", "drop-weapon", "fire", "blur", "stone-flesh"])
def test_each_spell_is_cast_when_it_pays(spell):
    caster = wizard("3,2", dx=15, st=20, spells=(spell,))
    fight = Fight(red=caster, red2=man("4,3"), blue=man("5,3", W, "battleaxe", st=15))
    assert choice(fight.calls("red")).spell == spell


def test_dazzle_is_for_a_wizard_beset():
    foes = {f"blue{n}": man(where, W) for n, where in enumerate(("4,3", "4,2", "4,4", "2,3", "3,2", "3,4"))}
    assert choice(Fight(red=wizard("3,3", spells=("dazzle",)), **foes).calls("red")).spell == "dazzle"


def test_a_fugitive_walls_up_the_way_behind():
    fight = Fight(CORRIDOR, terms=FLIGHT, red=wizard("5,0", W, spells=("wall",)), blue=man("2,0"))
    assert choice(fight.calls("red")).spell == "wall"


def test_a_wizard_keeps_its_last_strength():
    fight = Fight(red=wizard("3,3", fatigue=12), blue=man("8,3", W))
    assert type(choice(fight.calls("red"))) is not do.Cast


def test_wolves_images_and_illusions_are_mixed_and_put_in_the_same_place():
    fight = Fight(red=wizard("3,3", spells=("summon-wolf", "image", "illusion")), blue=man("10,3", W))
    casts = [choice(fight.calls("red"), seed=seed) for seed in range(30)]
    assert {cast.spell for cast in casts} == {"summon-wolf", "image", "illusion"}
    assert len({cast.hex for cast in casts}) == 1


def test_a_clever_figure_disbelieves():
    fight = with_wolf(Fight(red=wizard("5,3"), blue=man("12,3", W, iq=14)))
    assert choice(fight.calls("blue")) == do.Disbelieve("blue", "conjured:1")


@pytest.mark.parametrize("level", ["recruit", "captain", "general"])
def test_neither_side_moves_differently_for_a_wolf_an_image_or_an_illusion(level):
    def story(spell):
        fight = with_wolf(Fight(red=wizard("5,3", st=100), blue=man("12,3", W), blue2=man("13,5", W)), spell)
        moved(moved(fight, level).blue_moves(), level)
        return [(figure.hex, figure.facing, figure.option) for figure in fight.state.figures.values()]

    assert story("summon-wolf") == story("image") == story("illusion")


def test_a_hint_names_the_figures_and_the_odds():
    fight = Fight(red=man("3,3"), blue=man("4,3", E)).calls("red")
    assert advise(fight.match.view(), 0).reason == "Red strikes Blue from the rear: 95% to hit."
