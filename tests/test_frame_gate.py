"""Background threads stand still during a frame, but can never hang it."""

from threading import Event, Thread

from game import frame_gate
from game.frame_gate import become_background, drawing_frame, give_way


def passing(is_background):
    passed = Event()

    def work():
        if is_background:
            become_background()
        give_way()
        passed.set()

    Thread(target=work, daemon=True).start()
    return passed


def test_only_a_background_thread_waits_and_until_the_outermost_frame_ends(monkeypatch):
    monkeypatch.setattr(frame_gate, "_LONGEST_HOLD", 60)
    with drawing_frame():
        with drawing_frame():
            background = passing(is_background=True)
            assert passing(is_background=False).wait(30)
        assert not background.wait(0.05)
    assert background.wait(30)


def test_a_frame_that_waits_for_a_background_thread_does_not_hang(monkeypatch):
    monkeypatch.setattr(frame_gate, "_LONGEST_HOLD", 0.01)
    with drawing_frame():
        assert passing(is_background=True).wait(30)
