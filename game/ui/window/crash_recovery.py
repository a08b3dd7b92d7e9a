"""Handles an unexpected error: saves the game, writes a log, and words a message for the player."""

import platform
import sys
import traceback
from contextlib import suppress
from datetime import datetime

from game import __version__
from game.files import BadFile, home
from game.saves import save_folder
from game.saves.atomic_write import write_atomically
from game.saves.format import SavedGame


def rescue(game: SavedGame | None, error: Exception) -> str:
    """Save the game and write the log, as far as either can be done. Returns what to tell the player."""
    when = datetime.now()
    report = f"Deeping {__version__}, Python {platform.python_version()}, {platform.platform()}\n\n"
    report += "".join(traceback.format_exception(error))
    paragraphs = ["The game met an error of its own. It was nothing that you did."]
    if game:
        name = f"Rescue {when:%d %b %H:%M:%S}"
        try:
            save_folder.save(game._replace(name=name))
            paragraphs.append(f"Your game is kept as “{name}” in the Load list, in\n{save_folder.folder()}")
        except Exception as failure:
            report += f"\nThe rescue save failed: {failure!r}\n"
            paragraphs.append("Your game could not be saved. Its last autosave is in the Load list.")
    log = home() / "logs" / f"error-{when:%Y%m%d-%H%M%S}.txt"
    try:
        write_atomically(log, report.encode(errors="replace"))
        paragraphs.append(f"If you report the error, please send {log.name}, which is in\n{log.parent}")
    except BadFile as fault:
        paragraphs.append(f"The log {fault.problem}\nThe error was {error!r}.")
    # A program started without a console has no standard error, and one whose terminal is gone a dead one.
    if sys.stderr:
        with suppress(OSError):
            print(report, file=sys.stderr)
    return "\n\n".join(paragraphs)
