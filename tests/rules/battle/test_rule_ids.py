"""Words that look alike lead to their own rules."""

from game.api import Climb, Fire, Melee, Move
from tests.rules.battle.field import WALL, Field, put

DEFENDERS = {"man": put("axemen", "2,3")}


def rules_of(odds):
    return {": ".join(factor): factor.rule for factor in odds.factors}


def test_armour_leads_to_fire_in_a_volley_and_to_melee_in_an_assault():
    volley = Field(WALL, {"a": put("orc-archers", "2,2")}, DEFENDERS, phase="fire").odds(Fire, "a", "2,3")
    assert rules_of(volley) == {
        "Orc archers: fire 2": "battle-fire",
        "Axemen: armour 2": "battle-fire",
        "Cover behind the parapet: armour +1": "battle-cover",
    }
    field = Field(WALL, {"a": put("orcs", "2,2")}, DEFENDERS, phase="melee", ladders=["2,2 2,3"])
    assert rules_of(field.odds(Melee, "a", "2,3")) == {
        "Orcs, by ladder: attack 4": "manning-a-ladder",
        "Axemen: armour 2": "battle-melee",
        "Behind the parapet: armour +1": "battle-parapet",
    }


def test_an_empty_target_leads_to_the_rule_of_the_attack_that_was_tried():
    red = {"a": put("orc-archers", "2,1")}
    shot = Field(WALL, red, DEFENDERS, phase="fire").why_not(Fire, "a", "3,1")
    blow = Field(WALL, red, DEFENDERS, phase="melee").why_not(Melee, "a", "3,1")
    assert (shot, shot.rule, blow.rule) == (blow, "battle-fire", "battle-melee")


def test_a_disrupted_unit_is_refused_by_the_rule_that_stops_it():
    field = Field(WALL, {"a": put("orcs", "1,2", disrupted_until=9)}, DEFENDERS, ladders=["1,2 1,3"])
    assert field.why_not(Move, "a", "1,1").rule == "battle-disruption"
    assert field.why_not(Climb, "a", "1,3").rule == "carrying-a-ladder"
