"""The session of a lesson, which tracks the current step and allows only that step's action."""

from collections import deque

from game.rules.rule_set import Action, P
from game.ui.lessons.script import Lesson, LessonStep
from game.ui.play.session import OffScriptAction, Session

_OFF_SCRIPT = "The rules allow that, but this lesson has another plan. Follow the blue arrow."


class UnsavedSession(Session[P]):
    def save_changes(self) -> None:
        """Practice leaves nothing in the Load list."""


class LessonSession(UnsavedSession[P]):
    """Any order but the step's own is refused, so that the scripted dice fall to the right orders.

    After the last step it is an ordinary game.
    """

    def begin(self, lesson: Lesson) -> None:
        self.lesson, self.steps = lesson, lesson.script.steps
        self.number = 0  # of the current step
        self._taken: list[int] = []  # the steps whose orders stand, for undo to go back to
        self._replies: deque[Action] = deque()

    @property
    def step(self) -> LessonStep | None:
        return self.steps[self.number] if self.number < len(self.steps) else None

    @property
    def wanted(self) -> Action | None:
        """The action that the current step asks for."""
        return self.lesson.action(self.step.do) if self.step and self.step.do else None

    def take_step(self) -> None:
        """Do for the learner whatever the step asks."""
        if wanted := self.wanted:
            self.play(wanted)
        elif self.step and self.step.undo:
            self.undo()
        else:
            self.number += 1

    def play(self, action: Action) -> None:
        """Play the next scripted action, skipping any steps before it that are only read."""
        ahead = (index for index in range(self.number, len(self.steps)) if not self.steps[index].is_only_read)
        number = next(ahead, None)
        if number is None:
            super().play(action)
            self.number = len(self.steps)
            return
        step = self.steps[number]
        self.match.view().check(action)
        if self._replies or not (step.do and self._has_same_result(action, self.lesson.action(step.do))):
            raise OffScriptAction(_OFF_SCRIPT)
        super().play(action)
        self._taken.append(number)
        self._replies.extend(map(self.lesson.action, step.replies))
        self.number = number + 1

    def undo(self) -> None:
        super().undo()
        if step := self.step:
            undone = self._taken.pop()
            self.number = self.number + 1 if step.undo else undone

    def update(self, seconds: float) -> bool:
        if not self._replies:
            return super().update(seconds)
        self.playback.update(seconds)
        while self._replies and self.playback.is_idle:
            super().play(self._replies.popleft())
        return True

    def _has_same_result(self, action: Action, wanted: Action) -> bool:
        """The screen has several ways to give one order, such as a move and a march."""
        first, second = self.match.copy(), self.match.copy()
        first.play(action)
        second.play(wanted)
        return (first.position.state, first.dice.rolled) == (second.position.state, second.dice.rolled)
