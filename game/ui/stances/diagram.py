"""Draws one frame of the combat diagram: its floor, medallions, labels and arrows."""

from collections.abc import Mapping

import pygame
from pygame import FRect, Surface, Vector2

from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.position import Fight
from game.rules.stances.scenario import StanceScenario
from game.ui.stances import art, text
from game.ui.stances.layout import RADII, RADIUS, Layout, Ring, radius_of
from game.ui.widgets import sprites, theme
from game.ui.widgets.backdrops import backdrop
from game.ui.widgets.canvas import Call, Canvas, HitArea
from game.ui.widgets.theme import HEADING, SMALL, STRONG, Colour

# The room kept for the prompt below, and for the cards on either side.
_FOOT, ROSTER = 46, 172
_LABEL_HEIGHTS = {"rearward": 36, "defensive": 88, "open": 146, "forward": 212, "back": 278}


def token(scenario: StanceScenario, fighter: Hero | Foe, size: int) -> Surface:
    is_foe = isinstance(fighter, Foe)
    colour = sprites.rgb(scenario.sides[is_foe].colour)
    return art.medallion(colour, fighter.emblem, is_foe, fighter.endurance / fighter.max_endurance, size)


class Diagram:
    def __init__(self, canvas: Canvas, rect: FRect, fight: Fight, places: Mapping[str, Vector2]) -> None:
        self.canvas, self.rect, self.fight, self.places = canvas, rect, fight, places
        self.zoom = min(rect.h - _FOOT - 6, rect.w - 2 * ROSTER - 8) / (2 * RADIUS)
        self.centre = Vector2(rect.centerx, rect.y + (rect.h - _FOOT + 6) / 2)

    # Coordinates

    def point(self, place: Vector2) -> Vector2:
        return self.centre + place * self.zoom

    def place(self, point: Vector2) -> Vector2:
        return (point - self.centre) / self.zoom

    def at(self, id: str) -> Vector2:
        """A fighter who is off the floor is taken to be at its centre."""
        return self.point(self.places.get(id, Vector2()))

    def radius(self, id: str) -> float:
        return radius_of(self.fight, id) * self.zoom

    def square(self, id: str) -> FRect:
        return FRect(0, 0, 1.8 * self.radius(id), 1.8 * self.radius(id)).move_to(center=self.at(id))

    # The floor

    def draw_hall(self) -> None:
        area = self.canvas.pixels(self.rect)
        self.canvas.surface.blit(backdrop(self.fight.scenario.backdrop, area.size), area)

    def draw_floor(self, layout: Layout) -> None:
        self.canvas.blit(art.slices(layout.slices, self.canvas.px(2 * RADIUS * self.zoom)), self.centre)

    def draw_labels(self, click: Call) -> None:
        for ring, words in text.RINGS.items():
            at, ink = self.point(Vector2(0, _LABEL_HEIGHTS[ring])), art.LETTERING[ring]
            size = (14 if ring in ("rearward", "defensive") else 17) * self.zoom
            name = self.canvas.text(words.name, at, HEADING._replace(size=size, colour=ink), "center")
            summary = SMALL._replace(size=12 * self.zoom, colour=theme.TEXT)
            self.canvas.text(words.summary or " ", at + Vector2(0, 16 * self.zoom), summary, "center")
            self.canvas.hit_area(HitArea(name.inflate(8, 10), words.name, words.tip, click))

    def outline(self, ring: Ring, colour: Colour) -> None:
        canvas, centre = self.canvas, self.centre * self.canvas.scale
        for radius in filter(None, RADII[ring][:2]):
            pixels = canvas.px(radius * self.zoom + 1.5)
            pygame.draw.aacircle(canvas.surface, colour, centre, pixels, canvas.px(3))

    # The fighters

    def draw_engagements(self) -> None:
        """A shared foe can touch only one of its heroes, and is tied to the rest."""
        for hero, foe in self.fight.state.engagements:
            for colour, width in ((theme.INK, 7), (theme.ORANGE, 3)):
                self.line(self.at(hero), self.at(foe), colour, width)

    def draw_halo(self, id: str, colour: Colour) -> None:
        self.canvas.blit(art.halo(colour, self.canvas.px(2 * self.radius(id))), self.at(id))

    def draw_token(self, id: str, at: Vector2 | None = None, alpha: float = 1) -> None:
        picture = token(self.fight.scenario, self.fight[id], self.canvas.px(2 * self.radius(id)))
        if alpha < 1:
            picture = picture.copy()
            picture.set_alpha(round(255 * alpha))
        self.canvas.blit(picture, self.at(id) if at is None else at)

    def draw_tags(self, id: str) -> None:
        """A hero's name or a foe's number, on the side away from the enemy, and a pip for each condition."""
        canvas, fighter, at, radius = self.canvas, self.fight[id], self.at(id), self.radius(id)
        size = canvas.px(15 * self.zoom)
        is_above = False
        if isinstance(fighter, Hero):
            is_above = any(self.at(foe).y > at.y + radius for foe in self.fight.opponents(id))
            style = STRONG._replace(size=11.5 * self.zoom)
            plate = FRect(0, 0, min(70, canvas.width(fighter.name, style)) + 10, 15 * self.zoom)
            plate.center = at + Vector2(0, (radius + 3) * (-1 if is_above else 1))
            canvas.box(plate, theme.GLASS, radius=7)
            canvas.text(fighter.name, plate.center, style, "center", 70)
        elif (number := fighter.name.rpartition(" ")[2]).isdigit():
            away = next((at - self.at(hero) for hero in self.fight.opponents(id)), None) or Vector2(1, 1)
            canvas.blit(sprites.pip(number, size, theme.TEXT, theme.INK), at + away.normalize() * radius)
        for index, mark in enumerate(text.marks(self.fight, id)):
            offset = Vector2(-radius, 0).rotate((index * 38 + 10) * (-1 if is_above else 1))
            canvas.blit(sprites.pip("", size, mark.colour, theme.WHITE, mark.emblem), at + offset)

    def line(self, start: Vector2, end: Vector2, colour: Colour, width: float) -> None:
        canvas = self.canvas
        pygame.draw.aaline(canvas.surface, colour, start * canvas.scale, end * canvas.scale, canvas.px(width))

    def arrow(self, start: Vector2, end: Vector2, colour: Colour, inset: float = 0) -> None:
        """From one point towards another, stopping short at both ends."""
        if start.distance_to(end) < 1:
            return
        way = (end - start).normalize()
        tail, tip = start + way * inset, end - way * inset * 0.7
        for ink, grow in ((theme.INK, 2), (colour, 0)):
            base, side = tip - way * (12 + grow / 2), way.rotate(90) * (7 + grow)
            head = [at * self.canvas.scale for at in (tip + way * grow * 1.5, base + side, base - side)]
            self.line(tail, base + way, ink, 4 + 1.5 * grow)
            pygame.draw.polygon(self.canvas.surface, ink, head)
            pygame.draw.aalines(self.canvas.surface, ink, True, head)
