import shutil

import pytest

from game.content.scenarios import load_scenario
from game.files import MAPS, BadFile

SCENARIO, PLACES = "long-dark.toml", "moria/places.toml"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return shutil.copytree(MAPS, tmp_path_factory.mktemp("copy") / "maps")


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        (SCENARIO, '"legolas"', '"legolass"', "Did you mean 'legolas'"),
        (SCENARIO, '"legolas"', '"gimli"', "Gimli is listed twice"),
        (SCENARIO, 'exit = "Dimrill Gate"', "", "either an `exit`, or a `goal`"),
        (SCENARIO, '"Lair 2"', '"Lair two"', "no area on the map called 'Lair two'"),
        (SCENARIO, "{ balrog = 1 }", "{ balrog = 9, watcher = 9 }", "a fight holds 14"),
        (SCENARIO, '"mazarbul.toml"', '"arena.toml"', "whose first side has an exit"),
        (SCENARIO, '= "uruk"', '= "urk"', "Did you mean 'uruk'"),
        (PLACES, 'treasure = "book"', 'treasure = "bok"', "Did you mean 'book'"),
        (PLACES, 'places."West Gate"', 'places."Wet Gate"', "Did you mean 'West Gate'"),
        (PLACES, 'skill = "explore"', "", "give it a `skill`"),
    ],
)
def test_a_mistake_is_told_with_its_file_and_cure(folder, file, old, new, words):
    path = folder / file
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    try:
        with pytest.raises(BadFile, match=words) as fault:
            load_scenario(folder / SCENARIO)
    finally:
        path.write_text(text, encoding="utf-8")
    assert path.name in str(fault.value)


def test_each_of_balins_dwarves_has_both_sets_of_figures():
    halls = load_scenario(MAPS / "balin" / "halls.toml")
    assert [side.id for side in halls.sides] == ["dwarves", "orcs"]
    assert [halls.figures[hero.id].name for hero in halls.heroes] == [hero.name for hero in halls.heroes]
