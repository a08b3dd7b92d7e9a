import pkgutil
from importlib import import_module

import game.rules.battle
from game import api
from game.rules.battle import action_table
from game.rules.battle.reminders import phase_reminders
from game.rules.battle.rules import RULES
from game.rules.rule_set import Action, Event
from tests.rules.battle.field import OPEN, WALL, Field, put


def defined(base):
    """The subclasses that the rule set defines, bar the base classes and the campaign's wrappers."""
    names = {module.name for module in pkgutil.iter_modules(game.rules.battle.__path__)} - {
        "events",
        "nesting",
    }
    return {
        kind
        for module in (import_module(f"game.rules.battle.{name}") for name in names)
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, base) and kind.__module__ == module.__name__
    }


def test_every_action_has_a_row_and_a_public_name():
    assert defined(Action) == set(action_table.ACTIONS)
    assert [kind for kind in RULES.action_types if kind.__name__ not in api.__all__] == []


def test_every_event_can_be_saved_under_a_tag_of_its_own():
    assert defined(Event) == set(RULES.event_types)
    tags = [tag for kind in RULES.event_types for tag in kind.kinds()]
    assert len(set(tags)) == len(tags)
    assert all(tag.islower() for tag in tags), "a tag that is not given is the class's name"


def test_reminders_put_siege_work_first():
    red = {"ram": put("ram", "4,2"), "orc": put("orcs", "2,2")}
    field = Field(WALL, red, {"man": put("spearmen", "2,3")}, phase="melee", ladders=["2,2 2,3"])
    assert phase_reminders(field.battle) == ["a ram can strike the gate", "an attack is still possible"]


def test_only_a_climb_upwards_is_worth_a_reminder():
    def reminders(hex):
        field = Field(WALL, {"orc": put("orcs", hex)}, {"far": put("spearmen", "9,6")}, ladders=["2,2 2,3"])
        return phase_reminders(field.battle)

    assert (reminders("2,2"), reminders("2,3")) == (["a ladder can be climbed"], [])


def test_a_shot_that_no_die_can_make_tell_has_no_reminder():
    def reminders(**blue):
        field = Field(OPEN, {"bow": put("archers", "2,2")}, blue, phase="fire")
        assert action_table.can_act(field.battle)
        return phase_reminders(field.battle)

    man = put("spearmen", "2,3")
    assert reminders(man=man) == ["missile units can still shoot"]
    assert reminders(man=man, lord=put("leader", "2,3")) == []
    assert reminders(ram=put("ram", "2,3")) == []


def test_reinforcements_that_cannot_move_have_no_reminder():
    def reminders(**changes):
        field = Field(OPEN, {"orc": put("orcs", "2,2")}, {"far": put("spearmen", "9,6")})
        field.battle.change("orc", arrives=field.battle.state.turn, **changes)
        return phase_reminders(field.battle)

    assert (reminders(), reminders(disrupted_until=99)) == (["the reinforcements have not moved"], [])
