from game.rules.skirmish import actions as do
from tests.rules.skirmish.fight import HIT, Fight, W, man, wizard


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


def test_each_side_reads_its_own_story_of_a_spell():
    fight = Fight(red=wizard("1,3"), blue=man("9,3")).calls("red")
    fight.do(do.Cast, "red", "illusion", "", "3,3", dice=HIT)
    assert story(fight) == [("Red cast Illusion.", "Needed 12, rolled 8. Wolf 1 appeared. Red spent 2 ST.")]
    assert story(fight, "blue") == [("Red cast a spell.", "Needed 12, rolled 8. Wolf 1 appeared.")]
