"""The side panel's cards: the heroes, the warbands abroad, and the lairs. Each returns the y below it."""

from collections.abc import Callable
from functools import partial

from pygame import FRect
from pygame.transform import grayscale

from game.rules.expedition import actions as do
from game.rules.expedition import company_choice
from game.rules.expedition.position import Expedition
from game.rules.expedition.text import whereabouts
from game.rules.hexes import Hex
from game.rules.stances.fighters import Hero
from game.rules.text import capital
from game.ui.expedition import pieces, text
from game.ui.expedition.shadow_controller import ShadowController
from game.ui.expedition.top_bar import gauge
from game.ui.play.panel_card import PAD, card
from game.ui.stances import art
from game.ui.stances.text import lasting_conditions, sheet
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.theme import SMALL, STRONG

_ROW, _BAND_ROW, _GAUGE = 25, 39, 54
_HOPE = (126, 176, 240)
_TINY = SMALL._replace(size=11)
_MOST_LAIRS = 8


def draw_party(canvas: Canvas, rect: FRect, position: Expedition) -> float:
    scenario, party = position.scenario, position.party
    carried = [*position.treasures, *company_choice.packed(position)]
    treasures = ", ".join(treasure.name for treasure in carried)
    tall = canvas.height(treasures, SMALL, rect.w - 2 * PAD - 20)
    body = card(canvas, rect, 6 + _ROW * len(scenario.heroes) + tall - 4 * (not tall))
    canvas.text("Endurance", (body.right - 2 * _GAUGE - 8, body.y), _TINY)
    canvas.text("Hope", (body.right - _GAUGE + 8, body.y), _TINY)
    living, row = {hero.id: hero for hero in party.heroes}, FRect(body.x, body.y + 6, body.w, _ROW)
    for hero in position.company:
        if hero.id in living:
            _draw_hero(canvas, row, living[hero.id])
        else:
            canvas.blit(
                grayscale(sprites.emblem(hero.emblem, canvas.px(24), theme.FAINT)), (row.x + 10, row.centery)
            )
            canvas.text(f"{hero.name}, lost", (row.x + 27, row.centery), SMALL.in_(theme.FAINT))
        row = row.move(0, _ROW)
    if treasures:
        tip = "\n".join(f"{treasure.name}: {treasure.words}." for treasure in carried)
        canvas.hit_area(HitArea(row.move_to(h=tall), "Treasures", tip))
        canvas.emblem("star", (row.x + 10, row.y + 11), 13, theme.GOLD)
        canvas.paragraph(treasures, (row.x + 27, row.y + 3), SMALL.in_(theme.GOLD), body.w - 20)
    return body.bottom + PAD


def _draw_hero(canvas: Canvas, row: FRect, hero: Hero) -> None:
    marks = lasting_conditions(hero)
    tip = "\n".join([", ".join([hero.name, *(mark.name for mark in marks)]), sheet(hero)])
    canvas.hit_area(HitArea(row, hero.name, tip))
    share = hero.endurance / hero.max_endurance
    canvas.emblem(hero.emblem, (row.x + 10, row.centery), 24, theme.TEXT)
    left = row.right - 2 * _GAUGE - 8
    room = left - row.x - 30 - 15 * len(marks)
    canvas.text(hero.name, (row.x + 27, row.centery), STRONG._replace(size=13), width=room)
    for index, mark in enumerate(marks):
        pip = sprites.pip("", canvas.px(15), mark.colour, theme.WHITE, mark.emblem)
        canvas.blit(pip, (left - 11 - 15 * index, row.centery))
    endurance = FRect(left, row.y, _GAUGE + 8, row.h)
    stores = (
        (endurance, hero.endurance, hero.max_endurance, hero.load, art.endurance_colour(share)),
        (FRect(left + _GAUGE + 16, row.y, _GAUGE - 8, row.h), hero.hope, hero.max_hope, hero.shadow, _HOPE),
    )
    for cell, now, most, limit, ink in stores:
        canvas.text(str(now), (cell.x + 14, cell.centery), SMALL.in_(theme.TEXT), "midright")
        bar = FRect(cell.x + 18, cell.centery - 3, cell.w - 18, 6)
        gauge(canvas, bar, now / most, ink)
        if limit:
            canvas.fill(FRect(bar.x + bar.w * min(1, limit / most), bar.y - 2, 1.5, 10), theme.TEXT)


def draw_claims(canvas: Canvas, rect: FRect, position: Expedition) -> float:
    body, goal = card(canvas, rect, 8), position.scenario.goal
    words = canvas.text(f"Claimed {position.score} of {goal}", body.midleft, STRONG.in_(theme.GOLD))
    bar = FRect(words.right + 10, body.y, body.right - words.right - 10, body.h)
    gauge(canvas, bar, position.score / goal, theme.GOLD)
    return body.bottom + PAD


def draw_horde(canvas: Canvas, rect: FRect, shadow: ShadowController) -> float:
    position, scenario = shadow.position, shadow.position.scenario
    bands, trace, in_hand = position.horde.bands, position.horde.trail[-1], shadow.band
    news = f"Last {trace.how} {whereabouts(scenario, trace.hex)}, {text.age(position, trace.watch)}."
    tall = canvas.height(news, SMALL, rect.w - 2 * PAD)
    title = f"Warbands: {len(bands)} of {scenario.most_bands}"
    body = card(canvas, rect, tall + _BAND_ROW * len(bands), title)
    canvas.paragraph(news, (body.x, body.y - 2), SMALL.in_(theme.TEXT), body.w)
    for index, band in enumerate(bands):
        row = FRect(body.x, body.y + tall + 4 + index * _BAND_ROW, body.w, _BAND_ROW)
        kind = scenario.kinds[band.kind]
        select = partial(shadow.select_for, do.Prowl(band.id, band.hex))
        tip = text.kind_words(scenario, kind, band.foes)
        if canvas.hit_area(HitArea(row, f"Warband {index + 1}", tip, select)) or band == in_hand:
            canvas.box(row.inflate(10, -2), theme.RAISED, theme.GOLD if band == in_hand else None)
        canvas.blit(pieces.band_token(scenario, band.kind, canvas.px(26)), (row.x + 14, row.centery))
        canvas.text(kind.name, (row.x + 34, row.y + 12), STRONG._replace(size=13), width=row.w - 34)
        state = f"{'Done' if band.has_moved else 'Ready'} · {text.patience(position, band)}"
        canvas.text(state, (row.x + 34, row.y + 26), _TINY)
    return body.bottom + PAD


def lair_id(muster: do.Muster) -> str:
    return f"lair:{muster.lair}"


def draw_lairs(
    canvas: Canvas, rect: FRect, shadow: ShadowController, muster: Callable[[Hex], object]
) -> float:
    scenario, lairs = shadow.position.scenario, list(shadow.lairs().items())[:_MOST_LAIRS]
    body = card(canvas, rect, 12 + _ROW * len(lairs), "Where will it come out?")
    canvas.text("Hexes from the latest trace", (body.right, body.y + 3), _TINY, "midright")
    for index, (hex, action) in enumerate(lairs):
        row = FRect(body.x - 5, body.y + 14 + index * _ROW, body.w + 10, _ROW - 2)
        area = HitArea(row, f"Lair: {action.lair}", click=partial(muster, hex), id=lair_id(action))
        canvas.box(row, theme.LIT if canvas.hit_area(area) else theme.RAISED, radius=5)
        where = capital(whereabouts(scenario, hex))
        canvas.text(where, (row.x + 6, row.centery), SMALL.in_(theme.TEXT), width=row.w - 32)
        steps = shadow.position.ground.within(shadow.position.horde.trail[-1].hex).get(hex, "–")
        canvas.text(str(steps), (row.right - 6, row.centery), STRONG.in_(theme.GOLD), "midright")
    return body.bottom + PAD
