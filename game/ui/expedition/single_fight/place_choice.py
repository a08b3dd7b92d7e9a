"""The great map of Moria, on which a player points at the place for a fight."""

from functools import partial

from pygame import FRect, Vector2

from game.rules.expedition.single_fight import battlefield_of
from game.ui.app import App, Screen
from game.ui.expedition.single_fight.force_choice import ForceChoice
from game.ui.expedition.single_fight.set_up import SetUp
from game.ui.menus.map_picture import ShownMap, draw_map
from game.ui.menus.page import page
from game.ui.widgets import theme
from game.ui.widgets.backdrops import backdrop
from game.ui.widgets.canvas import Canvas, HitArea
from game.ui.widgets.theme import BODY, PROSE, TITLE

_CARD = 112  # the height of the card under the map
# How far a place answers to the pointer beyond the centres of its hexes, in hex radii.
_BESIDE, _ABOVE, _BELOW = 1.1, 2, 1.9
_NEAR = 3  # and how far beyond that, if no other place is nearer


class PlaceChoice(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.came_from, self.set_up = app.screen, app.wait("Reading Moria", SetUp, can_cancel=True)
        self.pointed = ""  # the place last pointed at

    def draw(self, canvas: Canvas) -> None:
        room = page(canvas, "Fight anywhere in Moria", 1360, partial(self.app.go, lambda app: self.came_from))
        moria = self.set_up.moria
        shown = draw_map(self.app, canvas, FRect(room.x, room.y - 8, room.w, room.h - _CARD), moria.board)
        rects = {site.name: self._rect(shown, site.name) for site in moria.sites}
        near = min(rects, key=lambda name: _gap(rects[name], canvas.pointer))
        is_near = _gap(rects[near], canvas.pointer) <= _NEAR * shown.radius  # as on its name
        if is_near and canvas.hit_area(HitArea(shown.rect.copy(), "Map", click=partial(self._choose, near))):
            self.pointed = near
        for name in sorted(rects, key=lambda name: -rects[name].w * rects[name].h):  # the small on top
            if canvas.hit_area(HitArea(rects[name], name, click=partial(self._choose, name))):
                self.pointed = name
        if self.pointed:
            canvas.box(rects[self.pointed], (*theme.BRIGHT_GOLD, 40), theme.BRIGHT_GOLD)
        card = FRect(shown.rect.x, shown.rect.bottom + 8, shown.rect.w, _CARD)
        canvas.box(card, theme.CARD, radius=8)
        if self.pointed:
            self._draw_place(canvas, card.inflate(-12, -12), self.pointed)
        else:
            words = "Point at any place to see its battlefield. Click it to choose who fights there."
            canvas.text(words, card.center, PROSE._replace(size=18), "center", card.w)

    def _rect(self, shown: ShownMap, place: str) -> FRect:
        xs, ys = zip(*map(shown.at, self.set_up.moria.hexes_of(place)), strict=True)
        left, top = min(xs) - _BESIDE * shown.radius, min(ys) - _ABOVE * shown.radius
        return FRect(
            left, top, max(xs) + _BESIDE * shown.radius - left, max(ys) + _BELOW * shown.radius - top
        )

    def _draw_place(self, canvas: Canvas, rect: FRect, place: str) -> None:
        field = battlefield_of(self.set_up.moria, place)
        picture, plan = rect.move_to(w=rect.h * 1.5), rect.move_to(w=rect.h * 2, right=rect.right)
        canvas.blit(backdrop(field.id, canvas.pixels(picture).size), picture.topleft, "topleft")
        draw_map(self.app, canvas, plan, field.board)
        x, width = picture.right + 16, plan.x - picture.right - 28
        canvas.text(place, (x, rect.y + 16), TITLE._replace(size=22), width=width)
        canvas.paragraph(field.board.caption, (x, rect.y + 34), PROSE, width)
        canvas.text("Click to choose who fights here.", (x, rect.bottom - 10), BODY.in_(theme.MUTED))

    def _choose(self, place: str) -> None:
        self.app.wait("Mustering the forces", partial(self.set_up.go_to, place))
        self.app.go(lambda app: ForceChoice(app, self.set_up))


def _gap(rect: FRect, point: Vector2) -> float:
    return point.distance_to(FRect(point, (0, 0)).clamp(rect).topleft)
