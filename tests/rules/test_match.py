"""Match, with a toy rule set that has secrets and no strict turns, and nothing of a battle about it."""

from copy import copy
from typing import ClassVar

import pytest

from game.rules.board import Board
from game.rules.dice import Dice
from game.rules.hexes import Layout
from game.rules.match import Match
from game.rules.odds import Face, Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import (
    Action,
    ChronicleEntry,
    Concede,
    Decision,
    Ended,
    Event,
    Outcome,
    Position,
    RuleSet,
    Scenario,
    Side,
    State,
)
from game.rules.view import WHO_DECIDES

SIDES = (Side(id="bilbo", name="Bilbo"), Side(id="gollum", name="Gollum"))
CAVE = Scenario(id="riddles", title="Riddles", sides=SIDES, board=Board(Layout("y", "odd"), ("floor",)))


class Pockets(State, kw_only=True):
    deciding: str
    things: dict[str, str]


class Table(Position):
    def __init__(self, scenario, state):
        self.scenario, self.state = scenario, state

    def copy(self):
        return Table(self.scenario, copy(self.state))


class Hide(Action, frozen=True):
    thing: str


class Guess(Action, frozen=True):
    thing: str


class Peek(Action, frozen=True): ...


class Yield(Action, frozen=True): ...


class Toss(Action, frozen=True): ...


class Hid(Event, frozen=True, tag="hid"):
    side: str
    thing: str

    def apply(self, table):
        table.state.things = table.state.things | {self.side: self.thing}


class Peeked(Event, frozen=True, tag="peeked"):
    reveals: ClassVar[bool] = True


class Yielded(Event, frozen=True, tag="yielded"):
    to: str

    def apply(self, table):
        table.state.deciding = self.to


class Tossed(Event, frozen=True, tag="tossed"):
    die: int


class Riddles(RuleSet):
    name, scenario_type, state_type, event_types = (
        "riddles",
        Scenario,
        Pockets,
        (Hid, Peeked, Yielded, Tossed),
    )

    def opening(self, scenario):
        return Table(scenario, Pockets(deciding="bilbo", things={"bilbo": "ring", "gollum": "fish"}))

    def restore(self, scenario, state):
        return Table(scenario, state)

    def with_handicap(self, scenario, side, percent):
        return scenario

    def decision(self, table):
        assert not table.state.outcome, "a rule set is not asked this of a game that has ended"
        return Decision(table.state.deciding, "riddle", "What has it got in its pockets?")

    def actors(self, table):
        return []

    def actions(self, table, actor):
        return [Guess(thing) for thing in table.state.things.values()]

    def check(self, table, action):
        if isinstance(action, Hide) and action.thing in table.state.things.values():
            raise Refusal("That is hidden already.", WHO_DECIDES)

    def odds(self, table, action):
        return Odds("Known", " ".join(table.state.things.values()), "", (), (Face(1, "", "", "none"),))

    def resolve(self, table, action, dice):
        side = table.state.deciding
        other = table.scenario.enemy(side)
        match action:
            case Hide(thing):
                yield Hid(side, thing)
            case Peek():
                yield Peeked()
            case Yield():
                yield Yielded(other)
            case Toss():
                yield Tossed(dice.roll())
            case Guess(thing) if thing == table.state.things[other]:
                yield Ended(Outcome(side, "clear", "Guessed."))
            case Guess():
                yield Hid(other, "string")

    def write_chronicle(self, scenario, events):
        return [
            ChronicleEntry(f"{event.side} hid {event.thing}") for event in events if isinstance(event, Hid)
        ]

    def view(self, table, side):
        seen = table.copy()
        seen.state.things = table.state.things | {table.scenario.enemy(side): "?"}
        return seen

    def events_seen_by(self, events, side):
        return tuple(
            Hid(event.side, "?") if isinstance(event, Hid) and event.side != side else event
            for event in events
        )


@pytest.fixture
def match():
    return Match.begin(Riddles(), CAVE, seed=1)


def test_each_side_sees_only_its_own_secret(match):
    assert match.view().state.things == {"bilbo": "ring", "gollum": "?"}
    assert match.view("gollum").state.things == {"bilbo": "?", "gollum": "fish"}


def test_no_list_refusal_or_odds_gives_a_secret_away(match):
    view = match.view()
    assert view.actions() == [Guess("ring"), Guess("?")]
    assert view.why_not(Hide("ring")) and not view.why_not(Hide("fish"))
    assert view.odds(Toss()).headline == "ring ?"


def test_events_and_the_chronicle_are_filtered_by_side(match):
    assert match.play(Guess("egg")) == (Hid("gollum", "?"),)
    assert match.history == [(Hid("gollum", "string"),)]
    match.play(Hide("sword"))
    assert [entry.text for entry in match.chronicle("bilbo")] == ["gollum hid ?", "bilbo hid sword"]
    assert [entry.text for entry in match.chronicle("gollum", steps=1)] == ["gollum hid string"]


def test_a_decision_may_pass_to_either_side_within_a_turn(match):
    match.play(Yield())
    assert (match.decision.side, match.view().side) == ("gollum", "gollum")
    waiting = match.view("bilbo")
    assert (waiting.actions(), waiting.why_not(Peek())) == ([], "It is the other side’s decision.")


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Peek(), "Something hidden has been shown"),
        (Toss(), "A die has been rolled"),
        (Yield(), "The turn has passed"),
        (Guess("fish"), "The game is over"),
    ],
)
def test_undo_closes_and_says_why(match, action, why):
    match.play(Hide("sword"))
    assert match.undoable == 1
    match.play(action)
    with pytest.raises(Refusal, match=why):
        match.undo()


def test_undo_goes_back_one_action_at_a_time(match):
    match.play(Hide("sword"))
    match.play(Hide("pipe"))
    for thing in ("sword", "ring"):
        match.undo()
        assert match.position.state.things["bilbo"] == thing
    assert (match.history, match.undoable) == ([], 0)


def test_a_game_that_has_ended_can_be_seen_but_not_played(match):
    match.play(Guess("fish"))
    assert (match.view().outcome.winner, match.view().actions()) == ("bilbo", [])
    with pytest.raises(Refusal, match="The game is over"):
        match.play(Toss())


def test_a_side_concedes_only_for_itself(match):
    assert "only for itself" in match.view("bilbo").why_not(Concede("gollum"))
    with pytest.raises(Refusal, match="no side called"):
        match.play(Concede("smaug"))
    match.play(Concede("gollum"))
    assert match.outcome.winner == "bilbo"


def test_a_view_and_a_copy_stand_apart_from_the_match(match):
    view, twin = match.view(), match.copy()
    toss = match.play(Toss())
    match.play(Hide("sword"))
    assert view.state.things["bilbo"] == twin.position.state.things["bilbo"] == "ring"
    assert twin.play(Toss()) == toss


def test_a_match_resumes_from_its_events_with_undo_still_open(match):
    for action in (Toss(), Hide("sword"), Hide("pipe")):
        match.play(action)
    resumed = Match.resume(match.rules, match.opening, Dice(1, 1), match.history, match.undoable)
    assert (resumed.position.state, resumed.undoable) == (match.position.state, 2)
    resumed.undo()
    assert resumed.position.state.things["bilbo"] == "sword"
    assert resumed.play(Toss()) == match.play(Toss())
