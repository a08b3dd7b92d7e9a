"""Abilities, deeds, windows and choices in a scenario file."""

import shutil

import pytest

from game import api
from game.content.scenarios import load_scenario
from game.files import MAPS, BadFile


@pytest.fixture
def file(tmp_path):
    for name in ("great-gate.tmx", "terrain.tsx", "terrain.png"):
        shutil.copy(MAPS / name, tmp_path)
    return shutil.copy(MAPS / "great-gate.toml", tmp_path / "mine.toml")


def add(file, text):
    """Returns the number of the last line added."""
    whole = f"{file.read_text('utf-8')}\n{text}"
    file.write_text(whole, "utf-8")
    return len(whole.splitlines())


def force(type, *lines):
    return "\n".join(["[[forces]]", 'side = "gondor"', f'type = "{type}"', 'at = ["3,7"]', *lines])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (force("riders", 'abilities = ["chrage"]'), "charge"),
        (force("riders", 'abilities = ["shoring"]'), "give it to class A or B or FF"),
        (force("troll", 'abilities = ["catapult"]'), "needs `fire`"),
        (force("leader", 'deed = { name = "Boo", effect = "dismey" }'), "dismay"),
        (force("leader", 'deed = { name = "Boo", effect = "dismay", strength = 2 }'), "has no `strength`"),
        (force("riders", "turn = 3", "latest = 99"), "Bring it sooner"),
        (force("riders", "turn = 3", "roll = 4"), "Add `turn` and `latest`"),
        (force("riders", 'choice = "The nights"'), "The knights"),
        (
            '[types.tower]\nname = "Tower"\nclass = "B"\narmour = 1\nmove = 1\nabilities = ["siege-tower"]',
            "class D",
        ),
        ('[[story]]\nid = "x"\ntitle = "X"\ndeed = "Grond"', "piece with a deed"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_the_cure(file, text, words):
    line = add(file, text)
    with pytest.raises(BadFile) as refusal:
        load_scenario(file)
    assert f"line {line}:" in str(refusal.value)
    assert words in str(refusal.value)


def test_an_author_gives_abilities_to_a_fixed_engine_of_his_own(file):
    add(file, '[types.cauldron]\nname = "Cauldron"\nclass = "D"\narmour = 2\nmove = 0\nabilities = ["oil"]')
    add(file, force("cauldron", 'abilities = ["terror"]').replace("3,7", "6,5"))
    cauldron = api.new_game(file).position.state.units["cauldron-1"]
    assert (cauldron.abilities, cauldron.move) == (("oil", "terror"), 0)


def test_a_story_event_follows_a_deed():
    match, player = api.new_game("great-gate", 1), api.computer("captain", 1)
    while not {"words", "light"} & set(match.position.state.told):
        step = match.play(player.choose(match.view()))
    assert [event.kind for event in step[:2]] == ["deed_used", "story"]
