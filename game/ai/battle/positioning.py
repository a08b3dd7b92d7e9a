"""Plans the moves of the troops that are not attacking."""

from collections.abc import Iterable
from typing import NamedTuple

from game.ai.battle.destinations import Destinations
from game.ai.battle.distances import UNREACHABLE
from game.ai.battle.move_plan import Plan, Stack
from game.rules.battle import fire
from game.rules.battle.line_of_sight import sight, within
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit
from game.rules.hexes import Hex

INERTIA = 40  # a move must gain this much to be worth making
SPLITTING = 25  # and this much more, if it breaks up a stack
FORCED_ATTACK = 40  # the cost of ending in an enemy zone of control with no attack planned
LEAVING_THE_WALLS = 300
IN_LINE = 20  # in the open: for each unit, and each of up to two friendly hexes beside it
LINE_WITHIN = 10  # how near the enemy must be for that to count
SHOT = 200  # for each point of fire, against armour 1
LED_TARGET = 3  # arrows do so little to led troops that a leader counts as this much armour
IN_THE_WAY = 150  # for archers in a hex that melee troops could attack from
RAM_STRENGTH = 12  # a ram at a gate counts as this much attack
BETTER_BY = 3  # the attack that a replacement must add
AT_ANY_COST = -100_000


class Candidate(NamedTuple):
    gain: int
    party: Stack
    to: Hex


class Positioner:
    """Moves each stack, or part of it, where it gains most in strongpoints, safety, progress and shots."""

    def __init__(self, plan: Plan, destinations: Destinations) -> None:
        self.plan, self.destinations = plan, destinations
        ground = plan.battle.ground
        # The hexes from which a whole stack could attack.
        self._front = {
            hex
            for target in plan.battle.held(plan.battle.enemy)
            for hex in ground.crossings(target)
            if ground.crossings(hex)[target] not in (Crossing.UP, Crossing.DOWN)
        }
        self._targets: dict[int, dict[Hex, list[Hex]]] = {}
        self._shots: dict[tuple[Hex, int], int] = {}

    def make_room(self) -> None:
        """Where the front is narrow, the weakest in a full hex gives way to a ram or a better fighter."""
        plan = self.plan
        shut = [gate.outer for gate in plan.battle.state.gates if gate.points and gate.holder != plan.side]
        for hex in dict.fromkeys([*shut, *sorted(self._front)]):
            if hex in plan.ours:
                self._replace_weakest(hex, is_at_gate=hex in shut)

    def _replace_weakest(self, hex: Hex, *, is_at_gate: bool) -> None:
        def strength(unit: Unit) -> int:
            return RAM_STRENGTH if unit.is_ram and is_at_gate else unit.attack * (not unit.has_fired)

        plan, stack = self.plan, self.plan.friends(hex)
        here = [unit for unit in stack if unit.id not in plan.settled and not unit.is_leader]
        behind = [unit for unit in plan.free() if unit.hex not in self._front and unit.hex != hex]
        arrivals = [unit for unit in behind if not unit.has_fired and hex in plan.routes([unit]).cost]
        arrivals.sort(key=strength, reverse=True)
        for arrival in arrivals[: len(here)]:
            if not plan.fits((*stack, arrival)):
                weakest = min(here, key=strength)
                stack = tuple(unit for unit in stack if unit is not weakest)
                is_better = strength(arrival) >= strength(weakest) + BETTER_BY
                can_swap = is_better and plan.fits((*stack, arrival))
                move = self._best_move((weakest,), AT_ANY_COST, 0) if can_swap else None
                if move is None:
                    return
                plan.move(move.party, move.to, f"Make room at the front for {arrival.name}.")
                here.remove(weakest)
            stack += (arrival,)

    def place_troops(self) -> None:
        """The foremost go first and make room. Those that stayed are tried again once the rest have moved."""
        strongpoints, field = self.plan.strongpoints, self.destinations.field
        for _ in range(2):
            troops = [unit for unit in self.plan.free() if not unit.is_leader]
            troops.sort(key=lambda unit: (unit.hex in strongpoints, field(unit).get(unit.hex, UNREACHABLE)))
            for hex in dict.fromkeys(unit.hex for unit in troops):
                while move := self._best_move_from(hex):
                    self.plan.move(move.party, move.to, self._reason(move))

    def _best_move_from(self, start: Hex) -> Candidate | None:
        stack, settled = self.plan.friends(start), self.plan.settled
        free = tuple(unit for unit in stack if unit.id not in settled and not unit.is_leader)
        if not free:
            return None
        best = self._best_move(free, INERTIA, 0)
        if len(free) > 1:
            kinds = {(unit.name, unit.has_ladder, self.destinations.pull(unit)): unit for unit in free}
            fighters = tuple(unit for unit in free if not unit.fire)
            parts: list[Stack] = [(unit,) for unit in kinds.values()]
            if 1 < len(fighters) < len(free):
                parts.append(fighters)
            for party in parts:
                best = self._best_move(party, best.gain if best else INERTIA, SPLITTING) or best
        return best

    def _best_move(self, party: Stack, to_beat: int, cost: int) -> Candidate | None:
        """The best move for a party, if it gains more than `to_beat`."""
        plan, start = self.plan, party[0].hex
        before = plan.friends(start)
        rest = tuple(unit for unit in before if unit not in party)
        is_emptied = all(unit.is_leader for unit in rest)
        escort = tuple(unit for unit in rest if unit.id not in plan.settled) if is_emptied else ()
        merits = self._merits(party, plan.routes(party).cost)
        base = plan.hex_value(start, rest) - plan.hex_value(start, before) - merits.pop(start) - cost
        # No hex can give more than its strongpoint, so most need not be evaluated for danger at all.
        bounds = []
        for hex, merit in merits.items():
            there = plan.friends(hex)
            if not there or plan.fits(there + party):
                gain = base + merit - (plan.hex_value(hex, there) if there else 0)
                most = gain + (plan.strongpoints[hex].value if hex in plan.strongpoints else 0)
                bounds.append((most, gain, hex))
        best = None
        for bound, gain, hex in sorted(bounds, key=lambda entry: -entry[0]):
            if bound <= to_beat:
                break
            is_uncovered = is_emptied and hex in plan.battle.ground.crossings(start)
            exposure = plan.threats.exposure(hex, plan.ours - {start}) if is_uncovered else None
            gain += plan.hex_value(hex, plan.friends(hex) + party + escort, exposure)
            if gain > to_beat:
                best, to_beat = Candidate(gain, party, hex), gain
        return best

    def _merits(self, party: Stack, hexes: Iterable[Hex]) -> dict[Hex, int]:
        """What each hex offers a party, apart from its strongpoint and its danger."""
        plan, start = self.plan, party[0].hex
        zones, assessment = plan.battle.zones(plan.battle.enemy), plan.assessment
        merits = {hex: -FORCED_ATTACK * (hex in zones) for hex in hexes if hex == start or not hex.level}
        if assessment.is_defended(start) and not assessment.is_pressing:
            for hex in merits:
                merits[hex] -= LEAVING_THE_WALLS * (not assessment.is_defended(hex))
        if not assessment.is_inside(start) and assessment.distance_of_enemy(start) <= LINE_WITHIN:
            others, zone = plan.ours - {start}, plan.battle.ground.zone
            for hex in merits:
                merits[hex] += IN_LINE * len(party) * min(2, len(others.intersection(zone(hex))))
        for unit in party:
            field = self.destinations.field(unit)
            pull = self.destinations.pull(unit) // (2 if unit.fire else 1)
            here = field.get(start) or min((field.get(hex, UNREACHABLE) for hex in merits), default=0) + 1
            for hex in merits:
                merits[hex] += pull * (here - field.get(hex, here))
            if unit.fire:
                targets = self._targets_within(fire.fire_range(plan.battle, unit))
                for hex in merits:
                    if hex in targets:
                        merits[hex] += unit.fire * self._shot(hex, unit) - IN_THE_WAY * (hex in self._front)
        return merits

    def _targets_within(self, reach: int) -> dict[Hex, list[Hex]]:
        """The enemy hexes within a range of each hex."""
        if reach not in self._targets:
            battle, targets = self.plan.battle, self._targets.setdefault(reach, {})
            for target in sorted(battle.held(battle.enemy)):
                for hex in () if target.level else within(target, reach):
                    targets.setdefault(hex, []).append(target)
        return self._targets[reach]

    def _shot(self, hex: Hex, unit: Unit) -> int:
        """What a point of fire is worth from a hex next turn, against the softest target in sight."""
        battle = self.plan.battle
        if (hex, unit.range) not in self._shots:
            best = 0
            is_wading = battle.ground.terrain.get(hex) == "stream" or hex.level
            for target in () if is_wading else self._targets_within(fire.fire_range(battle, unit))[hex]:
                if (line := sight(battle.ground, hex, target)).is_clear:
                    stack = battle.stack(target)
                    armour = max(enemy.armour for enemy in stack) + line.has_cover
                    armour += LED_TARGET * any(enemy.is_leader for enemy in stack)
                    best = max(best, SHOT // armour)
            self._shots[hex, unit.range] = best
        return self._shots[hex, unit.range]

    def _reason(self, move: Candidate) -> str:
        plan, (_, party, to) = self.plan, move
        start, first = party[0].hex, party[0]
        if to in plan.strongpoints:
            if to in plan.ours and plan.exposure(to).strength:
                return "Reinforce this hex: it is too weak for what may come."
            return plan.strongpoints[to].reason
        if all(unit.fire for unit in party) and self._shots.get((to, first.range)):
            return "Put the archers here: they will have a clear shot next turn."
        if self.destinations.progress(first, to) > 0:
            return self.destinations.reason(first)
        if to in plan.ours:
            return "Join this stack: together they are harder to break."
        if plan.exposure(start).strength:
            return "Draw back: the enemy could fall on them where they stand."
        return "Step aside, out of the archers’ reach."
