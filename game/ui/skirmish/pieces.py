"""Draws what is on the floor and who stands on it: facing, posture, wounds, arms and engagement."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from string import digits

from pygame import Surface, Vector2

from game.content.cast import heroes
from game.rules.board import Board
from game.rules.hexes import Hex, neighbours
from game.rules.skirmish import doors
from game.rules.skirmish.abilities import trusts_to_ring
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import GUARDS, OPTIONS
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.story import is_notable
from game.ui.map.map_view import MapView
from game.ui.skirmish import area_marks, miniatures, tokens
from game.ui.skirmish.doors_and_fires import draw_conjured_wall, draw_door, draw_fire
from game.ui.widgets import theme
from game.ui.widgets.sprites import emblem, has_portrait, pip, rounded, shorten
from game.ui.widgets.theme import Colour

MAGIC = (176, 140, 255)
_STEEL, _SKULL = (214, 210, 200), (140, 36, 30)
_PILE_SHRINK = 0.72
# Below this many pixels to a hex's radius, names would be too small to read.
_NAMES_FROM = 33

_Looks = set[tuple[str, str, str, str]]
# Below this, the marks would bury the token, so only ST and state are kept.
_MARKS_FROM = 24
# Below this, arms would hide too much of a portrait, so they show only once they have changed.
_ARMS_FROM = 28
_CHARMS = {"blur": "Blur", "stone-flesh": "Stone", "illusion": "Illusion", "image": "Image"}


@dataclass
class Emphasis:
    """Which figures to draw in some special way, by id."""

    selected: Collection[str] = ()
    ready: Collection[str] = ()
    hidden: Collection[object] = ()


@lru_cache(maxsize=2)
def board_now(board: Board, broken: tuple[Hex, ...]) -> Board:
    return board.with_terrain(broken, "chasm")


def token_centre(view: MapView, skirmish: Skirmish, figure: Figure) -> Vector2:
    """Those who share a hex lie round its middle."""
    if not _is_piled(skirmish, figure):
        return view.centre(figure.hex)
    sharing = skirmish.occupants[figure.hex]
    turn = 360 * sharing.index(figure.id) / len(sharing) + 200
    return view.centre(figure.hex) + Vector2(0.5 * view.radius, 0).rotate(turn)


def ahead(view: MapView, hex: Hex, facing: int) -> Vector2:
    """A hex's radius in the direction of a facing."""
    return (view.centre(neighbours(hex)[facing]) - view.centre(hex)).normalize() * view.radius


def draw_floor(view: MapView, skirmish: Skirmish) -> None:
    scenario, state = skirmish.scenario, skirmish.state
    for doorway, door in zip(scenario.doorways, state.doors, strict=True):
        damage = door.damage / (door.damage + doors.points_left(door))
        for side in doorway.hexsides:
            draw_door(view.surface, *view.side_ends(*side), view.radius, door.state, damage)
    _draw_bodies(view, skirmish)
    for enchantment in state.enchantments:
        if enchantment.hex:
            draw = draw_fire if enchantment.spell == "fire" else draw_conjured_wall
            draw(view.surface, view.centre(enchantment.hex), view.radius)
    piles = (figure.hex for figure in state.figures.values() if skirmish.is_grappling(figure))
    view.tint(dict.fromkeys(piles), (*tokens.FOOTINGS["hand-to-hand"][:3], 190))
    for index, litter in enumerate(state.litter):
        before = sum(other.hex == litter.hex for other in state.litter[:index])
        at = view.centre(litter.hex) + Vector2(0.68 * view.radius, 0).rotate(140 - 50 * before)
        mark = tokens.item_emblem(scenario, litter.item)
        view.put(pip("", round(view.radius * 0.56), theme.RAISED, theme.BRIGHT_GOLD, mark), at)
    area_marks.draw(view, skirmish)


def _draw_bodies(view: MapView, skirmish: Skirmish) -> None:
    """A skull for the nameless. A hero's face shows where he lies, and at a corner if the hex is taken."""
    scenario, lying = skirmish.scenario, dict[Hex, list[Figure]]()
    for casualty in skirmish.state.casualties:
        figure = scenario.roster.get(casualty.figure)
        if casualty.fate != "fallen" and figure and _is_named(skirmish, figure):
            lying.setdefault(casualty.hex, []).append(figure)
    for hex in sorted(skirmish.bodies - lying.keys()):
        view.put(emblem("skull", round(view.radius * 0.8), _SKULL), view.centre(hex), 0.85)
    for hex, figures in lying.items():
        is_crowded = len(figures) > 1 or bool(skirmish.occupants.get(hex))
        for index, figure in enumerate(figures):
            at = view.centre(hex) + ahead(view, hex, 0).rotate(120 * index - 90) * is_crowded
            size = round(view.radius * 0.92) if is_crowded else tokens.size_in(view.radius)
            view.put(tokens.fallen(figure.emblem, tokens.colour_of(scenario, figure), size), at)
            if view.radius >= _MARKS_FROM and not is_crowded:
                label = _name_label(view, figure, max(12, round(view.radius * 0.42)), theme.MUTED)
                view.put(label, at - Vector2(0, 0.64 * view.radius))


def draw_figures(view: MapView, skirmish: Skirmish, emphasis: Emphasis) -> None:
    near = (
        figure
        for figure in skirmish.state.figures.values()
        if any(view.shows(view.centre(hex)) for hex in figure.hexes)
    )
    shown = [figure for figure in near if figure.id not in emphasis.hidden]
    shown.sort(key=lambda figure: not figure.is_large)  # so that no wing or club covers another figure
    places = [(figure, token_centre(view, skirmish, figure)) for figure in shown]
    for figure, at in places:
        is_lit = figure.id in emphasis.selected or figure.id in emphasis.ready
        light = theme.BRIGHT_GOLD if figure.id in emphasis.selected else theme.WHITE
        draw_token(view, skirmish, figure, at, glow=light if is_lit else None)
    for figure, at in places:
        for foe in engagers(skirmish, figure):
            if foe.id not in emphasis.hidden:
                _draw_engagement(view, token_centre(view, skirmish, foe), at)
    looks = _looks(skirmish)
    for figure, at in places:
        _draw_marks(view, skirmish, figure, at, looks)
    _label_doors(view, skirmish)


def _label_doors(view: MapView, skirmish: Skirmish) -> None:
    """Figures on both sides all but hide a shut door, so its state is written by its post."""
    state = skirmish.state
    for doorway, door in zip(skirmish.scenario.doorways, state.doors, strict=True):
        if door.is_shut:
            words = f"{door.state.capitalize()} · {doors.points_left(door)}"
            words = f"Turn {doorway.opens_from}" if state.turn < doorway.opens_from else words
            corners = (end for side in doorway.hexsides for end in view.side_ends(*side))
            post = min(corners, key=lambda corner: corner.y)
            label = pip(words, max(13, round(view.radius * 0.5)), theme.INK, theme.BRIGHT_GOLD)
            view.put(label, post - Vector2(0, 0.5 * view.radius))


def draw_token(
    view: MapView,
    skirmish: Skirmish,
    figure: Figure,
    at: Vector2,
    opacity: float = 1,
    glow: Colour | None = None,
) -> None:
    """A token with its facing, or a large figure's miniature. `at` is the middle of its leading hex."""
    size, scenario = _size(view, skirmish, figure), skirmish.scenario
    is_done = figure.has_acted if skirmish.state.phase == "act" else False
    if figure.tail:
        way, is_dim = ahead(view, figure.hex, figure.facing), is_done or figure.posture == "prone"
        miniatures.draw(view, scenario, figure, at, way, opacity=opacity, glow=glow, is_dim=is_dim)
    else:
        if glow:
            view.put(tokens.glow(size, glow), at)
        view.put(tokens.token(scenario, figure, size, is_dim=is_done), at, opacity)
    if figure.posture != "prone":
        degrees = round(ahead(view, figure.hex, figure.facing).as_polar()[1])
        view.put(tokens.pointer(size, degrees, glow or theme.TEXT), at, opacity)


def _draw_marks(view: MapView, skirmish: Skirmish, figure: Figure, at: Vector2, looks: _Looks) -> None:
    """Weapon and shield at its sides, its option and its strength above, and its name or state below."""
    size, scenario = _size(view, skirmish, figure), skirmish.scenario
    is_piled = _is_piled(skirmish, figure)
    small = max(12, round(size * (0.42 if is_piled else 0.34)))
    if figure.tail:  # close together on its hindmost hex, clear of its face
        at = at + view.centre(figure.tail[-1]) - view.centre(figure.hex)
        size, small = round(size * 0.62), round(small * 1.15)
    has_room = view.radius >= _MARKS_FROM and not is_piled
    began = scenario.roster.get(figure.id, figure)
    shows_arms = view.radius >= _ARMS_FROM or not has_portrait(figure.emblem) or figure.held != began.held
    for item, x in ((figure.weapon, 0.44), (figure.shield, -0.44)):
        if (
            has_room
            and shows_arms
            and item
            and not (item == figure.weapon and skirmish.wields(figure, "natural"))
        ):
            mark = pip("", small, _STEEL, theme.INK, tokens.item_emblem(scenario, item))
            view.put(mark, at + Vector2(x, 0.28) * size)
    if has_room and figure.option:
        colour = tokens.FOOTINGS[OPTIONS[figure.option].footing]
        guard = dict(zip(GUARDS, ("dodge", "shield"), strict=True)).get(figure.option, "")
        view.put(pip(figure.option, small, colour, theme.INK, guard), at + Vector2(-0.42, -0.38) * size)

    share = figure.st_left / figure.st
    is_low = figure.is_weak or share <= 0.34
    health = theme.RED if is_low else theme.palette.hurt if share < 1 else theme.GREEN
    strength, corner = pip(str(figure.st_left), small, health, theme.WHITE), at + Vector2(0.42, -0.38) * size
    if figure.tail:  # a pale edge, for it lies on a miniature of any colour
        view.put(rounded((strength.width + 4, small + 4), small, theme.TEXT, None, 0), corner)
    view.put(strength, corner)

    states = [word for spell, word in _CHARMS.items() if skirmish.is_under(figure, spell)]
    colour = MAGIC if states else theme.ORANGE
    if figure.is_down and not skirmish.is_grappling(figure):
        states.insert(0, figure.posture.capitalize())
    states += ["Ring"] if trusts_to_ring(figure) else []
    states += ["Seized"] if figure.seized_by else []
    states += ["Shaken"] if figure.is_shaken else ["Distracted"] if figure.is_distracted else []
    tall, below = max(12, round(small * 0.84)), at + Vector2(0, 0.54) * size
    if states:
        view.put(pip(", ".join(states).capitalize(), tall, colour, theme.INK), below)
    elif view.radius >= _NAMES_FROM and _has_lookalike(figure, looks):
        view.put(_name_label(view, figure, tall, theme.TEXT), below)


def draw_figure(view: MapView, skirmish: Skirmish, figure: Figure, at: Vector2) -> None:
    """A figure away from its hex."""
    if figure.is_large or view.shows(at):
        draw_token(view, skirmish, figure, at)
        _draw_marks(view, skirmish, figure, at, _looks(skirmish))


def _name_label(view: MapView, figure: Figure, tall: int, ink: Colour) -> Surface:
    name = figure.name.removeprefix("The ").partition(" ")[0]
    return pip(shorten(name, "bold", round(tall * 0.74), round(view.radius * 1.55)), tall, theme.INK, ink)


def _is_named(skirmish: Skirmish, figure: Figure) -> bool:
    """Whether it is somebody in particular, and not one of a kind of foe."""
    is_hero = figure.emblem in heroes()
    return is_hero or is_notable(skirmish.scenario, figure)


def _looks(skirmish: Skirmish) -> _Looks:
    """Who has each look of token, by name without any number."""
    figures = skirmish.state.figures.values()
    return {(figure.side, figure.emblem, figure.colour, figure.name.rstrip(digits)) for figure in figures}


def _has_lookalike(figure: Figure, looks: _Looks) -> bool:
    """Whether somebody else's token looks the same, so that it needs a name."""
    own, kind = [figure.side, figure.emblem, figure.colour], figure.name.rstrip(digits)
    return any(look == own and not name.startswith(kind) for *look, name in looks)


def _is_piled(skirmish: Skirmish, figure: Figure) -> bool:
    sharing = skirmish.occupants.get(figure.hex, ())
    return len(sharing) > 1 and figure.id in sharing


def _size(view: MapView, skirmish: Skirmish, figure: Figure) -> int:
    scale = _PILE_SHRINK if _is_piled(skirmish, figure) and not figure.tail else 1
    return round(tokens.size_in(view.radius) * scale)


def _draw_engagement(view: MapView, foe: Vector2, engaged: Vector2) -> None:
    """A red barb from the one who engages. Two that engage each other have one each."""
    if way := engaged - foe:
        way.scale_to_length(view.radius)
        start = foe + way * 0.6 + way.rotate(90) * 0.27
        view.arrow([start, start + way * 0.5], theme.BRIGHT_RED, 0.07)
