"""The page that begins a run: what a run is, the choice of people, task and enemy, and earlier runs."""

from functools import partial

from pygame import FRect

from game.content.battle.generator.data_files import folks
from game.record import runs
from game.record.battle.ladder import ladder
from game.rules.rule_set import Side
from game.saves.record_file import Level, PlayerRecord, Seat
from game.ui.app import App, Screen
from game.ui.battle.run.rungs import draw_ladder
from game.ui.menus.page import page
from game.ui.menus.record_page import runs_column
from game.ui.play.player_choice import PLAYERS
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import Button, badge, button, choice, columns
from game.ui.widgets.theme import BODY, HEADING, PROSE, SMALL, STRONG

_FOOT = 44
_SEATS: dict[Seat, tuple[str, str]] = {
    0: ("Besiege", "Storm five strongholds."),
    1: ("Defend", "Hold five strongholds."),
}
_LEVELS: tuple[Level, ...] = ("recruit", "captain", "general")
_ABOUT = (
    "One army fights five sieges, each on new ground and against a stronger enemy. Those who survive a siege "
    "go on as veterans, and fight better for it. You buy replacements between sieges, but {unreplaced}% of "
    "what you have just lost is not made good, and a fallen hero never returns. "
    "Anything but a win ends the run."
)


class FirstPage(Screen):
    def __init__(self, app: App, record: PlayerRecord, reopen: Call) -> None:
        """It begins with the choices of the last run."""
        super().__init__(app)
        last = record.runs[-1] if record.runs else None
        self.people = last.people if last and last.people in folks() else next(iter(folks()))
        self.seat: Seat = last.seat if last else 1
        self.level: Level = last.level if last else "captain"
        self._earlier, self._reopen = runs_column(record), reopen

    def draw(self, canvas: Canvas) -> None:
        room = page(canvas, "A run of five sieges", 1360, partial(self.app.go, self.app.routes.picker))
        body = draw_ladder(canvas, room.move_to(h=room.h - _FOOT - 12), self.seat)
        card = body.move_to(w=round(body.w * 0.7))
        self._draw_choices(canvas, card)
        self._earlier.draw(canvas, body.move_to(w=body.w - card.w - 14, right=body.right))
        foot = room.move_to(h=_FOOT, bottom=room.bottom)
        canvas.text(
            "Choose, and go on to your army. A run keeps, so you may stop at any time.", foot.midleft, BODY
        )
        button(
            canvas,
            foot.move_to(w=240, right=foot.right),
            Button("Raise the army", self._begin, "return", True),
        )

    def _draw_choices(self, canvas: Canvas, card: FRect) -> None:
        canvas.box(card, theme.CARD, radius=8)
        rect = card.inflate(-36, -32)
        style = PROSE._replace(size=17) if rect.h > 400 else PROSE
        y = canvas.paragraph(_ABOUT.format(unreplaced=ladder().unreplaced), rect.topleft, style, rect.w)
        foot = rect.move_to(h=84, bottom=rect.bottom)
        gap = (foot.y - y) * 0.1
        canvas.text("Your people", (rect.x, y + gap + 8), HEADING)
        row = FRect(rect.x, y + gap + 26, rect.w, foot.y - y - 2 * gap - 26)
        for cell, id in zip(columns(row, len(folks())), folks(), strict=True):
            self._draw_people(canvas, cell, id)
        task, enemy = columns(foot, 2, 24)
        for cell, heading, words in (
            (task, "Your task", _SEATS[self.seat][1]),
            (enemy, "Your enemy", PLAYERS[self.level][1]),
        ):
            canvas.text(heading, (cell.x, cell.y + 8), HEADING)
            canvas.text(words, (cell.x, cell.bottom - 8), SMALL, width=cell.w)
        choice(
            canvas,
            task.move_to(y=foot.y + 26, h=36),
            "Task",
            _SEATS,
            self.seat,
            partial(setattr, self, "seat"),
        )
        levels = {level: PLAYERS[level] for level in _LEVELS}
        choice(
            canvas,
            enemy.move_to(y=foot.y + 26, h=36),
            "Enemy",
            levels,
            self.level,
            partial(setattr, self, "level"),
        )

    def _draw_people(self, canvas: Canvas, cell: FRect, id: str) -> None:
        folk, is_chosen = folks()[id], id == self.people
        is_hot = canvas.hit_area(HitArea(cell, folk.name, click=partial(setattr, self, "people", id)))
        canvas.box(
            cell, theme.LIT if is_hot or is_chosen else theme.RAISED, theme.GOLD if is_chosen else None, 8
        )
        size = min(cell.w - 36, cell.h - 66)
        badge(
            canvas,
            Side(id=id, name=folk.name, colour=folk.colour, badge=folk.badge),
            cell.move(0, -13).center,
            size,
        )
        style = STRONG.in_(theme.BRIGHT_GOLD) if is_chosen else STRONG
        canvas.paragraph(
            folk.name, (cell.x + 4, cell.centery + size / 2 - 6), style, cell.w - 8, centred=True
        )

    def _begin(self) -> None:
        try:
            runs.store(None, runs.new_run(self.people, folks()[self.people].name, self.seat, self.level))
        finally:
            self._reopen()
