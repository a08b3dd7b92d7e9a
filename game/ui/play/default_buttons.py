"""A button for each kind of legal action that a screen has no control for, so that none is out of reach."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from msgspec.structs import astuple
from pygame import FRect

from game.rules.hexes import Hex
from game.rules.rule_set import Action
from game.ui.app import App
from game.ui.play.odds_card import draw_odds
from game.ui.play.session import Session
from game.ui.widgets.canvas import Call, Canvas
from game.ui.widgets.controls import Button, Scroll, button, button_grid
from game.ui.widgets.dialogs import Dialog

_ROW = 34


class DefaultButtons:
    def __init__(
        self,
        app: App,
        session: Session[Any],
        own: Collection[type[Action]],
        attempt: Callable[[Call], object],
    ) -> None:
        self._app, self._session, self._attempt = app, session, attempt
        self._kinds = [kind for kind in session.match.rules.action_types if kind not in own]
        self._listed: tuple[object, list[Button]] = (None, [])

    def draw(self, canvas: Canvas, room: FRect) -> FRect:
        """Returns the room left below them."""
        view = self._session.view
        if not (self._kinds and self._session.can_act):
            return room
        if self._listed[0] is not view:
            legal = [action for actor in (None, *view.actors()) for action in view.actions(actor)]
            groups = ([action for action in legal if type(action) is kind] for kind in self._kinds)
            self._listed = view, [self._button([*dict.fromkeys(group)]) for group in groups if group]
        top = button_grid(canvas, room.move_to(h=0), self._listed[1], 2) if self._listed[1] else room.y
        return FRect(room.x, top, room.w, room.bottom - top)

    def _button(self, actions: list[Action]) -> Button:
        label, first = actions[0].kind.replace("_", " ").capitalize(), actions[0]
        if len(actions) == 1 and not self._session.view.odds(first):
            return Button(label, partial(self._play, first), id=first.kind)
        choose = partial(ActionChoice, label, self._session, actions, self._play)
        return Button(f"{label}…", lambda: self._app.show(choose()), id=first.kind)

    def _play(self, action: Action) -> None:
        self._attempt(partial(self._session.play, action))


class ActionChoice(Dialog):
    """Some actions of one kind, with the odds of the one that is chosen."""

    width = 680

    def __init__(
        self, title: str, session: Session[Any], actions: list[Action], play: Callable[[Action], object]
    ) -> None:
        go = Button(title, lambda: play(self._chosen), "return", True)
        super().__init__(title, [Button("Cancel", None, "escape"), go])
        self._view, self._actions, self._chosen, self._scroll = session.view, actions, actions[0], Scroll()

    def body_height(self, canvas: Canvas, width: float) -> float:
        return min(340, canvas.rect.h - 200)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        left = rect.move_to(w=rect.w / 2 - 8)
        with self._scroll.area(canvas, left, _ROW * len(self._actions)) as top:
            for index, action in enumerate(self._actions):
                choose = partial(setattr, self, "_chosen", action)
                label = self._describe(astuple(action)) or self.title
                row = Button(label, choose, is_primary=action == self._chosen)
                button(canvas, FRect(left.x, top + index * _ROW, left.w, _ROW - 4), row)
        if odds := self._view.odds(self._chosen):
            draw_odds(canvas, left.move_to(right=rect.right), odds)

    def _describe(self, value: object) -> str:
        if isinstance(value, Hex):
            return f"at {self._view.scenario.board.name(value)}"
        return " ".join(map(self._describe, value)) if isinstance(value, tuple) else str(value)
