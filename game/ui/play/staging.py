"""Stages story events and great moments over any rule set's field: the camera and the cards."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from pygame import FRect, Vector2

from game.rules.hexes import Hex
from game.rules.rule_set import Event, StoryTold
from game.ui.map.map_pane import MapPane
from game.ui.play.playback import Animation
from game.ui.play.story_card import StoryCard, StoryDialog
from game.ui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from game.ui.play.game_screen import GameScreen

_GLIDE = 0.45  # seconds for the camera to reach the place of a story event
_LEAST_READING, _READING_PER_WORD = 2.5, 0.2  # seconds, for a card that goes on by itself
_ABOVE_CARD = 0.18  # how far above the field's middle its place is shown, as a share of the height
_AIMING = 0.3  # the share of a great moment in which the camera is steered
_FASTEST = 2  # the speed above which a great moment is over before its caption can be read


class Staging:
    def __init__(self, screen: "GameScreen[Any]") -> None:
        self._screen = screen
        self._field = FRect()  # as last drawn
        self._told: StoryTold | None = None  # the event whose card is up
        self._timed_card: StoryCard | None = None
        self._seconds_left = 0.0
        self._skips = 0  # the playback's, when the card came up

    def animate(self, position: Any, coming: Sequence[Event]) -> Animation:
        if isinstance(told := coming[0], StoryTold):
            return Animation(_GLIDE if told.hex and self._map else 0, focus=told.hex)
        animation = self._screen.animate(position, coming)
        if animation.is_great:
            animation.seconds *= max(1, self._screen.app.settings.speed / _FASTEST)
        return animation

    def update(self, seconds: float) -> bool:
        """No time passes under a dialog, so a card that waits has been read when this is next called."""
        playback = self._screen.session.playback
        animation, was_up = playback.animation, self._told is not None
        if animation and animation.is_great and animation.focus and playback.progress < _AIMING:
            self._aim(animation.focus, 0)
        elif isinstance(told := playback.next_event, StoryTold) and told.hex:
            self._aim(told.hex, _ABOVE_CARD)
        self._seconds_left -= seconds
        is_current = bool(playback.unread) and playback.unread[0] is self._told
        if is_current and self._seconds_left > 0 and playback.skips == self._skips:
            return False
        if is_current:
            playback.unread.popleft()
        self._told = self._timed_card = None
        if playback.unread:
            self._tell(playback.unread[0])
        return was_up or self._told is not None

    def draw(self, canvas: Canvas, field: FRect) -> None:
        """Over the field."""
        self._field = field.clip(pane.view.rect) if (pane := self._map) and pane.view else field
        if self._timed_card:
            self._timed_card.draw(canvas, self._field, self._go_on, "return")

    def read_again(self, told: StoryTold) -> None:
        """Show a story event's card, and wait for the reader."""
        self._screen.app.show(StoryDialog(self._card(told), lambda: self._field))

    @property
    def _map(self) -> MapPane | None:
        pane = getattr(self._screen, "map", None)
        return pane if isinstance(pane, MapPane) and pane.view else None

    def _tell(self, told: StoryTold) -> None:
        session = self._screen.session
        self._told, self._seconds_left, self._skips = told, 0, session.playback.skips
        self._screen.app.speaker.play("page")
        if session.human_sides and not session.is_replay:
            self.read_again(told)
        else:
            card = self._timed_card = self._card(told)
            self._seconds_left = _LEAST_READING + _READING_PER_WORD * len(card.entry.text.split())

    def _go_on(self) -> None:
        self._seconds_left = 0

    def _card(self, told: StoryTold) -> StoryCard:
        """The card, with the camera moved to its place."""
        if told.hex and (pane := self._map):
            self._aim(told.hex, _ABOVE_CARD)
            pane.camera.finish_glide()
        return StoryCard(self._screen.shown.scenario.story_by_id[told.id], partial(self._place, told.hex))

    def _aim(self, hex: Hex, above: float) -> None:
        if (pane := self._map) and not self._screen.app.pointer.is_dragging:
            pane.camera.glide_to(pane.point(hex) + Vector2(0, pane.camera.seen.h * above))

    def _place(self, hex: Hex | None) -> FRect | None:
        if not (hex and (pane := self._map) and (view := pane.view)):
            return None
        size = 2.6 * view.radius / view.canvas.scale
        return FRect(0, 0, size, size).move_to(center=view.units(view.centre(hex)))
