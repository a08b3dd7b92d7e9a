"""Each rule set's screen as a lesson: where on it the coach points."""

from typing import Any

from pygame import FRect, Vector2

from game.rules.catalogue import rules_for
from game.rules.hexes import Hex
from game.rules.ruleset import Action
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.expedition.screen import ExpeditionScreen
from game.ui.kit.canvas import Canvas
from game.ui.lessons import aims, coach
from game.ui.lessons.aims import Aim
from game.ui.lessons.screen import LessonScreen
from game.ui.lessons.script import lesson
from game.ui.skirmish.screen import SkirmishScreen
from game.ui.stances.screen import StanceScreen
from game.ui.table.map_screen import MapScreen


class MapLesson(LessonScreen, MapScreen[Any]):
    def _find(self, canvas: Canvas, target: Hex | str) -> FRect | None:
        if not isinstance(target, Hex):
            return super()._find(canvas, target)
        square = self._square(target)
        return square if self.map.view and self.map.view.rect.contains(square) else None

    def _crowd(self, canvas: Canvas) -> list[FRect]:
        return super()._crowd(canvas) + [self._square(hex) for hex, _ in self.dots()]

    @property
    def _is_turning(self) -> bool:
        return self.map.camera.is_gliding

    def _square(self, hex: Hex) -> FRect:
        view = self.map.view
        assert view
        size = view.units(Vector2(1.5 * view.radius))
        return FRect((0, 0), size).move_to(center=view.units(view.centre(hex)))

    def _show_aim(self) -> None:
        """A button on the map stands by a piece, so for a button all the pieces are shown."""
        if self.aim and self.map.view:
            target = self.aim.target
            hexes = [target] if isinstance(target, Hex) else [hex for hex, _ in self.dots()]
            self.map.camera.bring_into_view(map(self.map.point, hexes))


class BattleLesson(MapLesson, BattleScreen):
    tray_height = coach.HEIGHT

    def aim_for(self, action: Action) -> Aim:
        assert self.commander
        return aims.in_battle(self.commander, action, self.endings())


class SkirmishLesson(MapLesson, SkirmishScreen):
    tray_height = SkirmishScreen.tray_height + coach.HEIGHT

    def aim_for(self, action: Action) -> Aim:
        assert self.commander
        return aims.in_skirmish(self.commander, action, self.endings())


class StanceLesson(LessonScreen, StanceScreen):
    tray_height = coach.HEIGHT

    def aim_for(self, action: Action) -> Aim:
        assert self.commander
        return aims.in_stances(self.commander, action, self.endings())

    def _find(self, canvas: Canvas, target: Hex | str) -> FRect | None:
        if target == "Last roll" and self.field.diagram:
            return self.field.corner(self.field.diagram)
        return super()._find(canvas, target)


class ExpeditionLesson(MapLesson, ExpeditionScreen):
    tray_height = ExpeditionScreen.tray_height + coach.HEIGHT

    def aim_for(self, action: Action) -> Aim:
        return aims.in_expedition(self.commander, action, self.endings())


def open_lesson(app: App, id: str) -> LessonScreen:
    chosen = lesson(id)
    screens: dict[str, type[BattleLesson | SkirmishLesson | StanceLesson | ExpeditionLesson]] = {
        "battle": BattleLesson,
        "skirmish": SkirmishLesson,
        "stances": StanceLesson,
        "expedition": ExpeditionLesson,
    }
    screen = screens[rules_for(chosen.scenario).name](app, chosen.game())
    screen.session.begin(chosen)
    return screen
