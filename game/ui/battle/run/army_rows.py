"""Draws a run's army: a row for each kind and rank, with what it has gained."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from pygame import FRect

from game.content.battle.armies.lists import People
from game.record.battle.veterans import gains, promoted
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.text import counted
from game.saves.record_file import Soldier
from game.ui.battle import counters
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Scroll, columns
from game.ui.widgets.theme import SMALL, STRONG

_ROW, _COUNTER, _HEADING = 47, 42, 24
_LEAST_WIDTH = 250


class Pile(NamedTuple):
    unit: Unit
    number: int
    words: str
    stars: int = 0


def piles(people: People, side: str, soldiers: Iterable[Soldier]) -> list[Pile]:
    """The longest serving first."""
    found = []
    for soldier, number in sorted(Counter(soldiers).items(), key=lambda pair: -pair[0].sieges):
        if recruit := people.recruits.get(soldier.kind):
            unit, sieges = replace(recruit.unit, side=side), soldier.sieges
            words = f"{counted(recruit.cost, 'point')}{' each' if number > 1 else ''}"
            if sieges:
                words = gains(unit, sieges) or ("as it was" if unit.is_engine else "no gain yet")
            found.append(Pile(promoted(unit, sieges), number, words, sieges))
    return found


def allies(units: Sequence[Unit]) -> list[Pile]:
    """Those whom the siege itself supplies."""
    found: dict[tuple[str, str], list[Unit]] = {}
    for unit in units:
        found.setdefault((unit.name, counters.figures(unit)), []).append(unit)
    return [Pile(alike[0], len(alike), _arrival(alike[0])) for alike in found.values()]


def _arrival(unit: Unit) -> str:
    if unit.arrives_by:
        return f"due between turns {unit.arrives} and {unit.arrives_by}"
    return f"due on turn {unit.arrives}" if unit.arrives else "there from the start"


def draw_army_rows(
    canvas: Canvas,
    rect: FRect,
    scroll: Scroll,
    scenario: BattleScenario,
    groups: Sequence[tuple[str, list[Pile]]],
) -> None:
    """Each group has a heading."""
    across = max(1, int(rect.w // _LEAST_WIDTH))
    heights = [_HEADING + _ROW * -(-len(group) // across) for _, group in groups]
    with scroll.area(canvas, rect, sum(heights)) as y:
        for (heading, group), height in zip(groups, heights, strict=True):
            canvas.text(heading, (rect.x, y + 11), SMALL.in_(theme.GOLD), width=rect.w)
            for index, pile in enumerate(group):
                row, column = divmod(index, across)
                cells = columns(FRect(rect.x, y + _HEADING + row * _ROW, rect.w, _COUNTER), across)
                _draw_pile(canvas, cells[column], scenario, pile)
            y += height


def _draw_pile(canvas: Canvas, cell: FRect, scenario: BattleScenario, pile: Pile) -> None:
    canvas.blit(counters.counter(scenario, pile.unit, canvas.px(_COUNTER)), cell.midleft, "midleft")
    x, name = cell.x + _COUNTER + 9, pile.unit.name + (f" ×{pile.number}" if pile.number > 1 else "")
    canvas.text(name, (x, cell.y + 12), STRONG, width=cell.right - x)
    for _ in range(pile.stars):
        canvas.emblem("star", (x + 6, cell.y + 31), 13, theme.GOLD)
        x += 14
    x += 4 if pile.stars else 0
    canvas.text(pile.words, (x, cell.y + 31), SMALL, width=cell.right - x)
