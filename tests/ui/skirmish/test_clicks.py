"""Each option and rule of a skirmish can be reached by mouse, and no secret reaches the screen."""

import pygame
import pytest

from game.rules.skirmish import events as ev
from game.rules.skirmish.scenario import Doorway
from tests.rules.skirmish.fight import SE, E, Fight, W, at, board, man, troll, wizard
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")

ALONE = ("human", "random")
FAR, NEAR = man("9,3", W), man("3,3", W)


@pytest.fixture(autouse=True)
def no_autosave(monkeypatch):
    """A fight set up by hand has no history that could be saved."""
    monkeypatch.setattr("game.ui.play.session.autosave", lambda game: None)


def happened(fight):
    return [event.kind for step in fight.match.history for event in step]


def pile(**changes):
    return {"red": man("2,3", E, "", posture="prone", **changes), "blue": man("2,3", W, "", posture="prone")}


@pytest.mark.parametrize(
    ("letter", "figures", "clicks", "result"),
    [
        ("a", {"red": man("2,3"), "blue": FAR}, ["Do nothing"], "option_a"),
        ("b", {"red": man("2,3"), "blue": man("3,3", E)}, ["3,3"], "struck"),
        ("b", {"red": man("2,3", E, "dagger"), "blue": man("5,3", W)}, ["5,3", "Throw"], "loosed"),
        ("c", {"red": man("2,3"), "blue": FAR}, ["Dodge"], "option_c"),
        ("d", {"red": man("2,3"), "blue": FAR}, ["Lie flat"], "posture_taken"),
        ("e", {"red": man("2,3", E, "broadsword dagger"), "blue": FAR}, ["Ready dagger"], "readied"),
        ("f", {"red": man("2,3", E, "longbow"), "blue": FAR}, ["Kneel, shoot", "9,3"], "posture_taken"),
        ("g", {"red": man("2,3", posture="prone"), "blue": FAR}, ["Stand up"], "posture_taken"),
        ("h", {"red": wizard("2,3"), "blue": FAR}, ["Lightning", "9,3", "Cast with 3 ST", "9,3"], "loosed"),
        ("h", {"red": wizard("2,3"), "blue": FAR}, ["Blur", "2,3", "Cast"], "spell_cast"),
        ("h", {"red": wizard("2,3"), "blue": FAR}, ["Dazzle", "Cast"], "spell_cast"),
        ("h", {"red": wizard("2,3"), "blue": FAR}, ["Wall", "4,3", "4,3"], "spell_cast"),
        ("j", {"red": man("2,3"), "blue": NEAR}, ["3,3"], "struck"),
        ("k", {"red": man("2,3"), "blue": NEAR}, ["Shift and defend"], "option_k"),
        ("l", {"red": man("2,3", E, "longbow"), "blue": NEAR}, ["3,3"], "loosed"),
        ("m", {"red": man("2,3", E, "longbow dagger"), "blue": NEAR}, ["Ready dagger"], "readied"),
        ("n", {"red": man("2,3"), "blue": NEAR}, ["1,3"], "stepped"),
        ("o", {"red": man("2,3"), "blue": man("3,3", W, ma=6)}, ["3,3"], "grappled"),
        ("p", {"red": man("2,3", posture="prone"), "blue": NEAR}, ["Stand up"], "posture_taken"),
        ("r", {"red": wizard("2,3"), "blue": NEAR}, ["Trip", "3,3", "Cast"], "spell_cast"),
        ("t", pile(), ["Strike"], "struck"),
        ("u", pile(carried=("dagger",)), ["Draw dagger"], "tried"),
        ("v", pile(), ["2,2", "Break free"], "tried"),
    ],
)
def test_an_option_is_taken_by_its_card(letter, figures, clicks, result):
    fight = Fight(**figures).calls("red")
    desk = Desk(fight.match, ALONE)
    desk.click(f"Option {letter}")
    for name in clicks:
        if f"option_{letter}" not in happened(fight):
            desk.click(name)
    assert {f"option_{letter}", result} <= set(happened(fight))


@pytest.mark.parametrize(("letter", "blue"), [("i", FAR), ("s", NEAR)])
def test_a_creature_is_disbelieved(letter, blue):
    fight = Fight(red=man("2,3"), blue=blue, blue_wolf=man("5,5", W, maker="blue")).calls("red")
    Desk(fight.match, ALONE).click(f"Option {letter}", "Disbelieve")
    assert {f"option_{letter}", "doubted"} <= set(happened(fight))


def test_a_dropped_weapon_is_picked_up():
    fight = Fight(red=man("2,3"), blue=NEAR).happen(ev.Dropped("red", "broadsword", at("2,3"))).calls("red")
    Desk(fight.match).click("Option q", "Take broadsword")
    assert fight["red"].weapon == "broadsword"


def test_the_obvious_action_takes_one_click_with_its_odds_shown():
    fight = Fight(red=man("2,3"), blue=NEAR).calls("red")
    desk = Desk(fight.match)
    assert desk.tip("Face 5–12") == "On a 5–12: A hit. That is 156 rolls of 216."
    desk.click("Strike")
    assert "struck" in happened(fight)


def test_pointing_at_a_move_dims_the_cards_that_it_gives_up():
    desk = Desk(Fight(red=man("2,3"), blue=man("14,3", W)).match)
    desk.click("2,3")
    assert "allows" not in desk.tip("Option b")
    for _ in range(2):
        desk.point(desk.where("8,3"))
    assert "half the figure’s MA at most" in desk.tip("Option b")


def test_a_figure_moves_and_is_then_turned_by_the_mouse():
    fight = Fight(red=man("2,3"), blue=FAR)
    Desk(fight.match).click("2,3", "4,3", f"Face {SE}")
    assert (fight.where("red"), fight["red"].facing) == ("4,3", SE)


def test_a_whole_band_closes_with_two_clicks():
    fight = Fight(red=man("4,2"), red_two=man("4,4"), blue=man("8,3", E))
    Desk(fight.match).click("Select all", "8,3")
    assert all(fight[id].charged == ("blue",) for id in ("red", "red_two"))


@pytest.mark.parametrize(
    ("clicks", "rule"), [(("2,3", "0,3"), "may only shift"), (("2,3", "Option l"), "missile weapon ready")]
)
def test_a_refused_click_names_its_rule(clicks, rule):
    fight = Fight(red=man("2,3"), blue=NEAR)
    desk = Desk(fight.match)
    desk.click(*clicks)
    assert rule in desk.screen.toast.text
    assert fight.match.history == []


@pytest.mark.parametrize(
    ("clicks", "result"), [(["Wedge door"], "door_worked"), (["Batter door", "Batter door"], "door_battered")]
)
def test_a_door_is_worked_from_the_panel(clicks, result):
    doorway = Doorway(name="The door", hexsides=((at("2,0"), at("3,0")),))
    land = board(". . . . . . .", doors=["2,0 3,0"])
    fight = Fight(land, terms={"doorways": (doorway,)}, red=man("2,0"), blue=man("5,0")).calls("red")
    Desk(fight.match).click(*clicks)
    assert result in happened(fight)


def test_a_wizard_smites_the_bridge():
    fight = Fight(board(". . = = . . ."), red=wizard("1,0"), blue=man("6,0")).calls("red")
    Desk(fight.match).click("2,0", "2,0")
    assert "bridge_smitten" in happened(fight)


def test_a_troll_pushes_a_man_aside():
    fight = Fight(red=troll("4,3"), blue=man("5,3", E))
    Desk(fight.match).click("4,3", "5,3", "Push aside")
    assert fight.where("red") == "5,3"


def test_a_retreat_is_forced_and_followed():
    fight = (
        Fight(red=man("2,3", hurt=("blue",)), blue=NEAR).calls("red").happen(ev.PhaseBegan("red", "retreat"))
    )
    fight.skirmish.change("red", hurt=("blue",))
    Desk(fight.match).click("4,3", "Push and follow", "4,3")
    assert (fight.where("red"), fight.where("blue")) == ("3,3", "4,3")


def conjured(spell):
    fight = Fight(red=wizard("2,3", dx=30), blue=FAR, red_two=man("8,3")).calls("red")
    desk = Desk(fight.match)
    assert spell not in desk.buttons
    desk.click("Open the spell book")
    assert desk.dialog == "Blue, look away"
    desk.click("They are not looking", spell, "4,3", "Cast")
    assert desk.dialog == "Both may look"
    desk.click("OK")
    assert "conjured" in happened(fight)
    return desk


@pytest.mark.parametrize("pointing_at", ["2,3", "4,3"])
def test_two_people_see_the_same_screen_whichever_spell_brought_the_wolf(pointing_at):
    screens = set()
    for spell in ("Summon wolf", "Image", "Illusion"):
        desk = conjured(spell)
        for _ in range(2):
            desk.point(desk.where(pointing_at))
        screens.add(pygame.image.tobytes(desk.surface, "RGB"))
    assert len(screens) == 1


def test_one_person_needs_no_curtain_and_sees_their_own_secrets():
    fight = Fight(red=wizard("2,3", dx=30), blue=FAR, red_two=man("8,3")).calls("red")
    desk = Desk(fight.match, ALONE)
    desk.click("Illusion", "4,3", "Cast")
    shown = desk.screen.shown
    assert desk.dialog is None
    assert shown.is_under(shown["conjured:1"], "illusion")


def test_a_foe_on_the_bridge_makes_breaking_it_the_obvious_action():
    fight = Fight(board(". . = = . . ."), red=wizard("1,0"), blue=man("2,0", W)).calls("red")
    Desk(fight.match, ALONE).key("return")
    assert "bridge_smitten" in happened(fight)


def test_changing_who_plays_a_side_lifts_the_curtain():
    desk = Desk(Fight(red=wizard("2,3"), blue=wizard("9,3", W)).calls("red").match)
    desk.click("Open the spell book", "They are not looking")
    desk.click("Menu", "Red: Captain", "Red: Person", "Resume")
    assert desk.screen.shown["red"].spells == desk.screen.shown["blue"].spells == ()
