"""Where one figure moves, and which way it faces."""

from collections.abc import Iterator
from functools import cached_property
from heapq import nlargest

from msgspec.structs import replace

from game.ai.skirmish import attack_values, door_values
from game.ai.skirmish.destinations import Aims
from game.ai.skirmish.spell_values import SpellValues
from game.ai.skirmish.threats import Danger
from game.ai.skirmish.values import Choice, best
from game.rules.dice import Dice
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, distance
from game.rules.skirmish import action_table, doors, melee, missiles, movement, options, spell_casting, wounds
from game.rules.skirmish import actions as do
from game.rules.skirmish.events import Moved
from game.rules.skirmish.facing import FACINGS, engagers, front, fronts
from game.rules.skirmish.figures import Figure

ONWARD, ONWARD_AT_HALF, REFUGES = 5, 4, 4  # how many hexes of each kind are weighed closely
MARKS = 3  # how many of the nearest enemies an archer weighs
INERTIA = 4  # for staying put
PINNING = 70  # for engaging an archer, a wizard or a fugitive
CAUGHT = 120  # against being engaged, for one who should shoot, cast or run
SIGHT = 40  # for an archer or a wizard who will have someone to aim at
RIPOSTE = 55  # percent of a blow at an enemy who may charge
WARDS_CAUTION = 150  # percent
BURNING = 60  # against staying in a fire, beyond the wound


class Mover:
    def __init__(self, aims: Aims, figure: Figure) -> None:
        self.aims, self.situation, self.skirmish = aims, aims.situation, aims.skirmish
        self.figure, self.course = figure, aims.course(figure)
        self.is_fighter = self.situation.is_fighter(figure)
        self.caution = self.situation.caution * (100 if self.is_fighter else WARDS_CAUTION) // 100

    def move(self) -> Choice:
        figure, skirmish = self.figure, self.skirmish
        if figure.is_down:
            room = [it for it in movement.destinations(skirmish, figure) if it != figure.hex]
            if room and len(skirmish.at(figure.hex)) > 1:
                return Choice(
                    0, do.Move(figure.id, room[0]), f"{figure.name} crawls clear, to have room to rise."
                )
            return Choice(0, do.Move(figure.id, figure.hex), f"{figure.name} stays where it is, to get up.")
        danger = Danger(self.situation, figure)
        return best([choice for move in self._shortlist() for choice in self._weigh(move, danger)])

    def _shortlist(self) -> list[do.Move]:
        """The hexes next to its own, those from which it could do something, and the best of the rest."""
        figure, skirmish, situation = self.figure, self.skirmish, self.situation
        moves, cost = movement.moves(skirmish, figure), movement.reach(skirmish, figure).cost
        half = [it for it in moves if 2 * cost.get(it.to, figure.ma) <= figure.ma]

        def onward(move: do.Move) -> int:
            return self.course.merit(move.to)

        picked = [it for it in moves if distance(figure.hex, it.to) <= 1]
        picked += nlargest(ONWARD, moves, key=onward) + nlargest(ONWARD_AT_HALF, half, key=onward)
        thresholds = [hex for it in skirmish.scenario.doorways for side in it.hexsides for hex in side]
        picked += [it for it in half if it.to in thresholds or (self.is_fighter and situation.beside(it.to))]
        if not self.is_fighter and self._nearest:
            foe = self._nearest[0].hex
            picked += nlargest(REFUGES, half, key=lambda it: distance(it.to, foe))
        if situation.must_flee and not self.aims.land.is_locked:
            rearmost = onward(moves[0]) - self.course.pull
            picked = [it for it in picked if onward(it) >= rearmost or distance(figure.hex, it.to) <= 1]
        return list(dict.fromkeys(picked))

    @cached_property
    def _nearest(self) -> list[Figure]:
        """The enemies in sight, nearest first."""
        figure = self.figure
        seen = (it for it in self.situation.enemies if self.skirmish.ground.lines(figure.hex, it.hex))
        return sorted(seen, key=lambda it: distance(figure.hex, it.hex))

    def _weigh(self, move: do.Move, danger: Danger) -> Iterator[Choice]:
        figure, skirmish, situation, hex = self.figure, self.skirmish, self.situation, move.to
        way = movement.route(skirmish, figure, hex, move.through_fire)
        ground = self.course.merit(hex) + INERTIA * (hex == figure.hex) + situation.whim(figure.id, hex)
        if skirmish.fires:
            ground -= situation.burn(figure, wounds.FIRE_IN_PASSING) * move.through_fire
            if hex in skirmish.fires and not figure.is_fireproof:
                ground -= BURNING + situation.burn(figure, wounds.FIRE_IN_STAYING)
        if hex in skirmish.scenario.exits[figure.side] and not figure.maker:
            if self.course.is_flight:
                yield Choice(ground, move, f"{figure.name} gets out.")
            return
        if not self.is_fighter or self.course.is_flight:
            ground -= CAUGHT * (situation.doctrine.is_schooled and hex in fronts(skirmish, figure.side))
        if not (self.is_fighter or self.course.is_flight):
            ground += SIGHT * any(skirmish.ground.lines(hex, it.hex) for it in situation.enemies)
        for facing in self._facings(hex, len(way.path) - 1):
            posed = replace(figure, hex=hex, facing=facing, steps=len(way.path) - 1, spent=way.cost)
            action = do.Move(figure.id, hex, facing, move.through_fire)
            found = (
                [it for it in self._prospects(posed, action) if it.value > 0] if way.band != "full" else []
            )
            prospect = (
                best(found) if found else Choice(0, action, self.course.reason.replace("{}", figure.name))
            )
            value = ground + prospect.value + self._pins(posed)
            if not found and self.is_fighter and way.band != "full" and (foe := danger.charger(hex, facing)):
                value += situation.menace(figure, foe) * RIPOSTE // 100
            harm = danger.at(hex, facing, is_dodging=not found and way.band != "full")
            reason = f"From there, {prospect.reason}" if found and hex != figure.hex else prospect.reason
            yield Choice(value - harm * self.caution // 100, action, reason)

    def _facings(self, hex: Hex, steps: int) -> list[int]:
        """Towards each enemy or door that it could deal with, and between two enemies."""
        skirmish, situation = self.skirmish, self.situation
        near = [it for enemy in situation.beside(hex) for it in enemy.hexes if distance(hex, it) == 1]
        if len(near) > 1:
            return [it for it in FACINGS if any(to in near for to in front(hex, it))]
        if near:
            return [bearing(hex, near[0])]
        marks = [it.hex for it in self._nearest[: MARKS if steps <= 1 and not self.is_fighter else 1]]
        if not marks and situation.enemies:
            marks = [min((it.hex for it in situation.enemies), key=lambda it: distance(hex, it))]
        if skirmish.scenario.doorways:
            shut = doors.doors_beside(skirmish, replace(self.figure, hex=hex))
            marks += [
                door_values.beyond(self.aims, hex, it) for it in shut if skirmish.state.doors[it].is_shut
            ]
        return list(dict.fromkeys(bearing(hex, it) for it in marks)) or [self.figure.facing]

    def _pins(self, posed: Figure) -> int:
        situation = self.situation
        if not (self.is_fighter and situation.doctrine.is_schooled):
            return 0
        ahead = front(posed.hex, posed.facing)
        return PINNING * sum(
            it.hex in ahead
            and (situation.is_archer(it) or it.is_wizard or situation.must_hunt)
            and all(holder.id == posed.id for holder in engagers(self.skirmish, it))
            for it in situation.beside(posed.hex)
        )

    def _prospects(self, posed: Figure, move: do.Move) -> Iterator[Choice]:
        """What it could do after a move of half its MA or less."""
        skirmish, situation = self.skirmish, self.situation
        yield from self._blows(posed, move)
        yield from door_values.door_deeds(self.aims, posed, self.course)
        if posed.steps <= 2 and not self.course.is_flight and (not posed.steps or not posed.weapon):
            yield from attack_values.rearmings(situation, posed)
        if posed.steps > 1:
            return
        if situation.is_archer(posed) and not (
            options.fault(skirmish, posed, "f") and options.fault(skirmish, posed, "l")
        ):
            for enemy in self._nearest[:MARKS]:
                if missiles.line_of_fire(skirmish, posed, enemy):
                    yield attack_values.shot(situation, posed, enemy)
        if situation.is_caster(posed):
            yield from door_values.breakings(self.aims, posed)
            if self._spell and self._can_aim(posed, self._spell):
                yield self._spell
        for enemy in self._nearest if situation.doctrine.is_schooled else ():
            if enemy.maker and not self.is_fighter:
                yield attack_values.doubt(situation, posed, enemy)

    def _blows(self, posed: Figure, move: do.Move) -> Iterator[Choice]:
        skirmish, situation = self.skirmish, self.situation
        targets = situation.beside(posed.hex)
        if skirmish.wields(posed, "pole"):
            targets = [it for it in situation.enemies if distance(posed.hex, it.hex) <= 2]
            if targets:
                moved = next(movement.resolve_move(skirmish, self.figure, move, Dice(0)))
                assert isinstance(moved, Moved)
                posed = replace(posed, straight=moved.straight, charged=moved.charged)
        for target in targets:
            if self._will_turn(target):
                target = replace(target, facing=bearing(target.hex, posed.hex))
            if skirmish.melee_weapon(posed) and melee.blow_path(skirmish, posed, target):
                yield attack_values.blow(situation, posed, target)
            has_knife = skirmish.wields(posed, "dagger") or skirmish.wields(posed, "natural")
            if has_knife and (choice := attack_values.grapple(situation, posed, target)):
                yield choice

    def _will_turn(self, target: Figure) -> bool:
        """Whether to count on meeting a target's front. A beginner thinks of nothing else."""
        if not self.situation.doctrine.is_schooled:
            return True
        holders = (it for it in engagers(self.skirmish, target) if it.id != self.figure.id)
        return self.situation.enemy_moves_next and next(holders, None) is None

    @cached_property
    def _spell(self) -> Choice | None:
        """The best spell from where it stands, which a step hardly changes."""
        choices = list(SpellValues(self.aims, self.figure, may_turn=True).choices())
        if not choices:
            return None
        choice, keeper = best(choices), self.aims.keeper
        if keeper and keeper.id == self.figure.id:  # no spell is worth being late at the bridge
            return choice._replace(value=min(choice.value, self.course.pull // 2))
        return choice

    def _can_aim(self, posed: Figure, spell: Choice) -> bool:
        assert isinstance(spell.action, do.Cast)
        return not spell_casting.cast_fault(self.skirmish, posed, spell.action)


def shove(aims: Aims, figure: Figure) -> Choice | None:
    """A large figure that has moved goes on through whoever stands between it and its goal."""
    situation, skirmish = aims.situation, aims.skirmish
    if not figure.is_large or options.band(figure, figure.steps + 1, figure.spent + 1) == "full":
        return None
    course = aims.course(figure)
    for action in action_table.possible(skirmish, figure, do.Shove):
        assert isinstance(action, do.Shove)
        target = skirmish[action.target]
        if target.side == figure.side:
            is_wanted = not situation.beside(figure.hex) and course.merit(target.hex) > course.merit(
                figure.hex
            )
        else:
            is_plugging = aims.land.is_narrow(figure.hex) and not skirmish.ground.brinks(target.hex)
            is_wanted = is_plugging and situation.doctrine.is_schooled
        if is_wanted:
            return Choice(0, action, f"{figure.name} shoulders {target.name} aside, to get through.")
    return None
