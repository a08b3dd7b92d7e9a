"""Seeded games of every scenario pass the harness, and the harness catches planted faults."""

from collections import Counter

import pytest
from msgspec.structs import replace

from game.ai.levels import computer
from game.content.scenario_files import scenario_files
from game.content.scenarios import load_scenario
from game.rules.battle.movement import Move
from game.rules.battle.position import Battle
from game.rules.battle.rules import BattleRules
from game.rules.expedition.actions import GiveBattle
from game.rules.hexes import Hex
from game.rules.match import Match
from game.rules.refusals import Refusal
from game.rules.registry import rule_set_names
from game.rules.skirmish.events import magic
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rules import SkirmishRules
from tests import harness
from tests.harness import EagerPlayer, Fault, Trial, masquerade, players_for, siege

SIEGE_WORK = {
    "ladders": {"ladder_raised", "ladder_climbed", "ladder_pushed"},
    "gates": {"gate_battered"},
    "culvert": {"tunnel_entered", "culvert_undermined"},
}


LONGEST = "minas-tirith"  # `python -m tests.harness` plays it out


def test_the_longest_siege_opens_under_audit():
    counts = Trial(load_scenario(LONGEST), 1, EagerPlayer, audit_every=15).run(stop_after=700)
    assert {"catapult_shot", "gate_shored", "ladder_raised"} <= counts.keys()


@pytest.mark.parametrize("id", sorted(scenario_files().keys() - {LONGEST}))
def test_every_bundled_scenario_plays_to_its_end(id):
    scenario = load_scenario(id)
    for player in players_for(scenario):
        trial = Trial(scenario, 1, player, audit_every=15, save_every=500)
        counts = trial.run()
        assert trial.match.outcome
        assert {rules[-1] for rules in trial.saved_in} >= set(rule_set_names()) & counts.keys()
    if id == "helms-deep":
        assert [work for work, kinds in SIEGE_WORK.items() if not kinds & counts.keys()] == []


class Challenger:
    """Follows the captain, but fights on the diagram whenever it can."""

    def __init__(self, seed):
        self.captain = computer("captain", seed)

    def choose(self, view):
        return self.captain.choose(view) if view.why_not(GiveBattle()) else GiveBattle()


def test_a_campaign_is_saved_and_loaded_inside_the_fights_of_its_expedition():
    balin = load_scenario("balins-expedition")
    part = replace(balin.parts[2], carries=(), routes=())
    halls = replace(balin, parts=(part,), works=(), endings=balin.endings[-1:])
    saved_in = Counter()
    for seed in range(3):
        trial = Trial(halls, seed, Challenger, audit_every=40)
        trial.run()
        saved_in += trial.saved_in
    assert {("campaign", "expedition"), ("campaign", "expedition", "stances")} <= saved_in.keys()


def test_a_small_siege_brings_out_all_siege_work_under_a_full_audit():
    counts = Counter()
    for seed in range(8):
        counts += Trial(siege(), seed, EagerPlayer, save_every=50).run()
    for seed in range(3):
        counts += Trial(siege(), seed, save_every=100).run()
    outcomes = {
        "ladder_thrown_down",
        "ladder_taken",
        "gate_breached",
        "culvert_collapsed",
        "culvert_breached",
    }
    assert outcomes.union(*SIEGE_WORK.values()) <= counts.keys()


def test_a_skirmish_under_a_full_audit():
    for player in players_for(arena := load_scenario("arena")):
        Trial(arena, 2, player, save_every=100).run(stop_after=250)


@pytest.mark.parametrize("spell", ["illusion", "image"])
def test_a_false_wolf_cannot_be_told_from_a_real_one(spell):
    assert sum(masquerade(seed, (spell, "summon-wolf")) for seed in range(4)) > 50


# Planted faults


def fails(words, rules=None, **limits):
    with pytest.raises(Fault, match=words):
        for seed in range(3):
            Trial(siege(), seed, rules=rules, save_every=20).run(**limits)


def test_it_names_the_game_that_crashed():
    class Crashing(BattleRules):
        def resolve(self, position, action, dice):
            raise KeyError("planted")

    with pytest.raises(KeyError) as crash:
        Trial(siege(), 5, rules=Crashing()).run()
    assert crash.value.__notes__ == ["field, seed 5, after 0 actions"]


def test_it_finds_a_dead_end():
    class Stuck(BattleRules):
        def actions(self, position, actor):
            return []

    fails("a dead end", Stuck())


def test_it_finds_an_actor_with_no_action():
    class Idle(BattleRules):
        def actors(self, position):
            return ["nobody"]

    fails("has no action", Idle())


def test_it_finds_a_listed_action_that_is_refused():
    class Boastful(BattleRules):
        def actions(self, position, actor):
            return [*super().actions(position, actor), Move(("r0",), Hex(99, 99))]

    fails("is refused", Boastful())


def test_it_finds_an_endless_game():
    class Stalling(BattleRules):
        def resolve(self, position, action, dice):
            return iter(())

    fails("endless", Stalling(), endless_after=8)


def test_it_finds_an_illegal_stack(monkeypatch):
    monkeypatch.setattr(Battle, "stacking_fault", lambda *_: None)
    fails("an illegal stack")


def test_it_finds_a_refusal_that_changes_something(monkeypatch):
    play = Match.play

    def leaky(match, action):
        try:
            return play(match, action)
        except Refusal:
            match.dice.roll()
            raise

    monkeypatch.setattr(Match, "play", leaky)
    fails("changed something")


def test_it_finds_undo_left_open_after_a_roll(monkeypatch):
    monkeypatch.setattr(Match, "_close_undo", lambda *_: None)
    fails("undo is open")


def test_it_finds_an_undo_that_does_not_restore(monkeypatch):
    monkeypatch.setattr(
        Match, "undo", lambda match: (setattr(match, "undoable", match.undoable - 1), match.history.pop())
    )
    fails("undo does not restore")


def test_it_finds_a_stale_cache(monkeypatch):
    monkeypatch.setattr(Battle, "_drop_cache", lambda *_: None)
    fails("cache .* is stale")


def test_it_finds_a_save_that_comes_back_changed(monkeypatch):
    load = harness.through_a_save

    def forgetful(match):
        twin = load(match)
        twin.dice.rolled += 1
        return twin

    monkeypatch.setattr(harness, "through_a_save", forgetful)
    fails("does not come back equal")


def test_it_finds_a_save_that_goes_on_differently():
    class Unsaved(BattleRules):
        def resolve(self, position, action, dice):
            return iter(()) if isinstance(action, Move) else super().resolve(position, action, dice)

    fails("goes on differently", Unsaved())


# Planted leaks


def leaks(words, rules=None):
    with pytest.raises(Fault, match=words):
        for seed in range(4):
            masquerade(seed, ("illusion", "summon-wolf"), rules)


def test_it_finds_a_secret_in_the_view():
    class Bare(SkirmishRules):
        def view(self, position, side):
            return position

    leaks("shows in the view", Bare())


def test_it_finds_upkeep_that_shows_as_an_event(monkeypatch):
    monkeypatch.setattr(magic.Tired, "seen_by", lambda event, side: replace(event, st=0))
    leaks("shows in the events")


def test_it_finds_legal_actions_that_give_a_secret_away():
    class Telling(SkirmishRules):
        def view(self, position, side):
            seen = super().view(position, side)
            seen.is_real = any(
                enchantment.spell == "summon-wolf" for enchantment in position.state.enchantments
            )
            return seen

        def actors(self, position):
            return super().actors(position) * (1 + position.is_real)

    leaks("shows in the legal actions", Telling())


def test_it_finds_events_that_do_not_lead_to_the_view():
    class Blind(SkirmishRules):
        def events_seen_by(self, events, side):
            return tuple(event for event in super().events_seen_by(events, side) if event.kind != "moved")

    with pytest.raises(Fault, match="does not lead to their view"):
        Trial(load_scenario("arena"), 0, rules=Blind()).run()


def test_it_finds_a_stale_cache_in_a_skirmish(monkeypatch):
    def change(skirmish, id, **fields):
        skirmish.state.figures[id] = replace(skirmish[id], **fields)

    monkeypatch.setattr(Skirmish, "change", change)
    with pytest.raises(Fault, match="is stale"):
        Trial(load_scenario("arena"), 0).run()
