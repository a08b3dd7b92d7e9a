import pytest

from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish import movement
from game.rules.skirmish.rolls import adj_dx
from game.rules.skirmish.spells import SPELLS
from tests.rules.skirmish.fight import HALL, HIT, MISS, E, Fight, W, at, board, kinds, man, troll, wizard

WOLF = "conjured:1"
CREATURES = ("summon-wolf", "image", "illusion")
CORRIDOR = board(". " * 10)


def casting(blue=None, land=HALL, row=3, **changes):
    return Fight(land, red=wizard(f"2,{row}", **changes), blue=blue or man(f"5,{row}", W)).calls("red")


def cast(spell, target="", hex=None, power=1, dice=HIT, fight=None):
    fight = fight or casting()
    fight.do(do.Cast, "red", spell, target, hex, power, dice=dice)
    return fight


def test_the_table_of_spells():
    assert {id: (spell.iq, spell.cost, spell.upkeep) for id, spell in SPELLS.items()} == {
        "fist": (8, 1, 0), "fireball": (12, 1, 0), "lightning": (14, 1, 0), "blur": (8, 1, 1),
        "drop-weapon": (8, 1, 0), "trip": (10, 2, 0), "dazzle": (10, 3, 0), "stone-flesh": (13, 2, 1),
        "fire": (9, 1, 0), "wall": (11, 2, 0), "summon-wolf": (9, 2, 1), "image": (8, 1, 0),
        "illusion": (11, 2, 0),
    }  # fmt: skip


def test_a_failure_costs_1_but_a_missile_all_that_was_put_in():
    assert cast("dazzle", dice=MISS)["red"].fatigue == 1
    fight = cast("fist", "blue", power=3, dice=(6, 6, 6))
    assert (fight["red"].fatigue, fight["red"].weapon) == (3, "staff")


def test_what_cannot_be_cast():
    assert "does not know" in casting(spells=("fist",)).why_not(do.Cast, "red", "dazzle")
    assert "takes 3 ST" in casting(fatigue=14).why_not(do.Cast, "red", "dazzle")
    assert "1 to 3 ST" in casting().why_not(do.Cast, "red", "fist", "blue", None, 4)
    assert "on a hex" in casting().why_not(do.Cast, "red", "wall", "blue")
    assert "on a figure" in casting().why_not(do.Cast, "red", "trip")
    assert "within 4" in casting().why_not(do.Cast, "red", "wall", "", "7,3")
    assert "empty hex" in casting().why_not(do.Cast, "red", "image", "", "5,3")


def test_every_listed_cast_is_legal_and_every_spell_is_listed():
    view = casting().match.view()
    casts = [action for action in view.actions("red") if type(action) is do.Cast]
    assert {cast.spell for cast in casts} == set(SPELLS)
    assert not any(map(view.why_not, casts))


def test_spent_st_is_not_damage_but_can_weaken_and_fell_a_wizard():
    fight = casting(fatigue=10)
    fight.skirmish.change("red", damage=4)
    assert adj_dx(cast("dazzle", fight=fight).skirmish, fight["red"]) == 9
    assert not fight["red"].is_shaken
    assert cast("dazzle", fight=casting(fatigue=13)).fate("red") == "unconscious"


@pytest.mark.parametrize(
    ("spell", "dice", "wounds"),
    [("fist", (4, 5), 5), ("fireball", (4, 5), 7), ("lightning", (4, 5), 9), ("fist", (1, 1, 1), 3)],
)
def test_missile_spells(spell, dice, wounds):
    assert cast(spell, "blue", power=len(dice), dice=(*HIT, *dice))["blue"].wounds == wounds


def test_a_thrown_spell_loses_1_a_hex():
    assert casting().needs(do.Cast, "red", "trip", "blue") == (9, 3)
    assert casting().needs(do.Cast, "red", "blur", "red") == (12, 3)


def test_blur_is_minus_4_to_hit_for_1_st_a_turn_until_released():
    fight = cast("blur", "red", fight=casting(man("3,3", W)))
    assert fight.needs(do.Strike, "blue", "red") == (8, 3)
    assert fight.next_turn(2)["red"].fatigue == 3
    fight.do(do.Release, "red", "red", "blur")
    assert fight.skirmish.is_under(fight["red"], "blur")
    assert (fight.next_turn()["red"].fatigue, fight.state.enchantments) == (3, ())


def test_a_spell_lapses_rather_than_take_a_wizards_last_st():
    fight = cast("blur", "red", fight=casting(fatigue=13)).next_turn(2)
    assert (fight["red"].st_left, fight.state.enchantments) == (1, ())


def test_stone_flesh_stops_4_more_and_does_not_stack():
    fight = cast("stone-flesh", "red", fight=casting(man("3,3", W), armour="cloth"))
    fight.do(do.Strike, "blue", "red", dice=(*HIT, 3, 4))
    assert (fight["red"].wounds, fight["red"].fatigue) == (2, 2)
    assert "already" in fight.next_turn().calls("red").why_not(do.Cast, "red", "stone-flesh", "red")


def test_drop_weapon_drops_one_thing():
    fight = cast("drop-weapon", "blue", fight=casting(man("5,3", shield="small-shield")))
    assert (fight["blue"].held, fight.litter()) == (("small-shield",), ["broadsword 5,3"])


def test_trip_fells_and_costs_double_from_st_30():
    for blue, st in ((man("5,3"), 2), (troll("5,3", W), 4)):
        fight = cast("trip", "blue", fight=casting(blue))
        assert (fight["blue"].posture, fight["red"].fatigue) == ("prone", st)


@pytest.mark.parametrize(("last", "fate"), [(3, None), (4, "fallen")])
def test_trip_at_a_brink_takes_four_dice_to_survive(last, fate):
    fight = casting(land=board(". . . . . . C"), row=0)
    assert cast("trip", "blue", dice=(*HIT, 3, 3, 3, last), fight=fight).fate("blue") == fate


def test_dazzle_takes_3_dx_from_all_but_the_caster_for_3_turns():
    fight = cast("dazzle")
    for dx in (9, 9, 9, 12):
        assert [adj_dx(fight.skirmish, fight[id]) for id in ("red", "blue")] == [12, dx]
        fight.next_turn()


def burning():
    fight = cast("fire", hex="6,0", fight=casting(land=CORRIDOR, row=0))
    return fight.next_turn().blue_moves()


def test_fire_does_2_to_cross():
    fight = burning()
    assert "through fire" in fight.why_not(do.Move, "blue", "7,0")
    assert movement.routes(fight.skirmish, fight["blue"])[at("7,0")].through_fire
    fight.do(do.Move, "blue", "7,0", None, True)
    assert fight["blue"].wounds == 2


def test_fire_does_4_and_minus_2_dx_to_stop_in():
    fight = burning()
    fight.do(do.Move, "blue", "6,0")
    fight.do(do.EndPhase)
    assert (fight["blue"].wounds, adj_dx(fight.skirmish, fight["blue"])) == (4, 10)


def test_a_wall_is_solid_for_12_turns():
    fight = cast("wall", hex="3,0", fight=casting(land=CORRIDOR, row=0)).next_turn(11)
    assert not fight.may(do.Move, "red", "3,0")
    assert "solid" in fight.calls("red").why_not(do.Cast, "red", "fist", "blue")
    assert fight.next_turn().may(do.Move, "red", "3,0")


@pytest.mark.parametrize(("spell", "spent"), [("summon-wolf", 13), ("image", 1), ("illusion", 2)])
def test_a_creature_is_a_wolf_that_waits_a_turn_and_lasts_12(spell, spent):
    fight = cast(spell, hex="2,0")
    wolf = fight[WOLF]
    assert (wolf.ma, wolf.st, wolf.dx, wolf.hide, wolf.has_acted) == (12, 10, 14, 1, True)
    assert WOLF in fight.next_turn(11)
    assert WOLF not in fight.next_turn()
    assert fight["red"].fatigue == spent


def with_wolf(spell):
    return cast(spell, hex="4,3").next_turn()


@pytest.mark.parametrize("spell", CREATURES)
def test_all_bite_but_the_image_which_is_gone_at_a_touch(spell):
    fight = with_wolf(spell).calls(WOLF)
    fight.do(do.Strike, WOLF, "blue", dice=HIT if spell == "image" else (*HIT, 2))
    assert (WOLF in fight, fight["blue"].wounds) == ((False, 0) if spell == "image" else (True, 3))
    fight = with_wolf(spell).calls("blue")
    fight.do(do.Strike, "blue", WOLF, dice=HIT if spell == "image" else (*HIT, 1, 1))
    assert (WOLF in fight) == (spell != "image")


@pytest.mark.parametrize("spell", CREATURES)
@pytest.mark.parametrize("last", [4, 5])
def test_disbelief_at_or_under_iq_removes_only_an_illusion(spell, last):
    fight = with_wolf(spell).calls("blue")
    assert fight.odds(do.Disbelieve, "blue", WOLF).headline == "50% if it is an illusion"
    fight.do(do.Disbelieve, "blue", WOLF, dice=(3, 3, last))
    assert (WOLF not in fight) == (spell == "illusion" and last == 4)


@pytest.mark.parametrize("spell", CREATURES)
def test_a_creature_goes_with_its_maker(spell):
    fight = cast(spell, hex="2,0", fight=casting(man("3,3", W), wounds=8))
    fight.do(do.Strike, "blue", "red", dice=(*HIT, 6, 6))
    assert WOLF not in fight


BRIDGE = board("C C C C C C C C", ". . = = = = . .", "C C C C C C C C")


@pytest.mark.parametrize(("dice", "spent", "fate"), [(HIT, 5, "fallen"), (MISS, 1, None)])
def test_a_wizard_breaks_the_bridge_under_a_leading_hex(dice, spent, fate):
    fight = casting(troll("3,1", W), BRIDGE, 1)
    assert "next to its own" in fight.why_not(do.BreakBridge, "red", "4,1")
    assert "option_r" in kinds(fight.do(do.BreakBridge, "red", "3,1", dice=dice))
    assert (fight["red"].fatigue, fight.fate("blue")) == (spent, fate)
    assert fight.skirmish.ground.is_chasm(at("3,1")) == bool(fate)


def test_a_large_figure_survives_the_loss_of_a_trailing_hex():
    fight = casting(troll("5,1", E), BRIDGE, 1).happen(ev.Turned("blue", E, (at("4,1"), at("3,1"))))
    fight.do(do.BreakBridge, "red", "3,1", dice=HIT)
    assert at("3,1") not in fight["blue"].hexes
