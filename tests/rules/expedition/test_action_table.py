from game.rules.expedition import action_table
from game.rules.expedition import actions as do
from game.rules.rule_set import Action
from tests.rules.expedition.positions import RULES, ExpeditionGame


class Howl(Action, frozen=True):
    band: str


def test_every_action_has_a_row():
    actions = {kind for kind in vars(do).values() if isinstance(kind, type) and issubclass(kind, Action)}
    assert set(RULES.action_types) == actions - {Action, do.PaceAction, do.Journey}


def test_a_new_row_makes_its_piece_an_actor(monkeypatch):
    game = ExpeditionGame(0, ("watcher", 20), phase="shadow")
    assert RULES.actors(game.position) == []
    row = action_table.Row(Howl, "hunt", lambda *_: (), piece_actions=lambda position, band: [Howl(band)])
    monkeypatch.setitem(action_table._ROWS_AT, "hunt", [*action_table._ROWS_AT["hunt"], row])
    assert RULES.actors(game.position) == ["b1"]
    assert RULES.actions(game.position, "b1") == [Howl("b1")]
