"""The screen for the wall examples: pick one, read what it shows, try anything, and reset it."""

from functools import partial

from pygame import FRect, Vector2

from game.rules.battle.action_table import PHASE_NAMES
from game.rules.battle.position import Phase
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.battle.wall_examples import Example, example_game, unit_by_letter, wall
from game.ui.lessons import coach
from game.ui.lessons.session import UnsavedSession
from game.ui.lessons.unsaved_game_screen import PracticeScreen
from game.ui.widgets import sprites, theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, button, button_row, choice
from game.ui.widgets.theme import HEADING, SMALL, STRONG

_PHASES: tuple[Phase, ...] = ("fire", "move", "melee")
_ROW = 26
_CHIP = 38
_TRIAL = 128


class WallExamplesScreen(BattleScreen):
    has_long_turns = False  # one person has both sides, so play passes without a pause
    tray_height = 152

    def __init__(
        self, app: App, example: Example | None = None, turn: tuple[str, Phase] | None = None
    ) -> None:
        """`turn` is the side and the phase to begin in, if not the example's own."""
        self.example = example = example or wall().examples[0]
        super().__init__(app, example_game(*turn or (example.side, example.phase)), UnsavedSession)
        if not turn and (controller := self.controller):
            controller.select(unit_by_letter(controller.battle, letter) for letter in example.by)

    def restart(self) -> None:
        self._open_example(self.example)

    def victory_text(self) -> str:
        return "Every counter has attack 4, armour 2 and fire 2, and its bows reach across the board."

    def draw_map(self, canvas: Canvas) -> None:
        self.map.open_on(self.map.board.terrain, 28, 54)
        super().draw_map(canvas)
        if (view := self.map.view) and self.session.playback.is_idle:
            size = round(view.radius * 0.56)
            for hex in self.shown.occupied:
                letters = "".join(unit.name for unit in self.shown.stack(hex))
                at = view.centre(hex) + Vector2(-0.56, -0.56) * view.radius
                view.put(sprites.pip(letters, size, theme.TEXT, theme.INK), at)

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        room, example = coach.draw_strip(canvas, rect), self.example
        width, x = coach.text_width(rect.w), room.x
        for phase in ("fire", "melee"):
            x = canvas.text(phase.title(), (x, room.y + _ROW / 2), SMALL).right + 8
            options = {option.title: option for option in wall().examples if option.phase == phase}
            labels = {title: (" ".join(option.by), title) for title, option in options.items()}
            row = FRect(x, room.y, _CHIP * len(options), _ROW)
            choice(canvas, row, f"{phase.title()} example", labels, example.title, self._pick)
            x = row.right + 18
        canvas.text(example.title, (room.x, room.y + 46), HEADING._replace(size=18), width=width)
        canvas.paragraph(example.say, (room.x, room.y + 59), coach.TEXT_STYLE, width)
        trials = [*example.figures.items(), *((letter, "no") for letter in example.barred)]
        cell = FRect(room.x, room.bottom - _ROW, 0, _ROW)
        for letter, words in trials:
            cell.w = _TRIAL if letter in example.figures else _TRIAL * 0.6
            tip = "Show the odds." if letter in example.figures else "Show why not."
            trial = Button(f"At {letter}: {words}", partial(self._try, letter), tip=tip)
            button(canvas, cell, trial, STRONG._replace(size=13))
            cell = cell.move(cell.w + 4, 0)
        self._draw_controls(
            canvas, FRect(room.right - coach.BUTTONS_WIDTH, room.y, coach.BUTTONS_WIDTH, room.h)
        )

    def _draw_controls(self, canvas: Canvas, rect: FRect) -> None:
        state, row = self.shown.state, FRect(rect.x, rect.y + 24, rect.w, _ROW)
        canvas.text("Try anything, as", (rect.x, rect.y + 11), SMALL)
        tip = "Set the board out again, with this to play."
        sides = {side.id: (side.name, tip) for side in self.shown.scenario.sides}
        restart = partial(self._open_example, self.example)
        choice(canvas, row, "Side", sides, state.side, lambda side: restart((side, state.phase)))
        phases = {phase: (PHASE_NAMES[phase], tip) for phase in _PHASES}
        row = row.move(0, _ROW + 4)
        choice(canvas, row, "Phase", phases, state.phase, lambda phase: restart((state.side, phase)))
        tools = [
            Button("Reset", self.restart, tip="Set this example out again."),
            Button("Leave", partial(self.app.go, self.app.routes.lessons)),
        ]
        button_row(canvas, FRect(rect.x, rect.bottom - 31, rect.w, 31), tools)

    def _pick(self, title: str) -> None:
        self._open_example(next(example for example in wall().examples if example.title == title))

    def _try(self, letter: str) -> None:
        if controller := self._open_example(self.example).controller:
            controller.propose(self.example.attack(controller.battle, letter))

    def _open_example(self, example: Example, turn: tuple[str, Phase] | None = None) -> "WallExamplesScreen":
        """The map is handed on, as painted and as the player has placed it."""
        board = WallExamplesScreen(self.app, example, turn)
        board.map = self.map
        self.app.go(lambda app: PracticeScreen(app, board, board.restart))
        return board


def open_examples(app: App) -> PracticeScreen:
    board = WallExamplesScreen(app)
    return PracticeScreen(app, board, board.restart)
