"""How each event of a fight is animated."""

import math
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect, Vector2

from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances.chronicle import BOOKKEEPING
from game.rules.stances.position import Fight
from game.ui.play.move_animations import ease, flight
from game.ui.play.playback import Animation
from game.ui.stances import dice, text
from game.ui.stances.diagram import Diagram
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import note
from game.ui.widgets.theme import FIGURE, SMALL, STRONG, TITLE, Colour

PLAQUE_HEIGHT = 104
# The share of a roll's time in which the dice tumble.
_TUMBLING = 0.38
_WAVE_COLOURS: dict[type[Event], Colour] = {ev.Intimidated: theme.BRIGHT_RED, ev.Rallied: theme.BRIGHT_GOLD}
_DREAD = (150, 110, 220)
_SEQUENCE = (
    ev.CompanyChosen,
    ev.CompanyChosenInSecret,
    ev.WarbandChosen,
    ev.PlayPassed,
    ev.StancesKept,
    ev.ActionLost,
)
SILENT_EVENTS = (*BOOKKEEPING, *_SEQUENCE, ev.StanceTaken, ev.FearPassed, ev.BrokeGrip)


def animate(fight: Fight, coming: Sequence[Event]) -> Animation:
    match event := coming[0]:
        case ev.Attacked():
            hides = frozenset(() if event.is_ranged else {event.fighter})
            return Animation(0.95 if event.roll.is_success else 0.75, partial(_attack, event), hides=hides)
        case ev.Rolled():
            return Animation(1.05, partial(_roll, event))
        case ev.Hurt():
            return Animation(0.4, partial(_hurt, event), hides=frozenset({event.fighter}))
        case ev.Fell() | ev.Fled() if fight[event.fighter].is_fighting:
            return Animation(0.4, partial(_leave, event), hides=frozenset({event.fighter}))
        case ev.Terrified():
            return Animation(0.9, partial(_terror, event))
        case ev.Seized():
            return Animation(0.6, partial(_say, event.hero, "Seized!"))
        case ev.Despaired():
            return Animation(1.2, partial(_despair, event))
        case ev.Dismayed() | ev.Distracted():
            return Animation(0.5, partial(_say, event.foe, event.kind.capitalize()))
        case ev.Cleaved():
            return Animation(0.5, partial(_cleave, event))
        case ev.RingWorn():
            return Animation(0.8, partial(_ring, event))
        case ev.Mended():
            return Animation(0.6, partial(_say, event.hero, f"+{event.endurance} Endurance"))
        case ev.GaveGround():
            return Animation(0.5, partial(_say, event.hero, "Gives ground"))
        case ev.RoundBegan():
            return Animation(0.6, partial(_round, event))
    # Whoever has a new place glides to it.
    return Animation(0.12 if isinstance(event, ev.Engaged | ev.StoodBack) else 0)


def draw_plaque(canvas: Canvas, rect: FRect, fight: Fight, event: ev.Rolled, progress: float = 1) -> None:
    """Who rolled, the dice, and once they are still, what came of them."""
    roll, name, is_foe = event.roll, fight[event.fighter].name, event.fighter in fight.state.foes
    canvas.box(rect, theme.GLASS, theme.GOLD if progress >= 1 and roll.is_success else theme.DULL_GOLD, 10)
    heading = f"{name}’s armour" if isinstance(event, ev.Pierced) else name
    canvas.text(heading, (rect.centerx, rect.y + 13), SMALL, "center", rect.w - 12)
    dice.draw_dice(canvas, FRect(rect.x + 6, rect.y + 23, rect.w - 12, dice.FEAT), roll, is_foe, progress)
    if progress >= 1:
        style = STRONG.in_(theme.BRIGHT_GOLD if roll.is_success else theme.TEXT)
        canvas.text(text.verdict(event), (rect.centerx, rect.y + 76), style, "center", rect.w - 10)
        canvas.text(roll.summary, (rect.centerx, rect.y + 92), SMALL, "center", rect.w - 10)


def _roll(event: ev.Rolled, diagram: Diagram, progress: float) -> None:
    if event.roll.is_success and type(event) in _WAVE_COLOURS:
        _wave(diagram, event.fighter, _WAVE_COLOURS[type(event)], (progress - _TUMBLING) / (1 - _TUMBLING))
    # Beside the one who is struck, or else the one who rolls, and clear of both.
    roller, target = diagram.at(event.fighter), diagram.at(getattr(event, "target", event.fighter))
    rect = FRect(0, 0, max(190, dice.width(event.roll) + 16), PLAQUE_HEIGHT)
    if target.y < diagram.centre.y:
        rect.midtop = target.x, min(max(roller.y, target.y), target.y + 60) + 44
    else:
        rect.midbottom = target.x, max(min(roller.y, target.y), target.y - 60) - 44
    draw_plaque(diagram.canvas, rect.clamp(diagram.rect), diagram.fight, event, progress / _TUMBLING)


def _attack(event: ev.Attacked, diagram: Diagram, progress: float) -> None:
    start, end, share = diagram.at(event.fighter), diagram.at(event.target), min(1, progress / _TUMBLING)
    if not event.is_ranged:
        diagram.draw_token(event.fighter, start.move_towards(end, 16 * math.sin(math.pi * share**2)))
    elif share < 1:
        tip = flight(start, end, share)
        diagram.arrow(tip.move_towards(flight(start, end, share - 0.1), 30), tip, theme.TEXT)
    _roll(event, diagram, progress)


def _hurt(event: ev.Hurt, diagram: Diagram, progress: float) -> None:
    at = diagram.at(event.fighter)
    diagram.draw_halo(event.fighter, theme.BRIGHT_RED)
    diagram.draw_token(event.fighter, at + Vector2(4 * (1 - progress) * math.sin(progress * 30), 0))
    for offset, ink in ((2, theme.INK), (0, theme.WHITE)):
        where = at + Vector2(offset, offset - 20 - 22 * ease(progress))
        diagram.canvas.text(f"−{event.damage}", where, FIGURE.in_(ink), "center")


def _leave(event: ev.Fell | ev.Fled, diagram: Diagram, progress: float) -> None:
    at = diagram.at(event.fighter)
    if isinstance(event, ev.Fled):
        at = at.lerp(diagram.rect.midbottom, ease(progress))
    diagram.draw_token(event.fighter, at, 1 - progress)


def _terror(event: ev.Terrified, diagram: Diagram, progress: float) -> None:
    _wave(diagram, event.foe, _DREAD, progress)
    _say(event.foe, "Strikes fear", diagram, progress)


def _despair(event: ev.Despaired, diagram: Diagram, progress: float) -> None:
    _wave(diagram, event.bearer, _DREAD, progress)
    _say(event.bearer, "The Ring-bearer falls", diagram, progress)


def _cleave(event: ev.Cleaved, diagram: Diagram, progress: float) -> None:
    start = diagram.at(event.hero)
    diagram.arrow(start, start.lerp(diagram.at(event.foe), ease(progress)), theme.BRIGHT_GOLD)
    _say(event.hero, ABILITY_NAMES["cleave"], diagram, progress)


def _ring(event: ev.RingWorn, diagram: Diagram, progress: float) -> None:
    _wave(diagram, event.hero, theme.BRIGHT_GOLD, 1 - progress)
    _say(event.hero, "Puts on the Ring", diagram, progress)


def _wave(diagram: Diagram, id: str, colour: Colour, progress: float) -> None:
    canvas = diagram.canvas
    for share in (progress, progress - 0.2):
        if 0 < share < 1:
            radius, width = canvas.px(30 + 260 * share), canvas.px(1 + 4 * (1 - share))
            pygame.draw.aacircle(canvas.surface, colour, diagram.at(id) * canvas.scale, radius, width)


def _say(id: str, words: str, diagram: Diagram, progress: float) -> None:
    at = diagram.at(id) - Vector2(0, diagram.radius(id) + 6 + 8 * progress)
    note(diagram.canvas, words, at, "midbottom", diagram.rect, edge=theme.GOLD, style=STRONG)


def _round(event: ev.RoundBegan, diagram: Diagram, progress: float) -> None:
    at = diagram.centre - Vector2(0, 10 * ease(progress))
    note(diagram.canvas, f"Round {event.round}", at, "center", diagram.rect, edge=theme.GOLD, style=TITLE)
