"""Words that look alike lead to their own rules in the manual."""

from typing import get_args

from game.manual import markdown
from game.rules.stances import actions as do
from game.rules.stances.position import Phase
from tests.rules.stances.ring import RULES, Ring, foe, hero


def heading(words):
    return markdown.locate(words.rule).heading


def test_having_no_action_left_leads_to_the_step_in_which_it_is_said():
    volley = Ring("ab", "x", volleys=1).play(do.Attack("a", "x", ranged=True))
    heroes = Ring("ab", "xy").join().play(do.Attack("a", "x"))
    foes = Ring("ab", "xy").join().until("foes").play(do.Attack("x", "a"))
    reasons = [volley.why_not(do.Attack("a", "x")), heroes.why_not(do.Flee("a")), foes.why_not(do.Flee("x"))]
    assert all(reason.endswith("has no action left.") for reason in reasons)
    assert [heading(reason) for reason in reasons] == ["Opening volleys", "Heroes act", "Foes act"]


def test_only_ranged_leads_to_volleys_or_to_rearward():
    volley = Ring("a", "x", volleys=1).why_not(do.Attack("a", "x"))
    ring = Ring("abc", "x").join(c="rearward").play(do.Attack("a", "x")).play(do.Attack("b", "x"))
    rear = ring.why_not(do.Attack("c", "x"))
    assert "only ranged" in volley and "only ranged" in rear
    assert (heading(volley), heading(rear)) == ("Opening volleys", "Stances")


def test_each_line_of_an_attack_s_odds_leads_to_its_own_rule():
    ring = Ring([hero("a", endurance=1)], [foe("x")]).join(a="forward")
    factors = ring.odds(do.Attack("a", "x", boost=True)).factors
    assert [(factor.cause, heading(factor)) for factor in factors] == [
        ("Sword", "Dice"),
        ("Strength 6, against Parry 0", "Attacks"),
        ("Forward", "Stances"),
        ("Hope spent", "Hope and Hate"),
        ("Weary", "Weary and Miserable"),
        ("If pierced: 2d against Injury 16", "Piercing blows and wounds"),
    ]
    skill = ring.odds(do.IntimidateFoes("a")).factors[1]
    assert (skill.cause, skill.rule) == ("Strength 6", "stance-target-number")


def test_every_decision_has_a_rule():
    assert set(RULES.decision_rules) == set(get_args(Phase))
    assert all(map(markdown.locate, RULES.decision_rules.values()))
