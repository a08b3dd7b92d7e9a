from game.rules.match import Match
from game.rules.skirmish.actions import Begin, Deploy
from game.rules.skirmish.rules import RULES
from tests.rules.skirmish.fight import NE, E, W, at, board, man, order, scenario, troll

LAND = board(*[". . O . . . . ."] * 3, areas={"West": "0,0 1,0 2,0 0,1 1,1 0,2 1,2", "East": "6,0 7,0"})
WEST, EAST = {"area": "West", "deploys": True}, {"area": "East", "deploys": True}


def opening(red=None, blue=None, **more):
    figures = {"red": man("0,0"), "red2": man("0,2"), "blue": man("7,0", W)} | more
    return Match.begin(RULES, scenario(LAND, figures, red=red, blue=blue), 0)


def test_a_figure_is_placed_and_faced_and_changes_places_with_a_friend():
    match = opening(WEST)
    match.play(order(Deploy, "red", "1,1", NE))
    assert (match.position["red"].hex, match.position["red"].facing) == (at("1,1"), NE)
    match.play(order(Deploy, "red2", "1,1"))
    assert [match.position[id].hex for id in ("red", "red2")] == [at("0,2"), at("1,1")]
    assert match.position["red2"].facing == E


def test_only_a_deploying_side_places_figures_and_only_on_the_floor_of_its_area():
    view = opening(WEST).view()
    assert view.why_not(order(Deploy, "red", "4,0")) == "A figure is deployed within West."
    assert view.why_not(order(Deploy, "red", "2,0")) == "Red cannot stand there."
    assert view.why_not(order(Deploy, "blue", "6,0"))
    assert opening().view().why_not(order(Deploy, "red", "1,0")) == "Red must fight as the figures stand."


def test_each_deploying_side_decides_in_turn_and_begin_alone_goes_on():
    match = opening(WEST, EAST)
    assert (match.view().actors(), match.view().odds(Begin())) == ([], None)
    match.play(Begin())
    assert match.decision[:2] == ("blue", "start")
    match.play(Begin())
    assert match.decision.name == "initiative"
    assert opening(None, EAST).decision[:2] == ("blue", "start")


def test_a_large_figure_that_changes_places_covers_nobody():
    match = opening(WEST, red3=troll("1,1"))
    match.play(order(Deploy, "red3", "0,0"))
    assert all(len(ids) == 1 for ids in match.position.occupants.values())
    RULES.restore(match.scenario, match.position.state)
