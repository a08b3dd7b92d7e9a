"""The save commands of a game in progress: by name, quick save, or as a file to send."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from game.saves import save_folder
from game.ui.app import App
from game.ui.play.play_by_file import SendFileDialog
from game.ui.play.session import Session
from game.ui.widgets.dialogs import NameDialog, question


class SaveCommands(NamedTuple):
    app: App
    session: Session[Any]
    notify: Callable[[str], object]

    def quick_save(self) -> None:
        self.app.wait("Saving", partial(save_folder.quick_save, self.session.game))
        self.notify(f"Saved as this game’s “{save_folder.QUICK_SAVE}”.")

    def ask_name(self) -> None:
        match = self.session.match
        name = f"{match.scenario.title}, {match.rules.turn_word.lower()} {match.position.state.turn or 1}"
        self.app.show(NameDialog("Save the game", name, "Save", self._save_unless_taken))

    def offer_file(self) -> None:
        self.app.show(SendFileDialog(self.session))

    def _save_unless_taken(self, name: str) -> None:
        if save_folder.is_taken(name):
            text = f"There is already a save called “{name}”."
            self.app.show(question("Replace it?", text, "Replace", partial(self._save, name)))
        else:
            self._save(name)

    def _save(self, name: str) -> None:
        self.app.wait("Saving", partial(save_folder.save, self.session.game._replace(name=name)))
        self.notify(f"Saved as “{name}”.")
