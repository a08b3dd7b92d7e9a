"""The diagram's state between frames: medallions gliding to their places, dragging, and hit areas."""

from functools import partial
from typing import Protocol

from pygame import FRect, Vector2

from game.rules.rule_set import Action
from game.rules.stances import actions as do
from game.rules.stances.position import Fight
from game.ui.play.click_result import ClickResult
from game.ui.stances import fighter_cards
from game.ui.stances.animations import PLAQUE_HEIGHT
from game.ui.stances.controller import Controller
from game.ui.stances.diagram import ROSTER, Diagram
from game.ui.stances.layout import RADII, Layout, Ring, lay_out, ring_at
from game.ui.widgets import theme
from game.ui.widgets.canvas import Call, Canvas, Drag, HitArea
from game.ui.widgets.theme import Colour

_GLIDE = 11  # the share of the way that is covered, each second
_LEAST_SPEED = 120
_EDGE = 8
_WIDEST_CARD = 210
_READY = (150, 170, 150)


class Screen(Protocol):
    """What `DiagramState` needs from the screen."""

    @property
    def controller(self) -> Controller | None: ...

    def attempt(self, call: Call) -> None: ...

    def click(self) -> None: ...

    def cancel(self) -> None: ...


class DiagramState:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._layout: tuple[object, Layout] = None, Layout({}, ())
        self._places: dict[str, Vector2] = {}
        self._dragged = ""
        self._areas: dict[str, list[FRect]] = {}  # each fighter's medallion and card
        self.diagram: Diagram | None = None

    def layout(self, fight: Fight) -> Layout:
        stances = [(fighter.id, fight.stance(fighter.id)) for fighter in (*fight.heroes, *fight.foes)]
        if (key := (stances, fight.state.engagements)) != self._layout[0]:
            self._layout = key, lay_out(fight)
            self._places = {id: self._places.get(id, place) for id, place in self._layout[1].places.items()}
        return self._layout[1]

    def glide(self, fight: Fight, seconds: float) -> bool:
        """Bring everyone nearer to their places, and say whether anyone moved."""
        away = {id: place for id, place in self.layout(fight).places.items() if place != self._places[id]}
        for id, place in away.items():
            speed = max(_LEAST_SPEED, _GLIDE * place.distance_to(self._places[id]))
            self._places[id] = self._places[id].move_towards(place, speed * seconds)
        return bool(away)

    # The pointer

    def pointed(self, at: Vector2) -> tuple[str | None, Ring | None]:
        """Who is under the pointer, on the floor or on a card, and in which circle it is."""
        others = (id for id in self._areas if id != self._dragged)
        id = next((id for id in others if any(area.collidepoint(at) for area in self._areas[id])), None)
        return id, ring_at(self.diagram.place(at)) if self.diagram else None

    def is_on_card(self, at: Vector2) -> bool:
        return any(areas[-1].collidepoint(at) for areas in self._areas.values())

    def click_result(self, at: Vector2) -> ClickResult:
        """What a click would do there, or a drop if a fighter is being dragged."""
        (id, ring), controller = self.pointed(at), self._screen.controller
        if controller is None:
            return ClickResult()
        if not self._dragged:
            return controller.click_result(id, ring)
        if id and controller.phase != "stances" and controller.fight.side_of(id) != controller.view.side:
            return controller.aiming_result(self._dragged, id)
        return controller.placing_result(self._dragged, ring) if ring else ClickResult()

    def _drag(self, id: str, drag: Drag) -> None:
        controller = self._screen.controller
        if controller and self.diagram and id in controller.actors and id in self._places:
            if not self._dragged:
                controller.select(id)
            self._dragged = id
            if drag.is_over:
                self._places[id] = self.diagram.place(drag.at)
                self._screen.attempt(self.click_result(drag.at).follow)
        if drag.is_over:
            self._dragged = ""

    def _place(self, id: str, ring: Ring) -> None:
        if controller := self._screen.controller:
            self._screen.attempt(controller.placing_result(id, ring).follow)

    # Drawing

    def open(self, canvas: Canvas, rect: FRect, fight: Fight) -> Diagram:
        """Begin a frame with the bare hall."""
        self.layout(fight)
        self.diagram = Diagram(canvas, rect, fight, self._places)
        self.diagram.draw_hall()
        canvas.hit_area(HitArea(rect, "Field", "", self._screen.click, self._screen.cancel, id="ground"))
        return self.diagram

    def draw(self, diagram: Diagram, hidden: frozenset[object], shown: Action | None, colour: Colour) -> None:
        """The floor, everyone on it and their cards, with an arrow for the previewed action."""
        canvas, fight, controller = diagram.canvas, diagram.fight, self._screen.controller
        diagram.draw_floor(self.layout(fight))
        diagram.draw_labels(self._screen.click)
        ring: Ring | None = "back" if isinstance(shown, do.StandBack) else getattr(shown, "stance", None)
        if ring:
            diagram.outline(ring, colour)
        highlights = self._highlights(controller, shown, colour, self.pointed(canvas.pointer)[0])
        diagram.draw_engagements()
        standing = [id for id in self._places if id not in hidden]
        for id in filter(highlights.__contains__, standing):
            diagram.draw_halo(id, highlights[id])
        for id in standing:
            diagram.draw_token(id, alpha=0.35 if id == self._dragged else 1)
        for id in standing:
            diagram.draw_tags(id)
        if isinstance(shown, do.FighterAction) and (start := self._places.get(shown.fighter)):
            target = getattr(shown, "target", "")
            end = start.normalize() * RADII[ring].standing if ring else self._places.get(target)
            if end is not None:
                diagram.arrow(diagram.point(start), diagram.point(end), colour, 10)
        self._draw_cards(diagram, highlights)
        if self._dragged in self._places:
            diagram.draw_token(self._dragged, canvas.pointer)

    def corner(self, diagram: Diagram) -> FRect:
        """Where the last roll is shown."""
        rect, width = diagram.rect, self._card_width(diagram) + 24
        return FRect(rect.x + _EDGE, rect.bottom - PLAQUE_HEIGHT - 50, width, PLAQUE_HEIGHT)

    def _card_width(self, diagram: Diagram) -> float:
        return max(ROSTER - _EDGE, min(_WIDEST_CARD, diagram.point(Vector2(-322, 0)).x - _EDGE))

    def _highlights(
        self, controller: Controller | None, shown: Action | None, colour: Colour, pointed: str | None
    ) -> dict[str, Colour]:
        highlights: dict[str, Colour] = {}
        if controller:
            highlights = dict.fromkeys(controller.actors if controller.phase != "stances" else (), _READY)
            enemies = (option.target for option in controller.options if isinstance(option, do.Engage))
            highlights |= dict.fromkeys(enemies, theme.ORANGE)
        if pointed:
            highlights[pointed] = theme.WHITE
        if controller:
            highlights[controller.selected] = theme.BRIGHT_GOLD
            highlights[getattr(shown, "target", "")] = theme.BRIGHT_RED
        return highlights

    def _draw_cards(self, diagram: Diagram, highlights: dict[str, Colour]) -> None:
        canvas, fight, rect = diagram.canvas, diagram.fight, diagram.rect
        width, top = self._card_width(diagram), rect.y + _EDGE
        left = FRect(rect.x + _EDGE, top, width, self.corner(diagram).top - top)
        right = FRect(rect.right - _EDGE - width, top, width, rect.h - 56)
        cards = fighter_cards.cells(left, fight, False) | fighter_cards.cells(right, fight, True)
        self._areas = {id: [card] for id, card in cards.items()}
        controller, clicks = self._screen.controller, (self._screen.click, self._screen.cancel)
        for id, card in cards.items():
            fighter_cards.draw_card(canvas, card, fight, id, highlights.get(id))
            name = fight[id].name
            canvas.hit_area(HitArea(card, f"{name}’s card", "", *clicks, id=f"card:{id}"))
            if id in self._places:
                self._areas[id].insert(0, diagram.square(id))
                drag = partial(self._drag, id)
                canvas.hit_area(HitArea(diagram.square(id), name, "", *clicks, drag, id=f"token:{id}"))
            if controller and controller.phase == "stances" and id in controller.actors:
                fighter_cards.draw_stances(canvas, card, fight, id, partial(self._place, id))
