"""Plays the enemy's best Melee phase against an arrangement, using each of his units only once.

An arrangement values each cell as if the enemy could spend all his strength on it. That is quick, but
blind to his having too many targets or too few.
"""

from game.ai.battle.arrangement import Arrangement
from game.ai.battle.threats import Approach
from game.ai.battle.values import column_of


class Strike:
    def __init__(self, cell: int) -> None:
        self.cell = cell
        self.gain = self.strength = self.group = 0
        self.starts: list[int] = []  # one for each unit

    def merit(self) -> int:
        """Its gain, with some credit for using few units."""
        return 100 * self.gain // (self.strength + _USUAL_STRIKE)


_USUAL_STRIKE = 2000


def cost_of_reply(arrangement: Arrangement) -> int:
    """Each strike is the best that the units still unused can make."""
    cells = sorted({cell for cell in arrangement.at if arrangement.troops[cell]})
    filled: dict[int, int] = {}
    strikes = [
        _best_strike(arrangement, cell, 0, filled)
        for cell in cells
        if cell in arrangement.threats.in_reach or arrangement.threats.exposure(cell).approaches
    ]
    used = total = 0
    while strikes := [strike for strike in strikes if strike.gain]:
        best = strikes[0]
        for strike in strikes:
            if strike.merit() > best.merit():
                best = strike
        strikes.remove(best)
        total, used = total + best.gain, used | best.group
        for start in best.starts:
            filled[start] = filled.get(start, 0) + 1
        for number, strike in enumerate(strikes):
            if strike.group & best.group or any(start in best.starts for start in strike.starts):
                strikes[number] = _best_strike(arrangement, strike.cell, used, filled)
    return total


def _best_strike(arrangement: Arrangement, cell: int, used: int, filled: dict[int, int]) -> Strike:
    """Units join by the open sides first, the strongest first, and as many are kept as pay for themselves."""
    threats, stack = arrangement.threats, arrangement.profile(cell)
    approaches: list[Approach] = [
        approach for approach in threats.exposure(cell).approaches if not arrangement.troops[approach.start]
    ]
    best, best_profit = Strike(cell), 0
    starts: list[int] = []
    group = strength = 0
    is_open = False
    for is_sheltered in (False, True):
        for approach in approaches:
            if approach.is_sheltered != is_sheltered:
                continue
            free, room = approach.group & ~(used | group), approach.room - filled.get(approach.start, 0)
            while free and room > 0:
                lowest = free & -free
                attack = threats.strengths[lowest.bit_length() - 1]
                free ^= lowest
                if not attack:
                    continue
                strength += min(100, attack) if approach.is_wading else attack
                group, room, is_open = group | lowest, room - 1, is_open or not is_sheltered
                starts.append(approach.start)
                column = column_of(strength, 100 * (stack.armour if is_open else stack.armour + stack.troops))
                gain = arrangement.loss(cell, stack, column) if column >= 0 else 0
                profit = gain - strength * arrangement.situation.weights.reply_effort // 100
                if profit > best_profit:
                    best_profit, best.gain, best.strength, best.group, best.starts = (
                        profit,
                        gain,
                        strength,
                        group,
                        starts.copy(),
                    )
    return best
