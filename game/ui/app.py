"""`App`, which holds the current screen, its dialogs and the settings, and the `Screen` base class."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypeVar

import pygame
from msgspec.structs import replace
from pygame import Event, Surface

from game.files import BadFile
from game.frame_gate import drawing_frame
from game.manual.chapters import ManualLocation
from game.rules.outside_pictures import outside_pictures
from game.rules.refusals import Reason
from game.saves.format import SavedGame, new_game, read_game, storing_outside_pictures
from game.saves.settings import SETTINGS, Settings
from game.ui.progress.waiter import Cancelled, Waiter
from game.ui.widgets import palettes, theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import note
from game.ui.widgets.dialogs import Dialog, Message, question
from game.ui.widgets.doubled_input import DoubledInput
from game.ui.widgets.keyboard_focus import KeyboardFocus
from game.ui.widgets.keys import names_of
from game.ui.widgets.own_emblems import add_emblems
from game.ui.widgets.pointer import Pointer
from game.ui.widgets.speaker import Speaker
from game.ui.widgets.worker_threads import JOBS

T = TypeVar("T")

REMINDER_SECONDS = 600
_MOST_PROBLEMS_SHOWN = 4
# A Mac's trackpad reports its fingers too.
_POINTING = {
    *(pygame.MOUSEMOTION, pygame.MOUSEWHEEL, pygame.MULTIGESTURE),
    *(pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP),
}


class WideMessage(Message):
    """A message wide enough for the name of a folder."""

    width = 760


class ManualTopic(NamedTuple):
    """Where the manual opens: a chapter, and the id of the rule for the current decision."""

    chapter: str = "playing"
    rule: str = ""
    show_controls: Call | None = None


class Screen(ABC):
    def __init__(self, app: "App") -> None:
        self.app = app

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def update(self, seconds: float) -> bool:
        """Let time pass. Returns whether anything is moving, so that the frame must be drawn again."""
        return False

    def save_changes(self) -> None:  # noqa: B027
        """Save whatever would be lost by leaving."""

    def release(self) -> None:  # noqa: B027
        """Drop any large pictures, which the collector is slow to free. The screen may be shown again."""

    @property
    def game_in_play(self) -> SavedGame | None:
        """The game to save after a crash."""
        return self.app.last_played

    @property
    def manual_topic(self) -> ManualTopic:
        return ManualTopic()

    @property
    def privacy_dialog(self) -> Dialog | None:
        """A dialog that hides secrets. While there is one, it is drawn instead of the screen."""
        return None

    def dismiss_privacy_dialog(self) -> None:  # noqa: B027
        """Dismiss `privacy_dialog`, now that the right person is looking."""

    @property
    def input_context(self) -> object:
        """Changes when a click or a key would come to mean something else."""
        return None


class ScreenRoutes(NamedTuple):
    """A factory for each screen, so that screens can open each other without importing each other."""

    title: Callable[["App"], Screen]
    picker: Callable[..., Screen]  # takes the app, and optionally the file to be chosen at first
    load_list: Callable[["App"], Screen]
    lessons: Callable[["App"], Screen]
    lesson: Callable[["App", str], Screen]
    game: Callable[["App", SavedGame], Screen]
    replay: Callable[["App", SavedGame, int | None, int], object]  # opens itself, for a seat, at a step
    manual: Callable[[ManualTopic, Reason | None], Dialog]


class App:
    screen: Screen

    def __init__(self, routes: ScreenRoutes, settings: Settings, *, in_hurry: bool = True) -> None:
        self.routes = routes
        self.settings = settings
        self.in_hurry = in_hurry  # whether pictures may be rough at first, to keep frames short
        self.dialogs: list[Dialog] = []
        self.waiter = Waiter()
        self.pointer = Pointer()
        self.focus = KeyboardFocus(self.pointer)
        self._doubled_input = DoubledInput()
        self.speaker = Speaker(lambda: self.settings.volume)
        self.canvas = Canvas(Surface((1, 1)), self.pointer.at)
        self.is_running = True
        self.needs_redraw = True
        self.input_count = 0  # counts input events other than pointing and scrolling
        self.last_played: SavedGame | None = None
        self.picture_answers: dict[tuple[str, ...], bool] = {}  # whether saves may hold those pictures
        self._quiet_until: dict[str, float] = {}  # when each background error may be shown again
        self._jobs_ended = 0  # when the last frame was begun
        self._intact: tuple[Surface, Screen] | None = None  # what was last drawn, unless it was drawn over
        self._clicked_name = ""  # the name of the hit area last clicked, until the pointer leaves it
        self.screen = routes.title(self)

    @property
    def dialog(self) -> Dialog | None:
        """The one on top."""
        return self.dialogs[-1] if self.dialogs else self.screen.privacy_dialog

    # What screens ask for

    def show(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.needs_redraw = True

    def show_rules(self, reason: Reason | None = None) -> None:
        """Open the manual at the rule behind a refusal or modifier, or else at the screen's own topic."""
        self.speaker.play("page")
        self.show(self.routes.manual(self.screen.manual_topic, reason))

    def wait(self, words: str, work: Callable[[], T], *, can_cancel: bool = False) -> T:
        """Do work that may be long, with `words` and progress on screen if it is. Never call it in `draw`.

        Cancel raises `Cancelled`, which ends the handling of the key or click.
        """
        if not self.in_hurry:
            return work()
        self.needs_redraw, self._intact = True, None
        return self.waiter.wait(words, work, can_cancel, self.pointer.density, self.settings.scale)

    def go(self, route: Callable[["App"], Screen]) -> None:
        def change() -> None:
            old, self.screen = self.screen, route(self)
            old.release()

        self._leave(change)

    def play(self, game: SavedGame) -> None:
        """Before a game begins, ask once whether its saves may hold any outside pictures."""
        add_emblems(game.match.scenario.emblems)
        if paths := () if game.match.history else outside_pictures(game.match.scenario):
            if paths not in self.picture_answers:
                from game.ui.widgets.outside_pictures_dialog import OutsidePicturesDialog  # seldom needed

                otherwise = "Either way you see them now. A save without them is painted by the game."
                self.show(
                    OutsidePicturesDialog(paths, "saves", otherwise, partial(self._answer, game, paths))
                )
                return
            game = storing_outside_pictures(game) if self.picture_answers[paths] else game

        def route(app: App) -> Screen:
            self.last_played = game
            return self.wait("Opening the game", partial(self.routes.game, app, game))

        self.go(route)

    def _answer(self, game: SavedGame, paths: tuple[str, ...], may_store: bool) -> None:
        self.picture_answers[paths] = may_store
        self.play(game)

    def open(self, path: Path) -> None:
        """Play a save, begin a scenario, or install a pack."""
        from game.content.file_kinds import is_pack, refuse_map

        refuse_map(path)
        if is_pack(path):
            self._install(path)
            return
        if path.suffix.lower() == ".json":
            game = self.read_save(path)
        elif path.suffix.lower() == ".toml":
            game = self.wait(f"Reading {path.name}", partial(_begin, path), can_cancel=True)
        else:
            raise BadFile(path, "is not a save (.json), a scenario (.toml) or a pack (.zip). Drop one here.")
        self.dialogs = []
        self.play(game)

    def read_save(self, path: Path) -> SavedGame:
        return self.wait("Opening the save", partial(read_game, path), can_cancel=True)

    def _install(self, pack: Path) -> None:
        from game.content.packs.unpacking import install

        done = self.wait(f"Installing {pack.name}", partial(install, pack))
        self.dialogs = []
        text = f"“{done.title}” is in the list, under “Your own”. Choose the players, and press Begin."
        self.show(Message("Installed" if done.is_new else "You have this already", text))
        self.go(lambda app: self.routes.picker(app, done.path))

    def reset_to_title(self) -> None:
        """Go to the title screen, whatever state the present one is in."""
        with suppress(Exception):
            self.screen.save_changes()
        self.dialogs, self.last_played, self.pointer = [], None, Pointer()
        self.focus = KeyboardFocus(self.pointer)
        self.canvas.disable_input()
        self.screen = self.routes.title(self)

    def quit(self) -> None:
        self._leave(lambda: setattr(self, "is_running", False))

    def change_settings(self, **changes: object) -> None:
        self.settings = replace(self.settings, **changes)
        SETTINGS.write(self.settings)

    def _leave(self, then: Call) -> None:
        try:
            self.screen.save_changes()
        except BadFile as fault:
            self.show(question("The game is not saved", _describe(fault), "Leave anyway", then, "Stay"))
        else:
            then()

    # What the main loop asks for

    @drawing_frame()
    def handle(self, event: Event) -> None:
        self.waiter.begin_frame()
        if self._doubled_input.is_doubled(event, self._input_context):
            return
        self.input_count += event.type not in _POINTING
        canvas = self.canvas
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.focus.hide()
        with self.reporting_file_errors(), suppress(Cancelled):
            if event.type == pygame.QUIT:
                self.quit()
            elif event.type == pygame.DROPFILE:
                self.open(Path(event.file))
            elif event.type == pygame.KEYDOWN and (call := self._key_handler(event)):
                call()
            elif event.type == pygame.TEXTINPUT and canvas.on_text:
                canvas.on_text(event.text)
            else:
                self._handle_pointer(event)
        self.dialogs = [dialog for dialog in self.dialogs if dialog.is_open]
        self.needs_redraw = True

    def update(self, seconds: float) -> None:
        """Advance the screen. A failing autosave is reported at once, then every `REMINDER_SECONDS`."""
        self._doubled_input.update(seconds)
        self.needs_redraw |= self.canvas.awaits_workers and self._jobs_ended != JOBS.jobs_ended
        self.waiter.begin_frame()
        try:
            if not self.dialog:
                self.needs_redraw |= self.screen.update(seconds)
        except BadFile as fault:
            self.needs_redraw = True
            if monotonic() >= self._quiet_until.get(fault.problem, 0):
                self._quiet_until[fault.problem] = monotonic() + REMINDER_SECONDS
                self.show_file_error(fault)
        finally:
            self.waiter.end_frame()

    @drawing_frame()
    def draw(self, surface: Surface) -> None:
        was_hot = self._hot()
        self.needs_redraw, self._jobs_ended = False, JOBS.jobs_ended
        canvas = Canvas(surface, self.pointer.at, was_hot, self.pointer.density, self.settings.scale)
        canvas.drawn_before, self.canvas = self.canvas.drawn, canvas
        canvas.is_intact, self._intact = self._intact == (surface, self.screen), None
        canvas.reserved_keys = self.focus.reserved_keys
        theme.use(palettes.COLOUR_BLIND if self.settings.colour_blind else palettes.USUAL)
        if self.screen.privacy_dialog:
            canvas.fill(canvas.rect, theme.INK)
        else:
            self.screen.draw(canvas)
        if dialog := self.dialog:
            dialog.draw(canvas)
        self.needs_redraw |= self.focus.refresh(canvas)
        self.focus.draw(canvas)
        hot = self._hot()
        tip = self._bind_rule_key(hot)
        if hot and tip and not (hot.click and self.pointer.has_just_clicked):
            is_low = hot.rect.bottom > canvas.rect.h - 90
            at = (self.pointer.at.x, hot.rect.top - 6 if is_low else hot.rect.bottom + 6)
            if hot.tip:
                note(canvas, tip, at, "midbottom" if is_low else "midtop", canvas.rect)
            else:  # to one side, where it hides no other line of the odds
                note(canvas, tip, hot.rect.move(-16, 0).midleft, "midright", canvas.rect)
        elif not (dialog or self.focus.hit_area):
            self._intact = surface, self.screen
        self.needs_redraw |= (hot and (hot.rect, hot.name)) != (was_hot and (was_hot.rect, was_hot.name))

    def _input_context(self) -> object:
        return id(self.screen), self.screen.input_context, self.dialog and self.dialog.title

    def _key_handler(self, press: Event) -> Call | None:
        toggle = partial(self.change_settings, full_screen=not self.settings.full_screen)
        keys: dict[str, Call] = {**self.focus.keys(self.canvas), "f11": toggle, "alt+return": toggle}
        return next((keys[name] for name in names_of(press) if name in keys), None)

    def _rule_at(self, hit_area: HitArea) -> ManualLocation | None:
        if not hit_area.rule:
            return None
        from game.manual.markdown import locate  # not before it is needed, so that the game starts fast

        return locate(hit_area.rule.rule)

    def _bind_rule_key(self, hot: HitArea | None) -> str:
        """Make F1 open the rule for what is pointed at, or for any refusal. Returns the tip to show."""
        rule = hot and self._rule_at(hot)
        words = hot.rule if hot and rule else self.canvas.refusal
        self.canvas.keys.setdefault("f1", partial(self.show_rules, words))
        if not hot or hot.name != self._clicked_name:
            self._clicked_name = ""
        if not (hot and rule):
            return hot.tip if hot else ""
        how = "F1" if hot.click or self._clicked_name else "Click or F1"
        return f"{hot.tip}\n\n{how} for the rule: {rule.heading}".strip()

    def _handle_pointer(self, event: Event) -> None:
        """A click with no other use opens a rule, unless it repeats a click that just greyed a button."""
        is_click = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
        hot = self._hot() if is_click else None
        self.pointer.handle(event, self.canvas, self.settings.scrolling)
        if hot and hot.click:
            self._clicked_name = hot.name
        elif hot and hot.name != self._clicked_name and self._rule_at(hot):
            self.show_rules(hot.rule)

    def _hot(self) -> HitArea | None:
        return None if self.pointer.is_dragging else self.canvas.hit_area_at(self.pointer.at)

    @contextmanager
    def reporting_file_errors(self) -> Iterator[None]:
        """Show a `BadFile` in a dialog instead of letting it propagate."""
        try:
            yield
        except BadFile as fault:
            self.show_file_error(fault)

    def show_file_error(self, fault: BadFile) -> None:
        self.show(WideMessage("Trouble with a file", _describe(fault)))


def _begin(scenario: Path) -> SavedGame:
    from game.content.scenarios import load_scenario  # not before it is needed, so that the game starts fast

    return new_game(load_scenario(scenario))


def _describe(fault: BadFile) -> str:
    path = Path(fault.path)
    lines = [f"{path.name}: {problem}" for problem in fault.problems[:_MOST_PROBLEMS_SHOWN]]
    if more := len(fault.problems) - len(lines):
        lines.append(f"There are {more} more, which “deeping check” lists.")
    where = f"\n\nIts folder is {path.parent}" if path.parent.name else ""
    return "\n\n".join(lines) + where
