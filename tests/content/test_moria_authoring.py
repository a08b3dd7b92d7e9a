"""What `check` tells the author of a stance fight, an expedition or a campaign."""

from random import Random

import pygame
import pytest

from game.content.battle.fortress_warnings import open_ground
from game.content.nearest_hex_search import NearestHex
from game.content.reachability import fast_steps
from game.content.scenarios import load_scenario, read_scenario
from game.content.warnings import warnings_for
from game.files import MAPS, BadFile
from game.rules.battle.terrain import Damage
from game.rules.hexes import Hex, distance

SIDES = 'sides = [{ id = "we", name = "We" }, { id = "they", name = "They" }]\n'
FIGHT = f"""rules = "stances"
title = "Fight"
map = "caves.tmx"
{SIDES}[[companies]]
name = "Two"
heroes = ["gimli", "ann"]
hurt = 0
[[warbands]]
name = "Orcs"
foes = {{ orc-soldier = 2 }}
[roster.heroes.ann]
name = "Ann"
strength = 4
heart = 4
wits = 4
weapon = "sword"
"""
DELVE = f"""rules = "expedition"
title = "Delve"
map = "caves.tmx"
places = "places.toml"
{SIDES}watches = 9
light = 9
start = "Door"
goal = 2
prizes = {{ Hall = 2 }}
heroes = ["gimli"]
purse = 5
lairs = ["Hall"]
[warbands.orcs]
name = "Orcs"
foes = {{ orc-soldier = 2 }}
cost = 2
"""
TALE = f"""rules = "campaign"
title = "Tale"
map = "caves.tmx"
{SIDES}[[parts]]
scenario = "fight.toml"
[[parts]]
scenario = "delve.toml"
[[endings]]
title = "Won"
words = "Won."
winner = "we"
when = [{{ won_by = "we" }}, {{ held = "Hall" }}]
[[endings]]
title = "Lost"
words = "Lost."
"""
ROOMS = "".join(
    f'<object type="place" name="{name}" x="{x}" y="32"><point/></object>'
    f'<object type="area" name="{name}" x="{x - 20}" y="12" width="40" height="40"/>'
    for name, x in (("Door", 28), ("Hall", 140), ("Vault", 252))
)
CAVES = f"""<map orientation="hexagonal" width="5" height="1" tilewidth="56" tileheight="64"
hexsidelength="32" staggeraxis="y" staggerindex="odd">
<tileset firstgid="1" name="t" tilewidth="56" tileheight="64" tilecount="2">
<tile id="0" type="floor"/><tile id="1" type="rock"/></tileset>
<layer name="terrain" width="5" height="1"><data encoding="csv">1,1,1,2,1</data></layer>
<objectgroup name="things">{ROOMS}</objectgroup></map>"""
FILES = {"fight.toml": FIGHT, "delve.toml": DELVE, "tale.toml": TALE, "caves.tmx": CAVES}
FILES["places.toml"] = "[places.Hall]\n[places.Vault]\n"


@pytest.fixture
def check(tmp_path):
    """The problems, or else the warnings, of one file, after some words are changed in any."""

    def check(name, **changes):
        for file, text in FILES.items():
            for old, new in changes.get(file.partition(".")[0], {}).items():
                assert old in text
                text = text.replace(old, new, 1)
            (tmp_path / file).write_text(text, encoding="utf-8")
        path = tmp_path / f"{name}.toml"
        try:
            return [f"warning: {warning}" for warning in warnings_for(path, read_scenario(path))]
        except BadFile as fault:
            return list(fault.problems)

    return check


def assert_told(messages, *beginnings):
    assert [message[: len(words)] for message, words in zip(messages, beginnings, strict=True)] == list(
        beginnings
    )


def test_sound_files_have_nothing_told(check):
    assert check("tale") == []


def test_an_expeditions_side_with_no_orders_is_told_its_aim(check, tmp_path):
    check("delve")
    company, _ = load_scenario(tmp_path / "delve.toml").sides
    assert company.orders == "Search and claim places worth 2 by the end of watch 9."


def test_heroes_and_foes_may_be_called_as_the_manual_calls_them(check):
    assert check("fight", fight={'"gimli"': '"Flói"', "orc-soldier": '"Orc Soldier"'}) == []


def test_skills_traits_and_cultures_match_in_any_letter_case(check, tmp_path):
    hero = {"wits = 4": 'wits = 4\nculture = "Dwarf"\nskills = { Awareness = 3 }'}
    hall = {"[places.Hall]": '[places.Hall]\ntraits = ["Lit"]\nsearch = { title = "Box", skill = "Scan" }'}
    assert check("tale", fight=hero, places=hall) == []
    ann = load_scenario(tmp_path / "fight.toml").heroes[1]
    assert (ann.culture, ann.skills.awareness) == ("dwarf", 3)
    site = load_scenario(tmp_path / "delve.toml").site["Hall"]
    assert (site.traits, site.search.skill) == (("lit",), "scan")


def test_a_misspelt_skill_gets_a_suggestion(check):
    messages = check("fight", fight={"wits = 4": "wits = 4\nskills = { stelth = 3 }"})
    assert messages == ["line 17: Unknown key `stelth`. Did you mean `stealth`?"]


def test_a_list_under_a_single_bracket_is_told_of_the_second(check):
    assert_told(
        check("fight", fight={"[[companies]]": "[companies]"}),
        "line 5: `companies` is a list of tables. Give its heading double brackets",
    )


def test_the_manuals_campaign_opens_from_any_folder(tmp_path):
    page = (MAPS.parent / "docs" / "campaign.md").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(page.split("```toml")[1].split("```")[0], encoding="utf-8")
    parts = read_scenario(tmp_path / "mine.toml").scenario.parts
    assert [part.scene.scenario.id for part in parts] == ["deeping-wall", "durins-bridge"]


def test_every_problem_of_a_stance_fight_is_told_with_its_line(check):
    slips = {
        '"gimli"': '"gimly", "ann"',
        "orc-soldier = 2": "ork = 9, elf = 9",
        '"sword"': '"bow"\nhelm = "hat"',
    }
    assert_told(
        check("fight", fight=slips),
        "line 7: there is no hero called 'gimly'. Did you mean 'gimli'?",
        "line 7: Ann is listed twice.",
        "line 11: there is no foe called 'ork'.",
        "line 11: there is no foe called 'elf'.",
        "line 11: Orcs has 18 foes",
        "line 17: Ann has a weapon in the wrong hand.",
        "line 18: there is no armour called 'hat'.",
    )


def test_every_problem_of_an_expedition_and_its_places_is_told(check):
    slips = {"goal = 2": "goal = 3", "gimli": "gimly", '["Hall"]': '["Hal"]'}
    assert_told(
        check("delve", delve=slips, places={"Vault": "Fault"}),
        "line 4: places.toml: line 2: there is no area on the map called 'Fault'.",
        "line 9: the goal is 3, and all the prizes are worth 2.",
        "line 11: there is no hero called 'gimly'.",
        "line 13: there is no area on the map called 'Hal'.",
    )


def test_a_slip_in_the_keys_of_places_hides_none_in_their_names(check):
    search = 'txet = ""\n[places.Fault.search]\ntitle = "Box"\ngain.decoy = "Hal"\ngain.treasure = "gem"'
    assert_told(
        check("delve", places={"[places.Vault]": search}),
        "line 4: places.toml: line 2: Unknown key `txet`.",
        "line 4: places.toml: line 3: there is no area on the map called 'Fault'.",
        "line 4: places.toml: line 5: there is no place called 'Hal'.",
        "line 4: places.toml: line 6: there is no treasure called 'gem'.",
    )


def test_a_file_with_an_endless_name_is_told_of_briefly(check):
    [problem] = check("delve", delve={"places.toml": "x" * 20_000})
    assert problem.startswith("line 4: ") and len(problem) < 400


def test_an_aim_that_is_out_of_reach_is_refused(check):
    assert_told(check("delve", delve={"goal = 2": 'exit = "Vault"'}), "line 9: no way leads from the start")
    assert_told(
        check("delve", delve={"Hall = 2": "Vault = 2"}), "line 9: the goal is 2, and the places within"
    )


def test_a_barred_way_is_told_with_the_other_problems_and_with_what_to_paint(check):
    way, hero = check("delve", delve={"goal = 2": 'exit = "Vault"', "gimli": "gimly"})
    assert "no way leads" in way and "floor" in way and "gimly" in hero


def test_a_part_named_by_its_id_and_a_change_without_a_side_are_told(check):
    carry = '"delve.toml"\ncarries = [{ words = "Oil.", light = 2 }]'
    assert_told(
        check("tale", tale={'"fight.toml"': '"fight"', '"delve.toml"': carry}),
        "line 6: 'fight' is not a file. Did you mean 'fight.toml'?",
        "line 9: this change is done to nobody. Add `side`",
    )


@pytest.mark.parametrize(("first", "second", "is_hidden"), [(1, 2, True), (2, 1, False)])
def test_an_ending_is_hidden_by_one_that_asks_for_fewer_wins(check, first, second, is_hidden):
    ending = f'[[endings]]\ntitle = "All"\nwords = "All."\nwhen = [{{ won_by = "we", times = {first} }}]\n'
    tale = {'won_by = "we"': f'won_by = "we", times = {second}', "[[endings]]": f"{ending}[[endings]]"}
    assert ["never reached" in message for message in check("tale", tale=tale)] == [True] * is_hidden


def test_every_problem_of_a_campaign_and_its_parts_is_told(check):
    assert_told(
        check(
            "tale", fight={"gimli": "gimly"}, delve={"light = 9": ""}, tale={'winner = "we"': 'winner = "us"'}
        ),
        "line 6: fight.toml: line 7: there is no hero",
        "line 8: delve.toml: Missing key `light`.",
        "line 12: there is no side called 'us'.",
    )


def test_a_campaign_has_its_own_warnings_and_those_of_its_parts(check):
    hidden = '[[endings]]\ntitle = "All"\nwords = "All."\nwhen = [{ held = "Hall" }]\n[[endings]]'
    delve = {
        "Hall = 2": "Hall = 2, Vault = 1",
        '["Hall"]': '["Vault"]',
        "cost = 2": "cost = 6\naquatic = true",
    }
    tale = {"[[endings]]": hidden, 'won_by = "we"': 'won_by = "we", times = 3'}
    assert_told(
        check("tale", fight={"hurt = 0": "hurt = 23"}, delve=delve, tale=tale),
        "warning: line 13: 'Won' is never reached, as 'All' fits first.",
        "warning: line 17: this never holds",
        "warning: fight.toml: line 8: Ann is so hurt",
        "warning: delve.toml: line 10: no way leads from the start to the prize 'Vault'.",
        "warning: delve.toml: line 13: no way leads from the lair 'Vault'",
        "warning: delve.toml: line 17: Orcs costs more than the purse holds.",
        "warning: delve.toml: line 18: Orcs has nowhere to rise.",
    )


def test_a_campaign_whose_pictures_would_not_fit_in_a_save_is_refused(check, tmp_path):
    pygame.image.save(
        pygame.image.frombytes(Random(0).randbytes(6_000_000), (2000, 1000), "RGB"), tmp_path / "a.png"
    )
    backdrop = {"</layer>": '</layer><imagelayer name="Art"><image source="a.png"/></imagelayer>'}
    assert check("fight", caves=backdrop) == []
    assert_told(check("tale", caves=backdrop), "comes to more than 16 MB with its parts")


def test_the_nearest_hex_is_the_first_that_measuring_each_would_find():
    random = Random(1)
    hexes = [Hex(random.randint(-12, 12), random.randint(-12, 12)) for _ in range(300)]
    nearest = NearestHex(hexes[:40])
    assert all(nearest.to(hex) == min(hexes[:40], key=lambda other: distance(hex, other)) for hex in hexes)


@pytest.mark.parametrize("on_foot", [True, False])
def test_the_short_cut_over_open_ground_takes_the_same_steps_as_the_rules(on_foot):
    ground = load_scenario("helms-deep").ground(Damage())

    def ways(hex):
        return [to for to, _ in ground.exits(hex, on_foot)]

    fast = fast_steps(open_ground(ground.board, on_foot), ways)
    assert all(fast(hex) == ways(hex) for hex in ground.terrain)
