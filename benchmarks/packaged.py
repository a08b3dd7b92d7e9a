"""The size of the zips in dist/, and the Linux program's time from launch to its title screen.

Run `python build/package.py` first. It needs Xvfb and the `dev` extra, and builds an earlier commit too.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from earlier_commit import FIRST_RELEASE, unpacked
from PIL import ImageGrab
from reporting import Options, Table, checked, main

from game.ui.widgets.theme import GOLD
from tests.window.driver import virtual_screen

DIST = Path(__file__).resolve().parent.parent / "dist"
_LEAST_GOLD = 2000  # pixels; the game's name has more, and nothing is on screen before it


def shows_title(display: str) -> bool:
    screen = ImageGrab.grab(xdisplay=display)
    left = screen.crop((0, 0, screen.width // 2, screen.height // 2))
    return any(count > _LEAST_GOLD and colour == GOLD for count, colour in left.getcolors(1 << 20) or ())


def seconds_to_title(dist: Path) -> float:
    with virtual_screen((1920, 1080)) as display, tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        environment = {**os.environ, "DISPLAY": display, "DEEPING_HOME": home, "DEEPING_CACHE": home}
        with subprocess.Popen(
            [dist / "Deeping" / "Deeping"], env=environment, stderr=subprocess.DEVNULL
        ) as process:
            while not shows_title(display):
                if process.poll() is not None or time.perf_counter() > started + 30:
                    process.kill()
                    sys.exit("The title screen never came.")
                time.sleep(0.02)
            seconds = time.perf_counter() - started
            process.kill()
    return seconds


def start_up(options: Options) -> Table:
    """The two programs are launched by turns."""
    yield "program", "launches", "median time to the title screen", "range", "target"
    with unpacked(FIRST_RELEASE, (".",)) as earlier:
        subprocess.run([sys.executable, earlier / "build" / "package.py"], check=True, capture_output=True)
        pairs = [
            (seconds_to_title(earlier / "dist"), seconds_to_title(DIST)) for _ in range(options.games or 15)
        ]
    then, now = zip(*pairs, strict=True)
    for name, times, target in (("first release", then, ""), ("now", now, "no slower")):
        middle = checked(f"{median(times):.2f} s", median(times) <= median(then))
        yield name, str(len(times)), middle, f"{min(times):.2f} to {max(times):.2f} s", target


def zips(options: Options) -> Table:
    yield "zip", "size", "target"
    for path in sorted(DIST.glob("*.zip")):
        size, is_windows = path.stat().st_size / 1e6, "windows" in path.name
        yield (
            path.name,
            checked(f"{size:.1f} MB", size < 30 or not is_windows),
            "under 30 MB" if is_windows else "",
        )


if __name__ == "__main__":
    main(__doc__, start_up, zips)
