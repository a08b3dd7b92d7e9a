"""Brings the camera to the figures that can act, and closes in for the first blow."""

from collections.abc import Sequence

from game.rules.hexes import Hex
from game.rules.skirmish import actions as do
from game.rules.skirmish.position import Skirmish
from game.ui.map.map_pane import MapPane
from game.ui.play.camera_memory import CameraMemory
from game.ui.skirmish import area_marks
from game.ui.skirmish.controller import Controller, aim_of

# The zoom that a game opens at, as a hex's radius in interface units.
_OPENING_ZOOM = (24, 42)
# What it closes in to for the first blow, unless the player has chosen a zoom by then.
_MELEE_ZOOM = 33


class Framing:
    def __init__(self, pane: MapPane, memory: CameraMemory) -> None:
        self._pane, self._memory = pane, memory
        self._framed: object = None  # the decision that the camera was last brought to
        self._opening_radius: int | None = None  # until the first blow

    def follow(self, skirmish: Skirmish, controller: Controller | None) -> None:
        if self._pane.view is None:
            self._pane.open_on(self._opening_hexes(skirmish), *_OPENING_ZOOM)
            self._opening_radius = self._pane.camera.radius
        state = skirmish.state
        if controller and self._framed != (moment := (state.turn, state.side, state.phase, state.acting)):
            self._framed = moment
            own = [figure.id for figure in skirmish.figures_of(state.side) if state.phase == "start"]
            aim = controller.proposal and aim_of(controller.proposal)
            target = [aim] if isinstance(aim, str) else []
            hexes = [skirmish[id].hex for id in (*(controller.actors or own), *target)]
            if state.phase in ("act", "retreat"):
                self._memory.come_back_only_to(hexes)
            if isinstance(controller.proposal, do.Strike):
                self._close_in(hexes)
            self._pane.ensure_visible(hexes, 0.7)

    def _opening_hexes(self, skirmish: Skirmish) -> list[Hex]:
        """The figures and their ways in and out, and all the floor if the least zoom can show it."""
        camera = self._pane.camera
        ways = (hex for hexes, *_ in area_marks.ways_out(skirmish) for hex in hexes)
        hexes = [*skirmish.occupants, *ways, *area_marks.arrivals(skirmish)]
        xs, ys = zip(*map(self._pane.point, [*hexes, *skirmish.ground.floor]), strict=True)
        radius = _OPENING_ZOOM[0] * camera.scale
        fits = (max(xs) - min(xs)) * radius < camera.viewport.w and (
            max(ys) - min(ys)
        ) * radius < camera.viewport.h
        return [*hexes, *skirmish.ground.floor] if fits else hexes

    def _close_in(self, hexes: Sequence[Hex]) -> None:
        camera = self._pane.camera
        if camera.radius == self._opening_radius and camera.radius < _MELEE_ZOOM * camera.scale:
            camera.frame(map(self._pane.point, hexes), _MELEE_ZOOM, _MELEE_ZOOM)
        self._opening_radius = None
