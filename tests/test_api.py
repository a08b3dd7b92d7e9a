import re
from pathlib import Path

import pytest

from game import api

MANUAL = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_manuals_bot_plays_a_game_to_its_end(tmp_path, monkeypatch, capsys):
    [bot] = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(bot, {})
    match = api.load(tmp_path / "bot.json")
    assert match.outcome.reason in capsys.readouterr().out
    assert any(event.kind == "fired" for step in match.history for event in step)


@pytest.mark.parametrize("name", api.__all__)
def test_every_public_name_is_in_the_manual(name):
    assert re.search(rf"`{name}\b", MANUAL)


def test_a_view_cannot_change_the_match():
    match = api.new_game("deeping-wall")
    before = len(match.view().state.units)
    match.view().state.units.clear()
    assert len(match.view().state.units) == before > 0


def test_an_illegal_action_is_refused_in_words():
    with pytest.raises(api.Refusal, match="no unit 'nobody'"):
        api.new_game("deeping-wall").play(api.Deploy(("nobody",), api.Hex(0, 0)))


@pytest.mark.parametrize("scenario", ["great-gate", "minas-tirith", "helms-deep", "azanulbizar"])
def test_a_bot_that_knows_no_ability_finishes_a_battle_that_has_them(scenario):
    match, decisions = api.new_game(scenario, seed=1), set()
    while match.decision:
        view = match.view()
        decisions.add(view.decision.name)
        if view.why_not(action := api.EndPhase()):
            listed = (action for actor in (None, *view.actors()) for action in view.actions(actor))
            action = next(action for action in listed if isinstance(action, api.Melee | api.Advance))
        match.play(action)
    assert decisions <= {"setup", "fire", "move", "melee", "advance"}
