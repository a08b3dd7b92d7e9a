"""The Load screen's preview of one save, showing only what both sides know."""

from pygame import FRect

from game.saves.format import SavedGame, SaveSummary
from game.ui.app import App
from game.ui.menus.map_picture import draw_map
from game.ui.play.minimap_dots import public_dots
from game.ui.play.player_choice import PLAYERS
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import badge, columns
from game.ui.widgets.own_emblems import add_emblems
from game.ui.widgets.sprites import rgb
from game.ui.widgets.theme import BODY, SMALL, STRONG, TITLE

_TEXT_HEIGHT = 128  # under the picture
_SMALLEST_DOT, _LARGEST_DOT = 7, 16


class SaveCard:
    def __init__(self, game: SavedGame, about: SaveSummary) -> None:
        self.game, self.about = game, about
        add_emblems(game.match.scenario.emblems)
        self.board, self.dots = public_dots(game)

    def draw(self, app: App, canvas: Canvas, rect: FRect) -> None:
        frame = rect.move_to(h=rect.h - _TEXT_HEIGHT)
        canvas.box(frame, theme.INK, radius=4)
        if self.board.rows:
            self._draw_map(app, canvas, frame)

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

    def _draw_map(self, app: App, canvas: Canvas, frame: FRect) -> None:
        shown = draw_map(app, canvas, frame.inflate(-16, -16), self.board)
        wide = min(max(1.3 * shown.radius, _SMALLEST_DOT), _LARGEST_DOT)
        for hex, side in self.dots:
            dot = FRect(0, 0, wide, wide).move_to(center=shown.at(hex))
            canvas.box(dot, rgb(side.colour), theme.TEXT, wide / 2)
