"""Turns the side's plan into a goal for each figure."""

from functools import cached_property

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.chokepoints import FAR
from game.ai.skirmish.door_holding import DoorHolding
from game.ai.skirmish.escape import Escape
from game.ai.skirmish.goals import ADVANCE, FLIGHT, HOLD, HUNT, KEEPING, SHELTER, STANDOFF, Goal, approach
from game.ai.skirmish.lines import Line
from game.ai.skirmish.plans import Plan, Tactic
from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.skirmish.figures import Figure

IMPATIENCE = 2  # more pull for an advance, with each turn that has passed
HASTE = 60  # percent more for a fugitive, with each turn past half of the time allowed
MANNING, STALKING = 80, 35  # the pull of a post in a line, and of a quarry
ESCORT = 40  # of a friend to be guarded, or a weapon to be picked up
FETCHING_RANGE = 6
SCREEN = 2  # how many hexes the fighters of a side that stands off may stray from its archers


class GoalPlanner:
    def __init__(self, assessment: Assessment, tactic: Tactic | None = None) -> None:
        self.assessment, self.skirmish = assessment, assessment.skirmish
        self.plan = Plan(assessment, tactic)
        self.routes, self.escape, self.holding = self.plan.routes, Escape(self.plan), DoorHolding(self.plan)
        self._goals: dict[str, Goal] = {}

    def goal_of(self, figure: Figure) -> Goal:
        if figure.id not in self._goals:
            goal = self._goal(figure)
            if self.assessment.weights.is_skilled and not goal.is_flight:
                goal = self._fetching(figure, goal) or self._escorting(figure, goal) or goal
            self._goals[figure.id] = goal._replace(pull=goal.pull * self.assessment.weights.drive // 100)
        return self._goals[figure.id]

    def _goal(self, figure: Figure) -> Goal:
        assessment, plan, turn = self.assessment, self.plan, self.skirmish.state.turn
        if figure.is_aquatic or (figure.maker and assessment.must_flee):
            return self._attack(figure)
        match plan.tactic:
            case "hold-door" | "run":
                goal = (self.escape if plan.tactic == "run" else self.holding).goal(figure)
                late = max(0, turn - self.skirmish.scenario.turns // 2)
                return goal._replace(pull=goal.pull * (100 + HASTE * late) // 100)
            case "withdraw" if not figure.maker:
                distances = self.routes.distances_to(plan.retreat, figure.hex)
                return Goal(distances, FLIGHT, "{} falls back, to live and fight again.", leaves_by="retreat")
        if contest := self._contest_place(figure):
            return contest
        match plan.tactic:
            case "hold" | "bar-exit" if line := plan.line_for(plan.tactic):
                if plan.tactic == "hold" or plan.is_ahead(figure):
                    return self._man(figure, line)
            case "stand-off":
                return self._stand_off(figure)
            case "hunt" if assessment.is_fighter(figure):
                goal = approach(assessment, self.routes, figure, STALKING, plan.quarry, "goes after")
                return self._making_way(figure, goal)
        return self._attack(figure)

    def _escorting(self, figure: Figure, goal: Goal) -> Goal | None:
        """A loyal figure keeps beside the Ring-bearer, until it comes to a flight."""
        if "loyal" not in figure.abilities or self.plan.tactic == "run":
            return None
        for bearer in self.assessment.friends:
            if "ring" in bearer.abilities and bearer is not figure and not self._goal(bearer).is_flight:
                distances = self.routes.distances_to((bearer.hex,), figure.hex)
                return Goal(distances, ESCORT, f"{{}} keeps beside {bearer.name}.", 1, avoids=goal.avoids)
        return None

    def _fetching(self, figure: Figure, goal: Goal) -> Goal | None:
        """One that has only a knife left goes back for its own weapon, if that lies near."""
        skirmish = self.skirmish
        if figure.maker or (figure.weapon and not skirmish.wields(figure, "dagger")):
            return None
        own = skirmish.scenario.roster[figure.id].weapon
        if own == figure.weapon or own in figure.carried or self.assessment.beside(figure.hex):
            return None
        near = self.routes.distances_to((figure.hex,), figure.hex)
        for litter in skirmish.state.litter:
            if litter.item == own and near.get(litter.hex, FAR) <= FETCHING_RANGE:
                reason = f"{{}} goes back for the {skirmish.scenario.armoury.name(own)}."
                return Goal(
                    self.routes.distances_to((litter.hex,), figure.hex), ESCORT, reason, avoids=goal.avoids
                )
        return None

    @cached_property
    def in_the_way(self) -> tuple[str, ...]:
        """The ids of the enemies that a running side must be rid of."""
        is_running = self.plan.tactic == "run" and self.assessment.weights.is_skilled
        return tuple(enemy.id for enemy in self.escape.blockers) if is_running else ()

    def move_order(self, figure: Figure) -> tuple[int, ...]:
        """The foremost move first, to make room, and fighters before those who shelter behind them."""
        assessment, routes = self.assessment, self.routes
        is_vulnerable = not assessment.is_fighter(figure)
        if self.plan.tactic == "run":
            return self.escape.move_order(figure)
        if self.plan.tactic == "withdraw":
            return (self.goal_of(figure).distances.get(figure.hex, FAR),)
        if figure.hex in self._giants_way and not figure.is_large:
            return -1, self._giants_way.index(figure.hex)
        near = routes.distances_to((figure.hex,), figure.hex)
        return (
            is_vulnerable,
            is_vulnerable and "loyal" in figure.abilities,
            min((near.get(enemy.hex, FAR) for enemy in assessment.enemies), default=0),
        )

    def _attack(self, figure: Figure) -> Goal:
        assessment = self.assessment
        pull = ADVANCE + IMPATIENCE * self.skirmish.state.turn
        if assessment.must_hunt:
            pull = HUNT
        elif assessment.must_flee:
            pull *= 2
        return self._making_way(figure, approach(assessment, self.routes, figure, pull))

    def _making_way(self, figure: Figure, goal: Goal) -> Goal:
        return goal if figure.is_large else goal._replace(avoids=self._giants_way)

    def _man(self, figure: Figure, line: Line) -> Goal:
        """Fighters fill the posts or wait behind them, and the rest keep further back."""
        distances = self.routes.distances_to(line.posts, figure.hex)
        what = "bars the way out" if self.plan.tactic == "bar-exit" else "holds the narrow way"
        if self.assessment.is_fighter(figure):
            return Goal(distances, MANNING, f"{{}} {what}.", avoids=line.outside)
        return Goal(distances, 2 * SHELTER, "{} keeps behind the line.", STANDOFF - 1, avoids=line.outside)

    def _stand_off(self, figure: Figure) -> Goal:
        """Those who shoot keep their ground, and the fighters keep close to them."""
        if not self.assessment.is_fighter(figure):
            return Goal(
                self.routes.distances_to((figure.hex,), figure.hex), HOLD, "{} keeps at bowshot.", slack=1
            )
        distances = self.routes.distances_from(self.plan.shooters)
        return Goal(distances, HOLD, "{} screens the archers, and lets the enemy come.", 1, slack=SCREEN)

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

    @cached_property
    def _giants_way(self) -> tuple[Hex, ...]:
        """The hexes that a large friend needs: before a door that it will break, or a terror's bridge."""
        assessment, routes, state = self.assessment, self.routes, self.skirmish.state
        due = (friend for friend in self.plan.all_friends if friend.arrives <= state.turn + 1)
        giant = next((friend for friend in due if friend.is_large and not friend.is_aquatic), None)
        if not (giant and routes.fugitives and assessment.must_hunt and assessment.weights.is_skilled):
            return ()
        way = routes.way_out(giant.hex)
        for index, door in enumerate(state.doors):
            _, outer = routes.threshold(index)
            if door.is_shut and outer in way and not routes.is_behind(routes.fugitives[0], index):
                return tuple(way[: way.index(outer) + 1])
        last = routes.exit_distance(routes.fugitives[-1])
        return tuple(
            hex
            for hex in way
            if giant.is_terror and routes.is_narrow(hex) and routes.to_exit.get(hex, 0) > last
        )
