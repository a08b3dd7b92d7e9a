"""Scenarios, saves and packs at the limits of docs/limits.md and docs/saves.md, for answers.py."""

import json
import random
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.content.packs.archive import MOST_ENTRIES, zipped
from game.content.scenarios import load_scenario
from game.files import MAPS
from game.rules.battle.fire import Fire
from game.rules.battle.movement import Move
from game.rules.battle.turn import EndPhase, TurnBegan
from game.rules.match import Match, Step
from game.saves.format import SavedGame, new_game

ACROSS, PIECES, TURNS, STORY_EVENTS, PARTS = 400, 2000, 200, 500, 24
FRONT = ACROSS // 2  # the row at which the armies meet
WALL_END = ACROSS // 2  # a wall runs along the front as far as this column
_CLEAR, _WOODS, _FLOOR, _WALL, _PILLAR = 1, 4, 10, 14, 19
_COLUMNS = range(75, 325)
_SIDES = (("north", "#6a2a22", "eye"), ("south", "#2f6b40", "crown"))
_VOLLEYS, _MOVERS = 30, 110  # in each player turn of the long game


def _tables(name: str, rows: Iterable[dict[str, Any]]) -> str:
    return "".join(
        f"\n[[{name}]]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in row.items())
        for row in rows
    )


def _head(rules: str, title: str, map: str, keys: str, **of_side: Any) -> str:
    sides = ({"id": id, "name": id.title(), "colour": hue, "badge": badge} for id, hue, badge in _SIDES)
    head = f'format = 2\nrules = "{rules}"\ntitle = "{title}"\nmap = "{map}"\n{keys}\n'
    return head + _tables("sides", (side | of_side for side in sides))


def _story() -> str:
    """Two or three events fall in each turn but the first."""
    text = "The long day wears on. " * 80
    turns = (2 + number % (TURNS - 1) for number in range(STORY_EVENTS))
    events = ({"id": f"e{n}", "title": f"Event {n}", "text": text, "turn": at} for n, at in enumerate(turns))
    return _tables("story", events)


def _forces(side: str, rows: Iterable[tuple[str, int]], **keys: Any) -> list[dict[str, Any]]:
    return [
        {"side": side, "type": type, "at": [f"{col},{row}" for col in _COLUMNS], **keys} for type, row in rows
    ]


def _write_map(path: Path, tile: Callable[[int, int], int], more: str = "") -> None:
    cells = ",".join(str(tile(col, row)) for row in range(ACROSS) for col in range(ACROSS))
    for name in ("terrain.tsx", "terrain.png"):
        shutil.copy(MAPS / name, path.parent)
    path.write_text(
        f'<map orientation="hexagonal" width="{ACROSS}" height="{ACROSS}" tilewidth="56" tileheight="64" '
        f'hexsidelength="32" staggeraxis="y" staggerindex="odd"><tileset firstgid="1" source="terrain.tsx"/>'
        f'<layer name="Terrain"><data encoding="csv">{cells}</data></layer>{more}</map>',
        "utf-8",
    )


def write_battle(folder: Path) -> Path:
    """Two armies in bowshot, with a wall between half of them. One may set up anywhere in its half."""

    def tile(col: int, row: int) -> int:
        is_wood = abs(row - FRONT) > 8 and (col // 5 * 7 + row // 4 * 3) % 11 == 0
        return _WALL if row == FRONT and col < WALL_END else _WOODS if is_wood else _CLEAR

    more = (
        '<properties><property name="auto_parapets" type="bool" value="true"/></properties><objectgroup>'
        f'<object name="North" type="area" x="0" y="0" width="{56 * ACROSS}" height="{48 * (FRONT - 1)}"/>'
        f'<object name="Hall" type="place" x="{56 * FRONT}" y="{48 * (FRONT + 20)}"><point/></object>'
        "</objectgroup>"
    )
    _write_map(folder / "largest-battle.tmx", tile, more)
    north = ("orc-archers", FRONT - 2), ("orcs", FRONT - 3), ("orcs", FRONT - 4)
    south = ("archers", FRONT), ("spearmen", FRONT), ("axemen", FRONT + 1), ("spearmen", FRONT + 2)
    forces = _forces("north", north, area="North")
    forces += _forces("north", [("uruk-hai", FRONT - 2)], area="North", ladder=True) + _forces("south", south)
    keys = f'turns = {TURNS}\ngarrison = "south"'
    text = _head("battle", "The largest battle", "largest-battle.tmx", keys, break_point=100_000)
    text += _tables("objectives", [{"place": "Hall", "points": 10, "held_by": "south"}])
    path = folder / "largest-battle.toml"
    path.write_text(text + _tables("forces", forces) + _story(), "utf-8")
    return path


def write_skirmish(folder: Path) -> Path:
    def tile(col: int, row: int) -> int:
        return _PILLAR if abs(row - FRONT) > 8 and col % 6 == row % 6 == 0 else _FLOOR

    _write_map(folder / "largest-skirmish.tmx", tile)
    north = zip(("orc", "uruk", "orc", "orc-archer"), range(FRONT - 3, 0, -1), strict=False)
    south = zip(("swordsman", "dwarf-axeman", "swordsman", "elf-archer"), range(FRONT, ACROSS), strict=False)
    text = _head("skirmish", "The largest skirmish", "largest-skirmish.tmx", f"turns = {TURNS}")
    path = folder / "largest-skirmish.toml"
    forces = _forces("north", north) + _forces("south", south)
    path.write_text(text + _tables("forces", forces) + _story(), "utf-8")
    return path


def write_campaign(folder: Path) -> Path:
    """Each part is a copy of Helm's Deep."""
    folder = folder / "longest-campaign"
    folder.mkdir()
    for name in ("helms-deep.tmx", "terrain.tsx", "terrain.png"):
        shutil.copy(MAPS / name, folder)
    sides = [side.id for side in load_scenario("helms-deep").sides]
    for number in range(PARTS):
        shutil.copy(MAPS / "helms-deep.toml", folder / f"part-{number}.toml")
    parts = ({"id": f"p{n}", "scenario": f"part-{n}.toml", "sides": sides} for n in range(PARTS))
    path = folder / "longest-campaign.toml"
    text = _head("campaign", "The longest campaign", "helms-deep.tmx", "")
    text += _tables("parts", parts) + _tables("endings", [{"title": "The end", "words": "It is over."}])
    path.write_text(text, "utf-8")
    return path


def write_pack(battle: Path, folder: Path) -> Path:
    """The battle, with notes that bring it near the limits on size and files."""
    names = (battle.name, battle.with_suffix(".tmx").name, "terrain.tsx", "terrain.png")
    files = {name: (battle.parent / name).read_bytes() for name in names}
    noise = random.Random(1)
    files |= {f"notes/{number}.txt": noise.randbytes(19_000) for number in range(MOST_ENTRIES - 10)}
    path = folder / "largest-pack.zip"
    path.write_bytes(zipped(files))
    return path


def long_game(battle: Path) -> SavedGame:
    """The battle in its last turn but one. One turn is played, and its steps stand for every other's."""
    game = new_game(load_scenario(battle), seed=1)
    match = game.match
    while match.position.state.phase == "setup":
        match.play(EndPhase())
    began, turn = [*match.history], [*_player_turn(match), *_player_turn(match)]
    history = began + [_in_turn(step, later) for later in range(TURNS - 2) for step in turn]
    return game._replace(match=Match.resume(match.rules, match.opening, match.dice, history, 0))


def _player_turn(match: Match[Any]) -> list[Step]:
    """Volleys that miss, and moves out and back, so that it can be repeated."""
    first, side = len(match.history), match.position.state.side
    army = match.position.army(side)
    misses: list[Step] = []
    for unit in (unit for unit in army if unit.fire and len(misses) < _VOLLEYS):
        volleys = (action for action in match.view().actions(unit.id) if isinstance(action, Fire))
        if volley := next(volleys, None):
            step = (trial := match.copy()).play(volley)
            match.dice = trial.dice
            misses += [step] * (len(step) == 1)
    match.play(EndPhase())
    rear = max(army, key=lambda unit: abs(unit.hex.r - FRONT)).hex.r
    for unit in [unit for unit in army if unit.hex.r == rear][:_MOVERS]:
        match.play(Move((unit.id,), unit.hex._replace(r=rear + (1 if rear > FRONT else -1))))
        match.play(Move((unit.id,), unit.hex))
    while match.position.state.side == side:
        match.play(EndPhase())
    return [*misses, *match.history[first:]]


def _in_turn(step: Step, later: int) -> Step:
    """A step as it is so many turns later. A story event is told only once."""
    return tuple(
        replace(event, turn=event.turn + later) if isinstance(event, TurnBegan) else event
        for event in step
        if event.kind != "story" or not later
    )
