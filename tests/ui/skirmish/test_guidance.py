"""The screen says what can be done, and a hasty Enter throws no turn away."""

import pygame
import pytest

from game import api
from game.ai.levels import Advice
from game.rules.skirmish import actions as do
from game.rules.skirmish import events as ev
from game.rules.skirmish.scenario import Doorway
from game.ui.widgets import theme
from tests.rules.skirmish.fight import HIT, NE, NW, SW, E, Fight, W, at, board, man, wizard
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

ALONE = ("human", "random")


@pytest.fixture(autouse=True)
def no_autosave(monkeypatch):
    monkeypatch.setattr("game.ui.play.session.autosave", lambda game: None)


def happened(fight):
    return [event.kind for step in fight.match.history for event in step]


@pytest.mark.parametrize(("wedger", "is_battered"), [("blue", True), ("red", False)])
def test_enter_batters_only_a_door_that_the_enemy_wedged(wedger, is_battered):
    doorway = Doorway(name="The door", hexsides=((at("2,0"), at("3,0")),))
    land = board(". . . . . . .", doors=["2,0 3,0"])
    fight = Fight(land, terms={"doorways": (doorway,)}, red=man("2,0"), blue=man("3,0", W))
    desk = Desk(fight.happen(ev.DoorWorked(wedger, 0, "wedged")).calls("red").match)
    assert ("at a door" in desk.screen.prompt()) != is_battered
    desk.key("return")
    assert ("door_battered" in happened(fight)) == is_battered


@pytest.mark.parametrize(("players", "dialog"), [(ALONE, None), (("human", "human"), "Blue, look away")])
def test_enter_does_not_pass_up_a_spell(players, dialog):
    fight = Fight(red=wizard("2,3"), blue=man("9,3", W)).calls("red")
    desk = Desk(fight.match, players)
    desk.key("return")
    assert (desk.dialog, fight.match.history) == (dialog, [])


def test_the_prompt_warns_while_secrets_are_on_show():
    desk = Desk(Fight(red=wizard("2,3"), blue=man("9,3", W)).calls("red").match)
    desk.click("Open the spell book", "They are not looking")
    assert desk.screen.prompt().startswith("Secrets are on show.")
    desk.click("Close the book", "OK")
    assert "Secrets" not in desk.screen.prompt()


def test_a_wizard_on_the_bridge_is_told_of_it_and_can_tell_its_ends_apart():
    fight = Fight(board(". = = = . . ."), red=wizard("2,0"), blue=man("3,0", W)).calls("red")
    desk = Desk(fight.match, ALONE)
    assert "break the bridge" in desk.screen.prompt()
    assert {"Break bridge", "Break behind"} <= set(desk.buttons)


def test_a_figure_asked_for_the_sake_of_a_throw_is_shown_its_target():
    desk = Desk(Fight(red=man("2,3", E, "dagger"), blue=man("4,3", W)).calls("red").match)
    assert desk.screen.controller.targets == ["blue"]
    assert "could throw a weapon instead. Click a ringed enemy" in desk.screen.prompt()


def test_a_far_target_is_brought_into_view_with_the_archer():
    land = board(" ".join("." * 44))
    figures = {
        "red": man("18,0", W, "longbow"),
        "blue": man("8,0", E),
        "red2": man("0,0", W),
        "blue2": man("43,0", W),
    }
    desk = Desk(Fight(land, **figures).calls("red").match)
    pane = desk.screen.map
    assert desk.screen.controller.proposal.target == "blue"
    assert all(pane.camera.seen.collidepoint(pane.point(at(name))) for name in ("18,0", "8,0"))


def test_pointing_at_a_far_enemy_dims_the_cards_that_closing_gives_up():
    desk = Desk(Fight(red=man("2,3"), blue=man("11,3", W)).match)
    desk.click("2,3")
    for _ in range(2):
        desk.point(desk.where("11,3"))
    assert "half the figure’s MA at most" in desk.tip("Option b")


def test_clicking_an_enemy_at_hand_while_moving_says_when_blows_fall():
    desk = Desk(Fight(red=man("2,3"), blue=man("3,3", W)).match)
    desk.click("2,3", "3,3")
    assert "Action phase" in desk.screen.toast.text


@pytest.mark.parametrize("first", ["west", "east"])
def test_enter_follows_a_hint_on_who_should_move_first(first):
    match = api.new_game("arena")
    match.play(do.Begin())
    desk = Desk(match)
    desk.screen.show_advice(Advice(do.ChooseFirst(first), "Because."))
    desk.settle()
    desk.key("return")
    assert match.position.state.first == first


def test_the_barbs_of_engagement_leave_st_readable(monkeypatch):
    fight = Fight(red=man("8,3", SW), blue=man("8,4", NE), blue2=man("9,4", NW))

    def st_shown():
        return pygame.mask.from_threshold(Desk(fight.match).surface, theme.GREEN, (4, 4, 4)).count()

    with_barbs = st_shown()
    monkeypatch.setattr("game.ui.skirmish.pieces.engagers", lambda skirmish, figure: ())
    assert with_barbs == st_shown() > 0


def test_the_gold_button_under_the_odds_rolls():
    fight = Fight(red=man("2,3", E, "longbow"), blue=man("9,3", W)).calls("red")
    desk = Desk(fight.match)
    desk.click("Kneel, shoot")
    assert fight.match.history == []
    desk.click("Kneel, shoot")
    assert {"posture_taken", "loosed"} <= set(happened(fight))


def test_a_figure_that_would_dodge_is_told_why_it_is_asked():
    wolf = man("9,5", W, maker="blue")
    fight = Fight(red=man("2,3"), blue=man("12,3", W), blue_wolf=wolf).calls("red")
    desk = Desk(fight.happen(ev.OptionHeld("red", "c")).match)
    assert "Dodge" in desk.buttons
    assert desk.screen.prompt().startswith("Red could disbelieve instead.")


def test_a_spell_released_by_its_button_is_told_of_and_ends_with_the_turn():
    fight = Fight(red=wizard("2,3"), blue=man("9,3", W)).calls("red")
    fight.do(do.Cast, "red", "blur", "red", dice=HIT)
    desk = Desk(fight.next_turn().match)
    desk.click("2,3", "End Blur on Red")
    assert "End Blur on Red" not in desk.buttons
    assert desk.screen.session.chronicle()[-1][:2] == (
        "Red released a spell.",
        "It lasts to the end of this turn.",
    )
    assert fight.next_turn().state.enchantments == ()
