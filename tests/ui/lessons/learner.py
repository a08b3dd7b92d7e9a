"""Helpers that click through a lesson exactly as its coach asks."""

from tests.ui.desk import Desk


def at_lesson(title, size=(1280, 720)):
    desk = Desk(size=size)
    desk.click("Lessons", title)
    return desk


def follow(desk):
    """Make the one click that the coach asks for."""
    screen = desk.app.screen
    desk.frame(9)
    assert screen.target, f"{screen.next_click} is not on screen"
    if screen.next_click.words == "Click Next":
        desk.click("Next")
    else:
        desk.press(desk.app.canvas.pixels(screen.target).center)
        desk.settle()


def finish(desk, most=40):
    """Follow the coach to the end, and return how many clicks that took."""
    for clicks in range(most):
        if desk.dialog == "Lesson learnt":
            return clicks
        follow(desk)
    screen = desk.app.screen
    raise AssertionError(
        f"stuck at {screen.session.step}, on {screen.next_click}: {screen.game_screen.toast.text}"
    )
