"""Chooses each figure's destination: an enemy, a door, a bridge or the exit."""

from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.chokepoints import FAR, Distances, Routes
from game.rules.board import mid_sentence
from game.rules.hexes import Hex, distance
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.spells import BRIDGE_COST
from game.rules.skirmish.terrain import Obstacles

# The points that each hex nearer to a goal is worth.
ADVANCE, HUNT, HOLD, SHELTER, FLIGHT, KEEPING = 16, 25, 45, 8, 70, 200
IMPATIENCE = 2  # more for an advance, with each turn that has passed
HASTE = 60  # percent more for a fugitive, with each turn past half of the time allowed
OUT = 400  # for getting out
IN_THE_WAY = 700  # against standing where a larger friend should pass
STANDOFF = 4  # the hexes that archers and wizards keep from the fighting
CORDON = 2  # the hexes that the defenders keep from the way out, as they gather at it
FALL_BACK = 1  # so many turns before the way out opens, the defenders gather at it
BRIDGEHEAD = 2  # the furthest from the bridge that its keeper waits for stragglers
INTRUDER_RANGE = 8  # a fighter leaves the door for an enemy that is inside it and this near
ENGAGED_DELAY = 10  # in hexes, when judging who will be out first


class Goal(NamedTuple):
    """Being `gap` hexes from a destination, at `pull` points a hex. `reason` has {} for a name."""

    distances: Distances
    pull: int
    reason: str
    gap: int = 0
    is_flight: bool = False
    avoids: tuple[Hex, ...] = ()

    def score(self, hex: Hex) -> int:
        away = self.distances.get(hex, FAR)
        points = -self.pull * abs(away - self.gap) - IN_THE_WAY * (hex in self.avoids)
        return points + OUT * (self.is_flight and not away)


class GoalPlanner:
    def __init__(self, assessment: Assessment) -> None:
        self.assessment, self.skirmish = assessment, assessment.skirmish
        self.routes = Routes(self.skirmish)

    def goal_of(self, figure: Figure) -> Goal:
        assessment = self.assessment
        if assessment.must_flee and not figure.maker:
            goal = self._hold(figure) if self.routes.is_locked else self._flee(figure)
            late = max(0, self.skirmish.state.turn - self.skirmish.scenario.turns // 2)
            goal = goal._replace(pull=goal.pull * (100 + HASTE * late) // 100)
        elif contest := self._contest_place(figure):
            goal = contest
        elif assessment.must_hunt:
            goal = self._block_exit(figure) or self._approach(figure, HUNT)
            goal = goal._replace(avoids=() if figure.is_large else self._door_approach)
        else:
            goal = self._approach(figure, ADVANCE + IMPATIENCE * self.skirmish.state.turn)
        return goal._replace(pull=goal.pull * assessment.weights.drive // 100)

    def move_order(self, figure: Figure) -> tuple[int, ...]:
        """The foremost move first, to make room, and fighters before those who shelter behind them."""
        assessment, routes = self.assessment, self.routes
        is_vulnerable = not assessment.is_fighter(figure)
        if assessment.must_flee and not routes.is_locked:
            is_sheltering = is_vulnerable and figure.hex not in routes.unopposed
            return is_sheltering, figure is self.keeper, routes.exit_distance(figure)
        if figure.hex in self._door_approach and not figure.is_large:
            return -1, self._door_approach.index(figure.hex)
        near = routes.distances_to((figure.hex,), figure.hex)
        return is_vulnerable, min((near.get(enemy.hex, FAR) for enemy in assessment.enemies), default=0)

    def _approach(self, figure: Figure, pull: int, among: list[Figure] | None = None) -> Goal:
        """Towards the nearest enemy, or for an archer or a wizard to within range of it."""
        near = self.routes.distances_to((figure.hex,), figure.hex)
        enemies = among or self.assessment.enemies
        target = min(enemies, key=lambda enemy: near.get(enemy.hex, FAR), default=None)
        if target is None:
            return Goal(near, pull, "{} waits: there is no enemy in the field.")
        distances = self.routes.distances_to((target.hex,), figure.hex)
        if self.assessment.is_fighter(figure) or not self.assessment.fighters:
            return Goal(distances, pull, f"{{}} closes on {target.name}.", 1)
        return Goal(distances, pull // 2, f"{{}} keeps within range of {target.name}.", STANDOFF)

    def _contest_place(self, figure: Figure) -> Goal | None:
        """Fighters make for the place that they must take, and the nearest guards the enemy's."""
        assessment, scenario = self.assessment, self.skirmish.scenario
        ours, theirs = (
            scenario.side(side).wins_by_taking for side in (figure.side, scenario.enemy(figure.side))
        )
        if (
            not (ours or theirs)
            or figure.maker
            or (assessment.fighters and not assessment.is_fighter(figure))
        ):
            return None
        for place, reason in ((theirs, "guards"), (ours, "makes for")):
            if place:
                hexes = scenario.board.named_hexes[place]
                distances = self.routes.distances_to(hexes, figure.hex)
                able = [friend for friend in assessment.fighters or assessment.friends if not friend.maker]
                guard = min(able, key=lambda friend: distances.get(friend.hex, FAR), default=figure)
                if place == ours or guard.id == figure.id:
                    return Goal(distances, KEEPING, f"{{}} {reason} {mid_sentence(place)}.")
        return None

    # Stopping an escape

    def _block_exit(self, figure: Figure) -> Goal | None:
        """A fighter that is ahead of the fugitives stays in a narrow place on their way."""
        routes = self.routes
        if not (routes.fugitives and self.assessment.weights.is_skilled) or routes.is_locked:
            return None
        leader = routes.fugitives[0]
        narrows = [hex for hex in routes.way_out(leader.hex)[1:] if routes.is_narrow(hex)]
        if not narrows or not self.assessment.is_fighter(figure):
            return None
        if routes.exit_distance(figure) >= routes.exit_distance(leader):
            return None
        nearest = min(narrows, key=lambda hex: distance(hex, figure.hex))
        position = tuple(hex for hex in narrows if distance(hex, nearest) <= 1)
        return Goal(routes.distances_to(position, figure.hex), HOLD, "{} bars the narrow way out.")

    @cached_property
    def _door_approach(self) -> tuple[Hex, ...]:
        """The hexes before a shut door that a large friend is coming to break."""
        assessment, routes, state = self.assessment, self.routes, self.skirmish.state
        friends = (figure for figure in self._coming if figure.side == assessment.side)
        due = (friend for friend in friends if friend.arrives <= state.turn + 1)
        giant = next((friend for friend in (*assessment.friends, *due) if friend.is_large), None)
        if giant and assessment.must_hunt and assessment.weights.is_skilled:
            way = routes.way_out(giant.hex)
            for index, door in enumerate(state.doors):
                _, outer = routes.threshold(index)
                if door.is_shut and outer in way and not routes.is_behind(routes.fugitives[0], index):
                    return tuple(way[: way.index(outer) + 1])
        return ()

    @cached_property
    def _coming(self) -> list[Figure]:
        return [self.skirmish.scenario.roster[id] for id in self.skirmish.state.waiting]

    @cached_property
    def _all_enemies(self) -> list[Figure]:
        """Those on the map and those still to arrive."""
        coming = (figure for figure in self._coming if figure.side != self.assessment.side)
        return [*self.assessment.enemies, *coming]

    # Waiting for the way out to open

    @cached_property
    def front_door(self) -> int | None:
        """The last door between the fugitives and the enemies that have come or are to come."""
        skirmish, routes = self.skirmish, self.routes
        doors = [
            index
            for index in range(len(skirmish.scenario.doorways))
            if not routes.is_behind(routes.fugitives[0], index)
            and any(routes.is_behind(enemy, index) for enemy in self._all_enemies)
        ]
        return min(doors, key=lambda door: routes.to_exit.get(routes.threshold(door)[0], FAR), default=None)

    def _hold(self, figure: Figure) -> Goal:
        assessment, routes, door = self.assessment, self.routes, self.front_door
        if not (assessment.is_fighter(figure) or assessment.is_caster(figure) or self._is_bowman(figure)):
            return Goal(routes.to_exit, SHELTER, "{} keeps back, near the way out.")
        if door is None or not assessment.weights.is_skilled:
            return self._approach(figure, ADVANCE)
        assert routes.lock
        if self.skirmish.state.turn >= routes.lock.opens_from - FALL_BACK:
            gap = routes.to_exit.get(routes.lock.hexsides[0][0], FAR) + CORDON
            reason = f"{{}} falls back: {mid_sentence(routes.lock.name)} is about to give."
            return Goal(routes.to_exit, HOLD, reason, gap)
        inner, _ = routes.threshold(door)
        distances = routes.distances_to((inner,), figure.hex)
        name = mid_sentence(self.skirmish.scenario.doorways[door].name)
        if not assessment.is_fighter(figure):
            return Goal(distances, SHELTER, f"{{}} covers {name} from behind the fighters.", STANDOFF)
        near = routes.distances_to((figure.hex,), figure.hex)
        close = (enemy for enemy in assessment.enemies if near.get(enemy.hex, FAR) <= INTRUDER_RANGE)
        inside = [enemy for enemy in close if enemy.hex != inner and not routes.is_behind(enemy, door)]
        fighters = (fighter for fighter in assessment.fighters if not fighter.maker)
        if inside and figure.id != min(fighters, key=lambda fighter: distances.get(fighter.hex, FAR)).id:
            return self._approach(figure, HUNT, inside)
        return Goal(distances, HOLD, f"{{}} holds {name}, where foes come one at a time.", 1)

    def _is_bowman(self, figure: Figure) -> bool:
        return self.skirmish.wields(figure, "bow") or self.skirmish.wields(figure, "crossbow")

    # Escaping

    @cached_property
    def keeper(self) -> Figure | None:
        """The wizard who goes last, to break the bridge behind the rest."""
        assessment, routes = self.assessment, self.routes
        if not (assessment.must_flee and assessment.weights.is_skilled and self.bridge):
            return None
        for wizard in filter(assessment.is_caster, routes.fugitives):
            is_in_reach = routes.exit_distance(wizard) >= routes.to_exit[self.bridge[-1]] - 1
            if is_in_reach and wizard.st_left > BRIDGE_COST:
                return wizard
        return None

    @cached_property
    def bridge(self) -> list[Hex]:
        """The bridge that the enemy's large figures must cross, from their end. Empty if they are cut off."""
        skirmish, routes = self.skirmish, self.routes
        for enemy in self._all_enemies:
            if enemy.is_large:
                way = routes.way_out(enemy.hex) if enemy.hex in routes.to_exit else []
                return [hex for hex in way if skirmish.ground.terrain[hex] == "bridge"]
        return []

    @cached_property
    def runners(self) -> list[Figure]:
        """As many as must get out, of those who can be out soonest."""

        def delay(figure: Figure) -> int:
            is_held = figure.is_down or bool(engagers(self.skirmish, figure))
            return (self.routes.exit_distance(figure) + ENGAGED_DELAY * is_held) * 100 // figure.ma

        return sorted(self.routes.fugitives, key=delay)[: self.routes.needed]

    def _flee(self, figure: Figure) -> Goal:
        assessment, routes = self.assessment, self.routes
        distances = routes.distances_to(routes.exits, figure.hex)
        if figure.hex not in distances:
            return self._approach(figure, ADVANCE)
        run = Goal(distances, FLIGHT, "{} makes for the way out.", is_flight=True)
        if not assessment.weights.is_skilled:
            return run
        is_clear = figure.hex in routes.unopposed
        if figure is self.keeper and not (is_clear and self._can_all_leave()):
            others = [other for other in routes.fugitives if other is not figure][: routes.needed]
            last = max((routes.exit_distance(other) for other in others), default=0)
            head = routes.to_exit[self.bridge[0]]
            gap = max(head - 1, min(last + 1, head + BRIDGEHEAD))
            return Goal(distances, KEEPING, "{} goes last, to hold the bridge.", gap)
        fighters = list(filter(assessment.is_fighter, routes.fugitives))
        is_first_in_file = figure is routes.fugitives[0] and routes.is_narrow(figure.hex)
        if is_first_in_file and not assessment.is_fighter(figure):
            return run
        if figure not in fighters[:1] and (waiting := self._waiting_hexes(figure)):
            reason = "{} gets off the bridge, to make room on it."
            return Goal(routes.distances_to(waiting, figure.hex), FLIGHT, reason)
        if assessment.is_fighter(figure):
            if self.blockers:
                goal = self._approach(figure, FLIGHT, self.blockers)
                return goal._replace(reason="{} goes to clear the way out.")
            if figure not in self.runners and engagers(self.skirmish, figure):
                return Goal(distances, SHELTER, "{} stands as rearguard while the others get away.")
        elif fighters and self.blockers and not is_clear:
            gap = routes.exit_distance(fighters[0]) + 1
            return Goal(distances, HOLD, "{} follows the fighters, who must clear the way.", gap)
        return run

    def _waiting_hexes(self, figure: Figure) -> tuple[Hex, ...]:
        """Where to wait beyond the bridge while the way on is cleared: the furthest hexes first."""
        skirmish, routes = self.skirmish, self.routes
        if not (self.bridge and self.blockers):
            return ()
        end = self.bridge[-1]
        if any(routes.exit_distance(enemy) >= routes.to_exit[end] - 1 for enemy in self.blockers):
            return ()
        beyond = routes.to_exit_past(Obstacles(broken=(end,)))
        lane, depth = routes.way_out(end), routes.distances_to((end,), end)
        nearest = max(routes.exit_distance(enemy) for enemy in self.blockers)
        aside = (hex for hex, away in beyond.items() if away > nearest and hex not in lane)
        free = [hex for hex in aside if hex == figure.hex or skirmish.is_free(hex)]
        deepest = max((depth.get(hex, 0) for hex in free), default=0)
        return tuple(hex for hex in free if depth.get(hex, 0) == deepest)

    @cached_property
    def blockers(self) -> list[Figure]:
        """The enemies ahead of the foremost vulnerable friend, if they leave it no way past."""
        routes, assessment = self.routes, self.assessment
        first = next(filterfalse(assessment.is_fighter, routes.fugitives), routes.fugitives[0])
        if first.hex in routes.unopposed:
            return []
        limit = routes.exit_distance(first)
        return [enemy for enemy in assessment.enemies if routes.exit_distance(enemy) < limit]

    def _can_all_leave(self) -> bool:
        """Whether enough could be out with this move."""
        routes = self.routes
        near = (friend for friend in routes.fugitives if routes.unopposed.get(friend.hex, FAR) <= friend.ma)
        able = [friend for friend in near if not (friend.has_moved or friend.is_down or friend.was_engaged)]
        return len(able) >= routes.needed
