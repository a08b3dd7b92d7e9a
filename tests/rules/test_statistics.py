"""The losses and luck that are counted from a game's history."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest

from game.content.scenarios import load_scenario
from game.rules.battle import statistics
from game.rules.battle.melee import Melee
from game.rules.battle.victory import losses
from game.rules.expedition import actions as expedition
from game.rules.expedition.statistics import TESTS_PASSED
from game.rules.luck import HITS, luck, one_die
from game.rules.skirmish import statistics as skirmish
from game.rules.skirmish.actions import Strike
from game.rules.stances import actions as do
from game.rules.stances import rolls
from game.rules.stances import statistics as stances
from game.rules.statistics import statistics_of
from game.saves.format import read_game
from game.simulation import Series, play_out
from tests.rules.battle.field import OPEN, Field, put
from tests.rules.expedition.positions import ExpeditionGame, at
from tests.rules.skirmish.fight import HIT, MISS, E, Fight, W, man
from tests.rules.stances.ring import Ring, hero
from tests.saves.released import RELEASED

PARTS_BEGUN = {"balins-expedition-at-counsel": 3, "balins-expedition-diagram-at-stances": 2}


@cache
def played(name, seed):
    return play_out(Series(load_scenario(name), ("recruit", "recruit")), seed)[0]


def luck_of(match, side, measure):
    [part] = statistics_of(match)
    return part.luck(side, measure)


def test_how_unusual_a_total_is_agrees_with_counting_every_way():
    dice = [(0, 0, 1, 1, 4, 9), (-2, 0, 0, 0.5, 0.5, 3), (1, 2, 3, 4, 5, 6)]
    found = luck(one_die("red", HITS, 5, faces) for faces in dice)
    totals = [sum(faces) for faces in product(*dice)]
    assert (found.gave, found.expected) == (9.5, pytest.approx(sum(totals) / 216))
    assert found.worse == pytest.approx(sum(total < 9.5 for total in totals) / 216)
    assert found.better == pytest.approx(sum(total > 9.5 for total in totals) / 216)


def melee(die):
    red = {"orc": put("orcs", "2,2", attack=8, armour=2), "spare": put("orcs", "0,0")}
    blue = {"man": put("spearmen", "2,3", attack=4, armour=2), "other": put("spearmen", "9,6")}
    field = Field(OPEN, red, blue, phase="melee")
    field.do(Melee, "orc", "2,3", die=die)
    return field.match


def test_a_battle_counts_harm_in_points():
    """At 4-1 on a lone unit worth 6, three faces disrupt it and three destroy it."""
    good, bad = (luck_of(melee(die), "red", statistics.HARM) for die in (6, 1))
    assert (good.gave, bad.gave, good.expected) == (6, 3, pytest.approx(4.5))
    assert (good.worse, good.better, bad.worse, bad.better) == (0.5, 0, 0, 0.5)
    assert statistics_of(melee(6))[0].lost("blue")[-1] == 6


def test_a_repulse_counts_against_the_attacker():
    red, blue = put("orcs", "2,2", attack=2, armour=2), put("spearmen", "2,3", armour=2)
    field = Field(OPEN, {"orc": red}, {"man": blue}, phase="melee")
    field.do(Melee, "orc", "2,3", die=1)
    assert luck_of(field.match, "red", statistics.HARM).gave == -2


@pytest.mark.parametrize(("dice", "is_lucky"), [((*HIT, 6, 6), True), (MISS, False)])
def test_a_skirmish_counts_hits_and_damage(dice, is_lucky):
    fight = Fight(red=man("2,3", E, dx=10), blue=man("3,3", W, st=20)).calls("red")
    fight.do(Strike, "red", "blue", dice=dice)
    hits, damage = (luck_of(fight.match, "red", measure) for measure in (HITS, skirmish.DAMAGE))
    assert (hits.gave, hits.expected) == (is_lucky, 0.5)
    assert damage.rarity == pytest.approx(1 / 36 if is_lucky else 1)
    assert statistics_of(fight.match)[0].lost("blue")[-1] == 12 * is_lucky


@pytest.mark.parametrize("changes", [{}, {"shadow": 9}, {"endurance": 1, "fatigue": 9}])
def test_stance_combat_expects_what_its_odds_promised(changes):
    ring = Ring([hero("a", **changes)], "x").join()
    ring.state.is_afraid = True
    ring.match.opening, ring.match.history = ring.fight.copy(), []
    promised = rolls.chance(ring.pool("a", "x"))
    ring.play(do.Attack("a", "x"), 9, 9, 5, 5, 5)
    found = luck_of(ring.match, ring.fight.scenario.players, HITS)
    assert (found.gave, found.expected) == (1, pytest.approx(promised))
    assert not luck_of(ring.match, ring.fight.scenario.loremaster, stances.ARMOUR).rolls


def test_a_clear_road_is_lucky():
    delve = ExpeditionGame(0)
    delve.play(expedition.Hasten(at(3)), 6)
    found = luck_of(delve.match, delve.scenario.company, TESTS_PASSED)
    assert (found.gave, found.expected) == (1, pytest.approx(1 - Fraction(len(delve.scenario.hazards), 6)))


@pytest.mark.parametrize(
    ("name", "games"), [("deeping-wall", 4), ("arena", 6), ("second-hall", 6), ("long-dark", 3)]
)
def test_over_many_games_the_mean_luck_is_near_zero(name, games):
    parts = [part for seed in range(games) for part in statistics_of(played(name, seed))]
    rolls = [roll for part in parts for roll in part.rolls]
    assert len(rolls) > 100
    for measure in {roll.measure for roll in rolls}:
        made = [roll for roll in rolls if roll.measure == measure]
        variance = sum(
            chance * (amount - roll.expected) ** 2 for roll in made for amount, chance in roll.chances
        )
        assert abs(sum(roll.gave - roll.expected for roll in made)) <= 3 * sqrt(variance), measure.name


def test_a_battle_loses_what_its_score_says():
    match = played("deeping-wall", 0)
    [part] = statistics_of(match)
    assert len(part.losses) == match.position.state.turn + 1
    for side in match.scenario.sides:
        assert part.lost(side.id)[-1] == losses(match.position, side.id)


def test_a_campaign_is_told_part_by_part():
    match = played("balins-expedition", 0)
    parts = statistics_of(match)
    assert len(parts) == len(match.position.state.results) > 1
    assert [part.title for part in parts] == [part.title for part in match.position.parts_begun]
    assert len({part.tally for part in parts}) > 1
    assert all(roll.measure in part.tally.measures for part in parts for roll in part.rolls)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_save_is_reckoned(path):
    match = read_game(path).match
    parts = statistics_of(match)
    assert len(parts) == PARTS_BEGUN.get(path.stem, 1)
    for part in parts:
        assert bool(part.rolls) == bool(match.dice.rolled)
        assert all(roll.ways[roll.gave] for roll in part.rolls)


@pytest.mark.parametrize("name", ["deeping-wall", "arena"])
def test_every_line_of_the_chronicle_that_has_a_place_gives_it(name):
    for seed in range(3):
        match = played(name, seed)
        *entries, _ending = match.chronicle(match.scenario.sides[0].id)
        placeless = {entry.id for entry in match.scenario.story if entry.trigger in ("turn", "losses")}
        entries = [entry for entry in entries if not (entry.story and entry.story.id in placeless)]
        unplaced = [entry.text for entry in entries if not (entry.hex or entry.is_heading)]
        assert not [text for text in unplaced if "initiative" not in text and text != "Dawn came."]


def test_an_expeditions_lines_have_places_that_their_reader_knows():
    match = played("long-dark", 0)
    company, shadow = (match.chronicle(side.id)[:-1] for side in match.scenario.sides)
    assert not [
        entry for entry in company + shadow if not (entry.hex or entry.is_heading or "Drum" in entry.text)
    ]
    meetings = {entry.hex for entry in shadow if "sides met" in entry.text}
    assert {entry.hex for entry in shadow if "They fought" in entry.text} <= meetings != set()
