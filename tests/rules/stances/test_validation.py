import pytest
from msgspec.structs import replace

from game.rules.stances.position import Blow
from tests.rules.stances.ring import RULES, Ring, foe, hero, scenario


def setting(**changes):
    return lambda fight: [setattr(fight.state, name, value) for name, value in changes.items()]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda fight: fight.change("a", endurance=99), "impossible figures"),
        (lambda fight: fight.change("a", endurance=0), "cannot be fighting"),
        (lambda fight: fight.change("x", hate=-1), "impossible figures"),
        (lambda fight: fight.change("x", rank=6), "not those of the scenario"),
        (lambda fight: fight.change("x", fate="dead"), "both fighting"),
        (lambda fight: fight.state.footing.pop("x"), "disagree"),
        (lambda fight: fight.change_footing("a", actions=2), "actions left"),
        (lambda fight: fight.change_footing("a", aim=500), "bonuses"),
        (lambda fight: fight.change_footing("a", held_by="y"), "held by nobody"),
        (lambda fight: fight.change_footing("a", stance="rearward"), "out of each other"),
        (setting(engagements=(("a", "q"),)), "both fighting"),
        (setting(turn=13), "count of rounds"),
        (setting(blow=Blow("a", 3, "foes")), "actions left"),
        (setting(volleys=1), "nobody can play on"),
        (setting(side="elves"), "actions left"),
    ],
)
def test_an_impossible_state_is_refused(spoil, cause):
    fight = Ring("ab", "xy").join().fight.copy()
    spoil(fight)
    with pytest.raises(ValueError, match=cause):
        RULES.restore(fight.scenario, fight.state)


@pytest.mark.parametrize(
    ("heroes", "foes", "cause"),
    [
        ("aa", "x", "listed twice"),
        ("a", "a", "listed twice"),
        ("a", "", "1 to 14 foes"),
        ([hero("a", rank=40)], "x", "impossible figures"),
        (["a", hero("b", fate="fled")], [foe("x")], "begins out of the fight"),
    ],
)
def test_an_impossible_scenario_is_refused(heroes, foes, cause):
    setup = scenario(heroes, foes)
    with pytest.raises(ValueError, match=cause):
        RULES.restore(setup, RULES.opening(setup).state)


def test_a_handicap_takes_endurance_from_one_side():
    setup = scenario("a", "x")
    assert RULES.with_handicap(setup, "heroes", 50) == replace(setup, heroes=(hero("a", endurance=13),))
    assert RULES.with_handicap(setup, "lore", 100) == replace(setup, foes=(foe("x", endurance=1),))
