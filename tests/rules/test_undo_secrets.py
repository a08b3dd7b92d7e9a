"""Undo never takes back a look at a secret, and whether it is open gives none away.

Each test plays one action in twin positions that differ only in one side's secrets.
"""

from copy import copy

import pytest
from msgspec.structs import replace

from game.ai.player import RandomPlayer
from game.rules.expedition.position import Expedition
from game.rules.match import Match
from game.rules.registry import rules_for
from game.rules.skirmish import actions as do
from game.rules.skirmish.events.magic import Enchanted, is_creature
from game.rules.skirmish.position import Enchantment, Skirmish
from tests.rules.expedition import invariants as delving
from tests.rules.expedition.positions import long_dark
from tests.rules.skirmish import trials
from tests.rules.skirmish.fight import HIT, E, Fight, W, at, man, order, wizard


def skirmish_twins(skirmish, side):
    """With that side's wizards on their last ST, and then with its creatures of each kind."""
    spent = skirmish.copy()
    for figure in skirmish.figures_of(side):
        if figure.is_wizard:
            spent.change(figure.id, fatigue=figure.st - figure.wounds - 1, spells=())
    yield spent
    for spell in ("summon-wolf", "illusion"):
        twin = spent.copy()
        twin.state.enchantments = tuple(
            replace(held, spell=spell) if held.side == side and is_creature(held.spell) else held
            for held in skirmish.state.enchantments
        )
        yield twin


def twins(position, side):
    if isinstance(position, Skirmish):
        return list(skirmish_twins(position, side))
    assert isinstance(position, Expedition)
    is_company = side == position.scenario.company
    return [delving.other_party(position) if is_company else delving.other_horde(position)]


def after(match, position, action, watcher):
    """What a side learns of an action, and whether it can be undone."""
    game = Match(match.rules, position, copy(match.dice))
    game.play(action)
    return (game.events_seen_by(game.history[-1], watcher), game.view(watcher).state), bool(game.undoable)


def shows_a_secret(match, action):
    """Check an action against its twins, and say if its side saw any difference between them."""
    side, position = match.decision.side, match.position
    seen, is_open = after(match, position, action, side)
    is_shown = False
    for twin in twins(position, match.scenario.enemy(side)):
        twin_seen, is_twin_open = after(match, twin, action, side)
        is_shown |= twin_seen != seen
        assert is_open == is_twin_open, f"whether {action} can be undone depends on a secret"
        assert not (is_open and is_shown), f"{action} shows a secret and can be undone"
    return is_shown


def after_blue_casts(*words):
    fight = Fight(red=man("2,3"), blue=wizard("9,3", W)).calls("blue")
    fight.do(do.Cast, "blue", *words, dice=HIT)
    return fight.skip_to("initiative")


@pytest.mark.parametrize(
    "cast",
    [("blur", "blue"), ("stone-flesh", "blue"), *((spell, "", "8,3") for spell in ("summon-wolf", "image"))],
    ids=lambda cast: cast[0],
)
def test_choosing_who_moves_first_is_final_if_an_enemy_may_owe_upkeep(cast):
    assert shows_a_secret(after_blue_casts(*cast).match, do.ChooseFirst("red"))


def test_choosing_who_moves_first_can_be_undone_if_no_enemy_could_owe_any():
    fight = after_blue_casts("wall", "", "8,3")
    assert not shows_a_secret(fight.match, do.ChooseFirst("red"))
    fight.do(do.ChooseFirst, "red")
    assert fight.match.undoable


@pytest.mark.parametrize("spell", ["summon-wolf", "image", "illusion"])
def test_a_sides_own_upkeep_leaves_undo_open_whatever_its_creature_is(spell):
    fight = Fight(red=wizard("2,3"), blue=man("9,3", W)).calls("red")
    fight.do(do.Cast, "red", spell, "", "3,3", dice=HIT)
    fight.next_turn()
    assert fight.match.undoable


@pytest.mark.parametrize(("victim", "is_shown"), [(wizard, True), (man, False)])
def test_pushing_a_wizard_into_fire_is_final(victim, is_shown):
    fight = Fight(red=man("2,3"), blue=victim("3,3", W), red2=man("2,5", E), blue2=man("3,5", W))
    fight.happen(Enchanted(Enchantment(spell="fire", caster="blue", side="blue", hex=at("4,3"), until=9)))
    for red, blue in (("red", "blue"), ("red2", "blue2")):
        fight.calls(red).do(do.Strike, red, blue, dice=(*HIT, 1, 1))
    push = order(do.Push, "red", "blue", "4,3")
    assert shows_a_secret(fight.skip_to("retreat").match, push) == is_shown
    fight.match.play(push)
    assert bool(fight.match.undoable) != is_shown


def count_shown(scenario, player, seed, actions):
    match, shown = Match.begin(rules_for(scenario), scenario, seed), 0
    while not match.outcome and len(match.history) < actions:
        action = player.choose(match.view())
        if not getattr(match.position, "inner", None):
            shown += shows_a_secret(match, action)
        match.play(action)
    return shown


def test_no_step_of_a_skirmish_shows_a_secret_and_leaves_undo_open():
    scenario = trials.conjuring_ground(("summon-wolf", "image"))
    assert sum(count_shown(scenario, trials.Conjurer(seed, "image"), seed, 80) for seed in range(4))


def test_no_step_of_an_expedition_shows_a_secret_and_leaves_undo_open():
    assert sum(count_shown(long_dark(), RandomPlayer(seed), seed, 80) for seed in range(12))
