"""The animation for each event. Each is drawn from the position just before its events."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Vector2

from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.skirmish import events as ev
from game.rules.skirmish.events import magic as mv
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Fate, Skirmish
from game.rules.skirmish.rolls import Result, Roll
from game.rules.skirmish.story import is_notable
from game.rules.text import capital
from game.ui.map.map_view import MapView
from game.ui.play import great_moments
from game.ui.play.die_animation import draw_roll
from game.ui.play.move_animations import Slide, draw_banner, ease, flight, slide
from game.ui.play.playback import Animation
from game.ui.skirmish.pieces import MAGIC, draw_figure, draw_token, token_centre
from game.ui.widgets import theme
from game.ui.widgets.sprites import pip
from game.ui.widgets.theme import Colour

# Events with no animation of their own: the map simply shows their result.
SILENT_EVENTS = (
    ev.TurnBegan, ev.FirstChosen, ev.PhaseBegan, ev.MovementBegan, ev.LotsDrawn, ev.Called, ev.OptionHeld,
    ev.Committed, ev.OptionTaken, ev.Turned, ev.Pushed, ev.PostureTaken, ev.Readied, ev.Dropped,
    ev.WeaponBroke, ev.PickedUp, ev.Loaded, ev.PulledDown, ev.Shaken, ev.Steadied, ev.Weakened, ev.Fell,
    ev.DoorWorked, mv.Tired, mv.Enchanted, mv.Released, mv.Lapsed, mv.SecretTested, ev.Deployed,
    ev.Freed,
)  # fmt: skip
# Seconds.
_ROLL, _LABEL, _FADE, _BANNER = 1.25, 0.6, 0.5, 1.3
# The share of a roll's animation that goes to the lunge or flight, before the dice settle.
_MOTION = 0.33
_HITS: dict[Result, str] = {
    "triple": "triple damage", "double": "double damage", "hit": "a hit",
    "miss": "a miss", "drop": "dropped", "break": "broken",
}  # fmt: skip
_FATES: dict[Fate, str] = {"dead": "Slain", "unconscious": "Struck senseless", "fallen": "Into the depths"}
_BOLTS: dict[str, Colour] = {"fireball": theme.ORANGE, "lightning": (190, 226, 255)}
_ABILITY_LABELS: dict[type[Event], str] = {
    ev.Cleaved: "The stroke carries on", ev.RingWorn: "The Ring", ev.Lamed: "Lamed",
    ev.Distracted: "Distracted", ev.Tended: "Kept alive", ev.Seized: "Seized",
}  # fmt: skip
_ABILITY, _FOAM = (112, 78, 20), (196, 226, 240)

Motion = Callable[[MapView, float], None]


def animate(skirmish: Skirmish, coming: Sequence[Event]) -> Animation:
    match event := coming[0]:
        case ev.Moved() | ev.Stepped() if len(event.path) > 1:
            return slide(_slides(skirmish, coming))
        case ev.InitiativeRolled():
            return Animation(_BANNER, partial(_initiative, skirmish, event))
        case ev.Struck(figure=id, path=path, roll=roll):
            return _lunge(skirmish, skirmish[id], path[-1], roll.dice, _roll_caption(roll))
        case ev.Grappled(figure=id, hex=hex, dice=dice):
            caption = "Down they go" if event.is_success else "Fended off"
            return _lunge(skirmish, skirmish[id], hex, dice[-1:], caption)
        case ev.DoorBattered(figure=id, door=door):
            hexside = skirmish.scenario.doorways[door].hexsides[0]
            beyond = next(hex for hex in hexside if hex != skirmish[id].hex)
            return _lunge(skirmish, skirmish[id], beyond, event.dice, f"{event.damage} damage")
        case ev.Loosed():
            return _shot(event)
        case ev.Tried(figure=id, roll=roll) | ev.Shoved(target=id, roll=roll):
            return _rolled(skirmish[id].hex, roll.dice, _roll_caption(roll, "success", "failure"))
        case mv.BridgeSmitten(hex=hex, roll=roll):
            caption = _roll_caption(roll, "it breaks", "it stands")
            return _rolled(hex, roll.dice, caption, partial(_sparkle, hex))
        case mv.SpellCast(figure=id, roll=seen):
            hex = skirmish[id].hex
            caption = _roll_caption(seen, "it works", "it fails") if seen else "The spell fails"
            return _rolled(hex, seen.dice if seen else (), caption, partial(_sparkle, hex))
        case mv.Doubted(target=id):
            return _rolled(skirmish[id].hex, (), "Is it real?", partial(_sparkle, skirmish[id].hex))
        case ev.Wounded(figure=id, damage=damage):
            words, colour = (f"−{damage} ST", theme.RED) if damage else ("Stopped", theme.LIT)
            return Animation(_LABEL, partial(_floating_label, skirmish[id].hex, words, colour))
        case ev.Ducked(figure=id, hex=hex):
            return Animation(_ROLL, partial(_splash, skirmish, skirmish[id], hex), hex, frozenset([id]))
        case ev.Cleaved() | ev.RingWorn() | ev.Lamed() | ev.Distracted() | ev.Tended() | ev.Seized():
            hex = skirmish[event.figure].hex
            return Animation(
                _LABEL, partial(_floating_label, hex, _ABILITY_LABELS[type(event)], _ABILITY), hex
            )
        case ev.DoorBroken(door=door):
            return _door_gives(skirmish, door)
        case ev.DoorWorked(door=door, state="open") if _was_fast(skirmish, door):
            return _door_gives(skirmish, door)
        case mv.BridgeBroken(hex=hex):
            return great_moments.bridge_breaks(hex, "The bridge breaks")
        case ev.Lost(figure=id, hex=hex, fate=fate) if is_notable(skirmish.scenario, skirmish[id]):
            title, token = f"{skirmish[id].name} falls", partial(_draw_faded, skirmish, skirmish[id])
            return great_moments.hero_falls(hex, title, _FATES[fate], token, frozenset([id]))
        case ev.Lost(figure=id) | ev.Escaped(figure=id) | ev.Withdrew(figure=id) | mv.Vanished(figure=id):
            return Animation(_FADE, partial(_fade, skirmish, skirmish[id], False), hides=frozenset([id]))
        case ev.LeftBehind(figure=id, hex=hex):
            return Animation(_ROLL, partial(_floating_label, hex, "Left behind", theme.RED), hex)
        case mv.Conjured(creature=creature):
            return Animation(_FADE, partial(_fade, skirmish, creature, True), creature.hex)
        case ev.Arrived(figure=id, hex=hex, tail=tail):
            return _arrival(skirmish, replace(skirmish.scenario.roster[id], hex=hex, tail=tail))
    return Animation()


def _was_fast(skirmish: Skirmish, door: int) -> bool:
    """Whether nothing could open it before this turn."""
    return skirmish.scenario.doorways[door].opens_from == skirmish.state.turn


def _door_gives(skirmish: Skirmish, door: int) -> Animation:
    doorway = skirmish.scenario.doorways[door]
    outer, inner = doorway.hexsides[len(doorway.hexsides) // 2]
    return great_moments.gate_bursts(outer, inner, f"{capital(doorway.name)} gives way")


def _arrival(skirmish: Skirmish, figure: Figure) -> Animation:
    title, token = f"{figure.name} comes", partial(_draw_faded, skirmish, figure)
    if figure.is_large:
        return great_moments.monster_comes(figure.hex, title, token)
    return Animation(_FADE / 2, token, figure.hex)


def _slides(skirmish: Skirmish, coming: Sequence[Event]) -> Iterator[Slide]:
    for event in coming:
        if not isinstance(event, ev.Moved | ev.Stepped):
            return
        mover = replace(skirmish[event.figure], hex=event.path[-1], tail=event.tail, facing=event.facing)
        yield Slide((event.figure,), event.path, partial(_draw_mover, skirmish, mover))


def _draw_mover(skirmish: Skirmish, figure: Figure, view: MapView, at: Vector2) -> None:
    draw_figure(view, skirmish, figure, at)


def _roll_caption(roll: Roll, success: str = "", failure: str = "") -> str:
    words = (success if roll.is_success else failure) or _HITS[roll.result]
    return f"{sum(roll.dice)}, needing {roll.needed}: {words}"


def _rolled(
    hex: Hex, dice: Sequence[int], caption: str, motion: Motion | None = None, hides: str = ""
) -> Animation:
    def draw(view: MapView, progress: float) -> None:
        if motion:
            motion(view, min(1, progress / _MOTION))
        draw_roll(view, hex, dice, caption, progress / _MOTION)

    return Animation(_ROLL, draw, hex, frozenset([hides]))


def _lunge(skirmish: Skirmish, figure: Figure, target: Hex, dice: Sequence[int], caption: str) -> Animation:
    def lunge(view: MapView, progress: float) -> None:
        share = abs(0.35 * math.sin(math.pi * progress))
        at = token_centre(view, skirmish, figure).lerp(view.centre(target), share)
        draw_figure(view, skirmish, figure, at)

    return _rolled(target, dice, caption, lunge, figure.id)


def _shot(event: ev.Loosed) -> Animation:
    def fly(view: MapView, progress: float) -> None:
        start, end = view.centre(event.path[0]), view.centre(event.path[-1])
        if progress < 1 and start != end:
            head = flight(start, end, progress, 0.05)
            tail = head.move_towards(start, view.radius * 0.9)
            colour = _BOLTS.get(event.spell, MAGIC if event.spell else theme.TEXT)
            view.arrow([tail, head], colour, 0.16 if event.spell else 0.05)

    deciding = next((met for met in event.encounters if met.figure in (event.struck, event.target)), None)
    if deciding is None:
        return _rolled(event.path[-1], (), "It goes astray", fly)
    is_on_target = deciding.figure == event.target
    caption = _roll_caption(deciding.roll) if is_on_target else "It hits someone in the way"
    return _rolled(event.path[-1], deciding.roll.dice, caption, fly)


def _sparkle(hex: Hex, view: MapView, progress: float) -> None:
    for spark in range(10) if progress < 1 else ():
        at = view.centre(hex) + Vector2(view.radius * (0.5 + progress), 0).rotate(spark * 36 + progress * 120)
        pygame.draw.aacircle(view.surface, MAGIC, at, view.radius * 0.14 * (1 - progress) + 1)


def _splash(skirmish: Skirmish, figure: Figure, water: Hex, view: MapView, progress: float) -> None:
    """The figure goes in and comes back, while rings spread."""
    depth = abs(math.sin(math.pi * progress))
    for ring in range(3):
        if 0 < (spread := progress * 1.6 - 0.3 - 0.2 * ring) < 1:
            width = max(1, round(view.radius * 0.12 * (1 - spread)))
            pygame.draw.aacircle(view.surface, _FOAM, view.centre(water), view.radius * 1.5 * spread, width)
    at = view.centre(figure.hex).lerp(view.centre(water), min(1, 1.5 * depth))
    draw_token(view, skirmish, figure, at, 0.99 - 0.8 * depth)


def _floating_label(hex: Hex, words: str, colour: Colour, view: MapView, progress: float) -> None:
    at = view.centre(hex) - Vector2(0, view.radius * (0.3 + 0.7 * ease(progress)))
    view.put(pip(words, view.canvas.px(24), colour, theme.WHITE), at)


def _fade(skirmish: Skirmish, figure: Figure, is_coming: bool, view: MapView, progress: float) -> None:
    _draw_faded(skirmish, figure, view, progress if is_coming else 1 - progress)


def _draw_faded(skirmish: Skirmish, figure: Figure, view: MapView, opacity: float) -> None:
    draw_token(view, skirmish, figure, token_centre(view, skirmish, figure), 0.99 * opacity)


def _initiative(skirmish: Skirmish, event: ev.InitiativeRolled, view: MapView, progress: float) -> None:
    side, (low, high) = skirmish.scenario.side(event.winner), sorted(event.dice[-1])
    words = f"Turn {skirmish.state.turn} · Initiative to {mid_sentence(side.name)}, {high} to {low}"
    draw_banner(view, side, words, progress)
