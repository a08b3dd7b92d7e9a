"""Assigns the units of a Melee phase to the hexes that they could attack."""

from game.ai.battle.assessment import Assessment
from game.ai.battle.values import repulse_risk
from game.rules.battle import melee, melee_targets
from game.rules.battle.combat_results import Attack
from game.rules.battle.position import ids
from game.rules.battle.units import Unit
from game.rules.hexes import Hex

_PASSES = 2


class AttackAssignment:
    def __init__(self, assessment: Assessment, fighters: list[Unit]) -> None:
        self._assessment = assessment
        battle = assessment.battle
        held = battle.held(battle.enemy).difference(battle.state.attacked)
        self._choices = {
            unit.id: [
                hex
                for hex in battle.ground.crossings(unit.hex)
                if hex in held and not melee.attacker_fault(battle, unit, hex)
            ]
            for unit in fighters
        }
        # Those with least choice come first, so that the others are the ones left over.
        able = (unit for unit in fighters if self._choices[unit.id])
        self._fighters = sorted(able, key=lambda unit: (len(self._choices[unit.id]), -unit.attack))
        self._attacks: dict[tuple[Hex, tuple[str, ...]], Attack] = {}

    def merit(self, attack: Attack) -> int:
        return self._assessment.gain(attack) - repulse_risk(attack)

    def piecemeal(self) -> list[Attack]:
        """For each target, an attack from one hex alone."""
        return [
            self._attack(hex, [unit for unit in units if unit.hex == units[0].hex])
            for hex, units in self._by_target(self._fighters).items()
        ]

    def greedy(self) -> list[Attack]:
        """For each target, the heaviest attack. Several may count on the same units."""
        return [self._leanest(hex, units) for hex, units in self._by_target(self._fighters).items()]

    def shared(self) -> list[Attack]:
        """Attacks that can all be made: the greedy ones in turn, improved by moving units between them."""
        targets: dict[str, Hex] = {}
        while left := [unit for unit in self._fighters if unit.id not in targets]:
            best = max((self._leanest(*entry) for entry in self._by_target(left).items()), key=self.merit)
            targets |= {unit.id: best.target for unit in best.units if not unit.is_leader}
        for _ in range(_PASSES):
            for party in self._parties():
                for hex in self._choices[party[0].id]:
                    if all(hex in self._choices[unit.id] for unit in party):
                        trial = targets | dict.fromkeys(ids(party), hex)
                        changed = [*dict.fromkeys([hex, *(targets[unit.id] for unit in party)])]
                        if self._total(trial, changed) > self._total(targets, changed):
                            targets = trial
        return [self._attack(hex, self._sent(targets, hex)) for hex in dict.fromkeys(targets.values())]

    def _parties(self) -> list[list[Unit]]:
        """Each unit that has a choice, and each stack of them."""
        flexible = [unit for unit in self._fighters if len(self._choices[unit.id]) > 1]
        hexes = dict.fromkeys(unit.hex for unit in flexible)
        stacks = ([unit for unit in flexible if unit.hex == hex] for hex in hexes)
        return [[unit] for unit in flexible] + [stack for stack in stacks if len(stack) > 1]

    def _sent(self, targets: dict[str, Hex], hex: Hex) -> list[Unit]:
        return [unit for unit in self._fighters if targets[unit.id] == hex]

    def _total(self, targets: dict[str, Hex], hexes: list[Hex]) -> int:
        return sum(
            max(0, self.merit(self._attack(hex, sent))) for hex in hexes if (sent := self._sent(targets, hex))
        )

    def _by_target(self, fighters: list[Unit]) -> dict[Hex, list[Unit]]:
        by_target: dict[Hex, list[Unit]] = {}
        for unit in fighters:
            for target in self._choices[unit.id]:
                by_target.setdefault(target, []).append(unit)
        return by_target

    def _attack(self, target: Hex, units: list[Unit]) -> Attack:
        key = (target, ids(units))
        if key not in self._attacks:
            self._attacks[key] = melee_targets.build_attack(self._assessment.battle, units, target)
        return self._attacks[key]

    def _leanest(self, target: Hex, units: list[Unit]) -> Attack:
        """Leave out those not needed for the odds, if they have other work or could be repulsed."""
        attack = self._attack(target, units)
        for unit in () if attack.fault else reversed(units):
            rest = [other for other in units if other is not unit]
            if rest and (len(self._choices[unit.id]) > 1 or repulse_risk(attack)):
                fewer = self._attack(target, rest)
                if not fewer.fault and fewer.column >= attack.column:
                    units, attack = rest, fewer
        return attack
