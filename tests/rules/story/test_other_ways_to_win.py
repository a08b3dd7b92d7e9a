from game.ai.battle.values import Values
from game.ai.battle.weights import FITTED
from game.ai.skirmish.values import worth
from game.content.scenarios import load_scenario
from game.rules.battle.combat_results import Destroyed
from game.rules.battle.entering_hexes import ObjectiveTaken
from game.rules.battle.turn import EndPhase
from game.rules.battle.victory import outcome_now, score
from game.rules.match import Match
from game.rules.registry import rules_for
from game.rules.skirmish.events import Lost
from game.rules.skirmish.victory import verdict
from tests.rules.story.authoring import event, played, written

CASTELLAN = ('name = "The castellan"', 'name = "The castellan"\nmust_survive = true')
HALL = ('id = "orcs"', 'id = "orcs"\nwins_by_taking = "the hall"')
TOWER = ('place = "The Tower"', 'place = "The Tower"\npoints_per_turn = 2')
CHIEF = ('type = "orc-chief"', 'type = "orc-chief"\nmust_survive = true')
PASSAGE = ('id = "travellers"', 'id = "travellers"\nwins_by_taking = "The passage"')


def begun(*arguments, **changes):
    scenario = load_scenario(written(*arguments, **changes))
    return Match.begin(rules_for(scenario), scenario, 1)


def test_a_battle_is_lost_with_one_who_must_survive(tmp_path):
    battle = begun(tmp_path, "battle", vital=CASTELLAN).position
    Destroyed(("leader-1",)).apply(battle)
    assert outcome_now(battle) is None
    Destroyed(("leader-2",)).apply(battle)
    assert outcome_now(battle).winner == "orcs"
    assert outcome_now(battle).reason == "The Garrison could not fight on without the castellan."


def test_a_battle_is_won_by_taking_a_place(tmp_path):
    battle = begun(tmp_path, "battle", aim=HALL).position
    ObjectiveTaken("The Gate", "orcs").apply(battle)
    assert outcome_now(battle) is None
    ObjectiveTaken("The Hall", "orcs").apply(battle)
    assert (outcome_now(battle).winner, outcome_now(battle).reason) == (
        "orcs",
        "The Besiegers took the Hall.",
    )


def test_a_place_pays_for_each_turn_that_it_is_held(tmp_path):
    match = begun(tmp_path, "battle", pay=TOWER)
    while not match.outcome:
        match.play(EndPhase())
    assert [score(match.position, side).earned for side in ("orcs", "men")] == [0, 2 * 8]
    assert match.outcome.reason.endswith("ahead by 36 points to 0.")


def test_a_skirmish_is_lost_with_one_who_must_survive(tmp_path):
    skirmish = begun(tmp_path, "skirmish", vital=CHIEF).position
    for id, winner in (("orc-1", None), ("orc-chief-1", "travellers")):
        Lost(id, skirmish[id].hex, "dead").apply(skirmish)
        assert (verdict(skirmish) and verdict(skirmish).winner) == winner


def test_a_skirmish_is_won_by_ending_a_turn_alone_in_a_place(tmp_path):
    skirmish = begun(tmp_path, "skirmish", aim=PASSAGE).position
    hex = skirmish["orc-1"].hex
    skirmish.remove("orc-1")
    skirmish.change("swordsman-1", hex=hex)
    assert verdict(skirmish, is_turn_over=True) is None
    for figure in skirmish.figures_of("orcs"):
        skirmish.remove(figure.id)
    assert verdict(skirmish) is None
    assert verdict(skirmish, is_turn_over=True).reason == "The Travellers took the passage."


def test_reinforcements_that_nobody_called_do_not_keep_a_side_fighting(tmp_path):
    skirmish = begun(tmp_path, "skirmish", event("a", "turn = 9", 'reinforcements = "Orc archer"')).position
    for figure in skirmish.figures_of("orcs"):
        skirmish.remove(figure.id)
    assert verdict(skirmish).winner == "travellers"


def test_the_computer_values_what_victory_turns_on(tmp_path):
    def values(battle):
        values = Values(battle, FITTED)
        hall, _, tower = map(values.objective, battle.scenario.objectives)
        return values.member(battle.state.units["leader-2"], False).value, hall, tower

    plain = values(begun(tmp_path, "battle").position)
    vital = values(begun(tmp_path, "battle", vital=CASTELLAN, aim=HALL, pay=TOWER).position)
    assert all(more > 2 * less for less, more in zip(plain, vital, strict=True))
    plain, vital = begun(tmp_path, "skirmish").position, begun(tmp_path, "skirmish", vital=CHIEF).position
    assert worth(vital, vital["orc-chief-1"]) > 2 * worth(plain, plain["orc-chief-1"])


def test_the_computer_makes_for_a_place_that_wins_a_skirmish(tmp_path):
    aim = ('id = "travellers"', 'id = "travellers"\nwins_by_taking = "The Door"')
    match = played(written(tmp_path, "skirmish", aim=aim), level="captain")
    assert match.outcome.reason == "The Travellers took the Door."
