import shutil

import pytest

from game.content.scenarios import load_scenario
from game.content.stances.fighters import roster
from game.files import MAPS, BadFile
from game.rules.registry import rules_for

DUEL = """
rules = "stances"
title = "A duel"
map = "arena.tmx"
sides = [{ id = "a", name = "A" }, { id = "b", name = "B" }]
companies = [{ name = "Two", heroes = ["Gimli", "nali"], hurt = 3 }]
warbands = [{ name = "Wargs", foes = { warg = 2, cave-troll = 1 }, volleys = 1 }]

[roster]
weapons.pick = { name = "pick", kind = "axe", damage = 6, injury = 18, load = 3 }
heroes.nali = { name = "Náli", culture = "dwarf", strength = 5, heart = 4, wits = 5, weapon = "pick" }

[roster.foes.warg]
name = "Warg"
level = 3
endurance = 12
hate = 3
attack = { name = "fangs", rank = 3, damage = 4, injury = 14 }
"""


def duel(folder, old="", new=""):
    for name in ("arena.tmx", "terrain.tsx", "terrain.png"):
        shutil.copy(MAPS / name, folder)
    (folder / "duel.toml").write_text(DUEL.replace(old, new), encoding="utf-8")
    return load_scenario(folder / "duel.toml")


def test_a_hero_s_figures_follow_from_attributes_culture_and_gear():
    heroes = map(roster().hero, ("boromir", "gimli", "sam"))
    figures = [(hero.endurance, hero.hope, hero.parry, hero.protection, hero.load) for hero in heroes]
    assert figures == [(27, 12, 17, 2, 13), (29, 12, 14, 4, 11), (22, 17, 16, 1, 4)]


def test_a_scenario_adds_its_own_heroes_foes_and_gear_and_one_line_up_is_no_choice(tmp_path):
    scenario = duel(tmp_path)
    assert [(hero.endurance, hero.weapon.name) for hero in scenario.heroes] == [
        (26, "great axe"),
        (24, "pick"),
    ]
    assert [foe.name for foe in scenario.foes] == ["Warg 1", "Warg 2", "Cave-troll"]
    assert (scenario.volleys, rules_for(scenario).opening(scenario).state.phase) == (1, "stances")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Gimli"', '"Gimly"', "Did you mean 'gimli'"),
        ('"Gimli"', '"nali"', "listed twice"),
        ("warg = 2", "warg = 14", "holds 14"),
        ('weapon = "pick"', 'weapon = "bow"', "wrong hand"),
        ("strength = 5", "strength = 9", "strength"),
    ],
)
def test_a_slip_is_named(tmp_path, old, new, cause):
    with pytest.raises(BadFile, match=cause):
        duel(tmp_path, old, new)
