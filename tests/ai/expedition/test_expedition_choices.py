import pytest
from msgspec.structs import replace

from game.ai.levels import LEVELS, advise, computer
from game.rules.expedition import actions as do
from game.rules.expedition.places import Effect, Encounter
from game.rules.expedition.position import Trace
from tests.harness import Trial
from tests.rules.expedition import invariants
from tests.rules.expedition.positions import ExpeditionGame, at, halls, long_dark, with_hall


def choice(game):
    action, reason, _ = advise(game.match.view(), 0)
    assert reason.endswith(".") and not game.match.view().why_not(action)
    return action


def test_it_takes_the_way_out():
    assert choice(ExpeditionGame(21)) == do.Hasten(at(24))


def test_it_creeps_with_light_to_spare_and_marches_when_time_is_short():
    assert choice(ExpeditionGame(2, party={"light": 30})) == do.Creep(at(4))
    assert choice(ExpeditionGame(2, party={"light": 30}, turn=25)) == do.Hasten(at(6))


def test_it_runs_from_a_troll_behind():
    assert choice(ExpeditionGame(5, ("troll", 3), party={"light": 30})) == do.Hasten(at(9))


def test_it_searches_for_arms_and_sleeps_in_a_haven_when_hurt():
    arms = with_hall(search=Encounter(title="Arms", gain=Effect(treasure="dwarf-steel")))
    assert choice(ExpeditionGame(8, scenario=arms)) == do.Search()
    heroes = tuple(replace(hero, endurance=6) for hero in long_dark().heroes)
    assert (
        choice(ExpeditionGame(8, scenario=with_hall(traits=("haven",)), party={"heroes": heroes}))
        == do.Rest()
    )


def test_it_will_not_fight_the_balrog_on_the_diagram():
    game = ExpeditionGame(5, ("balrog", 8))
    game.play(do.Creep(at(7)))
    assert choice(game) == do.SlipAway(at(9), spends_hope=True)


def test_the_shadow_musters_in_the_way_of_a_noise_and_strikes_what_it_sees():
    heard = {"coins": 14, "trail": (Trace(at(6), 1, "heard"),)}
    assert choice(ExpeditionGame(6, phase="shadow", drums=25, horde=heard)) == do.Muster("troll", "Lair")
    assert choice(ExpeditionGame(6, ("troll", 8), phase="shadow", horde={"coins": 0})) == do.Prowl(
        "b1", at(6)
    )


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_plays_a_whole_game_by_the_rules(level):
    scenario = halls() if level == "recruit" else long_dark()
    counts = Trial(scenario, 1, lambda seed: computer(level, seed), audit_every=10).run()
    assert counts["met"] and counts["ended"]


def test_a_fight_on_a_map_is_saved_and_goes_on():
    hex = at("Durin's Bridge")
    game = ExpeditionGame(hex, ("troll", long_dark().ground.exits[hex][-1]), phase="shadow")
    game.play(do.Prowl("b1", hex))
    trial = Trial(long_dark(), 1, invariants.MapFighter, audit_every=10, save_every=40)
    trial.match.opening = trial.match.position = game.position
    trial.run(stop_after=60)
    assert trial.saved_in["expedition", "skirmish"] > 1
