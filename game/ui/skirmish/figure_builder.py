"""The figure builder: race, points, arms and spells, with every fault shown as it arises."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.rules.skirmish.figure_design import RACES, Armoury, Design, faults, points_left
from game.rules.skirmish.spells import SPELLS
from game.rules.skirmish.weapons import Protection, Weapon
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, TextField, button, button_grid, choice, columns
from game.ui.widgets.rule_links import cite
from game.ui.widgets.theme import BODY, SMALL, STRONG

_LABEL = 70
_ROW = 27
_ATTRIBUTES = {
    "st": "Strength: its health, the weapons it can wield, and a wizard’s fuel.",
    "dx": "Dexterity: what it must roll to hit, and how early it acts.",
    "iq": "Intelligence: the spells it can learn, and what it must roll to disbelieve.",
}
_BEGINNER = Design(name="New figure", st=12, dx=12, iq=8, weapons=("broadsword", "dagger"))


class FigureBuilder:
    def __init__(self, armoury: Armoury, keep: Callable[[Design], object]) -> None:
        self.armoury, self._keep = armoury, keep
        self.load(replace(_BEGINNER, weapons=tuple(it for it in _BEGINNER.weapons if it in armoury.weapons)))

    @property
    def design(self) -> Design:
        return replace(self._design, name=self._name.text.strip())

    def load(self, design: Design) -> None:
        self._design, self._name = design, TextField(design.name)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        design = self.design
        x, width = rect.x + _LABEL, rect.w - _LABEL

        def row(label: str, y: float, height: float = _ROW) -> FRect:
            canvas.text(label, (rect.x, y + _ROW / 2), SMALL)
            return FRect(x, y, width, height)

        self._name.draw(canvas, row("Name", rect.y, 32))
        races = {
            id: (it.name, f"At least ST {it.st}, DX {it.dx}, IQ {it.iq}; {it.points} points.")
            for id, it in RACES.items()
        }
        choice(
            canvas,
            row("Race", rect.y + 40),
            "Race",
            races,
            design.race,
            lambda race: self._change(race=race, emblem=""),
        )
        self._draw_points(canvas, row("Points", rect.y + 76))

        weapons = [it for it in self.armoury.weapons.values() if it.kind != "natural"]
        toggles = [self._toggle("weapons", it.id, it.name.capitalize(), _weapon_words(it)) for it in weapons]
        y = button_grid(canvas, row("Weapons", rect.y + 112), toggles, 4) + 6
        for field, is_shield in (("armour", False), ("shield", True)):
            kinds = [it for it in self.armoury.protections.values() if it.is_shield == is_shield]
            worn = {"": ("None", "")} | {it.id: (_short(it), _protection_words(it)) for it in kinds}
            choice(
                canvas,
                row(field.capitalize(), y),
                field.capitalize(),
                worn,
                getattr(design, field),
                partial(self._wear, field),
            )
            y += _ROW + 5
        spells = [
            self._toggle("spells", it.id, it.name, f"IQ {it.iq}, {it.cost} ST. {it.text}")
            for it in SPELLS.values()
        ]
        y = button_grid(canvas, row("Spells", y + 4), spells, 5) + 6
        self._draw_verdict(canvas, FRect(rect.x, y, rect.w, rect.bottom - y), faults(design, self.armoury))

    def _draw_points(self, canvas: Canvas, rect: FRect) -> None:
        *cells, last = columns(rect, 4, 14)
        for cell, (field, tip) in zip(cells, _ATTRIBUTES.items(), strict=True):
            value = getattr(self._design, field)
            canvas.text(f"{field.upper()} {value}", cell.center, STRONG, "center")
            for sign, step, x in (("−", -1, cell.x), ("+", 1, cell.right - _ROW)):
                call = partial(self._change, **{field: max(1, value + step)})
                button(
                    canvas,
                    FRect(x, cell.y, _ROW, _ROW),
                    Button(sign, call, tip=tip),
                    name=f"{field.upper()} {sign}",
                )
        left = points_left(self._design) if self._design.race in RACES else 0
        words = f"{left} to spend" if left >= 0 else f"{-left} too many"
        canvas.text(words, last.center, STRONG.in_(theme.BRIGHT_RED if left < 0 else theme.GOLD), "center")

    def _draw_verdict(self, canvas: Canvas, rect: FRect, wrong: Sequence[str]) -> None:
        keep = None if wrong else partial(self._keep, self.design)
        tip = wrong[0] if wrong else "Add it to your figures, in place of any of that name."
        button(
            canvas,
            FRect(rect.right - 160, rect.bottom - 38, 160, 38),
            Button("Keep this figure", keep, "", True, tip),
        )
        words = " ".join(wrong) or "Fit for the arena. It will hold the first weapon that you picked."
        if wrong:
            cite(canvas, rect.move_to(w=rect.w - 176), wrong[0])
        with canvas.clipped(rect):
            canvas.paragraph(
                words, rect.topleft, BODY.in_(theme.BRIGHT_RED if wrong else theme.MUTED), rect.w - 176
            )

    def _toggle(self, field: str, id: str, label: str, tip: str) -> Button:
        has: tuple[str, ...] = getattr(self._design, field)
        after = tuple(it for it in has if it != id) if id in has else (*has, id)
        return Button(label, partial(self._change, **{field: after}), is_primary=id in has, tip=tip)

    def _wear(self, field: str, id: str) -> None:
        self._change(**{field: id})

    def _change(self, **fields: object) -> None:
        self._design = replace(self._design, **fields)


def _short(protection: Protection) -> str:
    return protection.name.removesuffix(" armour").capitalize()


def _weapon_words(weapon: Weapon) -> str:
    facts = [
        f"{weapon.damage} damage",
        f"needs ST {weapon.st}" * bool(weapon.st),
        "two hands" * (weapon.hands == 2),
    ]
    facts += [
        "a pole weapon" * (weapon.kind == "pole"),
        "shoots" * weapon.is_missile,
        "can be thrown" * weapon.can_be_thrown,
    ]
    return ", ".join(filter(None, facts)) + "."


def _protection_words(it: Protection) -> str:
    return f"Stops {it.stops}" + f", DX {it.dx}" * bool(it.dx) + f", MA {it.ma}" * bool(it.ma) + "."
