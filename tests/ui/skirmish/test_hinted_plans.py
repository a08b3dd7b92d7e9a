"""A hint in a skirmish shows the captain's plan."""

from pygame import image

from game import api
from tests.ui.desk import Desk


def test_a_hint_tells_the_plan_and_marks_it_on_the_map(unpainted):
    desk = Desk(api.new_game("durins-bridge", seed=1))
    desk.key("h")
    desk.until(lambda: desk.screen.advice)
    assert desk.screen.plan.intention.sentences[0].startswith("Break through")

    def picture_of_map():
        desk.frame(0)
        return image.tobytes(desk.surface.subsurface(desk.screen.map.camera.viewport), "RGB")

    marked = picture_of_map()
    assert picture_of_map() == marked
    desk.screen.plan_display.is_open = False
    assert picture_of_map() != marked
