"""Where each figure wants to be: at the enemy, at a door or a bridge, or on the way out."""

from functools import cached_property
from typing import NamedTuple

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.chokepoints import FAR, Field, Land
from game.rules.board import mid_sentence
from game.rules.hexes import Hex, distance
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.spells import BRIDGE_COST
from game.rules.skirmish.terrain import Obstacles

# The points that each hex nearer to a goal is worth.
ADVANCE, HUNT, POST, SHELTER, FLIGHT, KEEPING = 16, 25, 45, 8, 70, 200
IMPATIENCE = 2  # more for an advance, with each turn that has passed
HASTE = 60  # percent more for a fugitive, with each turn past half of the time allowed
OUT = 400  # for getting out
IN_THE_WAY = 700  # against standing where a larger friend should pass
STANDOFF = 4  # the hexes that archers and wizards keep from the fighting
CORDON = 2  # the hexes that the defenders keep from the way out, as they gather at it
FALL_BACK = 1  # so many turns before the way out opens, the defenders gather at it
BRIDGEHEAD = 2  # the furthest from the bridge that its keeper waits for stragglers
INTRUDER_RANGE = 8  # a fighter leaves its post for an enemy that is within the door and this near
ENGAGED_DELAY = 10  # in hexes, when judging who will be out first


class Course(NamedTuple):
    """A wish to be so many hexes from a goal. The reason has a place for the figure's name."""

    field: Field
    pull: int
    reason: str
    gap: int = 0
    is_flight: bool = False
    shuns: tuple[Hex, ...] = ()

    def merit(self, hex: Hex) -> int:
        away = self.field.get(hex, FAR)
        points = -self.pull * abs(away - self.gap) - IN_THE_WAY * (hex in self.shuns)
        return points + OUT * (self.is_flight and not away)


class Aims:
    def __init__(self, situation: Assessment) -> None:
        self.situation, self.skirmish = situation, situation.skirmish
        self.land = Land(self.skirmish)

    def course(self, figure: Figure) -> Course:
        situation = self.situation
        if situation.must_flee and not figure.maker:
            course = self._hold(figure) if self.land.is_locked else self._flee(figure)
            late = max(0, self.skirmish.state.turn - self.skirmish.scenario.turns // 2)
            course = course._replace(pull=course.pull * (100 + HASTE * late) // 100)
        elif situation.must_hunt:
            course = self._bar(figure) or self._close(figure, HUNT)
            course = course._replace(shuns=() if figure.is_large else self._lane)
        else:
            course = self._close(figure, ADVANCE + IMPATIENCE * self.skirmish.state.turn)
        return course._replace(pull=course.pull * situation.doctrine.drive // 100)

    def marching_order(self, figure: Figure) -> tuple[int, ...]:
        """The foremost move first, to make room, and fighters before those who shelter behind them."""
        situation, land = self.situation, self.land
        is_ward = not situation.is_fighter(figure)
        if situation.must_flee and not land.is_locked:
            return (
                is_ward and figure.hex not in land.unopposed,
                figure is self.keeper,
                land.remoteness(figure),
            )
        if figure.hex in self._lane and not figure.is_large:
            return -1, self._lane.index(figure.hex)
        near = land.field((figure.hex,), figure.hex)
        return is_ward, min((near.get(it.hex, FAR) for it in situation.enemies), default=0)

    def _close(self, figure: Figure, pull: int, among: list[Figure] | None = None) -> Course:
        """Towards the nearest enemy, or for an archer or a wizard to within range of it."""
        near = self.land.field((figure.hex,), figure.hex)
        quarry = min(among or self.situation.enemies, key=lambda it: near.get(it.hex, FAR), default=None)
        if quarry is None:
            return Course(near, pull, "{} waits: there is no enemy in the field.")
        field = self.land.field((quarry.hex,), figure.hex)
        if self.situation.is_fighter(figure) or len(self.situation.wards) == len(self.situation.friends):
            return Course(field, pull, f"{{}} closes on {quarry.name}.", 1)
        return Course(field, pull // 2, f"{{}} keeps within range of {quarry.name}.", STANDOFF)

    # Stopping a flight

    def _bar(self, figure: Figure) -> Course | None:
        """A fighter that is ahead of the fugitives stays in a narrow place on their way."""
        land = self.land
        if not (land.fugitives and self.situation.doctrine.is_schooled) or land.is_locked:
            return None
        leader = land.fugitives[0]
        narrows = [hex for hex in land.way_out(leader.hex)[1:] if land.is_narrow(hex)]
        if not narrows or not self.situation.is_fighter(figure):
            return None
        if land.remoteness(figure) >= land.remoteness(leader):
            return None
        nearest = min(narrows, key=lambda hex: distance(hex, figure.hex))
        post = tuple(hex for hex in narrows if distance(hex, nearest) <= 1)
        return Course(land.field(post, figure.hex), POST, "{} bars the narrow way out.")

    @cached_property
    def _lane(self) -> tuple[Hex, ...]:
        """The hexes before a shut door that a large friend is coming to break."""
        situation, land, state = self.situation, self.land, self.skirmish.state
        due = (it for it in self._coming if it.side == situation.side and it.arrives <= state.turn + 1)
        giant = next((it for it in (*situation.friends, *due) if it.is_large), None)
        if giant and situation.must_hunt and situation.doctrine.is_schooled:
            way = land.way_out(giant.hex)
            for index, door in enumerate(state.doors):
                _, outer = land.threshold(index)
                if door.is_shut and outer in way and not land.is_behind(land.fugitives[0], index):
                    return tuple(way[: way.index(outer) + 1])
        return ()

    @cached_property
    def _coming(self) -> list[Figure]:
        return [self.skirmish.scenario.roster[id] for id in self.skirmish.state.waiting]

    # Waiting for the way out to open

    @cached_property
    def front_door(self) -> int | None:
        """The last door between the fugitives and the enemies that have come or are to come."""
        skirmish, land = self.skirmish, self.land
        enemies = [*self.situation.enemies, *(it for it in self._coming if it.side != self.situation.side)]
        doors = [
            index
            for index, doorway in enumerate(skirmish.scenario.doorways)
            if not land.is_behind(land.fugitives[0], index)
            and any(land.is_behind(it, index) for it in enemies)
        ]
        return min(doors, key=lambda it: land.to_exit.get(land.threshold(it)[0], FAR), default=None)

    def _hold(self, figure: Figure) -> Course:
        situation, land, door = self.situation, self.land, self.front_door
        if not (situation.is_fighter(figure) or situation.is_caster(figure) or self._is_bowman(figure)):
            return Course(land.to_exit, SHELTER, "{} keeps back, near the way out.")
        if door is None or not situation.doctrine.is_schooled:
            return self._close(figure, ADVANCE)
        assert land.lock
        if self.skirmish.state.turn >= land.lock.opens_from - FALL_BACK:
            gap = land.to_exit.get(land.lock.hexsides[0][0], FAR) + CORDON
            return Course(
                land.to_exit, POST, f"{{}} falls back: {mid_sentence(land.lock.name)} is about to give.", gap
            )
        inner, _ = land.threshold(door)
        field, name = land.field((inner,), figure.hex), self.skirmish.scenario.doorways[door].name
        if not situation.is_fighter(figure):
            return Course(
                field, SHELTER, f"{{}} covers {mid_sentence(name)} from behind the fighters.", STANDOFF
            )
        near = land.field((figure.hex,), figure.hex)
        inside = [
            it
            for it in situation.enemies
            if it.hex != inner and not land.is_behind(it, door) and near.get(it.hex, FAR) <= INTRUDER_RANGE
        ]
        fighters = (it for it in situation.friends if situation.is_fighter(it) and not it.maker)
        if inside and figure.id != min(fighters, key=lambda it: field.get(it.hex, FAR)).id:
            return self._close(figure, HUNT, inside)
        return Course(field, POST, f"{{}} holds {mid_sentence(name)}, where foes come one at a time.", 1)

    def _is_bowman(self, figure: Figure) -> bool:
        return self.skirmish.wields(figure, "bow") or self.skirmish.wields(figure, "crossbow")

    # Flight

    @cached_property
    def keeper(self) -> Figure | None:
        """The wizard who goes last, to break the bridge behind the rest."""
        situation = self.situation
        if not (situation.must_flee and situation.doctrine.is_schooled and self.span):
            return None
        wizards = (it for it in self.land.fugitives if situation.is_caster(it) and it.st_left > BRIDGE_COST)
        return next(
            (it for it in wizards if self.land.remoteness(it) >= self.land.to_exit[self.span[-1]] - 1), None
        )

    @cached_property
    def span(self) -> list[Hex]:
        """The bridge that the enemy's large figures must cross, from their end. None if they are cut off."""
        skirmish, land = self.skirmish, self.land
        for it in (*self.situation.enemies, *self._coming):
            if it.is_large and it.side != self.situation.side:
                way = land.way_out(it.hex) if it.hex in land.to_exit else []
                return [hex for hex in way if skirmish.ground.terrain[hex] == "bridge"]
        return []

    @cached_property
    def runners(self) -> list[Figure]:
        """As many as must get out, of those who can be out soonest."""

        def delay(figure: Figure) -> int:
            is_held = figure.is_down or bool(engagers(self.skirmish, figure))
            return (self.land.remoteness(figure) + ENGAGED_DELAY * is_held) * 100 // figure.ma

        return sorted(self.land.fugitives, key=delay)[: self.land.needed]

    def _flee(self, figure: Figure) -> Course:
        situation, land = self.situation, self.land
        field = land.field(land.exits, figure.hex)
        if figure.hex not in field:
            return self._close(figure, ADVANCE)
        run = Course(field, FLIGHT, "{} makes for the way out.", is_flight=True)
        if not situation.doctrine.is_schooled:
            return run
        is_clear = figure.hex in land.unopposed
        if figure is self.keeper and not (is_clear and self._can_all_leave()):
            others = [it for it in land.fugitives if it is not figure][: land.needed]
            last = max((land.remoteness(it) for it in others), default=0)
            head = land.to_exit[self.span[0]]
            gap = max(head - 1, min(last + 1, head + BRIDGEHEAD))
            return Course(field, KEEPING, "{} goes last, to hold the bridge.", gap)
        fighters = [it for it in land.fugitives if situation.is_fighter(it)]
        is_first_in_file = figure is land.fugitives[0] and land.is_narrow(figure.hex)
        if is_first_in_file and not situation.is_fighter(figure):
            return run
        if figure not in fighters[:1] and (bay := self._bay(figure)):
            return Course(land.field(bay, figure.hex), FLIGHT, "{} gets off the bridge, to make room on it.")
        if situation.is_fighter(figure):
            if self.blockers:
                return self._close(figure, FLIGHT, self.blockers)._replace(
                    reason="{} goes to clear the way out."
                )
            if figure not in self.runners and engagers(self.skirmish, figure):
                return Course(field, SHELTER, "{} stands as rearguard while the others get away.")
        elif fighters and self.blockers and not is_clear:
            gap = land.remoteness(fighters[0]) + 1
            return Course(field, POST, "{} follows the fighters, who must clear the way.", gap)
        return run

    def _bay(self, figure: Figure) -> tuple[Hex, ...]:
        """Where to wait beyond the bridge while the way on is cleared: the furthest hexes first."""
        skirmish, land = self.skirmish, self.land
        if not (self.span and self.blockers):
            return ()
        end = self.span[-1]
        if any(land.remoteness(it) >= land.to_exit[end] - 1 for it in self.blockers):
            return ()
        beyond = skirmish.scenario.ground(Obstacles(broken=(end,))).distances(land.exits)
        lane, depth = land.way_out(end), land.field((end,), end)
        nearest = max(land.remoteness(it) for it in self.blockers)
        free = [
            hex
            for hex, away in beyond.items()
            if away > nearest and hex not in lane and (hex == figure.hex or skirmish.is_free(hex))
        ]
        deepest = max((depth.get(hex, 0) for hex in free), default=0)
        return tuple(hex for hex in free if depth.get(hex, 0) == deepest)

    @cached_property
    def blockers(self) -> list[Figure]:
        """The enemies ahead of the foremost ward, if they leave it no way past."""
        land, situation = self.land, self.situation
        first = next((it for it in land.fugitives if not situation.is_fighter(it)), land.fugitives[0])
        if first.hex in land.unopposed:
            return []
        return [it for it in situation.enemies if land.remoteness(it) < land.remoteness(first)]

    def _can_all_leave(self) -> bool:
        """Whether enough could be out with this move."""
        land = self.land
        able = [
            it
            for it in land.fugitives
            if land.unopposed.get(it.hex, FAR) <= it.ma and not (it.has_moved or it.is_down or it.was_engaged)
        ]
        return len(able) >= land.needed
