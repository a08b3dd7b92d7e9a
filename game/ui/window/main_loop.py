"""The main loop."""

import sys
from contextlib import suppress
from time import perf_counter, sleep

import pygame

from game.files import BadFile
from game.saves.format import SavedGame
from game.saves.settings import SETTINGS, Settings
from game.ui.app import App, WideMessage
from game.ui.routes import ROUTES
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.worker_threads import JOBS
from game.ui.window import placement
from game.ui.window.crash_recovery import rescue
from game.ui.window.display import Window, open_display
from game.ui.window.signals import QuitRequest, catching_signals

FRAMES_A_SECOND = 60
ERROR_TITLE = "Something went wrong"
_LONGEST_STEP = 0.1
_LOOKS_IN_A_DOZE = 3


def run(game: SavedGame | None, fault: BadFile | None = None) -> None:
    """Open the window on a game, or on the title screen, and return when it is closed.

    `fault` is a file that was asked for and could not be opened.
    """
    with catching_signals() as request:
        window = open_display(placement.recall())
        sys.setswitchinterval(switch_interval(sys.platform))
        app = App(ROUTES, Settings())
        app.waiter.display = window
        with app.reporting_file_errors():
            app.settings = SETTINGS.read()
        if fault:
            app.show_file_error(fault)
        try:
            _loop(app, window, game, request)
        finally:
            placement.remember(window.placement)
            app.speaker.close()
            pygame.display.quit()


def switch_interval(platform: str) -> float:
    """Seconds after which the computer's thinking thread must hand the interpreter back, for smooth frames.

    On Windows, CPython rounds it down to whole milliseconds, and at 0 the threads do little but swap.
    """
    return 0.001 if platform == "win32" else 0.0005


def _loop(app: App, window: Window, game: SavedGame | None, request: QuitRequest) -> None:
    clock, question, still_frames, drawing = pygame.Clock(), None, 0, 0.0
    while app.is_running:
        try:
            if opening := game:
                game = None
                app.play(opening)
            if still_frames > FRAMES_A_SECOND:
                _doze()
            elif app.canvas.awaits_workers:
                # Where frames come slowly, the painter still has half the time.
                JOBS.wait(min(drawing, _LONGEST_STEP))
            drawing = _frame(app, window, min(clock.tick(FRAMES_A_SECOND) / 1000, _LONGEST_STEP))
            still_frames = 0 if drawing else still_frames + 1
            if request.is_pending:
                question = _answer_signal(app, question)
                request.is_pending = False
        except Exception as error:
            _recover(app, window, error)
            app.is_running &= not request.is_pending


def _doze() -> None:
    """Wait for an event, but for no more than a step. pygame's own wait wakes a thousand times a second."""
    for _ in range(_LOOKS_IN_A_DOZE):
        sleep(_LONGEST_STEP / _LOOKS_IN_A_DOZE)
        if pygame.event.peek():
            return


def _answer_signal(app: App, question: Dialog | None) -> Dialog | None:
    """Quit as the close button does. If the save fails the player is asked, and another signal says yes."""
    is_insisting = question in app.dialogs
    app.quit()
    app.is_running &= not is_insisting
    return app.dialogs[-1] if app.is_running and app.dialogs else None


def _frame(app: App, window: Window, seconds: float) -> float:
    """Returns the seconds spent in drawing, which are 0 if nothing had changed."""
    window.fill_screen(app.settings.full_screen)
    app.pointer.density = window.get_surface().width / window.size[0]
    for event in [*app.waiter.take_held(), *window.events()]:
        # A click or key is answered by what the events before it have put on screen.
        if app.needs_redraw and event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            app.draw(window.get_surface())
        app.handle(event)
    app.update(seconds)
    drawing = 0.0
    if app.needs_redraw:
        began = perf_counter()
        app.draw(window.get_surface())
        drawing = perf_counter() - began
        window.flip()
    window.take_text(app.canvas.on_text is not None)
    app.speaker.open()  # after the first frame, which it would hold up
    return drawing


def _recover(app: App, window: Window, error: Exception) -> None:
    """Report an error on the title screen or, if that fails too, in the system's message box."""
    message = rescue(app.screen.game_in_play, error)
    try:
        app.reset_to_title()
        app.show(WideMessage(ERROR_TITLE, message))
        window.get_surface().set_clip(None)
        app.draw(window.get_surface())
        window.flip()
    except Exception:
        with suppress(pygame.error):
            pygame.display.message_box(ERROR_TITLE, message, "error")
        sys.exit(1)
