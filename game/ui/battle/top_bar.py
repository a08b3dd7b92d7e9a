"""The bar above the map: the turn and daylight, whose phase it is, and how near each army is to breaking."""

from fractions import Fraction

from pygame import FRect

from game.rules.battle import uncertain_help
from game.rules.battle.action_table import PHASE_NAMES
from game.rules.battle.position import Battle, Phase
from game.rules.battle.scenario import Army, Light
from game.rules.battle.units import Unit, names
from game.rules.battle.victory import losses
from game.rules.board import mid_sentence
from game.rules.odds import percent
from game.rules.refusals import Reason
from game.ui.play.top_bar import draw_title
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import badge, columns
from game.ui.widgets.theme import BODY, SMALL, STRONG, Colour

_LIGHT_COLOURS: dict[Light, Colour] = {
    "day": (170, 164, 140),
    "dusk": (160, 108, 120),
    "night": (82, 96, 156),
    "dawn": (226, 136, 70),
}
_PHASE_TIPS: dict[Phase, str] = {
    "setup": "Each side places its units inside its area.",
    "fire": "Missile units shoot. A unit that fires may move, but not melee.",
    "move": "Units move, and raise and climb ladders.",
    "melee": "Units attack their neighbours, throw down ladders, batter gates and block culverts.",
}
_TURNS_WIDTH = 150
_MORALE_WIDTH = 236
_NARROW = 900  # a bar with no room for the title
_LOW_MORALE = 0.25


def draw_bar(canvas: Canvas, rect: FRect, battle: Battle) -> None:
    scenario, y = battle.scenario, rect.centery
    x = draw_title(canvas, rect, scenario.title if rect.w > _NARROW else "", rect.w * 0.21)
    turns = FRect(x, rect.y + 6, _TURNS_WIDTH, rect.h - 12)
    morale = FRect(rect.right - _MORALE_WIDTH - 8, rect.y + 6, _MORALE_WIDTH, rect.h - 12)
    canvas.hit_area(HitArea(morale.copy(), id="morale"))  # for a lesson to point at
    _draw_turns(canvas, turns, battle)
    _draw_phases(canvas, FRect(turns.right + 12, y - 14, morale.left - turns.right - 24, 28), battle)
    for cell, side in zip(columns(morale, 2, 12), scenario.sides, strict=True):
        _draw_morale(canvas, cell, battle, side)


def _draw_turns(canvas: Canvas, rect: FRect, battle: Battle) -> None:
    scenario, now = battle.scenario, battle.state.turn
    words = f"Turn {now} of {scenario.turns}" if now else f"{scenario.turns} turns"
    has_hours = bool(scenario.nightfall or scenario.dawn)  # under a mountain it is not day
    canvas.text(
        f"{words} · {scenario.light(now).capitalize()}" if has_hours else words, (rect.x, rect.y + 9), BODY
    )
    step = min(13, rect.w / scenario.turns)
    waiting = [scenario.roster[id] for id in battle.state.waiting]
    waiting = [unit for unit in waiting if not battle.awaits_story(unit.name)]
    coming = [(unit, _chances(battle, unit)) for unit in waiting]
    for turn in range(1, scenario.turns + 1):
        cell = FRect(rect.x + (turn - 1) * step, rect.y + 18, step, 18)
        light = scenario.light(turn)
        tip = f"Turn {turn}: {light}." if has_hours else f"Turn {turn}."
        tip += " Fire range is one less." if light == "night" else ""
        due: dict[tuple[str, Fraction], list[Unit]] = {}
        for unit, chances in coming:
            if turn in chances:
                due.setdefault((unit.side, chances[turn]), []).append(unit)
        for (side, chance), units in due.items():
            odds = f", with a chance of {percent(chance)}" if chance < 1 else ""
            tip += f"\nFor {mid_sentence(scenario.side(side).name)}{odds}: {names(units)}."
        is_in_doubt = any(chance < 1 for _, chance in due)
        rule = Reason(tip, uncertain_help.UNCERTAIN_HELP) if is_in_doubt else None
        canvas.hit_area(HitArea(cell, f"Turn {turn}", tip, rule=rule))
        size = min(step, 11 if turn == now else 8)
        colour = theme.GOLD if turn == now else theme.RAISED if turn < now else _LIGHT_COLOURS[light]
        edge = theme.TEXT if due else None
        canvas.box(FRect(0, 0, size, size).move_to(center=cell.center), colour, edge, size / 2)


def _chances(battle: Battle, unit: Unit) -> dict[int, Fraction]:
    return uncertain_help.chances(battle, unit) if unit.arrives_by else {unit.arrives: Fraction(1)}


def _draw_phases(canvas: Canvas, rect: FRect, battle: Battle) -> None:
    state = battle.state
    side = battle.scenario.side(state.side)
    phases: list[Phase] = ["setup"] if state.phase == "setup" else ["fire", "move", "melee"]
    pills = 62 * len(phases)
    name_width = min(canvas.width(side.name, STRONG._replace(size=15)), rect.w - pills - 44)
    x = rect.centerx - (44 + name_width + pills) / 2
    badge(canvas, side, (x + 13, rect.centery), 26)
    canvas.text(side.name, (x + 33, rect.centery), STRONG._replace(size=15), width=name_width + 1)
    row = FRect(x + 44 + name_width, rect.y, pills, rect.h)
    for cell, phase in zip(columns(row, len(phases), 4), phases, strict=True):
        is_now = phase == state.phase and not state.outcome
        canvas.hit_area(HitArea(cell, f"{PHASE_NAMES[phase]} phase", _PHASE_TIPS[phase]))
        canvas.box(cell, theme.GOLD if is_now else theme.CARD, radius=rect.h / 2)
        canvas.text(
            PHASE_NAMES[phase], cell.center, STRONG.in_(theme.INK if is_now else theme.MUTED), "center"
        )


def _draw_morale(canvas: Canvas, rect: FRect, battle: Battle, side: Army) -> None:
    lost = losses(battle, side.id)
    left = max(0, side.break_point - lost)
    tip = f"{side.name} has lost troops worth {lost}, and breaks at {side.break_point}."
    canvas.hit_area(
        HitArea(rect, f"{side.name}’s morale", f"{tip} A unit’s worth is its attack plus its armour.")
    )
    figure = canvas.text(str(left), (rect.right, rect.y + 10), SMALL.in_(theme.TEXT), "midright")
    canvas.text(side.name, (rect.x, rect.y + 10), SMALL, width=figure.left - rect.x - 4)
    bar, share = FRect(rect.x, rect.y + 23, rect.w, 6), left / max(1, side.break_point)
    canvas.box(bar, theme.RAISED, radius=3)
    if left:
        colour = theme.BRIGHT_RED if share <= _LOW_MORALE else theme.palette.healthy
        canvas.box(bar.move_to(w=max(6, bar.w * share)), colour, radius=3)
