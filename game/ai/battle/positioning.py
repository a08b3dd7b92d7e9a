"""Finding a place for everyone who is not attacking."""

from collections.abc import Iterable
from typing import NamedTuple

from game.ai.battle.destinations import Destinations
from game.ai.battle.distances import NO_WAY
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
SHOULDER = 20  # for each unit, and each of up to two friendly hexes beside it, in the open
LINE_WITHIN = 10  # how near the enemy must be for that to count
SHOT = 200  # for each point of fire, against armour 1
LED_TARGET = 3  # arrows do so little to led troops that a leader counts as this much armour
IN_THE_WAY = 150  # for archers in a hex that melee troops could attack from
RAM_PUNCH = 12  # a ram at a gate counts as this much attack
BETTER_BY = 3  # the attack that a relief must add
AT_ANY_COST = -100_000


class Shift(NamedTuple):
    gain: int
    party: Stack
    to: Hex


class Manoeuvre:
    """Moves each stack, or part of it, to where it gains most in post, safety, progress and field of fire."""

    def __init__(self, plan: Plan, courses: Destinations) -> None:
        self.plan, self.courses = plan, courses
        ground = plan.battle.ground
        # The hexes from which a whole stack could attack.
        self._front = {
            hex
            for target in plan.battle.held(plan.battle.enemy)
            for hex in ground.crossings(target)
            if ground.crossings(hex)[target] not in (Crossing.UP, Crossing.DOWN)
        }
        self._marks: dict[int, dict[Hex, list[Hex]]] = {}
        self._shots: dict[tuple[Hex, int], int] = {}

    def make_room(self) -> None:
        """Where the front is narrow, the weakest in a full hex gives way to a ram or a better fighter."""
        plan = self.plan
        shut = [it.outer for it in plan.battle.state.gates if it.points and it.holder != plan.side]
        for hex in dict.fromkeys([*shut, *sorted(self._front)]):
            if hex in plan.ours:
                self._relieve(hex, is_at_gate=hex in shut)

    def _relieve(self, hex: Hex, *, is_at_gate: bool) -> None:
        def punch(unit: Unit) -> int:
            return RAM_PUNCH if unit.is_ram and is_at_gate else unit.attack * (not unit.has_fired)

        plan, stack = self.plan, self.plan.friends(hex)
        here = [unit for unit in stack if unit.id not in plan.settled and not unit.is_leader]
        behind = (
            it for it in plan.free() if it.hex not in self._front and it.hex != hex and not it.has_fired
        )
        comers = sorted((it for it in behind if hex in plan.routes([it]).cost), key=punch, reverse=True)
        for comer in comers[: len(here)]:
            if not plan.fits((*stack, comer)):
                weakest = min(here, key=punch)
                stack = tuple(unit for unit in stack if unit is not weakest)
                is_better = punch(comer) >= punch(weakest) + BETTER_BY and plan.fits((*stack, comer))
                shift = self._shift((weakest,), AT_ANY_COST, 0) if is_better else None
                if shift is None:
                    return
                plan.move(shift.party, shift.to, f"Make room at the front for {comer.name}.")
                here.remove(weakest)
            stack += (comer,)

    def place_troops(self) -> None:
        """The foremost go first and make room. Those who stayed think again once the rest have moved."""
        for _ in range(2):
            troops = [unit for unit in self.plan.free() if not unit.is_leader]
            troops.sort(
                key=lambda it: (it.hex in self.plan.posts, self.courses.field(it).get(it.hex, NO_WAY))
            )
            for hex in dict.fromkeys(unit.hex for unit in troops):
                while shift := self._best_shift(hex):
                    self.plan.move(shift.party, shift.to, self._reason(shift))

    def _best_shift(self, start: Hex) -> Shift | None:
        plan = self.plan
        free = tuple(it for it in plan.friends(start) if it.id not in plan.settled and not it.is_leader)
        if not free:
            return None
        best = self._shift(free, INERTIA, 0)
        if len(free) > 1:
            kinds = {(it.name, it.has_ladder, self.courses.pull(it)): it for it in free}
            fighters = tuple(unit for unit in free if not unit.fire)
            parts = [(unit,) for unit in kinds.values()] + [fighters] * (1 < len(fighters) < len(free))
            for party in parts:
                best = self._shift(party, best.gain if best else INERTIA, SPLITTING) or best
        return best

    def _shift(self, party: Stack, to_beat: int, cost: int) -> Shift | None:
        """The best move for a party, if it gains more than `to_beat`."""
        plan, start = self.plan, party[0].hex
        before = plan.friends(start)
        rest = tuple(unit for unit in before if unit not in party)
        is_emptied = all(unit.is_leader for unit in rest)
        escort = tuple(it for it in rest if it.id not in plan.settled) if is_emptied else ()
        merits = self._merits(party, plan.routes(party).cost)
        base = plan.standing(start, rest) - plan.standing(start, before) - merits.pop(start) - cost
        # No hex can give more than its post, so most need not be weighed for danger at all.
        bounds = []
        for hex, merit in merits.items():
            there = plan.friends(hex)
            if not there or plan.fits(there + party):
                gain = base + merit - (plan.standing(hex, there) if there else 0)
                bounds.append((gain + (plan.posts[hex].value if hex in plan.posts else 0), gain, hex))
        best = None
        for bound, gain, hex in sorted(bounds, key=lambda it: -it[0]):
            if bound <= to_beat:
                break
            is_uncovered = is_emptied and hex in plan.battle.ground.crossings(start)
            exposure = plan.threats.exposure(hex, plan.ours - {start}) if is_uncovered else None
            gain += plan.standing(hex, plan.friends(hex) + party + escort, exposure)
            if gain > to_beat:
                best, to_beat = Shift(gain, party, hex), gain
        return best

    def _merits(self, party: Stack, hexes: Iterable[Hex]) -> dict[Hex, int]:
        """What each hex offers a party, apart from its post and its danger."""
        plan, start = self.plan, party[0].hex
        zones, situation = plan.battle.zones(plan.battle.enemy), plan.situation
        merits = {hex: -FORCED_ATTACK * (hex in zones) for hex in hexes if hex == start or not hex.level}
        if situation.is_home(start) and not situation.is_pressing:
            for hex in merits:
                merits[hex] -= LEAVING_THE_WALLS * (not situation.is_home(hex))
        if not situation.is_within(start) and situation.distance_of_enemy(start) <= LINE_WITHIN:
            others, zone = plan.ours - {start}, plan.battle.ground.zone
            for hex in merits:
                merits[hex] += SHOULDER * len(party) * min(2, len(others.intersection(zone(hex))))
        for unit in party:
            field, pull = self.courses.field(unit), self.courses.pull(unit) // (2 if unit.fire else 1)
            here = field.get(start) or min((field.get(hex, NO_WAY) for hex in merits), default=0) + 1
            for hex in merits:
                merits[hex] += pull * (here - field.get(hex, here))
            if unit.fire:
                marks = self._marks_for(fire.fire_range(plan.battle, unit))
                for hex in merits:
                    if hex in marks:
                        merits[hex] += unit.fire * self._shot(hex, unit) - IN_THE_WAY * (hex in self._front)
        return merits

    def _marks_for(self, reach: int) -> dict[Hex, list[Hex]]:
        """The enemy hexes within a range of each hex."""
        if reach not in self._marks:
            battle, marks = self.plan.battle, self._marks.setdefault(reach, {})
            for target in sorted(battle.held(battle.enemy)):
                for hex in () if target.level else within(target, reach):
                    marks.setdefault(hex, []).append(target)
        return self._marks[reach]

    def _shot(self, hex: Hex, unit: Unit) -> int:
        """What a point of fire is worth from a hex next turn, against the softest mark in sight."""
        battle = self.plan.battle
        if (hex, unit.range) not in self._shots:
            best = 0
            is_wading = battle.ground.terrain.get(hex) == "stream" or hex.level
            for target in () if is_wading else self._marks_for(fire.fire_range(battle, unit))[hex]:
                if (line := sight(battle.ground, hex, target)).is_clear:
                    stack = battle.stack(target)
                    armour = max(it.armour for it in stack) + line.has_cover
                    armour += LED_TARGET * any(it.is_leader for it in stack)
                    best = max(best, SHOT // armour)
            self._shots[hex, unit.range] = best
        return self._shots[hex, unit.range]

    def _reason(self, shift: Shift) -> str:
        plan, (_, party, to) = self.plan, shift
        start, first = party[0].hex, party[0]
        if to in plan.posts:
            if to in plan.ours and plan.exposure(to).strength:
                return "Reinforce this hex: it is too weak for what may come."
            return plan.posts[to].reason
        if all(unit.fire for unit in party) and self._shots.get((to, first.range)):
            return "Put the archers here: they will have a clear shot next turn."
        if self.courses.progress(first, to) > 0:
            return self.courses.reason(first)
        if to in plan.ours:
            return "Join this stack: together they are harder to break."
        if plan.exposure(start).strength:
            return "Draw back: the enemy could fall on them where they stand."
        return "Step aside, out of the archers’ reach."
