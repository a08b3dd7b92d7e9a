"""Words that look alike lead to their own rules."""

import pytest

from game.rules.expedition import actions as do
from game.rules.expedition.position import Find
from tests.rules.expedition.positions import ExpeditionGame, at


@pytest.mark.parametrize(
    ("action", "horde", "words", "rule"),
    [
        (do.Muster("scouts", "Lair"), {"has_mustered": True}, "Only one warband", "shadows-turn"),
        (do.Muster("balrog", "Lair"), {"beaten": ("balrog",)}, "is only one", "mustering-a-warband"),
        (do.Prowl("b1", at(20)), {}, "holds only one warband", "warband-limits"),
        (do.Prowl("b1", at(24)), {}, "No warband will enter", "hallowed-places"),
        (do.Prowl("b1", at(30)), {}, "Nobody can walk", "expedition-passages"),
        (do.Muster("scouts", "Hall"), {}, "only from a lair", "warband-lairs"),
        (do.Rest(), {}, "chooses its pace", "choosing-a-pace"),
    ],
)
def test_a_refusal_names_its_rule(action, horde, words, rule):
    game = ExpeditionGame(
        0, ("soldiers", 22), ("guard", 20), phase="shadow", drums=60, horde={"coins": 20, **horde}
    )
    reason = game.match.view().why_not(action)
    assert words in reason and reason.rule == rule


def test_each_modifier_names_its_own_rule():
    game = ExpeditionGame(5, ("soldiers", 8), party={"light": 0, "is_lit": False, "finds": (Find("book"),)})
    game.play(do.Grope(at(7)), 1)

    def rules(action):
        return {factor.cause: factor.rule for factor in game.match.view().odds(action).factors}

    assert rules(do.Attempt())["In the dark"] == "expedition-darkness"
    assert rules(do.Attempt())["The Book of Mazarbul"] == "expedition-treasures"
    game.position.change_party(tests=())
    assert rules(do.SlipAway(at(6)))["Orc soldiers"] == "slipping-away"
