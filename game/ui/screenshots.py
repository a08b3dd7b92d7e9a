"""Renders maps and game screens to PNG without a window."""

from io import BytesIO
from pathlib import Path

import pygame
from pygame import Surface

from game.rules.board import Board
from game.rules.outside_pictures import outside_pictures
from game.saves.atomic_write import write_atomically
from game.saves.format import ELSEWHERE, SavedGame
from game.saves.settings import Settings
from game.ui.app import App
from game.ui.map.paint.board_painter import painter_of
from game.ui.map.paint.place_markers import marked
from game.ui.map.paint.poster_with_legend import PrintedMap
from game.ui.routes import ROUTES
from game.ui.widgets.theme import BACK


def map_picture(board: Board, size: tuple[int, int]) -> Surface:
    if marked(board):
        return PrintedMap(board, size).picture
    picture, land = Surface(size, depth=32), painter_of(board).picture(size)
    picture.fill(BACK)
    picture.blit(land, land.get_rect(center=picture.get_rect().center))
    return picture


def screen_picture(game: SavedGame, size: tuple[int, int]) -> Surface:
    app, picture = App(ROUTES, Settings(), in_hurry=False), Surface(size, depth=32)
    app.picture_answers[outside_pictures(game.match.scenario)] = False
    app.play(game)
    if ELSEWHERE not in game.players:
        app.screen.dismiss_privacy_dialog()
    app.draw(picture)
    return picture


def write_png(path: Path, picture: Surface) -> None:
    png = BytesIO()
    pygame.image.save(picture, png, "png")
    write_atomically(path, png.getvalue())
