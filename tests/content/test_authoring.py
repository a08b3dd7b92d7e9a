"""`deeping new`, and what `deeping check` says of what an author then does to its files."""

import json
import re
import sys
from pathlib import Path, PureWindowsPath

import pytest
from msgspec.structs import replace

from game.cli import main
from game.content.errors import ContentError, Problem
from game.content.listing import listings
from game.content.new_scenario import write_scenario
from game.content.scenario_files import list_files
from game.content.scenarios import all_scenarios, load_scenario, path_of_scenario, read_scenario
from game.content.schema import ScenarioSchema
from game.content.skirmish.warnings import scenario_warnings
from game.content.tiled.objects import CLASSES
from game.content.toml_file import TomlFile
from game.content.warnings import warnings_for
from game.files import MAPS, BadFile
from game.rules.registry import find
from game.saves.format import read_game
from game.simulation import Series, report


@pytest.fixture
def fort():
    return write_scenario("Fort", "battle")


@pytest.fixture
def room():
    return write_scenario("Room", "skirmish")


@pytest.fixture
def run(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["deeping", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code

    return run


def change(path, *edits):
    text = path.read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, encoding="utf-8")


def paint(path, **cells):
    """Set hexes of a scenario's map, given as tile=[(column, row)]."""
    tiles = {"clear": 1, "rock": 8, "floor": 10, "wall": 14, "tower": 15, "culvert": 16}
    land = path.with_suffix(".tmx")
    data = re.search(r'"csv">\n(.*?)\n</data>', land.read_text(encoding="utf-8"), re.DOTALL)[1]
    rows = [line.strip(",").split(",") for line in data.split("\n")]
    for tile, hexes in cells.items():
        for col, row in hexes:
            rows[row][col] = str(tiles[tile])
    change(land, (data, ",\n".join(map(",".join, rows))))


def line_of(path, words):
    return next(n for n, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1) if words in line)


def problems(path):
    with pytest.raises(BadFile) as refused:
        load_scenario(path)
    return refused.value.problems


def warnings(path):
    return warnings_for(path, read_scenario(path))


# A new scenario


@pytest.mark.parametrize(("rules", "event_kind"), [("battle", "ladder_raised"), ("skirmish", "option_b")])
def test_a_new_scenario_is_listed_and_the_computer_plays_it(run, capsys, home, rules, event_kind):
    assert run("new", "Amon Sûl", "--rules", rules) == run("check", "amon-sûl") == 0
    assert capsys.readouterr().err == ""
    folder = home / "scenarios" / "amon-sûl"
    assert {path.suffix for path in folder.iterdir()} == {".toml", ".tmx", ".tsx", ".png", ".tiled-project"}
    project = json.loads((folder / "amon-sûl.tiled-project").read_text(encoding="utf-8"))
    assert {entry["name"] for entry in project["propertyTypes"]} == set(CLASSES.values())
    assert not load_scenario("amon-sûl").board.artwork
    played = report(Series(load_scenario("amon-sûl"), ("captain", "captain")), 0)
    assert played.outcome and played.counts[event_kind]


@pytest.mark.parametrize("name", ["../../out", "CON", "com¹", 'a"\\b $id', "C:\\x: y?.", "雪", "…", "[b]{0}"])
def test_a_name_stays_text_and_gives_a_safe_file_name(home, name):
    path = write_scenario(name, "skirmish")
    assert load_scenario(path).title == name
    assert path.parent.parent == home / "scenarios"
    assert not PureWindowsPath(path.name).is_reserved() and re.fullmatch(r"[\w-]+", path.stem)


@pytest.mark.parametrize("name", ["", " ", "x" * 81, "a\0b", "\udcff"])
def test_a_name_that_cannot_be_a_title_is_refused(home, name):
    with pytest.raises(BadFile, match="1 to 80 printable"):
        write_scenario(name, "battle")
    assert not home.exists()


def test_new_never_overwrites(fort):
    fort.write_text("mine", encoding="utf-8")
    notes = fort.parent.with_name("notes")
    notes.mkdir()
    for name in ("FORT", "Helm's Deep", "notes"):
        with pytest.raises(BadFile, match="is there already"):
            write_scenario(name, "skirmish")
    assert fort.read_text(encoding="utf-8") == "mine" and not [*notes.iterdir()]


def test_a_folder_that_cannot_be_written_is_told(home):
    home.write_text("a file", encoding="utf-8")
    with pytest.raises(BadFile, match="cannot be written"):
        write_scenario("Fort", "battle")


def test_units_weapons_and_foes_are_added_as_data(fort, room):
    [wardens] = [unit for unit in load_scenario(fort).units if unit.name == "Gate wardens"]
    skirmish = load_scenario(room)
    [chief] = [figure for figure in skirmish.figures if figure.name == "Orc chief"]
    assert (wardens.attack, wardens.armour, chief.st) == (4, 3, 13)
    assert str(skirmish.armoury.weapons[chief.weapon].damage) == "2d+1"


def test_the_guide_can_be_followed(fort):
    guide = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text(encoding="utf-8")
    paint(fort, tower=[(11, 6)])
    assert warnings(fort)[0].removeprefix("fort") in guide
    arch = '<object id="11" x="618" y="305"><polyline points="0,0 -3,32 27,45 53,29 55,0"/></object>'
    place = '<object id="12" name="The Beacon" x="643.93" y="325.46"><point/></object>'
    layers = (('name="Arch">', arch), ('name="Place">', place))
    change(fort.with_suffix(".tmx"), *((layer, layer + drawn) for layer, drawn in layers))
    fort.write_text(
        fort.read_text(encoding="utf-8") + re.search("```toml(.*?)```", guide, re.DOTALL)[1], encoding="utf-8"
    )
    assert warnings(fort) == [] and load_scenario(fort).units[-1].name == "Hill-troll"


def test_a_map_may_be_json(run, room):
    table = {"type": "map", "orientation": "hexagonal", "width": 14, "height": 9, "tilewidth": 56}
    table |= {"tileheight": 64, "hexsidelength": 32, "staggeraxis": "y", "staggerindex": "odd"}
    table["tilesets"] = [{"firstgid": 1, "source": "terrain.tsx"}]
    table["layers"] = [{"type": "tilelayer", "name": "Terrain", "width": 14, "height": 9, "data": [10] * 126}]
    room.with_suffix(".tmj").write_text(json.dumps(table), encoding="utf-8")
    door = '[[doors]]\nplace = "The Door"\nopen = true'
    change(room, ("room.tmx", "room.tmj"), (door, ""), ('area = "The passage"', ""))
    assert run("check", room, room.with_suffix(".tmj")) == run("inspect", room.with_suffix(".tmj")) == 0
    assert set(load_scenario(room).board.terrain.values()) == {"floor"}


# Problems


def test_every_problem_of_a_battle_is_told_at_once_with_its_line(run, capsys, fort):
    edits = {
        ("turns = 8", 'turns = "8"'): "Make it a whole number from 1 to 200.",
        ("nightfall =", "nightfal ="): "Unknown key `nightfal`. Did you mean `nightfall`?",
        ('"#2f6b40"', '"green"'): "Make it a colour",
        ('place = "The Hall"', 'place = "The Hal"'): "Did you mean 'The Hall'?",
        ('type = "uruk-hai"', "type = 5"): "`type` cannot be 5",
        ('"orc-archers"', '"orc-archer"'): "Did you mean 'orc-archers'?",
        ('"8,2"', '"80,2"'): "hex 80,2 is off the map",
        ('"7,6"', '"0,6"'): "cannot stand at 0,6, which is rock",
        ("armour = 3", "armour = 7"): "one of 0, 1, 2, 3, 4",
    }
    change(fort, *edits)
    assert run("check", fort) == 2
    messages = capsys.readouterr().err.splitlines()
    for line, ((_, new), words) in zip(messages, edits.items(), strict=True):
        assert line.startswith(f"Error: {fort}: line {line_of(fort, new)}: ") and words in line


def test_every_problem_of_a_skirmish_is_told_at_once_with_its_line(room):
    edits = {
        ('"The Door"', '"The Dor"'): "Did you mean 'The Door'?",
        ('"10,4"', '"7,4" '): "two figures stand at 7,4",
        ("turn = 3 ", "turn = 30"): "arrives on turn 30",
        ('"cleaver", "dagger"', '"cleaver", "dager"'): "Did you mean 'dagger'?",
        ('"leather"', '"lether"'): "Did you mean 'leather'?",
        ("st = 13  #", "sts = 13 #"): "Did you mean `st`?",
    }
    change(room, *edits)
    for problem, ((_, new), words) in zip(problems(room), edits.items(), strict=True):
        assert problem.startswith(f"line {line_of(room, new)}: ") and words in problem


def test_a_broken_map_hides_no_problem_that_can_be_seen_without_it(fort):
    change(fort, ('"ram"', '"rams"'), ("grade", "grad"))
    change(fort.with_suffix(".tmx"), ('name="The Hall" ', ""))
    unit, key, place = problems(fort)
    assert "Did you mean 'ram'?" in unit and "Did you mean `grade`?" in key
    assert place.startswith("fort.tmx: ") and 'layer "Place"' in place


def test_a_misspelt_property_of_a_unit_on_the_map_is_told_with_its_layer_and_hex(fort):
    unit = """<objectgroup id="20" name="Unit"><object id="30" name="orcs" x="308" y="128"><properties>
        <property name="side" value="orcs"/><property name="lader" value="true"/>
        </properties><point/></object></objectgroup></map>"""
    change(fort.with_suffix(".tmx"), ("</map>", unit))
    [problem] = problems(fort)
    assert all(
        words in problem for words in ("fort.tmx", 'layer "Unit"', "hex 5,2", "Did you mean `ladder`?")
    )


@pytest.mark.parametrize(
    ("new", "cure"),
    [
        ("map = “fort.tmx”", "straight quotes"),
        ('map = "maps\\castle.tmx"', "with /"),
        ("map = fort.tmx", "in quotes"),
        ('title = "Again"', "already in this table"),
        ("map = " + " " * 900_000 + "1,", "Mend that line"),
        ("map", "Mend that line"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_toml_is_told_with_its_line_and_cure(fort, new, cure):
    at = line_of(fort, "map = ")
    change(fort, ('map = "fort.tmx"', new))
    [problem] = problems(fort)
    assert problem.startswith(f"line {at}: ") and cure in problem


def test_a_heading_with_too_few_brackets_is_told_of_the_rest(fort):
    change(fort, ("[types.gate-wardens]", "[forces]"))
    [problem] = problems(fort)
    assert "double brackets" in problem


def test_a_key_added_at_the_end_is_sent_to_the_top(fort):
    change(fort, ('emblem = "hammer"', 'emblem = "hammer"\ndawn = 7'))
    [problem] = problems(fort)
    assert (
        problem.startswith(f"line {line_of(fort, 'dawn = 7')}: ") and "above the first [heading]" in problem
    )


def test_an_emblem_that_the_game_lacks_is_warned_of(fort):
    change(fort, ('"crown"', '"Crowns"'), ('"hammer"', '"kraken"'))
    badge, emblem = warnings(fort)
    assert badge.startswith(f"line {line_of(fort, 'Crowns')}: ") and badge.endswith("Did you mean 'crown'?")
    assert "There are: anvil, aragorn, axe" in emblem


def test_a_file_is_found_whatever_the_letter_case_of_its_name(fort):
    board = load_scenario(fort).board
    change(fort, ('"fort.tmx"', '"../FORT/Fort.TMX"'))
    assert load_scenario(fort).board == board


def test_lines_are_found_however_the_toml_is_laid_out(tmp_path):
    path = tmp_path / "odd.toml"
    lines = [
        'text = """', "[[a]] # \\\" '''", '"""', "[[a]]", "[[a]] # [", "[[a.b]]", "'c.d'.e = [ # ]",
        "1.5, { f = 1979-05-27 07:32:00 },", '"]",', "]",
    ]  # fmt: skip
    path.write_bytes("\r\n".join(lines).encode())
    inner = ("a", 1, "b", 0, "c.d", "e")
    places = [("a", 1, "missing"), inner, (*inner, 1, "f"), (*inner, 2)]
    messages = TomlFile.read(path).messages(Problem("x", at) for at in places)
    assert messages == ["line 5: x", "line 7: x", "line 8: x", "line 9: x"]


# Warnings


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.toml")), ids=lambda path: path.stem)
def test_no_bundled_scenario_has_a_warning(path):
    assert warnings(path) == []


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"tower": [(11, 6)]}, "fort.tmx: the tower at 11,6 has no way in"),
        ({"clear": [(13, 6)]}, "fort.tmx: the wall has a gap: troops can walk in from 13,6 to 12,6"),
        ({"clear": [(14, 4), (14, 5), (14, 6), (14, 7), (14, 8), (13, 8)]}, "can walk round to"),
        ({"wall": [(3, 3), (4, 3)]}, "the wall at 3,3 has no parapet"),
        ({"culvert": [(10, 6)]}, "the culvert at 10,6 leads nowhere"),
        ({"rock": [(7, 9)]}, "the objective 'The Hall' at 7,9 cannot be reached: it is on rock"),
        ({"rock": [(col, 8) for col in range(16)]}, "'The Hall' at 7,9 cannot be reached by The Besiegers"),
    ],
)
def test_a_slip_in_a_fortress_is_warned_of(fort, cells, words):
    paint(fort, **cells)
    [warning] = warnings(fort)
    assert words in warning


def test_a_ram_set_up_inside_the_keep_is_warned_of(fort):
    change(fort, ('at = ["8,2"]', 'at = ["7,8"]'))
    [warning] = warnings(fort)
    assert warning.startswith(f"line {line_of(fort, '7,8')}: ")
    assert "at 7,8 is outside the area 'The camp'" in warning


def test_a_unit_that_arrives_outside_its_area_is_warned_of(fort):
    change(fort, ('at = ["8,0"]', 'at = ["7,8"]'))
    [warning] = warnings(fort)
    assert "at 7,8 is outside the area 'The camp'" in warning


def test_a_figure_may_arrive_outside_its_area_but_not_start_there(room):
    change(room, ('at = ["1,4"]', 'at = ["8,4"]'))
    assert warnings(room) == []
    change(room, ("turn = 3 ", ""))
    [warning] = warnings(room)
    assert "at 8,4 is outside the area 'The passage'" in warning


def test_a_line_up_outside_its_sides_area_is_warned_of():
    arena = load_scenario("arena")
    first, second = arena.sides
    doubts = [*scenario_warnings(replace(arena, sides=(replace(first, area=second.area), second)))]
    assert len(doubts) == sum(figure.side == first.id for figure in arena.figures)
    assert all(f"is outside the area {second.area!r}" in doubt.words for doubt in doubts)


def test_a_parapet_that_stops_short_is_a_gap_in_the_map_alone_too(run, capsys, fort):
    change(fort.with_suffix(".tmx"), (" 532,-16 560,0", ""))
    assert run("check", fort.with_suffix(".tmx")) == 0
    assert "troops can walk in from 11,5 to 12,6" in capsys.readouterr().err


def test_an_army_with_no_siege_gear_reaches_nothing(fort):
    change(fort, ("ladder = true", ""))
    assert warnings(fort) == []
    change(fort, ('"ram"', '"troll"'), ("nightfall = 4", "nightfall = 9"))
    night, hall, gate, tower = warnings(fort)
    assert "nightfall is on turn 9, after the last" in night
    assert hall.startswith(f"line {line_of(fort, 'place = ')}: ")
    assert all("cannot be reached by The Besiegers" in warning for warning in (hall, gate, tower))


@pytest.mark.parametrize(
    ("cells", "edits", "words"),
    [
        ({"rock": [(4, 4), (5, 7)]}, [], "nobody of The Travellers can reach any enemy"),
        ({"floor": [(4, 3)]}, [], "the Door at 4,4 can be walked round by 4,3"),
        ({"floor": [(0, 0)]}, [('"7,4"', '"0,0"')], "Swordsman at 0,0 cannot reach any enemy"),
        ({}, [("open = true", "opens_from = 21")], "opens only after the last turn"),
        (
            {"rock": [(4, 4), (5, 7)]},
            [('badge = "staff"', 'exit = "The passage"')],
            "can reach the exit 'The passage'",
        ),
    ],
)
def test_a_slip_in_a_room_is_warned_of(room, cells, edits, words):
    paint(room, **cells)
    change(room, *edits)
    assert any(words in warning for warning in warnings(room)), warnings(room)


# Limits, and strangers' files


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("#" * 1_000_000, "larger than 1 MB"),
        ("x = " + "[" * 100_000, "nests more than 16 deep"),
        ("x = " + "{a=" * 17, "nests more than 16 deep"),
        ("a." * 100_000 + "a = 1", "nests more than 16 deep"),
        ("x = [" + "1," * 100_000 + "]", "more than 150,000 keys, values and signs"),
        (
            "".join(f'[types.t{n}]\nname = "T"\nclass = "E"\nmove = 1\n' for n in range(500)),
            "500 is the most",
        ),
        ("x = 0x" + "f" * 9000, "more than 200 letters"),
        ('[[forces]]\nside = "men"\ntype = "orcs"\nat = [' + '"1,1",' * 2000 + "]", "2,000 is the most"),
        ('[[objectives]]\nplace = "a"\npoints = 1\n' * 500, "at most 500"),
        ("".join(f"key{n} = 1\n" for n in range(5000)), "more than 100 problems"),
    ],
    ids=lambda text: text[:12],
)
def test_a_scenario_past_a_limit_is_refused(fort, more, words):
    fort.write_text(fort.read_text(encoding="utf-8") + more, encoding="utf-8")
    assert words in problems(fort)[-1]


@pytest.mark.parametrize("name", ["", "a\\u0000", "//elsewhere/share/x.tmx"])
def test_a_map_is_a_file_on_this_computer(fort, name):
    change(fort, ('map = "fort.tmx"', f'map = "{name}"'))
    [problem] = problems(fort)
    assert "is not the name of a file here" in problem


@pytest.mark.parametrize("id", ["..", "..\\..\\out", "C:out", "{0}%s"])
@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file")
def test_a_strangers_id_leads_no_save_astray(run, tmp_path, fort, id):
    path = fort.rename(fort.with_name(f"{id}.toml"))
    before, games = set(tmp_path.rglob("*")), tmp_path / "games"
    assert run("simulate", path, "--players", "random,random", "--stop-after", 2, "--save", games) == 0
    assert set(tmp_path.rglob("*")) - before == {games, games / f"{id}-0.json"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such file")
def test_a_scenario_whose_file_name_is_not_text_can_be_saved_and_reloaded(run, tmp_path, fort):
    path = fort.rename(fort.with_name("caf\udce9.toml"))
    assert run("simulate", path, "--players", "random,random", "--stop-after", 2, "--save", tmp_path) == 0
    [save] = tmp_path.glob("*.json")
    assert path_of_scenario(read_game(save).match.scenario.id) == path


def test_a_strangers_words_stay_words_and_lead_no_save_astray(run, tmp_path, home, fort):
    words = "../../{0.__class__}%s"
    change(fort, ('"Fort"', f'"{words}"'), ('"men"', f'"{words}"'), ('"crown"', f'"{words}"'))
    before, games = set(tmp_path.rglob("*")), tmp_path / "games"
    assert run("simulate", fort, "--players", "random,random", "--stop-after", 30, "--save", games) == 0
    assert set(tmp_path.rglob("*")) - before == {games, games / "fort-0.json"}
    assert json.loads((games / "fort-0.json").read_text(encoding="utf-8"))["about"]["title"] == words


# Scenarios that name other files


class ChainSchema(ScenarioSchema, kw_only=True):
    parts: tuple[str, ...]
    notes: str = ""


@pytest.fixture
def chain(monkeypatch, fort):
    """Writes scenarios that stand for their first part."""

    def build(id, schema, land, source):
        if schema.notes and not source.read_data(dict[str, int], schema.notes, dict):
            raise ContentError("it has no notes.")
        return [source.scenario(name) for name in schema.parts][0]  # noqa: RUF015

    def write(name, *parts, more=""):
        text = f'rules = "battle"\ntitle = "{name}"\nmap = "fort.tmx"\nparts = {list(parts)}\n{more}'
        (path := fort.with_name(f"{name}.toml")).write_text(
            text.replace('"battle"', '"chain"'), encoding="utf-8"
        )
        return path

    monkeypatch.setattr("game.content.scenario_files.MAPS", fort.parent / "none")
    reader = {"reader:SCHEMA": ChainSchema, "reader:build": build}
    monkeypatch.setattr("game.content.scenarios.listings", lambda: listings() | {"chain": None})
    monkeypatch.setattr(
        "game.content.scenarios.find",
        lambda layer, rules, path: reader[path] if rules == "chain" else find(layer, rules, path),
    )
    return write


def test_loops_and_long_chains_are_refused(chain):
    chain("b", "a.toml")
    assert "line 4: 'a.toml' leads back" in problems(chain("a", "b.toml"))[0]
    paths = [chain(f"n{n}", f"n{n - 1}.toml" if n else "fort.toml") for n in range(4)]
    assert load_scenario(paths[2]).title == "Fort"
    assert "more than 4 scenarios deep" in problems(paths[3])[0]
    assert [Path(error.path).stem for error in all_scenarios()[1]] == ["b", "a", "n0"]


def test_a_data_file_is_not_listed_and_its_problems_are_its_own(chain, fort):
    chain("whole", "fort.toml", more='notes = "notes.toml"')
    notes = fort.with_name("notes.toml")
    notes.write_text('a = 1\nb = "two"', encoding="utf-8")
    scenarios, [fault] = all_scenarios()
    assert (scenarios[-1].id, fault.path, fault.problem[:7]) == ("fort", notes, "line 2:")


def test_a_scenario_whose_id_is_taken_says_so(fort):
    fort.rename(fort.with_name("arena.toml"))
    assert "has the same name as" in list_files()[-1].fault.problem


# A file as the only argument


@pytest.fixture
def window(monkeypatch):
    opened = []
    monkeypatch.setattr("game.ui.window.main_loop.run", lambda *given: opened.append(given))
    return opened


def test_a_scenario_or_save_alone_opens(run, window, fort, tmp_path):
    run("simulate", fort, "--players", "random,random", "--stop-after", 2, "--save", tmp_path)
    assert run(fort) == run(tmp_path / "fort-0.json") == 0
    assert [(game.match.scenario.id, len(game.match.history)) for game, _ in window] == [
        ("fort", 0),
        ("fort", 2),
    ]


def test_with_nowhere_to_print_a_bad_file_is_told_in_the_window(run, window, monkeypatch):
    assert (run("lost.json"), window) == (2, [])
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert run("lost.json") == 2
    [(game, fault)] = window
    assert game is None and "cannot be read" in fault.problem
