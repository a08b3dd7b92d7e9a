"""The dialog in which the player chooses who sets out, and what they pack."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.expedition import company_choice
from game.rules.expedition.actions import ChooseCompany
from game.rules.expedition.position import Expedition
from game.rules.stances.fighters import SKILLS, Hero
from game.rules.text import capital
from game.ui.stances.text import sheet
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, columns, fitted_lines
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.theme import HEADING, SMALL, STRONG

_HEAD, _GAP, _HERO, _GEAR, _LINE, _PORTRAIT = 28, 6, 82, 56, 15, 56
_HEROES_ACROSS, _GEAR_ACROSS = 3, 4
_WORDS = SMALL._replace(size=12)
_EXPERT = 3  # the rank of a skill that is worth naming


class CompanyDialog(Dialog):
    width = 980

    def __init__(self, position: Expedition, accept: Callable[[ChooseCompany], object]) -> None:
        super().__init__("Who will go?" if position.scenario.candidates else "What will they pack?", [])
        self._position, self._accept = position, accept
        self._choice = company_choice.standing(position)
        self._heroes = list(position.scenario.roster.values()) if position.scenario.candidates else []

    def closing(self, spec: Button) -> Button:
        """While the choice is not allowed, its button is greyed and says why."""
        return spec if spec.is_primary and not spec.call else super().closing(spec)

    def body_height(self, canvas: Canvas, width: float) -> float:
        heroes = _rows(len(self._heroes), _HEROES_ACROSS) * (self._hero_height + _GAP) + _HEAD * bool(
            self._heroes
        )
        stores = self._position.scenario.stores
        return heroes + _rows(len(stores), _GEAR_ACROSS) * (_GEAR + _GAP) + _HEAD * bool(stores)

    @property
    def _hero_height(self) -> float:
        """A long roster has lower cards, which leave out the skills."""
        return _HERO if len(self._heroes) <= 4 * _HEROES_ACROSS else _HERO - 2 * _LINE

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        scenario, choice, y = self._position.scenario, self._choice, rect.y
        fault = company_choice.fault(self._position, choice)
        done = None if fault else partial(self._accept, choice)
        self.buttons = [
            Button("Cancel", None, "escape"),
            Button(fault or "Take these", done, "return", True, id="accept"),
        ]
        if self._heroes:
            canvas.text(f"Heroes: {len(choice.heroes)} of {len(scenario.heroes)}", (rect.x, y + 10), HEADING)
            cells = _cells(rect.move_to(y=y + _HEAD, h=self._hero_height), len(self._heroes), _HEROES_ACROSS)
            for cell, hero in zip(cells, self._heroes, strict=True):
                self._draw_hero(canvas, cell, hero)
            y = cells[-1].bottom + _GAP
        if scenario.stores:
            canvas.text(f"Gear: {len(choice.gear)} of {len(scenario.gear)}", (rect.x, y + 14), HEADING)
            cells = _cells(rect.move_to(y=y + _HEAD, h=_GEAR), len(scenario.stores), _GEAR_ACROSS)
            for cell, id in zip(cells, scenario.stores, strict=True):
                self._draw_gear(canvas, cell, id)

    def _draw_hero(self, canvas: Canvas, cell: FRect, hero: Hero) -> None:
        is_vital = hero.id in self._position.scenario.vital
        toggle = None if is_vital else partial(self._toggle, "heroes", hero.id)
        ink = _draw_box(canvas, HitArea(cell, hero.name, sheet(hero), toggle), hero.id in self._choice.heroes)
        canvas.emblem(
            hero.emblem, (cell.x + 8 + _PORTRAIT / 2, cell.centery), min(_PORTRAIT, cell.h - 6), ink
        )
        x, width = cell.x + _PORTRAIT + 16, cell.w - _PORTRAIT - 24
        name = canvas.text(hero.name, (x, cell.y + 15), STRONG.in_(ink), width=width / 2)
        gift = "must come" if is_vital else ", ".join(ABILITY_NAMES[ability] for ability in hero.abilities)
        canvas.text(
            gift,
            (cell.right - 8, name.centery),
            _WORDS.in_(theme.GOLD),
            "midright",
            cell.right - name.right - 16,
        )
        arms = [(hero.weapon, hero.rank), *([(hero.bow, hero.bow_rank)] if hero.bow else [])]
        lines = (
            capital(", ".join(f"{weapon.name} {rank}d for {weapon.damage}" for weapon, rank in arms)),
            f"Endurance {hero.endurance}, Parry {hero.parry}, armour {hero.protection}d",
            ", ".join(skill.capitalize() for skill in SKILLS if hero.skill(skill) >= _EXPERT),
        )
        for number, line in enumerate(lines[: int((cell.h - 30) // _LINE)]):
            canvas.text(line, (x, cell.y + 35 + number * _LINE), _WORDS, width=width)

    def _draw_gear(self, canvas: Canvas, cell: FRect, id: str) -> None:
        treasure = self._position.scenario.treasures[id]
        area = HitArea(cell, treasure.name, click=partial(self._toggle, "gear", id))
        ink = _draw_box(canvas, area, id in self._choice.gear)
        canvas.text(treasure.name, (cell.x + 8, cell.y + 13), STRONG.in_(ink), width=cell.w - 16)
        for number, line in enumerate(fitted_lines(canvas, capital(treasure.words), _WORDS, cell.w - 16, 2)):
            canvas.text(line, (cell.x + 8, cell.y + 30 + number * _LINE), _WORDS)

    def _toggle(self, field: str, id: str) -> None:
        chosen = getattr(self._choice, field)
        changed = tuple(other for other in chosen if other != id) if id in chosen else (*chosen, id)
        self._choice = replace(self._choice, **{field: changed})


def _draw_box(canvas: Canvas, area: HitArea, is_chosen: bool) -> theme.Colour:
    """Returns the colour for its title."""
    fill = theme.LIT if canvas.hit_area(area) and area.click else theme.RAISED if is_chosen else theme.INK
    canvas.box(area.rect, fill, theme.BRIGHT_GOLD if is_chosen else None, 8)
    return theme.BRIGHT_GOLD if is_chosen else theme.MUTED


def _rows(count: int, across: int) -> int:
    return -(-count // across)


def _cells(first_row: FRect, count: int, across: int) -> list[FRect]:
    rows = (first_row.move(0, number * (first_row.h + _GAP)) for number in range(_rows(count, across)))
    return [cell for row in rows for cell in columns(row, across, _GAP)][:count]
