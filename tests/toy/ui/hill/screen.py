from functools import partial

from game.rules.hill.rules import Hill, Step

from game.ui.play.click_result import ClickResult
from game.ui.play.map_screen import MapScreen
from game.ui.widgets import sprites, theme


class HillScreen(MapScreen[Hill]):
    own_actions = (Step,)  # Shove gets the default button

    def victory_text(self):
        return "Hold the hill for a whole turn."

    def draw_map(self, canvas):
        scenario = self.shown.scenario
        self.map.open_on(scenario.board.terrain, 20, 40)
        view = self.map.draw(canvas, "day", self.click, self.cancel, lambda lasso: None)
        view.ring([scenario.hill], theme.GOLD)
        for side in scenario.sides:
            token = sprites.pip(side.name[0], round(view.radius), sprites.rgb(side.colour), theme.WHITE)
            view.put(token, view.centre(self.shown.state.hexes[side.id]))

    def click_result(self):
        step = Step(self.map.hex_at(self.app.pointer.at * self.app.canvas.scale))
        return ClickResult(partial(self.session.play, step)) if self.session.can_act else ClickResult()


SCREEN = HillScreen
