"""A lesson: a rule set's own screen, with the coach under its field."""

from abc import abstractmethod
from functools import partial
from typing import Any

from pygame import FRect

from game.content.forms import parse_hex
from game.content.scenarios import load_scenario
from game.rules.hexes import Hex
from game.rules.ruleset import Action
from game.saves.format import new_game
from game.ui.kit.canvas import Call, Canvas
from game.ui.kit.dialogs import Message
from game.ui.kit.widgets import Button
from game.ui.lessons import aims, coach, progress
from game.ui.lessons.aims import Aim
from game.ui.lessons.practice import Practice
from game.ui.lessons.script import PLAYERS
from game.ui.lessons.session import Detour, LessonSession


class Farewell(Message):
    width = 700


class LessonScreen(Practice):
    session_type = LessonSession
    session: LessonSession[Any]

    aim: Aim | None = None  # as last drawn
    target: FRect | None = None  # where that is, if it is in view
    _is_lost = False  # the map has been dragged away from it
    _card: coach.Card | None = None
    _aim_seconds = 0.0
    _is_learnt = False

    @abstractmethod
    def aim_for(self, action: Action) -> Aim: ...

    def restart(self) -> None:
        self._begin(self.session.lesson.id)

    @property
    def progress(self) -> object:
        return super().progress, self.session.number

    @property
    def wants_prompt(self) -> bool:
        return not self.session.step

    def update(self, seconds: float) -> bool:
        is_moving = super().update(seconds)
        if not (self.session.step or self._is_learnt) and self.session.playback.is_idle:
            self._is_learnt = True
            self._say_farewell()
            progress.tick(self.session.lesson.id)
        is_bobbing = self.aim is not None and self._aim_seconds < coach.BOB_SECONDS
        self._aim_seconds += seconds
        return is_moving or is_bobbing

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        if (aim := self._next_aim()) != self.aim:
            self.aim, self._aim_seconds = aim, 0
            self._show_aim()
        super().draw(canvas)
        found = self._find(canvas, aim.target) if aim else None
        is_lost = bool(aim and not found and not self._is_turning)
        if is_lost != self._is_lost:
            self._is_lost, self.app.is_stale = is_lost, True
        self.target = self._find(canvas, "Hint") if is_lost else found
        if aim and self.session.step and self.session.step.is_only_read:
            canvas.bind("return", self.session.take_step)
        if self.target:
            coach.draw_frame(canvas, self.target)
            coach.draw_arrow(canvas, self.target, self._crowd(canvas), self._aim_seconds)

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        session = self.session
        above = FRect(rect.topleft, (rect.w, rect.h - coach.HEIGHT))
        super().draw_tray(canvas, above)
        step = session.step if session.can_act else None
        skip = partial(self.attempt, session.take_step) if step else None
        tools = [
            Button("Skip", skip, tip="Have this step done for you."),
            Button("Restart", self.restart, tip="Begin this lesson again."),
            Button("Leave", self.leave, tip="Back to the list of lessons."),
        ]
        go = Button("Next", skip, "return", True) if step and step.is_only_read else None
        if not session.step:
            go = Button("What next?", self._say_farewell)
        coach.draw_card(canvas, FRect(above.bottomleft, (rect.w, coach.HEIGHT)), self._card_now(), tools, go)

    def _card_now(self) -> coach.Card:
        """While the dice roll and the enemy replies, the last card stays, so as not to tell the result."""
        session, aim, total = self.session, self.aim, len(self.session.steps)
        if (step := session.step) and aim:
            words = step.then if step.then and aim.is_last else step.say
            instruction = "Click Hint to find your place again" if self._is_lost else aim.words
            self._card = coach.Card(step.title, words, instruction, session.number, total)
        elif self._card and not self._is_learnt:
            return self._card._replace(instruction="Watch…")
        else:
            return coach.Card("Lesson learnt", session.lesson.script.farewell, "", total, total)
        return self._card

    def _next_aim(self) -> Aim | None:
        session, step = self.session, self.session.step
        if not (step and session.can_act):
            return None
        if wanted := session.wanted:
            return self.aim_for(wanted)
        if step.undo:
            return aims.press("Undo")
        is_hex = step.look[:1].isdigit()
        return Aim(
            parse_hex(self.shown.scenario.board, step.look) if is_hex else step.look or "Next", "Click Next"
        )

    def _find(self, canvas: Canvas, target: Hex | str) -> FRect | None:
        return next((spot.rect for spot in reversed(canvas.spots) if spot.name == target), None)

    def _crowd(self, canvas: Canvas) -> list[FRect]:
        """What the pointer's arrow should not hide."""
        return [spot.rect for spot in canvas.spots if spot.name not in ("Map", "Minimap", "Field", "")]

    @property
    def _is_turning(self) -> bool:
        """Whether the camera is on its way."""
        return False

    def _show_aim(self) -> None:
        """Bring what is pointed at into view."""

    # Deeds

    def attempt(self, deed: Call) -> None:
        """A detour breaks no rule, so it is told as news and not in red."""

        def gently() -> None:
            try:
                deed()
            except Detour as detour:
                self.toast.say(str(detour))

        super().attempt(gently)

    def click(self) -> None:
        if self.aim and self.aim.is_afresh and self.target and self.target.collidepoint(self.app.pointer.at):
            self.deselect()
        super().click()

    def ask_hint(self) -> None:
        if self.aim:
            self._aim_seconds = 0
            self._show_aim()
            self.toast.say(f"{self.aim.words}, or have Skip do this step for you.")
        elif not self.session.step:
            super().ask_hint()

    def _begin(self, id: str) -> None:
        self.app.go(lambda app: app.routes.lesson(app, id))

    def show_ending(self) -> None:
        if self._is_learnt:
            super().show_ending()

    def _say_farewell(self) -> None:
        app, learnt = self.app, self.session.lesson
        real = load_scenario(learnt.script.leads_to)
        later = progress.LESSONS[progress.LESSONS.index(learnt.id) + 1 :]
        play = Button(f"Play {real.title}", lambda: app.play(new_game(real, players=PLAYERS)))
        onward = [Button("Next lesson", partial(self._begin, id)) for id in later[:1]]
        buttons = [Button("Stay here", None, "escape"), play, *onward]
        buttons[-1] = buttons[-1]._replace(keys="return", is_primary=True)
        app.show(Farewell("Lesson learnt", learnt.script.farewell, *buttons))
