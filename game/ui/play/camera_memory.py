"""`CameraMemory`: brings the camera back to where each person left it, when play returns to them.

It also comes back after a great moment or a story card in their own turn.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pygame import FRect, Vector2

from game.rules.hexes import Hex
from game.ui.map.map_pane import MapPane
from game.ui.play.session import Session


class _Place(NamedTuple):
    seen: FRect
    zoom: float  # a hex's radius in interface units


class CameraMemory:
    def __init__(self, session: Session[Any], pane: MapPane) -> None:
        self._session, self._pane = session, pane
        self._places: dict[str, _Place] = {}
        self._holder: str | None = None  # the side whose person is giving orders, if any is
        self._last_holder: str | None = None
        self._is_lent = False  # to a great moment or a story card

    def update(self) -> None:
        """Note where the camera is, or that play has passed."""
        session, camera, playback = self._session, self._pane.camera, self._session.playback
        if session.deciding_human != session.viewer or session.is_computer_playing:
            self._holder, self._is_lent = None, False
        elif playback.unread or (playback.animation and playback.animation.is_great):
            self._is_lent = self._holder == session.viewer
        elif self._is_lent and session.can_act:
            self._is_lent = False
            # A cut and not a glide, so that the screen can go on from there to the next roll.
            if place := self._places.get(session.viewer):
                camera.look_at(Vector2(place.seen.center))
        elif session.can_act and self._holder == session.viewer and not camera.is_gliding:
            self._places[session.viewer] = _Place(camera.seen, camera.radius / camera.scale)

    def come_back_only_to(self, hexes: Iterable[Hex]) -> None:
        """If play has just returned, leave the camera be unless the old place shows these hexes."""
        viewer = self._session.viewer
        if self._holder != viewer and (place := self._places.get(viewer)):
            inside = place.seen.inflate(-2, -2)
            if not all(inside.collidepoint(self._pane.point(hex)) for hex in hexes):
                del self._places[viewer]

    def come_back(self) -> bool:
        """Call it after the screen has aimed the camera, which it overrules. Returns whether it moved it."""
        viewer, camera = self._session.viewer, self._pane.camera
        if not self._session.can_act or self._holder == viewer:
            return False
        is_same_person = self._last_holder == viewer
        self._holder = self._last_holder = viewer
        if (place := self._places.get(viewer)) is None:
            return False
        centre = Vector2(place.seen.center)
        if is_same_person and place.zoom == camera.radius / camera.scale:
            camera.glide_to(centre)
        else:
            camera.frame([centre], place.zoom, place.zoom)
            camera.look_at(centre)  # framing is exact only to about a pixel
        return True
