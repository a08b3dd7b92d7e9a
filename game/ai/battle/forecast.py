"""A coarse model of the battle, in which forces march between regions and wear each other down.

It plays a plan to the last turn some thousands of times faster than the rules could.
"""

from functools import lru_cache

from game.ai.battle.fields import UNREACHABLE, Edge, Field
from game.ai.battle.fronts import OURS, THEIRS, UNIT, Front
from game.ai.battle.grid import Grid
from game.ai.battle.regions import Region
from game.ai.battle.situation import BARRIER, Situation
from game.ai.battle.values import POINT, power
from game.frame_gate import give_way
from game.rules.battle.uncertain_help import chances
from game.rules.battle.units import Unit
from game.rules.battle.victory import losses, score

LONGEST = 16  # turns that are played out
USUAL_MOVE = 4
TOKEN_FORCE = 25  # less than this hardly changes who holds a region
# Percentages of a region: its winner marches on, and its loser falls back.
WON, LOST = 85, 25
BREAKING = 40  # points
AT_STAKE = 20 * POINT  # the most of a lead that is worth avoiding a fight for
SALLIES_AT = 125  # a garrison comes out when it has this percentage of the besieger's strength


@lru_cache(maxsize=128)
def _way_to(
    grid: Grid, region: Region, entries: tuple[Edge, ...], gates: tuple[Edge, ...], is_held: bool
) -> Field:
    """A region's holder must get inside it, and an attacker only to its edge."""
    goals = dict.fromkeys(
        [*sorted(region.cells), *(() if is_held else (start for start, _ in region.entries))], 0
    )
    return grid.field(goals, dict.fromkeys(entries, 2 * BARRIER) | dict.fromkeys(gates, 0), {})


class Force:
    """Units that march together, and the turn in which they could be fighting in each region."""

    def __init__(self, units: list[Unit], cell: int) -> None:
        self.units, self.cell = units, cell
        self.strength = 10 * sum([power(unit) for unit in units])
        self.turns: list[int] = []  # UNREACHABLE for a region that it cannot make for
        self.in_the_way: list[int] = []  # the strongest enemy on the way to each


class Forecast:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._weights, battle = situation.weights, situation.battle
        self.turns = min(LONGEST, situation.values.turns_left + 1)
        self.fronts = [
            Front(situation, region, OURS if holds else THEIRS, inside)
            for region, holds, inside in zip(
                situation.regions.all, situation.holds, situation.inside, strict=True
            )
        ]
        if camp := self._enemy_camp():
            self.fronts.append(Front(situation, camp, THEIRS, (0, 0)))
        entries = tuple([edge for front in self.fronts for edge in front.region.entries])
        sides = (situation.side, situation.enemy)
        self._ways = [
            [
                _way_to(
                    situation.grid, front.region, entries, tuple(situation.gates(side)), front.holder == seat
                )
                for front in self.fronts
            ]
            for seat, side in enumerate(sides)
        ]
        self._marches = [[self._marches_from(front, ways) for front in self.fronts] for ways in self._ways]
        self.forces = self._muster(situation.side, OURS)
        enemy = self._muster(situation.enemy, THEIRS)
        self._enemy_plans = [self._guess_enemy_plan(enemy, is_attacking) for is_attacking in (True, False)]
        ours, theirs = (score(battle, side) for side in sides)
        self._lead = POINT * (ours.total - ours.objectives - theirs.total + theirs.objectives)
        self._can_lose = [
            10 * (battle.scenario.side(side).break_point - losses(battle, side)) for side in sides
        ]

    def play(self, goals: list[int]) -> int:
        """Our lead at the end, in hundredths of a point, if each of our forces makes for its goal.

        The enemy may attack or stand, and is more likely to do what suits him.
        """
        arrivals = [0] * (len(self.fronts) * self.turns)
        cost = self._set_out(goals, arrivals)
        worse, better = sorted([self._play_against(arrivals, plan) for plan in self._enemy_plans])
        return better - (better - worse) * min(100, self._weights.pessimism) // 100 - cost

    def _play_against(self, our_arrivals: list[int], their_arrivals: list[int]) -> int:
        count, lead = len(self.fronts), self._lead
        arrivals, is_attacking = (
            [our_arrivals.copy(), their_arrivals.copy()],
            their_arrivals is self._enemy_plans[0],
        )
        ours, theirs, lost = [0] * count, [0] * count, [0, 0]
        shares = [front.share for front in self.fronts]
        defences = [self._defences(front) for front in self.fronts]
        for turn in range(self.turns):
            for number, front in enumerate(self.fronts):
                us = ours[number] + arrivals[OURS][turn * count + number]
                them = theirs[number] + arrivals[THEIRS][turn * count + number]
                if front.holder == OURS and them:
                    us, them = self._fight(number, us, them, defences, lost)
                    shares[number] = 100 - self._share_taken(100 - shares[number], them, us, defences[number])
                elif front.holder == THEIRS and us:
                    them, us = self._fight(number, them, us, defences, lost)
                    shares[number] = self._share_taken(shares[number], us, them, defences[number])
                elif us or them:
                    shares[number] = self._share_taken(shares[number], us, them, 0)
                if us and (them or front.holder == THEIRS):
                    us -= self._march_on(OURS, number, us, turn, shares, arrivals[OURS])
                if them and (us or front.holder == OURS or (is_attacking and not front.posts)):
                    them -= self._march_on(THEIRS, number, them, turn, shares, arrivals[THEIRS])
                ours[number], theirs[number] = us, them
                lead += front.income * (2 * shares[number] - 100)
        for number, front in enumerate(self.fronts):
            lead += front.points * (2 * shares[number] - 100)
        lead += self._cost(lost[THEIRS], THEIRS) - self._cost(lost[OURS], OURS)
        # Fighting makes the end less sure, which suits the side that is behind.
        doubt = self._weights.fortune * (lost[OURS] + lost[THEIRS]) // 10
        return lead - max(-AT_STAKE, min(AT_STAKE, lead)) * doubt // (10_000 + doubt)

    def _defences(self, front: Front) -> int:
        """The percentage of a region's defences that still keeps the attacker out."""
        worn = (
            self._weights.foothold_wear * front.intruders // 100
            + self._weights.gap_wear * front.gaps * front.region.is_walled
        )
        return max(0, 100 - worn) if front.posts else 0

    def _set_out(self, goals: list[int], arrivals: list[int]) -> int:
        """Note when each force arrives, and return the cost of the marches."""
        count, cost = len(self.fronts), 0
        masses = [0] * count
        for number, force in enumerate(self.forces):
            masses[goals[number]] += force.strength
        for front, mass in zip(self.fronts, masses, strict=True):
            cost += max(0, mass - front.room) * self._weights.surplus // 10
        for number, force in enumerate(self.forces):
            goal = goals[number]
            turn = force.turns[goal]
            odds = 1000 * force.in_the_way[goal] // max(1, masses[goal])
            risk = min(100, self._weights.route_risk * odds * odds // 10_000)
            cost += force.strength * (risk + self._weights.march_cost * min(turn, self.turns)) // 10
            if turn < self.turns:
                arrivals[turn * count + goal] += force.strength * max(0, 100 - risk) // 100
        return cost

    def _fight(
        self, number: int, holders: int, attackers: int, defences: list[int], lost: list[int]
    ) -> tuple[int, int]:
        """One turn in a region: what is left of its holders and its attackers."""
        give_way()
        front, whole = self.fronts[number], defences[number]
        width = self._weights.ladder_front * front.ladders + self._weights.gap_front * front.gaps
        engaged = min(attackers, UNIT + holders * self._weights.outflanking // 100)
        if front.posts:
            widest = max(width, self._weights.open_front * front.posts)
            engaged = min(engaged, (width * whole + widest * (100 - whole)) // 100)
        manning = UNIT * front.posts
        in_line = holders - max(0, holders - 2 * manning) * whole // 100
        in_line = min(in_line, UNIT + attackers * self._weights.outflanking // 100)
        rate = self._weights.attrition * (10_000 - min(100, self._weights.behind_walls) * whole) // 10_000
        fallen, repelled = min(holders, engaged * rate // 1000), min(engaged, in_line * rate // 1000)
        lost[front.holder] += fallen
        lost[1 - front.holder] += repelled
        if whole and (width or front.engines):
            worn = (
                self._weights.storming * engaged // (in_line + UNIT)
                + self._weights.engine_wear * front.engines
            )
            worn += (
                self._weights.unmanned_wear
                * max(0, manning - holders)
                * min(engaged, 2 * UNIT)
                // (manning * 2 * UNIT)
            )
            defences[number] = max(0, whole - worn)
        return holders - fallen, attackers - repelled

    def _share_taken(self, share: int, attackers: int, holders: int, defences: int) -> int:
        """The attackers' percentage of a region after a turn. It changes slowly while both are there."""
        inside = attackers * (100 - defences) // 100
        ours, theirs, token = inside * inside, holders * holders, TOKEN_FORCE * TOKEN_FORCE
        due = (100 * ours + share * token) // (ours + theirs + token)
        pace = self._weights.capture + (100 - self._weights.capture) * UNIT // (
            UNIT + min(attackers, holders)
        )
        return share + (due - share) * pace // 100

    def _march_on(
        self, seat: int, number: int, strength: int, turn: int, shares: list[int], arrivals: list[int]
    ) -> int:
        """Winners go on to the nearest prize, and beaten holders to a stronghold. Returns how many go."""
        share = 100 - shares[number] if seat else shares[number]
        is_winner = share >= WON and strength > UNIT
        if not (is_winner or (share <= LOST and self.fronts[number].holder == seat)):
            return 0
        for march, other in self._marches[seat][number]:
            march += self._weights.regrouping // 100
            if turn + march >= self.turns:
                break
            front = self.fronts[other]
            is_own = (shares[other] > 50) != bool(seat)
            behind = front.region.behind
            is_open = behind is None or (shares[behind] > 50) != bool(seat)
            if (not is_own and is_open and front.points > 0) if is_winner else (is_own and front.posts > 0):
                going = strength - UNIT * is_winner
                arrivals[(turn + march) * len(self.fronts) + other] += going
                return going
        return 0

    def _cost(self, lost: int, seat: int) -> int:
        over = min(100, max(0, 100 * lost // max(1, self._can_lose[seat]) - 50))
        return POINT * lost // 10 + BREAKING * over

    def _marches_from(self, front: Front, ways: list[Field]) -> list[tuple[int, int]]:
        """The turns to each other region, the nearest first."""
        cells = [self._situation.grid.cell[goal.hex] for goal in front.region.objectives] or sorted(
            front.region.cells
        )
        others = (number for number, other in enumerate(self.fronts) if other is not front)
        return sorted((1 + ways[number][cells[0]] // USUAL_MOVE, number) for number in others)

    def _muster(self, side: str, seat: int) -> list[Force]:
        """A force for each stack, on the map or still to come."""
        situation, battle = self._situation, self._situation.battle
        coming = [battle.scenario.roster[id] for id in battle.state.waiting]
        stacks: dict[tuple[int, int], list[Unit]] = {}
        for unit in battle.army(side):
            if unit.move and not unit.is_docked:
                stacks.setdefault((situation.cell(unit), 0), []).append(unit)
        for unit in coming:
            if unit.side == side and not battle.awaits_story(unit.name):
                due = round(sum([turn * chance for turn, chance in chances(battle, unit).items()]))
                stacks.setdefault((situation.cell(unit), max(1, due - battle.state.turn)), []).append(unit)
        forces = []
        for (cell, delay), units in stacks.items():
            force, move = Force(units, cell), max(1, min([unit.move for unit in units]))
            for front, way in zip(self.fronts, self._ways[seat], strict=True):
                is_possible = way[cell] < UNREACHABLE and self._is_open(front, cell, seat)
                force.turns.append(delay + max(0, way[cell] - 1) // move if is_possible else UNREACHABLE)
                is_marching = is_possible and seat == OURS and not delay
                force.in_the_way.append(self._in_the_way(front, way, cell) if is_marching else 0)
            forces.append(force)
        return forces

    def _is_open(self, front: Front, cell: int, seat: int) -> bool:
        """An inner region is no goal for those who have yet to get into the one before it.

        Nor is it one for those who hold that whole.
        """
        behind = front.region.behind
        if behind is None:
            return True
        if self.fronts[behind].holder == seat:
            return front.holder != seat or not self.fronts[behind].is_whole
        return cell in front.region.cells or cell in self.fronts[behind].region.cells

    def _in_the_way(self, front: Front, way: Field, start: int) -> int:
        situation, most = self._situation, 0
        for cell in situation.grid.way_down(way, start)[1:]:
            if cell not in situation.regions.of_cell and (way[cell] or not front.posts):
                most = max(most, situation.their_presence.get(cell, 0))
        return most

    def _guess_enemy_plan(self, forces: list[Force], is_attacking: bool) -> list[int]:
        """Each enemy force is shared among the regions, most of it going where the prize is rich and near."""
        situation, count = self._situation, len(self.fronts)
        arrivals = [0] * (count * self.turns)
        ours = [
            min([force.turns[number] for force in self.forces], default=UNREACHABLE)
            for number in range(count)
        ]
        is_penned = 100 * sum(map(power, situation.theirs)) < SALLIES_AT * sum(map(power, situation.ours))
        for force in forces:
            home = situation.regions.of_cell.get(force.cell)
            stays_in = is_penned and home is not None and self.fronts[home].holder == THEIRS
            soonest, appeals = min(force.turns, default=0), []
            for number, front in enumerate(self.fronts):
                turn = force.turns[number]
                if front.holder == OURS:
                    interest = 6 if is_attacking and not stays_in else 0
                else:
                    interest = 0 if stays_in and not front.posts else 4 if ours[number] <= turn + 1 else 1
                prize = front.points + front.income * self.turns + 5
                appeals.append(
                    1000 * interest * prize // (1 + turn - soonest) ** 2 if turn < self.turns else 0
                )
            total = sum(appeals)
            for number, appeal in enumerate(appeals):
                if appeal:
                    arrivals[force.turns[number] * count + number] += force.strength * appeal // total
        return arrivals

    def _enemy_camp(self) -> Region | None:
        """The enemy's main body is a goal in itself, if it stands in the open and far from any other."""
        situation = self._situation
        in_the_open = [cell for cell in situation.enemy_stacks if cell not in situation.regions.of_cell]
        if not in_the_open:
            return None
        centre = max(in_the_open, key=situation.their_presence.__getitem__)
        near = situation.grid.nearby(centre)
        is_apart = all(region.cells.isdisjoint(near) for region in situation.regions.all)
        return Region(frozenset([centre])) if is_apart else None
