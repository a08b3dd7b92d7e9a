"""The Load screen's preview of one save, showing only what both sides know."""

from functools import lru_cache

from pygame import FRect, Vector2

from game.saves.format import SavedGame, SaveSummary
from game.ui.map.geometry import bounds, centre
from game.ui.map.thumbnail import Thumbnail
from game.ui.play.minimap_dots import public_dots
from game.ui.play.player_choice import PLAYERS
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import badge, columns
from game.ui.widgets.sprites import rgb
from game.ui.widgets.theme import BODY, SMALL, STRONG, TITLE

_TEXT_HEIGHT = 128  # under the picture
_SMALLEST_DOT, _LARGEST_DOT = 7, 16
_PAINT_STEPS = 5  # in each frame, since nothing else here moves

# Saves of one map share its picture.
_thumbnail = lru_cache(maxsize=4)(Thumbnail)


class SaveCard:
    def __init__(self, game: SavedGame, about: SaveSummary) -> None:
        self.game, self.about = game, about
        self.board, self.dots = public_dots(game)
        self._bounds = bounds(self.board) if self.board.rows else None

    def draw(self, canvas: Canvas, rect: FRect, in_hurry: bool) -> bool:
        """Returns whether the picture is finished."""
        frame = rect.move_to(h=rect.h - _TEXT_HEIGHT)
        canvas.box(frame, theme.INK, radius=4)
        is_finished = self._bounds is None or self._draw_map(canvas, frame, self._bounds, in_hurry)

        about, y = self.about, frame.bottom
        canvas.text(about.title, (rect.x, y + 28), TITLE, width=rect.w)
        when = f"Saved {about.saved.astimezone():%d %b %Y, %H:%M}"
        used = canvas.text(when, (rect.right, y + 58), SMALL, "midright").w
        canvas.text(about.status, (rect.x, y + 58), BODY, width=rect.w - used - 16)
        cells = columns(FRect(rect.x, y + 78, rect.w, 36), 2)
        for cell, side, player in zip(cells, self.game.match.scenario.sides, self.game.players, strict=True):
            badge(canvas, side, (cell.x + 17, cell.centery), 34)
            canvas.text(side.name, (cell.x + 44, cell.y + 9), STRONG, width=cell.w - 44)
            who = PLAYERS[player][0] if player in PLAYERS else player.capitalize()
            canvas.text(who, (cell.x + 44, cell.y + 28), SMALL)
        return is_finished

    def _draw_map(self, canvas: Canvas, frame: FRect, land: FRect, in_hurry: bool) -> bool:
        thumbnail = _thumbnail(self.board, canvas.pixels(frame.inflate(-16, -16)).size, "day")
        is_finished = any(thumbnail.work(in_hurry) for _ in range(_PAINT_STEPS))
        shown = canvas.blit(thumbnail.picture, frame.center)
        canvas.box(shown.inflate(2, 2), None, theme.DULL_GOLD, 0)
        radius = shown.w / land.w
        wide = min(max(1.3 * radius, _SMALLEST_DOT), _LARGEST_DOT)
        for hex, side in self.dots:
            at = (centre(self.board.layout, hex) - land.topleft) * radius + Vector2(shown.topleft)
            canvas.box(FRect(0, 0, wide, wide).move_to(center=at), rgb(side.colour), theme.TEXT, wide / 2)
        return is_finished
