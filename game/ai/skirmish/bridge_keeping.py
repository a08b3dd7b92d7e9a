"""The wizard who goes last over a bridge: it keeps a large pursuer from the rest, and breaks the span."""

from functools import cached_property

from game.ai.skirmish.chokepoints import FAR
from game.ai.skirmish.goals import KEEPING, Goal
from game.ai.skirmish.plans import Plan
from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.spells import BRIDGE_COST

BRIDGEHEAD = 2  # the furthest from the bridge that its keeper waits for stragglers
SORTIE = 7  # and the furthest that it goes to meet a terror


class BridgeKeeping:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.assessment, self.routes = plan, plan.assessment, plan.routes

    @cached_property
    def giant(self) -> Figure | None:
        """The nearest large enemy that can walk to the exit, whether it has come yet or not."""
        routes = self.routes
        large = (enemy for enemy in self.plan.all_enemies if enemy.is_large and not enemy.is_aquatic)
        return min(
            (enemy for enemy in large if enemy.hex in routes.to_exit), key=routes.exit_distance, default=None
        )

    @cached_property
    def bridge(self) -> list[Hex]:
        """The bridge that the giant must cross, from its end."""
        way = self.routes.way_out(self.giant.hex) if self.giant else []
        return [hex for hex in way if self.plan.skirmish.ground.terrain[hex] == "bridge"]

    @cached_property
    def keeper(self) -> Figure | None:
        assessment, routes = self.assessment, self.routes
        if not (
            assessment.must_flee
            and assessment.weights.is_skilled
            and self.plan.tactic == "run"
            and self.bridge
        ):
            return None
        for wizard in filter(assessment.is_caster, routes.fugitives):
            is_in_reach = routes.exit_distance(wizard) >= routes.to_exit[self.bridge[-1]] - 1
            if is_in_reach and wizard.st_left > BRIDGE_COST:
                return wizard
        return None

    @cached_property
    def stragglers(self) -> list[Figure]:
        """Those not yet past the keeper's place on the bridge, but for any who are lost and can be spared."""
        routes = self.routes
        assert self.giant
        others = [other for other in routes.fugitives if other is not self.keeper]
        return [
            other
            for number, other in enumerate(others)
            if routes.exit_distance(other) >= routes.to_exit[self.bridge[0]] - 1
            and (
                number < routes.needed
                or other.must_survive
                or routes.exit_distance(other) < routes.exit_distance(self.giant)
            )
        ]

    @cached_property
    def must_be_faced(self) -> bool:
        """Whether a terror that only the keeper can stop is about to come among the stragglers."""
        giant, keeper, routes = self.giant, self.keeper, self.routes
        if not (
            giant and keeper and giant.is_terror and "secret-fire" in keeper.abilities and self.stragglers
        ):
            return False
        reach = routes.exit_distance(giant) - max(
            routes.to_exit[self.bridge[0]], *map(routes.exit_distance, self.stragglers)
        )
        return giant.id in self.plan.skirmish and reach <= giant.ma

    @cached_property
    def post(self) -> tuple[Hex, ...]:
        """On the bridge once the rest are over, and until then behind them, in the giant's way."""
        routes = self.routes
        assert self.giant
        head, way = routes.to_exit[self.bridge[0]], routes.way_out(self.giant.hex)[1:]
        last = max((head, *map(routes.exit_distance, self.stragglers)))
        gap = min(last + 1, head + BRIDGEHEAD) if self.stragglers else head - 1
        return (min(way or self.bridge, key=lambda hex: abs(routes.to_exit.get(hex, FAR) - gap)),)

    def goal(self, figure: Figure) -> Goal:
        """It keeps off the bridge and its approach for as long as others need them."""
        routes, giant = self.routes, self.giant
        assert giant
        approach = [
            to
            for to, _ in self.plan.skirmish.ground.exits(self.bridge[0])
            if routes.to_exit[to] > routes.to_exit[self.bridge[0]]
        ]
        is_needed = any(
            routes.exit_distance(other) >= routes.exit_distance(figure)
            or routes.exit_distance(other) > routes.to_exit[self.bridge[0]] + 1
            for other in self.stragglers
        )
        lane = [*self.bridge, *approach[: len(approach) == 1]] * is_needed
        goal = Goal(
            routes.distances_to(self.post, figure.hex),
            KEEPING,
            "{} goes last, to hold the bridge.",
            avoids=lane,
        )
        if not self.must_be_faced:
            return goal
        goal = goal._replace(
            reason=f"{{}} stands against {mid_sentence(giant.name)}, whom nobody else can stop."
        )
        if routes.exit_distance(giant) > routes.to_exit[self.bridge[0]] + SORTIE:
            return goal
        return goal._replace(distances=routes.distances_to(giant.hexes, figure.hex), gap=1)
