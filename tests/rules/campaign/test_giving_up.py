"""Giving up one part, and what a save of a campaign that branches must hold."""

import msgspec
import pytest
from msgspec.structs import replace

from game import api
from game.rules.inner_match import innermost
from game.saves.format import new_game
from game.ui.play.replay.frames import record
from tests.harness import through_a_save
from tests.test_harness import Challenger


def begin_part(match, counsel=""):
    match.play(api.Proceed(counsel))
    match.play(api.Proceed())


def give_up(match, side):
    player = api.computer("recruit")
    while match.decision.side != side:
        match.play(player.choose(match.view()))
    innermost(match)[0].play(api.GiveUpPart())


@pytest.fixture(scope="module")
def in_the_halls(balin):
    match = new_game(balin, 2).match
    begin_part(match)
    give_up(match, "orcs")
    match.play(api.Build("Press oil for lamps"))
    match.play(api.Award("Frár", "Doorpost"))
    begin_part(match)
    return match


def test_a_part_that_is_given_up_is_lost_and_the_campaign_goes_on(balin):
    match = new_game(balin, 2).match
    assert match.view().why_not(api.GiveUpPart()).rule == "campaign-giving-up"
    begin_part(match)
    assert api.GiveUpPart() not in match.view().actions() and match.view().odds(api.GiveUpPart()) is None
    assert match.view(balin.enemy(match.decision.side)).why_not(api.GiveUpPart())
    give_up(match, "dwarves")
    [lost] = match.position.state.results
    assert (lost.outcome.winner, lost.held, match.outcome) == ("orcs", (), None)
    assert match.position.part.title == "The Dimrill Door" and not match.undoable


def test_a_fight_within_a_part_gives_up_the_whole_part(in_the_halls):
    match, player = in_the_halls.copy(), Challenger(1)
    while not match.position.inner.inner:
        match.play(player.choose(match.view()))
    fight, _ = innermost(match)
    loser = match.decision.side
    fight.play(api.GiveUpPart())
    assert fight.outcome.degree == "conceded" and match.position.state.turn == 3
    assert match.position.state.results[-1].outcome.winner == match.scenario.enemy(loser)
    assert record(through_a_save(match))[-1].segment.host is None


def test_outside_a_campaign_there_is_no_part_to_give_up():
    assert api.new_game("deeping-wall").view().why_not(api.GiveUpPart())


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("skipped", [7], "passed over"),
        ("skipped", [2] * 30, "there is no part"),
        ("built", ["A folly"], "unknown work"),
        ("built", ["Hold a feast", "Hold a feast"], "twice"),
        ("built", ["Send to Erebor", "Hold a feast"], "more has been spent"),
        ("awards", [{"person": "Gimli", "gain": "Doorpost"}], "unknown person"),
    ],
)
def test_an_impossible_state_is_refused(in_the_halls, key, value, words):
    state = in_the_halls.position.state
    changed = msgspec.convert(msgspec.to_builtins(replace(state, scene=None)) | {key: value}, type(state))
    with pytest.raises(ValueError, match=words):
        in_the_halls.rules.own_restore(in_the_halls.scenario, replace(changed, scene=state.scene))
