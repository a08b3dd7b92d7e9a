import shutil
from pathlib import Path

import pytest

from game.content.scenarios import load_scenario
from game.files import MAPS, BadFile
from game.rules.expedition import actions as do
from tests.rules.expedition.positions import ExpeditionGame

SCENARIO, PLACES, DECK = "long-dark.toml", "moria/places.toml", "moria/encounters.toml"
STAIR = "battlefields/stair.tmx"
SET_PIECE = 'battlefields = {{ "West Gate" = "{}" }}'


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
        (SCENARIO, "falls = 3", SET_PIECE.format("arena.toml"), "whose first side has an exit"),
        (SCENARIO, "falls = 3", 'figures = { orc-guard = "urk" }', "Did you mean 'uruk'"),
        (SCENARIO, "falls = 3", "falls = 13", r"line \d+.*12"),
        (SCENARIO, '"boromir"', '"frodo"', "Frodo is listed twice"),
        (SCENARIO, 'vital = ["frodo"]', 'vital = ["sam"]', "no hero in `heroes` called 'sam'"),
        (SCENARIO, '"rope"', '"roap"', "Did you mean 'rope'"),
        (SCENARIO, '"Outside the Doors"', '"Lair 1"', "shuts all of 'Lair 1'"),
        (DECK, 'needs = "cloaks"', 'needs = "cloak"', r"line \d+.*Did you mean 'cloaks'"),
        (DECK, 'hero = "sam"', 'hero = "samm"', "Did you mean 'sam'"),
        (DECK, '["West Gate"]', '["West Gat"]', "Did you mean 'West Gate'"),
        (DECK, 'label = "Jump it"', 'label = "Jump it"\nneeds = "rope"', "first choice must always be open"),
        (DECK, 'label = "Jump it"', f'label = "{"Jump " * 9}"', "40"),
        (PLACES, "stair = [", "stairs = [", "Did you mean 'stair'"),
        (STAIR, "The west way", "The way", "no area called 'The west way'. Draw one"),
        (PLACES, 'rumour = "The guard', 'search = { title = "T" }\nrumour = "The guard', "and not both"),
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


def test_a_stored_expedition_keeps_its_set_pieces():
    scenario = load_scenario(Path(__file__).parents[1] / "fixtures/scenarios/format-1/long-dark.toml")
    hex = scenario.main_hex("Durin's Bridge")
    game = ExpeditionGame(hex, ("balrog", scenario.ground.exits[hex][-1]), scenario=scenario, phase="shadow")
    game.play(do.Prowl("b1", hex))
    game.play(do.GiveBattle(on_map=True))
    fight = game.position.inner.scenario
    assert (fight.id, fight.roster["balrog-1"].st, len(scenario.hazards)) == ("durins-bridge", 60, 3)
