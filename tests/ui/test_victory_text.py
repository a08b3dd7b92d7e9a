from game.rules.battle.turn import EndPhase
from game.ui.battle import text as battle_text
from game.ui.skirmish import text as skirmish_text
from tests.rules.story.authoring import event
from tests.rules.story.test_other_ways_to_win import CASTELLAN, CHIEF, HALL, PASSAGE, TOWER, begun


def test_a_battles_aims_and_score_show_every_way_to_win(tmp_path):
    story = event("gift", "turn = 1", 'points = { side = "orcs", amount = 3 }')
    match = begun(tmp_path, "battle", story, vital=CASTELLAN, aim=HALL, pay=TOWER)
    aims = battle_text.aims(match.scenario)
    assert "Taking the Hall wins for the Besiegers." in aims
    assert "the Garrison must keep the castellan alive." in aims and "the Tower 5 and 2 a turn" in aims
    while not match.outcome:
        match.play(EndPhase())
    rows = dict(row[:2] for row in battle_text.tallies(match.position))
    assert (rows["Points earned turn by turn"], rows["Points from the story"]) == (("0", "16"), ("3", "0"))
    assert rows["Total points"] == ("3", "36")


def test_a_skirmishs_aims_show_every_way_to_win(tmp_path):
    aims = skirmish_text.aims(begun(tmp_path, "skirmish", vital=CHIEF, aim=PASSAGE).scenario)
    assert "Taking the passage wins for the Travellers." in aims and "must keep Orc chief alive." in aims
