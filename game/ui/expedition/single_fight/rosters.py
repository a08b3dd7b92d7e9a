"""The portraits from which a single fight's heroes and foes are chosen, and the ready forces above them."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from game.rules.stances.fighters import Foe, Hero
from game.ui.expedition.single_fight.set_up import SetUp
from game.ui.skirmish.figure_card import ability_words, figure_of, scores
from game.ui.stances.text import sheet
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button, button, button_grid, columns, fitted_lines
from game.ui.widgets.theme import SMALL, STRONG

Force = tuple[str, ...]

_HEROES_ACROSS = 8
_PORTRAIT = 46
_NAME = SMALL._replace(size=12)
_STEP = 18  # the width of a foe's − and +


def draw_heroes(canvas: Canvas, rect: FRect, set_up: SetUp) -> None:
    def choose(heroes: Force) -> None:
        set_up.change(heroes=heroes)

    chosen, everyone = set_up.fight.heroes, set_up.moria.candidates
    y = _draw_ready(
        canvas, rect, set_up.companies, chosen, choose, lambda heroes: set_up.fault(heroes=heroes)
    )
    tall = (rect.bottom - y) / -(-len(everyone) // _HEROES_ACROSS)
    for index, hero in enumerate(everyone):
        row, col = divmod(index, _HEROES_ACROSS)
        cell = columns(FRect(rect.x, y + row * tall + 2, rect.w, tall - 2), _HEROES_ACROSS, 2)[col]
        after = tuple(one.id for one in everyone if (one.id in chosen) != (one is hero))
        fault = set_up.fault(heroes=after)
        tip = fault or _description(set_up, hero, hero.id)
        _draw_portrait(canvas, cell, hero, hero.id in chosen, None if fault else partial(choose, after), tip)


def draw_foes(canvas: Canvas, rect: FRect, set_up: SetUp) -> None:
    chosen, kinds = set_up.fight.foes, set_up.moria.foes
    y = _draw_ready(
        canvas, rect, set_up.warbands, chosen, set_up.choose_foes, lambda foes: set_up.fault(foes=foes)
    )

    def step(label: str, kind: str, by: int) -> Button:
        numbers = {one: chosen.count(one) + by * (one == kind) for one in reversed(kinds)}
        after = tuple(one for one, number in numbers.items() for _ in range(number))
        fault = set_up.fault(foes=after)
        call = None if fault or numbers[kind] < 0 else partial(set_up.choose_foes, after)
        return Button(label, call, tip=fault or "")

    cells = columns(FRect(rect.x, y + 4, rect.w, rect.bottom - y - 4), len(kinds), 5)
    for cell, (kind, foe) in zip(cells, kinds.items(), strict=True):
        fewer, more = step("−", kind, -1), step("+", kind, 1)
        tip = more.tip or _description(set_up, foe, kind)
        _draw_portrait(canvas, cell.move_to(h=cell.h - 27), foe, kind in chosen, more.call, tip)
        foot = FRect(cell.x + 2, cell.bottom - 24, cell.w - 4, 24)
        canvas.box(foot, theme.INK)
        width = max(_STEP, foot.w * 0.32)
        button(canvas, foot.move_to(w=width), fewer, name=f"{foe.name} −")
        button(canvas, foot.move_to(w=width, right=foot.right), more, name=f"{foe.name} +")
        canvas.box(foot, None, theme.DULL_GOLD if kind in chosen else theme.LIT)
        style = STRONG.in_(theme.BRIGHT_GOLD if kind in chosen else theme.FAINT)
        canvas.text(str(chosen.count(kind)), foot.center, style, "center")


def _draw_ready(
    canvas: Canvas,
    rect: FRect,
    forces: Mapping[str, Force],
    chosen: Force,
    choose: Callable[[Force], object],
    fault: Callable[[Force], str | None],
) -> float:
    """Returns the y below them."""
    buttons = []
    for name, force in forces.items():
        call = None if fault(force) else partial(choose, force)
        is_chosen = sorted(force) == sorted(chosen)
        buttons.append(Button(name, call, is_primary=is_chosen, tip=fault(force) or ""))
    return button_grid(canvas, rect, buttons, 4 if len(buttons) <= 4 else 3)


def _draw_portrait(
    canvas: Canvas, cell: FRect, fighter: Hero | Foe, is_chosen: bool, click: Call | None, tip: str
) -> None:
    is_hot = canvas.hit_area(HitArea(cell, f"Portrait: {fighter.name}", tip, click))
    at = cell.centerx, cell.y + _PORTRAIT / 2 + 5
    ring = FRect(0, 0, _PORTRAIT + 6, _PORTRAIT + 6).move_to(center=at)
    if is_chosen:
        canvas.box(ring, theme.GOLD, radius=ring.w / 2)
    canvas.emblem(fighter.emblem, at, _PORTRAIT, theme.TEXT)
    if not (is_chosen or (is_hot and click)):
        canvas.box(ring, (*theme.CARD, 140), radius=ring.w / 2)
    style = _NAME.in_(theme.TEXT if is_chosen else theme.MUTED)
    for number, line in enumerate(fitted_lines(canvas, fighter.name, style, cell.w, 2)):
        canvas.text(line, (cell.centerx, ring.bottom + 9 + 13 * number), style, "center")


def _description(set_up: SetUp, fighter: Hero | Foe, id: str) -> str:
    """At the scale at which the fight will be fought."""
    if not set_up.is_on_map:
        return sheet(fighter)
    design, armoury = set_up.moria.figures[id], set_up.on_map.armoury
    return "\n".join((scores(figure_of(design, armoury), armoury), *map(ability_words, design.abilities)))
