"""Run in the first release's folder, it measures there what `deeping bench` has since gained keys for."""

import json
import sys
from importlib import import_module
from statistics import median, quantiles
from threading import Event, Thread
from time import perf_counter, sleep
from typing import Any

from game import api
from game.content.scenarios import load_scenario
from game.rules.match import Match
from game.simulation import Series, play_out


def measure() -> dict[str, float]:
    old = import_module("game.bench.rig")
    sys.setswitchinterval(0.0005)  # as its main loop does
    whole, _ = play_out(Series(load_scenario("helms-deep"), ("captain", "captain")), seed=1)
    match = Match.resume(whole.rules, whole.opening, whole.dice, whole.history[:250], 0)
    rig = old.Rig(match, (1920, 1080))
    rig.drag(480, is_zooming=True)
    far = sum(max(cost / 1000, old.FRAME) for cost in rig.zoom(4))
    rig.zoom(-4)
    thinking = _while_thinking(rig, match)

    dense = old.Rig(match, (3024, 1964))
    dense.app.pointer.density = 2
    dense._round = lambda frame: (
        old.Vector2(200, 0).rotate(4 * frame) + old.Vector2(dense._map.camera.viewport.center) / 2
    )
    dense.paint_the_round()
    pointing = median(dense.hover(2 * old.LAP))
    return {
        "far_zoom_seconds": far,
        "thinking_frame_p99_ms": quantiles(thinking, n=100)[-1],
        "dense_fresh_frame_ms": pointing,
        "dense_fresh_in_copies": pointing / median(dense.copy(old.LAP)),
    }


def _while_thinking(rig: Any, match: Match[Any]) -> list[float]:
    stop, frame, costs = Event(), rig.frame, []

    def think() -> None:
        game, general = match.copy(), api.computer("general", 1)
        while not stop.is_set():
            game.play(general.choose(game.view()))
            game = game if game.decision else match.copy()

    def paced_frame(*events: object) -> None:
        began = perf_counter()
        frame(*events)
        costs.append(1000 * (taken := perf_counter() - began))
        sleep(max(0, 1 / 60 - taken))

    (thread := Thread(target=think)).start()
    rig.frame = paced_frame
    rig.drag(480, is_zooming=True)
    stop.set()
    thread.join()
    return costs


if __name__ == "__main__":
    print(json.dumps(measure()))
