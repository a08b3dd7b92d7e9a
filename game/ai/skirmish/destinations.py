"""Turns the side's plan into a goal for each figure."""

from functools import cached_property

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.chokepoints import FAR, Line
from game.ai.skirmish.escape import Escape
from game.ai.skirmish.goals import ADVANCE, FLIGHT, HUNT, KEEPING, SHELTER, STANDOFF, Goal, approach
from game.ai.skirmish.plans import Plan, Tactic
from game.rules.board import mid_sentence
from game.rules.hexes import Hex
from game.rules.skirmish.figures import Figure

IMPATIENCE = 2  # more pull for an advance, with each turn that has passed
HASTE = 60  # percent more for a fugitive, with each turn past half of the time allowed
MANNING, STALKING = 80, 35  # the pull of a post in a line, and of a quarry
BOWSHOT = 6  # the hexes that archers who stand off keep from the enemy
SCREEN = 2  # and how far before them their fighters stand


class GoalPlanner:
    def __init__(self, assessment: Assessment, tactic: Tactic | None = None) -> None:
        self.assessment, self.skirmish = assessment, assessment.skirmish
        self.plan = Plan(assessment, tactic)
        self.routes, self.escape = self.plan.routes, Escape(self.plan)
        self._goals: dict[str, Goal] = {}

    def goal_of(self, figure: Figure) -> Goal:
        if figure.id not in self._goals:
            goal = self._goal(figure)
            self._goals[figure.id] = goal._replace(pull=goal.pull * self.assessment.weights.drive // 100)
        return self._goals[figure.id]

    def _goal(self, figure: Figure) -> Goal:
        assessment, plan, turn = self.assessment, self.plan, self.skirmish.state.turn
        if figure.is_aquatic or (figure.maker and assessment.must_flee):
            return self._attack(figure)
        match plan.tactic:
            case "hold-door" | "run":
                goal = self.escape.run(figure) if plan.tactic == "run" else self.escape.hold_door(figure)
                late = max(0, turn - self.skirmish.scenario.turns // 2)
                return goal._replace(pull=goal.pull * (100 + HASTE * late) // 100)
            case "withdraw" if not figure.maker:
                distances = self.routes.distances_to(plan.retreat, figure.hex)
                return Goal(distances, FLIGHT, "{} falls back, to live and fight again.", leaves_by="retreat")
        if contest := self._contest_place(figure):
            return contest
        match plan.tactic:
            case "hold" | "bar-exit" if line := plan.line_for(plan.tactic):
                lead = (
                    self.routes.exit_distance(self.routes.fugitives[0])
                    if plan.tactic == "bar-exit"
                    else FAR + 1
                )
                if self.routes.exit_distance(figure) < lead:
                    return self._man(figure, line)
            case "stand-off":
                return self._stand_off(figure)
            case "hunt" if assessment.is_fighter(figure):
                goal = approach(assessment, self.routes, figure, STALKING, plan.quarry, "goes after")
                return self._making_way(figure, goal)
        return self._attack(figure)

    def move_order(self, figure: Figure) -> tuple[int, ...]:
        """The foremost move first, to make room, and fighters before those who shelter behind them."""
        assessment, routes = self.assessment, self.routes
        is_vulnerable = not assessment.is_fighter(figure)
        if self.plan.tactic == "run":
            is_sheltering = is_vulnerable and figure.hex not in routes.unopposed
            return is_sheltering, figure is self.escape.keeper, routes.exit_distance(figure)
        if self.plan.tactic == "withdraw":
            return (self.goal_of(figure).distances.get(figure.hex, FAR),)
        if figure.hex in self._giants_way and not figure.is_large:
            return -1, self._giants_way.index(figure.hex)
        near = routes.distances_to((figure.hex,), figure.hex)
        return is_vulnerable, min((near.get(enemy.hex, FAR) for enemy in assessment.enemies), default=0)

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
        distances = self.routes.distances_from(self.assessment.enemies)
        if not self.assessment.is_fighter(figure):
            return Goal(distances, SHELTER, "{} keeps at bowshot.", BOWSHOT)
        gap = min(distances.get(archer.hex, FAR) for archer in self.plan.shooters) - SCREEN
        return Goal(distances, HUNT, "{} screens the archers, and lets the enemy come.", max(1, gap))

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
        """The hexes before a shut door that a large friend is coming to break."""
        assessment, routes, state = self.assessment, self.routes, self.skirmish.state
        friends = (figure for figure in self.plan.coming if figure.side == assessment.side)
        due = (friend for friend in friends if friend.arrives <= state.turn + 1)
        giant = next((friend for friend in (*assessment.friends, *due) if friend.is_large), None)
        if giant and assessment.must_hunt and assessment.weights.is_skilled:
            way = routes.way_out(giant.hex)
            for index, door in enumerate(state.doors):
                _, outer = routes.threshold(index)
                if door.is_shut and outer in way and not routes.is_behind(routes.fugitives[0], index):
                    return tuple(way[: way.index(outer) + 1])
        return ()
