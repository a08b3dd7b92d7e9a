"""Chooses among drafts of a Move phase by playing each on under the real rules, to the end of our next turn.

Each roll's luck is taken off the result, so that a few tries tell as much as many.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.ai.battle.situation import Situation
from game.ai.player import Advice
from game.rules.battle import action_table, fire, melee_targets
from game.rules.battle.combat_results import DIE, Attack, without_leader
from game.rules.battle.fire import Fire
from game.rules.battle.melee import Melee
from game.rules.battle.position import Battle
from game.rules.battle.turn import EndPhase
from game.rules.battle.units import Unit
from game.rules.dice import Dice, draw
from game.rules.rule_set import Action, apply_events

PLAYER_TURNS = 2  # after this one
TRUST = 70  # the percentage of a draft's merit that comes from playing it on
# Each try adds one of these to every die, so that few tries have both high rolls and low.
SHIFTS = (0, 3, 1, 4, 2, 5)
# The percentage of a unit's value that is lost in being disrupted, for long or for a turn.
SHAKEN, HALTED = 45, 25


class Draft(NamedTuple):
    battle: Battle  # when its orders have been carried out
    value: int  # as the search judged it


class _SetDie(Dice):
    face: int = 1

    def roll(self, sides: int = 6) -> int:
        return self.face


class Lookahead:
    def __init__(self, situation: Situation, next_orders: Callable[[Battle], list[Advice]]) -> None:
        """`next_orders` plays both sides."""
        self._situation, self._next_orders = situation, next_orders

    def best(self, drafts: Sequence[Draft]) -> int:
        """The number of the best. All are tried, the worse half are dropped, and so on."""
        left, totals = list(range(len(drafts))), [0] * len(drafts)
        for shift in SHIFTS:
            if len(left) == 1:
                break
            for number in left:
                draft = drafts[number]
                totals[number] += TRUST * self.play_on(draft.battle, shift) + (100 - TRUST) * draft.value
            left.sort(key=lambda number: -totals[number])
            left = left[: max((len(left) + 1) // 2, 2 if shift == SHIFTS[0] else 1)]
        return left[0]

    def play_on(self, start: Battle, shift: int) -> int:
        """How well we stand at the end, less our luck."""
        battle = start.copy()
        luck = self._play(battle, EndPhase(), shift)
        while not battle.state.outcome and battle.clock <= start.clock + PLAYER_TURNS:
            for advice in self._next_orders(battle):
                luck += self._play(battle, advice.action, shift)
        return self._standing(battle) - luck

    def _play(self, battle: Battle, action: Action, shift: int) -> int:
        """Returns our luck. An attack on a hex gets the same die in every draft."""
        aim = action.target if isinstance(action, Fire | Melee) else type(action).__name__
        die = 1 + (draw(len(DIE), battle.clock, battle.state.phase, aim) + shift) % len(DIE)
        luck = 0
        if isinstance(action, Fire | Melee):
            build = fire.build_attack if isinstance(action, Fire) else melee_targets.build_attack
            attack = build(battle, battle.own(action.units), action.target)
            gains = [self._gain(battle, attack, face) for face in DIE]
            luck = gains[die - 1] - sum(gains) // len(DIE)
        apply_events(battle, action_table.resolve(battle, action, _SetDie(0, face=die)))
        return luck

    def _gain(self, battle: Battle, attack: Attack, die: int) -> int:
        if attack.is_repulse(die):
            return -sum([self._value(unit) for unit in without_leader(battle, attack.units)]) * HALTED // 100
        harm = attack.harm(die)
        lost = sum([self._value(unit) * (100 - SHAKEN * unit.is_disrupted) for unit in harm.destroyed])
        lost += sum([self._value(unit) for unit in harm.disrupted]) * (HALTED if attack.is_fire else SHAKEN)
        lost += sum([100 * self._value(unit) // unit.grade for unit in harm.reduced])
        return -lost // 100

    def _value(self, unit: Unit) -> int:
        value = self._situation.values.member(unit, False).value
        return value if unit.side == self._situation.side else -value

    def _standing(self, battle: Battle) -> int:
        situation, state = self._situation, battle.state
        total = sum([self._value(battle.scenario.roster[id]) for id in state.waiting])
        for unit in state.units.values():
            turns = unit.disrupted_until - battle.clock
            total += self._value(unit) * (100 - (SHAKEN if turns > 0 else 0 if turns else HALTED)) // 100
        for objective in battle.scenario.objectives:
            if holder := state.holders.get(objective.name):
                total += situation.values.objective(objective) * (1 if holder == situation.side else -1) // 2
        return total
