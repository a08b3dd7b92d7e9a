"""The general's search: drafts a movement phase in several ways, and improves the best of them."""

from collections.abc import Iterator
from typing import NamedTuple

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.captain import next_move
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.exchange import Exchange
from game.ai.skirmish.goals import Goal
from game.ai.skirmish.moves import Mover
from game.ai.skirmish.plans import Tactic
from game.ai.skirmish.prospects import prospects
from game.ai.skirmish.values import Choice
from game.ai.skirmish.weights import CAPTAIN, TEMPERS, Weights
from game.rules.dice import Dice, draw
from game.rules.hexes import Hex
from game.rules.rule_set import Action, apply_events
from game.rules.skirmish import action_table
from game.rules.skirmish import actions as do
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.rules import RULES

OTHER_TACTICS = 1  # how many are drafted besides the likeliest
OTHER_MOVES = 4  # how many of a figure's best moves are tried in the chosen draft
FIGHTING, HOLDING, LEAVING = 35, 80, 150  # percent of the pull towards the figures' goals, by the plan
PROSPECTS = 50  # percent of next turn's
MARGIN, LEAVING_MARGIN = 10, 80  # by which another draft or move must look better than the usual one
VICTORY = 100_000


class Draft(NamedTuple):
    tactic: Tactic
    orders: list[Choice]
    result: Skirmish


class MoveSearch:
    def __init__(self, skirmish: Skirmish, seed: int) -> None:
        self.skirmish, self.seed = skirmish, seed
        self.assessment = Assessment(skirmish, CAPTAIN, seed)
        self.planner = GoalPlanner(self.assessment)
        # Each figure's goal when its turn came in the usual draft, since it may depend on earlier moves.
        self.goals: dict[str, Goal] = {}
        tactic = self.planner.plan.tactic
        self.is_leaving = tactic in ("run", "withdraw")
        self.pull = LEAVING if self.is_leaving else FIGHTING if tactic in ("attack", "hunt") else HOLDING
        self.margin = LEAVING_MARGIN if self.is_leaving else MARGIN

    def best(self) -> Draft:
        drafts: list[Draft] = []
        for tactic, weights in self._ways():
            trial = self.skirmish.copy()
            orders = self._move_all(trial, weights, tactic)
            if all(trial.state != draft.result.state for draft in drafts):
                drafts.append(Draft(tactic, orders, trial))
        best = drafts[0]
        if len(drafts) > 1:
            best = max(drafts, key=lambda draft: self._score(draft) + self.margin * (draft is drafts[0]))
        return best if self.assessment.enemy_moves_next or best.result.state.outcome else self._improved(best)

    def _ways(self) -> Iterator[tuple[Tactic, Weights]]:
        usual, *others = self.planner.plan.tactics()
        yield from (
            (usual, weights) for weights in TEMPERS if usual != "run" or weights.drive >= CAPTAIN.drive
        )
        yield from ((tactic, CAPTAIN) for tactic in others[:OTHER_TACTICS])

    def _planner(self, trial: Skirmish, weights: Weights, tactic: Tactic | None) -> GoalPlanner:
        return GoalPlanner(Assessment(trial, weights, self.seed), tactic)

    def _move_all(self, trial: Skirmish, weights: Weights, tactic: Tactic | None = None) -> list[Choice]:
        orders = []
        while not trial.state.outcome and (
            choice := next_move(planner := self._planner(trial, weights, tactic))
        ):
            orders.append(choice)
            move = choice.action
            if (
                isinstance(move, do.Move)
                and move.figure not in self.goals
                and trial.state.side == self.assessment.side
            ):
                self.goals[move.figure] = planner.goal_of(trial[move.figure])
            self._play(trial, choice.action)
        return orders

    def _play(self, trial: Skirmish, action: Action) -> None:
        dice = Dice(draw(2**32, "rehearsal", self.seed, trial.state.turn))
        apply_events(trial, RULES.resolve(trial, action, dice))

    def _score(self, draft: Draft) -> int:
        """With the reply that a captain would make, if the enemy has yet to move."""
        met = draft.result
        if self.assessment.enemy_moves_next and self.assessment.enemies and not met.state.outcome:
            met = met.copy()
            self._play(met, do.EndPhase())
            self._move_all(met, CAPTAIN)
        if outcome := met.state.outcome:
            return VICTORY if outcome.winner == self.assessment.side else -VICTORY
        moves = (order.action for order in draft.orders if isinstance(order.action, do.Move))
        ends = {move.figure: move.to for move in moves}
        progress = sum(self._progress(id, ends.get(id, self.skirmish[id].hex)) for id in self.goals)
        return self._value(Exchange(self.planner, met)) + progress

    def _value(self, exchange: Exchange) -> int:
        later = prospects(self.assessment, exchange.skirmish, self.is_leaving)
        return exchange.balance() + later * PROSPECTS // 100

    def _progress(self, id: str, hex: Hex) -> int:
        return self.goals[id].score(hex) * self.pull // 100

    def _improved(self, draft: Draft) -> Draft:
        """Each figure in turn tries its next best moves, with all the others where the draft leaves them."""
        trial, orders = self.skirmish.copy(), list(draft.orders)
        exchange = Exchange(self.planner, draft.result)
        value = self._value(exchange)
        for number, (_, move, _) in enumerate(draft.orders):
            if isinstance(move, do.Move) and move.figure in draft.result:
                for choice, other, after in self._other_moves(trial, move, draft.tactic, exchange.skirmish):
                    changed = exchange.with_figure(after[other.figure])
                    onward = self._progress(other.figure, other.to) - self._progress(
                        other.figure, exchange.skirmish[other.figure].hex
                    )
                    worth = self._value(changed)
                    if worth + onward > value + self.margin and self._can_follow(after, orders[number + 1 :]):
                        exchange, value, orders[number] = changed, worth, choice
            self._play(trial, orders[number].action)
        return Draft(draft.tactic, orders, trial)

    def _other_moves(
        self, trial: Skirmish, move: do.Move, tactic: Tactic, end: Skirmish
    ) -> Iterator[tuple[Choice, do.Move, Skirmish]]:
        """Each to a hex that nobody else ends in, with the position just after it."""
        figure = trial[move.figure]
        if figure.is_large or figure.is_down:
            return
        for choice in Mover(self._planner(trial, CAPTAIN, tactic), figure).likeliest(OTHER_MOVES):
            other = choice.action
            assert isinstance(other, do.Move)
            if other != move and (other.to == move.to or other.to not in end.occupants):
                after = trial.copy()
                self._play(after, other)
                if figure.id in after:
                    yield choice, other, after

    def _can_follow(self, trial: Skirmish, orders: list[Choice]) -> bool:
        for order in orders:
            if trial.state.outcome or action_table.fault(trial, order.action):
                return False
            self._play(trial, order.action)
        return True
