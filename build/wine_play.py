"""Plays the Windows program by mouse, under Wine, beside a twin that runs from source with no window.

The twin says where each button and hex is, and is given the same clicks. After each, the real window must
come to show what the twin shows. `python build/package.py --windows --play` builds first, then runs this.
"""

import argparse
import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pygame
from PIL import Image, ImageChops, ImageGrab, ImageStat
from tools import ROOT, TIMEOUT, Program, run
from wine import running_wine

from game.content.battle.generator.recipe import Recipe
from game.content.packs.unpacking import install
from game.rules.battle.ladders import RaiseLadder
from game.rules.battle.melee import Fought, Melee
from game.rules.battle.movement import Move
from game.rules.battle.turn import EndPhase
from game.rules.hexes import Hex, distance
from game.saves import save_folder
from game.saves.format import new_game, read_game
from game.saves.record_file import RECORD
from tests.ui.desk import Desk
from tests.window.driver import virtual_screen

SIZE = (1280, 720)
_SCREEN = (1440, 840)  # on which the window opens at that size
SAVE = "Night of ladders"
_GENERATED = Recipe(7, "fortress", "small")
_PACKED = "The Hollow Hill"
_BUILT = ROOT / "dist" / "windows" / "Deeping"
_PATCH = 16  # pictures are compared in patches of this many pixels, since type is not drawn quite alike
_MOST_DIFFERENCE = 1.5  # of 255, on average
_KEYS = {"f5": "F5", "return": "Return"}
_LINUX = Program((sys.executable, "-m", "game")).using(PYTHONPATH=ROOT)


class Pair:
    """The real window and its twin."""

    def __init__(self, game: Program, out: Path) -> None:
        self.out = out
        self.process = game.using(SDL_MOUSE_FOCUS_CLICKTHROUGH="1").start(cwd=out)
        self.desk = Desk(size=SIZE, reads_story=True)
        self.window = run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Deeping$").split()[0]
        run("xdotool", "windowmove", "--sync", self.window, "0", "0", "windowfocus", self.window)
        self.catch_up()

    def click(self, name: str, button: int = 1, *, waits: bool = True) -> None:
        """A button by its label, or a hex by its column and row."""
        x, y = (round(coordinate) for coordinate in self.desk.where(name))
        run(
            "xdotool",
            "mousemove",
            "--window",
            self.window,
            str(x),
            str(y),
            "sleep",
            "0.2",
            "click",
            str(button),
        )
        if waits:
            self.desk.press((x, y), button)
            self.desk.settle()
            self.catch_up()

    def click_blindly(self, name: str) -> None:
        """For a click after which the two differ, each having drawn its own lots."""
        self.click(name, waits=False)
        self.desk.click(name)
        self._wait_until(lambda real, twin: True)

    def key(self, name: str) -> None:
        run("xdotool", "key", _KEYS[name])
        self.desk.key(name)
        self.catch_up()

    def type(self, text: str) -> None:
        run("xdotool", "type", "--delay", "100", text)
        self.desk.type(text)
        self.catch_up()

    def close_dialogs(self) -> None:
        """Such as story cards, which come with the dice."""
        while self.desk.dialog:
            self.key("return")

    def catch_up(self) -> None:
        self._wait_until(_are_alike)

    def _wait_until(self, is_right: Callable[[Image.Image, Image.Image], bool]) -> None:
        """Wait until the window is still, and is right beside its twin."""
        last, deadline = None, time.monotonic() + 60
        while True:
            time.sleep(0.4)
            self.desk.frame(0.4)
            real, twin = (
                self.picture(),
                Image.frombytes("RGB", SIZE, pygame.image.tobytes(self.desk.surface, "RGB")),
            )
            if real == last and is_right(real, twin):
                return
            last = real
            if time.monotonic() > deadline:
                real.save(self.out / "mismatch-windows.png")
                twin.save(self.out / "mismatch-twin.png")
                sys.exit(f"The window does not show what its twin does. See mismatch-*.png in {self.out}.")

    def picture(self) -> Image.Image:
        return ImageGrab.grab((0, 0, *SIZE), xdisplay=os.environ["DISPLAY"]).convert("RGB")

    def screenshot(self, name: str) -> None:
        self.picture().save(
            self.out / f"{len(list(self.out.glob('*.png'))) + 1:02}-{name.replace(' ', '-')}.png"
        )

    def quit(self, by_way_of: str = "Menu") -> None:
        self.click(by_way_of)
        self.click("Quit", waits=False)
        _require(self.process.wait(TIMEOUT) == 0, "Quit ended the program with an error")


def _are_alike(real: Image.Image, twin: Image.Image) -> bool:
    apart = ImageStat.Stat(ImageChops.difference(real.reduce(_PATCH), twin.reduce(_PATCH)).convert("L"))
    return apart.mean[0] < _MOST_DIFFERENCE


def begin(pair: Pair, button: str = "Begin") -> Path:
    """A new game has fresh dice. The twin learns them from the game's quick save, which is returned."""

    def quick_saves() -> set[Path]:
        return {*pair.out.glob("windows-home/saves/quick-save-*.json")}

    before = quick_saves()
    pair.click_blindly(button)
    _repeat(lambda: run("xdotool", "sleep", "1", "key", "F5"), until=lambda: quick_saves() != before)
    [quick] = quick_saves() - before
    real = read_game(quick)
    _require(real.match.scenario == pair.desk.match.scenario, "Windows began another scenario")
    pair.desk.app.play(new_game(real.match.scenario, real.match.dice.seed, real.players))
    pair.desk.settle()
    pair.key("f5")
    return quick


def play_two_turns(pair: Pair, name: str, button: str = "Begin") -> None:
    """Begin the chosen battle, and stand still while the computer plays."""
    pair.screenshot(f"{name}-chosen")
    quick, match = begin(pair, button), pair.desk.match
    while match.decision and match.position.state.turn < 3:
        steps = len(match.history)
        if pair.desk.dialog or match.view().why_not(EndPhase()):
            pair.key("return")  # which also goes through any attacks that must be made
        else:
            labels = (label for label in pair.desk.buttons if label.startswith(("To ", "Accept")))
            pair.click(next(labels, "End turn"))
            _require(len(match.history) > steps or pair.desk.dialog, "the phase would not end")
    pair.close_dialogs()
    pair.key("f5")
    pair.screenshot(f"{name}-played")
    _require(read_game(quick).match.history == match.history, f"the {name} went another way on Windows")
    print(f"The {name}, {match.scenario.title}: the same {len(match.history)} steps as the twin's.")
    for label in ("Menu", "Title screen", "New game"):
        pair.click(label)


def assault_wall(pair: Pair) -> None:
    """March the ladders to the wall, raise them and attack from one, while the computer defends."""
    match, tried = pair.desk.match, set[tuple[int, Hex, type]]()
    side, name = match.decision.side, match.scenario.board.name

    def has_assaulted() -> bool:
        return any(isinstance(event, Fought) and event.ladders for step in match.history for event in step)

    def next_order() -> tuple[Hex, Hex, type] | None:
        view, state = match.view(), match.position.state
        enemies = [unit.hex for unit in match.position.army(match.scenario.enemy(side))]
        feet = [ladder.foot for ladder in state.ladders]
        orders: list[tuple[Hex, Hex, type]] = []
        for unit in (state.units[id] for id in view.actors() if id in state.units):
            for action in view.actions(unit.id):
                if isinstance(action, Melee) and (unit.hex in feet or view.why_not(EndPhase())):
                    orders.append((unit.hex, action.target, Melee))
                elif isinstance(action, RaiseLadder):
                    orders.append((unit.hex, action.top, RaiseLadder))
                elif isinstance(action, Move) and unit.has_ladder and not unit.has_moved:
                    orders.append((unit.hex, action.to, Move))
        untried = [
            (start, end, kind)
            for start, end, kind in orders
            if (state.turn, start, kind) not in tried and not (kind is Move and match.position.stack(end))
        ]
        return min(
            untried, key=lambda order: min(distance(order[1], enemy) for enemy in enemies), default=None
        )

    def step() -> None:
        if pair.desk.dialog or match.position.state.opening:
            pair.key("return")
        elif order := next_order():
            start, end, kind = order
            tried.add((match.position.state.turn, start, kind))
            if pair.desk.screen.controller.selected:
                pair.click(name(start), button=3)
            if kind is not Melee:
                pair.click(name(start))
            pair.click(name(end))
            if kind is Melee:
                pair.screenshot("odds")
                pair.click("Attack")
        else:
            steps = len(match.history)
            pair.click(next((label for label in pair.desk.buttons if label.startswith("To ")), "End turn"))
            _require(
                len(match.history) > steps or pair.desk.dialog,
                f"the phase would not end: {pair.desk.screen.toast.text}",
            )

    while not has_assaulted():
        _require(match.decision, "the game ended with no assault")
        turn = match.position.state.turn
        step()
    pair.screenshot("assault")
    while match.decision and match.position.state.turn == turn:  # until the computer has answered it
        step()


def play(game: Program, out: Path) -> None:
    saves = out / "windows-home" / "saves"
    pair = Pair(game, out)
    pair.screenshot("title")
    for name in ("New game", "The Deeping Wall"):
        pair.click(name)
    pair.screenshot("picker")
    begin(pair)
    pair.click("Accept set-up")
    assault_wall(pair)
    pair.close_dialogs()
    for name in ("Menu", "Save…"):
        pair.click(name)
    pair.type(SAVE)
    pair.click("Save")
    pair.quit()
    played, saved = pair.desk.match, read_game(saves / save_folder.path_for(SAVE).name).match
    _require(saved.history == played.history, "the same seed and clicks gave another game on Windows")
    print(
        f"Its save opens on Linux: seed {saved.dice.seed}, the same {len(saved.history)} steps as the twin's."
    )

    shutil.rmtree(save_folder.folder())
    shutil.copytree(saves, save_folder.folder())
    pair = Pair(game, out)
    pair.click("Load")
    pair.screenshot("saves")
    pair.click(next(name for name in pair.desk.buttons if name.endswith(SAVE)))
    if not hasattr(pair.desk.screen, "session"):
        pair.click("Open")
    _require(pair.desk.match.history == played.history, "Load opened another game")
    pair.screenshot("loaded")
    pair.quit()


def play_new_sieges(game: Program, console: Program, out: Path) -> None:
    """A generated siege by its code, a pack made on Linux and installed on Windows, and a run's first."""
    author, pack = _LINUX.using(DEEPING_HOME=out / "author-home"), out / "pack.zip"
    author.run("new", _PACKED, "--random", "--seed", "5", "--kind", "hold", "--size", "small")
    author.run("pack", "the-hollow-hill", "--out", pack)
    console.run("install", pack.name, cwd=out)
    install(pack)

    pair = Pair(game, out)
    pair.click("New game")
    for name in ("A new siege…", "Enter a code…"):
        pair.click_blindly(name)
    run("xdotool", "type", "--delay", "100", _GENERATED.code)
    pair.desk.type(_GENERATED.code)
    pair.key("return")
    play_two_turns(pair, "generated siege")

    pair.click(_PACKED)
    play_two_turns(pair, "pack")

    pair.click("Begin a run…")
    pair.click_blindly("Raise the army")
    record = out / "windows-home" / RECORD.path.name
    _repeat(lambda: time.sleep(0.2), until=record.exists)
    shutil.copy(record, RECORD.path)
    pair.desk.click("Back", "Your run")
    pair.catch_up()
    play_two_turns(pair, "run", "Begin the siege")
    pair.quit("Back")


def compare_seeds(windows: Program, out: Path) -> None:
    """The start of a game between captains, in one scenario of each rule set."""
    listed = json.loads(_LINUX.run("list", "--json"))
    for id in {scenario["rules"]: scenario["id"] for scenario in reversed(listed)}.values():
        for folder, game in (("windows", windows), ("linux", _LINUX)):
            options = ("--players", "captain,captain", "--seed", "7", "--stop-after", "300", "--save", folder)
            game.run("simulate", id, *options, cwd=out)
        one, other = (
            read_game(out / folder / f"{id}-7.json").match.history for folder in ("windows", "linux")
        )
        _require(one == other, f"one seed gave two games of {id}")
        print(f"{id}: one seed gives the same {len(one)} steps on both.")


def _repeat(step: Callable[[], object], until: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 60
    while not until():
        _require(time.monotonic() < deadline, "the game never got there")
        step()


def _require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"The play-through failed: {fault}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, default=ROOT / ".work", help="as given to package.py")
    work = parser.parse_args().work.resolve()
    out = work / "play"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    os.environ.update(DEEPING_HOME=str(out / "twin-home"), SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    os.environ["DEEPING_CACHE"] = str(out / "twin-cache")
    pygame.display.init()
    with virtual_screen(_SCREEN) as os.environ["DISPLAY"], running_wine(work) as wine:
        windows = wine.using(DEEPING_HOME=f"Z:{out}/windows-home", SDL_VIDEODRIVER="windows")
        windows = windows.using(DEEPING_CACHE=f"Z:{out}/windows-cache")
        game, console = (windows.launching(_BUILT / name) for name in ("Deeping.exe", "Deeping-console.exe"))
        play(game, out)
        play_new_sieges(game, console, out)
        compare_seeds(console, out)
    print(f"Now look at the screenshots in {out}.")


if __name__ == "__main__":
    main()
