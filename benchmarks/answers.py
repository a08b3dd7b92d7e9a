"""How long a key or click waits for a frame, at the limits of maps, scenarios, saves and packs.

The whole app is driven by key and mouse events at 1920x1080, with no window, and timed by the clock.
"""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import limit_games
import pygame
from limit_games import FRONT, WALL_END
from pygame import Event, Surface
from reporting import Options, Table, checked, main

from game.content.scenario_files import own_folder
from game.content.scenarios import load_scenario
from game.saves import save_folder
from game.saves.format import new_game, write_game
from game.saves.settings import Settings
from game.ui.app import App
from game.ui.play.map_screen import MapScreen
from game.ui.routes import ROUTES
from game.ui.window.main_loop import FRAMES_A_SECOND, switch_interval

TARGET_SECONDS = 0.2
SAVES = 1000
_HEADINGS = "input", "answered, s", "longest wait for a later frame, s", "done, s"
_FRAMES_AFTER = 3  # that are timed too, so that no work hides in them
_SCRATCH = tempfile.TemporaryDirectory()

Row = tuple[str, ...]


class Player:
    """Sends events to the app as the main loop would, and stands in for the window."""

    def __init__(self) -> None:
        self.surface, self.app = Surface((1920, 1080), depth=32), App(ROUTES, Settings(handover=False))
        self.app.waiter.display = self
        self._frames: list[float] = []
        self.frame()

    def get_surface(self) -> Surface:
        return self.surface

    def flip(self) -> None:
        self._frames.append(time.perf_counter())

    def events(self) -> Iterable[Event]:
        return ()

    def frame(self, *events: Event) -> None:
        for event in events:
            self.app.handle(event)
        self.app.update(1 / FRAMES_A_SECOND)
        self.app.draw(self.surface)
        self.flip()

    def timed(self, name: str, *events: Event, until: Callable[[], object] = lambda: True) -> Row:
        self._frames = [time.perf_counter()]
        self.frame(*events)
        while not until():
            time.sleep(1 / FRAMES_A_SECOND)
            self.frame()
        done = self._frames[-1] - self._frames[0]
        for _ in range(_FRAMES_AFTER):
            self.frame()
        first, *others = (later - earlier for earlier, later in pairwise(self._frames))
        waits = (checked(f"{wait:.2f}", wait <= TARGET_SECONDS) for wait in (first, max(others)))
        return name, *waits, f"{done:.2f}"

    def key(self, name: str, keys: str, until: Callable[[], object] = lambda: True) -> Row:
        *held, key = keys.split("+")
        self._pause()
        press = Event(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=pygame.KMOD_CTRL if held else 0)
        assert keys in self.app.focus.keys(self.app.canvas), f"{keys} does nothing before: {name}"
        return self.timed(name, press, until=until)

    def point(self, name: str, target: str | tuple[int, int]) -> Row:
        return self.timed(name, Event(pygame.MOUSEMOTION, pos=self._pixel(target)))

    def click(self, name: str, target: str | tuple[int, int]) -> Row:
        """The pointer comes and clicks in one frame."""
        self._pause()
        at, kinds = self._pixel(target), (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        return self.timed(name, *(Event(kind, pos=at, button=pygame.BUTTON_LEFT) for kind in kinds))

    def drop(self, name: str, path: Path) -> Row:
        return self.timed(name, Event(pygame.DROPFILE, file=str(path)))

    def skip(self, name: str) -> Iterator[Row]:
        """Skip any animation and close any story card, as a click does. Gives the slowest of those."""
        rows = []
        while self.app.dialog or not self.screen.session.playback.is_idle:
            self.app.dialogs.clear()
            self.screen.session.playback.skip()
            rows.append(self.timed(name))
        yield from sorted(rows, key=lambda row: row[1])[-1:]

    def confirm(self, name: str) -> Iterator[Row]:
        if self.app.dialog:
            yield self.key(name, "return")

    @property
    def screen(self) -> MapScreen[Any]:
        assert isinstance(self.app.screen, MapScreen), self.app.dialog and self.app.dialog.title
        return self.app.screen

    def _pause(self) -> None:
        """A press of no meaning, so that the next is not taken for the second half of a double one."""
        self.frame(Event(pygame.KEYDOWN, key=pygame.K_F12, mod=0))

    def _pixel(self, target: str | tuple[int, int]) -> tuple[float, float]:
        """Of a button by the start of its name, or of a hex by its column and row, brought into view."""
        if isinstance(target, str):
            canvas = self.app.canvas
            area = next((area for area in canvas.hit_areas if area.name.startswith(target)), None)
            assert area, f"no {target} among {[area.name for area in canvas.hit_areas]}"
            return canvas.pixels(area.rect).center
        pane = self.screen.map
        point = pane.point(pane.board.layout.hex(*target))
        pane.camera.bring_into_view([point])
        pane.camera.finish_glide()
        self.frame()
        x, y = pane.camera.to_screen(point)
        return x, y


@cache
def _written(write: Callable[[Path], Path]) -> Path:
    return write(Path(_SCRATCH.name))


@contextmanager
def _newcomer() -> Iterator[None]:
    """An empty player's folder, and an empty cache."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ |= {"DEEPING_HOME": home, "DEEPING_CACHE": f"{home}/cache"}
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "SDL_NO_SIGNAL_HANDLERS": "1"}
        pygame.display.init()
        sys.setswitchinterval(switch_interval(sys.platform))
        yield


def _tools(player: Player, cell: tuple[int, int]) -> Iterator[Row]:
    player.point("", cell)
    yield player.key("Sight", "l")
    yield player.point("point along a line of sight", (cell[0] + 5, cell[1] + 4))
    player.key("", "l")
    yield player.key("Enemy reach", "t")
    player.key("", "t")
    yield player.key("Order of battle", "o")
    player.key("", "escape")
    yield player.key("zoom out", "-")


def _hint(player: Player) -> Row:
    return player.key("Hint", "h", until=lambda: player.screen.advice)


def battle(options: Options) -> Table:
    yield _HEADINGS
    with _newcomer():
        player, col = Player(), WALL_END + 10
        yield player.drop("drop its file on the window", _written(limit_games.write_battle))
        yield player.click("set-up: select a stack", (col, FRONT - 4))
        yield player.click("set-up: place it", (col, FRONT - 6))
        yield from player.skip("set-up: skip the animation")
        yield player.key("accept the set-up", "space")
        yield from player.skip("skip the animation")
        yield player.key("Fire: Tab", "tab")
        player.key("", "escape")
        yield player.point("Fire: point at a target", (col, FRONT))
        yield player.click("Fire: see the odds", (col, FRONT))
        yield player.key("Fire: roll", "return")
        yield from player.skip("Fire: skip the animation")
        yield player.key("Fire: the queue of volleys", "return")
        player.key("", "escape")
        yield player.key("end the phase", "space")
        yield from player.confirm("confirm that")
        yield from player.skip("skip the animation")
        yield player.key("Move: Tab", "tab")
        player.key("", "escape")
        yield player.click("select a stack", (col, FRONT - 2))
        yield player.point("point at a hex", (col, FRONT - 1))
        yield player.point("point at the far side of the wall", (WALL_END - 10, FRONT))
        yield player.click("move", (col, FRONT - 1))
        yield from player.skip("skip the animation")
        yield player.key("undo", "ctrl+z")
        yield from _tools(player, (col, FRONT - 2))
        yield player.key("select all", "ctrl+a")
        yield player.point("point, to march them all", (col, FRONT - 12))
        yield player.point("point at the wall, to storm it", (WALL_END - 10, FRONT))
        yield player.click("march them all", (col, FRONT - 12))
        yield from player.skip("skip the march")
        yield player.key("undo the march", "ctrl+z")
        yield player.key("quick save", "f5")
        yield player.key("end the turn", "ctrl+return")
        yield from player.confirm("confirm that")
        yield from player.skip("skip to the other side's turn")
        yield _hint(player)


def skirmish(options: Options) -> Table:
    yield _HEADINGS
    with _newcomer():
        player, col = Player(), WALL_END
        yield player.drop("drop its file on the window", _written(limit_games.write_skirmish))
        while (phase := player.screen.session.match.position.state.phase) != "move":
            yield player.key(f"leave the {phase} phase", "return")
            yield from player.skip("skip the animation")
        is_north = player.screen.session.viewer == "north"
        row, back = (FRONT - 6, -1) if is_north else (FRONT + 3, 1)
        yield player.key("Tab", "tab")
        yield player.click("select a figure", (col, row))
        yield player.point("point at a hex", (col, row + back))
        yield player.click("move", (col, row + back))
        yield from player.skip("skip the animation")
        yield player.key("undo", "ctrl+z")
        yield from _tools(player, (col, row))
        yield player.key("select all", "ctrl+a")
        yield player.point("point, to march them all", (col, row + 5 * back))
        yield player.click("march them all", (col, row + 5 * back))
        yield from player.skip("skip the march")
        yield player.key("quick save", "f5")
        yield player.key("end moving", "ctrl+return")
        yield from player.confirm("confirm that")
        yield from player.skip("skip the animation")
        yield _hint(player)


def _write_long_game(folder: Path) -> Path:
    write_game(path := folder / "long-game.json", limit_games.long_game(_written(limit_games.write_battle)))
    return path


def long_game(options: Options) -> Table:
    yield _HEADINGS
    with _newcomer():
        save = _written(_write_long_game)
        player = Player()
        yield player.drop(f"drop the save of {save.stat().st_size / 1e6:.0f} MB on the window", save)
        yield from player.confirm("lift the curtain")
        yield player.key("end the phase", "space")
        yield from player.confirm("confirm that")
        yield from player.skip("skip the animation")
        yield player.click("select a stack", (WALL_END + 10, FRONT - 2))
        yield player.click("move", (WALL_END + 10, FRONT - 1))
        yield from player.skip("skip the animation")
        yield player.key("undo", "ctrl+z")
        yield player.key("quick save", "f5")
        yield player.key("open the replay", "r")
        yield from player.confirm("lift the curtain")
        yield player.key("replay: to the end", "end")
        yield player.key("replay: back a turn", "[")
        yield player.key("replay: a step", ".")
        yield player.key("leave the replay", "escape")
        yield player.key("end the turn", "ctrl+return")
        yield from player.confirm("confirm that, and autosave")
        yield from player.skip("skip to the other side's turn")
        yield player.key("the menu", "escape")
        yield player.click("the Load list, with its picture of this save", "Load")
        yield player.key("open it", "return")


def menus(options: Options) -> Table:
    yield _HEADINGS
    with _newcomer():
        player = Player()
        yield player.key("New game", "n")
        for title in ("The Long Dark", "Balin"):
            yield player.click(f"choose {title}", title)
            yield player.key("Begin", "return")
            player.app.reset_to_title()
            player.key("", "n")
        for button, name in (("Fight anywhere", "Fight anywhere in Moria"), ("Begin a run", "Begin a run")):
            yield player.click(name, button)
            player.key("", "escape")
        yield player.click("A new siege", "A new siege")
        yield player.click("deal a large one", "Size: Large")
        yield player.key("Begin", "return")

        pack = limit_games.write_pack(_written(limit_games.write_battle), Path(_SCRATCH.name))
        yield player.drop(f"drop a pack of {pack.stat().st_size / 1e6:.0f} MB, of the largest battle", pack)
        player.key("", "return")
        yield player.key("Begin", "return")
        player.app.reset_to_title()

        limit_games.write_campaign(own_folder())
        yield player.key(f"New game, with a campaign of {limit_games.PARTS} parts", "n")
        player.app.open(own_folder() / "longest-campaign" / "longest-campaign.toml")
        yield player.timed("its first page")
        yield player.key("go on to its first part", "return")
        yield player.key("quick save", "f5")
        player.app.reset_to_title()

        save_folder.save(new_game(load_scenario("helms-deep"))._replace(name="0"))
        player.frame()
        for number in range(1, SAVES):
            shutil.copy(save_folder.path_for("0"), save_folder.path_for(str(number)))
        yield player.key(f"Load, with {SAVES:,} saves", "l")
        yield player.key("choose another", "down")
        yield player.key("back to the title", "escape")
        yield player.key("Continue", "return")


if __name__ == "__main__":
    main(__doc__, battle, skirmish, long_game, menus)
