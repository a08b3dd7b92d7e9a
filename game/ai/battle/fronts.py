"""What the forecast knows of each region as the battle stands: its worth, its holder and its ways in."""

from game.ai.battle.regions import Region
from game.ai.battle.situation import Situation

OURS, THEIRS = 0, 1
TOWER_LADDERS = 2  # what a siege tower counts as
UNIT = 70  # strengths are in tenths of a point of power


class Front:
    def __init__(self, situation: Situation, region: Region, holder: int, inside: tuple[int, int]) -> None:
        """`inside` is our power in the region, and the enemy's."""
        values, grid = situation.values, situation.grid
        self.region, self.holder = region, holder
        self.points = sum([values.final_points(objective) for objective in region.objectives])
        self.income = sum([objective.points_per_turn for objective in region.objectives])
        holders = situation.battle.state.holders
        shares = [
            100 * situation.is_ours(objective) if objective.name in holders else 50
            for objective in region.objectives
        ]
        self.share = sum(shares) // len(shares) if shares else 100 * (holder == OURS)  # ours, in percent
        self.intruders = 100 * inside[1 - holder] // (inside[OURS] + inside[THEIRS] + 1)  # percent

        attackers = situation.theirs if holder == OURS else situation.ours
        # A side that faces a neighbouring ward of the holder's is no way in.
        safe = [
            number
            for number, is_ours in enumerate(situation.holds)
            if is_ours == (holder == OURS) and number != region.behind
        ]
        entries = [edge for edge in region.entries if situation.regions.of_cell.get(edge[0]) not in safe]
        sides = [side for start, end in entries for side in grid.sides[end] if side.start == start]
        self.posts = len({end for _, end in entries or region.entries})
        self.gaps = len({side.start for side in sides if not (side.needs_ladder or side.is_gate)})
        ladders = sum([unit.has_ladder for unit in attackers]) + len(situation.fallen_ladders)
        ladders += len(situation.ladders.intersection(region.entries))
        if region.behind is None:
            ladders += TOWER_LADDERS * sum(["siege-tower" in unit.abilities for unit in attackers])
        self.ladders = min(ladders, sum([side.needs_ladder for side in sides]))
        has_gate = any(side.is_gate for side in sides)
        has_tunnel = any(grid.hexes[end].below in grid.ground.tunnels for _, end in region.entries)
        self.engines = (has_gate and any(unit.is_ram for unit in attackers)) + (
            has_tunnel and any(unit.has_blasting_fire for unit in attackers)
        )
        # A gate that the attacker controls is as good as a gap.
        gates = situation.gates(situation.enemy if holder == OURS else situation.side)
        self.gaps += len(set(gates).intersection(entries))

        # The most of our strength that would find anything to do there
        if holder == THEIRS and self.posts:
            self.room = UNIT * (1 + 2 * (self.ladders + self.engines) + 3 * self.gaps) + 10 * inside[OURS]
        else:
            near = max([situation.their_presence.get(cell, 0) for cell in region.cells])
            self.room = UNIT * (2 + 2 * self.posts) + 15 * near

    @property
    def is_whole(self) -> bool:
        return self.region.is_walled and not (self.intruders or self.gaps)
