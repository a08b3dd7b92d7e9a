"""Saving a game in progress by name, or as a file to send."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from game.saves import shelf
from game.ui.app import App
from game.ui.kit.dialogs import AskName, question
from game.ui.post.sending import Sending
from game.ui.table.session import Session


class Saving(NamedTuple):
    app: App
    session: Session[Any]
    tell: Callable[[str], object]

    def quickly(self) -> None:
        shelf.quick_save(self.session.game)
        self.tell(f"Saved as this game’s “{shelf.QUICK_SAVE}”.")

    def ask(self) -> None:
        match = self.session.match
        name = f"{match.scenario.title}, {match.rules.turn_word.lower()} {match.position.state.turn or 1}"
        self.app.show(AskName("Save the game", name, "Save", self._save_unless_taken))

    def offer_file(self) -> None:
        self.app.show(Sending(self.session))

    def _save_unless_taken(self, name: str) -> None:
        if shelf.is_taken(name):
            text = f"There is already a save called “{name}”."
            self.app.show(question("Replace it?", text, "Replace", partial(self._save, name)))
        else:
            self._save(name)

    def _save(self, name: str) -> None:
        shelf.save(self.session.game._replace(name=name))
        self.tell(f"Saved as “{name}”.")
