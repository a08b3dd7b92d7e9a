from msgspec.structs import replace

from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.chronicle import Chronicler
from tests.rules.skirmish.fight import HIT, E, Fight, W, board, man, wizard


def story(fight, side="red"):
    return [(entry.text, entry.detail) for entry in fight.match.chronicle(side)]


def test_moves_make_one_line_and_a_blow_carries_what_came_of_it():
    fight = Fight(red=man("1,3"), red2=man("1,5"), blue=man("4,3", W, armour="cloth"))
    fight.do(do.Move, "red", "3,3")
    assert story(fight) == [("Red moved to 3,3.", "")]
    fight.do(do.Move, "red2", "2,5")
    fight.calls("red").do(do.Strike, "red", "blue", dice=(*HIT, 3, 3))
    assert story(fight) == [
        ("Red moved 2 figures.", ""),
        (
            "Red struck at Blue with the broadsword.",
            "Needed 12, rolled 8: a hit. Blue took 5 damage (1 stopped). Blue was shaken.",
        ),
    ]


def test_a_death_is_told_in_the_headline_without_what_the_dead_let_fall():
    fight = Fight(red=man("2,3"), blue=man("3,3", W, st=8)).calls("red")
    fight.do(do.Strike, "red", "blue", dice=(*HIT, 6, 6))
    assert story(fight)[0] == (
        "Red struck at Blue with the broadsword. Blue was killed.",
        "Needed 12, rolled 8: a hit. Blue took 12 damage.",
    )


def test_those_that_a_shot_passes_are_named_together():
    fight = Fight(red=man("1,3", E, "longbow"), red2=man("2,3"), red3=man("3,3"), blue=man("6,3", W))
    fight.calls("red").do(do.Shoot, "red", "blue", dice=(*HIT, *HIT, *HIT, 1))
    assert story(fight)[0][1].startswith("It passed Red2 and Red3. Needed")


def test_getting_out_takes_one_line():
    land = board(". . . . . .", areas={"Out": "0,0"})
    fight = Fight(land, terms={"red_exit": "Out", "must_escape": 2}, red=man("1,0"), blue=man("5,0"))
    fight.do(do.Move, "red", "0,0")
    assert story(fight) == [("Red got out.", "")]


def test_an_article_is_capital_only_at_the_start_of_a_sentence():
    chronicler = Chronicler(Fight(red=man("2,3"), blue=man("3,3", W)).match.scenario)
    chronicler.figures["blue"] = replace(chronicler.figures["blue"], name="The Balrog")
    chronicler.figures["red"] = replace(chronicler.figures["red"], name="The Troll")
    [entry] = chronicler.write([ev.Pushed("red", "blue")])
    assert entry.text == "The Troll pressed the Balrog to retreat."


def test_each_side_reads_its_own_story_of_a_spell():
    fight = Fight(red=wizard("1,3"), blue=man("9,3")).calls("red")
    fight.do(do.Cast, "red", "illusion", "", "3,3", dice=HIT)
    assert story(fight) == [("Red cast Illusion.", "Needed 12, rolled 8. Wolf 1 appeared. Red spent 2 ST.")]
    assert story(fight, "blue") == [("Red cast a spell.", "Needed 12, rolled 8. Wolf 1 appeared.")]
