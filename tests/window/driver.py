"""Plays the game in a real window on a virtual screen, with real clicks and keys."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from pygame import Rect

ROOT = Path(__file__).parents[2]
PATIENCE = 60


@contextmanager
def virtual_screen(size):
    """Starts Xvfb on a free display, and gives that display's name."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "{}x{}x24".format(*size),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Window:
    def __init__(self, display, folder):
        self.report = folder / "report.json"
        # SDL drops a click that it reads together with the gain of focus, unless it is told not to.
        self.env = os.environ | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
        }
        self.process = self.id = None

    def launch(self, *arguments, **streams):
        self.report.unlink(missing_ok=True)
        command = [sys.executable, "-m", "tests.window.probe", self.report, *arguments]
        self.process = subprocess.Popen(command, cwd=ROOT, env=self.env, **streams)
        self.wait(lambda seen: True)
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid).split()[0]
        self.xdotool("windowfocus", "--sync", self.id)

    @property
    def rect(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.id).split()
        geometry = dict(line.split("=") for line in lines)
        return Rect([int(geometry[name]) for name in ("X", "Y", "WIDTH", "HEIGHT")])

    def use_layout(self, layout):
        subprocess.run(["setxkbmap", layout], env=self.env, check=True, timeout=PATIENCE)

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, check=True, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    @property
    def seen(self):
        return json.loads(self.report.read_text(encoding="utf-8"))

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (self.report.exists() and condition(seen := self.seen)):
            assert self.process is None or self.process.poll() is None, "the game stopped"
            assert time.monotonic() < deadline, "the game never got there"
            time.sleep(0.02)
        return seen

    def send(self, *arguments, until_still=True):
        """Give some input, and wait for the game to answer it and come to rest."""
        before = self.seen["inputs"]
        self.xdotool(*arguments)
        return self.wait(lambda seen: seen["inputs"] > before and (seen["is_still"] or not until_still))

    def where(self, name):
        """A button by its label, or a hex by its column and row."""
        seen = self.seen
        hit_areas = [at for label, at in seen["hit_areas"] if label == name]
        assert hit_areas or name in seen.get("hexes", ()), (
            f"no {name!r} among {[label for label, _ in seen['hit_areas']]}"
        )
        return hit_areas[0] if hit_areas else seen["hexes"][name]

    def point(self, name):
        self.xdotool("mousemove", "--window", self.id, *self.where(name))

    def click(self, name, button=1, until_still=True):
        self.point(name)
        return self.send("click", button, until_still=until_still)

    def key(self, key):
        return self.send("key", key)

    def type(self, text):
        for letter in text:
            self.send("type", letter)

    def quit_by(self, name):
        self.point(name)
        self.xdotool("click", 1)
        return self.process.wait(PATIENCE)

    def quit_by_signal(self, *numbers):
        for number in numbers:
            self.process.send_signal(number)
        return self.process.wait(PATIENCE)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
