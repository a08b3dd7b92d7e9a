"""Buying an army: the lists, the computer's choice, and what a bought army does to a battle."""

import json
from collections import Counter
from functools import cache

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from game import api
from game.cli import deeping
from game.content.battle.armies.advice import doubts
from game.content.battle.armies.allowance import allowance
from game.content.battle.armies.buying import buy, doctrines, fitted
from game.content.battle.armies.counters import purchase_like, units_of
from game.content.battle.armies.lists import people, people_ids
from game.content.battle.armies.muster import with_army, with_computer_army, with_units
from game.content.battle.armies.prices import cost_of
from game.content.battle.armies.task import Task
from game.content.scenarios import load_scenario
from game.files import ASSETS, MAPS
from game.rules.battle.rules import RULES
from game.rules.story_entries import Points
from game.saves.kept_armies import ARMIES, KeptArmies, KeptArmy

BATTLES = [
    "deeping-wall",
    "helms-deep",
    "azanulbizar",
    "dimrill-gate",
    "dwarrowdelf",
    "great-gate",
    "minas-tirith",
]
battle = cache(load_scenario)


def units(scenario, side):
    return [unit for unit in scenario.units if unit.side == side]


@pytest.mark.parametrize("id", people_ids())
def test_the_computer_spends_nearly_all_in_several_ways_and_on_nothing_useless(id):
    listed = people(id)
    for role in doctrines():
        task = Task(role, has_gate=False)
        bought = [buy(listed, 400, task, seed) for seed in range(4)]
        assert len({doctrine.name for doctrine, _ in bought}) >= 3
        assert len({str(army) for _, army in bought}) >= len({doctrine.name for doctrine, _ in bought})
        for _, army in bought:
            counters = units_of(listed, army)
            assert 385 <= listed.cost(army) == sum(map(cost_of, counters)) <= 400
            assert purchase_like(listed, counters) == army
            assert not any(task.why_useless(listed.items[item]) for item in army)
            assert ("ladders" in army) == (role == "besieger")


def test_every_emblem_and_every_arm_of_a_doctrine_exists():
    items = [item for id in people_ids() for item in people(id).items.values()]
    pictures = {path.stem for folder in ("emblems", "portraits") for path in (ASSETS / folder).iterdir()}
    assert {getattr(item, "unit", item).emblem for item in items} <= pictures
    named = {arm for options in doctrines().values() for doctrine in options for arm in doctrine.shares}
    assert named <= {item.arm for item in items}


def test_an_army_is_topped_up_without_selling_what_it_had():
    army = buy(people("rohan"), 300, Task("garrison"), 1, {"spearmen": 3, "riders": 1}).army
    assert army["spearmen"] >= 3 and army["riders"] == 1 and 285 <= people("rohan").cost(army) <= 300


@pytest.mark.parametrize("name", BATTLES)
def test_both_sides_of_every_battle_can_buy_and_the_story_keeps_its_leaders(name):
    usual = scenario = battle(name)
    for side in usual.enemies:
        scenario = with_computer_army(scenario, side, 3)
    RULES.restore(scenario, RULES.opening(scenario).state)
    assert not scenario.choices
    named = {entry.name for entry in usual.story} | {entry.alive for entry in usual.story}
    leaders = Counter(unit.name for unit in scenario.units if unit.is_leader)
    assert all(leaders[unit.name] == 1 for unit in usual.units if unit.is_leader and unit.name in named)
    assert all(unit.hex in scenario.board.area(unit.area) for unit in scenario.units if unit.area)


def test_waves_keep_their_share_of_the_points_and_the_relief_comes_as_written():
    usual = battle("helms-deep")
    allowed = allowance(usual, "isengard")
    scenario = with_army(usual, "isengard", fitted(*allowed[:3], {"uruk-hai": 10, "ladders": 1}))
    for turn in (0, 2, 5):
        before, after = (
            sum(cost_of(unit) for unit in units(one, "isengard") if unit.arrives == turn)
            for one in (usual, scenario)
        )
        assert abs(after - before) < 50
    assert sum(unit.has_ladder for unit in scenario.units if not unit.arrives) >= 4
    relief = [unit for unit in usual.units if unit.arrives == 11]
    assert [unit for unit in with_army(usual, "rohan", {"archers": 3}).units if unit.arrives == 11] == relief


def test_every_wave_has_some_of_each_kind():
    usual = battle("minas-tirith")
    army = fitted(*allowance(usual, "mordor")[:3], {"uruks": 1, "orc-archers": 1})
    bought = units(with_army(usual, "mordor", army), "mordor")
    for turn in (0, 2, 3, 4):
        wave = [unit.is_archer for unit in bought if unit.arrives == turn]
        assert len(wave) / 4 <= sum(wave) <= len(wave) * 3 / 4


def test_the_break_point_and_the_story_of_losses_keep_their_share_of_the_worth():
    usual = battle("deeping-wall")
    scenario = with_army(usual, "rohan", {"spearmen": 4})
    assert [sum(unit.worth for unit in units(one, "rohan")) for one in (usual, scenario)] == [50, 26]
    assert (usual.side("rohan").break_point, scenario.side("rohan").break_point) == (46, 24)
    assert (usual.story_by_id["thin"].number, scenario.story_by_id["thin"].number) == (24, 12)
    assert scenario.side("isengard") == usual.side("isengard")


def test_troops_that_must_survive_or_whose_fall_scores_are_not_for_sale():
    usual = battle("great-gate")
    story = [
        replace(entry, points=Points("gondor", 5)) if entry.name == "Grond" else entry
        for entry in usual.story
    ]
    marked = [
        replace(unit, must_survive=unit.name == "Siege tower" and not unit.choice) for unit in usual.units
    ]
    allowed = allowance(replace(usual, story=tuple(story), units=tuple(marked)), "mordor")
    assert {unit.name for unit in allowed.kept} == {"Grond", "Siege tower", "The Witch-king"}
    assert allowed.points < allowance(usual, "mordor").points


def test_riders_stand_behind_the_wall_and_too_many_are_refused():
    usual = battle("deeping-wall")
    riders = [unit for unit in with_army(usual, "rohan", {"riders": 3}).units if unit.kind == "C"]
    assert len(riders) == 3 and all(usual.board.layout.cell(unit.hex)[1] > 6 for unit in riders)
    with pytest.raises(api.Refusal, match="no room"):
        with_units(usual, "rohan", units_of(people("rohan"), {"riders": 200}), "")


@pytest.mark.parametrize(
    ("army", "words"),
    [
        ({"guards": 20}, "points too much"),
        ({"troll": 1}, "has no 'troll'"),
        ({"guards": -1}, "whole number"),
        ({"guards": 1.5}, "whole number"),
        ({"captain": 1}, "no troops"),
        ({"guards": 1, "gamling": 1}, "Gamling is in this battle already"),
        ({"guards": 1, "gimli": 2}, "only one Gimli"),
        ({"guards": 1, "riders": 1, "oil": 2}, "1 more than there are foot"),
        ("compter", "An army is 'computer'"),
    ],
)
def test_a_wrong_army_is_refused_in_words(army, words):
    with pytest.raises(api.Refusal, match=words):
        api.new_game("deeping-wall", armies={"rohan": army})


def test_a_siege_tower_is_of_no_use_where_it_cannot_roll_to_the_wall():
    usual, tower = battle("great-gate"), people("mordor").items["siege-tower"]
    before_the_wall = [side.between[0] for side in usual.board.hexsides if side.kind == "parapet"]
    rough = replace(usual, board=usual.board.with_terrain(before_the_wall, "rubble"))
    assert not allowance(usual, "mordor").task.why_useless(tower)
    assert allowance(rough, "mordor").task.why_useless(tower)


def test_an_unwise_army_is_told_why():
    allowed, army = allowance(battle("deeping-wall"), "isengard"), {"orcs": 3, "ram": 1}
    found = list(doubts(allowed, army, units_of(allowed.people, army)))
    assert found[0].startswith("No way over the wall") and "no gate" in found[1] and "unspent" in found[2]


def test_a_game_with_bought_armies_saves_loads_and_goes_on_alike(tmp_path):
    armies = {"mordor": "computer", "gondor": {"trebuchet": 1, "guards": 4, "oil": 2, "boromir": 1}}
    match, player = api.new_game("great-gate", 2, armies), api.computer("recruit")
    for _ in range(40):
        match.play(player.choose(match.view()))
    api.save(match, tmp_path / "game.json")
    loaded = api.load(tmp_path / "game.json")
    assert loaded.scenario == match.scenario and loaded.position.state == match.position.state
    action = player.choose(match.view())
    assert loaded.play(action) == match.play(action)


def test_an_unknown_people_is_refused_with_its_line(tmp_path):
    path = tmp_path / "wall.toml"
    path.write_text(
        (MAPS / "deeping-wall.toml").read_text("utf-8").replace('people = "rohan"', 'people = "rohn"'),
        "utf-8",
    )
    with pytest.raises(api.BadFile, match=r"line \d+.*Did you mean 'rohan'"):
        load_scenario(path)


def test_simulate_takes_a_kept_army_or_the_computers(tmp_path):
    ARMIES.write(KeptArmies(armies=(KeptArmy("Old guard", "rohan", {"guards": 3}),)))
    command = ["simulate", "deeping-wall", "--players", "random,random", "--stop-after", "0", "--army"]
    CliRunner().invoke(
        deeping, [*command, "rohan=old guard", "--army", "isengard=computer", "--save", tmp_path]
    )
    scenario = json.loads((tmp_path / "deeping-wall-0.json").read_text("utf-8"))["scenario"]
    assert all(side["army_name"] for side in scenario["sides"])
    assert [unit["name"] for unit in scenario["units"] if unit["side"] == "rohan"] == [
        "Gamling",
        *["Guards"] * 3,
    ]
    refused = CliRunner().invoke(deeping, [*command, "rohan=old gaurd"])
    assert refused.exit_code == 2 and "Did you mean 'Old guard'" in refused.output
