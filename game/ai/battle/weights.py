"""The weights of the battle player's heuristics. The levels share one planner, and differ in these."""

from typing import NamedTuple

from game.rules.dice import draw
from game.rules.hexes import Hex

ANY_DISTANCE = 99
SMALL_BATTLE, LARGE_BATTLE = 10, 20


class Weights(NamedTuple):
    """Weights are percentages."""

    caution: int = 50  # of the harm that the enemy could do next turn
    prior_danger: int = 50  # of the danger that attackers are in already, which is no reason not to attack
    goal_pull: int = 100  # of the pull towards the army's goals
    aggression: int = 100  # of the harm that an attack would do
    holding: int = 100  # of the worth of walls and objectives
    attacker_cost: int = 10  # the cost of each unit drawn into an attack, in hundredths of a point
    bias: int = 0  # how far some targets and strongpoints are overrated, and others underrated
    noise_seed: int = 0  # decides which
    leader_range: int = 2  # how many hexes a leader goes from his own troops to others who need him more
    risks_leaders: bool = True
    combines_attacks: bool = True  # brings several hexes to bear on one target
    assigns_jointly: bool = False  # assigns all the attacks of a Melee phase together
    minds_culvert: bool = True

    def scaled_to(self, counters: int) -> "Weights":
        """The weights for a battle of so many counters: no bias in a small one, all of it in a large."""
        excess = min(max(counters, SMALL_BATTLE), LARGE_BATTLE) - SMALL_BATTLE
        return self._replace(bias=self.bias * excess // (LARGE_BATTLE - SMALL_BATTLE))

    def bias_percent(self, hex: Hex) -> int:
        """The percentage of its true value that a hex is given: up to two steps of bias either way."""
        if not self.bias:
            return 100
        step = 100 + self.bias
        percents = (1_000_000 // step**2, 10_000 // step, 100, step, step**2 // 100)
        return int(percents[draw(len(percents), "favour", self.noise_seed, *hex)])


# What the general expects of both sides in a rollout.
DEFAULT_WEIGHTS = Weights()
# A beginner rushes in piecemeal, never asks what the enemy will do next, keeps its leaders at the
# back, and forgets the culvert.
RECRUIT = Weights(caution=0, bias=60, risks_leaders=False, combines_attacks=False, minds_culvert=False)
CAPTAIN = Weights(bias=45)
GENERAL = Weights(
    prior_danger=90, aggression=160, holding=75, leader_range=ANY_DISTANCE, assigns_jointly=True
)
