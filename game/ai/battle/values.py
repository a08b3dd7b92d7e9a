"""What units and objectives are worth now, and what each column of the results table would do to a stack."""

from collections.abc import Sequence
from functools import lru_cache

from game.ai.battle.weights import Weights
from game.frame_gate import give_way
from game.rules.battle import tables
from game.rules.battle.combat_results import DIE, die_bonus, harm
from game.rules.battle.position import Battle
from game.rules.battle.scenario import Objective
from game.rules.battle.units import Kind, Unit, mixing_fault
from game.rules.battle.victory import losses
from game.rules.hexes import Hex
from game.rules.story_entries import is_called

POINT = 100
DECISIVE = 60  # points, for a unit or an objective whose loss loses the battle
KINGS_PRICE = 20  # points, from which a leader is kept out of the fighting
HORIZON = 5  # with fewer turns left than this, only the score matters more and more
_COLUMNS = range(len(tables.COLUMNS))
BEST_COLUMN = _COLUMNS[-1]
# The percentage chance that each column destroys troops who are disrupted already and have no leader.
SECOND_BLOW = [
    100 * sum(tables.result(column, die + 1) != "-" for die in DIE) // len(DIE) for column in _COLUMNS
]

# All that the results table asks of a unit: class, attack, armour, grade, and whether it is
# disrupted, is a ram, and has hit points.
Build = tuple[Kind, int, int, int, bool, bool, bool]


def power(unit: Unit) -> int:
    """A rough measure of fighting strength, for comparing forces."""
    return unit.worth + (2 * unit.fire if unit.fire and unit.is_archer else 0) + 3 * unit.grade


class Results:
    """The exact odds against a stack, in faces of the die, for each column."""

    def __init__(self, builds: tuple[Build, ...], is_fire: bool) -> None:
        stack = [
            Unit(id=str(number), side="", name="", hex=Hex(0, 0), move=0, kind=kind, attack=attack,
                 armour=armour, grade=grade, disrupted_until=is_disrupted, is_ram=is_ram, hit_points=is_hardy)
            for number, (kind, attack, armour, grade, is_disrupted, is_ram, is_hardy) in enumerate(builds)
        ]  # fmt: skip
        troops = [unit for unit in stack if not unit.is_leader]
        harms = [
            [harm(stack, tables.result(column, die + die_bonus(stack)), is_fire=is_fire) for die in DIE]
            for column in _COLUMNS
        ]
        # For each unit, and then each column
        self.destroyed = [
            [sum(unit in hurt.destroyed for hurt in faces) for faces in harms] for unit in stack
        ]
        self.shaken = [
            [sum(unit in hurt.disrupted + hurt.reduced for hurt in faces) for faces in harms]
            for unit in stack
        ]
        # The percentage chance that no troops are left, and that none are left in good order
        self.cleared = [
            100 * sum(all(unit in hurt.destroyed for unit in troops) for hurt in faces) // len(DIE)
            for faces in harms
        ]
        self.silenced = [
            100
            * sum(all(unit in hurt.destroyed + hurt.disrupted for unit in troops) for hurt in faces)
            // len(DIE)
            for faces in harms
        ]


@lru_cache(maxsize=4096)
def _results(builds: tuple[Build, ...], is_fire: bool) -> Results:
    return Results(builds, is_fire)


class Member:
    """A unit as part of a stack: what the results table sees, and what its loss or a lesser hurt costs."""

    def __init__(self, build: Build, value: int, melee_hurt: int, fire_hurt: int, is_terrible: bool) -> None:
        self.build = build
        self.value = value
        self.melee_hurt = melee_hurt
        self.fire_hurt = fire_hurt
        self.is_terrible = is_terrible


class Profile:
    """A stack as a target. Each list has an entry for each column."""

    def __init__(self, members: Sequence[Member], limit: int) -> None:
        members = sorted(members, key=lambda member: member.build)
        builds = tuple([member.build for member in members])
        self.fits = not mixing_fault(limit, *[build[0] for build in builds])
        self.troops = self.armour = self.best_armour = self.value = grade = 0
        self.is_braced = self.is_terrible = False  # the first, against a charge
        for member in members:
            self.is_braced |= member.build[0] == "A" and not member.build[4]
            self.is_terrible |= member.is_terrible
            self.troops += member.build[0] != "E"
            self.armour += member.build[2]
            self.best_armour = max(self.best_armour, member.build[2])
            self.value += member.value
            grade = max(grade, member.build[3])
        self.armour += grade
        self.melee, self.fire = [0] * len(_COLUMNS), [0] * len(_COLUMNS)  # the mean value lost
        self.shaken = [0] * len(_COLUMNS)  # the mean value of the troops that melee disrupts
        self.cleared = self.silenced = self.silenced_by_fire = self.hex_lost = [0] * len(_COLUMNS)
        if not (self.fits and self.troops):
            return
        melee, fire = _results(builds, False), _results(builds, True)
        for number, member in enumerate(members):
            _add_harm(self.melee, melee, number, member.value, member.melee_hurt)
            _add_harm(self.shaken, melee, number, 0, member.value * (member.build[0] != "E"))
            _add_harm(self.fire, fire, number, member.value, member.fire_hurt)
        self.cleared, self.silenced, self.silenced_by_fire = melee.cleared, melee.silenced, fire.silenced
        # Disrupting those who hold a hex is part of the work of winning it.
        self.hex_lost = [
            (2 * cleared + silenced) // 3
            for cleared, silenced in zip(melee.cleared, melee.silenced, strict=True)
        ]


def _add_harm(totals: list[int], results: Results, number: int, value: int, hurt: int) -> None:
    destroyed, shaken = results.destroyed[number], results.shaken[number]
    for column in range(len(totals)):
        totals[column] += (destroyed[column] * value + shaken[column] * hurt) // 6


class Values:
    """Values for the side to move. They come nearer to the bare score as the last turn does."""

    def __init__(self, battle: Battle, weights: Weights) -> None:
        scenario, state = battle.scenario, battle.state
        self._battle, self._weights = battle, weights
        self.turns_left = scenario.turns - state.turn  # ours, after this one
        self.replies = self.turns_left + (not scenario.seat(state.side))  # the enemy's
        self.future = 100 * min(self.turns_left + self.replies, 2 * HORIZON) // (2 * HORIZON)
        self._bounties = [
            (entry.name, entry.points.side, entry.points.amount // max(1, entry.number))
            for entry in scenario.story
            if entry.trigger == "falls" and entry.points
        ]
        self._stakes = {
            side.id: 100 + weights.near_breaking * losses(battle, side.id) ** 3 // side.break_point**3
            for side in scenario.sides
        }

    def member(self, unit: Unit, is_disrupted: bool) -> Member:
        weights, is_ours = self._weights, unit.side == self._battle.state.side
        points = self._battle.scenario.roster[unit.id].worth
        bounty = self.bounty(unit)
        points += bounty * (weights.king_caution if is_ours and bounty >= KINGS_PRICE else 100) // 100
        use = weights.power * (unit.attack + unit.armour) + weights.firepower * unit.fire
        use += weights.engine * self._is_engine(unit) + weights.oil_kept * ("oil" in unit.abilities)
        grade = weights.grade * (weights.leader_caution if is_ours else 100) // 100
        use += grade * unit.grade
        value = (POINT * points * self._stakes[unit.side] + use * self.future) // 100
        build = (
            unit.kind,
            unit.attack,
            unit.armour,
            unit.grade,
            is_disrupted,
            unit.is_ram,
            unit.hit_points > 0,
        )
        is_terrible = "terror" in unit.abilities and not is_disrupted
        has_second_blow = self.replies > 1 if is_ours else self.turns_left > 0
        if unit.is_leader:
            wound = grade * self.future // 100 + has_second_blow * POINT * points // (2 * unit.grade)
            return Member(build, value, wound, 0, is_terrible)
        share = (weights.own_disruption if is_ours else weights.melee_disruption) if has_second_blow else 0
        delay = (
            weights.own_fire_disruption * bool(self.turns_left)
            if is_ours
            else weights.fire_disruption * bool(self.replies)
        )
        return Member(build, value, value * max(share, delay) // 100, value * delay // 100, is_terrible)

    def profile(self, stack: Sequence[Unit]) -> Profile:
        give_way()
        return Profile([self.member(unit, unit.is_disrupted) for unit in stack], len(stack))

    def final_points(self, objective: Objective) -> int:
        is_decisive = any(side.wins_by_taking == objective.name for side in self._battle.scenario.sides)
        return objective.points + DECISIVE * is_decisive

    def objective(self, objective: Objective) -> int:
        """The difference between our holding it and the enemy's. Early on, it may well change hands again."""
        early = self._weights.objective
        share = early + (200 - early) * 2 // (2 + self.turns_left + self.replies)
        income = objective.points_per_turn * min(2, self.replies) * 2 * POINT
        final = self.final_points(objective)
        return share * objective.points + 2 * POINT * (final - objective.points) + income

    def bounty(self, unit: Unit) -> int:
        """What the enemy gains by a unit's death, besides its worth."""
        bounty = DECISIVE * unit.must_survive
        for name, side, points in self._bounties:
            if side != unit.side and is_called(unit.name, name):
                bounty = max(bounty, points)
        return bounty + unit.price

    def _is_engine(self, unit: Unit) -> bool:
        """Whether it has a gate, a wall or a culvert left to open."""
        battle = self._battle
        if "siege-tower" in unit.abilities:
            return True
        if unit.is_ram:
            return any(gate.points and gate.holder != unit.side for gate in battle.state.gates)
        return unit.has_blasting_fire and bool(battle.ground.tunnels)


def column_of(strength: int, armour: int) -> int:
    """The column of the results table, or -1 if the attack is too weak to be made."""
    return -1 if 2 * strength < armour else min(strength // armour, BEST_COLUMN)
