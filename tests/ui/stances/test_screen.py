from itertools import combinations

import pytest

from game.content.scenarios import load_scenario
from game.content.stances.fighters import roster
from game.rules.match import Match
from game.rules.stances import actions as do
from game.rules.stances.rolls import RUNE
from game.ui.stances.layout import lay_out, radius_of, ring_at
from tests.rules.stances.rare_events import with_a_dying_hero
from tests.rules.stances.ring import RULES, Ring, foe, hero
from tests.ui.desk import Desk

pytestmark = pytest.mark.usefixtures("unpainted")
GOING_ON = ("All attack", "Join battle", "Pair them off", "Place the rest", "Stand firm", "Roll", "Hold fire")


@pytest.mark.parametrize(("heroes", "foes"), [(1, 1), (1, 14), (3, 2), (6, 1), (6, 14)])
@pytest.mark.parametrize("stance", ["forward", "defensive"])
def test_heroes_stand_in_their_circles_with_their_foes_touching_and_nobody_hidden(heroes, foes, stance):
    fighters = roster().foes(["cave-troll"] + ["orc-soldier"] * (foes - 1))
    fight = Ring("abcdef"[:heroes], fighters).join(**dict.fromkeys("abcdef"[:heroes:2], stance)).fight
    places = lay_out(fight).places

    def gap(a, b):
        return places[a].distance_to(places[b]) - radius_of(fight, a) - radius_of(fight, b)

    assert all(ring_at(places[member.id]) == fight.stance(member.id) for member in fight.heroes)
    for enemy in fight.foes:
        gaps = [abs(gap(enemy.id, id)) for id in fight.opponents(enemy.id)]
        assert min(gaps) < 0.1 if gaps else ring_at(places[enemy.id]) == "back"
    assert min(gap(a, b) for a, b in combinations(places, 2)) > -4


def test_a_stance_is_taken_by_dragging_by_clicking_or_on_the_card_and_a_refusal_says_why():
    desk = Desk(Ring("abc", "x").match)
    desk.drag(desk.where("A"), desk.where("Forward"))
    desk.click("B", "Rearward", "C: Defensive")
    assert [desk.match.position.stance(id) for id in "abc"] == ["forward", "rearward", "defensive"]
    desk.click("A: Rearward")
    assert "two others" in desk.screen.toast.text


def test_the_loremaster_engages_by_dragging_or_clicking():
    desk = Desk(Ring("a", ["x", "y", foe("z", endurance=3)]).stand().match)
    desk.drag(desk.where("Z"), desk.where("A"))
    desk.click("Y", "A")
    desk.drag(desk.where("X"), desk.where("Standing back"))
    assert desk.match.position.opponents("a") == ["z", "y"] and desk.match.position.footing("x").stands_back


def test_a_first_click_on_a_target_shows_the_odds_and_a_second_rolls():
    desk = Desk(Ring("a", "xy").join().match)
    desk.click("Spend 1 Hope: +1d", "Icons: Fend", "Y")
    assert desk.screen.controller.proposal == do.Attack("a", "y", boost=True, icons="fend")
    desk.click("Y")
    assert (desk.match.history[-1][1].target, desk.match.position["a"].hope) == ("y", 4)


def test_special_actions_flight_and_knockback_are_on_buttons():
    ring = Ring([hero("a", endurance=3), "b", "c", "d"], "x").join(a="forward", c="defensive", d="rearward")
    desk = Desk(ring.match)
    desk.click("Intimidate", "Roll", "Rally", "Roll", "Protect", "B", "Roll", "Flee")
    desk.key("return")
    desk.match.dice.script = (9, 5, 5, 5, 5)
    desk.click("Roll", "Give ground")
    events = {event.kind: event for step in desk.match.history for event in step}
    assert {"intimidate", "rally", "fled", "gave_ground"} <= events.keys() and events["protect"].target == "b"


def test_clicking_a_hero_out_of_turn_is_refused_with_the_rule():
    controller = Desk(Ring("ab", "x").join(a="forward").match).screen.controller
    assert controller.click_result("b", None).refusal.rule == "stance-heroes-act"


def test_a_hint_is_followed_with_enter():
    desk = Desk(Ring("a", [foe("x", rank=0)]).match)
    desk.click("Hint")
    desk.until(lambda: desk.screen.advice)
    desk.frame()
    desk.key("return")
    assert desk.match.position.stance("a") == "forward"


@pytest.mark.parametrize(
    ("players", "choice"), [(("human", "captain"), "The Captains"), (("captain", "human"), "The Troll")]
)
def test_the_second_hall_is_played_to_its_end_in_a_few_clicks_a_round(players, choice):
    desk, clicks = Desk(Match.begin(RULES, load_scenario("second-hall"), 2), players), 0
    desk.click(choice)
    while not desk.match.outcome:
        desk.click(next(name for name in GOING_ON if name in desk.buttons))
        clicks += 1
    assert desk.dialog.startswith("Victory") and clicks <= 5 * desk.match.position.state.turn


def test_the_dying_are_tended_and_the_finished_fight_opens_again():
    ring = with_a_dying_hero()
    ring.match.dice.script = (RUNE,)
    Desk(ring.match).click("Roll")
    assert ring.fight["a"].fate == "down" and Desk(ring.match).dialog == "Victory for the Heroes"


def test_a_company_is_chosen_by_one_click_and_no_dead_button_suggests_a_second():
    desk = Desk(Match.begin(RULES, load_scenario("second-hall"), 0))
    assert "Choose" not in [hit_area.name for hit_area in desk.app.canvas.hit_areas]
    desk.click("The Captains")
    assert desk.match.decision.name == "warband"


def test_a_volley_can_be_held_while_an_attack_is_proposed():
    desk = Desk(Ring("a", "x", volleys=1).match)
    assert isinstance(desk.screen.controller.proposal, do.Attack)
    desk.click("Hold fire")
    assert (desk.match.position.state.side, desk.match.dice.rolled) == ("lore", 0)


def test_two_people_are_not_shown_the_company_until_the_warband_is_chosen():
    desk = Desk(Match.begin(RULES, load_scenario("second-hall"), 0), handover=True)
    assert "looks away" in desk.screen.prompt()
    desk.click("The Captains")
    assert not desk.screen.shown.heroes and not desk.screen.session.chronicle()
    desk.click("The Swarm")
    assert len(desk.screen.shown.heroes) == 4


def test_a_hint_shows_the_plan():
    desk = Desk(Ring("a", "x").match)
    desk.click("Hint")
    desk.until(lambda: desk.screen.advice)
    desk.frame()
    assert desk.screen.plan.intention.sentences[0].startswith("Bring down X") and "Plan" in desk.buttons
