"""Draws the cards on either side of the diagram: one for each hero, and one for each foe."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.position import STANCES, Fight, Stance
from game.ui.stances import art, text
from game.ui.stances.diagram import token
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import columns
from game.ui.widgets.theme import SMALL, STRONG, Colour

_HERO_HEIGHT, _FOE_HEIGHT, _GREAT_FOE_HEIGHT, _APART = 86, 42, 60, 4
# A card shorter than these has no room for its last line, or for its ability.
_FULL_HERO, _HERO_WITH_GIST, _FOE_WITH_GIST = 78, 52, 46
# One shorter than this has no room for Endurance above the stance buttons.
_SHORT_HERO = 52
_HOPE, _HATE = (140, 196, 250), (246, 176, 84)
_DIMMED = (*theme.INK, 170)
_NAME, _FINE = STRONG._replace(size=12.5), SMALL._replace(size=11.5)
_GIST = SMALL._replace(size=11, colour=theme.GOLD)
_STANCE_EMBLEMS = {"forward": "charge", "open": "sword", "defensive": "shield", "rearward": "bow"}


def cells(rect: FRect, fight: Fight, is_foes: bool) -> dict[str, FRect]:
    steps = {id: _height(fight[id]) + _APART for id in (fight.state.foes if is_foes else fight.state.heroes)}
    squeeze, y, found = min(1, rect.h / max(1, sum(steps.values()))), rect.y, {}
    for id, step in steps.items():
        found[id] = FRect(rect.x, y, rect.w, step * squeeze - _APART)
        y += step * squeeze
    return found


def _height(fighter: Hero | Foe) -> int:
    if isinstance(fighter, Hero):
        return _HERO_HEIGHT
    return _GREAT_FOE_HEIGHT if fighter.might > 1 or set(fighter.abilities) - {"craven"} else _FOE_HEIGHT


def draw_card(canvas: Canvas, rect: FRect, fight: Fight, id: str, edge: Colour | None) -> None:
    fighter = fight[id]
    canvas.box(rect, theme.GLASS, edge or theme.RAISED, 8)
    size = 34 if isinstance(fighter, Hero) else 26
    middle = rect.y + min(21, rect.h / 2)
    canvas.blit(token(fight.scenario, fighter, canvas.px(size)), (rect.x + size / 2 + 6, middle))
    body = FRect(rect.x + size + 13, rect.y, rect.w - size - 20, rect.h)
    if not fighter.is_fighting:
        canvas.box(rect, _DIMMED, radius=8)
        canvas.text(fighter.name, (body.x, middle - 8), _NAME.in_(theme.FAINT), width=body.w)
        canvas.text(text.condition(fight, id), (body.x, middle + 8), _FINE)
    elif isinstance(fighter, Foe):
        has_gist = rect.h >= _FOE_WITH_GIST
        _draw_foe(canvas, body.move_to(h=rect.h - 15 * has_gist), fighter)
        if has_gist:
            _draw_gist(canvas, rect, rect.bottom - 11, fighter)
    else:
        _draw_hero(canvas, body, fighter)
        if rect.h >= (_FULL_HERO if fight.state.phase == "stances" else _HERO_WITH_GIST):
            _draw_gist(canvas, rect, rect.y + 47, fighter)
        if rect.h >= _FULL_HERO:
            words = text.condition(fight, id) or f"Parry {fighter.parry} · Armour {fighter.protection}d"
            canvas.text(words, (rect.x + 8, rect.bottom - 14), _FINE, width=rect.w - 14)


def draw_stances(
    canvas: Canvas, card: FRect, fight: Fight, id: str, take: Callable[[Stance], object]
) -> None:
    """A button for each stance, along the foot of a hero's card. On a short card they cover the bars."""
    row = FRect(card.x + 5, card.bottom - 25, card.w - 10, 22)
    if card.h < _FULL_HERO:
        top = card.y + (30 if card.h >= _SHORT_HERO else 21)
        row = FRect(card.x + 44, top, card.w - 48, card.bottom - 2 - top)
    canvas.fill(row, theme.GLASS[:3])
    for cell, stance in zip(columns(row, len(STANCES), 3), STANCES, strict=True):
        words, is_held = text.RINGS[stance], fight.stance(id) == stance
        name, tip = f"{fight[id].name}: {words.name}", f"{words.name}. {words.tip}"
        is_hot = canvas.hit_area(HitArea(cell, name, tip, partial(take, stance), id=f"{stance}:{id}"))
        fill = art.STONES[stance] if is_held or is_hot else theme.CARD
        canvas.box(cell, fill, art.LETTERING[stance] if is_held else None, 5)
        ink = theme.TEXT if is_held else art.LETTERING[stance]
        canvas.emblem(_STANCE_EMBLEMS[stance], cell.center, min(16, cell.h - 2), ink)


def _draw_gist(canvas: Canvas, card: FRect, y: float, fighter: Hero | Foe) -> None:
    canvas.text(text.gist(fighter) or " ", (card.x + 8, y), _GIST, width=card.w - 12)


def _draw_hero(canvas: Canvas, body: FRect, hero: Hero) -> None:
    canvas.text(hero.name, (body.x, body.y + 11), theme.HEADING._replace(size=14), width=body.w)
    colour = art.endurance_colour(hero.endurance / hero.max_endurance)
    upper, lower = (FRect(body.x, body.y + down, body.w, 6) for down in (21, 32))
    _gauge(canvas, upper, hero.endurance, hero.max_endurance, colour, hero.load)
    _gauge(canvas, lower, hero.hope, hero.max_hope, _HOPE, hero.shadow)


def _draw_foe(canvas: Canvas, body: FRect, foe: Foe) -> None:
    y = body.centery
    canvas.text(foe.name, (body.x, y - 8), _NAME, width=body.w)
    colour = art.endurance_colour(foe.endurance / foe.max_endurance, is_foe=True)
    _gauge(canvas, FRect(body.x, y + 5, body.w - 30, 7), foe.endurance, foe.max_endurance, colour)
    canvas.emblem("flame", (body.right - 18, y + 8), 12, _HATE if foe.hate else theme.FAINT)
    canvas.text(str(foe.hate), (body.right - 5, y + 8), _FINE.in_(_HATE), "center")


def _gauge(canvas: Canvas, rect: FRect, value: int, most: int, colour: Colour, limit: int = 0) -> None:
    """A bar and its figure. The notch is where the hero becomes Weary or Miserable."""
    bar = FRect(rect.x, rect.y, rect.w - 21, rect.h)
    canvas.fill(bar, theme.RAISED)
    canvas.fill(FRect(bar.x, bar.y, bar.w * value / most, bar.h), colour)
    if limit:
        canvas.fill(FRect(bar.x + bar.w * min(1, limit / most) - 1, bar.y - 2, 2, bar.h + 4), theme.TEXT)
    canvas.text(str(value), (rect.right, rect.centery), _FINE.in_(theme.TEXT), "midright")
