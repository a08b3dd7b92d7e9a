"""In the least layout, no words or buttons are cut short, leave the window or lie on each other."""

import os
from itertools import combinations

import pytest
from pygame import FRect

from game import api
from game.ai.levels import Advice
from game.content.scenario_files import scenario_files
from game.ui.widgets import sprites
from game.ui.widgets.canvas import LEAST_LAYOUT, Canvas, scale_for
from tests.rules.battle.field import OPEN, Field, put
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

# Setting DEEPING_DECISIONS looks at that many of every scenario, and not just the first of each kind.
DECISIONS = int(os.environ.get("DEEPING_DECISIONS", 0))
SAMPLE = ["balins-expedition", "deeping-wall", "long-dark", "mazarbul", "second-hall"]
SCENARIOS = sorted(scenario_files()) if DECISIONS else SAMPLE
# Type is set in whole pixels, so lines break differently on a laptop at 125%.
TIGHTEST = [(LEAST_LAYOUT, "largest"), ((1366, 768), 125)]


@pytest.fixture
def faults(monkeypatch):
    """What is wrong with a desk's next frame. Pieces and notes may lie on each other in the field."""
    words, text, disable_input = [], Canvas.text, Canvas.disable_input
    shorten, cut = sprites.shorten, {}

    def shortening(line, *arguments):
        if (short := shorten(line, *arguments)) != sprites.printable(line):
            cut[line] = cut[short] = short
        return short

    def noting(canvas, line, *arguments, **options):
        if cut.get(line) != line:  # it is not what wrapping left of a longer one
            cut.pop(line, None)
        rect = text(canvas, line, *arguments, **options)
        clip = FRect([length / canvas.scale for length in canvas.surface.get_clip()])
        is_clipped = canvas.surface.get_clip() != canvas.surface.get_rect()
        if line.strip() and not (is_clipped and clip.x == 0):
            ink = rect.inflate(-2, -rect.h * 0.45)
            words.append((cut.get(line, line), ink.clip(clip) if is_clipped else ink))
        return rect

    sprites.wrap.cache_clear()
    monkeypatch.setattr(sprites, "shorten", shortening)
    monkeypatch.setattr(Canvas, "text", noting)
    monkeypatch.setattr(Canvas, "disable_input", lambda canvas: (words.clear(), disable_input(canvas)))

    def find(desk):
        desk.point((-1, -1))
        words.clear()
        desk.app.draw(desk.surface)
        canvas = desk.app.canvas
        field = next((area.rect for area in canvas.hit_areas if area.name in ("Map", "Field")), FRect())
        buttons = [
            (area.name, area.rect)
            for area in canvas.hit_areas
            if area.click and not field.contains(area.rect)
        ]
        found = {f"{line!r} is outside" for line, rect in words if rect and not canvas.rect.contains(rect)}
        found |= {f"{line!r} is cut short" for line, _ in words if line in cut}
        for things in (words, buttons):
            for (a, first), (b, second) in combinations(things, 2):
                is_part = things is buttons and first.contains(second)
                if first.inflate(-1, -1).colliderect(second) and first and not is_part:
                    found.add(f"{a!r} and {b!r} overlap")
        return found | {
            f"{name!r} is cut off" for name, rect in buttons if rect and rect.bottom >= canvas.rect.h - 1
        }

    return find


def largest(match=None, size=LEAST_LAYOUT, scale="largest"):
    desk = Desk(match, size=size)
    desk.app.change_settings(scale=scale)
    desk.frame()
    return desk


def test_the_check_finds_a_window_that_is_too_small(faults, monkeypatch):
    monkeypatch.setattr("game.ui.widgets.canvas.LEAST_LAYOUT", (640, 360))
    assert faults(largest())


@pytest.mark.parametrize(
    ("size", "wanted", "scale"),
    [((1920, 1080), "auto", 1.35), ((1920, 1080), 175, 1.75), ((1920, 1080), 200, 1080 / 612),
     ((2560, 1440), 200, 2), ((1366, 768), 125, 1.25), (LEAST_LAYOUT, "auto", 1)],
)  # fmt: skip
def test_the_scale_goes_as_far_as_the_window_allows(size, wanted, scale):
    assert scale_for(size, wanted) == pytest.approx(scale)


MENUS = ["", "Settings", "Settings>Keys", "Rules", "Lessons", "Load", "New game", "New game>Make one…",
         "New game>The Arena>Choose figures>Gandalf", "New game>The Arena>Choose figures",
         "New game>The Arena>Choose a map>The Den of Forgotten Stars",
         "New game>Fight anywhere in Moria…>Caves of Thrym Thistlebeard"]  # fmt: skip
DIALOGS = ["", "Briefing", "Controls", "Rules", "Settings", "Save…", "Concede", "Concede>Concede"]


@pytest.mark.parametrize(("size", "scale"), TIGHTEST)
@pytest.mark.parametrize("clicks", MENUS)
def test_menus(faults, clicks, size, scale):
    desk = largest(None, size, scale)
    for name in filter(None, clicks.split(">")):
        if name == "Choose figures":
            name = next(name for name in desk.buttons if name.endswith(": figures"))
        for _ in scenario_files():
            if name not in desk.buttons:
                desk.key("down")
        desk.click(name)
    assert faults(desk) == set()


def test_the_dialogs_of_a_game_at_twice_the_size(faults):
    desk = largest(api.new_game("deeping-wall"), [2 * length for length in LEAST_LAYOUT])
    for clicks in DIALOGS:
        desk.dismiss()
        desk.frame()
        desk.key("escape")
        desk.click(*filter(None, clicks.split(">")))
        assert (clicks, faults(desk)) == (clicks, set())


@pytest.mark.parametrize(("size", "scale"), TIGHTEST)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_decisions_of_a_game(faults, scenario, size, scale):
    desk, captain = largest(whole := api.new_game(scenario, seed=2), size, scale), api.computer("captain")
    desk.app.change_settings(animation=False)
    found, seen = faults(desk), set()
    for _ in range(DECISIONS or 40):
        if not whole.decision or desk.match.outcome:
            break
        screen, action = desk.screen, captain.choose(desk.match.view())
        if type(action) not in seen or DECISIONS:
            seen.add(type(action))
            desk.dismiss()
            screen.show_advice(Advice(action, "Because."))
            found |= faults(desk)
            screen.flow.lift_curtain()
        screen.session.play(action)
        desk.dismiss()
        desk.app.update(0)
    assert found == set()


def test_a_unit_with_much_to_say_of_it(faults, monkeypatch):
    said = ["on the ladder", "carries a ladder", "has fought"]
    monkeypatch.setattr("game.ui.battle.side_panel.conditions", lambda battle, unit: said)
    desk = largest(Field(OPEN, {"a": put("orcs", "3,3")}, {"far": put("spearmen", "9,6")}).match)
    desk.click("3,3")
    assert "Counter: a" in desk.buttons
    assert faults(desk) == set()


def test_a_replay_and_the_order_of_battle(faults):
    desk = largest(api.new_game("deeping-wall"))
    desk.click("Accept set-up")
    for key in "or":
        desk.dismiss()
        desk.frame()
        before = desk.buttons
        desk.key(key)
        assert desk.buttons != before
        assert faults(desk) == set()


@pytest.mark.parametrize(("size", "scale"), TIGHTEST)
def test_the_army_page(faults, size, scale):
    desk = largest(None, size, scale)
    desk.click("New game", "The Great Gate", "Mordor: army", "More: Troll")
    for shelf in [name for name in desk.buttons if name.startswith("List: ")]:
        desk.click(shelf)
        assert (shelf, faults(desk)) == (shelf, set())
