"""The running program, less its window: one screen, any dialogs over it, and the settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Event, Surface

from game.files import BadFile
from game.manual.chapters import ManualLocation
from game.rules.refusals import Reason
from game.saves.format import SavedGame, new_game, read_game
from game.saves.settings import SETTINGS, Settings
from game.ui.widgets import palettes, theme
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.controls import note
from game.ui.widgets.dialogs import Dialog, Message, question
from game.ui.widgets.doubled_input import DoubledInput
from game.ui.widgets.keyboard_focus import KeyboardFocus
from game.ui.widgets.keys import names_of
from game.ui.widgets.pointer import Pointer
from game.ui.widgets.speaker import Speaker

REMINDER_SECONDS = 600
_MOST_TOLD = 4


class Notice(Message):
    """A message wide enough for the name of a folder."""

    width = 760


class ManualTopic(NamedTuple):
    """What the rules reference opens at: a chapter, and the id of the rule for the decision in hand."""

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

    def keep(self) -> None:  # noqa: B027
        """Save whatever would be lost by leaving."""

    @property
    def game_in_play(self) -> SavedGame | None:
        """What a rescue save should hold."""
        return self.app.last_played

    @property
    def subject(self) -> ManualTopic:
        return ManualTopic()

    @property
    def cover(self) -> Dialog | None:
        """While there is one, it is shown in the screen's place, and the screen is not drawn at all."""
        return None

    def lift_cover(self) -> None:  # noqa: B027
        """The right person is looking."""

    @property
    def progress(self) -> object:
        """Changes when a click or a key would come to mean something else."""
        return None


class Routes(NamedTuple):
    """How each screen is made, so that screens lead to each other without importing each other."""

    title: Callable[["App"], Screen]
    picker: Callable[["App"], Screen]
    load_list: Callable[["App"], Screen]
    lessons: Callable[["App"], Screen]
    lesson: Callable[["App", str], Screen]
    game: Callable[["App", SavedGame], Screen]
    replay: Callable[["App", SavedGame, int | None, int], object]  # opens itself, for a seat, at a step
    manual: Callable[[ManualTopic, Reason | None], Dialog]


class App:
    screen: Screen

    def __init__(self, routes: Routes, settings: Settings, *, in_hurry: bool = True) -> None:
        self.routes = routes
        self.settings = settings
        self.in_hurry = in_hurry  # whether pictures may be rough at first, to keep frames short
        self.dialogs: list[Dialog] = []
        self.pointer = Pointer()
        self.focus = KeyboardFocus(self.pointer)
        self._doubled_input = DoubledInput()
        self.speaker = Speaker(lambda: self.settings.volume)
        self.canvas = Canvas(Surface((1, 1)), self.pointer.at)
        self.is_running = True
        self.is_stale = True
        self.commands = 0  # how many events have come that did more than point or scroll
        self.last_played: SavedGame | None = None
        self._quiet_until: dict[str, float] = {}  # each problem that has come unasked, by the clock
        self._worked = ""  # the name of the spot last clicked, until the pointer leaves it
        self.screen = routes.title(self)

    @property
    def dialog(self) -> Dialog | None:
        """The one on top."""
        return self.dialogs[-1] if self.dialogs else self.screen.cover

    # What screens ask for

    def show(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.is_stale = True

    def show_rules(self, reason: Reason | None = None) -> None:
        """Open the reference at the rule behind a refusal or modifier, or else at the matter in hand."""
        self.speaker.play("page")
        self.show(self.routes.manual(self.screen.subject, reason))

    def go(self, route: Callable[["App"], Screen]) -> None:
        self._leave(lambda: setattr(self, "screen", route(self)))

    def play(self, game: SavedGame) -> None:
        def route(app: App) -> Screen:
            self.last_played = game
            return self.routes.game(app, game)

        self.go(route)

    def open(self, path: Path) -> None:
        """Play a save, or begin a scenario."""
        from game.content.file_kinds import refuse_map
        from game.content.scenarios import load_scenario

        refuse_map(path)
        if path.suffix.lower() == ".json":
            game = read_game(path)
        elif path.suffix.lower() == ".toml":
            game = new_game(load_scenario(path))
        else:
            raise BadFile(path, "is not a save (.json) or a scenario (.toml). Drop one of those here.")
        self.dialogs = []
        self.play(game)

    def start_over(self) -> None:
        """Go to the title screen, whatever state the present one is in."""
        with suppress(Exception):
            self.screen.keep()
        self.dialogs, self.last_played, self.pointer = [], None, Pointer()
        self.focus = KeyboardFocus(self.pointer)
        self.canvas.block()
        self.screen = self.routes.title(self)

    def quit(self) -> None:
        self._leave(lambda: setattr(self, "is_running", False))

    def change_settings(self, **changes: object) -> None:
        self.settings = replace(self.settings, **changes)
        SETTINGS.write(self.settings)

    def _leave(self, then: Call) -> None:
        try:
            self.screen.keep()
        except BadFile as fault:
            self.show(question("The game is not saved", _in_words(fault), "Leave anyway", then, "Stay"))
        else:
            then()

    # What the main loop asks for

    def handle(self, event: Event) -> None:
        if self._doubled_input.is_doubled(event, self._situation):
            return
        self.commands += event.type not in (pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
        canvas = self.canvas
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.focus.put_away()
        with self.telling_faults():
            if event.type == pygame.QUIT:
                self.quit()
            elif event.type == pygame.DROPFILE:
                self.open(Path(event.file))
            elif event.type == pygame.KEYDOWN and (call := self._call_for(event)):
                call()
            elif event.type == pygame.TEXTINPUT and canvas.typing:
                canvas.typing(event.text)
            else:
                self._point(event)
        self.dialogs = [dialog for dialog in self.dialogs if dialog.is_open]
        self.is_stale = True

    def update(self, seconds: float) -> None:
        """An autosave that keeps failing is told at once, and after that only now and then."""
        self._doubled_input.update(seconds)
        if self.dialog:
            return
        try:
            self.is_stale |= self.screen.update(seconds)
        except BadFile as fault:
            self.is_stale = True
            if monotonic() >= self._quiet_until.get(fault.problem, 0):
                self._quiet_until[fault.problem] = monotonic() + REMINDER_SECONDS
                self.tell(fault)

    def draw(self, surface: Surface) -> None:
        was_hot = self._hot()
        self.is_stale = False
        canvas = self.canvas = Canvas(
            surface, self.pointer.at, was_hot, self.pointer.density, self.settings.scale
        )
        canvas.taken = self.focus.taken
        theme.use(palettes.COLOUR_BLIND if self.settings.colour_blind else palettes.USUAL)
        if self.screen.cover:
            canvas.fill(canvas.rect, theme.INK)
        else:
            self.screen.draw(canvas)
        if dialog := self.dialog:
            dialog.draw(canvas)
        self.is_stale |= self.focus.settle(canvas)
        self.focus.draw(canvas)
        hot = self._hot()
        tip = self._offer_rule(hot)
        if hot and tip and not (hot.click and self.pointer.has_just_clicked):
            is_low = hot.rect.bottom > canvas.rect.h - 90
            at = (self.pointer.at.x, hot.rect.top - 6 if is_low else hot.rect.bottom + 6)
            if hot.tip:
                note(canvas, tip, at, "midbottom" if is_low else "midtop", canvas.rect)
            else:  # to one side, where it hides no other line of the odds
                note(canvas, tip, hot.rect.move(-16, 0).midleft, "midright", canvas.rect)
        self.is_stale |= (hot and (hot.rect, hot.name)) != (was_hot and (was_hot.rect, was_hot.name))

    def _situation(self) -> object:
        return id(self.screen), self.screen.progress, self.dialog and self.dialog.title

    def _call_for(self, press: Event) -> Call | None:
        toggle = partial(self.change_settings, full_screen=not self.settings.full_screen)
        keys: dict[str, Call] = {**self.focus.keys(self.canvas), "f11": toggle, "alt+return": toggle}
        return next((keys[name] for name in names_of(press) if name in keys), None)

    def _rule_at(self, hit_area: HitArea) -> ManualLocation | None:
        if not hit_area.rule:
            return None
        from game.manual.markdown import locate  # not before it is needed, so that the game starts fast

        return locate(hit_area.rule.rule)

    def _offer_rule(self, hot: HitArea | None) -> str:
        """Make F1 open the rule for what is pointed at, or for any refusal. Returns the tip to show."""
        rule = hot and self._rule_at(hot)
        words = hot.rule if hot and rule else self.canvas.refusal
        self.canvas.keys.setdefault("f1", partial(self.show_rules, words))
        if not hot or hot.name != self._worked:
            self._worked = ""
        if not (hot and rule):
            return hot.tip if hot else ""
        how = "F1" if hot.click or self._worked else "Click or F1"
        return f"{hot.tip}\n\n{how} for the rule: {rule.heading}".strip()

    def _point(self, event: Event) -> None:
        """A click with no other use opens a rule, unless it is one too many on a button just greyed."""
        hot = (
            self._hot() if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT else None
        )
        self.pointer.handle(event, self.canvas, self.settings.scrolling)
        if hot and hot.click:
            self._worked = hot.name
        elif hot and hot.name != self._worked and self._rule_at(hot):
            self.show_rules(hot.rule)

    def _hot(self) -> HitArea | None:
        return None if self.pointer.is_dragging else self.canvas.hit_area_at(self.pointer.at)

    @contextmanager
    def telling_faults(self) -> Iterator[None]:
        """A file that fails is told at once, and play goes on."""
        try:
            yield
        except BadFile as fault:
            self.tell(fault)

    def tell(self, fault: BadFile) -> None:
        self.show(Notice("Trouble with a file", _in_words(fault)))


def _in_words(fault: BadFile) -> str:
    path, told = Path(fault.path), [f"{Path(fault.path).name}: {it}" for it in fault.problems[:_MOST_TOLD]]
    if untold := len(fault.problems) - len(told):
        told.append(f"There are {untold} more, which “deeping check” lists.")
    where = f"\n\nIts folder is {path.parent}" if path.parent.name else ""
    return "\n\n".join(told) + where
