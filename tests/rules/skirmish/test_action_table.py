"""The action table is the one list of actions, and a new row needs no other edit in the rules."""

from game.rules.rule_set import Action
from game.rules.skirmish import action_table
from game.rules.skirmish import actions as do
from game.rules.skirmish.rules import RULES
from tests.rules.skirmish.fight import Fight, W, man


def test_every_action_has_a_row():
    defined = {kind for kind in vars(do).values() if isinstance(kind, type) and issubclass(kind, Action)}
    assert set(RULES.action_types) == defined - {Action, do.FigureAction}


def test_a_new_row_is_listed_and_makes_its_figure_an_actor(monkeypatch):
    class Shout(do.FigureAction, frozen=True):
        pass

    fight = Fight(red=man("2,3"), blue=man("9,3", W))
    fight.do(do.Move, "red", "3,3")
    assert "red" not in fight.match.view().actors()

    row = action_table.Row(lambda skirmish, figure: [Shout(figure.id)], phases=("move",))
    monkeypatch.setitem(action_table.ACTIONS, Shout, row)
    monkeypatch.setitem(action_table._OTHER_ROWS["move"], Shout, row)
    assert "red" in RULES.actors(fight.skirmish)
    assert Shout("red") in RULES.actions(fight.skirmish, "red")
    assert fight.do(Shout, "red") == ()
