"""Memory and idle processor use of the game in a real 1920x1080 window. It needs Linux, Xvfb and xdotool."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from earlier_commit import BENCHMARKS, FIRST_RELEASE, unpacked
from reporting import Options, Table, checked, main

from game.content.scenarios import all_scenarios
from tests.window.driver import virtual_screen

SECONDS_TO_PAINT = 8
SECONDS_AT_REST = 10
_DRAG = "mousemove 900 500 mousedown 1 sleep 0.2 mousemove 700 400 sleep 0.2 mousemove 500 350 mouseup 1"
_ZOOMS = "click --repeat 3 --delay 1000 4 click --repeat 3 --delay 1000 5"


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def measure(checkout: Path, scenario: str, environment: dict[str, str]) -> tuple[float, float]:
    """The peak memory after a drag and six zooms, and then the share of a core used while waiting."""

    def xdotool(words: str) -> str:
        return subprocess.check_output(["xdotool", *words.split()], env=environment, text=True, timeout=60)

    command = [sys.executable, "-m", "game", "play", scenario, "--players", "human,human", "--seed", "1"]
    with subprocess.Popen(
        command, cwd=checkout, env=environment | {"PYTHONPATH": str(checkout)}, stderr=subprocess.DEVNULL
    ) as game:
        try:
            window = xdotool(f"search --sync --onlyvisible --pid {game.pid}").split()[0]
            xdotool(f"windowmove {window} 0 0 windowsize {window} 1920 1080 windowfocus {window}")
            xdotool(f"sleep 5 key Return sleep 2 {_DRAG} {_ZOOMS} sleep {SECONDS_TO_PAINT}")
            before = processor_seconds(game.pid)
            time.sleep(SECONDS_AT_REST)
            assert game.poll() is None, "the game stopped"
            return peak_megabytes(game.pid), (processor_seconds(game.pid) - before) / SECONDS_AT_REST
        finally:
            game.kill()


def at_rest(options: Options) -> Table:
    yield "scenario", "peak memory", "target", "share of a core while waiting (target: under 1%)"
    with unpacked(FIRST_RELEASE) as release:
        megabytes, load = _in_a_window(release, "helms-deep")
    yield "helms-deep, first release", f"{megabytes:.0f} MB", "", f"{load:.1%}"
    for scenario in options.scenarios or [scenario.id for scenario in all_scenarios()[0]]:
        megabytes, load = _in_a_window(BENCHMARKS.parent, scenario)
        most = 200 if scenario == "helms-deep" else 250
        yield (
            scenario,
            checked(f"{megabytes:.0f} MB", megabytes < most),
            f"under {most}",
            checked(f"{load:.1%}", load < 0.01),
        )


def _in_a_window(checkout: Path, scenario: str) -> tuple[float, float]:
    with virtual_screen((1920, 1080)) as display, tempfile.TemporaryDirectory() as home:
        settings = {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "DEEPING_HOME": home, "DEEPING_CACHE": home}
        return measure(checkout, scenario, os.environ | settings)


if __name__ == "__main__":
    main(__doc__, at_rest)
