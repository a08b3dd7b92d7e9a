"""The bar above the map: the watch, the light or the coins, and the Drums with what they wake."""

import math

from pygame import FRect

from game.rules.expedition import company_choice
from game.rules.expedition.position import Expedition
from game.rules.text import counted
from game.ui.expedition import text
from game.ui.play.top_bar import draw_title, draw_turn
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.theme import SMALL, STRONG, Colour

_FIGURE = STRONG._replace(face="bold", size=20)
_TICK = SMALL._replace(size=10.5)
_PURSE, _MARK, _ROOM_FOR_TITLE = 130, 20, 900


def draw_bar(canvas: Canvas, rect: FRect, position: Expedition, beat: float) -> None:
    """`beat` is how far along a beat of the Drums is, or 0."""
    scenario, state = position.scenario, position.state
    side = scenario.sides[state.phase == "shadow" and not state.contact]
    x = draw_title(canvas, rect, scenario.title if rect.w > _ROOM_FOR_TITLE else "", rect.w * 0.24)
    draw_turn(canvas, rect.move_to(x=x, w=168), position, side, f"Watch {state.turn} of {scenario.watches}")
    purse = FRect(x + 176, rect.y + 4, _PURSE, rect.h - 8)
    if party := state.party:
        light = party.light + sum(treasure.light for treasure in company_choice.packed(position))
        tip = f"Light for {counted(light, 'more watch', 'more watches')}. With none, you cannot creep."
        ink = theme.BRIGHT_GOLD if light * 4 > scenario.light else theme.BRIGHT_RED
        _draw_supply(canvas, purse, "Light", "flame", light, scenario.light, ink, tip)
    else:
        tip = f"Each point of the Drums pays a coin. You can keep {scenario.purse}."
        _draw_supply(canvas, purse, "Coins", "crown", position.horde.coins, scenario.purse, theme.GOLD, tip)
    left = purse.right + 18
    _draw_drums(canvas, FRect(left, purse.y, rect.right - left - 22, purse.h), position, beat)


def _draw_supply(
    canvas: Canvas, rect: FRect, name: str, emblem: str, left: int, full: int, ink: Colour, tip: str
) -> None:
    canvas.hit_area(HitArea(rect, name, tip))
    canvas.emblem(emblem, (rect.x + 11, rect.centery), 24, ink)
    canvas.text(str(left), (rect.x + 38, rect.centery), _FIGURE.in_(ink), "center")
    canvas.text(name, (rect.x + 56, rect.y + 11), SMALL)
    gauge(canvas, FRect(rect.x + 56, rect.y + 23, rect.w - 56, 8), left / max(1, full), ink)


def gauge(canvas: Canvas, rect: FRect, share: float, ink: Colour) -> None:
    canvas.fill(rect, theme.RAISED)
    canvas.fill(rect.move_to(w=rect.w * min(1, share)), ink)


def _draw_drums(canvas: Canvas, rect: FRect, position: Expedition, beat: float) -> None:
    scenario, drums = position.scenario, position.state.drums
    canvas.hit_area(HitArea(rect, "Drums", text.drums_tip(position), id="drums"))
    canvas.text("Drums", (rect.x, rect.centery), SMALL)
    swollen = _FIGURE._replace(size=20 + round(9 * math.sin(beat * math.pi)), colour=theme.BRIGHT_RED)
    canvas.text(str(drums), (rect.x + 58, rect.centery), swollen, "center")

    marks = [
        (kind.wakes_at, kind.emblem, f"{kind.name}: can be mustered once the Drums reach {kind.wakes_at}.")
        for kind in scenario.kinds.values()
        if kind.wakes_at
    ]
    marks += [(at, "spell", f"At {at} the heroes are shown for a watch.") for at in scenario.alarms]
    last = max((at for at, _, _ in marks), default=scenario.watches) * 1.04
    track = FRect(rect.x + 80, rect.y + 12, rect.w - 80, 6)
    gauge(canvas, track, drums / last, theme.BRIGHT_RED if beat else theme.RED)
    for at, emblem, tip in marks:
        x, is_reached = track.x + track.w * at / last, drums >= at
        fill, ink = (theme.RED, theme.TEXT) if is_reached else (theme.LIT, theme.MUTED)
        mark = canvas.blit(sprites.pip("", canvas.px(_MARK), fill, ink, emblem), (x, track.centery))
        canvas.text(str(at), (x, rect.bottom - 7), _TICK, "center")
        canvas.hit_area(HitArea(mark.move_to(y=rect.y, h=rect.h), f"Drums {at}", tip))
