"""The goals of a side that must hold out until the way opens."""

from functools import cached_property
from heapq import nsmallest

from game.ai.skirmish.chokepoints import FAR
from game.ai.skirmish.goals import ADVANCE, FLIGHT, HOLD, SHELTER, Goal, approach
from game.ai.skirmish.plans import Plan
from game.rules.board import mid_sentence
from game.rules.skirmish.figures import Figure

CORDON = 3  # the hexes that those who wait keep from the way out, at the least
FALL_BACK = 1  # so many turns before the way out opens, the frail gather at it
DOORKEEPERS = 2  # the other fighters stay back, for whoever gets in


class DoorHolding:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.assessment, self.routes = plan, plan.assessment, plan.routes
        self.skirmish = plan.skirmish

    @cached_property
    def front_door(self) -> int | None:
        """The last door between the fugitives and the enemies that have come or are to come."""
        skirmish, routes = self.skirmish, self.routes
        doors = [
            index
            for index in range(len(skirmish.scenario.doorways))
            if not routes.is_behind(routes.fugitives[0], index)
            and any(routes.is_behind(enemy, index) for enemy in self.plan.all_enemies)
        ]
        return min(doors, key=lambda door: routes.to_exit.get(routes.threshold(door)[0], FAR), default=None)

    @property
    def is_gathering(self) -> bool:
        """Whether the way out is about to open."""
        lock = self.routes.lock
        return lock is not None and self.skirmish.state.turn >= lock.opens_from - FALL_BACK

    @cached_property
    def intruders(self) -> list[Figure]:
        """The enemies who are inside the front door."""
        routes, door = self.routes, self.front_door
        if door is None:
            return []
        inner, _ = routes.threshold(door)
        return [
            enemy
            for enemy in self.assessment.enemies
            if enemy.hex != inner and not routes.is_behind(enemy, door)
        ]

    def goal(self, figure: Figure) -> Goal:
        assessment, routes, door = self.assessment, self.routes, self.front_door
        is_fighter = assessment.is_fighter(figure)
        if not (is_fighter or assessment.is_caster(figure) or assessment.is_archer(figure)):
            return Goal(
                routes.to_exit, FLIGHT if self.is_gathering else SHELTER, "{} keeps back, near the way out."
            )
        if door is None or not assessment.weights.is_skilled:
            return approach(assessment, routes, figure, ADVANCE)
        assert routes.lock
        cordon = routes.to_exit.get(routes.lock.hexsides[0][0], FAR) + CORDON
        distances = routes.distances_to((routes.threshold(door)[0],), figure.hex)
        fighters = (fighter for fighter in assessment.fighters if not fighter.maker)
        if figure in nsmallest(DOORKEEPERS, fighters, key=lambda fighter: distances.get(fighter.hex, FAR)):
            name = mid_sentence(self.skirmish.scenario.doorways[door].name)
            return Goal(distances, HOLD, f"{{}} holds {name}, where foes come one at a time.", slack=1)
        way = routes.way_out(routes.threshold(door)[0])
        post = min(way, key=lambda hex: abs(routes.to_exit.get(hex, FAR) - cordon - 2 * is_fighter))
        reason = "{} stays between the enemy and the way out."
        return Goal(routes.distances_to((post,), figure.hex), HOLD, reason, slack=1)
