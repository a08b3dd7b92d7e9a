"""The computer's use of height, brinks, water, light and the cast's abilities."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.skirmish.battlefields import build_battlefield
from game.content.skirmish.figure_types import cast_designs
from game.content.tiled.board_builder import load_board
from game.files import MAPS
from game.rules.hexes import Hex, distance
from game.rules.match import Match
from game.rules.rule_set import Side
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.battlefields import Arms, Group, fight_on
from game.rules.skirmish.figure_design import build_figure
from game.rules.skirmish.ground_effects import is_lit
from game.rules.skirmish.position import DroppedItem
from game.rules.skirmish.rules import RULES
from tests.ai import playing
from tests.ai.skirmish.orders import choice, moved, moving_second
from tests.rules.skirmish.fight import ARMOURY, HALL, E, Fight, W, at, balrog, board, man, watcher, wizard

TERRACE = board(*[". . . . . . ."] * 2, ". . . S . . .", heights={1: "0,0 1,0 2,0 0,1 1,1 2,1 0,2 1,2 2,2"})
POOL = board(*[". . . . . . W W W W W W W W"] * 3)


@pytest.mark.parametrize(
    ("land", "red", "blue", "over"), [(TERRACE, "1,0", "2,0", "3,0"), (POOL, "4,0", "5,0", "6,0")]
)
def test_it_pushes_a_foe_over_a_drop_or_into_deep_water(land, red, blue, over):
    fight = Fight(land, red=man(red), blue=man(blue, W))
    fight.skirmish.change("red", hurt=("blue",))
    assert choice(fight.happen(ev.PhaseBegan("red", "retreat"))).to == at(over)


def test_it_strikes_from_dry_ground_and_not_from_the_brink():
    land = board(". . C C . . .", ". . . . . . .", ". . . w . . .", ". . . . . . .")
    fight = moved(Fight(land, red=man("0,1"), blue=man("3,1", W)))
    hex = fight["red"].hex
    assert distance(hex, at("3,1")) == 1 and hex != at("3,2") and not fight.skirmish.ground.brinks(hex)


def test_an_archer_keeps_the_high_ground():
    fight = moved(Fight(TERRACE, red=man("2,2", E, "longbow"), red2=man("4,2"), blue=man("6,0", W, ma=2)))
    assert fight.skirmish.ground.height(fight["red"].hex) == 1


def test_a_light_is_brought_to_the_fight():
    def is_foe_lit(light):
        caster = wizard("3,3", light=light, spells=(), is_wizard=True)
        fight = Fight(replace(HALL, is_dark=True), red=caster, red2=man("9,3"), blue=man("10,3", W))
        moved(moving_second(fight)).skirmish.change("red", light=3)
        return is_lit(fight.skirmish, at("10,3"))

    assert is_foe_lit(3) and not is_foe_lit(0)


def test_the_watcher_swims_within_reach_and_strikes():
    fight = moved(Fight(POOL, red=watcher("11,1", W, ma=12), blue=man("4,1")))
    assert choice(fight.calls("red")) == do.Strike("red", "blue")


def test_a_fighter_goes_to_the_shore_to_hack_at_the_watcher():
    fight = moved(
        moving_second(Fight(POOL, has_onlookers=False, red=man("1,1", dx=15), blue=watcher("7,1", W)))
    )
    assert choice(fight.calls("red")) == do.Strike("red", "blue")


def test_a_terror_shoves_a_foe_off_the_bridge():
    land = board(". . . C C C . .", ". . . = = = . .", ". . . C C C C .")
    fight = Fight(land, red=balrog("2,1"), blue=man("4,1", W))
    fight.match.play(choice(fight))
    assert choice(fight) == do.Shove("red", "blue")


def test_the_ring_is_put_on_only_when_a_foe_can_strike():
    def holds_guard(where):
        bearer = man("0,0", weapons="dagger", st=7, ma=0, abilities=("ring",))
        return moved(Fight(red=bearer, red2=man("0,6", ma=0), blue=man(where, W)))["red"].is_chosen

    assert holds_guard("4,0") and not holds_guard("19,3")


def test_a_loyal_figure_goes_to_the_ring_bearer():
    bearer, sam = man("2,1", st=7, ma=0, abilities=("ring",)), man("6,5", abilities=("loyal",))
    assert distance(moved(Fight(red=bearer, red2=sam, blue=man("19,3", W)))["red2"].hex, at("2,1")) == 1


def test_a_stone_is_thrown_at_the_foe_who_is_about_to_strike():
    slinger = man("2,3", weapons="sling", abilities=("distract",))
    fight = Fight(red=slinger, red2=man("7,3"), blue=man("8,3", W, armour="mail"), blue2=man("6,6", W))
    assert choice(fight.calls("red")) == do.Shoot("red", "blue")


def test_an_archer_goes_back_for_its_bow():
    fight = Fight(red=man("8,3", weapons="longbow dagger"), red2=man("12,3"), blue=man("19,3", W))
    fight.skirmish.change("red", weapon="dagger", carried=())
    fight.state.litter = (DroppedItem("longbow", at("4,3")),)
    assert distance(moved(fight)["red"].hex, at("4,3")) <= 1


@pytest.mark.parametrize(
    ("field", "foes"),
    [
        ("passage", "orc-soldier " * 6),
        ("wailing-stairs", "cave-troll orc-guard goblin-archer"),
        ("doors", "watcher"),
    ],
)
def test_captains_come_to_blows_on_a_battlefield_and_finish_in_time(field, foes):
    def group(ids, side, way):
        designs = enumerate(cast_designs()[id] for id in ids.split())
        return Group(
            [build_figure(made, ARMOURY, f"{side}{n}", side, Hex(0, 0)) for n, made in designs], way, True
        )

    path = Path(MAPS, "battlefields", f"{field}.tmx")
    arms = Arms(
        weapons=tuple(ARMOURY.weapons.values()),
        protections=tuple(ARMOURY.protections.values()),
        creature=cast_designs()["orc-soldier"],
    )
    heroes, sides = (
        group("aragorn legolas gimli sam", "red", "west"),
        [Side(id=id, name=id) for id in ("red", "blue")],
    )
    scenario = fight_on(
        build_battlefield(path.name, load_board(path)), arms, sides, heroes, [group(foes, "blue", "east")], 3
    )
    match = playing.play(Match.begin(RULES, scenario, 1), ("captain", "captain"), 1, turns=4)
    assert any(isinstance(event, ev.Struck) for step in match.history for event in step)
    assert playing.play(match, ("captain", "captain"), 1).position.state.turn < scenario.turns
