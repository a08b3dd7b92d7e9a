"""`GameScreen`: the base of every rule set's screen, with its field, top bar, side panel and prompt."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple

from pygame import FRect

from game.ai.levels import Advice, advise
from game.rules.hexes import Hex
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, Event, P
from game.saves.format import SavedGame
from game.ui.app import App, ManualTopic, Screen
from game.ui.play import reloading
from game.ui.play.chronicle_pane import ChroniclePane
from game.ui.play.click_result import ClickResult
from game.ui.play.controls_dialog import ControlsDialog
from game.ui.play.default_buttons import DefaultButtons
from game.ui.play.dialogs import BriefingDialog, ScoreRow
from game.ui.play.game_menu import GameMenu
from game.ui.play.last_turn import LastTurn
from game.ui.play.panel_card import PAD
from game.ui.play.plan_display import PlanDisplay, ShownPlan
from game.ui.play.play_by_file import waiting_prompt
from game.ui.play.playback import Animation
from game.ui.play.saving import SaveCommands
from game.ui.play.session import OffScriptAction, Session
from game.ui.play.settings_dialog import speed_choice
from game.ui.play.sound_scheduler import SoundScheduler
from game.ui.play.staging import Staging
from game.ui.play.toast import Toast
from game.ui.play.top_bar import draw_title
from game.ui.play.top_buttons import top_buttons
from game.ui.play.turn_flow import TurnFlow
from game.ui.progress.background_task import BackgroundTask
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, button, button_row, note
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.panel_cache import PanelCache
from game.ui.widgets.theme import BODY

BAR_HEIGHT = 48
PANEL_WIDTH = 308
_FOOT = 38

# Runs a command, and shows any refusal.
Attempt = Callable[[Call], object]


class Footer(NamedTuple):
    """A strip at the very foot of the field, such as a lesson's coach."""

    height: float = 0
    draw: Callable[[Canvas, FRect], object] = lambda canvas, rect: None


class GameScreen(Screen, Generic[P]):
    """A rule set's screen fills in what is drawn on the field, in the top bar and on the panel's card."""

    controls: ClassVar[tuple[tuple[str, str], ...]] = ()
    tray_height: ClassVar[float] = 0  # of a strip under the field
    order_bar_height: ClassVar[float] = 0  # with none, the prompt floats over the field
    # The actions for which it has controls of its own. Any other gets a default button.
    own_actions: ClassVar[tuple[type[Action], ...]] = ()
    # Where play passes back and forth figure by figure, a pause at each handover would be a chore.
    has_long_turns: ClassVar[bool] = True
    # Where even the pieces' positions are secret, two people never see the screen together.
    is_private: ClassVar[bool] = False

    def __init__(self, app: App, game: SavedGame, session_type: type[Session[Any]] = Session) -> None:
        super().__init__(app)
        self.staging, self.last_turn = Staging(self), LastTurn(self)
        self._sounds = SoundScheduler(self.staging.animate, lambda: app.settings.animation)
        self.session: Session[P] = session_type(
            game, self._sounds.animate, is_private=self.is_private, has_long_turns=self.has_long_turns
        )
        self.session.wait = app.wait
        self.toast = Toast()
        self.saving = SaveCommands(app, self.session, self.toast.show)
        self.flow = TurnFlow(self, is_just_loaded=game.is_loaded)
        self.chronicle = ChroniclePane(app, self.staging.read_again)
        self._default_buttons = DefaultButtons(app, self.session, self.own_actions, self.attempt)
        self._advice_for_view: tuple[object, Advice] | None = None
        self._hint_task: tuple[object, BackgroundTask[Advice]] | None = None
        self._background_cache, self._orders_cache, self._panel_cache = (
            PanelCache(),
            PanelCache(),
            PanelCache(),
        )
        self.plan_display = PlanDisplay()
        self.past_plan: ShownPlan | None = None  # a replay sets this
        # A lesson replaces these.
        self.footer = Footer()
        self.wants_prompt = True
        self.on_hint: Call = self.ask_hint
        self.on_menu: Call = self.show_menu
        self.before_click: Call = lambda: None
        self.build()

    @property
    def manual_topic(self) -> ManualTopic:
        rules, decision = self.session.match.rules, self.session.view.decision
        rule = rules.decision_rules.get(decision.name, "") if decision else ""
        return ManualTopic(rules.name, rule, self._show_controls)

    @property
    def privacy_dialog(self) -> Dialog | None:
        return self.flow.privacy_dialog

    def dismiss_privacy_dialog(self) -> None:
        self.flow.dismiss_privacy_dialog()

    @property
    def input_context(self) -> object:
        return self.session.orders_given, self.session.playback.is_idle

    @property
    def game_in_play(self) -> SavedGame | None:
        return self.session.game

    def save_changes(self) -> None:
        self.session.stop_thinking()
        self.session.save_changes()

    @property
    def shown(self) -> P:
        """The position on screen, which lags behind the match while events are animated."""
        return self.session.playback.position

    @property
    def plan(self) -> ShownPlan | None:
        """The plan behind the hint, or in a replay the one that the computer was following."""
        if self.advice and self.advice.intention:
            return ShownPlan("The captain’s plan", self.advice.intention)
        return self.past_plan

    @property
    def advice(self) -> Advice | None:
        """The hint being shown. It lapses when the match moves on."""
        given = self._advice_for_view
        return given[1] if given and given[0] is self.session.view else None

    @advice.setter
    def advice(self, advice: Advice | None) -> None:
        self._advice_for_view = advice and (self.session.view, advice)

    # What a rule set supplies

    def build(self) -> None:
        """Create the subclass's own members. The session is ready."""

    def animate(self, position: P, coming: Sequence[Event]) -> Animation:
        """The animation of the first of some events, drawn from the position just before it."""
        return Animation()

    def deselect(self) -> None:
        """Drop whatever is selected."""

    def viewer_changed(self) -> None:
        """Forget what was shown to whoever had the screen before."""
        self.advice, self.app.needs_redraw = None, True
        self.toast.clear()

    @abstractmethod
    def victory_text(self) -> str:
        """How the game is won."""

    def score_rows(self) -> Sequence[ScoreRow]:
        """The rows of the ending's score table."""
        return ()

    def draw_tray(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the strip under the field, if there is one."""

    def draw_orders(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the order bar, between the field and the tray."""

    def click_result(self) -> ClickResult:
        """What a click would do where the pointer is."""
        return ClickResult()

    @abstractmethod
    def draw_field(self, canvas: Canvas, rect: FRect) -> None: ...

    def draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        draw_title(canvas, rect, self.shown.scenario.title, rect.w)

    def draw_overview(self, canvas: Canvas, rect: FRect) -> FRect:
        """Draw whatever heads the panel, and return the room left."""
        return rect

    def panel_cache_key(self, canvas: Canvas) -> object:
        """While this stays the same, and is not None, the bar and panel are reused instead of redrawn."""
        return None

    def pointed_key(self) -> object:
        """All that the order bar and the tray show of where the pointer is. None always redraws them."""
        return None

    @property
    def tool_prompt(self) -> str:
        """Text that replaces the prompt while a map tool takes the clicks."""
        return ""

    def show_hex(self, hex: Hex) -> None:
        """Bring into view the place of a line of the chronicle."""

    def draw_panel(self, canvas: Canvas, rect: FRect) -> FRect:
        """Draw the card and its buttons, and return the room left for the chronicle."""
        return rect

    def draw_plan(self, canvas: Canvas, rect: FRect, spare: float = 0) -> FRect:
        """Draw any plan that is being shown, and return the room left, which is at least `spare`."""
        return self.plan_display.draw_card(canvas, rect, self.plan, spare)

    def end_buttons(self) -> list[Button]:
        """The buttons at the foot of the panel that end the current decision, such as End turn."""
        return []

    def prompt(self) -> str:
        """What the person whose decision it is should do next."""
        decision = self.session.view.decision
        return decision.prompt if decision else ""

    def show_advice(self, advice: Advice) -> None:
        self.advice = advice

    # Time

    def update(self, seconds: float) -> bool:
        if self.flow.introduce():
            return True
        session = self.session
        is_moving = session.update(seconds * self.app.settings.pace)
        for sound in self._sounds.due(session.playback):
            self.app.speaker.play(sound)
        if session.playback.is_idle and not session.is_replay:
            self.flow.advance()
        is_moving |= self.staging.update(seconds) | self.last_turn.update(seconds)
        is_moving |= self.chronicle.update(seconds)
        is_moving |= self.toast.update(seconds if session.playback.is_idle else 0, self.app.canvas.hot)
        if self._hint_task and self._hint_task[1].is_done:
            (view, task), self._hint_task = self._hint_task, None
            if view is session.view and session.can_act:
                self.show_advice(task.result())
            is_moving = True
        return is_moving or bool(self._hint_task)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        whole = canvas.rect
        below = self.order_bar_height + self.tray_height + self.footer.height
        field = FRect(0, BAR_HEIGHT, whole.w - PANEL_WIDTH, whole.h - BAR_HEIGHT - below)
        panel = FRect(field.right, 0, PANEL_WIDTH, whole.h)
        # A screen that wraps this one, as a lesson does, may draw over the panels.
        key = self.panel_cache_key(canvas) if self.app.screen is self else None
        self._background_cache.show(canvas, key, partial(self._draw_background, canvas, panel))
        with canvas.clipped(field):
            self.draw_field(canvas, field)
            self.staging.draw(canvas, field)
            if not self.order_bar_height:
                self._draw_prompt(canvas, field)
        under = FRect(0, field.bottom, field.w, below)
        pointed = None if key is None else self.pointed_key()
        under_key = None if pointed is None else (key, pointed)
        self._orders_cache.show(canvas, under_key, partial(self._draw_under_field, canvas, under))
        self._panel_cache.show(canvas, key, partial(self._draw_panels, canvas, field, panel))

    def _draw_background(self, canvas: Canvas, panel: FRect) -> None:
        """Fill the bar and panel, and bind the keys that the field may override."""
        canvas.bind(reloading.KEY, partial(reloading.reload, self.app, self.session))
        canvas.bind("ctrl+s", self.saving.ask_name)
        canvas.bind("f5", self.saving.quick_save)
        canvas.bind("r", self.flow.show_replay)
        canvas.bind("f2", self._show_controls)
        canvas.fill(FRect(0, 0, canvas.rect.w, BAR_HEIGHT), theme.BACK)
        canvas.fill(panel, theme.BACK)
        button_row(canvas, FRect(panel.x + PAD, 9, panel.w - 2 * PAD, 30), top_buttons(self))

    def _draw_under_field(self, canvas: Canvas, rect: FRect) -> None:
        orders = rect.move_to(h=self.order_bar_height)
        tray = FRect(0, orders.bottom, rect.w, self.tray_height)
        self.draw_orders(canvas, orders)
        canvas.fill(tray.move_to(h=rect.bottom - tray.y), theme.INK)
        self.draw_tray(canvas, tray)
        self.footer.draw(canvas, FRect(tray.bottomleft, (tray.w, self.footer.height)))

    def _draw_panels(self, canvas: Canvas, field: FRect, panel: FRect) -> None:
        whole = canvas.rect
        canvas.fill(FRect(0, field.top - 1, field.w, 1), theme.DULL_GOLD)
        canvas.fill(FRect(field.right, field.top - 1, 1, whole.h), theme.DULL_GOLD)
        self.draw_bar(canvas, FRect(0, 0, field.w, BAR_HEIGHT))
        foot = FRect(panel.x + PAD, whole.h - PAD - _FOOT, panel.w - 2 * PAD, _FOOT)
        room = FRect(foot.x, field.top, foot.w, foot.top - field.top - 8)
        room = self.draw_panel(canvas, self.draw_overview(canvas, room))
        room = self.draw_plan(canvas, self._default_buttons.draw(canvas, room))
        room = self.last_turn.draw_summary(canvas, room)
        self._draw_foot(canvas, foot)
        if self.session.is_computer_playing:
            # Above the foot, so that a late click on Skip cannot land on End turn.
            room.h -= _FOOT
            row = FRect(foot.x, foot.y - _FOOT, foot.w, _FOOT - 8)
            speed_choice(canvas, row.move_to(w=row.w * 0.66), self.app)
            skip = Button("Skip", self.session.playback.skip)
            button(canvas, row.move_to(w=row.w * 0.31, right=row.right), skip)
        self.chronicle.draw(canvas, room, self.session, self.show_hex, self._preface)

    def _preface(self) -> str:
        """The text shown in the chronicle's place while it is empty."""
        side = self.session.match.scenario.side(self.session.viewer)
        return f"{side.orders}\n\n{self.victory_text()}".strip()

    def _draw_foot(self, canvas: Canvas, rect: FRect) -> None:
        session = self.session
        if session.can_act:
            if buttons := self.end_buttons():
                button_row(canvas, rect, buttons)
        elif (session.match.outcome or session.is_waiting) and session.playback.is_idle:
            see_result = Button("See the result", self.flow.show_ending, "return", True)
            result = [see_result] if session.match.outcome else []
            sending = Button("Send the file…", self.saving.offer_file, "" if result else "return", not result)
            button_row(canvas, rect, [sending, *result] if session.is_waiting else result)
        else:
            canvas.bind("space", session.playback.skip)
            button(canvas, rect, Button("End turn", None))

    def prompt_now(self) -> str:
        """What to do next, or what is being waited for."""
        session, decision = self.session, self.session.match.decision
        if session.playback.unread:
            prompt = "Click, or press Enter, to go on."
        elif not session.playback.is_idle:
            prompt = ("The computer is playing. " if session.is_computer_playing else "") + "Click to skip."
        elif self.tool_prompt:
            prompt = self.tool_prompt
        elif decision is None:
            prompt = (
                "The game is over." if session.root_match.outcome else "This is over, and the tale goes on."
            )
        elif session.can_act:
            prompt = f"Hint: {self.advice.reason}" if self.advice else self.prompt()
            prompt = "The captain is thinking…" if self._hint_task else prompt
        elif session.is_waiting:
            prompt = waiting_prompt(session)
        else:
            prompt = "The computer is thinking…"
        return prompt

    def _draw_prompt(self, canvas: Canvas, field: FRect) -> None:
        prompt, widest = self.prompt_now(), field.w - 130
        line = FRect(field.centerx, field.bottom - 12, 0, 0)
        if self.wants_prompt:
            line = note(canvas, prompt, line.topleft, "midbottom", field, widest=widest, style=BODY)
        self.toast.draw(canvas, (field.centerx, line.top - 6), field, widest)

    # Commands

    def attempt(self, command: Call) -> None:
        """Do something that the rules may refuse, and if they do, say why."""
        self.toast.clear()
        try:
            command()
        except Refusal as refusal:
            self.toast.show(refusal.reason)
        except OffScriptAction as detour:
            self.toast.show(str(detour))

    def click(self) -> None:
        """A click on the field skips any animation. During one's own move it is also an order."""
        self.before_click()
        playback = self.session.playback
        is_meant = playback.is_idle or self.session.match.undoable > 0
        playback.skip()
        if is_meant:
            self.advice = None
            self.attempt(self.click_result().follow)

    def cancel(self) -> None:
        self.advice = None
        if self.session.can_act:
            self.attempt(self.deselect)

    def ask_hint(self) -> None:
        match = self.session.match
        view, seed = match.view(), match.dice.seed
        if not self._hint_task:
            self._hint_task = (
                self.session.view,
                BackgroundTask(lambda cancelled: advise(view, seed), gives_way=True),
            )

    def _show_controls(self) -> None:
        self.app.show(ControlsDialog(self.controls))

    def show_menu(self) -> None:
        briefing = partial(self.app.show, BriefingDialog(self.session.match.scenario, self.victory_text()))
        reference_buttons = [
            Button("Briefing", briefing),
            Button("Replay", self.flow.show_replay, "r"),
            Button("Rules", self.app.show_rules, "f1"),
            Button("Controls", self._show_controls, "f2"),
        ]
        self.app.show(GameMenu(self.saving, reference_buttons))
