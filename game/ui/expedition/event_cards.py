"""Cards that show recent events, and the test or contact now waiting."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import FRect

from game.rules.expedition import contact
from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.expedition.text import effect_words, foes_words
from game.rules.rule_set import Event
from game.rules.text import capital, counted, listed
from game.ui.expedition import text
from game.ui.stances import dice
from game.ui.widgets import theme
from game.ui.widgets.backdrops import backdrop
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.theme import HEADING, SMALL, STORY, STRONG, Colour, Style

WIDTH = 300
ROLL_CARD = FRect(0, 0, WIDTH, 92)
_PAD, _GAP, _HEAD, _PICTURE, _PORTRAIT = 12, 5, 25, 124, 54
_PLAIN = theme.BODY._replace(size=13)


class EventCard(NamedTuple):
    title: str
    words: str
    style: Style = _PLAIN
    edge: Colour = theme.DULL_GOLD
    picture: str = ""  # a backdrop
    portraits: tuple[str, ...] = ()  # emblems, which stand before it


def draw_situation(
    canvas: Canvas, land: FRect, position: Expedition, side: str, latest: Sequence[Event]
) -> None:
    """Draw the task, test, contact or warning in the map's corner, and what came of the last choice."""
    rect = FRect(land.right - WIDTH - 8, land.y + 8, WIDTH, 0)
    for card in (*_situation(position, side), *_sequels(position.scenario, latest)):
        rect.h = _height(canvas, card, rect.w)
        _draw_card(canvas, rect, card)
        rect.y += rect.h + _GAP


def draw_recent(canvas: Canvas, room: FRect, scenario: ExpeditionScenario, events: Sequence[Event]) -> float:
    """As many as fit in the panel; the chronicle has them all. Returns the height that they take."""
    y = room.y
    for card in _recent(scenario, events):
        height = ROLL_CARD.h if isinstance(card, ev.Attempted) else _height(canvas, card, room.w)
        rect = room.move_to(y=y, h=height)
        if rect.bottom <= room.bottom:
            y = rect.bottom + _GAP
            if isinstance(card, ev.Attempted):
                draw_roll(canvas, rect, scenario, card)
            else:
                _draw_card(canvas, rect, card)
    return y - room.y


def draw_roll(
    canvas: Canvas, rect: FRect, scenario: ExpeditionScenario, event: ev.Attempted, progress: float = 1
) -> None:
    roll, name = event.roll, scenario.roster[event.hero].name
    canvas.box(rect, theme.GLASS, theme.GOLD if progress >= 1 and roll.is_success else theme.DULL_GOLD, 8)
    canvas.text(f"{event.title} · {name}", (rect.centerx, rect.y + 13), SMALL, "center", rect.w - _PAD)
    dice.draw_dice(canvas, FRect(rect.x, rect.y + 24, rect.w, dice.FEAT), roll, False, progress)
    if progress >= 1:
        words, ink = ("Success", theme.BRIGHT_GOLD) if roll.is_success else ("Failure", theme.BRIGHT_RED)
        canvas.text(f"{words}: {roll.summary}", (rect.centerx, rect.bottom - 14), STRONG.in_(ink), "center")


def _height(canvas: Canvas, card: EventCard, width: float) -> float:
    return (
        canvas.height(card.words, card.style, width - 2 * _PAD)
        + _HEAD * bool(card.title)
        + 14
        + _PICTURE * bool(card.picture)
    )


def _draw_card(canvas: Canvas, rect: FRect, card: EventCard) -> None:
    x, width = rect.x + _PAD, rect.w - 2 * _PAD
    canvas.box(rect, theme.GLASS, card.edge, 8)
    if card.picture:
        scene = FRect(rect.x + 4, rect.y + 4, rect.w - 8, _PICTURE - 4)
        canvas.blit(backdrop(card.picture, canvas.pixels(scene).size), scene.topleft, "topleft")
        for number, emblem in enumerate(card.portraits):
            at = (
                scene.centerx + (_PORTRAIT + 4) * (number - (len(card.portraits) - 1) / 2),
                scene.bottom - _PORTRAIT / 2 - 6,
            )
            canvas.emblem(emblem, at, _PORTRAIT, theme.TEXT)
        rect = rect.move(0, _PICTURE)
    canvas.text(card.title, (x, rect.y + 18), HEADING, width=width)
    canvas.paragraph(card.words, (x, rect.y + 6 + _HEAD * bool(card.title)), card.style, width)


def _situation(position: Expedition, side: str) -> Iterator[EventCard]:
    scenario, state = position.scenario, position.state
    if state.turn == 1 and (side == scenario.shadow or position.party.hex == scenario.start):
        yield EventCard("Your task", scenario.side(side).orders, STORY)
    if state.party and state.party.tests and (test := state.party.tests[0]).choices:
        field, hero = scenario.battlefield(state.party.hex), scenario.roster.get(test.hero)
        edge = theme.ORANGE if test.is_hazard else theme.GOLD
        yield EventCard(
            test.title, test.text, STORY, edge, field.id if field else "", (hero.emblem,) if hero else ()
        )
    elif state.party and state.party.tests:
        test = state.party.tests[0]
        gain, loss = (effect_words(scenario, effect) for effect in (test.gain, test.loss))
        words = f"A test of {str(test.skill).capitalize()}.\nSuccess: {gain}.\nFailure: {loss}."
        yield EventCard(test.title, words, edge=theme.GOLD)
    elif state.party and (met := state.contact):
        foes = foes_words(scenario, (foe for band in met.bands for foe in band.foes))
        volleys = counted(contact.VOLLEYS[met.first], "volley")
        words = f"{text.FIRSTS[met.first]} A fight opens with {volleys}.\n\n{foes}."
        field = contact.battlefield(position, met.hex, met.bands)
        faces = dict.fromkeys(scenario.foes[foe].emblem for band in met.bands for foe in band.foes)
        card = EventCard("The enemy is upon you", words, edge=theme.BRIGHT_RED)
        yield card._replace(picture=field.id, portraits=tuple(faces)[:4]) if field else card
    elif state.party and (heard := _just_heard(position)):
        yield EventCard("Feet in the dark", "\n".join(heard), edge=theme.BRIGHT_RED)
    if state.shown_in >= state.turn:
        words = f"In watch {state.shown_in} nothing can hide the heroes."
        yield EventCard("Drum answers drum", words, edge=theme.BRIGHT_RED)


def _sequels(scenario: ExpeditionScenario, events: Sequence[Event]) -> Iterator[EventCard]:
    for event in events:
        if isinstance(event, ev.Affected) and event.story:
            yield EventCard(
                event.title, f"{event.story}\n{capital(effect_words(scenario, event.effect))}.", STORY
            )


def _just_heard(position: Expedition) -> list[str]:
    scenario, party = position.scenario, position.party
    return [
        f"{scenario.kinds[seen.kind].name}, {position.ground.distance(party.hex, seen.hex)} hexes off."
        for seen in party.sightings
        if seen.how == "heard" and (seen.watch + 1, "company") == (position.state.turn, position.state.phase)
    ]


def _recent(scenario: ExpeditionScenario, events: Sequence[Event]) -> Iterator[EventCard | ev.Attempted]:
    """The lost, and then the latest first."""
    if lost := [hero.name for hero in scenario.roster.values() if ev.Perished(hero.id) in events]:
        yield EventCard("Lost in the dark", f"{listed(lost)}.", STORY, theme.BRIGHT_RED)
    for event in reversed(events):
        match event:
            case ev.Entered(place=place) if story := scenario.site[place].text:
                yield EventCard(place, story, STORY)
            case ev.Attempted():
                yield event
            case ev.Affected(title=title, effect=effect, story=""):
                yield EventCard("", f"{title}: {effect_words(scenario, effect)}.")
