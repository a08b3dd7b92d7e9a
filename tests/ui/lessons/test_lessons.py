import os
import random

import pygame
import pytest

from game.content.scenario_files import scenario_files
from game.files import home
from game.saves import lesson_progress, save_folder
from game.ui.battle.wall_examples import wall
from game.ui.lessons import coach
from game.ui.lessons.screen import LessonScreen
from game.ui.lessons.script import lesson, lesson_ids
from game.ui.play.game_screen import PANEL_WIDTH
from tests.ui.desk import Desk
from tests.ui.lessons.learner import at_lesson, finish, follow

pytestmark = pytest.mark.usefixtures("unpainted")

TITLES = [lesson(id).scenario.title for id in lesson_ids()]
LEARNERS = int(os.environ.get("DEEPING_LEARNERS", 1))
SIEGE = TITLES[0]
KEYS = [
    "return",
    "escape",
    "space",
    "tab",
    "f1",
    "f2",
    "f5",
    "up",
    "left",
    "backspace",
    *"hndsbvrpcltoj12345=-,.",
]
KEYS += [f"ctrl+{key}" for key in ("s", "z", "a", "return")]
WAYS_OUT = ("Title screen", "Lessons", "Leave", "Lesson: Leave", "Lesson: Restart", "Full screen")


def story(desk):
    return " ".join(f"{entry.text} {entry.detail}" for entry in desk.screen.session.chronicle())


def test_a_newcomer_is_led_from_the_title_through_every_lesson_to_a_real_game():
    desk = Desk()
    desk.click("Learn to play")
    for number, id in enumerate(lesson_ids(), 1):
        assert desk.screen.session.lesson.id == id
        assert finish(desk) <= 17
        assert len(lesson_progress.finished()) == number
        assert save_folder.slots() == []
        desk.key("return")
    assert desk.match.scenario.id == lesson(lesson_ids()[-1]).script.leads_to
    assert not isinstance(desk.screen, LessonScreen)


def test_a_finished_lesson_is_ticked_and_the_title_stops_inviting():
    lesson_progress.mark_finished("siege")
    desk = Desk()
    assert {"Learn to play", "Continue"}.isdisjoint(desk.buttons)
    desk.click("Lessons")
    assert [row.is_finished for row in desk.screen.rows][:2] == [True, False]
    desk.key("return")
    assert desk.screen.session.lesson.id == "engines"


def test_a_broken_record_of_lessons_costs_only_the_ticks():
    home().mkdir(parents=True, exist_ok=True)
    (home() / "lessons.json").write_text("{", encoding="utf-8")
    assert "Learn to play" in Desk().buttons
    lesson_progress.mark_finished("siege")
    assert lesson_progress.finished() == ("siege",)


@pytest.mark.parametrize(
    ("id", "told"),
    [
        ("expedition", ["A noise was heard at the Second Hall", "came out by the Dimrill Gate"]),
        (
            "siege",
            ["no effect. 2-1, rolled 2.", "2-1, rolled 5: D", "Archers destroyed.", "3-1, rolled 5 + 1: ½E"],
        ),
        (
            "skirmish",
            ["The Company won the initiative", "Uruk took 6", "four dice", "Boromir took no damage"],
        ),
        (
            "stances",
            ["Gimli hit Orc chieftain. The Eye + 5 + 5 + 6", "rallied Forward", "chieftain hit Gimli"],
        ),
    ],
)
def test_skipping_every_step_gives_the_rolls_that_the_coach_speaks_of(id, told):
    desk = at_lesson(lesson(id).scenario.title)
    desk.click(*["Lesson: Skip"] * len(lesson(id).script.steps))
    assert desk.dialog == "Lesson learnt"
    assert [words for words in told if words not in story(desk)] == []


def test_another_order_is_turned_down_and_changes_nothing():
    desk = at_lesson(SIEGE)
    before = desk.match.position
    desk.click("11,2", "12,3")
    assert "Follow the blue arrow" in desk.screen.toast.text
    desk.click("15,5")
    assert "No unit can enter" in desk.screen.toast.text
    assert "blue arrow" not in desk.screen.toast.text, "what the rules forbid is refused in their own words"
    assert desk.match.position is before


def test_undo_takes_the_coach_back_too_and_restart_to_the_beginning():
    desk = at_lesson(SIEGE)
    desk.click(*["Lesson: Skip"] * 4, "Undo")
    assert desk.screen.session.step.title == "Bring up the bows"
    desk.click("Undo")
    assert desk.screen.session.step.title == "Make for the wall"
    desk.click("Lesson: Restart")
    assert desk.screen.session.number == 0


def test_the_coach_finds_the_place_again_when_the_map_is_dragged_away():
    desk = at_lesson(TITLES[-1])
    follow(desk)
    marked = desk.app.screen.target
    desk.drag((100, 300), (950, 300))
    assert desk.app.screen.target.center == pytest.approx(desk.where("Hint"), abs=1)
    follow(desk)
    desk.frame(9)
    assert desk.app.screen.target.size == marked.size


def test_every_card_fits_the_narrowest_window():
    canvas = Desk().app.canvas
    scripts = [lesson(id).script for id in lesson_ids()]
    texts = [text for script in scripts for step in script.steps for text in (step.say, step.then)]
    texts += [script.farewell for script in scripts] + [example.say for example in wall().examples]
    width = coach.text_width(1088 - PANEL_WIDTH)
    assert [text for text in texts if len(canvas.lines(text, coach.TEXT_STYLE, width)) > 2] == []


def test_playing_on_after_a_lesson_saves_nothing():
    desk = at_lesson(SIEGE)
    finish(desk)
    desk.click("Stay here")
    desk.key("ctrl+return")
    if desk.dialog:
        desk.key("return")
    assert desk.match.position.state.turn > 3
    desk.key("f5")
    assert "nothing to save" in desk.screen.toast.text
    desk.click("Menu", "Title screen")
    assert save_folder.slots() == []


def test_lessons_are_not_among_the_scenarios():
    assert not [path for path in scenario_files().values() if path.parent.name == "lessons"]


def meddle(desk, chance):
    """One thing that a restless learner might do, short of leaving. It is not waited for."""
    width, height = desk.surface.size
    canvas, at = desk.app.canvas, (chance.randrange(width), chance.randrange(height))
    kind = chance.choice(
        ["button", "button", "piece", "piece", "anywhere", "key", "key", "key", "drag", "resize"]
    )
    if kind == "button":
        at = canvas.pixels(chance.choice([area for area in canvas.hit_areas if area.click]).rect).center
    elif kind == "piece" and hasattr(desk.screen, "map"):
        pane, (hex, _) = desk.screen.map, chance.choice(desk.screen.dots())
        near = pygame.Vector2(chance.uniform(-2, 2), chance.uniform(-2, 2))
        at = tuple(pane.camera.to_screen(pane.point(hex) + near))
    under = canvas.hit_area_at((at[0] / canvas.scale, at[1] / canvas.scale))
    if kind == "key":
        *held, key = chance.choice(KEYS).split("+")
        desk.send(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=pygame.KMOD_CTRL if held else 0)
    elif kind == "resize":
        desk.surface = pygame.Surface(chance.choice([(1280, 720), (1400, 720), (1280, 900)]), depth=32)
    elif under and under.name in WAYS_OUT:
        return
    elif kind == "drag":
        desk.drag(at, (chance.randrange(width), chance.randrange(height)), chance.choice([1, 3]))
    else:
        desk.press(at, chance.choice([1, 1, 1, 3]))
    desk.frame(chance.choice([0.01, 0.3, 2]))


@pytest.mark.parametrize("seed", range(LEARNERS))
@pytest.mark.parametrize("title", TITLES)
def test_no_wrong_click_or_key_can_jam_a_lesson(title, seed):
    desk, chance = at_lesson(title), random.Random(f"{title} {seed}")
    session = desk.screen.session
    while session.step:
        for _ in range(chance.randrange(12)):
            if desk.dialog != "Lesson learnt" and session.step:
                meddle(desk, chance)
        while desk.dialog and session.step:
            desk.key("escape")
        desk.settle()
        reached = session.number
        for _ in range(6):
            if session.step and session.number == reached:
                follow(desk)
        assert not session.step or session.number > reached, (
            f"jammed at {session.step}: {desk.app.screen.next_click}"
        )
    while desk.dialog not in (None, "Lesson learnt"):
        desk.key("escape")
    desk.settle()
    assert desk.dialog == "Lesson learnt"
    assert save_folder.slots() == []


def test_the_wall_examples_can_be_reset_after_anything():
    desk, chance = at_lesson("Wall Examples"), random.Random(1)
    for _ in range(60 * LEARNERS):
        meddle(desk, chance)
    while desk.dialog:
        desk.key("escape")
    desk.click("Reset")
    assert desk.match.history == []
    assert len(desk.match.position.state.units) == 9
    assert save_folder.slots() == []
