"""A campaign of format 1, whose parts follow in order and whose people do not grow."""

import pytest
from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.files import MAPS
from game.rules.campaign import carry_over, routes
from game.rules.campaign.position import Campaign, CampaignState, Choice
from game.rules.campaign.rules import CampaignRules
from game.rules.campaign.scenario import Condition
from tests.rules.campaign.forced import result


@pytest.fixture(scope="module")
def balin():
    return load_scenario(MAPS.parent / "tests/fixtures/scenarios/format-1/balins-expedition.toml")


def after(scenario, *results, chose=()):
    turn = min(len(results) + 1, len(scenario.parts))
    choices = tuple(Choice(*choice) for choice in chose)
    return Campaign(scenario, CampaignState(turn=turn, results=results, choices=choices))


def coming(campaign):
    return carry_over.next_game(campaign).scenario


def worth(battle, side):
    return sum(unit.worth for unit in battle.units if unit.side == side)


def test_winning_the_gate_gives_light_and_losing_it_wakes_the_deeps(balin):
    plain = balin.parts[1].scene.scenario
    won = coming(after(balin, result(held=("The First Hall",))))
    lost = coming(after(balin, result("orcs")))
    assert (won.light, won.drums) == (plain.light + 3, plain.drums)
    assert lost.drums == plain.drums + 4 and lost.light <= plain.light


def test_the_fallen_are_in_no_later_part(balin):
    results = [result(fallen=("Flói",)), result(fallen=("Frár",)), result()]
    assert "Flói" not in [hero.name for hero in coming(after(balin, *results[:1])).heroes]
    leaders = [unit.name for unit in coming(after(balin, *results[:2])).units if unit.is_leader]
    assert "Lóni" in leaders and "Frár" not in leaders
    figures = {figure.name for figure in coming(after(balin, *results)).figures}
    assert "Ori" in figures and not figures & {"Flói", "Frár"}


def test_the_gate_is_held_by_the_survivors(balin):
    whole, thinned = (coming(after(balin, result(losses=(lost, 0)), result("orcs"))) for lost in (0, 60))
    assert worth(whole, "dwarves") == worth(balin.parts[2].scene.scenario, "dwarves")
    assert 0.75 < worth(thinned, "dwarves") / worth(whole, "dwarves") < 0.9
    assert worth(thinned, "orcs") == worth(whole, "orcs")


def test_the_armouries_arm_the_dwarves_and_the_page_says_so(balin):
    plain, armed = (after(balin, result(), result("orcs", held=held)) for held in ((), ("The Armouries",)))
    gains = {
        (new.name, new.attack - old.attack)
        for old, new in zip(coming(plain).units, coming(armed).units, strict=True)
        if old != new
    }
    assert gains == {("Dwarf axes", 1), ("Dwarf spears", 1)}
    assert carry_over.carried_changes(plain) == []
    [carried] = carry_over.carried_changes(armed)
    assert (
        carry_over.change_words(balin, armed.part.scene, carried.change)
        == "Dwarf axes and Dwarf spears: attack +1."
    )


def test_mithril_reaches_the_last_room(balin):
    figures = coming(after(balin, result(), result(found=("Mithril",)), result("orcs"))).figures
    plain = balin.parts[3].scene.scenario.roster
    assert {(one.side, one.hide - plain[one.id].hide) for one in figures} == {("dwarves", 1), ("orcs", 0)}


def test_a_counsel_may_change_the_scenario(balin):
    results = [result()] * 3
    flight, stand = (
        coming(after(balin, *results, chose=[(4, "dwarves", label)]))
        for label in ("Clear the east door", "Stand by the tomb")
    )
    assert flight.side("dwarves").exit and not stand.side("dwarves").exit


def test_no_more_must_escape_than_are_left(balin):
    guards = [f"Dwarf axeman {number}" for number in (1, 2)]
    fallen = result(fallen=("Ori", "Óin", "Flói", "Frár", "Lóni", *guards))
    assert coming(after(balin, result(), fallen, result())).side("dwarves").must_escape == 5


def test_a_side_is_never_left_with_nobody(balin):
    assert coming(after(balin, result(fallen=balin.people))).heroes


def test_a_handicap_lasts_through_every_part(balin):
    weak = CampaignRules().with_handicap(balin, "dwarves", 30)
    assert worth(coming(after(weak)), "dwarves") < worth(coming(after(balin)), "dwarves")
    assert any(figure.wounds for figure in coming(after(weak, result(), result(), result("orcs"))).figures)


@pytest.mark.parametrize(
    ("winners", "counsel", "title"),
    [
        ("dddd", "Stand by the tomb", "Khazad-dûm Restored"),
        ("oddd", "Clear the east door", "The Book Comes Home"),
        ("dood", "Stand by the tomb", "A Remnant"),
        ("dddo", "Stand by the tomb", "Lords of an Empty House"),
        ("oood", "Clear the east door", "Beggars at Erebor"),
        ("odoo", "Clear the east door", "Drums in the Deep"),
        ("oooo", "Stand by the tomb", "Not a Word"),
    ],
)
def test_each_ending_can_be_reached(balin, winners, counsel, title):
    results = [result({"d": "dwarves", "o": "orcs"}[letter]) for letter in winners]
    assert routes.ending_reached(after(balin, *results, chose=[(4, "dwarves", counsel)])).title == title


def test_a_condition_needs_all_that_it_names_and_looks_only_at_its_part(balin):
    campaign = after(balin, result(fallen=("Flói",)), result("orcs", found=("Mithril",)))
    both = Condition(won_by="dwarves", found="Mithril", fallen="Flói")
    assert campaign.holds(both)
    assert not any(
        campaign.holds(replace(both, **fields)) for fields in ({"part": 1}, {"part": 2}, {"times": 2})
    )
