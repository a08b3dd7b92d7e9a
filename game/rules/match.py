"""`Match`: a game in progress under any rule set, with its dice, history and undo."""

from collections.abc import Iterable
from copy import copy
from functools import reduce
from operator import attrgetter
from typing import Generic, Self

from msgspec.structs import replace

from game.rules.dice import Dice
from game.rules.refusals import Reason, Refusal, RuleId
from game.rules.rule_set import (
    Action,
    ChronicleEntry,
    Concede,
    Decision,
    Ended,
    Event,
    Outcome,
    P,
    RuleSet,
    Scenario,
    apply_events,
    conceded,
)
from game.rules.view import WHO_DECIDES, View

UNDO = RuleId("undo")

# The events that one action led to.
Step = tuple[Event, ...]
_reveals = attrgetter("reveals")


class Match(Generic[P]):
    """The only thing that changes a game. A position, once current, is never changed in place."""

    def __init__(self, rules: RuleSet[P], opening: P, dice: Dice) -> None:
        self.rules = rules
        self.opening = opening
        self.position = opening
        self.dice = dice
        self.salt = ""  # mixed into the dice, and never saved
        self.history: list[Step] = []
        self._steps_played = 0
        self._steps_hidden = {side.id: 0 for side in opening.scenario.sides}
        self.undoable = 0  # how many actions can be taken back
        self._undo_base = opening  # the position before the first of them
        self.undo_closed_by = "Nothing has been done yet."
        self.undone: tuple[Step, ...] = ()  # what `redo` can put back, the next first; never saved

    @classmethod
    def begin(cls, rules: RuleSet[P], scenario: Scenario, seed: int) -> Self:
        return cls(rules, rules.opening(scenario), Dice(seed))

    @classmethod
    def resume(cls, rules: RuleSet[P], opening: P, dice: Dice, history: list[Step], undoable: int) -> Self:
        """Rebuild a match from its events, with the last `undoable` steps still open to undo."""
        match = cls(rules, opening, dice)
        match.position = opening.copy()
        for number, step in enumerate(history):
            if number == max(0, len(history) - undoable):
                match._undo_base, match.undoable = match.position.copy(), len(history) - number
            apply_events(match.position, step)
            match._count_step(step, 1)
        match.history = list(history)
        if history:
            match.undo_closed_by = "A die has been rolled or the turn has passed."
        return match

    def copy(self) -> Self:
        """An independent copy, which will roll the same dice."""
        clone = copy(self)
        clone.dice = copy(self.dice)
        clone.history = list(self.history)
        clone._steps_hidden = dict(self._steps_hidden)
        return clone

    def rewound(self, steps: int) -> "Match[P]":
        """Another line of play from after so many steps. It goes on with dice that this one has not used."""
        return Match.resume(self.rules, self.opening, copy(self.dice), self.history[:steps], 0)

    def set_salt(self, salt: str) -> None:
        """Make the dice to come depend on something that a save does not hold."""
        self.salt = salt

    @property
    def scenario(self) -> Scenario:
        return self.position.scenario

    @property
    def outcome(self) -> Outcome | None:
        return self.position.state.outcome

    @property
    def decision(self) -> Decision | None:
        """Whose choice it is, or None once the game has ended."""
        position = self.position
        return None if position.state.outcome else self.rules.decision(position)

    @property
    def whose_turn(self) -> tuple[int, str] | None:
        """The turn and the side that must decide. When this changes, play has passed."""
        decision = self.decision
        return decision and (self.position.state.turn, decision.side)

    def view(self, side: str | None = None) -> View[P]:
        """What a side knows: by default, the side that must decide, or after the end the first."""
        if side is None:
            position = self.position
            side = self.scenario.sides[0].id if position.state.outcome else self.rules.decision(position).side
        elif side not in self._steps_hidden:
            raise Refusal(f"There is no side called {side!r}.", WHO_DECIDES)
        return View(self.rules, self.position, side, self._steps_played - self._steps_hidden[side])

    def events_seen_by(self, step: Step, *sides: str) -> Step:
        """As much of a step as every one of some sides saw."""
        return reduce(self.rules.events_seen_by, sides, step)

    @property
    def has_secrets(self) -> bool:
        """Whether the two sides know, or ever knew and were never told, different things."""
        first, second = (self.view(side.id) for side in self.scenario.sides)
        if (first.state, first.scenario) != (second.state, second.scenario):
            return True
        return not self.rules.reveals_all_secrets and any(
            self.events_seen_by(step, first.side) != self.events_seen_by(step, second.side)
            for step in self.history
        )

    def chronicle(self, side: str, *others: str, steps: int | None = None) -> list[ChronicleEntry]:
        """The chronicle, or that of the first `steps` steps, with only what all the given sides saw."""
        seen = (self.events_seen_by(step, side, *others) for step in self.history[:steps])
        events = (event for step in seen for event in step)
        return self.rules.chronicle(self.scenario, events)

    def play(self, action: Action) -> Step:
        """Take an action and return what its side saw of it. A refused action changes nothing."""
        rules, before = self.rules, self.position
        side = self._check(action)
        after, dice = before.copy(), replace(self.dice)
        dice.salt, dice.purpose = self.salt, action
        events = (
            self._concede(action)
            if type(action) is Concede
            else rules.resolve_with_story(after, action, dice)
        )
        step = apply_events(after, events)
        has_rolled = dice.rolled != self.dice.rolled
        self.dice = dice
        self._add_step(step, after)

        if after.state.outcome:
            self._close_undo("The game is over.")
        elif after.state.turn != before.state.turn or rules.decision(after).side != side:
            self._close_undo("The turn has passed.")
        elif has_rolled:
            self._close_undo("A die has been rolled.")
        elif any(map(_reveals, step)):
            self._close_undo("Something hidden has been shown.")
        return rules.events_seen_by(step, side) if rules.hides_events else step

    @property
    def why_no_undo(self) -> Reason:
        return Reason(f"Nothing to undo. {self.undo_closed_by}", UNDO)

    def undo(self) -> None:
        """Replay all the undoable steps but the last, from the position before them."""
        if not self.undoable:
            raise Refusal(self.why_no_undo, UNDO)
        position = self._undo_base.copy()
        for step in self.history[-self.undoable : -1]:
            apply_events(position, step)
        self.position = position
        self.undone = (self.history.pop(), *self.undone)
        self._count_step(self.undone[0], -1)
        self.undoable -= 1

    @property
    def why_no_redo(self) -> Reason:
        return Reason("Nothing to redo. An order that was undone can be redone until another is given.", UNDO)

    def redo(self) -> None:
        """Put back the step that was last undone."""
        if not self.undone:
            raise Refusal(self.why_no_redo, UNDO)
        after = self.position.copy()
        self._add_step(apply_events(after, self.undone[0]), after)

    def _add_step(self, step: Step, after: P) -> None:
        """Any step but the one last undone leaves nothing to redo."""
        if not self.undoable:
            self._undo_base = self.position
        self.position = after
        self.history.append(step)
        self._count_step(step, 1)
        self.undoable += 1
        self.undone = self.undone[1:] if self.undone and self.undone[0] == step else ()

    def _check(self, action: Action) -> str:
        """Refuse what the view of the side that acts would refuse, and return that side."""
        rules, position = self.rules, self.position
        if type(action) is Concede or position.state.outcome:
            view = self.view(action.side if isinstance(action, Concede) else None)
            view.check(action)
            return view.side
        side = rules.decision(position).side
        rules.check(rules.view(position, side), action)
        return side

    def _concede(self, action: Concede) -> Iterable[Event]:
        return [Ended(conceded(self.scenario, action.side))]

    def _count_step(self, step: Step, change: int) -> None:
        """A side does not count a step that is wholly hidden from it."""
        self._steps_played += change
        if not self.rules.hides_events:
            return
        for side in self._steps_hidden:
            seen = self.rules.events_seen_by(step, side)
            if seen != step and not any(True for event in seen for _ in event.parts()):
                self._steps_hidden[side] += change

    def _close_undo(self, why: str) -> None:
        self.undoable, self.undone = 0, ()
        self.undo_closed_by = why
