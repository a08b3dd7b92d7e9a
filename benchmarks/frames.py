"""`deeping bench` and the opening of maps, against the first release. Run it on a quiet machine."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from earlier_commit import BENCHMARKS, FIRST_RELEASE, unpacked
from reporting import Options, Table, checked, main, rounded

TODAY = BENCHMARKS.parent
OPENED = (
    "deeping-wall",
    "helms-deep",
    "azanulbizar",
    "dimrill-gate",
    "mazarbul",
    "durins-bridge",
    "long-dark",
)


class BenchKey(NamedTuple):
    meaning: str
    gain: float = 0  # how many times better than the first release it should be
    most: float = 0


BENCH_KEYS = {
    "rough_seconds": BenchKey("from a zoom of one step until the picture is sharp", gain=8),
    "far_zoom_seconds": BenchKey("the same for four steps at once, to where nothing is painted"),
    "opening_seconds": BenchKey("from choosing the scenario to its sharp map, with nothing painted"),
    "reopening_seconds": BenchKey("the same from the disk cache, with the code already loaded"),
    "screen_copy_ms": BenchKey("a plain copy of the screen"),
    "frame_ms": BenchKey("the median frame while dragging over painted ground, 14 pixels a frame"),
    "frame_in_copies": BenchKey("the same, in copies of the screen", most=3),
    "city_frame_in_copies": BenchKey("the same in Minas Tirith", most=3),
    "large_map_frame_ms": BenchKey("`frame_ms` on ten times the map"),
    "new_ground_frame_ms": BenchKey("the same drag while the land ahead is being painted"),
    "fresh_frame_ms": BenchKey("the median frame while the pointer wanders over the map", gain=2),
    "dense_fresh_frame_ms": BenchKey("the same at 3024x1964, two pixels to a point"),
    "dense_fresh_in_copies": BenchKey("the same, in copies of that screen", most=3),
    "frame_p99_ms": BenchKey(
        "the 99th percentile of all dragged frames, 480 of them with a zoom every half second, "
        "and of two zooms at rest",
        gain=1.5,
    ),
    "thinking_frame_p99_ms": BenchKey("that of those 480, by the clock, while the general thinks", gain=1),
    "actions_per_second": BenchKey(
        "twelve random games, listing each time who may act and one piece's actions", gain=2
    ),
    "ai_turn_seconds": BenchKey("the slowest turn of a game between captains"),
    "peak_mb": BenchKey("the most memory resident, up to `frame_p99_ms`", most=200),
}


def bench(options: Options) -> Table:
    then, now = [], []
    with unpacked(FIRST_RELEASE) as release:
        for _ in range(options.games or 3):
            since = json.loads(_python(release, BENCHMARKS / "first_release_frames.py"))
            then.append(json.loads(_python(release, "-m", "game", "bench", "--json")) | since)
            now.append(json.loads(_python(TODAY, "-m", "game", "bench", "--json")))
    assert now[0].keys() == BENCH_KEYS.keys(), "BENCH_KEYS must describe every key of `deeping bench`"
    yield "key", "what is measured", "first release", f"now, median of {len(now)}", "times better", "target"
    for key, (meaning, gain, most) in BENCH_KEYS.items():
        value, old = median(run[key] for run in now), key in then[0] and median(run[key] for run in then)
        ratio = old and (value / old if key == "actions_per_second" else old / value)
        target = f"{gain} times" if gain else f"at most {most}" if most else ""
        target = checked(target, ratio >= gain and value <= (most or value))
        yield (
            f"`{key}`",
            meaning,
            rounded(old) if old else "",
            rounded(value),
            f"{ratio:.1f}" * bool(old),
            target,
        )


def openings(options: Options) -> Table:
    yield (
        "scenario", "the land: first release", "now", "times sooner",
        "with the minimap: first release", "now", "times sooner (target 4)",
        "rough frames on a second opening",
    )  # fmt: skip
    with unpacked(FIRST_RELEASE) as release:
        for scenario in options.scenarios or OPENED:
            runs = [
                (*_opening(release, scenario), *_opening(TODAY, scenario, 2))
                for _ in range(options.games or 3)
            ]
            (old_land, old_all, _), (land, whole, _), (*_, rough) = (
                [*map(median, zip(*column, strict=True))] for column in zip(*runs, strict=True)
            )
            yield (
                scenario, f"{old_land:.2f} s", f"{land:.2f} s", f"{old_land / land:.1f}",
                f"{old_all:.2f} s", f"{whole:.2f} s", checked(f"{old_all / whole:.1f}", old_all / whole >= 4),
                checked(f"{rough:.0f}", not rough),
            )  # fmt: skip


def _opening(checkout: Path, scenario: str, times: int = 1) -> list[list[float]]:
    """Each in a process of its own, with a cache that is empty the first time."""
    with TemporaryDirectory() as cache:
        printed = [
            _python(checkout, BENCHMARKS / "opening_probe.py", scenario, cache=cache) for _ in range(times)
        ]
    return [[*map(float, line.split())] for line in printed]


def _python(checkout: Path, *arguments: str | Path, cache: str = "") -> str:
    with TemporaryDirectory() as home:
        settings = {"PYTHONPATH": str(checkout), "DEEPING_HOME": home, "DEEPING_CACHE": cache or home}
        environment = os.environ | settings | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        return subprocess.check_output([sys.executable, *arguments], cwd=checkout, env=environment, text=True)


if __name__ == "__main__":
    main(__doc__, bench, openings)
