"""The figure builder: race, points, arms and spells, with every fault shown as it arises."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.content.manual_tables import notes
from game.rules.refusals import Reason
from game.rules.skirmish.figure_design import RACES, SEE_IN_DARK, Armoury, Design, faults, points_left
from game.rules.skirmish.spells import SPELLS
from game.rules.skirmish.weapons import Protection, Weapon
from game.ui.skirmish.figure_card import adj_dx, dx_words, figure_of
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, TextField, button, button_grid, choice, columns
from game.ui.widgets.rule_links import link_to_rule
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
        weapons = tuple(id for id in _BEGINNER.weapons if id in armoury.weapons)
        self.load(replace(_BEGINNER, weapons=weapons))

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
        races = {id: (race.name, _race_words(id)) for id, race in RACES.items()}
        choice(canvas, row("Race", rect.y + 40), "Race", races, design.race, self._choose_race)
        self._draw_points(canvas, row("Points", rect.y + 76))
        self._draw_result(canvas, row("Result", rect.y + 110, 32))

        on_sale = [weapon for weapon in self.armoury.weapons.values() if not weapon.is_cast_only]
        weapons = [weapon for weapon in on_sale if weapon.kind != "natural"]
        toggles = [
            self._toggle("weapons", weapon.id, weapon.name.capitalize(), _weapon_words(weapon))
            for weapon in weapons
        ]
        y = button_grid(canvas, row("Weapons", rect.y + 150), toggles, 4) + 6
        protections = [kind for kind in self.armoury.protections.values() if not kind.is_cast_only]
        for field, is_shield in (("armour", False), ("shield", True)):
            kinds = [kind for kind in protections if kind.is_shield == is_shield]
            worn = {"": ("None", "")} | {kind.id: (_short(kind), _protection_words(kind)) for kind in kinds}
            label = field.capitalize()
            choice(canvas, row(label, y), label, worn, getattr(design, field), partial(self._wear, field))
            y += _ROW + 5
        spells = [
            self._toggle("spells", spell.id, spell.name, f"IQ {spell.iq}, {spell.cost} ST. {spell.text}")
            for spell in SPELLS.values()
        ]
        y = button_grid(canvas, row("Spells", y + 4), spells, 5) + 6
        self._draw_faults(canvas, FRect(rect.x, y, rect.w, rect.bottom - y), faults(design, self.armoury))

    def _draw_points(self, canvas: Canvas, rect: FRect) -> None:
        *cells, last = columns(rect, 4, 14)
        for cell, (field, tip) in zip(cells, _ATTRIBUTES.items(), strict=True):
            value = getattr(self._design, field)
            canvas.text(f"{field.upper()} {value}", cell.center, STRONG, "center")
            for sign, step, x in (("−", -1, cell.x), ("+", 1, cell.right - _ROW)):
                change = Button(sign, partial(self._change, **{field: max(1, value + step)}), tip=tip)
                button(canvas, FRect(x, cell.y, _ROW, _ROW), change, name=f"{field.upper()} {sign}")
        left = points_left(self._design) if self._design.race in RACES else 0
        words = f"{left} to spend" if left >= 0 else f"{-left} too many"
        canvas.text(words, last.center, STRONG.in_(theme.BRIGHT_RED if left < 0 else theme.GOLD), "center")

    def _draw_result(self, canvas: Canvas, rect: FRect) -> None:
        figure = figure_of(self._design, self.armoury)
        result = f"adjDX {adj_dx(figure, self.armoury)} · MA {figure.ma}"
        tip = "It hits by rolling its adjDX or less on three dice, and moves up to its MA in hexes."
        canvas.hit_area(HitArea(rect, result, tip))
        canvas.box(rect, theme.BACK)
        left = canvas.text(
            result, (rect.x + 10, rect.centery), STRONG._replace(size=16).in_(theme.GOLD)
        ).right
        words = dx_words(figure, self.armoury)
        canvas.text(words, (rect.right - 10, rect.centery), SMALL, "midright", rect.right - left - 20)

    def _draw_faults(self, canvas: Canvas, rect: FRect, problems: Sequence[Reason]) -> None:
        keep = None if problems else partial(self._keep, self.design)
        tip = problems[0] if problems else "Add it to your figures, in place of any of that name."
        corner = FRect(rect.right - 160, rect.bottom - 38, 160, 38)
        button(canvas, corner, Button("Keep this figure", keep, "", True, tip))
        words = " ".join(problems) or "Fit for the arena. It will hold the first weapon that you picked."
        if problems:
            link_to_rule(canvas, rect.move_to(w=rect.w - 176), problems[0])
        with canvas.clipped(rect):
            style = BODY.in_(theme.BRIGHT_RED if problems else theme.MUTED)
            canvas.paragraph(words, rect.topleft, style, rect.w - 176)

    def _toggle(self, field: str, id: str, label: str, tip: str) -> Button:
        has: tuple[str, ...] = getattr(self._design, field)
        after = tuple(other for other in has if other != id) if id in has else (*has, id)
        return Button(label, partial(self._change, **{field: after}), is_primary=id in has, tip=tip)

    def _choose_race(self, race: str) -> None:
        self._change(race=race, emblem="", sees_in_dark=False)

    def _wear(self, field: str, id: str) -> None:
        self._change(**{field: id})

    def _change(self, **fields: object) -> None:
        self._design = replace(self._design, **fields)


def _race_words(id: str) -> str:
    race = RACES[id]
    words = f"At least ST {race.st}, DX {race.dx}, IQ {race.iq}; {race.points} points."
    return f"{words} Sees in the dark." if id in SEE_IN_DARK else words


def _short(protection: Protection) -> str:
    return protection.name.removesuffix(" armour").capitalize()


def _weapon_words(weapon: Weapon) -> str:
    facts = notes(
        (True, f"{weapon.damage} damage"),
        (weapon.st, f"needs ST {weapon.st}"),
        (weapon.hands == 2, "two hands"),
        (weapon.kind == "pole", "a pole weapon"),
        (weapon.is_missile, "shoots"),
        (weapon.can_be_thrown, "can be thrown"),
    )
    return f"{facts}."


def _protection_words(protection: Protection) -> str:
    stops, dx, ma = protection.stops, protection.dx, protection.ma
    return notes((True, f"Stops {stops}"), (dx, f"DX {dx}"), (ma, f"MA {ma}")) + "."
