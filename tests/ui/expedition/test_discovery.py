"""Choosing the company, meeting encounters, and finding one's way, by mouse."""

import pytest
from msgspec.structs import replace

from game.rules.expedition import actions as do
from game.rules.expedition.position import Find
from game.rules.match import Match
from game.ui.expedition import action_cards
from game.ui.expedition.company_controller import CompanyController, Course
from game.ui.widgets.controls import columns
from tests.rules.expedition.positions import RULES, whole_long_dark
from tests.ui.desk import Desk
from tests.ui.expedition.positions import at, game, meeting

pytestmark = pytest.mark.usefixtures("unpainted")
ALONE = ("human", "captain")


def begun(*encounters):
    match = Match.begin(RULES, whole_long_dark(), 0)
    match.position.change_party(tests=tuple(one for one in match.scenario.encounters if one.id in encounters))
    return Desk(match, ALONE)


def test_the_company_and_its_gear_are_chosen_in_a_dialog_that_takes_only_a_whole_choice():
    desk = begun()
    desk.click("Card: Company", "Gimli", "A coil of rope", "An old chart")
    assert "Take these" not in desk.buttons and "Frodo" not in desk.buttons
    desk.click("Sam", "Take these")
    party = desk.match.position.party
    assert ([hero.id for hero in party.heroes][-2:], party.gear) == (["frodo", "sam"], ("torches", "chart"))


def test_a_choice_is_made_by_its_card_with_hope_if_that_is_on_and_enter_makes_none():
    desk = begun("stair")
    hope = sum(hero.hope for hero in desk.match.position.party.heroes)
    desk.key("return")
    assert desk.match.decision.name == "test"
    desk.click("Card: Spend Hope", "Card: Jump it")
    assert sum(hero.hope for hero in desk.match.position.party.heroes) == hope - 1


def test_every_choice_fits_its_card():
    desk = begun()
    canvas, scenario, position = desk.app.canvas, desk.match.scenario, desk.screen.shown
    tray = next(area.rect for area in canvas.hit_areas if area.name == "Card: March").move_to(w=960)
    heroes = tuple(replace(hero, hope=1) for hero in scenario.roster.values())
    position.change_party(heroes=heroes, finds=tuple(map(Find, scenario.stores)))
    for encounter in scenario.encounters:
        position.change_party(tests=(encounter,))
        cards = CompanyController(desk.screen.session, Course("creep"), print).cards()
        width = min(action_cards._WIDEST - 6, columns(tray, len(cards), 6)[0].w)
        for card in cards:
            assert len(canvas.lines(card.words, action_cards._TIGHT_WORDS, width - 22)) <= 4, card


def test_the_whole_map_fits_the_window_and_the_zoom_comes_back():
    desk = Desk(game(), ALONE)
    camera, radius = desk.screen.map.camera, desk.screen.map.camera.radius
    desk.click("Whole map")
    assert camera.seen.contains(camera.bounds)
    desk.click("Close up")
    assert camera.radius == radius


def test_zoom_and_route_survive_a_fight():
    desk = Desk(game(meeting), ALONE)
    goal, first = at(desk.match.position, "23,17"), desk.screen
    first.memory.course.goal = goal
    desk.key("-")
    radius = first.map.camera.radius
    desk.click("Card: Fight")
    desk.screen.session.delegate()
    desk.app.dialogs.clear()
    desk.until(lambda: desk.match.outcome)
    desk.settle()
    desk.key("return")
    desk.frame()
    assert desk.screen is not first
    assert (desk.screen.map.camera.radius, desk.screen.memory.course.goal) == (radius, goal)


def test_a_card_says_which_paces_invite_surprise():
    cards = {card.id: card.words + card.caution for card in begun().screen.controller.cards()}
    assert [id for id in cards if "Invites surprise" in cards[id]] == [do.Hasten.pace, do.Search.pace]
