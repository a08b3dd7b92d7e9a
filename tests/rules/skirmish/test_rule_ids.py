"""Refusals and odds factors with similar words each lead to their own rule."""

import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.manual.markdown import locate
from game.rules.refusals import Refusal
from game.rules.skirmish import actions as do
from game.rules.skirmish.figure_design import Design
from game.rules.skirmish.line_up import with_line_up
from game.rules.skirmish.rules import RULES
from tests.rules.skirmish.fight import E, Fight, W, board, man, wizard


def heading(cited):
    return locate(cited.rule).heading


def test_a_hidden_target_leads_to_the_rule_of_what_was_tried():
    fight = Fight(board(". O . ."), red=wizard("0,0"), blue=man("3,0", W)).calls("red")
    refusals = [
        fight.why_not(do.Cast, "red", "fist", "blue"),
        fight.why_not(do.Cast, "red", "blur", "blue"),
        fight.why_not(do.Disbelieve, "red", "blue"),
    ]
    assert set(refusals) == {"Something solid hides Blue."}
    assert list(map(heading, refusals)) == ["Missiles", "Spells in detail", "Illusions and secrets"]


def test_a_bad_step_leads_to_disengaging_or_to_breaking_free():
    afoot = Fight(red=man("2,3"), blue=man("3,3", W)).calls("red")
    pile = Fight(red=man("2,3", E, "", posture="prone"), blue=man("2,3", W, "", posture="prone")).calls("red")
    refusals = [afoot.why_not(do.Disengage, "red", "9,3"), pile.why_not(do.BreakFree, "red", "9,3")]
    assert set(refusals) == {"That is not an empty hex beside it."}
    assert list(map(heading, refusals)) == ["Limits on options", "Hand-to-hand"]


def test_each_factor_of_a_blow_leads_to_its_own_rule():
    red, blue = man("2,3", armour="mail", is_shaken=True), man("3,3", E, armour="mail")
    factors = Fight(red=red, blue=blue).calls("red").odds(do.Strike, "red", "blue").factors
    assert {factor.cause: factor.rule for factor in factors} == {
        "DX": "skirmish-dx-rolls",
        "Mail": "skirmish-dx-rolls",
        "Shaken by wounds": "skirmish-shaken",
        "From the rear": "skirmish-flanking",
        "Broadsword": "skirmish-damage",
        "Target’s mail": "skirmish-armour",
        "Expected damage": "skirmish-expected-damage",
    }


def test_from_the_rear_leads_to_grappling_in_a_grapple():
    odds = Fight(red=man("2,3"), blue=man("3,3", E)).calls("red").odds(do.Grapple, "red", "blue")
    assert (odds.factors[0].cause, heading(odds.factors[0])) == ("From the rear", "Hand-to-hand")


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"dx": 20}, "skirmish-points"),
        ({"weapons": ("battleaxe",)}, "skirmish-weapon-st"),
        ({"weapons": ("laser",)}, "skirmish-equipment"),
        ({"spells": ("laser",)}, "skirmish-spell-lists"),
    ],
)
def test_a_refused_line_up_keeps_the_rule_of_its_fault(changes, rule):
    design = replace(Design(name="Hero", st=12, dx=12, iq=8), **changes)
    with pytest.raises(Refusal) as refused:
        with_line_up(load_scenario("arena"), "west", [design])
    assert refused.value.reason.rule == rule


def test_every_phase_has_a_rule():
    assert {phase: locate(rule).heading for phase, rule in RULES.decision_rules.items()} == {
        "start": "The turn",
        "initiative": "The turn",
        "move": "Moving",
        "review": "Holding an option",
        "act": "The turn",
        "retreat": "Forced retreats",
    }
