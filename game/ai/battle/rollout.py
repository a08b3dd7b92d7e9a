"""Playing a plan out on a copy of the battle, with the enemy's reply, to see what comes of it."""

from game.ai.battle import siege_work
from game.ai.battle.assessment import Assessment
from game.ai.battle.attack_planning import mount_strikes
from game.ai.battle.captain import Captain
from game.ai.battle.move_plan import Plan
from game.ai.battle.values import POINT, expected, repulse_risk
from game.ai.battle.weights import TEXTBOOK
from game.rules.battle import fire, melee_targets
from game.rules.battle.actions import Blast, EndPhase, Fire, Melee
from game.rules.battle.combat_results import Attack
from game.rules.battle.position import Battle
from game.rules.battle.rules import BattleRules
from game.rules.dice import Dice, draw
from game.rules.rule_set import Action, apply_events

NEXT_BLOWS = 60  # the percentage at which attacks that we could make the turn after are counted
BREACH = 1200
INSIDE = 150  # each besieger on or behind the wall
VICTORY = 3000

_RULES = BattleRules()


class Rollout:
    """One way that the next two player turns might go.

    Luck would drown the difference between plans. So an attack is scored by the mean of its six faces,
    and the die only carries the play on; and in every plan a hex is attacked with the same die.
    """

    def __init__(self, planned: Battle, seed: int, number: int) -> None:
        self.battle = planned.copy()
        self.side = planned.state.side
        self.seed = seed
        self._key = ("rehearsal", seed, number)
        self._captain = Captain(seed, TEXTBOOK)
        self._score = 0

    def result(self) -> int:
        """How well things stand for the planner, after his melee and the whole of the enemy's turn."""
        battle, start = self.battle, self.battle.clock
        self._play(EndPhase())
        while not battle.state.outcome and not (battle.clock > start + 1 and battle.state.phase != "fire"):
            if battle.state.phase == "move":
                battle = self.battle = self._blows()[0]
                self._play(EndPhase())
            else:
                self._play(self._captain.think(battle)[0].action)
        return self._score + self._ground_held() + self._prospects()

    def _play(self, action: Action) -> None:
        battle = self.battle
        sign = 1 if battle.state.side == self.side else -1
        where: object = action
        if isinstance(action, Fire | Melee):
            attack = self._reckon(action)
            hope, is_last_turn = expected(attack), battle.state.turn == battle.scenario.turns
            self._score += sign * (hope.points if is_last_turn else hope.harm - repulse_risk(attack))
            where = action.target
        elif isinstance(action, Blast):
            self._score += sign * BREACH
        dice = Dice(draw(1 << 30, *self._key, battle.clock, battle.state.phase, where))
        apply_events(battle, _RULES.resolve(battle, action, dice))

    def _reckon(self, action: Fire | Melee) -> Attack:
        reckon = fire.reckon if isinstance(action, Fire) else melee_targets.reckon
        return reckon(self.battle, self.battle.own(action.units), action.target)

    def _ground_held(self) -> int:
        battle = self.battle
        situation = Assessment(battle, self.seed)
        garrison, holders = battle.scenario.garrison, battle.state.holders
        total = 0
        for objective in battle.scenario.objectives:
            if objective.name in holders:
                worth = (
                    2 * POINT * objective.points if battle.state.outcome else situation.worth_of(objective)
                )
                total += worth // 2 if holders[objective.name] == self.side else -worth // 2
        besiegers = battle.army(battle.scenario.enemy(garrison))
        inside = 0 if battle.state.outcome else sum(situation.is_within(unit.hex) for unit in besiegers)
        return total + INSIDE * (-inside if self.side == garrison else inside)

    def _prospects(self) -> int:
        battle = self.battle
        if outcome := battle.state.outcome:
            return 0 if outcome.winner is None else VICTORY if outcome.winner == self.side else -VICTORY
        if battle.state.side != self.side or battle.state.phase != "move":
            return 0
        return self._blows()[1] * NEXT_BLOWS // 100

    def _blows(self) -> tuple[Battle, int]:
        """Only the part of a Move phase that leads to fighting: the position after it, and its merit."""
        plan = Plan(Assessment(self.battle, self.seed), TEXTBOOK)
        siege_work.climb_ladders(plan)
        siege_work.bring_blasting_fire(plan)
        siege_work.bring_rams(plan)
        merit = mount_strikes(plan, None)
        return plan.battle, merit
