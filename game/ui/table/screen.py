"""The frame of a game screen: the field, the bar, the side panel and the prompt, with their buttons."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from pygame import FRect

from game.ai.roster import Advice, advise
from game.rules.hexes import Hex
from game.rules.ruleset import P, Refusal
from game.saves.format import SavedGame
from game.ui.app import App, Subject
from game.ui.kit import theme
from game.ui.kit.canvas import Call, Canvas
from game.ui.kit.still import Still
from game.ui.kit.theme import BODY
from game.ui.kit.widgets import Button, button, button_row, note
from game.ui.post.sending import waiting_words
from game.ui.settings import speed_choice
from game.ui.table import reloading
from game.ui.table.card import PAD
from game.ui.table.chronicle_pane import ChroniclePane
from game.ui.table.dialogs import Briefing, Controls
from game.ui.table.errand import Errand
from game.ui.table.flow import Flow
from game.ui.table.intent import Intent
from game.ui.table.menu import Menu
from game.ui.table.playback import Stage

BAR_HEIGHT = 48
PANEL_WIDTH = 308
_FOOT = 38

# Does a deed, and shows any refusal.
Attempt = Callable[[Call], object]


class GameScreen(Flow[P]):
    """A rule set's screen fills in what is drawn on the field, in the top bar and on the panel's card."""

    controls: ClassVar[tuple[tuple[str, str], ...]] = ()
    tray_height: ClassVar[float] = 0  # of a strip under the field

    def __init__(self, app: App, game: SavedGame, stage: Stage[P]) -> None:
        super().__init__(app, game, stage)
        self.chronicle = ChroniclePane()
        self._hinting: tuple[object, Errand[Advice]] | None = None
        self._behind, self._around = Still(), Still()

    @property
    def subject(self) -> Subject:
        rules, decision = self.session.match.rules, self.session.view.decision
        return Subject(rules.name, decision.name if decision else "", self._show_controls)

    # What a rule set supplies

    @property
    def wants_prompt(self) -> bool:
        return True

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the strip under the field, if there is one."""

    @abstractmethod
    def intent(self) -> Intent:
        """What a click would do where the pointer is."""

    @abstractmethod
    def draw_field(self, canvas: Canvas, rect: FRect) -> None: ...

    @abstractmethod
    def draw_bar(self, canvas: Canvas, rect: FRect) -> None: ...

    def draw_overview(self, canvas: Canvas, rect: FRect) -> FRect:
        """Draw whatever heads the panel, and return the room left."""
        return rect

    def moment(self, canvas: Canvas) -> object:
        """While this stays the same, and is not None, all but the field is shown without being drawn."""
        return None

    @property
    def aside(self) -> str:
        """Words that take the place of the prompt, while a click gives no order."""
        return ""

    def show_hex(self, hex: Hex) -> None:
        """Bring into view the place of a line of the chronicle."""

    @abstractmethod
    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        """Draw the card and its buttons, and return the room left for the chronicle."""

    @abstractmethod
    def endings(self) -> list[Button]:
        """The buttons at the foot of the panel, by which a person ends the decision in hand."""

    @abstractmethod
    def prompt(self) -> str:
        """What the person whose decision it is should do next."""

    @abstractmethod
    def show_advice(self, advice: Advice) -> None: ...

    # Time

    def update(self, seconds: float) -> bool:
        session, is_moving = self.session, super().update(seconds)
        if self._hinting and self._hinting[1].future.done():
            (view, errand), self._hinting = self._hinting, None
            if view is session.view and session.can_act:
                self.show_advice(errand.future.result())
            is_moving = True
        return is_moving or bool(self._hinting)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        whole = canvas.rect
        land = FRect(0, BAR_HEIGHT, whole.w - PANEL_WIDTH, whole.h - BAR_HEIGHT - self.tray_height)
        panel = FRect(land.right, 0, PANEL_WIDTH, whole.h)
        moment = self.moment(canvas)
        self._behind.show(canvas, moment, partial(self._draw_behind, canvas, panel))
        with canvas.clipped(land):
            self.draw_field(canvas, land)
            self._draw_prompt(canvas, land)
        around = [FRect(0, 0, land.w, land.top), FRect(0, land.bottom, land.w, self.tray_height), panel]
        self._around.show(canvas, moment, partial(self._draw_around, canvas, land, panel), around)

    def _draw_behind(self, canvas: Canvas, panel: FRect) -> None:
        """The ground of the bar and panel, and the keys that the field may take for itself."""
        canvas.bind(reloading.KEY, partial(reloading.reload, self.app, self.session))
        canvas.bind("ctrl+s", self._saving.ask)
        canvas.bind("f5", self._saving.quickly)
        canvas.bind("r", self._show_replay)
        canvas.bind("f2", self._show_controls)
        canvas.fill(FRect(0, 0, canvas.rect.w, BAR_HEIGHT), theme.BACK)
        canvas.fill(panel, theme.BACK)
        button_row(canvas, FRect(panel.x + PAD, 9, panel.w - 2 * PAD, 30), self._tools())

    def _draw_around(self, canvas: Canvas, land: FRect, panel: FRect) -> None:
        whole = canvas.rect
        tray = FRect(0, land.bottom, land.w, self.tray_height)
        canvas.fill(tray, theme.INK)
        self.draw_tray(canvas, tray)
        canvas.fill(FRect(0, land.top - 1, land.w, 1), theme.DULL_GOLD)
        canvas.fill(FRect(land.right, land.top - 1, 1, whole.h), theme.DULL_GOLD)
        self.draw_bar(canvas, FRect(0, 0, land.w, BAR_HEIGHT))
        foot = FRect(panel.x + PAD, whole.h - PAD - _FOOT, panel.w - 2 * PAD, _FOOT)
        room = FRect(foot.x, land.top, foot.w, foot.top - land.top - 8)
        room = self.draw_panel(canvas, self.draw_overview(canvas, room))
        self._draw_foot(canvas, foot)
        if self.session.is_computer_playing:
            # Above the foot, so that a late click on Skip cannot land on End turn.
            room.h -= _FOOT
            row = FRect(foot.x, foot.y - _FOOT, foot.w, _FOOT - 8)
            speed_choice(canvas, row.move_to(w=row.w * 0.66), self.app)
            button(
                canvas,
                row.move_to(w=row.w * 0.31, right=row.right),
                Button("Skip", self.session.playback.skip),
            )
        self.chronicle.draw(canvas, room, self.session, self.show_hex, self._preface)

    def _preface(self) -> str:
        """What the chronicle's room is used for until there is something to tell."""
        side = self.session.match.scenario.side(self.session.viewer)
        return f"{side.orders}\n\n{self.aims()}".strip()

    def _draw_foot(self, canvas: Canvas, rect: FRect) -> None:
        session = self.session
        if session.can_act:
            if endings := self.endings():
                button_row(canvas, rect, endings)
        elif (session.match.outcome or session.is_waiting) and session.playback.is_idle:
            result = [Button("See the result", self.show_ending, "return", True)] * bool(
                session.match.outcome
            )
            sending = Button(
                "Send the file…", self._saving.offer_file, "" if result else "return", not result
            )
            button_row(canvas, rect, [sending] * session.is_waiting + result)
        else:
            canvas.bind("space", session.playback.skip)
            button(canvas, rect, Button("End turn", None))

    def _draw_prompt(self, canvas: Canvas, land: FRect) -> None:
        session, decision = self.session, self.session.match.decision
        if not session.playback.is_idle:
            prompt = "The computer is playing. " * session.is_computer_playing + "Click to skip."
        elif self.aside:
            prompt = self.aside
        elif decision is None:
            prompt = "The game is over." if session.whole.outcome else "This is over, and the tale goes on."
        elif session.can_act:
            prompt = f"Hint: {self.advice.reason}" if self.advice else self.prompt()
            prompt = "The captain is thinking…" if self._hinting else prompt
        elif session.is_waiting:
            prompt = waiting_words(session)
        else:
            prompt = "The computer is thinking…"
        widest = land.w - 130
        line = FRect(land.centerx, land.bottom - 12, 0, 0)
        if self.wants_prompt:
            line = note(canvas, prompt, line.topleft, "midbottom", land, widest=widest, style=BODY)
        self.toast.draw(canvas, (land.centerx, line.top - 6), land, widest)

    def _tools(self) -> list[Button]:
        session, match = self.session, self.session.match
        can_undo = match.undoable and session.due_viewer == session.viewer
        undo_tip = "Take back the last order." if can_undo else f"Nothing to undo. {match.undo_closed_by}"
        return [
            Button("Undo", partial(self.attempt, session.undo) if can_undo else None, "ctrl+z", tip=undo_tip),
            Button("Hint", self.ask_hint if session.can_act else None, "h", tip="What would the captain do?"),
            Button("Menu", self.show_menu, "escape", tip="Save, load, players and settings."),
        ]

    # Deeds

    def attempt(self, deed: Call) -> None:
        """Do something that the rules may refuse, and if they do, say why."""
        self.toast.clear()
        try:
            deed()
        except Refusal as refusal:
            self.toast.say(str(refusal), is_refusal=True)

    def click(self) -> None:
        """A click on the field skips any animation. During one's own move it is also an order."""
        playback = self.session.playback
        is_meant = playback.is_idle or self.session.match.undoable > 0
        playback.skip()
        if is_meant:
            self.advice = None
            self.attempt(self.intent().follow)

    def cancel(self) -> None:
        self.advice = None
        if self.session.can_act:
            self.attempt(self.deselect)

    def ask_hint(self) -> None:
        match = self.session.match
        view, seed = match.view(), match.dice.seed
        if not self._hinting:
            self._hinting = self.session.view, Errand(lambda cancelled: advise(view, seed))

    def _show_controls(self) -> None:
        self.app.show(Controls(self.controls))

    def show_menu(self) -> None:
        briefing = partial(self.app.show, Briefing(self.session.match.scenario, self.aims()))
        reading = [
            Button("Briefing", briefing),
            Button("Replay", self._show_replay, "r"),
            Button("Rules", self.app.show_rules, "f1"),
            Button("Controls", self._show_controls, "f2"),
        ]
        self.app.show(Menu(self._saving, reading))
