"""Cards in the map's corner that tell the Company what has just befallen it, and what it faces."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from game.rules.expedition import contact
from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.wording import effect_words, foes_words
from game.rules.ruleset import Event
from game.ui.expedition import wording
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import HEADING, SMALL, STORY, STRONG, Colour, Style
from game.ui.stances import dice

WIDTH = 300
PLAQUE = FRect(0, 0, WIDTH, 92)
_PAD = 12
_PLAIN = theme.BODY._replace(size=13)


class Tiding(NamedTuple):
    title: str
    words: str
    style: Style = _PLAIN
    edge: Colour = theme.DULL_GOLD


def draw(canvas: Canvas, land: FRect, position: Expedition, side: str, events: Sequence[Event]) -> None:
    """`events` are those since the Company last chose a pace. What does not fit is left to the chronicle."""
    rect = FRect(land.right - WIDTH - 8, land.y + 8, WIDTH, 0)
    is_new = position.state.turn == 1 and not events
    task = [Tiding("Your task", position.scenario.side(side).orders, STORY)] * is_new
    for it in (*task, *_facing(position), *_befallen(position.scenario, events)):
        rect.h = PLAQUE.h if isinstance(it, ev.Attempted) else _height(canvas, it)
        if rect.bottom > land.y + land.h * 0.62:
            return
        if isinstance(it, ev.Attempted):
            draw_roll(canvas, rect, position.scenario, it)
        else:
            canvas.box(rect, theme.GLASS, it.edge, 8)
            canvas.text(it.title, (rect.x + _PAD, rect.y + 18), HEADING, width=rect.w - 2 * _PAD)
            canvas.paragraph(it.words, (rect.x + _PAD, rect.y + 31), it.style, rect.w - 2 * _PAD)
        rect.y += rect.h + 6


def draw_roll(
    canvas: Canvas, rect: FRect, scenario: ExpeditionScenario, event: ev.Attempted, progress: float = 1
) -> None:
    roll, name = event.roll, next(it.name for it in scenario.heroes if it.id == event.hero)
    canvas.box(rect, theme.GLASS, theme.GOLD if progress >= 1 and roll.is_success else theme.DULL_GOLD, 8)
    canvas.text(f"{event.title} · {name}", (rect.centerx, rect.y + 13), SMALL, "center", rect.w - _PAD)
    dice.draw_dice(canvas, FRect(rect.x, rect.y + 24, rect.w, dice.FEAT), roll, False, progress)
    if progress >= 1:
        words, ink = ("Success", theme.BRIGHT_GOLD) if roll.is_success else ("Failure", theme.BRIGHT_RED)
        canvas.text(f"{words}: {roll.summary}", (rect.centerx, rect.bottom - 14), STRONG.in_(ink), "center")


def _height(canvas: Canvas, it: Tiding) -> float:
    return canvas.height(it.words, it.style, WIDTH - 2 * _PAD) + 41


def _facing(position: Expedition) -> Iterator[Tiding]:
    scenario, state = position.scenario, position.state
    if state.party and state.party.tests:
        test = state.party.tests[0]
        gain, loss = (effect_words(scenario, it) for it in (test.gain, test.loss))
        words = f"A test of {str(test.skill).capitalize()}.\nSuccess: {gain}.\nFailure: {loss}."
        yield Tiding(test.title, words, edge=theme.GOLD)
    elif state.party and (met := state.contact):
        foes = foes_words(scenario, (foe for band in met.bands for foe in band.foes))
        volleys = wording.count(contact.VOLLEYS[met.first], "volley")
        words = f"{wording.FIRSTS[met.first]} A fight opens with {volleys}.\n\n{foes}."
        yield Tiding("The enemy is upon you", words, edge=theme.BRIGHT_RED)
    if state.shown_in >= state.turn:
        words = f"In watch {state.shown_in} nothing can hide the heroes."
        yield Tiding("Drum answers drum", words, edge=theme.BRIGHT_RED)


def _befallen(scenario: ExpeditionScenario, events: Sequence[Event]) -> Iterator[Tiding | ev.Attempted]:
    """The latest first."""
    for event in reversed(events):
        match event:
            case ev.Entered(place=place) if text := scenario.site[place].text:
                yield Tiding(place, text, STORY)
            case ev.Attempted():
                yield event
            case ev.Befell(title=title, effect=effect):
                yield Tiding(title, wording.sentence(effect_words(scenario, effect)))
            case ev.Perished(hero=id):
                name = next(it.name for it in scenario.heroes if it.id == id)
                yield Tiding(f"{name} is lost", "The rest go on.", STORY, theme.BRIGHT_RED)
