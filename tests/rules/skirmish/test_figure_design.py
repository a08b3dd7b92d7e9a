import msgspec
import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.content.skirmish.figure_types import stock_armoury
from game.rules.refusals import Refusal
from game.rules.skirmish.figure_design import RACES, Design, faults
from game.rules.skirmish.line_up import with_line_up
from game.rules.skirmish.spells import SPELLS
from tests.harness import Trial

HERO = Design(name="Hero", st=12, dx=12, iq=8, weapons=("broadsword",))


def test_the_races():
    found = {id: race[1:] for id, race in RACES.items() if id != "orc"}
    assert found == {
        "man": (8, 8, 8, 32), "dwarf": (10, 6, 8, 32), "elf": (6, 10, 8, 32),
        "hobbit": (4, 12, 8, 30), "goblin": (6, 8, 10, 32),
    }  # fmt: skip


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"dx": 13}, "33 points"),
        ({"race": "hobbit"}, "the most is 30"),
        ({"iq": 7}, "IQ 8 or more"),
        ({"race": "ent"}, "no race"),
        ({"name": " "}, "needs a name"),
        ({"weapons": ("battleaxe",)}, "needs ST 15"),
        ({"weapons": ("laser",)}, "no weapon"),
        ({"weapons": ("fangs",)}, "Only a beast"),
        ({"weapons": ("staff",)}, "Only a wizard"),
        ({"weapons": ("dagger",) * 4}, "at most 3"),
        ({"weapons": ("spear",), "shield": "small-shield"}, "both hands"),
        ({"armour": "small-shield"}, "no armour"),
        ({"spells": ("trip",)}, "needs IQ 10"),
        ({"spells": ("fist", "fist")}, "twice"),
        ({"hide": 3}, "cannot buy"),
    ],
)
def test_each_fault_of_a_design(changes, words):
    [fault] = faults(replace(HERO, **changes), stock_armoury())
    assert words in fault


def test_all_faults_are_listed_at_once():
    found = faults(replace(HERO, st=7, dx=20, spells=tuple(SPELLS)), stock_armoury())
    assert all(
        any(words in fault for fault in found) for words in ("ST 8", "35 points", "ST 12", "at most 8 spells")
    )


def test_a_design_can_be_stored():
    assert msgspec.json.decode(msgspec.json.encode(HERO), type=Design) == HERO


def test_a_line_up_stands_in_its_area_and_can_be_played():
    arena = load_scenario("arena")
    own = with_line_up(with_line_up(arena, "east", [HERO] * 8), "west", arena.ready_made[:2])
    east = [figure for figure in own.figures if figure.side == "east"]
    assert [figure.name for figure in east] == [f"Hero {n}" for n in range(1, 9)]
    assert len({figure.hex for figure in east} & set(arena.board.area("East"))) == 8
    Trial(own, 0, audit_every=10).run(stop_after=120)


@pytest.mark.parametrize(
    ("id", "side", "designs", "words"),
    [
        ("mazarbul", "company", [HERO], "its own figures"),
        ("arena", "north", [HERO], "no side"),
        ("arena", "west", [], "1 to 8"),
        ("arena", "west", [HERO] * 9, "1 to 8"),
        ("arena", "west", [replace(HERO, dx=20)], "Hero: .*points"),
    ],
)
def test_a_bad_line_up_is_refused(id, side, designs, words):
    with pytest.raises(Refusal, match=words):
        with_line_up(load_scenario(id), side, designs)
