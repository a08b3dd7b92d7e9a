"""Plays seeded games of any rule set, and fails on whatever must never happen in one.

For a longer soak than the tests run: python -m tests.harness GAMES [SCENARIO...]
"""

import json
import sys
from collections import Counter
from functools import cache, reduce
from pathlib import Path

import msgspec

from game import api as do
from game.ai.player import RandomPlayer
from game.content.scenarios import all_scenarios
from game.rules.battle.position import Battle
from game.rules.dice import draw
from game.rules.match import Match
from game.rules.nesting import InnerGame, nested_positions
from game.rules.pathfinding import cheapest
from game.rules.refusals import Refusal
from game.rules.registry import rules_for
from game.rules.rule_set import Action, apply_events
from game.saves.format import SavedGame, decode, encode
from game.saves.rebuild import MOST_UNDOABLE
from tests.rules.battle import field
from tests.rules.battle.field import put
from tests.rules.expedition import invariants as delving
from tests.rules.skirmish import trials

# The events that let an action roll with no odds shown (the turn's own rolls), or show odds and not roll
# (an image is gone before it can).
EXCUSES = {False: ("initiative_rolled", "lots_drawn", "help_awaited"), True: ("vanished",)}


class Fault(AssertionError):
    """Something that must never happen in a game."""


def require(condition, fault):
    if not condition:
        raise Fault(fault)


def fingerprint(match):
    """All that an action can change, in a form that shares nothing with the match."""
    return msgspec.json.encode((match.position.state, match.dice, len(match.history), match.undoable))


def as_saved(match):
    """The fingerprint, with no more steps open to undo than a save keeps."""
    kept = match.copy()
    kept.undoable = min(kept.undoable, MOST_UNDOABLE)
    return fingerprint(kept)


def kinds(step):
    return [part.kind for event in step for part in event.parts()]


def through_a_save(match):
    """With the keys of every object reversed, which must make no difference."""
    file = json.loads(encode(SavedGame(match)), object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    return decode(json.dumps(file), Path("harness.json")).match


class Trial:
    """One game. Cheap checks follow every action, and the costly ones one action in `audit_every`."""

    def __init__(self, scenario, seed, player=RandomPlayer, *, rules=None, audit_every=1, save_every=200):
        self.match = Match.begin(rules or rules_for(scenario), scenario, seed)
        self.seed, self.player = seed, player(seed)
        self.audit_every, self.save_every = audit_every, save_every
        self.played = [Action()]
        # The match as last saved and loaded, which for a while must go on as the match does.
        self.twin, self.twin_until = None, 0
        self.saved_in = Counter()  # by the rules that were open, from the outside in
        self.opened_at = None  # the step that opened the latest inner game

    def run(self, *, endless_after=30_000, stop_after=None):
        """Play to the end, and count the events by kind."""
        match = self.match
        try:
            while not match.outcome and len(match.history) != stop_after:
                require(len(match.history) < endless_after, "the game is endless")
                self._step()
            self._save()
            for side in match.scenario.sides:
                require(all(entry.text for entry in match.chronicle(side.id)), "a chronicle entry is blank")
        except Exception as error:
            error.add_note(f"{match.scenario.id}, seed {self.seed}, after {len(match.history)} actions")
            raise
        return Counter(kind for step in match.history for kind in kinds(step))

    def _step(self):
        match, number = self.match, len(self.match.history)
        view = match.view()
        is_audit = number % self.audit_every == 0
        require(view.actions() or view.actors(), f"a dead end at {view.decision}")
        if is_audit:
            self._check_lists(view)
            self._check_refusal(view)
        if number % self.save_every == self.save_every // 2 or number - 2 == self.opened_at:
            self._save()

        action = self.player.choose(view)
        require(not (why := view.why_not(action)), f"the listed action {action} is refused: {why}")
        has_odds = view.odds(action) is not None
        position, rolled = match.position, match.dice.rolled
        state, before = msgspec.json.encode(position.state), fingerprint(match)
        match.play(action)
        self.played.append(action)

        has_rolled = match.dice.rolled != rolled
        require(not (has_rolled and match.undoable), f"undo is open after a roll for {action}")
        is_excused = any(kind in EXCUSES[has_odds] for kind in kinds(match.history[-1]))
        is_excused |= has_odds and delving.is_waylaid(view.position, action, kinds(match.history[-1]))
        require(has_odds == has_rolled or is_excused, f"odds and dice disagree on whether {action} rolls")
        require(
            msgspec.json.encode(position.state) == state, "undo cannot restore a position changed in place"
        )
        if match.undoable:
            undone = match.copy()
            undone.undo()
            require(fingerprint(undone) == before, f"undo does not restore what {action} changed")
        if any(isinstance(part, InnerGame) for event in match.history[-1] for part in event.parts()):
            self.opened_at = number
        if is_audit or len([*nested_positions(position)]) != len([*nested_positions(match.position)]):
            for layer in nested_positions(match.position):
                INVARIANTS[rules_for(layer.scenario).name](layer)
            self._check_views(position)
        if self.twin:
            self._follow(action)

    def _check_lists(self, view):
        actors = view.actors()
        for actor in (None, *self._sample(actors, 2)):
            actions = view.actions(actor)
            require(actions or actor is None, f"the actor {actor} has no action")
            for action in self._sample(actions, 4):
                require(not (why := view.why_not(action)), f"the listed action {action} is refused: {why}")

    def _check_refusal(self, view):
        """Actions from earlier in the game are a ready supply of nearly legal ones."""
        before, seen = fingerprint(self.match), msgspec.json.encode(view.state)
        for action in (self.played[-1], *self._sample(self.played, 2)):
            if view.why_not(action) is None:
                continue
            try:
                self.match.play(action)
            except Refusal as refusal:
                require(str(refusal).endswith("."), f"the refusal {refusal!r} is not a sentence")
            else:
                raise Fault(f"the refused action {action} was played")
            is_same = fingerprint(self.match) == before and msgspec.json.encode(view.state) == seen
            require(is_same, f"the refused action {action} changed something")

    def _check_views(self, before):
        """The events a side sees carry its view forward, and two views together hide what either hides."""
        rules, after, step = self.match.rules, self.match.position, self.match.history[-1]
        a, b = (side.id for side in after.scenario.sides)
        known = []
        for sides in ((a,), (b,), (a, b), (b, a), (a, b, a)):
            then, now = (reduce(rules.view, sides, position).copy() for position in (before, after))
            events = apply_events(then, reduce(rules.events_seen_by, sides, step))
            require(then.state == now.state, f"what {sides} witnessed does not lead to their view")
            known.append((now.scenario, now.state, events))
        require(known[2] == known[3] == known[4], "what both sides know depends on who is asked first")

    def _save(self):
        match = self.match
        self.twin, self.twin_until = through_a_save(match), len(match.history) + 20
        self.saved_in[
            tuple(rules_for(layer.scenario).name for layer in nested_positions(match.position))
        ] += 1
        is_equal = (self.twin.scenario, self.twin.history) == (match.scenario, match.history)
        require(is_equal and fingerprint(self.twin) == as_saved(match), "a save does not come back equal")

    def _follow(self, action):
        self.twin.play(action)
        is_same = self.twin.history[-1] == self.match.history[-1]
        require(is_same and as_saved(self.twin) == as_saved(self.match), "a save goes on differently")
        if len(self.match.history) >= self.twin_until:
            self.twin = None

    def _sample(self, items, most):
        if len(items) <= most:
            return items
        return [items[draw(len(items), self.seed, len(self.match.history), n)] for n in range(most)]


# Battles


def battle_invariants(battle):
    scenario, state = battle.scenario, battle.state
    stacks = {}
    for unit in state.units.values():
        stacks.setdefault(unit.hex, []).append(unit)
    for hex, stack in stacks.items():
        kinds = {unit.kind for unit in stack} - {"D", "E"}
        is_legal = (
            len({unit.side for unit in stack}) == 1
            and sum(unit.kind != "E" for unit in stack) <= scenario.side(stack[0].side).stack
            and (len(kinds) < 2 or kinds in ({"A", "FF"}, {"B", "FF"}, {"C", "MF"}))
        )
        require(is_legal, f"an illegal stack at {scenario.board.name(hex)}")

    fresh = Battle(scenario, state)
    hexes = (*stacks, *battle._stacks)
    require(battle.ground is fresh.ground, "the cache of the ground is stale")
    require(all(battle.stack(hex) == fresh.stack(hex) for hex in hexes), "the cache of stacks is stale")
    for side in scenario.sides:
        require(battle.held(side.id) == fresh.held(side.id), "the cache of held hexes is stale")
        require(battle.zones(side.id) == fresh.zones(side.id), "the cache of zones is stale")
    require(min(state.cunning.values()) >= 0, "Orc Cunning is overdrawn")
    require(state.turn <= scenario.turns, "the game is endless: it has passed its last turn")
    rules_for(scenario).restore(scenario, state)


class EagerPlayer:
    """Closes with the enemy and takes up any siege work, since a random player seldom reaches a wall."""

    LIKES = (
        do.Blast, do.Batter, do.Climb, do.RaiseLadder, do.ThrowDown, do.Collapse,
        do.Dock, do.Pour, do.Shore, do.Quench, do.Rally, do.UseDeed, do.Advance, do.Melee, do.Fire,
        do.ThrowFire, do.Bombard,
    )  # fmt: skip

    def __init__(self, seed):
        self.seed = seed
        self.phase, self.waiting = None, []

    def choose(self, view):
        self.view, state = view, view.state
        if state.phase == "setup":
            return do.EndPhase()
        if state.phase != "move":
            actors = view.actors()
            return self._liked_action(view.actions(self._pick(actors))) if actors else do.EndPhase()
        if self.phase != (state.turn, state.side):
            # Each unit gets two orders, so that it can walk to the wall and then raise its ladder.
            self.phase, self.waiting = (state.turn, state.side), view.actors() * 2
        while self.waiting:
            unit = state.units[self.waiting.pop()]
            actions = view.actions(unit.id)
            if action := self._liked_action(actions) or self._approach(unit, actions):
                return action
        return do.EndPhase()

    def _pick(self, options):
        return options[draw(len(options), "eager", self.seed, self.view.step)]

    def _liked_action(self, actions):
        for kind in self.LIKES:
            if liked := [action for action in actions if type(action) is kind]:
                return self._pick(liked)
        return None

    def _approach(self, unit, actions):
        battle = self.view.position
        state, ground = battle.state, battle.ground
        is_garrison = unit.side == battle.scenario.garrison
        gates = frozenset(gate.outer for gate in state.gates if gate.points and gate.holder != unit.side)
        if unit.is_ram and gates:
            away = _distances(ground, gates, False, False)
        elif unit.has_blasting_fire and ground.tunnels and (state.cunning[unit.side] or unit.hex.level):
            away = _distances(ground, frozenset(ground.tunnels), True, False)
        elif is_garrison and (ground.is_protected(unit.hex) or ground.terrain.get(unit.hex) == "stream"):
            return None
        else:
            away = _distances(ground, battle.held(battle.enemy), unit.goes_on_walls, not is_garrison)
        moves = [
            action
            for action in actions
            if type(action) is do.Move
            and action.to in away
            and (unit.has_blasting_fire or not action.to.level)
            and (unit.is_ram or action.to not in gates)
        ]
        best = min((away[move.to] for move in moves), default=None)
        if best is None or best >= away.get(unit.hex, best + 1):
            return None
        return self._pick([move for move in moves if away[move.to] == best])


@cache
def _distances(ground, goals, on_foot, over_walls):
    def steps(hex):
        if on_foot and over_walls:
            return ((other, 1) for other in ground.crossings(hex))
        return ground.exits(hex, on_foot)

    return cheapest(goals, steps).cost


def siege():
    """A small, crowded battle with every class and every kind of siege work in it."""
    red = [
        *(put("uruk-hai", f"{col},1", has_ladder=True) for col in (1, 2, 7, 8)),
        *(put("orcs", "6,0", has_blasting_fire=True, arrives=2) for _ in range(2)),
        put("ram", "4,1"), put("troll", "4,0"), put("orc-archers", "2,1"), put("wolf-riders", "3,0"),
        put("wolf-archers", "3,0"), put("leader", "2,1", grade=2), put("orc-spears", "0,0", arrives=3),
    ]  # fmt: skip
    blue = [
        *(put("spearmen", f"{col},3") for col in (1, 2, 6, 7)),
        put("guards", "4,3"), put("archers", "8,3"), put("axemen", "6,4"), put("leader", "4,3", grade=2),
        put("riders", "4,6", arrives=4),
    ]  # fmt: skip
    armies = ({f"{side}{n}": unit for n, unit in enumerate(army)} for side, army in (("r", red), ("b", blue)))
    return field.scenario(field.WALL, *armies, cunning=2, turns=7, nightfall=3)


# Skirmishes


def skirmish_invariants(skirmish):
    fault = next(trials.faults(skirmish), None)
    require(fault is None, fault)


def masquerade(seed, spells, rules=None, turns=8):
    """Play two games that differ only in which of two spells the first side conjures with.

    Until a creature is found out, the other side must not be able to tell them apart. Returns how many
    actions were compared with a creature on the map.
    """
    scenario = trials.conjuring_ground(spells)
    one, other = (Match.begin(rules or rules_for(scenario), scenario, seed) for _ in spells)
    player, watcher, compared = trials.Conjurer(seed, spells[0]), scenario.sides[1].id, 0
    while not one.outcome and one.position.state.turn <= turns:
        action = player.choose(one.view())
        one.play(action)
        other.play(trials.recast(action, *spells))
        if trials.is_found_out(one.history[-1]) or trials.is_found_out(other.history[-1]):
            break
        if one.position.state.conjured:
            compared += any(figure.maker for figure in one.position.state.figures.values())
            for what, seen in trials.all_that_is_seen(one, watcher).items():
                require(
                    seen() == trials.all_that_is_seen(other, watcher)[what](), f"a secret shows in the {what}"
                )
    return compared


# The other rule sets


def expedition_invariants(expedition):
    """Among them, that a side is told the same of two games that differ only in the other's secrets."""
    fault = next(delving.faults(expedition), None)
    require(fault is None, fault)


def restorable(position):
    rules_for(position.scenario).restore(position.scenario, position.state)


INVARIANTS = {
    "battle": battle_invariants,
    "skirmish": skirmish_invariants,
    "stances": restorable,
    "expedition": expedition_invariants,
    "campaign": restorable,
}
PLAYERS = {
    "battle": (RandomPlayer, EagerPlayer),
    "skirmish": (RandomPlayer, trials.Brawler),
    "expedition": (RandomPlayer, delving.MapFighter),
}


def players_for(scenario):
    return PLAYERS.get(rules_for(scenario).name, (RandomPlayer,))


def soak(games, ids):
    for scenario in (siege(), *all_scenarios()[0]):
        if ids and scenario.id not in ids:
            continue
        for player in players_for(scenario):
            trials = (Trial(scenario, seed, player, audit_every=3).run() for seed in range(games))
            print(scenario.id, player.__name__, dict(sum(trials, Counter())), flush=True)


if __name__ == "__main__":
    soak(int(sys.argv[1]), sys.argv[2:])
