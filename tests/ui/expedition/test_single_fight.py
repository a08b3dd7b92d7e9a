from collections import Counter

import pytest

from game import api
from game.saves.format import read_game, write_game
from game.ui.expedition.single_fight.set_up import SetUp
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")


def at(*clicks):
    desk = Desk()
    desk.click("New game", "Fight anywhere in Moria…", *clicks)
    return desk


def test_every_place_answers_to_the_pointer():
    desk = at()
    canvas = desk.app.canvas
    places = [site.name for site in desk.screen.set_up.moria.sites]
    assert [canvas.hit_area_at(desk.where(place)).name for place in places] == places


def test_chosen_forces_come_by_the_chosen_ways():
    desk = at("Chamber of Mazarbul", "Balin’s folk", "Portrait: Ori", "Portrait: Sam", "Orc soldiers")
    ready = Counter(desk.screen.set_up.warbands["Orc soldiers"])
    desk.click("Cave-troll +", "Orc soldier −", "Heroes come from: East", "Foes come from: North")
    desk.click("Warned: Foes", "The Shadow: Person", "Begin")
    scenario = desk.match.scenario
    heroes = [figure.emblem for figure in scenario.figures if figure.side == "company"]
    foes = [figure.emblem for figure in scenario.figures if figure.side == "shadow"]
    assert heroes == ["sam", "balin", "oin", "floi", "frar", "loni"]
    assert Counter(foes) == ready + Counter(["cave-troll"]) - Counter(["orc-soldier"])
    assert (scenario.sides[0].retreat, scenario.sides[0].exit) == ("The east way", "The north way")
    assert [side.deploys for side in scenario.sides] == [False, True]


def test_the_watcher_waits_at_the_doors_and_goes_nowhere_dry():
    desk = at("The Doors of Durin")
    assert desk.screen.set_up.fight.foes == ("watcher",)
    desk.click("Goblin archer +", "Back", "City Gate")
    assert "watcher" not in desk.screen.set_up.fight.foes
    assert "pool" in desk.tip("The Watcher +")


def test_more_foes_never_look_easier():
    set_up = SetUp()
    set_up.go_to("City Gate")
    looks = []
    for number in range(1, 15):
        set_up.choose_foes(("great-orc",) * number)
        looks.append(set_up.prospect)
    assert (looks[0], looks[-1]) == ("easy", "hopeless")
    assert looks == sorted(looks, key=looks.index)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"heroes": ()}, "1 to 9"),
        ({"foes": ("orc-guard",) * 15}, "1 to 14"),
        ({"foes": ("balrog", "balrog")}, "1 at most"),
        ({"ways": ("north", "east")}, "no north way"),
    ],
)
def test_what_cannot_be_fought(changes, words):
    set_up = SetUp()
    set_up.go_to("The Ledge of Woe")
    assert words in set_up.fault(**changes)


@pytest.mark.parametrize(("scale", "rules"), [("Its map", "skirmish"), ("The diagram", "stances")])
def test_it_is_an_ordinary_game_that_saves(scale, rules, tmp_path):
    desk = at("King's Hall", f"Fought on: {scale}", "Begin")
    game, captain = desk.app.last_played, api.computer("captain")
    for _ in range(20):
        game.match.play(captain.choose(game.match.view()))
    write_game(tmp_path / "fight.json", game)
    loaded = read_game(tmp_path / "fight.json").match
    assert (loaded.scenario.rules, loaded.position.state) == (rules, game.match.position.state)
