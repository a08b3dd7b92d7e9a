"""The list of places by region. A click finds one on the map."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.rules.board import Place
from game.rules.expedition.position import Expedition
from game.rules.hexes import Hex
from game.ui.expedition import hover_text
from game.ui.map.paint import place_markers
from game.ui.widgets import theme
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.controls import Button, Scroll, columns
from game.ui.widgets.dialogs import Dialog
from game.ui.widgets.theme import BODY, HEADING, STRONG

_ROW, _COLUMNS = 25, 3
_UNMARKED = (90, 90, 100)


class PlaceList(Dialog):
    width = 900

    def __init__(self, position: Expedition, find: Callable[[Hex], object]) -> None:
        super().__init__("The places", [Button("Close", None, "return escape n", True)])
        self._position, self._find, self._scroll = position, find, Scroll()
        scenario = position.scenario
        marked = {place.name: place for place in scenario.board.places}
        regions: dict[str, list[Place]] = {}
        for name in scenario.site:
            place = marked.get(name) or Place(name, scenario.main_hex(name))
            regions.setdefault(place.region or "Places", []).append(place)
        # A row is a region's name, a place, or a gap. A region goes in the column that its middle falls in.
        self._columns: list[list[str | Place]] = [[] for _ in range(_COLUMNS)]
        before, total = 0, len(scenario.sites) + 2 * len(regions)
        for region, places in regions.items():
            self._columns[int((before + len(places) / 2) * _COLUMNS / total)] += [region, *places, ""]
            before += len(places) + 2
        self._height = _ROW * (max(map(len, self._columns)) - 1)

    def body_height(self, canvas: Canvas, width: float) -> float:
        return min(self._height, canvas.rect.h - 200)

    def draw_body(self, canvas: Canvas, rect: FRect) -> None:
        with self._scroll.area(canvas, rect, self._height - 1) as top:
            for cell, rows in zip(columns(rect, _COLUMNS, 16), self._columns, strict=True):
                for index, entry in enumerate(rows):
                    row = FRect(cell.x, top + index * _ROW, cell.w, _ROW)
                    if isinstance(entry, Place):
                        self._draw_place(canvas, row, entry)
                    else:
                        canvas.text(entry, row.midleft, HEADING, width=row.w)

    def _draw_place(self, canvas: Canvas, row: FRect, place: Place) -> None:
        position, scenario = self._position, self._position.scenario
        site, find = scenario.site[place.name], partial(self._find, scenario.main_hex(place.name))
        area = HitArea(row, place.name, hover_text.uses(position, site), partial(self.close, find))
        if canvas.hit_area(area):
            canvas.box(row, theme.RAISED, radius=5)
        colour = place_markers.region_colours(scenario.board).get(place.region, _UNMARKED)
        canvas.blit(place_markers.roundel(place.mark, colour, canvas.px(10.5)), (row.x + 13, row.centery))
        canvas.text(place.name, (row.x + 30, row.centery), BODY, width=row.w - 56)
        party, end = position.state.party, (row.right - 14, row.centery)
        if site.name in position.state.claimed:
            canvas.emblem("banner", end, 16, theme.GOLD)
        elif site.worth:
            canvas.text(f"+{site.worth}", end, STRONG.in_(theme.GOLD), "center")
        elif party and site.name in party.visited:
            canvas.emblem("boot", end, 14, theme.MUTED)
