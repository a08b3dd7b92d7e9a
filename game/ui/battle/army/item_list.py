"""A people's list on the army page: a row for each item, with its counter, cost and number."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.content.battle.armies.lists import SHELVES, Item, Purchase, Recruit, Store, shelf_of
from game.rules.battle import deeds
from game.rules.battle.abilities import ABILITIES
from game.rules.battle.units import Unit
from game.rules.text import counted
from game.ui.battle import counters
from game.ui.battle.army.shop import Shop, most_of
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, Scroll, button, choice
from game.ui.widgets.theme import BODY, SMALL, STORY, STRONG

_ROW, _COUNTER, _STEP = 66, 48, 32
_CONTROLS = 176  # the width of the cost and the buttons
_HANDFUL = 5
_FACTS = BODY._replace(size=13)
_VETERANS = SMALL._replace(size=11).in_(theme.GOLD)
_NUMBER = STRONG._replace(size=19)


def figures_in_words(unit: Unit) -> str:
    if unit.is_leader:
        return f"Adds {unit.grade} in melee, and his troops are never disrupted"
    kind = (
        "Foot"
        if unit.is_foot
        else "Engine"
        if unit.is_engine
        else "Monster"
        if unit.kind == "D"
        else "Mounted"
    )
    figures = [f"attack {unit.attack}"] * bool(unit.attack)
    figures += [f"armour {unit.armour}", f"move {unit.move}" if unit.move else "never moves"]
    figures += [f"fire {unit.fire} at range {unit.range}"] * bool(unit.fire)
    figures += [counted(unit.hit_points, "hit point")] * bool(unit.hit_points)
    return f"{kind}, class {unit.kind}: {', '.join(figures)}"


def abilities_in_words(unit: Unit) -> list[str]:
    lines = ["Batters gates."] * unit.is_ram + ["No charge gains against them."] * (unit.kind == "A")
    lines += [f"{ABILITIES[ability].title}: {ABILITIES[ability].summary}." for ability in unit.abilities]
    if unit.deed:
        lines.append(f"“{unit.deed.name}” {deeds.summary(unit.deed)}.")
    if unit.price:
        lines.append(f"If lost, the enemy scores {unit.price} more.")
    return lines


class ItemList:
    def __init__(self, shop: Shop, set_count: Callable[[Item, int], object]) -> None:
        self.shop, self._set_count = shop, set_count
        self.shelf, self._scroll = SHELVES[0], Scroll()

    def draw(self, canvas: Canvas, rect: FRect, army: Purchase) -> None:
        items = list(self.shop.allowed.people.items.values())
        tabs = {}
        for shelf in SHELVES:
            spent = sum(item.cost * army.get(item.id, 0) for item in items if shelf_of(item) == shelf)
            tabs[shelf] = f"{shelf} · {spent}" if spent else shelf, "The points spent on these." * bool(spent)
        choice(canvas, rect.move_to(h=32), "List", tabs, self.shelf, self._open)
        rect = FRect(rect.x, rect.y + 40, rect.w, rect.h - 40)
        shown = sorted(
            (item for item in items if shelf_of(item) == self.shelf),
            key=lambda item: bool(self._drawback(item)),
        )
        width = rect.w - _COUNTER - _CONTROLS - 30
        heights = [max(_ROW, 48 + canvas.height(self._details(item), SMALL, width)) for item in shown]
        with self._scroll.area(canvas, rect, sum(heights) - 4) as y:
            for item, height in zip(shown, heights, strict=True):
                self._draw_row(canvas, FRect(rect.x, y, rect.w, height - 4), item, army, width)
                y += height

    def _open(self, shelf: str) -> None:
        self.shelf, self._scroll.offset = shelf, 0

    def _drawback(self, item: Item) -> str:
        task = self.shop.allowed.task
        is_present = isinstance(item, Recruit) and item.is_unique and item.name in task.present
        return self.shop.barred.get(
            item.id, "In this battle already." if is_present else task.why_useless(item)
        )

    def _details(self, item: Item) -> str:
        if isinstance(item, Store):
            return self._drawback(item)
        return self._drawback(item) or " ".join(abilities_in_words(item.unit))

    def _draw_row(self, canvas: Canvas, row: FRect, item: Item, army: Purchase, width: float) -> None:
        count, is_dim = army.get(item.id, 0), bool(self._drawback(item))
        canvas.box(row, theme.CARD if count else theme.BACK, theme.DULL_GOLD if count else theme.CARD, 8)
        middle = row.x + 10 + _COUNTER / 2, row.centery
        if isinstance(item, Store):
            canvas.box(
                FRect(0, 0, _COUNTER, _COUNTER).move_to(center=middle), theme.RAISED, radius=_COUNTER / 2
            )
            canvas.emblem(item.emblem, middle, 30, theme.FAINT if is_dim else theme.BRIGHT_GOLD)
        else:
            unit = replace(item.unit, side=self.shop.side)
            canvas.blit(
                counters.counter(self.shop.scenario, unit, canvas.px(_COUNTER), is_dim=is_dim), middle
            )
        x, details, ink = row.x + _COUNTER + 22, self._details(item), theme.MUTED if is_dim else theme.TEXT
        y = row.y + (14 if details else 22)
        name = canvas.text(item.name, (x, y), STRONG._replace(size=15).in_(ink))
        if isinstance(item, Recruit) and canvas.width(item.text, STORY) < width - name.w - 12:
            canvas.text(item.text, (name.right + 12, y + 1), STORY.in_(theme.MUTED))
        facts = item.text if isinstance(item, Store) else figures_in_words(item.unit)
        canvas.text(facts, (x, y + 19), _FACTS.in_(ink), width=width)
        canvas.paragraph(details, (x, y + 27), SMALL.in_(theme.ORANGE) if is_dim and count else SMALL, width)
        self._draw_controls(canvas, row, item, army)

    def _draw_controls(self, canvas: Canvas, row: FRect, item: Item, army: Purchase) -> None:
        count, most = army.get(item.id, 0), most_of(self.shop, army, item)
        x = row.right - _CONTROLS + 24
        canvas.text(str(item.cost), (x, row.centery - 7), _NUMBER.in_(theme.GOLD), "center")
        canvas.text("point" if item.cost == 1 else "points", (x, row.centery + 12), SMALL, "center")
        ink = theme.TEXT if count else theme.FAINT
        canvas.text(str(count), (row.right - 62, row.centery), _NUMBER.in_(ink), "center")
        if least := self.shop.least.get(item.id, 0):
            canvas.text(counted(least, "veteran"), (row.right - 62, row.centery + 23), _VETERANS, "center")
        full = "Nobody is left to carry it." if isinstance(item, Store) else "No more can come."
        for label, verb, step, left, is_open, why_not in (
            ("−", "Fewer", -1, row.right - 114, count > least, "Veterans stay with the army." * bool(least)),
            ("+", "More", 1, row.right - 42, count < most, full),
        ):
            place, name = FRect(left, row.centery - _STEP / 2, _STEP, _STEP), f"{verb}: {item.name}"
            call = partial(self._set_count, item, count + step) if is_open else None
            tip = f"Right-click for {_HANDFUL}." * (most > 1) if is_open else why_not
            button(canvas, place, Button(label, call, tip=tip), _NUMBER, name)
            area = canvas.hit_areas[-1]
            area.right_click = call and partial(self._set_count, item, count + _HANDFUL * step)
