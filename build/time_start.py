"""Times the packaged Linux game from launch until its title screen is on a virtual screen.

Run with `python build/time_start.py`, after `python build/package.py`, on a quiet machine.
"""

import statistics
import sys
import tempfile
import time

from PIL import ImageGrab
from tools import ROOT, Program

from game.ui.widgets.theme import GOLD
from tests.window.driver import virtual_screen

LAUNCHES = 7
_LEAST_GOLD = 2000  # pixels; the game's name has more, and nothing is on screen before it


def shows_title(display: str) -> bool:
    screen = ImageGrab.grab(xdisplay=display)
    left = screen.crop((0, 0, screen.width // 2, screen.height // 2))
    return any(count > _LEAST_GOLD and colour == GOLD for count, colour in left.getcolors(1 << 20) or ())


def seconds_to_title(game: Program) -> float:
    with virtual_screen((1920, 1080)) as display, tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        with game.using(DISPLAY=display, DEEPING_HOME=home).start() as process:
            while not shows_title(display):
                if process.poll() is not None or time.perf_counter() > started + 30:
                    process.kill()
                    sys.exit("The title screen never came.")
                time.sleep(0.02)
            seconds = time.perf_counter() - started
            process.kill()
    return seconds


def main() -> None:
    game = Program((ROOT / "dist" / "Deeping" / "Deeping",))
    times = [seconds_to_title(game) for _ in range(LAUNCHES)]
    print(f"median {statistics.median(times):.2f} s, from {min(times):.2f} to {max(times):.2f} s")


if __name__ == "__main__":
    main()
