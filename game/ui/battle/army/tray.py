"""The army page's view of what is bought: the points left, and the counters wave by wave."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.rules.battle.units import Unit
from game.rules.board import mid_sentence
from game.ui.battle import counters
from game.ui.battle.army.item_list import abilities_in_words, figures_in_words
from game.ui.battle.army.shop import Order, Review, Shop
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Scroll, badge
from game.ui.widgets.theme import FIGURE, HEADING, SMALL, STRONG

POINTS_HEIGHT = 72
_HEADING = 22
_SIZES = (52, 46, 40, 35)  # of a counter: the largest is used with which all fit
_GAP = 5
_COUNT = STRONG._replace(size=11.5).in_(theme.INK)
_ROLES = {"besieger": "to storm the walls", "garrison": "to hold the walls", "field": "for the open field"}


class _Group(NamedTuple):
    heading: str
    piles: list[tuple[Unit, int]]


def draw_points(canvas: Canvas, rect: FRect, shop: Shop, order: Order, review: Review) -> None:
    left, points = review.points_left, shop.allowed.points
    ink = theme.BRIGHT_RED if left < 0 else theme.GOLD
    words = canvas.text("too many" if left < 0 else "left", (rect.right, rect.y + 24), SMALL, "midright")
    number = canvas.text(str(abs(left)), (words.x - 6, rect.y + 19), FIGURE.in_(ink), "midright")
    badge(canvas, shop.scenario.side(shop.side), (rect.x + 19, rect.y + 21), 38)
    canvas.text(order.name, (rect.x + 48, rect.y + 11), HEADING, width=number.x - rect.x - 56)
    canvas.text(f"{points} points {_ROLES[shop.allowed.task.role]}", (rect.x + 48, rect.y + 32), SMALL)
    bar = FRect(rect.x, rect.y + 52, rect.w, 8)
    canvas.box(bar, theme.INK, radius=4)
    if points - left > 0:
        canvas.box(bar.move_to(w=max(8, bar.w * min(1, 1 - left / max(1, points)))), ink, radius=4)


def draw_tray(canvas: Canvas, rect: FRect, scroll: Scroll, shop: Shop, units: Sequence[Unit]) -> None:
    """Counters lie side by side if there is room, and otherwise in piles of a kind."""
    layouts = ((_groups(shop, units, is_piled), size) for is_piled in (False, True) for size in _SIZES)
    for groups, size in layouts:
        across = int((rect.w + _GAP) // (size + _GAP))
        heights = [_HEADING + -(-len(group.piles) // across) * (size + _GAP) + 2 for group in groups]
        if sum(heights) <= rect.h:
            break
    with scroll.area(canvas, rect, sum(heights)) as y:
        for group, height in zip(groups, heights, strict=True):
            canvas.text(group.heading, (rect.x, y + 9), SMALL, width=rect.w)
            for index, (unit, count) in enumerate(group.piles):
                row, column = divmod(index, across)
                place = FRect(rect.x + column * (size + _GAP), y + _HEADING + row * (size + _GAP), size, size)
                _draw_pile(canvas, place, shop, unit, count)
            y += height


def _groups(shop: Shop, units: Sequence[Unit], is_piled: bool) -> list[_Group]:
    scenario, turns = shop.scenario, sorted({unit.arrives for unit in units})
    groups = [
        _Group(
            f"Coming on turn {turn}" if turn else "At the start",
            _piles([unit for unit in units if unit.arrives == turn], is_piled),
        )
        for turn in turns
    ]
    enemy = scenario.side(scenario.enemy(shop.side))
    theirs = [unit for unit in scenario.usual_units if unit.side == enemy.id]
    groups.append(_Group("These come whatever you buy", _piles(shop.allowed.kept, True)))
    groups.append(_Group(f"Against you: {mid_sentence(enemy.name)}", _piles(theirs, True)))
    return [group for group in groups if group.piles]


def _piles(units: Sequence[Unit], is_piled: bool) -> list[tuple[Unit, int]]:
    def kind(unit: Unit) -> object:
        load = unit.has_ladder, unit.has_blasting_fire, "oil" in unit.abilities
        return unit.name, counters.figures(unit), load

    counts, firsts = Counter(map(kind, units)), {kind(unit): unit for unit in reversed(units)}
    piles = [(firsts[key], count) for key, count in counts.items()]
    return piles if is_piled else [(unit, 1) for unit, count in piles for _ in range(count)]


def _draw_pile(canvas: Canvas, place: FRect, shop: Shop, unit: Unit, count: int) -> None:
    carried = ["Carries a ladder."] * unit.has_ladder + ["Carries blasting fire."] * unit.has_blasting_fire
    tip = "\n".join([unit.name, f"{figures_in_words(unit)}.", *abilities_in_words(unit), *carried])
    canvas.hit_area(HitArea(place.copy(), unit.name, tip))
    canvas.blit(counters.counter(shop.scenario, unit, canvas.px(place.w)), place.center)
    for index, mark in enumerate(counters.load_marks(unit)):
        tab = counters.tab(mark, canvas.px(place.w * 0.27), canvas.px(place.w * 0.33))
        canvas.blit(tab, (place.right - 1 - index * place.w * 0.28, place.y + 1), "topright")
    if count > 1:
        label = FRect(place.x - 1, place.y - 3, canvas.width(f"×{count}", _COUNT) + 6, 15)
        canvas.box(label, theme.TEXT, radius=5)
        canvas.text(f"×{count}", label.center, _COUNT, "center")
