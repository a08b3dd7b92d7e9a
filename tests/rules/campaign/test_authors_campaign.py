"""A campaign of an author's own, which chains scenarios whose sides have other ids."""

import re

import pytest

from game.ai.levels import computer
from game.content.scenarios import load_scenario
from game.files import MAPS, BadFile
from game.rules.battle.deployment import Deploy
from game.rules.battle.turn import EndPhase
from game.rules.campaign.actions import Proceed
from game.rules.inner_match import innermost
from game.rules.refusals import Refusal
from game.rules.rule_set import Concede
from game.saves.format import new_game
from tests.harness import Trial, through_a_save

CHAIN = f"""
rules = "campaign"
title = "Two fights"
map = '{MAPS / "arena.tmx"}'
sides = [{{ id = "west", name = "The West" }}, {{ id = "east", name = "The East" }}]
endings = [
    {{ title = "Both", words = "Both.", winner = "west", when = [{{ won_by = "west", times = 2 }}] }},
    {{ title = "Not both", words = "Not both.", winner = "east" }},
]

[[parts]]
scenario = '{MAPS / "deeping-wall.toml"}'
sides = ["rohan", "isengard"]
counsels = [{{ side = "east", label = "Wait", words = "" }}, {{ side = "east", label = "Hurry", words = "" }}]

[[parts]]
scenario = '{MAPS / "durins-bridge.toml"}'
sides = ["company", "orcs"]
carries = [{{ words = "Tired.", side = "east", survivors_of = 1 }}]
"""


@pytest.fixture
def write(tmp_path):
    def write(*edits):
        text = CHAIN
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "chain.toml").write_text(text, encoding="utf-8")
        return load_scenario(tmp_path / "chain.toml")

    return write


@pytest.fixture
def at_the_wall(write):
    match = new_game(write(), 3).match
    match.play(Proceed())
    match.play(Proceed("Wait"))
    return match


def test_it_passes_the_harness_and_saves_inside_each_part(write):
    trial = Trial(write(), 1, audit_every=20, save_every=1000)
    trial.run()
    assert {("campaign", "battle"), ("campaign", "skirmish")} <= trial.saved_in.keys()
    assert {result.outcome.winner for result in trial.match.position.state.results} <= {"west", "east", None}


def test_a_side_with_counsels_takes_one_of_them_and_by_default_the_first(write):
    match = new_game(write(), 3).match
    assert match.view().why_not(Proceed("Wait")) == "This side has no counsel to choose."
    match.play(Proceed())
    with pytest.raises(Refusal, match="Choose one counsel: Wait or Hurry"):
        match.play(Proceed("Dawdle"))
    match.play(Proceed())
    assert match.position.choices["east"].counsel == "Wait"


def test_each_refusal_between_parts_names_its_rule(write):
    view = new_game(write(), 3).match.view()
    assert view.why_not(Proceed("Wait")).rule == "campaign-counsels"
    assert view.why_not(EndPhase()).rule == "campaign-pages"


def test_the_part_decides_under_the_campaigns_names(at_the_wall):
    inner, sides = innermost(at_the_wall)
    assert sides == ["rohan", "isengard"]
    assert (at_the_wall.decision.side, inner.decision.side) == ("west", "rohan")


def test_what_is_done_and_undone_in_a_part_is_done_and_undone_in_the_whole(at_the_wall):
    inner, _ = innermost(at_the_wall)
    view = inner.view()
    inner.play(next(action for action in view.actions(view.actors()[0]) if isinstance(action, Deploy)))
    assert at_the_wall.position.inner.state == inner.position.state != view.state
    reopened, _ = innermost(whole := through_a_save(at_the_wall))
    assert reopened.history == inner.history
    reopened.undo()
    assert whole.position.inner.state == reopened.position.state == view.state
    with pytest.raises(Refusal):
        reopened.undo()


def test_a_copy_of_a_part_leaves_the_whole_alone(at_the_wall):
    innermost(at_the_wall)[0].copy().play(EndPhase())
    assert len(at_the_wall.history) == 2


def test_a_part_and_the_whole_roll_the_same_dice_to_its_end(at_the_wall):
    inner, _ = innermost(at_the_wall)
    player = computer("recruit", 0)
    while not inner.outcome:
        inner.play(player.choose(inner.view()))
    [result] = at_the_wall.position.state.results
    assert inner.dice == at_the_wall.dice and result.outcome.reason == inner.outcome.reason
    assert result.outcome.winner == {"rohan": "west", "isengard": "east"}[inner.outcome.winner]
    assert all(result.losses) and at_the_wall.decision.name == "page"


def test_conceding_in_a_part_ends_the_whole(at_the_wall):
    innermost(at_the_wall)[0].play(Concede("isengard"))
    assert through_a_save(at_the_wall).outcome.winner == "west"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('sides = ["rohan", "isengard"]', "", "Pair them off"),
        ('["rohan", "isengard"]', '["rohan", "Rohan"]', "both sides would play 'rohan'"),
        ("survivors_of = 1", "survivors_of = 2", "part 2 has not been played"),
        ("survivors_of = 1", "light = 1", "only an expedition has light"),
        ("survivors_of = 1", 'without = ["The Balrag"]', "Did you mean 'The Balrog'"),
        ("survivors_of = 1", 'when = { held = "Nowhere" }', "no place to hold in an earlier part"),
        ("survivors_of = 1", "weeker = 5", "Did you mean `weaker`"),
        ('label = "Hurry"', 'label = "Wait"', "two counsels called 'Wait'"),
        ('winner = "east" }', 'winner = "east", when = [{ won_by = "east" }] }', "last ending must fit"),
        ("durins-bridge", "balins-expedition", "itself a campaign"),
        ('title = "Two fights"', 'title = "Two"\npeople = ["Nobody"]', "no one in any part called 'Nobody'"),
    ],
)
def test_a_mistake_is_named(write, old, new, words):
    with pytest.raises(BadFile, match=words):
        write(old, new)


CARRIES, COUNSELS, TITLE = "carries = [", "counsels = [", 'title = "Two fights"'


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (CARRIES, "next = [{ to = 1 }]", "line 19: .*could make a loop. Move that part"),
        (COUNSELS, 'next = [{ to = "brige" }]', "line 14: there is no part called 'brige'"),
        (COUNSELS, "next = [{ to = 9 }]", "there is no part 9"),
        (COUNSELS, 'next = [{ ending = "Not both" }]', "line 17: nothing leads to this part"),
        (CARRIES, 'next = [{ ending = "Not both" }]', "line 7: nothing leads to this ending"),
        (CARRIES, 'next = [{ ending = "Both" }]', "its `when` is never asked"),
        (COUNSELS, 'next = [{ won_by = "west", to = 2 }]', "the last `next` must fit"),
        (COUNSELS, "next = [{ to = 2 }, { to = 2 }]", "none after it is taken"),
        (COUNSELS, "next = [{}]", "either `to` or `ending`"),
        (COUNSELS, 'passages = [{ words = "{king} spoke." }]', "nothing fills the blank {king}"),
        (COUNSELS, f"passages = [{', '.join(['{ words = %r }' % ('a' * 2000)] * 6)}]", "Shorten it"),
        (COUNSELS, 'passages = [{ words = "", when = { living = 1 } }]', "no more than 0 can be living"),
        (COUNSELS, 'retellings = [{ story = "nope", words = "" }]', "no story event in this part"),
        (COUNSELS, 'rewards = [{ words = "", honours = 1 }]', "only with a `roster`"),
        (COUNSELS, 'rewards = [{ words = "" }]', "gives nothing"),
        (TITLE, 'roster = [{ name = "The Balrog" }]', "no one of 'west' in any part"),
        (TITLE, 'gains = [{ name = "A", words = "", attack = 1 }]', "Add a `roster`"),
        (TITLE, 'works = [{ name = "A", words = "", cost = 1, changes = [{}] }]', "changes nothing in any"),
        (TITLE, 'works = [{ name = "A", words = "", cost = 1, when = { built = "B" } }]', "no work called"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_a_branch_is_named(write, old, new, words):
    with pytest.raises(BadFile, match=words):
        write(old, f"{new}\n{old}")


def test_the_manuals_campaign_opens(tmp_path):
    manual = (MAPS.parent / "docs" / "campaign.md").read_text(encoding="utf-8")
    text = manual.split("```toml")[1].split("```")[0]
    (tmp_path / "mine.toml").write_text(re.sub(r'"([\w-]+\.t(?:oml|mx))"', _in_maps, text), encoding="utf-8")
    assert [len(part.carries) for part in load_scenario(tmp_path / "mine.toml").parts] == [0, 1]


def _in_maps(name):
    return f"'{MAPS / name[1]}'"
