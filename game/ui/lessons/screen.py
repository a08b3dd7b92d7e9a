"""The lesson screen: a rule set's game screen, with the coach's card below its field."""

from functools import partial
from typing import Any

from pygame import FRect, Vector2

from game.content.scenarios import find_scenario, read_scenario
from game.content.schema import parse_hex
from game.record.counting import entered
from game.record.subject import subject_of
from game.rules.hexes import Hex
from game.rules.registry import find
from game.saves import lesson_progress
from game.saves.format import new_game
from game.ui.app import App
from game.ui.lessons import coach
from game.ui.lessons.next_click import NextClick, press
from game.ui.lessons.script import PLAYERS, lesson, lesson_ids
from game.ui.lessons.session import LessonSession
from game.ui.lessons.unsaved_game_screen import PracticeScreen
from game.ui.play.game_screen import Footer
from game.ui.play.map_screen import MapScreen
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import Message


class LessonComplete(Message):
    width = 700


class LessonScreen(PracticeScreen):
    next_click: NextClick | None = None  # as last drawn
    target: FRect | None = None  # where that is, if it is in view
    _is_out_of_view = False  # the map has been dragged away from it
    _card: coach.CoachCard | None = None
    _pointing_seconds = 0.0
    _is_complete = False

    def __init__(self, app: App, id: str = "") -> None:
        """With no id, it is the first lesson."""
        chosen = app.wait("Reading the lesson", partial(lesson, id or lesson_ids()[0]), can_cancel=True)
        screen = find("ui", chosen.scenario.rules, "screen:SCREEN")(app, chosen.game(), LessonSession)
        super().__init__(app, screen, partial(self._begin, chosen.id))
        self.session: LessonSession[Any] = screen.session
        self.session.begin(chosen)
        self._map = screen.map if isinstance(screen, MapScreen) else None
        screen.footer = Footer(coach.HEIGHT, self._draw_coach)
        screen.on_hint, screen.before_click = self._hint, self._deselect_if_needed
        screen.flow.is_ending_due = False

    @property
    def input_context(self) -> object:
        return super().input_context, self.session.number

    def update(self, seconds: float) -> bool:
        is_moving = super().update(seconds)
        if not (self.session.step or self._is_complete) and self.session.playback.is_idle:
            self._is_complete = True
            self.game_screen.flow.is_ending_due = not self.session.match.outcome
            self._show_complete()
            lesson_progress.mark_finished(self.session.lesson.id)
        is_bobbing = self.next_click is not None and self._pointing_seconds < coach.BOB_SECONDS
        self._pointing_seconds += seconds
        return is_moving or is_bobbing

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        if (click := self._click_wanted()) != self.next_click:
            self.next_click = click
            self._restart_pointer()
        self.game_screen.wants_prompt = not self.session.step
        super().draw(canvas)
        found = self._find(canvas, click.target) if click else None
        is_out_of_view = bool(click and not found and not (self._map and self._map.camera.is_gliding))
        if is_out_of_view != self._is_out_of_view:
            self._is_out_of_view, self.app.needs_redraw = is_out_of_view, True
        self.target = self._find(canvas, "hint") if is_out_of_view else found
        if click and self.session.step and self.session.step.is_only_read:
            canvas.bind("return", self.session.take_step)
        if self.target:
            coach.draw_frame(canvas, self.target)
            coach.draw_arrow(canvas, self.target, self._rects_to_avoid(canvas), self._pointing_seconds)

    def _draw_coach(self, canvas: Canvas, rect: FRect) -> None:
        app, session = self.app, self.session
        step = session.step if session.can_act else None
        skip = partial(self.game_screen.attempt, session.take_step) if step else None
        tools = [
            Button("Skip", skip, tip="Have this step done for you."),
            Button("Restart", self.restart, tip="Begin this lesson again."),
            Button("Leave", partial(app.go, app.routes.lessons), tip="Back to the list of lessons."),
        ]
        go = Button("Next", skip, "return", True, id="next") if step and step.is_only_read else None
        if not session.step:
            go = Button("What next?", self._show_complete)
        coach.draw_card(canvas, rect, self._card_now(), tools, go)

    def _card_now(self) -> coach.CoachCard:
        """While the dice roll and the enemy replies, the last card stays, so as not to spoil the result."""
        session, click, total = self.session, self.next_click, len(self.session.steps)
        if (step := session.step) and click:
            words = step.then if step.then and click.is_last else step.say
            instruction = "Click Hint to find your place again" if self._is_out_of_view else click.words
            self._card = coach.CoachCard(step.title, words, instruction, session.number, total)
        elif self._card and not self._is_complete:
            return self._card._replace(instruction="Watch…")
        else:
            return coach.CoachCard("Lesson learnt", session.lesson.script.farewell, "", total, total)
        return self._card

    def _click_wanted(self) -> NextClick | None:
        session, step = self.session, self.session.step
        if not (step and session.can_act):
            return None
        if wanted := session.wanted:
            next_click = find("ui", session.match.rules.name, "lesson:next_click")
            click: NextClick = next_click(self.game_screen, wanted)
            return click
        if step.undo:
            return press("undo", "Undo")
        is_hex = step.look[:1].isdigit()
        target = parse_hex(session.match.scenario.board, step.look) if is_hex else step.look or "next"
        return NextClick(target, "Click Next")

    def _find(self, canvas: Canvas, target: Hex | str) -> FRect | None:
        if isinstance(target, str):
            return next((area.rect for area in reversed(canvas.hit_areas) if area.id == target), None)
        view = self._map and self._map.view
        return self._square(target) if view and view.rect.contains(self._square(target)) else None

    def _square(self, hex: Hex) -> FRect:
        view = self._map and self._map.view
        assert view
        size = view.units(Vector2(1.5 * view.radius))
        return FRect((0, 0), size).move_to(center=view.units(view.centre(hex)))

    def _pieces(self) -> list[Hex]:
        return [hex for hex, _ in self.game_screen.dots()] if isinstance(self.game_screen, MapScreen) else []

    def _rects_to_avoid(self, canvas: Canvas) -> list[FRect]:
        controls = [area.rect for area in canvas.hit_areas if area.name and area.id != "ground"]
        return [*controls, *map(self._square, self._pieces())]

    def _restart_pointer(self) -> None:
        """Bring the target into view. Siege work lies by a piece, so for a button show all pieces."""
        self._pointing_seconds = 0
        if self.next_click and self._map and self._map.view:
            target = self.next_click.target
            hexes = [target] if isinstance(target, Hex) else self._pieces()
            self._map.camera.bring_into_view(map(self._map.point, hexes))

    # Commands

    def _deselect_if_needed(self) -> None:
        click, target = self.next_click, self.target
        if click and click.needs_deselect and target and target.collidepoint(self.app.pointer.at):
            self.game_screen.deselect()

    def _hint(self) -> None:
        if self.next_click:
            self._restart_pointer()
            self.game_screen.toast.show(f"{self.next_click.words}, or have Skip do this step for you.")
        elif not self.session.step:
            self.game_screen.ask_hint()

    def _begin(self, id: str) -> None:
        self.app.go(lambda app: LessonScreen(app, id))

    def _show_complete(self) -> None:
        app, current = self.app, self.session.lesson
        loaded = app.wait(
            "Reading the scenario", partial(read_scenario, find_scenario(current.script.leads_to))
        )
        real, subject = loaded.scenario, subject_of(loaded.scenario, loaded.feats)
        later = lesson_ids()[lesson_ids().index(current.id) + 1 :]
        play = Button(
            f"Play {real.title}", lambda: app.play(entered(new_game(real, players=PLAYERS), subject))
        )
        onward = [Button("Next lesson", partial(self._begin, id)) for id in later[:1]]
        buttons = [Button("Stay here", None, "escape"), play, *onward]
        buttons[-1] = buttons[-1]._replace(keys="return", is_primary=True)
        app.show(LessonComplete("Lesson learnt", current.script.farewell, *buttons))
