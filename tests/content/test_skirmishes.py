import shutil

import pytest

from game.content.scenarios import load_scenario
from game.content.skirmish.figure_types import stock_armoury
from game.files import MAPS, BadFile
from game.simulation import Series, report, summary

FIGHTS = ("mazarbul", "durins-bridge", "arena")
SMALLEST = """
rules = "skirmish"
title = "Trial"
map = "mazarbul.tmx"
turns = 5
sides = [{ id = "a", name = "A" }, { id = "b", name = "B" }]

[[forces]]
side = "a"
type = "swordsman"
at = ["7,5"]

[[forces]]
side = "b"
type = "orc"
at = ["5,5", "6,5"]
"""


@pytest.fixture
def load(tmp_path):
    for name in ("mazarbul.tmx", "terrain.tsx", "terrain.png"):
        shutil.copy(MAPS / name, tmp_path)

    def load(text):
        (tmp_path / "trial.toml").write_text(text, encoding="utf-8")
        return load_scenario(tmp_path / "trial.toml")

    return load


def test_the_weapons():
    found = {
        id: f"{weapon.damage} {weapon.st}"
        + " pole" * (weapon.kind == "pole")
        + " throws" * weapon.can_be_thrown
        for id, weapon in stock_armoury(1).weapons.items()
    }
    assert found == {
        "dagger": "1d-1 0 throws", "club": "1d 9 throws", "hammer": "1d+1 10 throws", "scimitar": "2d-2 10",
        "shortsword": "2d-1 11", "mace": "2d-1 11", "small-axe": "1d+2 11 throws", "broadsword": "2d 12",
        "morningstar": "2d+1 13", "two-handed-sword": "3d-1 14", "battleaxe": "3d 15", "staff": "1d 0",
        "javelin": "1d-1 9 pole throws", "spear": "1d+1 11 pole throws", "halberd": "2d 13 pole",
        "sling": "1d-2 0", "small-bow": "1d-1 9", "horse-bow": "1d 10", "longbow": "1d+2 11",
        "light-crossbow": "2d 12", "heavy-crossbow": "3d 15", "fangs": "1d+1 0", "troll-club": "3d+3 0",
    }  # fmt: skip


def test_the_protections():
    assert {id: (worn.stops, worn.dx, worn.ma) for id, worn in stock_armoury(1).protections.items()} == {
        "cloth": (1, -1, 10), "leather": (2, -2, 8), "mail": (3, -3, 6), "half-plate": (4, -4, 6),
        "plate": (5, -5, 6), "small-shield": (1, 0, None), "large-shield": (2, -1, None),
    }  # fmt: skip


@pytest.mark.parametrize("id", FIGHTS)
def test_the_words_of_a_fight_fit_the_picker(id):
    scenario = load_scenario(id)
    assert len(scenario.summary) < 45 and len(scenario.briefing) < 550
    assert all(len(side.orders) < 170 for side in scenario.sides)
    assert scenario.allows_designs == (id == "arena")


def test_both_sides_of_the_arena_can_use_every_option():
    arena = load_scenario("arena")
    for side in arena.sides:
        own = [figure for figure in arena.figures if figure.side == side.id]
        kinds = {arena.armoury.weapons[id].kind for figure in own for id in (figure.weapon, *figure.carried)}
        assert (
            {"pole", "dagger"} <= kinds
            and kinds & {"bow", "crossbow"}
            and any(figure.is_wizard for figure in own)
        )


def test_random_games_of_the_arena_count_all_22_options():
    arena, wanted = load_scenario("arena"), {f"option_{letter}" for letter in "abcdefghijklmnopqrstuv"}
    games = [report(Series(arena, ("random", "random"), stop_after=1), 0)]
    assert wanted <= summary(arena, games, 0)["counts"].keys()
    while len(games) <= 60 and not wanted <= {kind for game in games for kind in game.counts}:
        games.append(report(Series(arena, ("random", "random")), len(games)))
    assert all(summary(arena, games, 0)["counts"][kind] for kind in wanted)


def test_namesakes_are_numbered_and_face_the_enemy(load):
    found = [(figure.id, figure.name, figure.facing) for figure in load(SMALLEST).figures]
    assert found == [("swordsman-1", "Swordsman", 3), ("orc-1", "Orc 1", 0), ("orc-2", "Orc 2", 0)]
    assert load(SMALLEST + 'faces = "0,5"').figures[1].facing == 3


def test_a_scenario_adds_arms_and_types_of_its_own(load):
    scenario = load(
        SMALLEST.replace('"orc"', '"ogre"')
        + """
        [weapons]
        maul = { name = "maul", damage = "3d+1", st = 18, hands = 2 }
        [armour]
        bones = { name = "bone armour", stops = 2, dx = -1, ma = 7 }
        [types]
        ogre = { name = "Ogre", st = 20, dx = 9, iq = 6, weapons = ["Maul"], armour = "bones" }
        """
    )
    ogre = scenario.figures[-1]
    assert (str(scenario.armoury.weapons[ogre.weapon].damage), ogre.ma) == ("3d+1", 7)


def test_doors_are_named_by_places_and_more_than_half_must_escape(load):
    text = SMALLEST.replace('name = "B"', 'name = "B", exit = "the east stair"')
    scenario = load(text + '[[doors]]\nplace = "The East Door"\nopens_from = 3')
    assert [(doorway.name, doorway.opens_from) for doorway in scenario.doorways] == [
        ("The door", 0),
        ("The East Door", 3),
    ]
    assert (scenario.sides[1].exit, scenario.sides[1].must_escape) == ("The east stair", 2)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"orc"', '"ork"', "number 2: there is no figure type called 'ork'"),
        ('"6,5"', '"5,5"', "two figures stand at 5,5"),
        ('"6,5"', '"0,0"', "cannot stand at 0,0, which is rock"),
        ('side = "b"', 'side = "a"', "'b' has no figures"),
        ('id = "b"', 'id = "A"', "both sides have the id"),
        ('type = "orc"', 'type = "orc"\nturn = 6', "arrives on turn 6"),
        ('type = "orc"', 'type = "orc"\narea = "Attic"', "no area on the map"),
        ('name = "B"', 'name = "B", must_escape = 1', "Give it an exit"),
        (" }", ', exit = "The east stair" }', "only one may"),
        ("turns = 5", "turns = 5\ndesigns = true", "needs an area"),
        ("turns = 5", 'turns = 5\ndoors = [{ place = "The Tomb" }]', "no door at 'The Tomb'"),
        ("turns = 5", 'turns = 5\nweapons.x = { name = "x", damage = "lots" }', "damage"),
        ("turns = 5", 'turns = 5\nweapons.mail = { name = "x", damage = "1d" }', "both a weapon and"),
        (
            "turns = 5",
            'turns = 5\ntypes.x = { name = "X", st = 8, dx = 8, iq = 8, weapons = ["mace"] }',
            "ST 11",
        ),
    ],
)
def test_a_mistake_is_named(load, old, new, words):
    with pytest.raises(BadFile, match=words):
        load(SMALLEST.replace(old, new))


def with_side(keys):
    return SMALLEST.replace('name = "A" }', f'name = "A", {keys} }}')


def test_a_side_may_deploy_and_retreat_and_a_fight_may_be_dark(load):
    keys = 'deploys = true, area = "The east stair", retreat = "The west passage"'
    scenario = load("dark = true" + with_side(keys))
    assert scenario.sides[0].deploys
    assert scenario.retreats["a"] == scenario.board.area("The west passage")
    assert scenario.board.is_dark


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (with_side("deploys = true"), "line 6.*Give it an `area`"),
        (with_side('retreat = "The west pasage"'), "line 6.*The west passage"),
        (with_side('retreat = "The east stair", exit = "The east stair"'), "Give the retreat another area"),
        ("format = 2" + SMALLEST.replace('"orc"', '"watcher"'), "an aquatic figure needs water"),
        (SMALLEST + '[weapons.arm]\nname = "arm"\ndamage = "1d"\nreach = 2', "Only a natural weapon"),
        (SMALLEST + '[weapons.arm]\nname = "arm"\ndamage = "1d"\nkind = "natural"\nblows = 9', "blows.*4"),
    ],
)
def test_bad_ground_keys_are_refused_with_their_cure(load, text, words):
    with pytest.raises(BadFile, match=words):
        load(text)
