"""The `Dialog` base class, and simple dialogs: a message, a question and a name prompt."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, TextField, button_row
from game.ui.widgets.theme import BODY, TITLE

MARGIN = 26
BUTTON_HEIGHT = 38
_HEAD = 66


class Dialog(ABC):
    """A title, a body and a row of buttons. Each button closes the dialog and then does its work."""

    width: float = 480
    is_open = True

    def __init__(self, title: str, buttons: Sequence[Button]) -> None:
        self.title = title
        self.buttons = buttons

    @abstractmethod
    def body_height(self, canvas: Canvas, width: float) -> float: ...

    @abstractmethod
    def draw_body(self, canvas: Canvas, rect: FRect) -> None: ...

    def close(self, then: Call | None = None) -> None:
        self.is_open = False
        if then:
            then()

    def closing(self, spec: Button) -> Button:
        return spec._replace(call=partial(self.close, spec.call))

    def draw(self, canvas: Canvas) -> None:
        canvas.disable_input()
        canvas.box(canvas.rect, (8, 8, 10, 150), radius=0)
        inner = self.width - 2 * MARGIN
        tall = self.body_height(canvas, inner)
        rect = FRect(0, 0, self.width, _HEAD + tall + BUTTON_HEIGHT + 2 * MARGIN - 4)
        rect.center = canvas.rect.center
        canvas.box(rect, theme.BACK, theme.DULL_GOLD, 10)
        canvas.text(self.title, (rect.centerx, rect.y + 36), TITLE, "center", inner)
        self.draw_body(canvas, FRect(rect.x + MARGIN, rect.y + _HEAD, inner, tall))
        row = FRect(rect.x + MARGIN, rect.bottom - MARGIN - BUTTON_HEIGHT, inner, BUTTON_HEIGHT)
        button_row(canvas, row, [self.closing(spec) for spec in self.buttons])


class Message(Dialog):
    def __init__(self, title: str, text: str, *buttons: Button) -> None:
        super().__init__(title, buttons or [Button("OK", None, "return escape", True)])
        self.text = text

    def body_height(self, canvas: Canvas, width: float) -> float:
        return canvas.height(self.text, BODY, width)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        canvas.paragraph(self.text, rect.topleft, BODY, rect.w, centred=True)


def question(title: str, text: str, yes: str, call: Call, no: str = "Cancel") -> Message:
    return Message(title, text, Button(no, None, "escape"), Button(yes, call, "return", True))


def look_away(onlooker: str, owner: str, call: Call) -> Message:
    text = f"What comes next is for {owner} alone."
    return question(f"{onlooker}, look away", text, "They are not looking", call)


class NameDialog(Dialog):
    def __init__(self, title: str, name: str, verb: str, accept: Callable[[str], object]) -> None:
        self.field = TextField(name)
        done = Button(verb, lambda: accept(self.field.text.strip() or name), "return", True)
        super().__init__(title, [Button("Cancel", None, "escape"), done])

    def body_height(self, canvas: Canvas, width: float) -> float:
        return BUTTON_HEIGHT

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        self.field.draw(canvas, rect)
