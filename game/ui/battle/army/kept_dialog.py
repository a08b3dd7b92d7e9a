"""The dialog that lists a people's kept armies, to use or delete one."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.content.battle.armies.lists import People, Purchase
from game.saves.kept_armies import KeptArmy
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.controls import Button, Scroll, button
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.theme import SMALL, STRONG

_MOST_HEIGHT = 380
_BUTTONS = 170


def listed_part(people: People, kept: KeptArmy) -> Purchase:
    """A file may name items that the list does not have."""
    return {id: kept.items[id] for id in people.items if kept.items.get(id)}


class KeptArmiesDialog(Dialog):
    width = 680

    def __init__(
        self,
        people: People,
        armies: Sequence[KeptArmy],
        use: Callable[[KeptArmy], object],
        delete: Callable[[KeptArmy], object],
    ) -> None:
        super().__init__("Your kept armies", [Button("Close", None, "escape")])
        self._people, self._armies, self._use, self._delete = people, armies, use, delete
        self._scroll = Scroll()

    def body_height(self, canvas: Canvas, width: float) -> float:
        return min(_MOST_HEIGHT, sum(self._heights(canvas, width)))

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        heights = self._heights(canvas, rect.w)
        with self._scroll.area(canvas, rect, sum(heights)) as y:
            for kept, height in zip(self._armies, heights, strict=True):
                row, width = FRect(rect.x, y, rect.w, height - 6), rect.w - _BUTTONS - 24
                canvas.box(row, theme.CARD, radius=8)
                canvas.text(kept.name, (row.x + 12, row.y + 18), STRONG, width=width)
                canvas.paragraph(self._summary(kept), (row.x + 12, row.y + 30), SMALL, width)
                for spec, left in (
                    (Button("Delete", partial(self._delete, kept)), _BUTTONS),
                    (Button("Use", partial(self._use, kept), is_primary=True), _BUTTONS / 2),
                ):
                    place = FRect(row.right - left, row.centery - 16, _BUTTONS / 2 - 10, 32)
                    button(canvas, place, self.closing(spec), name=f"{spec.label} {kept.name}")
                y += height

    def _heights(self, canvas: Canvas, width: float) -> list[float]:
        return [
            46 + canvas.height(self._summary(kept), SMALL, width - _BUTTONS - 24) for kept in self._armies
        ]

    def _summary(self, kept: KeptArmy) -> str:
        army, items = listed_part(self._people, kept), self._people.items
        names = (items[id].name + f" ×{count}" * (count > 1) for id, count in army.items())
        return f"{self._people.cost(army)} points: {', '.join(names) or 'nothing'}."
