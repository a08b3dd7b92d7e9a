"""Chooses where one figure moves, and which way it faces."""

from collections.abc import Iterator
from functools import cached_property
from heapq import nlargest, nsmallest

from msgspec.structs import replace

from game.ai.skirmish import attack_values, door_values
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.footholds import Footholds
from game.ai.skirmish.spell_values import SpellValues
from game.ai.skirmish.threats import Threats
from game.ai.skirmish.values import Choice, best
from game.frame_gate import give_way
from game.rules.dice import Dice
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, distance
from game.rules.skirmish import actions as do
from game.rules.skirmish import (
    departures,
    doors,
    melee,
    missiles,
    movement,
    options,
    spell_casting,
    wounds,
)
from game.rules.skirmish.events import Moved
from game.rules.skirmish.facing import FACINGS, engagers, front, fronts
from game.rules.skirmish.figures import Figure

ONWARD, ONWARD_AT_HALF, REFUGES, VANTAGES = 5, 4, 4, 3  # how many hexes of each kind are weighed closely
AIM_TARGETS = 3  # how many of the nearest enemies an archer weighs
INERTIA = 4  # for staying put
PINNING = 70  # for engaging an archer, a wizard or a fugitive
BARRING = 400  # for engaging a terror, which then cannot choose its prey
CAUGHT = 120  # against being engaged, for one who should shoot, cast or run
SIGHT = 40  # for an archer or a wizard who will have someone to aim at
RIPOSTE = 55  # percent of a blow at an enemy who may charge
VULNERABLE_CAUTION = 150  # percent
BURNING = 60  # against staying in a fire, beyond the wound


class Mover:
    def __init__(self, planner: GoalPlanner, figure: Figure) -> None:
        self.planner, self.assessment, self.skirmish = planner, planner.assessment, planner.skirmish
        self.figure, self.goal = figure, planner.goal_of(figure)
        self.footholds = Footholds(self.assessment, figure)
        self.is_fighter = self.assessment.is_fighter(figure)
        self.caution = self.assessment.caution * (100 if self.is_fighter else VULNERABLE_CAUTION) // 100

    def move(self) -> Choice:
        figure, skirmish = self.figure, self.skirmish
        if figure.is_down:
            room = [hex for hex in movement.destinations(skirmish, figure) if hex != figure.hex]
            if room and len(skirmish.at(figure.hex)) > 1:
                reason = f"{figure.name} crawls clear, to have room to rise."
                return Choice(0, do.Move(figure.id, room[0]), reason)
            return Choice(0, do.Move(figure.id, figure.hex), f"{figure.name} stays put, to get up.")
        if self.goal.is_flight and departures.way_out_at(skirmish, figure, figure.hex) == self.goal.leaves_by:
            return Choice(0, do.Leave(figure.id), f"{figure.name} gets out.")
        return self.likeliest(1)[0]

    def likeliest(self, count: int) -> list[Choice]:
        """The best moves of a figure that is on its feet, the best first."""
        threats = Threats(self.assessment, self.figure)
        choices = (choice for move in self._shortlist() for choice in self._weigh(move, threats))
        return nlargest(count, choices, key=lambda choice: choice.value)

    def _shortlist(self) -> list[do.Move]:
        """The hexes next to its own, those from which it could do something, and the best of the rest."""
        figure, skirmish, assessment = self.figure, self.skirmish, self.assessment
        moves, cost = movement.moves(skirmish, figure), movement.reach(skirmish, figure).cost
        half = [move for move in moves if 2 * cost.get(move.to, figure.ma) <= figure.ma]

        def onward(move: do.Move) -> int:
            return self.goal.score(move.to)

        picked = [move for move in moves if distance(figure.hex, move.to) <= 1]
        picked += [
            move
            for move in half
            if "secret-fire" in figure.abilities
            and any(enemy.is_terror for enemy in assessment.beside(move.to))
        ]
        picked += nlargest(ONWARD, moves, key=onward) + nlargest(ONWARD_AT_HALF, half, key=onward)
        doorsteps = [hex for door in skirmish.scenario.doorways for side in door.hexsides for hex in side]
        can_strike = self.is_fighter or (
            skirmish.melee_weapon(figure) and not (figure.is_wizard or assessment.is_precious(figure))
        )
        for move in half:
            if move.to in doorsteps or (can_strike and assessment.within_reach(figure, move.to)):
                picked.append(move)
        if not self.is_fighter and self._nearest:
            foe = self._nearest[0].hex
            picked += nlargest(REFUGES, half, key=lambda move: distance(move.to, foe))
        elif not self.is_fighter and assessment.enemies:
            picked += nlargest(VANTAGES, (move for move in moves if self._has_sight(move.to)), key=onward)
        if self.planner.plan.tactic in ("run", "withdraw"):
            least = onward(moves[0]) - self.goal.pull
            picked = [move for move in picked if onward(move) >= least or distance(figure.hex, move.to) <= 1]
        return list(dict.fromkeys(picked))

    @cached_property
    def _nearest(self) -> list[Figure]:
        """The enemies in sight, nearest first."""
        figure, ground = self.figure, self.skirmish.ground
        seen = (enemy for enemy in self.assessment.enemies if ground.lines(figure.hex, enemy.hex))
        return sorted(seen, key=lambda enemy: distance(figure.hex, enemy.hex))

    def _weigh(self, move: do.Move, threats: Threats) -> Iterator[Choice]:
        give_way()
        figure, skirmish, assessment, hex = self.figure, self.skirmish, self.assessment, move.to
        way = movement.route(skirmish, figure, hex, move.through_fire)
        ground = self.goal.score(hex) + INERTIA * (hex == figure.hex) + assessment.noise(figure.id, hex)
        if skirmish.fires:
            ground -= assessment.burn(figure, wounds.FIRE_IN_PASSING) * move.through_fire
            if hex in skirmish.fires and not figure.is_fireproof:
                ground -= BURNING + assessment.burn(figure, wounds.FIRE_IN_STAYING)
        if way_out := departures.way_out_by(skirmish, figure, hex):
            if way_out == self.goal.leaves_by:
                yield Choice(ground, move, f"{figure.name} gets out.")
            return
        if not self.is_fighter or self.goal.is_flight:
            ground -= CAUGHT * (assessment.weights.is_skilled and hex in fronts(skirmish, figure.side))
        if not self.goal.is_flight:
            ground += self.footholds.at(hex) + SIGHT * (not self.is_fighter and self._has_sight(hex))
        for facing in self._facings(hex, len(way.path) - 1):
            placed = replace(figure, hex=hex, facing=facing, steps=len(way.path) - 1, spent=way.cost)
            action = do.Move(figure.id, hex, facing, move.through_fire)
            actions = self._actions_after(placed, action) if way.band != "full" else ()
            found = [choice for choice in actions if choice.value > 0]
            then = best(found) if found else Choice(0, action, self.goal.reason.replace("{}", figure.name))
            value = ground + then.value + self._pinning_value(placed)
            if not found and self.is_fighter and way.band != "full" and (foe := threats.charger(hex, facing)):
                value += assessment.harm_by(figure, foe) * RIPOSTE // 100
            harm = threats.at(hex, facing, is_dodging=not found and way.band != "full")
            reason = f"From there, {then.reason}" if found and hex != figure.hex else then.reason
            yield Choice(value - harm * self.caution // 100, action, reason)

    def _has_sight(self, hex: Hex) -> bool:
        """Whether an archer or a wizard would have someone to aim at."""
        assessment, lines = self.assessment, self.skirmish.ground.lines
        is_shooting = assessment.is_archer(self.figure) or assessment.is_caster(self.figure)
        return is_shooting and any(lines(hex, enemy.hex) for enemy in self._closest)

    @cached_property
    def _closest(self) -> list[Figure]:
        """The nearest few enemies, in sight or not."""
        return nsmallest(
            AIM_TARGETS + 1, self.assessment.enemies, key=lambda enemy: distance(self.figure.hex, enemy.hex)
        )

    def _facings(self, hex: Hex, steps: int) -> list[int]:
        """Towards each enemy or door that it could deal with, and between two enemies."""
        skirmish, assessment = self.skirmish, self.assessment
        near = [to for enemy in assessment.beside(hex) for to in enemy.hexes if distance(hex, to) == 1]
        if len(near) > 1:
            return [facing for facing in FACINGS if any(to in near for to in front(hex, facing))]
        if near:
            return [bearing(hex, near[0])]
        if far := assessment.within_reach(self.figure, hex):
            return list(dict.fromkeys(bearing(hex, enemy.hex) for enemy in far))
        count = AIM_TARGETS if steps <= 1 and not self.is_fighter else 1
        targets = [enemy.hex for enemy in self._nearest[:count]]
        if not targets and assessment.enemies:
            targets = [min((to.hex for to in assessment.enemies), key=lambda to: distance(hex, to))]
        if skirmish.scenario.doorways:
            beside = doors.doors_beside(skirmish, replace(self.figure, hex=hex))
            shut = (door for door in beside if skirmish.state.doors[door].is_shut)
            targets += [door_values.beyond(self.planner, hex, door) for door in shut]
        return list(dict.fromkeys(bearing(hex, to) for to in targets)) or [self.figure.facing]

    def _pinning_value(self, placed: Figure) -> int:
        assessment, ahead = self.assessment, front(placed.hex, placed.facing)
        if "secret-fire" in placed.abilities and assessment.weights.is_skilled:
            terrors = (enemy for enemy in assessment.beside(placed.hex) if enemy.is_terror)
            return BARRING * any(hex in ahead for terror in terrors for hex in terror.hexes)
        if not (self.is_fighter and assessment.weights.is_skilled):
            return 0
        return PINNING * sum(
            enemy.hex in ahead
            and self.skirmish.ground.touches(placed.hex, enemy.hex)
            and (assessment.is_archer(enemy) or enemy.is_wizard or assessment.must_hunt)
            and all(holder.id == placed.id for holder in engagers(self.skirmish, enemy))
            for enemy in assessment.beside(placed.hex)
        )

    def _actions_after(self, placed: Figure, move: do.Move) -> Iterator[Choice]:
        """What it could do after a move of half its MA or less."""
        skirmish, assessment = self.skirmish, self.assessment
        yield from self._blows(placed, move)
        yield from door_values.door_choices(self.planner, placed, self.goal)
        if placed.steps <= 2 and not self.goal.is_flight and (not placed.steps or not placed.weapon):
            yield from attack_values.weapon_changes(assessment, placed)
        if placed.steps > 1:
            return
        faults = (options.fault(skirmish, placed, letter) for letter in ("f", "l"))
        if assessment.is_archer(placed) and not all(faults):
            for enemy in self._nearest[:AIM_TARGETS]:
                if missiles.line_of_fire(skirmish, placed, enemy):
                    yield attack_values.shot(self.planner, placed, enemy)
        if assessment.is_caster(placed):
            yield from door_values.bridge_choices(self.planner, placed)
            if self._spell and self._can_aim(placed, self._spell):
                yield self._spell
        for enemy in self._nearest if assessment.weights.is_skilled else ():
            if enemy.maker and not self.is_fighter:
                yield attack_values.disbelief(self.planner, placed, enemy)

    def _blows(self, placed: Figure, move: do.Move) -> Iterator[Choice]:
        skirmish, assessment = self.skirmish, self.assessment
        targets = assessment.within_reach(placed, placed.hex)
        if skirmish.wields(placed, "pole"):
            targets = [
                enemy
                for enemy in assessment.enemies
                if enemy in targets or distance(placed.hex, enemy.hex) <= 2
            ]
            if targets:
                moved = next(movement.resolve_move(skirmish, self.figure, move, Dice(0)))
                assert isinstance(moved, Moved)
                placed = replace(placed, straight=moved.straight, charged=moved.charged)
        for target in targets:
            if self._will_turn(target):
                target = replace(target, facing=bearing(target.hex, placed.hex))
            if skirmish.melee_weapon(placed) and melee.blow_path(skirmish, placed, target):
                yield attack_values.blow(self.planner, placed, target)
            has_knife = skirmish.wields(placed, "dagger") or skirmish.wields(placed, "natural")
            if has_knife and (choice := attack_values.grapple(assessment, placed, target)):
                yield choice

    def _will_turn(self, target: Figure) -> bool:
        """Whether to count on meeting a target's front. The recruit always does."""
        if not self.assessment.weights.is_skilled:
            return True
        holders = (other for other in engagers(self.skirmish, target) if other.id != self.figure.id)
        return self.assessment.enemy_moves_next and next(holders, None) is None

    @cached_property
    def _spell(self) -> Choice | None:
        """The best spell from where it stands, which a step hardly changes."""
        choices = list(SpellValues(self.planner, self.figure, may_turn=True).choices())
        if not choices:
            return None
        choice, keeper = best(choices), self.planner.escape.keeping.keeper
        if keeper and keeper.id == self.figure.id:  # no spell is worth being late at the bridge
            return choice._replace(value=min(choice.value, self.goal.pull // 2))
        return choice

    def _can_aim(self, placed: Figure, spell: Choice) -> bool:
        assert isinstance(spell.action, do.Cast)
        return not spell_casting.cast_fault(self.skirmish, placed, spell.action)
