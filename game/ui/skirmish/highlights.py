"""Draws the controller's hints on the map: bands of reach, enemy fronts, targets and facing arrows."""

from functools import lru_cache, partial

from msgspec.structs import replace
from pygame import FRect

from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.rules.skirmish import actions as do
from game.rules.skirmish import departures, deployment, group_move, movement
from game.rules.skirmish.facing import FACINGS, default_facing, fronts
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.options import MoveBand
from game.rules.skirmish.position import Skirmish
from game.rules.text import capital
from game.ui.map.map_view import MapView
from game.ui.play.click_result import ClickResult
from game.ui.play.game_screen import Attempt
from game.ui.play.hexes_in_view import in_view
from game.ui.skirmish import ground_text
from game.ui.skirmish.controller import Controller, aim_of
from game.ui.skirmish.pieces import MAGIC, ahead, draw_token, token_centre
from game.ui.widgets import theme
from game.ui.widgets.canvas import HitArea
from game.ui.widgets.rule_links import with_rule_hint
from game.ui.widgets.theme import Colour

_BANDS: dict[MoveBand, str] = {"one": "One hex", "two": "Two hexes", "half": "Half MA", "full": "Full MA"}
_HANDLE = 15
_FAR = 2.5  # in hex radii: beyond the next hex


def bands() -> dict[MoveBand, tuple[str, Colour]]:
    """The name and the tint of each band of reach."""
    return dict(zip(_BANDS, zip(_BANDS.values(), theme.palette.bands, strict=True), strict=True))


def draw_under(view: MapView, controller: Controller) -> None:
    skirmish = controller.skirmish
    for band, (_, colour) in bands().items():
        view.tint((hex for hex, way in controller.routes.items() if way.band == band), colour)
    if len(controller.routes) > 1:  # the palest band is lost on a pale floor
        view.outline(controller.routes, theme.DULL_GOLD)
    if controller.phase == "move":
        threatened = (hex for hex in fronts(skirmish, controller.view.side) if skirmish.is_free(hex))
        view.tint(threatened, theme.palette.danger, is_striped=True)
    if controller.is_deploying:
        area = skirmish.scenario.board.area_sets[skirmish.scenario.side(controller.view.side).area]
        floor = frozenset(hex for hex in in_view(view, area) if hex in skirmish.ground.floor)
        view.tint(floor, (*theme.GOLD[:3], 40))
        view.outline(floor, theme.BRIGHT_GOLD)
    aims = dict.fromkeys(map(aim_of, controller.aimed))
    colour = MAGIC if controller.spell else theme.GOLD
    opacity = 50 if controller.is_deploying else 110
    view.tint((aim for aim in aims if isinstance(aim, Hex)), (*colour[:3], opacity))
    targets = (hex for id in controller.targets for hex in skirmish[id].hexes)
    view.ring((hex for figure in controller.selected for hex in figure.hexes), theme.BRIGHT_GOLD)
    view.ring(targets, MAGIC if controller.spell else theme.BRIGHT_RED)


def draw_over(view: MapView, controller: Controller, attempt: Attempt) -> None:
    if controller.proposal:
        draw_action(view, controller.skirmish, controller.proposal, theme.BRIGHT_GOLD)
    if controller.figure and (controller.phase == "move" or controller.is_deploying):
        _draw_handles(view, controller, controller.figure, attempt)


def draw_click_preview(view: MapView, controller: Controller, hex: Hex, click_result: ClickResult) -> None:
    """What a click on the hex under the pointer would do."""
    action = click_result.action
    if action is None:
        if click_result.refusal and controller.skirmish.at(hex):
            view.tag(with_rule_hint(view.canvas, click_result.refusal), hex, theme.RED, theme.BODY)
        return
    if action != controller.proposal and (controller.foresees_marches or not isinstance(action, do.March)):
        draw_action(view, controller.skirmish, action, theme.TEXT)
    if way := controller.route_of(action):
        words = f"{bands()[way.band][0]} · {way.cost} of {controller.selected[0].ma} MA"
        warnings = [*ground_text.move_warnings(controller.skirmish, controller.selected[0], way.path[-1])]
        warnings += ["through fire"] if way.through_fire else []
        view.tag("\n".join(filter(None, (words, capital(" · ".join(warnings))))), hex)
    elif isinstance(action, do.Deploy):
        if there := [other for other in controller.skirmish.at(hex) if other.id != action.figure]:
            view.tag(f"Change places with {there[0].name}", hex)
    elif isinstance(action, do.Disengage) and departures.way_out_by(
        controller.skirmish, controller.selected[0], hex
    ):
        view.tag("Leaves the map", hex)
    elif not isinstance(action, do.March) and (odds := controller.view.odds(action)):
        view.tag(f"{odds.headline}\nClick to roll" if action == controller.proposal else odds.headline, hex)


def draw_action(view: MapView, skirmish: Skirmish, action: Action, colour: Colour) -> None:
    """An action as arrows on the map."""
    if isinstance(action, do.March):
        for move in _march_plan(skirmish, action):
            figure = skirmish[move.figure]
            _draw_move(view, skirmish, figure, [figure.hex, move.to], None, colour)
    elif isinstance(action, do.Move):
        figure = skirmish[action.figure]
        path = movement.route(skirmish, figure, action.to, action.through_fire).path
        _draw_move(view, skirmish, figure, list(path), action.facing, colour)
    elif isinstance(action, do.Deploy) and not skirmish.at(action.to):
        figure = skirmish[action.figure]
        facing = deployment.obvious_facing(skirmish, figure, action.to)
        _draw_move(view, skirmish, figure, [figure.hex, action.to], facing, colour)
    elif isinstance(action, do.FigureAction) and (aim := aim_of(action)):
        mover = skirmish[action.target if isinstance(action, do.Push) else action.figure]
        start = token_centre(view, skirmish, mover)
        end = view.centre(aim) if isinstance(aim, Hex) else token_centre(view, skirmish, skirmish[aim])
        if start.distance_to(end) < _FAR * view.radius:
            view.arrow_between(start, end, colour)
        else:  # thin, so as not to hide the figures that it passes
            inset = 0.7 * view.radius
            view.line([start.move_towards(end, inset), end.move_towards(start, 2 * inset)], colour, 0.05)
            view.arrow([end.move_towards(start, 2 * inset), end.move_towards(start, inset)], colour, 0.1)


_march_plan = lru_cache(maxsize=1)(group_move.plan)


def _draw_move(
    view: MapView, skirmish: Skirmish, figure: Figure, path: list[Hex], facing: int | None, colour: Colour
) -> None:
    """The way, and the figure as it would stand at the end."""
    if len(path) > 1:
        first, *rest = map(view.centre, path)
        view.line([first.move_towards(rest[0], 0.7 * view.radius), *rest], colour, 0.07)
        facing = default_facing(skirmish, figure, path[-1]) if facing is None else facing
        draw_token(view, skirmish, replace(figure, hex=path[-1], facing=facing), rest[-1], 0.75)


def _draw_handles(view: MapView, controller: Controller, figure: Figure, attempt: Attempt) -> None:
    """A small arrow on each side of the figure's hex, to turn it that way."""
    canvas = view.canvas
    for facing in FACINGS:
        if controller.view.why_not(turn := controller.turn_to(figure, facing)):
            continue
        way = ahead(view, figure.hex, facing)
        at = view.centre(figure.hex) + way * 0.98
        rect = FRect(0, 0, _HANDLE, _HANDLE).move_to(center=view.units(at))
        click = partial(attempt, partial(controller.play, turn))
        name, id = f"Face {facing}", f"face-{facing}"
        is_hot = canvas.hit_area(HitArea(rect.inflate(3, 3), name, "Face this way.", click, id=id))
        canvas.box(rect, theme.WHITE if is_hot else theme.BRIGHT_GOLD, theme.INK, _HANDLE / 2)
        nose = way.normalize() * canvas.px(_HANDLE) * 0.24
        view.line([at + nose.rotate(115), at + nose, at + nose.rotate(-115)], theme.INK, 0.05)
