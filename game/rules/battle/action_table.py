"""The table of a battle's actions, and what follows from it: what is legal, and which units can act."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import Any

from msgspec import Struct

from game.rules.battle import (
    abilities,
    advance,
    burning,
    catapults,
    culvert,
    deeds,
    deployment,
    fire,
    force_choices,
    gates,
    group_move,
    ladders,
    melee,
    melee_targets,
    movement,
    oil,
    rally,
    shoring,
    siege_towers,
)
from game.rules.battle.action_button import MapButton
from game.rules.battle.actor_cache import ActorCache
from game.rules.battle.pathfinding import Pathfinder
from game.rules.battle.position import GIVING_ORDERS, Battle, Phase
from game.rules.battle.turn import EndPhase, check_end_phase, resolve_end_phase
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Odds
from game.rules.refusals import Refusal
from game.rules.rule_set import Action, Event

PHASE_NAMES: dict[Phase, str] = {"setup": "Set-up", "fire": "Fire", "move": "Move", "melee": "Melee"}

_Candidates = Callable[[Battle, Unit], Iterable[Action]]
_Shortlist = Callable[[Battle, list[Unit]], list[Unit]]
_HasAny = Callable[[Battle, Unit, Pathfinder], tuple[bool, Iterable[int]]]


class Row(Struct, frozen=True):
    phase: Phase | None  # None if its own check decides; it is then listed only in Fire and Melee
    # What a unit might try, or None if it is never listed. Each is checked, so this need repeat no rule.
    candidates: _Candidates | None
    check: Callable[[Battle, Any], None]
    resolve: Callable[[Battle, Any, Dice], Iterator[Event]]
    odds: Callable[[Battle, Any], Odds] | None = None
    button: Callable[[Battle, Unit, Any], MapButton | None] | None = None
    reminder: str = ""  # said to a player who ends the phase while the action is legal
    remind_if: Callable[[Battle, Any], bool] = lambda battle, action: True


# A unit's actions are listed in the order of their rows.
ACTIONS: dict[type[Action], Row] = {
    EndPhase: Row(None, None, check_end_phase, resolve_end_phase),
    deployment.Deploy: Row("setup", deployment.deployments, deployment.check, deployment.resolve),
    force_choices.ChooseForces: Row("setup", None, force_choices.check, force_choices.resolve),
    culvert.Blast: Row(
        "fire",
        culvert.blasts,
        culvert.check_blast,
        culvert.resolve_blast,
        culvert.blast_odds,
        culvert.blast_button,
        "blasting fire can be set off",
    ),
    fire.Fire: Row(
        "fire", fire.shots, fire.check, fire.resolve, fire.odds, reminder="missile units can still shoot"
    ),
    catapults.Bombard: Row(
        "fire",
        catapults.shots,
        catapults.check,
        catapults.resolve,
        catapults.odds,
        catapults.button,
        "a catapult can still shoot",
    ),
    burning.ThrowFire: Row(
        "fire",
        burning.throws,
        burning.check_throw,
        burning.resolve_throw,
        burning.throw_odds,
        burning.throw_button,
        "a catapult can still shoot",
    ),
    movement.Move: Row("move", movement.moves, movement.check, movement.resolve, button=movement.button),
    group_move.March: Row("move", None, group_move.check, group_move.resolve),
    ladders.TakeLadder: Row(
        "move", ladders.ladder_actions, ladders.check_take, ladders.resolve_take, button=ladders.take_button
    ),
    ladders.RaiseLadder: Row(
        "move",
        ladders.ladder_actions,
        ladders.check_raise,
        ladders.resolve_raise,
        button=ladders.raise_button,
        reminder="a ladder can be raised",
    ),
    ladders.ManLadder: Row(
        "move", ladders.ladder_actions, ladders.check_man, ladders.resolve_man, button=ladders.man_button
    ),
    ladders.Climb: Row(
        "move",
        ladders.ladder_actions,
        ladders.check_climb,
        ladders.resolve_climb,
        button=ladders.climb_button,
        reminder="a ladder can be climbed",
        remind_if=ladders.climbs_up,
    ),
    siege_towers.Dock: Row(
        "move",
        siege_towers.candidates,
        siege_towers.check,
        siege_towers.resolve,
        button=siege_towers.button,
        reminder="a siege tower can dock",
    ),
    melee.Melee: Row(
        "melee", melee.attacks, melee.check, melee.resolve, melee.odds, reminder="an attack is still possible"
    ),
    advance.Advance: Row("melee", advance.advances, advance.check, advance.resolve),
    gates.Batter: Row(
        "melee",
        gates.batter_candidates,
        gates.check,
        gates.resolve,
        gates.odds,
        gates.button,
        "a ram can strike the gate",
    ),
    ladders.ThrowDown: Row(
        "melee",
        ladders.throw_candidates,
        ladders.check_throw,
        ladders.resolve_throw,
        ladders.throw_odds,
        ladders.throw_button,
        "a ladder can be thrown down",
    ),
    culvert.Collapse: Row(
        "melee",
        culvert.collapses,
        culvert.check_collapse,
        culvert.resolve_collapse,
        culvert.collapse_odds,
        culvert.collapse_button,
        "the culvert can be collapsed",
    ),
    oil.Pour: Row("melee", oil.candidates, oil.check, oil.resolve, oil.odds, oil.button),
    shoring.Shore: Row(
        "melee",
        shoring.candidates,
        shoring.check,
        shoring.resolve,
        shoring.odds,
        shoring.button,
        "a gate can be shored",
    ),
    burning.Quench: Row(
        "melee",
        burning.quenchings,
        burning.check_quench,
        burning.resolve_quench,
        burning.quench_odds,
        burning.quench_button,
        "a fire can be fought",
    ),
    rally.Rally: Row(
        "melee",
        rally.candidates,
        rally.check,
        rally.resolve,
        rally.odds,
        rally.button,
        "a leader can rally troops",
    ),
    deeds.UseDeed: Row(None, deeds.candidates, deeds.check, deeds.resolve, button=deeds.button),
}

# The next three tables are only for speed, and a new action needs no entry in any.
# Candidates that come by the hundred and are all legal, and a quick way to tell whether a unit has any.
_UNCHECKED: dict[Phase, tuple[Callable[[Battle, Unit], list[Any]], _HasAny]] = {
    "setup": (deployment.deployments, deployment.can_deploy),
    "move": (movement.moves, movement.can_move),
}
# Quick ways to leave out the units that cannot have some candidates.
# In the two phases above, one may look only at the unit and at the `terms` of `_cached_actors`.
_SHORTLISTS: dict[_Candidates, _Shortlist] = {
    ladders.ladder_actions: ladders.near_ladders,
    siege_towers.candidates: siege_towers.by_walls,
    culvert.blasts: culvert.in_tunnels,
    fire.shots: fire.armed,
    melee.attacks: melee_targets.engaged,
    gates.batter_candidates: gates.rams,
    ladders.throw_candidates: ladders.at_tops,
    culvert.collapses: culvert.at_mouths,
    burning.quenchings: burning.near_fires,
    rally.candidates: rally.with_troops_to_rally,
    deeds.candidates: deeds.with_deeds_due,
    **dict.fromkeys(
        (catapults.shots, burning.throws, oil.candidates, shoring.candidates), abilities.with_abilities
    ),
}
# Candidates that cannot arise in a scenario without one of its `abilities`.
_NEEDS: dict[_Candidates, str] = {
    catapults.shots: "catapult",
    burning.throws: "fire-shot",
    burning.quenchings: "fire-shot",
    siege_towers.candidates: "siege-tower",
    oil.candidates: "oil",
    shoring.candidates: "shoring",
    rally.candidates: "rally",
    deeds.candidates: "deed",
}
_WITH_BUTTONS = frozenset(row.candidates for row in ACTIONS.values() if row.button)


def check(battle: Battle, action: Action) -> None:
    row, state = ACTIONS.get(type(action)), battle.state
    if row is None:
        raise Refusal("That is not something that can be done in a battle.", GIVING_ORDERS)
    if row.phase and row.phase != state.phase:
        wanted, now = PHASE_NAMES[row.phase], PHASE_NAMES[state.phase]
        raise Refusal(f"That belongs to the {wanted} phase, and this is the {now} phase.", GIVING_ORDERS)
    if state.opening and not isinstance(action, advance.Advance):
        raise Refusal("First choose whether to advance into the emptied hex.", advance.ADVANCING)
    row.check(battle, action)


def is_legal(battle: Battle, action: Action) -> bool:
    try:
        check(battle, action)
    except Refusal:
        return False
    return True


def resolve(battle: Battle, action: Action, dice: Dice) -> Iterator[Event]:
    """An action's events, and then the end of each phase in which there is nothing to do.

    Setting up and moving end only when asked, because they can be undone.
    """
    events = ACTIONS[type(action)].resolve(battle, action, dice)
    if type(action) is EndPhase or battle.state.phase in ("fire", "melee"):
        return chain(events, _end_idle_phases(battle, dice))
    return events


def _end_idle_phases(battle: Battle, dice: Dice) -> Iterator[Event]:
    while not battle.state.outcome and not can_act(battle):
        yield from resolve_end_phase(battle, EndPhase(), dice)


def actions(battle: Battle, unit: Unit) -> list[Action]:
    unchecked = _UNCHECKED.get(battle.state.phase)
    listed = unchecked[0](battle, unit) if unchecked else []
    for candidates in _sources(battle):
        for action in candidates(battle, unit):
            if is_legal(battle, action):
                listed.append(action)
    return listed


def checked_actions(battle: Battle, unit: Unit) -> Iterator[Action]:
    """A unit's legal actions, other than setting up and plain moves."""
    for candidates in _sources(battle):
        for action in candidates(battle, unit):
            if is_legal(battle, action):
                yield action


def actions_with_buttons(battle: Battle, unit: Unit) -> list[Action]:
    """Those of a unit's `actions` whose rows have a button, found without listing its attacks."""
    moves = movement.moves(battle, unit) if battle.state.phase == "move" else []
    sources = (source for source in _sources(battle) if source in _WITH_BUTTONS)
    work = (action for source in sources for action in source(battle, unit))
    return [*moves, *(action for action in work if is_legal(battle, action))]


def legal_of_kind(battle: Battle, kind: type[Action]) -> Iterator[Action]:
    """The whole army's `checked_actions` of one kind. Each is found only when it is asked for."""
    source = ACTIONS[kind].candidates
    if source is None or source not in _sources(battle):
        return
    army, shortlist = battle.army(battle.state.side), _SHORTLISTS.get(source)
    for unit in shortlist(battle, army) if shortlist else army:
        for action in source(battle, unit):
            if type(action) is kind and is_legal(battle, action):
                yield action


def attack_targets(battle: Battle, units: Iterable[Unit]) -> list[Hex]:
    """The targets of the volleys and melees among some units' `actions`, each once."""
    found: dict[Hex, None] = {}
    attacks = [source for source in (fire.shots, melee.attacks) if source in _sources(battle)]
    for action in (action for unit in units for source in attacks for action in source(battle, unit)):
        if action.target not in found and is_legal(battle, action):
            found[action.target] = None
    return [*found]


def actors(battle: Battle) -> list[str]:
    """The ids of the units that have any `actions`, found without listing them."""
    if unchecked := _UNCHECKED.get(battle.state.phase):
        return _cached_actors(battle, unchecked[1])
    able = {*_fighters(battle)}
    return [id for id in battle.army_ids(battle.state.side) if id in able]


def can_act(battle: Battle) -> bool:
    if battle.state.phase in _UNCHECKED:
        return bool(actors(battle) or force_choices.candidates(battle))
    return next(_fighters(battle), None) is not None


def _fighters(battle: Battle) -> Iterator[str]:
    """The `actors` of a Fire or Melee phase, in no fixed order. Each is found only when it is asked for."""
    army, found = battle.army(battle.state.side), set()
    for source in _sources(battle):
        shortlist = _SHORTLISTS.get(source)
        for unit in shortlist(battle, army) if shortlist else army:
            for action in () if unit.id in found else source(battle, unit):
                if is_legal(battle, action):
                    found.add(unit.id)
                    yield unit.id
                    break


def _cached_actors(battle: Battle, has_any: _HasAny) -> list[str]:
    """Ask again only the stale units. One that only a checked action could make an actor stays stale."""
    state, known, able, stale = battle.state, battle.actor_cache, battle.known_actors, battle.stale_units
    pathfinder, units = battle.pathfinder(state.side), state.units
    terms = pathfinder, state.phase, state.ladders, state.fallen_ladders
    if known is None or known.terms != terms:
        known = ActorCache(terms, _shortlists(_sources(battle)))
        able = dict.fromkeys(stale := battle.army_ids(state.side))
    elif len(stale) > len(units):
        stale = battle.army_ids(state.side)
    doubtful: tuple[str, ...] = ()
    for id in stale:
        if (unit := units[id]).side != state.side:
            continue
        is_able, cells = has_any(battle, unit, pathfinder)
        watchers = known.needing_room if is_able else known.awaiting_room
        for cell in cells:
            if id not in (others := watchers.get(cell, ())):
                watchers[cell] = (*others, id)
        for shortlist in () if is_able else known.shortlists:
            if shortlist is None or shortlist(battle, [unit]):
                is_able = any(checked_actions(battle, unit))
                doubtful += () if id in doubtful else (id,)
                break
        if is_able is not (id in able):
            if is_able:
                able = dict.fromkeys(filter({id, *able}.__contains__, battle.army_ids(state.side)))
            else:
                able = able.copy() if able is battle.known_actors else able
                del able[id]
    battle.actor_cache, battle.known_actors, battle.stale_units = known, able, doubtful
    return [*able]


def _sources(battle: Battle) -> tuple[_Candidates, ...]:
    return _to_check(battle.state.phase, battle.state.opening is not None, battle.scenario.abilities)


@cache
def _to_check(phase: Phase, is_advancing: bool, at_hand: frozenset[str]) -> tuple[_Candidates, ...]:
    """The sources of candidates in a phase, each once. While an advance is on offer, nothing else is."""
    rows = (row for kind, row in ACTIONS.items() if (kind is advance.Advance) == is_advancing)
    phases = (phase,) if phase in _UNCHECKED else (phase, None)
    sources = dict.fromkeys(row.candidates for row in rows if row.phase in phases)
    return tuple(
        source
        for source in sources
        if source
        and source not in _UNCHECKED.get(phase, ())
        and (source not in _NEEDS or _NEEDS[source] in at_hand)
    )


@cache
def _shortlists(sources: tuple[_Candidates, ...]) -> tuple[_Shortlist | None, ...]:
    return tuple(dict.fromkeys(map(_SHORTLISTS.get, sources)))
