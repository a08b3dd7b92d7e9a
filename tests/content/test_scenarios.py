import shutil
from pathlib import Path

import pytest

from game.content.scenarios import all_scenarios, load_scenario
from game.files import BadFile
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import CLASS_NAMES

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def file(tmp_path):
    """A copy of the scenario that uses every key of format 1."""
    for name in ("format-1-battle.toml", "wall-example.tmx", "tiles-y.png"):
        shutil.copy(FIXTURES / name, tmp_path)
    land = tmp_path / "wall-example.tmx"
    objects = """<objectgroup id="3" name="things">
      <object id="20" type="place" name="The Yard" x="252" y="224"><point/></object>
      <object id="21" type="area" name="Outside" x="0" y="0" width="476" height="100"/>
      <object id="22" type="unit" name="Archers" x="168" y="176">
       <properties><property name="side" value="men"/></properties><point/>
      </object>
     </objectgroup></map>"""
    land.write_text(land.read_text(encoding="utf-8").replace("</map>", objects), encoding="utf-8")
    return tmp_path / "format-1-battle.toml"


def change(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_every_key_of_format_1_is_read(file):
    scenario = load_scenario(file)
    orcs, men = scenario.sides
    assert (scenario.id, scenario.title, scenario.turns) == ("format-1-battle", "Éomer’s Wall", 6)
    assert [scenario.light(turn) for turn in (1, 2, 5)] == ["dusk", "night", "dawn"]
    assert (orcs.stack, orcs.break_point, orcs.cunning, men.points, scenario.degrees) == (3, 30, 1, 4, (5, 9))
    [yard] = scenario.objectives
    assert (scenario.board.name(yard.hex), yard.points, yard.held_by) == ("4,4", 10, "men")

    uruk, second, slingers, chief, archers = scenario.units
    assert (uruk.id, second.id, uruk.area) == ("uruk-hai-1", "uruk-hai-2", "Outside")
    assert uruk.has_ladder and uruk.has_blasting_fire
    assert (slingers.kind, slingers.fire, slingers.range, slingers.arrives) == ("FF", 1, 2, 2)
    assert (chief.name, chief.grade, chief.emblem, chief.colour) == ("Éomer", 3, "helm", "#112233")
    assert (archers.side, scenario.board.name(archers.hex)) == ("men", "2,3")


def test_a_scenario_saved_by_notepad_is_the_same(file):
    clean = load_scenario(file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert load_scenario(file) == clean


def test_names_match_whatever_their_case_and_spaces(file):
    clean = load_scenario(file)
    change(file, 'type = "uruk-hai"', 'type = " Uruk-Hai"')
    change(file, 'place = "The Yard"', 'place = "the yard "')
    change(file, '"3,1"', '" 3, 1"')
    assert load_scenario(file) == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("turns = 6", "turns = ", "not valid TOML"),
        ("turns = 6", "turns = 0", "turns"),
        ("turns = 6", "", "Missing key `turns`"),
        ("ladder = true", "lader = true", "Unknown key `lader`"),
        ("format = 1", "format = 3", "format 3, and this game reads up to 2"),
        ('rules = "battle"', 'rules = "batle"', "Did you mean 'battle'?"),
        ('type = "uruk-hai"', 'type = "urukhai"', "Did you mean 'uruk-hai'?"),
        ('side = "orcs"', 'side = "elves"', "no side called 'elves'"),
        ('place = "The Yard"', 'place = "The Yards"', "Did you mean 'The Yard'?"),
        ('"3,1"', '"30,1"', "[[forces]] number 1: hex 30,1 is off the map"),
        ('"3,1"', '"north"', "'north' is not a hex"),
        ('"3,1"', '"2,3"', "both sides have units at 2,3"),
        ('"3,1"', '"4,1", "4,1", "4,1"', "the stack at 4,1 is illegal"),
        ('type = "uruk-hai"', 'type = "riders"', "only foot can carry"),
        ("turn = 2", "turn = 7", "arrives on turn 7"),
        ('id = "men"', 'id = "orcs"', "both sides have the id"),
        ("armour = 1", "armour = 0", "armour of 1 to 4"),
        ('colour = "#112233"', 'colour = "blue"', "colour"),
    ],
)
def test_a_slip_is_told_with_the_file_and_the_cause(file, old, new, cause):
    change(file, old, new)
    with pytest.raises(BadFile) as refused:
        load_scenario(file)
    assert str(file) in str(refused.value)
    assert cause in str(refused.value)


def test_a_missing_map_is_named(file):
    change(file, "wall-example.tmx", "lost.tmx")
    with pytest.raises(BadFile, match=r"lost\.tmx"):
        load_scenario(file)


def test_the_bundled_battles_open_and_use_every_class():
    scenarios, faults = all_scenarios()
    battles = [scenario for scenario in scenarios if isinstance(scenario, BattleScenario)]
    assert faults == []
    assert [battle.id for battle in battles] == [
        "deeping-wall",
        "helms-deep",
        "azanulbizar",
        "dimrill-gate",
        "dwarrowdelf",
        "great-gate",
        "minas-tirith",
    ]
    assert {unit.kind for battle in battles for unit in battle.units} == set(CLASS_NAMES)
