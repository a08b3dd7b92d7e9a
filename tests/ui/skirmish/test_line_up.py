import pytest

from game.rules.skirmish.rolls import adj_dx
from game.ui.skirmish.saved_figures import FIGURES
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def builder():
    desk = Desk()
    desk.click("New game", "The Arena", "The West: figures")
    return desk


def test_the_default_line_up_is_listed():
    screen = builder().screen
    assert len(screen.chosen) == sum(figure.side == "west" for figure in screen.scenario.figures)


@pytest.mark.parametrize(
    ("click", "fault"),
    [
        ("ST +", "33 points"),
        ("Halberd", "needs ST 13"),
        ("Lightning", "needs IQ 14"),
        ("IQ −", "IQ 8 or more"),
    ],
)
def test_a_figure_with_a_fault_cannot_be_kept(click, fault):
    desk = builder()
    desk.click(click)
    assert "Keep this figure" not in desk.buttons
    assert fault in desk.tip("Keep this figure")


def test_a_built_figure_is_kept_for_next_time_and_takes_the_field():
    desk = builder()
    desk.type("Thráin")
    desk.click(
        "Race: Dwarf", "ST +", "DX −", "Broadsword", "Dagger", "Halberd", "Armour: Mail", "Keep this figure"
    )

    desk = builder()
    desk.click("Add Thráin", "Done", "Begin")
    [dwarf] = [figure for figure in desk.match.scenario.figures if figure.name == "Thráin"]
    assert (dwarf.side, dwarf.st, dwarf.dx, dwarf.weapon, dwarf.ma) == ("west", 13, 11, "halberd", 6)

    builder().click("Delete Thráin", "Delete")
    assert FIGURES.read().figures == ()


def test_a_figure_just_kept_is_offered_a_place_in_the_fight():
    desk = builder()
    desk.type("Ori")
    desk.click("Keep this figure", "Add it")
    assert desk.screen.chosen[-1].name == "Ori"


def test_the_builder_shows_adj_dx_and_ma_as_the_game_will_have_them():
    desk = builder()
    desk.click("Armour: Mail", "Shield: Large shield")
    shown = [area.name for area in desk.app.canvas.hit_areas if area.name.startswith("adjDX")]
    desk.click("Keep this figure", "Add it", "Done", "Begin")
    skirmish = desk.match.position
    figure = skirmish.figures_of("west")[-1]
    assert shown == [f"adjDX {adj_dx(skirmish, figure)} · MA {figure.ma}"] == ["adjDX 8 · MA 6"]


def test_the_cast_fights_on_a_battlefield_and_is_still_listed_on_coming_back():
    desk = builder()
    desk.click("Gandalf", "Add to the fight", "Figures: Foes", "Add Cave-troll", "Add The Watcher")
    assert "pool" in desk.app.dialog.text
    desk.click(
        "OK", "Map: The Arena", "The Doors of Durin", "Done", "Add The Watcher", "Done", "Choose a map"
    )
    assert "The Arena" not in desk.buttons
    desk.click("Done", "The West: figures")
    assert [design.emblem for design in desk.screen.chosen[-3:]] == ["gandalf", "cave-troll", "watcher"]
    desk.click("Done", "Begin")
    assert desk.match.scenario.roster["west:8"].hex in desk.match.scenario.board.area("The pool")


def test_a_side_cannot_be_left_empty():
    desk = builder()
    while not desk.dialog:
        desk.click(next(name for name in desk.buttons if name.startswith("Remove")))
    assert (desk.dialog, len(desk.screen.chosen)) == ("Not allowed", 1)


def test_figures_of_format_1_open(home):
    home.mkdir()
    FIGURES.path.write_text(
        '{"format": 1, "figures": [{"name": "Ori", "race": "dwarf", "st": 13, "dx": 11, "iq": 8,'
        ' "weapons": ["broadsword", "dagger"], "armour": "mail", "shield": "small-shield"}]}',
        encoding="utf-8",
    )
    desk = builder()
    desk.click("Add Ori")
    assert (desk.dialog, desk.screen.chosen[-1].shield) == (None, "small-shield")


def test_a_broken_file_of_figures_is_told_and_kept(home):
    home.mkdir()
    FIGURES.path.write_text("{", encoding="utf-8")
    desk = builder()
    assert desk.dialog == "Trouble with a file"
    desk.click("OK", "Keep this figure")
    assert (home / "figures.broken.json").read_text(encoding="utf-8") == "{"
