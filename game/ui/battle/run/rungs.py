"""Draws a run's ladder: a card for each siege, won, lost, in hand or to come."""

from pygame import FRect

from game.record.battle.ladder import ladder
from game.record.bests import grade_words
from game.rules.text import capital
from game.saves.record_file import Run
from game.ui.menus.record_panel import MEDALS
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import columns
from game.ui.widgets.theme import SMALL, STRONG, TITLE

HEIGHT = 68
_GAP = 14


def draw_ladder(canvas: Canvas, rect: FRect, seat: int, run: Run | None = None) -> FRect:
    """At the top of `rect`. Returns the room below."""
    rungs, sieges = ladder().rungs, run.sieges if run else ()
    for index, card in enumerate(columns(rect.move_to(h=HEIGHT), len(rungs), _GAP)):
        rung, is_next = rungs[index], bool(run and not run.is_over) and index == len(sieges)
        if index:
            ink: theme.Colour = theme.GOLD if run and index <= run.wins else theme.LIT
            canvas.fill(FRect(card.x - _GAP, card.centery - 1, _GAP, 2), ink)
        canvas.box(card, theme.RAISED if is_next else theme.CARD, theme.GOLD if is_next else None, 8)
        mark = card.x + 25, card.centery
        if run and index < len(sieges):
            siege = sieges[index]
            ink = MEDALS[run.level] if siege.grade > 0 else theme.BRIGHT_RED
            canvas.emblem("star" if siege.grade > 0 else "skull", mark, 30, ink)
            canvas.hit_area(HitArea(card, rung.name, siege.title))
            losses = f"{len(siege.fallen) or 'None'} fell, {siege.survivors or 'none'} lived"
            lines = rung.name, capital(grade_words(siege.grade)), losses
        else:
            ink = theme.BRIGHT_GOLD if is_next else theme.MUTED if run else theme.TEXT
            canvas.text(str(index + 1), mark, TITLE._replace(size=28).in_(ink), "center")
            lines = rung.name, f"A {rung.size} {rung.kind}", f"Enemy strength {rung.enemy[seat]}%"
        for y, line, style in zip((16, 35, 52), lines, (STRONG.in_(ink), SMALL, SMALL), strict=True):
            canvas.text(line, (card.x + 48, card.y + y), style, width=card.w - 54)
    return FRect(rect.x, rect.y + HEIGHT + 12, rect.w, rect.h - HEIGHT - 12)
