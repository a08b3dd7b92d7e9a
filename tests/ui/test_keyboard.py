"""Whole passages of play, from the title screen, with key events alone."""

import pygame
import pytest

from game import api
from game.content.schema import parse_hex
from game.rules.expedition import paces
from game.ui.play.map_screen import MapScreen
from tests.rules.battle.field import OPEN, Field, put
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

MODS = {"ctrl": pygame.KMOD_CTRL, "shift": pygame.KMOD_SHIFT, "alt": pygame.KMOD_ALT}


class Typist(Desk):
    def send(self, type, **fields):
        assert type == pygame.KEYDOWN
        super().send(type, **fields)

    def keys(self, *names):
        for name in names:
            *held, key = name.split("+")
            self.send(
                pygame.KEYDOWN, key=pygame.key.key_code(key), mod=sum(MODS[modifier] for modifier in held)
            )
            self.until(self._is_waiting)
            self.frame()
            if self.app.needs_redraw:
                self.frame()

    @property
    def ringed(self):
        return self.app.focus.hit_area and self.app.focus.hit_area.name

    def work(self, name):
        """Bring the ring to a button, and press it."""
        if self.ringed in (None, "Map"):
            self.keys("j")
        if self.ringed == "Map":
            self.keys("j")
        for _ in range(120):
            if self.ringed == name:
                return self.keys("space")
            order = [area.name for area in self.app.canvas.hit_areas]
            self.keys("tab" if order.index(name) > order.index(self.ringed) else "shift+tab")
        raise AssertionError(f"the ring never came to {name}")

    def point_at(self, hex):
        pane = self.screen.map
        if self.ringed != "Map":
            self.keys("j")
        for _ in range(80):
            if pane.cursor.hex == hex:
                return
            x, y = pane.point(hex) - pane.point(pane.cursor.hex)
            self.keys(("right" if x > 0 else "left") if abs(x) > abs(y) else "down" if y > 0 else "up")
        raise AssertionError(f"the cursor never came to {hex}")

    def choose(self, *hexes):
        for hex in hexes:
            self.point_at(parse_hex(self.screen.map.board, hex) if isinstance(hex, str) else hex)
            self.keys("space")

    def begin(self, scenario):
        self.app.change_settings(animation=False)
        self.keys("n")
        for key in ["down"] * 12 + ["up"] * 12:
            if (chosen := self.screen.list.chosen.scenario) and chosen.id == scenario:
                break
            self.keys(key)
        self.keys("return")
        assert self.match.scenario.id == scenario
        return self

    def happened(self, kind):
        return [event for step in self.match.history for event in step if type(event).__name__ == kind]


def test_a_ladder_assault():
    desk = Typist().begin("deeping-wall")
    captain = api.computer("captain")
    for _ in range(200):
        if desk.happened("LadderClimbed") or desk.match.outcome:
            break
        if desk.dialog:
            desk.keys("return")
            continue
        action, units = captain.choose(desk.match.view()), desk.match.position.state.units
        kind, steps = type(action).__name__, len(desk.match.history)
        if kind == "EndPhase":
            desk.keys("n" if "n" in desk.app.canvas.keys else "ctrl+return")
        elif kind == "RaiseLadder":
            desk.point_at(units[action.unit].hex)
            desk.keys("backspace", "space")
            desk.work("Raise")
        else:
            desk.keys("h")
            desk.until(lambda: desk.screen.advice)
            desk.frame()
            desk.keys("return")
        assert desk.dialog or len(desk.match.history) > steps or desk.screen.controller.proposal
    assert desk.happened("LadderRaised")
    assert desk.happened("LadderClimbed")


def test_a_skirmish_turn():
    desk = Typist().begin("mazarbul")
    while desk.match.decision.name != "move":
        desk.keys("return")
    desk.keys("tab")
    figure, routes = desk.screen.controller.figure, desk.screen.controller.routes
    goal = next(hex for hex, way in routes.items() if way.band == "two")
    desk.choose(goal)
    assert desk.match.position[figure.id].hex == goal
    desk.work("Option c")
    assert desk.match.position[figure.id].option == "c"
    desk.work("End moving")
    for _ in range(40):
        if desk.match.position.state.turn == 1:
            desk.keys("return" if "return" in desk.app.canvas.keys else "ctrl+return")
    assert desk.match.position.state.turn == 2


def test_a_round_of_stances():
    desk = Typist().begin("second-hall")
    desk.keys("tab")
    desk.work(desk.buttons[desk.buttons.index("Field") + 1])
    for _ in range(40):
        if desk.match.position.state.phase != "stances":
            desk.work(desk.screen.end_buttons()[-1].label)
    hero = next(
        hero for hero in desk.match.position.heroes if desk.match.position.stance(hero.id) != "defensive"
    )
    desk.work(f"{hero.name}: Defensive")
    assert desk.match.position.stance(hero.id) == "defensive"
    for _ in range(60):
        if desk.match.position.state.turn < 2:
            desk.work(desk.screen.end_buttons()[-1].label)
    assert desk.match.position.state.turn == 2
    assert desk.happened("Attacked")


def test_a_watch_in_the_dark():
    desk = Typist().begin("long-dark")
    while desk.dialog:
        desk.keys("return")
    assert isinstance(desk.screen, MapScreen)
    start = desk.match.position.party.hex
    goal = next(hex for hex in paces.routes(desk.match.view().position, "creep").cost if hex != start)
    desk.choose(goal)
    assert desk.match.position.party.hex == goal
    assert desk.happened("HuntBegan")


def test_shift_and_arrows_enclose_stacks_and_a_full_stop_hops_between_them():
    red = {"a": put("orcs", "1,1"), "b": put("orcs", "1,3"), "c": put("orcs", "1,5")}
    field = Field(OPEN, red, {"far": put("spearmen", "9,6")})
    desk = Typist(field.match)
    desk.point_at(parse_hex(desk.screen.map.board, "1,1"))
    desk.keys("shift+down", "shift+down")
    desk.choose("4,1")
    assert [field.where(id) for id in "abc"] == ["4,1", "4,3", "1,5"]
    visited = set()
    for _ in range(4):
        desk.keys(".")
        visited.add(desk.screen.map.board.name(desk.screen.map.cursor.hex))
    assert visited == {"4,1", "4,3", "1,5", "9,6"}


def test_arrows_go_the_way_they_point_and_the_mouse_puts_the_ring_away():
    desk = Typist()
    desk.keys("s", "down", "right", "right", "return")
    assert desk.app.settings.scale == 125
    desk.keys("alt+return")
    assert desk.app.settings.full_screen
    Desk.send(desk, pygame.MOUSEMOTION, pos=(1, 1))
    desk.keys("return")
    assert (desk.ringed, desk.dialog) == (None, None)
