import pytest
from msgspec.structs import replace

from game import api
from game.rules.expedition import actions as do
from game.rules.expedition import events as ev
from game.rules.expedition import turn
from game.rules.expedition.rules import ExpeditionRules
from tests.rules.expedition import invariants
from tests.rules.expedition.positions import RULES, ExpeditionGame, at, long_dark


class ShowsThePurse(ExpeditionRules):
    def own_view(self, position, side):
        seen = super().own_view(position, side)
        seen.state.horde = seen.state.horde or replace(position.horde, bands=())
        return seen


class ShowsTheTest(ExpeditionRules):
    def own_view(self, position, side):
        seen = super().own_view(position, side)
        seen.state.party = seen.state.party or replace(
            RULES.opening(long_dark()).party, tests=position.party.tests
        )
        return seen


class TellsOfMusters(ExpeditionRules):
    def own_events_seen_by(self, events, side):
        return (
            *super().own_events_seen_by(events, side),
            *(event for event in events if isinstance(event, ev.Mustered)),
        )


class HearsACreep(ExpeditionRules):
    def own_resolve(self, position, action, dice):
        if isinstance(action, do.Creep):
            yield ev.Heard(action.to)
        yield from super().own_resolve(position, action, dice)


class SkipsAnIdleShadow(ExpeditionRules):
    def own_resolve(self, position, action, dice):
        yield from super().own_resolve(position, action, dice)
        if position.state.phase == "shadow" and position.state.turn > 2 and not position.horde.bands:
            yield from turn.end_watch(position)


@pytest.mark.parametrize("hider", ["company", "shadow"])
def test_two_games_that_differ_only_in_a_secret_look_the_same(hider):
    results = [invariants.hide_and_seek(long_dark(), seed, hider) for seed in range(4)]
    assert [leak for leaks, _ in results for leak in leaks] == []
    assert sum(watches for _, watches in results) >= 30


@pytest.mark.parametrize(
    ("rules", "hider", "where"),
    [
        (ShowsThePurse(), "shadow", "view"),
        (TellsOfMusters(), "shadow", "events"),
        (TellsOfMusters(), "shadow", "chronicle"),
        (HearsACreep(), "company", "events"),
        (SkipsAnIdleShadow(), "shadow", "decision"),
    ],
)
def test_hide_and_seek_finds_a_planted_leak(rules, hider, where):
    leaks = (
        leak for seed in range(3) for leak in invariants.hide_and_seek(long_dark(), seed, hider, rules)[0]
    )
    assert any(f"in the {where} of" in leak for leak in leaks)


@pytest.mark.parametrize(("rules", "where"), [(ShowsThePurse(), "view"), (ShowsTheTest(), "decision")])
def test_the_harnesss_invariants_find_a_planted_leak(rules, where):
    position = ExpeditionGame(1, ("soldiers", 20)).position
    assert list(invariants.faults(position)) == []
    assert any(f"in the {where} of" in fault for fault in invariants.faults(position, rules))


def test_two_people_at_one_screen_see_neither_side():
    game = ExpeditionGame(1, ("soldiers", 20))
    game.play(do.Creep(at(3)))
    both = RULES.view(RULES.view(game.position, "company"), "shadow").state
    assert (both.party, both.horde) == (None, None)
    assert [entry.text for entry in game.match.chronicle("company", "shadow")] == ["Watch 1 · Drums 0"]


def test_a_move_that_finds_nothing_cannot_be_taken_back():
    game = ExpeditionGame(1, ("soldiers", 20), phase="shadow")
    game.play(do.Prowl("b1", at(18)))
    assert not game.match.undoable


def test_a_views_step_does_not_count_the_other_sides_hidden_orders(tmp_path):
    busy = api.new_game("long-dark", 5)
    while not (busy.decision.name == "hunt" and busy.view().actors()):
        busy.play(api.computer("captain").choose(busy.view()))
    idle, company, view = busy.copy(), busy.scenario.company, busy.view()
    busy.play(next(move for move in view.actions(view.actors()[0]) if is_unseen(busy, move, company)))
    api.save(busy, tmp_path / "busy.json")
    assert busy.view(company).step == api.load(tmp_path / "busy.json").view(company).step
    assert busy.view(company).step == idle.view(company).step
    assert busy.view(view.side).step == view.step + 1


def is_unseen(match, action, side):
    trial = match.copy()
    trial.play(action)
    return not trial.events_seen_by(trial.history[-1], side)
