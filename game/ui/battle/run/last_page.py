"""The page of a run that is over: its ladder, its line of the record, and those who were left."""

from functools import partial

from msgspec.structs import replace

from game.content.battle.armies.lists import people
from game.record import runs
from game.record.battle.siege import NextSiege
from game.rules.text import counted
from game.saves.record_file import RUN_LENGTH, Run
from game.ui.app import App, Screen
from game.ui.battle.run.army_rows import draw_army_rows, piles
from game.ui.battle.run.rungs import draw_ladder
from game.ui.menus.page import page
from game.ui.play.story_card import PICTURE_SHAPE, draw_picture
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, Scroll, button
from game.ui.widgets.theme import BODY, PROSE, TITLE

_FOOT = 44


class LastPage(Screen):
    def __init__(self, app: App, run: Run, begin_another: Call) -> None:
        super().__init__(app)
        self.run, self._begin_another, self._scroll = run, begin_another, Scroll()
        first = NextSiege(replace(run, sieges=(), veterans=(), fielded={}))
        self._scenario = first.base  # for the counters' colours
        left = piles(people(run.people), first.side, run.veterans)
        self._groups = (
            [(f"{counted(len(run.veterans), 'counter')} lived to tell of it", left)] if left else []
        )

    def draw(self, canvas: Canvas) -> None:
        run, is_won = self.run, self.run.wins == RUN_LENGTH
        title = "The run is won" if is_won else "The run is over"
        room = page(canvas, title, 1360, partial(self.app.go, self.app.routes.picker))
        card = draw_ladder(canvas, room.move_to(h=room.h - _FOOT - 12), run.seat, run)
        canvas.box(card, theme.CARD, radius=8)
        rect = card.inflate(-36, -36)
        width = min(rect.w * 0.4, (rect.h - 100) * PICTURE_SHAPE)
        picture = draw_picture(canvas, "dawn" if is_won else "fallen", rect.topleft, width / PICTURE_SHAPE)
        canvas.text(f"{run.wins} of {RUN_LENGTH} sieges won", (rect.x, picture.bottom + 28), TITLE)
        canvas.paragraph(
            f"{runs.who(run)}.\n{runs.verdict(run)}.", (rect.x, picture.bottom + 50), PROSE, width
        )
        roll = rect.move_to(w=rect.w - width - 28, right=rect.right)
        draw_army_rows(canvas, roll, self._scroll, self._scenario, self._groups)
        foot = room.move_to(h=_FOOT, bottom=room.bottom)
        canvas.text("It has its line in your record.", foot.midleft, BODY)
        again = Button("Another run", self._begin_another, "return", True)
        button(canvas, foot.move_to(w=240, right=foot.right), again)
