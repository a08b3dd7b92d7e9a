"""The expedition by mouse, from both sides, and what each side's screen must not give away."""

from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game.ai.player import Advice
from game.rules.expedition import actions as do
from game.rules.expedition import paces
from game.rules.expedition.position import Sighting
from game.ui.expedition import action_cards, event_cards, text
from tests.ui.desk import Desk
from tests.ui.expedition.positions import at, game, hunt, meeting, soldiers

pytestmark = pytest.mark.usefixtures("unpainted")
HALLS = Path(__file__).parents[3] / "maps" / "balin" / "halls.toml"
ALONE = ("human", "captain")


def seated(match):
    desk = Desk(match)
    desk.click("Lift the curtain")
    return desk


def picture(desk):
    desk.point((-1, -1))
    for _ in range(3):
        desk.frame(2)
    return pygame.image.tobytes(desk.surface, "RGB")


def kinds(desk):
    return [event.kind for step in desk.match.history for event in step]


# The Company


def test_a_click_on_a_far_hex_goes_one_watch_towards_it_and_enter_goes_on():
    desk = Desk(game(), ALONE)
    start = desk.match.position
    goal, ground, pace = at(start, "12,15"), start.scenario.ground, paces.PACES["creep"].hexes
    far = ground.distance(start.party.hex, goal)
    assert (
        f"{pace} hexes of {far}: about {-(-far // pace)} watches" in desk.screen.controller.plan(goal).words
    )
    desk.click("12,15")
    assert ground.distance(desk.match.position.party.hex, goal) == far - pace
    desk.key("return")
    assert ground.distance(desk.match.position.party.hex, goal) == far - 2 * pace


def test_a_click_beyond_a_warband_that_fills_the_passage_says_that_it_bars_the_way():
    def barred(position):
        position.change_party(hex=at(position, "16,11"))
        position.change_horde(bands=(soldiers(position, "17,11"),))
        band = position.state.horde.bands[0]
        position.change_party(sightings=(Sighting(band.kind, band.foes, band.hex, 1),))

    desk = Desk(game(barred), ALONE)
    desk.click("21,11")
    assert desk.screen.toast.text == "A warband bars the way there."


def test_the_cost_that_is_shown_is_the_cost_that_is_paid():
    desk = seated(game())
    before = desk.match.position
    desk.click("Card: March")
    words = desk.screen.controller.plan(at(before, "10,20")).words
    desk.click("10,20")
    after = desk.match.position
    assert f"Light −{before.party.light - after.party.light}, Drums +{after.state.drums}, heard" in words


def test_a_card_that_cannot_be_had_says_why_and_with_no_light_the_company_gropes():
    desk = Desk(game(lambda position: position.change_party(light=0, is_lit=False)), ALONE)
    desk.click("Card: Creep")
    assert "light is spent" in desk.screen.toast.text
    desk.click("12,15")
    assert "pace_grope" in kinds(desk)


def test_a_search_card_has_room_for_what_each_place_gives():
    scenario = game().scenario
    for site in (site for site in scenario.sites if site.search):
        desk = Desk(
            game(lambda position, site=site: position.change_party(hex=scenario.main_hex(site.name))), ALONE
        )
        words = text.pace_words(desk.screen.shown, "search")
        canvas = desk.app.canvas
        card = next(area.rect for area in canvas.hit_areas if area.name == "Card: Search")
        assert len(canvas.lines(words, action_cards._WORDS, card.w - 22)) <= 3, words


def test_the_company_is_told_what_it_has_just_heard():
    def hear(position):
        band = soldiers(position, "9,15")
        position.state.turn = 2
        position.change_party(sightings=(Sighting(band.kind, band.foes, band.hex, 1, "heard"),))

    position = game(hear).position
    assert [card.words for card in event_cards._situation(position, "company")] == [
        "Orc soldiers, 5 hexes off."
    ]
    position.state.turn = 3
    assert list(event_cards._situation(position, "company")) == []


def test_a_test_is_rolled_with_hope_by_its_card_and_its_dice_are_then_shown():
    match = game(lambda position: position.change_party(tests=position.scenario.hazards[:1]))
    desk, hope = Desk(match, ALONE), sum(hero.hope for hero in match.position.party.heroes)
    desk.click("Card: Roll with Hope")
    assert sum(hero.hope for hero in match.position.party.heroes) == hope - 1
    desk.click("Tidings")
    assert "Tidings" not in desk.buttons


def test_on_contact_enter_does_nothing_rash_and_a_click_tries_to_slip_away():
    desk = Desk(game(meeting), ALONE)
    desk.key("return")
    assert not desk.match.history
    desk.click("Card: Slip with Hope", "11,15")
    assert desk.screen.session.root_match.history[0][0].spent_hope


def test_a_fight_opens_on_its_own_screen():
    desk = Desk(game(meeting), ALONE)
    desk.click("Card: Fight")
    assert desk.match.rules.name == "stances"
    assert "Leave it to the computer" in desk.buttons


def test_the_place_list_has_every_place_and_a_click_finds_it():
    desk = Desk(game(), ALONE)
    scenario, pane = desk.match.scenario, desk.screen.map
    desk.key("n")
    assert set(desk.buttons) >= set(scenario.site)
    assert "way out" in desk.tip(scenario.exit)
    desk.click(scenario.exit)
    desk.frame(5)
    assert pane.camera.seen.collidepoint(pane.point(scenario.exits[0]))


def test_a_search_claims_a_prize():
    def arrange(position):
        position.change_party(hex=position.scenario.main_hex("The Armouries"))

    desk = Desk(game(arrange, HALLS), ALONE)
    assert "Claim it for" in text.pace_words(desk.screen.shown, "search")
    desk.click("Card: Search")
    assert desk.match.position.state.claimed == ("The Armouries",)


def test_the_end_shows_the_result_and_then_the_whole_field():
    def arrange(position):
        position.change_party(hex=at(position, "42,17"), visited=tuple(position.scenario.site))

    desk = Desk(game(arrange), ALONE)
    desk.click("44,17")
    assert desk.dialog == "Victory for the Company"
    desk.click("See the field")
    assert not any(name.startswith("Card") for name in desk.buttons)


def test_the_pool_of_light_shrinks_and_the_sky_is_never_dark():
    def brightness(light, name):
        desk = Desk(
            game(lambda position: position.change_party(light=light, hex=at(position, "22,22"))), ALONE
        )
        screen = desk.screen
        screen.map.camera.look_at(screen.map.point(at(screen.shown, name)))
        desk.frame()
        view = screen.map.view
        desk.surface.fill("white")
        for layer in screen._layers():
            layer.draw(view)
        return desk.surface.get_at(view.centre(at(screen.shown, name))).r

    assert brightness(10, "22,25") > brightness(1, "22,25") + 40
    assert brightness(1, "14,0") > 245


# The Shadow


def test_the_shadow_musters_in_two_clicks_moves_in_one_and_ends_with_a_key():
    desk = Desk(game(hunt), ("captain", "human"))
    assert "sleeps until" in desk.tip("Card: The Balrog")
    desk.click("Card: Goblin scouts", "Lair: Lair 3")
    desk.key("return")
    desk.click("19,17")
    position = desk.match.position
    (band,), lair = position.horde.bands, position.scenario.main_hex("Lair 3")
    assert (position.state.turn, band.kind) == (2, "scouts")
    assert position.scenario.ground.distance(lair, band.hex) == position.scenario.kinds["scouts"].move


def test_a_hint_can_be_taken_with_one_click():
    desk = Desk(game(hunt), ("captain", "human"))
    lair = desk.match.scenario.lairs[-1]
    desk.screen.show_advice(Advice(do.Muster("scouts", lair), "Because."))
    desk.frame()
    desk.click("Take the hint")
    assert desk.match.position.horde.bands[-1].hex == desk.match.scenario.main_hex(lair)


# Secrets


def test_the_shadow_sees_the_same_pixels_wherever_the_company_crept_and_looked():
    def after_creeping(start, goal, light):
        def arrange(position):
            heroes = tuple(replace(hero, hope=light) for hero in position.party.heroes)
            position.change_party(hex=at(position, start), light=light, heroes=heroes)

        desk = seated(game(arrange))
        desk.drag((500, 300), (500 - 9 * light, 280))
        desk.click(goal)
        assert desk.dialog == "The Shadow to play"
        curtain = picture(desk)
        desk.click("Lift the curtain")
        return curtain, picture(desk)

    one, other = after_creeping("10,20", "16,24", 9), after_creeping("24,17", "22,17", 2)
    assert one == other
    assert one[0] != one[1]


def test_the_company_sees_the_same_pixels_whatever_the_shadow_did_unseen():
    def after_the_hunt(*clicks):
        desk = seated(game(lambda position: position.change_horde(coins=position.scenario.purse)))
        desk.click("12,15", "Lift the curtain", *clicks, "End watch")
        if not clicks:
            desk.click("End watch")  # it asks, since nothing was done
        curtain = picture(desk)
        desk.click("Lift the curtain")
        return curtain, picture(desk), len(desk.match.position.horde.bands)

    idle, busy = after_the_hunt(), after_the_hunt("Card: Orc soldiers", "Lair: Lair 5", "Minimap")
    assert idle[:2] == busy[:2]
    assert (idle[2], busy[2]) == (0, 1)
