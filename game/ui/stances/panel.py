"""The top bar and the side panel of a fight. Each card returns the y at which it ended."""

from functools import partial

from pygame import FRect

from game.rules.odds import Odds
from game.rules.stances import actions as do
from game.rules.stances import wounds
from game.rules.stances.position import Blow, Fight, Phase
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.theme import BODY, SMALL, STRONG, TITLE
from game.ui.kit.widgets import Button, badge, button_grid, choice, columns, tick_box
from game.ui.stances import wording
from game.ui.stances.commander import Commander, kind_of
from game.ui.table.card import PAD, card, side_figure
from game.ui.table.screen import Attempt

_STEPS: tuple[Phase, ...] = ("stances", "engage", "heroes", "foes")
_BAR_REST = 586  # all of the bar but its title
_TEXT = BODY._replace(size=13)


def draw_bar(canvas: Canvas, rect: FRect, fight: Fight) -> None:
    scenario, state, y = fight.scenario, fight.state, rect.centery
    side, phase = scenario.side(state.side), state.blow.phase if state.blow else state.phase
    x = (
        canvas.text(scenario.title, (rect.x + 16, y), TITLE._replace(size=20), width=rect.w - _BAR_REST).right
        + 20
    )
    badge(canvas, side, (x + 15, y), 30)
    when = f"Round {state.turn} of {scenario.rounds}" if state.turn else "Before the fight"
    when = f"Volleys left: {state.volleys}" if state.volleys else when
    canvas.text(when, (x + 38, y - 9), BODY.in_(theme.MUTED))
    doing = "The end" if state.outcome else f"{side.name} · {wording.PHASES[state.phase]}"
    canvas.text(doing, (x + 38, y + 9), STRONG.in_(theme.GOLD), width=190)
    track = FRect(rect.right - 348, y - 13, 340, 26)
    for cell, step in zip(columns(track, len(_STEPS), 3), _STEPS, strict=True):
        is_now = step == phase and not state.outcome
        canvas.box(cell, theme.DULL_GOLD if is_now else theme.CARD, radius=13)
        canvas.text(
            wording.PHASES[step], cell.center, SMALL.in_(theme.TEXT if is_now else theme.FAINT), "center"
        )


def draw_standing(canvas: Canvas, rect: FRect, fight: Fight) -> float:
    scenario, state = fight.scenario, fight.state
    setting = scenario.setting
    body = card(canvas, rect, 40 + canvas.height(setting, theme.STORY, rect.w - 2 * PAD) + 4 * bool(setting))
    counts = (len(fight.heroes), len(state.heroes)), (len(fight.foes), len(state.foes))
    for cell, side, (left, all) in zip(columns(body, 2), scenario.sides, counts, strict=True):
        side_figure(
            canvas, FRect(cell.topleft, (cell.w, 38)), side, f"{left} of {all}" if all else "–", side.orders
        )
    canvas.paragraph(setting, (body.x, body.y + 46), theme.STORY.in_(theme.MUTED), body.w)
    return body.bottom + PAD


def draw_sheet(canvas: Canvas, rect: FRect, fight: Fight, id: str) -> float:
    words = f"{wording.sheet(fight[id])}\n{wording.condition(fight, id)}".strip()
    return _draw_words(canvas, rect, fight[id].name, words)


def draw_results(canvas: Canvas, rect: FRect, odds: Odds) -> float:
    """What each degree of a success would do."""
    words = "\n".join(f"{face.label}: {face.words}." for face in odds.faces if face.tone != "bad")
    return canvas.paragraph(words, (rect.x + 4, rect.y + 5), SMALL.in_(theme.TEXT), rect.w - 8)


def draw_blow(canvas: Canvas, rect: FRect, fight: Fight, blow: Blow) -> float:
    hero = fight.state.heroes[blow.hero]

    def leaves(damage: int) -> str:
        left = hero.endurance - damage
        return f"lose {damage}, and " + (
            f"have {left} left" + ", Weary" * (left <= hero.load) if left > 0 else "go down"
        )

    words = (
        f"Stand firm: {leaves(blow.damage)}.\n\n"
        f"Give ground: {leaves(wounds.halved(blow.damage))}. It costs {hero.name}’s next action."
    )
    return _draw_words(canvas, rect, f"{hero.name} is hit", words)


def draw_choices(canvas: Canvas, rect: FRect, commander: Commander, attempt: Attempt) -> float:
    """What else the selected could do, and the ways to do what is proposed."""
    fight, proposal, y = commander.fight, commander.proposal, rect.y
    deeds = [
        Button(
            wording.label(fight, it),
            partial(
                attempt, partial(commander.play if isinstance(it, do.StandBack) else commander.propose, it)
            ),
            is_primary=kind_of(it) == kind_of(proposal),
        )
        for it in commander.deeds()
    ]
    if deeds and (len(deeds) > 1 or not deeds[0].is_primary):
        y = button_grid(canvas, rect, deeds, 4)
    point = "Hope" if commander.selected in fight.state.heroes else "Hate"
    x = rect.x
    for field, label, key in (("boost", f"Spend 1 {point}: +1d", "d"), ("seize", "Seize: 1 Hate", "s")):
        is_on = getattr(proposal, field, False)
        if other := commander.varied(**{field: not is_on}):
            tick_box(canvas, (x, y + 13), label, is_on, partial(commander.propose, other))
            canvas.bind(key, partial(commander.propose, other))
            x += 160
    y += 28 * (x > rect.x)
    if isinstance(proposal, do.Attack):
        ways = {
            way: wording.ICONS[icons] for icons in wording.ICONS if (way := commander.varied(icons=icons))
        }
        canvas.text("Icons", (rect.x, y + 12), SMALL)
        choice(canvas, FRect(rect.x + 36, y, rect.w - 36, 24), "Icons", ways, proposal, commander.propose)
        y += 28
    return y


def _draw_words(canvas: Canvas, rect: FRect, title: str, words: str) -> float:
    body = card(canvas, rect, canvas.height(words, _TEXT, rect.w - 2 * PAD), title)
    return canvas.paragraph(words, body.topleft, _TEXT, body.w) + PAD
