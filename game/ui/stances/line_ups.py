"""Draws the cards from which a company or a warband is chosen."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.rules.rule_set import Action
from game.rules.stances import actions as do
from game.rules.stances.chronicle import times
from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.position import Fight
from game.rules.stances.scenario import Company, Warband
from game.rules.text import counted, listed
from game.ui.stances import text
from game.ui.stances.diagram import token
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.theme import BANNER, HEADING, SMALL, STORY

_WIDTH, _TALLEST, _WORDS = 820, 124, 350


def draw_line_ups(
    canvas: Canvas, rect: FRect, fight: Fight, choose: Callable[[Action], object], hinted: Action | None
) -> None:
    scenario, is_company = fight.scenario, fight.state.phase == "company"
    line_ups: Sequence[Company | Warband] = scenario.companies if is_company else scenario.warbands
    step = min(_TALLEST, (rect.h - 140) / len(line_ups))
    width = min(_WIDTH, rect.w - 24)
    top = rect.centery - step * len(line_ups) / 2 + 16
    title = "Who stands at bay?" if is_company else "What comes out of the dark?"
    canvas.text(title, (rect.centerx, top - 52), BANNER._replace(size=30), "center")
    against = "Against " + listed(hero.name for hero in fight.heroes) if fight.heroes else scenario.setting
    canvas.text(against, (rect.centerx, top - 22), STORY.in_(theme.MUTED), "center", width)
    for row, line_up in enumerate(line_ups):
        card = FRect(rect.centerx - width / 2, top + step * row, width, step - 8)
        action = do.ChooseCompany(line_up.name) if is_company else do.ChooseWarband(line_up.name)
        _draw_line_up(canvas, card, fight, line_up, partial(choose, action), action == hinted)


def _draw_line_up(
    canvas: Canvas, card: FRect, fight: Fight, line_up: Company | Warband, choose: Call, is_hinted: bool
) -> None:
    is_hot = canvas.hit_area(HitArea(card, line_up.name, click=choose)) or card.collidepoint(canvas.pointer)
    edge = theme.HINT if is_hinted else theme.GOLD if is_hot else theme.DULL_GOLD
    canvas.box(card, theme.CARD if is_hot else theme.GLASS, edge, 10)
    x, y, gap = card.x + 18, card.centery, min(23, card.h / 3.2)
    canvas.text(line_up.name, (x, y - gap), HEADING._replace(size=19), width=_WORDS)
    canvas.text(line_up.summary or " ", (x, y), STORY, width=_WORDS + 30)
    canvas.text(_totals(line_up), (x, y + gap), SMALL, width=_WORDS + 30)
    fighters: Sequence[Hero | Foe] = line_up.heroes if isinstance(line_up, Company) else line_up.foes
    step = min(66, (card.w - _WORDS - 70) / len(fighters))
    size = min(52, step - 2, card.h - 28)
    for index, fighter in enumerate(fighters):
        at = card.right - 16 - step * (len(fighters) - index - 0.5), y - 8 * isinstance(line_up, Company)
        area = canvas.blit(token(fight.scenario, fighter, canvas.px(size)), at)
        tip = f"{fighter.name}\n{text.sheet(fighter)}"
        canvas.hit_area(HitArea(area, f"{line_up.name}: {fighter.name}", tip, choose))
        if isinstance(line_up, Company):
            canvas.text(fighter.name, (at[0], at[1] + size / 2 + 11), SMALL.in_(theme.TEXT), "center", step)


def _totals(line_up: Company | Warband) -> str:
    if isinstance(line_up, Company):
        endurance = sum(hero.endurance for hero in line_up.heroes)
        return f"{endurance} Endurance · {sum(hero.hope for hero in line_up.heroes)} Hope"
    kinds = Counter(foe.name.rstrip("0123456789 ") for foe in line_up.foes)
    volleys = [counted(line_up.volleys, "volley")] if line_up.volleys else []
    return " · ".join([times(name, count) for name, count in kinds.items()] + volleys)
