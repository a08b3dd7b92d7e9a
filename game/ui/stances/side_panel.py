"""The side panel of a fight. Each function returns the y at which its drawing ends."""

from functools import partial

from pygame import FRect

from game.rules.odds import Odds
from game.rules.rule_set import Action
from game.rules.stances import actions as do
from game.rules.stances import wounds
from game.rules.stances.position import Blow, Fight
from game.ui.play.game_screen import Attempt
from game.ui.play.panel_card import PAD, card, draw_side_score
from game.ui.stances import text
from game.ui.stances.controller import Controller, kind_of
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, button_grid, choice, columns, tick_box
from game.ui.widgets.theme import BODY, SMALL

_TEXT = BODY._replace(size=13)


def draw_summary(canvas: Canvas, rect: FRect, fight: Fight) -> float:
    scenario, state = fight.scenario, fight.state
    setting = scenario.setting
    body = card(canvas, rect, 40 + canvas.height(setting, theme.STORY, rect.w - 2 * PAD) + 4 * bool(setting))
    counts = (len(fight.heroes), len(state.heroes)), (len(fight.foes), len(state.foes))
    for cell, side, (left, all) in zip(columns(body, 2), scenario.sides, counts, strict=True):
        draw_side_score(canvas, cell.move_to(h=38), side, f"{left} of {all}" if all else "–", side.orders)
    canvas.paragraph(setting, (body.x, body.y + 46), theme.STORY.in_(theme.MUTED), body.w)
    return body.bottom + PAD


def draw_sheet(canvas: Canvas, rect: FRect, fight: Fight, id: str) -> float:
    words = f"{text.condition(fight, id)}\n{text.sheet(fight[id])}".strip()
    return _draw_words(canvas, rect, fight[id].name, words)


def draw_results(canvas: Canvas, rect: FRect, odds: Odds) -> float:
    """What each degree of a success would do."""
    words = "\n".join(f"{face.label}: {face.words}." for face in odds.faces if face.tone != "bad")
    return canvas.paragraph(words, (rect.x + 4, rect.y + 5), SMALL.in_(theme.TEXT), rect.w - 8)


def draw_blow(canvas: Canvas, rect: FRect, fight: Fight, blow: Blow) -> float:
    hero = fight.state.heroes[blow.hero]

    def leaves(damage: int) -> str:
        left = hero.endurance - damage
        weary = ", Weary" if left <= hero.load else ""
        return f"lose {damage}, and " + (f"have {left} left{weary}" if left > 0 else "go down")

    words = (
        f"Stand firm: {leaves(blow.damage)}.\n\n"
        f"Give ground: {leaves(wounds.halved(blow.damage))}. It costs {hero.name}’s next action."
    )
    return _draw_words(canvas, rect, f"{hero.name} is hit", words)


def draw_choices(canvas: Canvas, rect: FRect, controller: Controller, attempt: Attempt) -> float:
    """Buttons for the selected fighter's other deeds, and the options of the proposed action."""
    proposal, y = controller.proposal, rect.y
    deeds = [_deed_button(controller, action, attempt) for action in controller.deeds()]
    if deeds and (len(deeds) > 1 or not deeds[0].is_primary):
        y = button_grid(canvas, rect, deeds, 4)
    x = rect.x
    for field, label, key in (
        ("boost", text.spending(controller.fight, proposal), "d"),
        ("seize", "Seize: 1 Hate", "s"),
    ):
        is_on = getattr(proposal, field, False)
        if other := controller.varied(**{field: not is_on}):
            tick_box(canvas, (x, y + 13), label, is_on, partial(controller.propose, other), field)
            canvas.bind(key, partial(controller.propose, other))
            x += 160
    y += 28 * (x > rect.x)
    if isinstance(proposal, do.Attack):
        ways = {way: text.ICONS[icons] for icons in text.ICONS if (way := controller.varied(icons=icons))}
        canvas.text("Icons", (rect.x, y + 12), SMALL)
        choice(canvas, FRect(rect.x + 36, y, rect.w - 36, 24), "Icons", ways, proposal, controller.propose)
        y += 28
    return y


def _deed_button(controller: Controller, action: Action, attempt: Attempt) -> Button:
    label, kind = text.label(controller.fight, action), kind_of(action)
    is_immediate = isinstance(action, do.StandBack)
    call = partial(attempt, partial(controller.play if is_immediate else controller.propose, action))
    id = kind if is_immediate else f"propose:{kind}"
    return Button(label, call, is_primary=kind == kind_of(controller.proposal), id=id)


def _draw_words(canvas: Canvas, rect: FRect, title: str, words: str) -> float:
    body = card(canvas, rect, canvas.height(words, _TEXT, rect.w - 2 * PAD), title)
    return canvas.paragraph(words, body.topleft, _TEXT, body.w) + PAD
