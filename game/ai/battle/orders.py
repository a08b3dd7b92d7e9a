"""Turns an arrangement into legal orders, each with its reason."""

from game.ai.battle.arrangement import IDLE, Arrangement
from game.ai.player import Advice
from game.rules.battle import action_table, tables
from game.rules.battle.deployment import Deploy
from game.rules.battle.ladders import Climb, RaiseLadder, TakeLadder
from game.rules.battle.movement import Move
from game.rules.battle.position import ids
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.rule_set import Action, apply_events


class Orders:
    """Each order is tried on a copy of the battle, since a hex may have to be left before it is entered."""

    def __init__(self, arrangement: Arrangement) -> None:
        self._arrangement, self._situation = arrangement, arrangement.situation
        self.battle = arrangement.situation.battle.copy()
        self._hexes = arrangement.grid.hexes
        self._is_setup = self.battle.state.phase == "setup"
        self.given: list[Advice] = []
        parties: dict[tuple[int, int], list[int]] = {}
        for unit, choices in enumerate(arrangement.choices):
            if arrangement.at[unit] != choices.start:
                parties.setdefault((choices.start, arrangement.at[unit]), []).append(unit)
        # Attackers go first, and then the others from front to rear.
        away = self._situation.enemy_distance()
        waiting = sorted(
            parties.values(),
            key=lambda party: (
                all(arrangement.target[unit] == IDLE for unit in party),
                away[arrangement.at[party[0]]],
            ),
        )
        self._gather_ladders()
        for _ in range(len(waiting)):
            left = [party for party in waiting if not self._move(party)]
            if len(left) == len(waiting):
                left = [[unit] for party in left for unit in party if not self._move([unit])]
                if sum(map(len, left)) == sum(map(len, waiting)) and not any(map(self._make_way, left)):
                    break
            waiting = left
        self.is_complete = not waiting
        self._raise_ladders()

    def _give(self, action: Action, reason: str) -> bool:
        if not action_table.is_legal(self.battle, action):
            return False
        apply_events(self.battle, action_table.ACTIONS[type(action)].resolve(self.battle, action, Dice(0)))
        self.given.append(Advice(action, reason))
        return True

    def _units(self, party: list[int]) -> list[Unit]:
        return [self.battle.state.units[self._arrangement.choices[unit].unit.id] for unit in party]

    def _move(self, party: list[int]) -> bool:
        units, to = self._units(party), self._hexes[self._arrangement.at[party[0]]]
        if self.battle.stacking_fault(units, to):
            return False
        is_climb = self.battle.ladder(units[0].hex, to) is not None
        if is_climb and self._give(Climb(ids(units), to), "Climb: no enemy holds the top of this ladder."):
            return True
        return self._give(self._order(units, to), self._reason(party))

    def _order(self, units: list[Unit], to: Hex) -> Action:
        return Deploy(ids(units), to) if self._is_setup else Move(ids(units), to)

    def _make_way(self, party: list[int]) -> bool:
        """Where full stacks are to change places, one unit goes by way of a third hex."""
        arrangement, [unit] = self._arrangement, self._units(party)
        choices, goal = arrangement.choices[party[0]], arrangement.at[party[0]]
        if unit.is_leader or unit.hex != self._hexes[choices.start]:
            return False
        step = self.battle.ground.cost(self._hexes[goal]) or 0
        for cell in choices.costs if self._is_setup else arrangement.grid.zones[goal]:
            has_time = (
                cell in choices.costs
                and choices.costs[cell] + step <= unit.points_left
                and cell not in arrangement.zones
            )
            is_on_the_way = cell != goal and (self._is_setup or has_time) and not self._hexes[cell].level
            if is_on_the_way and self._give(
                self._order([unit], self._hexes[cell]), "Step aside, to let others by."
            ):
                return True
        return False

    def _gather_ladders(self) -> None:
        """Those who would leave a felled ladder behind take it along, if walls remain to be climbed."""
        arrangement = self._arrangement
        for unit, choices in enumerate(arrangement.choices if arrangement.goals.ladder_tops else ()):
            is_wanted = any(arrangement.target[other] != IDLE for other in arrangement.members[choices.start])
            is_leaving = arrangement.at[unit] != choices.start and not choices.unit.fire
            if is_leaving and choices.start in self._situation.fallen_ladders and not is_wanted:
                self._give(TakeLadder(choices.unit.id), "Pick up the felled ladder, and take it along.")

    def _raise_ladders(self) -> None:
        arrangement = self._arrangement
        for unit, target in enumerate(arrangement.target):
            foot = self._hexes[arrangement.at[unit]]
            if target != IDLE and self.battle.ground.takes_ladder(foot, self._hexes[target]):
                column = arrangement.targets[target].column
                why = (
                    f"the wall above can be stormed at {tables.COLUMNS[column]}"
                    if column >= 0
                    else "it must be guarded, or it will be climbed"
                )
                self._give(
                    RaiseLadder(arrangement.choices[unit].unit.id, self._hexes[target]),
                    f"Raise a ladder here: {why}.",
                )

    def _reason(self, party: list[int]) -> str:
        arrangement, goals = self._arrangement, self._arrangement.goals
        first = min(party, key=lambda unit: (arrangement.target[unit] == IDLE, arrangement.grades[unit]))
        choices, to = arrangement.choices[first], arrangement.at[first]
        unit, march = choices.unit, goals.marches.get(choices.unit.id)
        if unit.is_leader:
            if any(arrangement.target[other] != IDLE for other in arrangement.members[to]):
                return f"Send {unit.name} to lead the attack."
            if arrangement.threats.exposure(to).approaches:
                return f"Put {unit.name} with these troops: led, they cannot be disrupted."
            return f"Keep {unit.name} with the troops, out of harm’s way."
        if (target := arrangement.target[first]) != IDLE and arrangement.targets[target].column >= 0:
            return self._attack_reason(choices.start, to, target)
        if target != IDLE and self.battle.ground.takes_ladder(self._hexes[to], self._hexes[target]):
            return "Bring a ladder to the foot of the wall here."
        if duty := goals.duties.get(unit.id, {}).get(to):
            return duty.reason
        if to in goals.posts:
            is_held = bool(self.battle.troops(self._hexes[to]))
            return (
                "Reinforce this hex: it is too weak for what may come." if is_held else goals.posts[to].reason
            )
        if unit.is_archer and any(
            cell in self._situation.enemy_stacks for cell, _, _ in arrangement.grid.in_sight(to, unit.range)
        ):
            return "Put the archers here: they will have a clear shot next turn."
        if march and march.field[to] < march.field[choices.start]:
            return march.reason
        if len(arrangement.members[to]) > len(party):
            return "Join this stack: together they are harder to break."
        if (
            any(arrangement.troops[cell] for cell in arrangement.grid.zones[to])
            and to in arrangement.threats.in_reach
        ):
            return "Close the line here, to cover a neighbour’s flank."
        if arrangement.threats.exposure(choices.start).approaches:
            return "Draw back: the enemy could strike harder where they stand."
        return "Dress the ranks: there is little to choose between these hexes."

    def _attack_reason(self, start: int, to: int, target: int) -> str:
        situation, column = self._situation, self._arrangement.targets[target].column
        odds, hex = tables.COLUMNS[column], self._hexes[target]
        name = situation.battle.troops(hex)[0].name
        if (to, target) in situation.bridges:
            return f"Go up the siege tower, to storm the wall at {odds}."
        if self.battle.ground.takes_ladder(self._hexes[to], hex):
            return f"Go to the wall’s foot, to storm it by ladder at {odds}."
        if hex.level:
            return f"Attack the tunnel at {odds}, before the wall is blasted."
        if situation.is_held(target):
            return f"Counter-attack the foothold at {odds}, before it grows."
        if situation.is_held(start) and not situation.is_held(to):
            return f"Sally out against {name}: the attack will be at {odds}."
        return f"Close with {name}: the attack will be at {odds}."
