"""The picker's Pack button, which makes one file of a scenario for a friend."""

from functools import partial
from pathlib import Path

from pygame import FRect

from game.content.new_scenario import id_for
from game.rules.outside_pictures import outside_pictures
from game.saves.atomic_write import write_atomically
from game.saves.play_by_file import outbox
from game.ui.app import App
from game.ui.menus.scenario_list import ScenarioEntry
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.file_box import FileBox
from game.ui.widgets.outside_pictures_dialog import OutsidePicturesDialog
from game.ui.widgets.theme import BODY

_LABEL = "Pack…"
_TEXT = (
    "This one file holds the scenario and all that it needs. Send it by mail or chat. "
    "Your friend drops it on the game’s window, and finds it under “Your own”."
)


def pack_button(app: App, entry: ScenarioEntry) -> Button:
    if not entry.listed.is_own:
        return Button(
            _LABEL, None, tip="Everyone has this one. Choose one of your own, to pack it for a friend."
        )
    if not entry.draft:
        return Button(_LABEL, None, tip="Mend it first, and then it can be packed for a friend.")
    return Button(_LABEL, partial(_ask, app, entry), tip="Make one file of this scenario, to give a friend.")


def _ask(app: App, entry: ScenarioEntry) -> None:
    write = partial(_write, app, entry.listed.path)
    if entry.draft and (paths := outside_pictures(entry.draft.as_written)):
        app.show(
            OutsidePicturesDialog(paths, "the pack", "Without them, the game paints that ground.", write)
        )
    else:
        write(False)


def _write(app: App, scenario: Path, with_outside_pictures: bool) -> None:
    from game.content.packs.packing import make_pack

    path = outbox() / f"{id_for(scenario.stem)}.zip"
    pack = app.wait("Making the pack", partial(make_pack, scenario, with_outside_pictures), can_cancel=True)
    app.wait("Writing the pack", partial(write_atomically, path, pack.content))
    app.show(PackedDialog(path))


class PackedDialog(Dialog):
    width = 680

    def __init__(self, path: Path) -> None:
        super().__init__("Packed for a friend", [Button("Done", None, "return escape", True)])
        self._file = FileBox(path)

    def body_height(self, canvas: Canvas, width: float) -> float:
        return canvas.height(_TEXT, BODY, width) + 12 + self._file.height(canvas, width)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        self._file.draw(canvas, rect.move_to(y=canvas.paragraph(_TEXT, rect.topleft, BODY, rect.w) + 12))
