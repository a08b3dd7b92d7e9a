"""Draws the cards from which a company or a warband is chosen."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from textwrap import wrap

from pygame import FRect

from game.rules.board import mid_sentence
from game.rules.rule_set import Action
from game.rules.stances import actions as do
from game.rules.stances.chronicle import times
from game.rules.stances.engagement import is_archer
from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.position import Fight
from game.rules.stances.scenario import Company, Warband
from game.rules.text import capital, counted, listed
from game.ui.stances import text
from game.ui.stances.diagram import token
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import columns
from game.ui.widgets.theme import BANNER, HEADING, SMALL, STORY, STRONG

_WIDTH, _WORDS = 940, 240
_TALLEST_COMPANY, _TALLEST_WARBAND = 164, 104
# Cards lower than these have no room for what their fighters can do.
_FULL_COMPANY, _FULL_WARBAND = 130, 66
_NAME, _FINE = STRONG._replace(size=13), SMALL._replace(size=11.5)


def draw_line_ups(
    canvas: Canvas, rect: FRect, fight: Fight, choose: Callable[[Action], object], hinted: Action | None
) -> None:
    scenario, is_company = fight.scenario, fight.state.phase == "company"
    line_ups: Sequence[Company | Warband] = scenario.companies if is_company else scenario.warbands
    step = min(_TALLEST_COMPANY if is_company else _TALLEST_WARBAND, (rect.h - 146) / len(line_ups))
    width = min(_WIDTH, rect.w - 24)
    top = rect.centery - step * len(line_ups) / 2 + 20
    title = "Who stands at bay?" if is_company else "What comes out of the dark?"
    heading = FRect(rect.centerx - width / 2, top - 84, width, 76)
    canvas.box(heading, theme.GLASS, radius=10)
    canvas.text(title, (rect.centerx, top - 58), BANNER._replace(size=30), "center")
    canvas.text(_opposition(fight), (rect.centerx, top - 26), STORY.in_(theme.MUTED), "center", width - 16)
    for row, line_up in enumerate(line_ups):
        card = FRect(heading.x, top + step * row, width, step - 8)
        action = do.ChooseCompany(line_up.name) if is_company else do.ChooseWarband(line_up.name)
        _draw_line_up(canvas, card, fight, line_up, partial(choose, action), action == hinted)


def _opposition(fight: Fight) -> str:
    """What the choosing side knows of the other."""
    scenario, is_company = fight.scenario, fight.state.phase == "company"
    if known := fight.foes if is_company else fight.heroes:
        return f"Against {listed(fighter.name for fighter in known)}"
    offered: Sequence[Company | Warband] = scenario.warbands if is_company else scenario.companies
    return f"Chosen blind, against {listed((mid_sentence(line_up.name) for line_up in offered), 'or')}"


def _draw_line_up(
    canvas: Canvas, card: FRect, fight: Fight, line_up: Company | Warband, choose: Call, is_hinted: bool
) -> None:
    is_hot = canvas.hit_area(HitArea(card, line_up.name, click=choose)) or card.collidepoint(canvas.pointer)
    edge = theme.HINT if is_hinted else theme.GOLD if is_hot else theme.DULL_GOLD
    canvas.box(card, theme.CARD if is_hot else theme.GLASS, edge, 10)
    _draw_words(canvas, FRect(card.x + 16, card.y, _WORDS, card.h), line_up)
    room = FRect(card.x + _WORDS + 24, card.y, card.w - _WORDS - 32, card.h)
    members: list[tuple[Hero | Foe, int]]
    if isinstance(line_up, Company):
        members = [(hero, 1) for hero in line_up.heroes]
    else:
        counts = Counter(foe.kind for foe in line_up.foes)
        members = [(next(foe for foe in line_up.foes if foe.kind == kind), counts[kind]) for kind in counts]
    for cell, (fighter, count) in zip(columns(room, max(3, len(members)), 4), members, strict=False):
        name = fighter.name if count == 1 else fighter.name.rstrip("0123456789 ")
        canvas.hit_area(HitArea(cell, f"{line_up.name}: {name}", f"{name}\n{text.sheet(fighter)}", choose))
        if isinstance(fighter, Hero):
            _draw_hero(canvas, cell, fight, fighter)
        else:
            _draw_foes(canvas, cell, fight, fighter, times(name, count))


def _draw_words(canvas: Canvas, rect: FRect, line_up: Company | Warband) -> None:
    """Its name, as many lines of its summary as there is room for, and its totals."""
    story = STORY._replace(size=13.5)
    height = canvas.height(line_up.summary, story, rect.w)
    summary = height if height <= rect.h - 50 else 0
    top = rect.centery - (summary + 44) / 2
    canvas.text(line_up.name, (rect.x, top + 11), HEADING._replace(size=16), width=rect.w)
    if summary:
        canvas.paragraph(line_up.summary, (rect.x, top + 24), story, rect.w)
    canvas.text(_totals(line_up), (rect.x, top + summary + 35), SMALL, width=rect.w)


def _draw_hero(canvas: Canvas, cell: FRect, fight: Fight, hero: Hero) -> None:
    is_full = cell.h >= _FULL_COMPANY
    size = min(58, cell.w - 4, cell.h - 26)
    y = cell.y + 10 if is_full else cell.centery - size / 2 - 8
    canvas.blit(token(fight.scenario, hero, canvas.px(size)), (cell.centerx, y + size / 2))
    canvas.text(hero.name, (cell.centerx, y + size + 10), _NAME, "center", cell.w)
    if is_full:
        arm = hero.bow if hero.bow and hero.bow_rank > hero.rank else hero.weapon
        canvas.text(capital(arm.name), (cell.centerx, y + size + 27), _FINE, "center", cell.w)
        for row, line in enumerate(wrap(text.gist(hero), int(cell.w / 6))[:3]):
            at = cell.centerx, y + size + 43 + 14 * row
            canvas.text(line, at, _FINE.in_(theme.GOLD), "center", cell.w)


def _draw_foes(canvas: Canvas, cell: FRect, fight: Fight, foe: Foe, title: str) -> None:
    size = min(52, cell.h - 10, cell.w / 3)
    canvas.blit(token(fight.scenario, foe, canvas.px(size)), (cell.x + size / 2, cell.centery))
    arm, rank = (foe.bow, foe.bow_rank) if foe.bow and is_archer(foe) else (foe.weapon, foe.rank)
    lines = [(title, _NAME), (f"Endurance {foe.endurance} · {rank}d for {arm.damage}", _FINE)]
    if cell.h >= _FULL_WARBAND:
        lines += [
            (line, _FINE.in_(theme.GOLD)) for line in wrap(text.gist(foe), int((cell.w - size) / 6))[:2]
        ]
    for row, (line, style) in enumerate(lines):
        at = cell.x + size + 7, cell.centery + 16 * (row - (len(lines) - 1) / 2)
        canvas.text(line, at, style, width=cell.w - size - 7)


def _totals(line_up: Company | Warband) -> str:
    if isinstance(line_up, Company):
        endurance = sum(hero.endurance for hero in line_up.heroes)
        return f"{endurance} Endurance · {sum(hero.hope for hero in line_up.heroes)} Hope"
    volleys = counted(line_up.volleys, "volley") + (", foes first" if line_up.foes_shoot_first else "")
    return f"{counted(len(line_up.foes), 'foe')} · {volleys if line_up.volleys else 'no volley'}"
