"""The side panel of a skirmish: how the sides stand, and a figure's sheet.

Each function draws from the top of a rectangle and returns the y at which it ended.
"""

from pygame import Color, FRect

from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.ui.play.panel_card import PAD, card, draw_side_score
from game.ui.skirmish import text, tokens
from game.ui.skirmish.highlights import bands
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import columns
from game.ui.widgets.theme import BODY, SMALL, STRONG

_TOKEN = 42
_ABILITY = SMALL.in_(theme.GOLD)

_PALE = 150 * 255  # a tint's lightness times its opacity, above which pale lettering is lost


def draw_standing(canvas: Canvas, rect: FRect, skirmish: Skirmish) -> float:
    body = card(canvas, rect, 38)
    for cell, side in zip(columns(body, 2), skirmish.scenario.sides, strict=True):
        draw_side_score(canvas, cell, side, text.side_status(skirmish, side.id), side.orders)
    return body.bottom + PAD


def draw_sheet(canvas: Canvas, rect: FRect, skirmish: Skirmish, figure: Figure, shows_bands: bool) -> float:
    width = rect.w - 2 * PAD
    words = text.arms(skirmish, figure) + "."
    if figure.carried:
        words += f" Carries {', '.join(map(skirmish.scenario.armoury.name, figure.carried))}."
    words += f"\n{text.condition(skirmish, figure)}."
    gifts = "\n".join(f"{name}: {rule}" for name, rule in text.ability_lines(figure))
    heights = canvas.height(words, SMALL, width), canvas.height(gifts, _ABILITY, width) + 3 if gifts else 0
    body = card(canvas, rect, _TOKEN + 4 + sum(heights) + 22 * shows_bands)
    token = tokens.token(skirmish.scenario, figure, canvas.px(_TOKEN))
    canvas.blit(token, (body.x + _TOKEN / 2, body.y + 19))
    x = body.x + _TOKEN + 8
    canvas.text(figure.name, (x, body.y + 9), theme.HEADING, width=body.right - x)
    scores = text.scores(skirmish, figure)
    canvas.text(scores, (x, body.y + 29), BODY._replace(size=12.5), width=body.right - x + 8)
    canvas.paragraph(words, (body.x, body.y + _TOKEN + 4), SMALL, width)
    if gifts:
        canvas.paragraph(gifts, (body.x, body.y + _TOKEN + 7 + heights[0]), _ABILITY, width)
    if shows_bands:
        legend = columns(FRect(body.x, body.bottom - 17, width, 19), len(bands()), 3)
        for cell, (name, colour) in zip(legend, bands().values(), strict=True):
            canvas.box(cell, colour, radius=4)
            ink = theme.INK if Color(colour).grayscale().r * colour[-1] > _PALE else theme.TEXT
            canvas.text(name, cell.center, STRONG._replace(size=11, colour=ink), "center")
    return body.bottom + PAD
