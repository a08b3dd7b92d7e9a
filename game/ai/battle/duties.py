"""Values the cells from which single units could use their abilities and deeds this turn."""

from game.ai.battle.goals import Goals, March, Post
from game.ai.battle.heroes import deed_kept, rally_value
from game.ai.battle.siege_work import likelihood, oil_value, quench_value, shoring_value
from game.ai.battle.situation import Situation
from game.rules.battle import burning, gates, oil, rally
from game.rules.battle.combat_results import without_leader
from game.rules.battle.units import Unit
from game.rules.hexes import Hex, distance

RAM_NEAR = 4  # hexes from a gate, within which timber is brought to it
SHORERS = 2


def add_duties(goals: Goals, situation: Situation) -> None:
    if not situation.battle.scenario.has_abilities or situation.battle.state.phase != "move":
        return
    free = [unit for unit in situation.ours if not (unit.is_disrupted or unit.has_fired or unit.has_moved)]
    _add_oil(goals, situation, [unit for unit in free if "oil" in unit.abilities])
    _add_shoring(goals, situation, [unit for unit in free if "shoring" in unit.abilities])
    _add_quenching(goals, situation, [unit for unit in free if unit.is_foot and unit.id not in goals.duties])
    for unit in free:
        if "rally" in unit.abilities:
            _add_rallying(goals, situation, unit)
        if unit.deed:
            _add_deed(goals, situation, unit)


def _add(goals: Goals, unit: Unit, cell: int, value: int, reason: str) -> None:
    duties = goals.duties.setdefault(unit.id, {})
    if value > (duties[cell].value if cell in duties else 0):
        duties[cell] = Post(value, reason)


def _add_oil(goals: Goals, situation: Situation, carriers: list[Unit]) -> None:
    """Each stack under the wall is a mark for the nearest store, the best mark first."""
    grid, marks = situation.grid, []
    for cell in situation.enemy_stacks if carriers else ():
        hex = grid.hexes[cell]
        if above := [
            side.start
            for side in grid.sides[cell]
            if hex in oil.below(situation.battle, grid.hexes[side.start])
        ]:
            marks.append((-oil_value(situation, hex), cell, above))
    for loss, cell, above in sorted(marks):
        unit = _nearest(carriers, grid.hexes[cell])
        if unit and loss < 0:
            carriers.remove(unit)
            for post in above:
                _add(goals, unit, post, -loss, "Bring the oil to the wall, above the enemy.")


def _add_shoring(goals: Goals, situation: Situation, shorers: list[Unit]) -> None:
    grid, rams = situation.grid, [unit for unit in situation.theirs if unit.is_ram]
    for outer, inner in situation.gates(situation.side):
        hex, gate = grid.hexes[inner], situation.battle.gate(grid.hexes[outer], grid.hexes[inner])
        is_damaged = gate is not None and gate.points < situation.battle.scenario.full_gate(hex)
        if is_damaged or any(distance(ram.hex, hex) <= RAM_NEAR for ram in rams):
            value, reason = shoring_value(situation), "Bring timber to the gate, to shore it."
            for unit in sorted(shorers, key=lambda unit: distance(unit.hex, hex))[:SHORERS]:
                _add(goals, unit, inner, value * is_damaged, reason)
                if value:
                    goals.marches[unit.id] = March(
                        grid.walk_to(inner, ()), situation.weights.urgent_pull, reason
                    )


def _add_quenching(goals: Goals, situation: Situation, spare: list[Unit]) -> None:
    """The nearest unit that holds no post goes to each fire."""
    battle, grid = situation.battle, situation.grid
    for hex in burning.burning(battle) if situation.side == battle.scenario.garrison else ():
        cell, value = grid.cell[hex], quench_value(situation, hex)
        idle = [
            unit
            for unit in spare
            if (post := goals.posts.get(situation.cell(unit))) is None or post.value < value
        ]
        if unit := _nearest(idle, hex):
            spare.remove(unit)
            for near in (cell, *grid.zones[cell]):
                _add(goals, unit, near, value, "Go to the fire, to put it out.")


def _add_rallying(goals: Goals, situation: Situation, leader: Unit) -> None:
    battle, grid = situation.battle, situation.grid
    for hex in dict.fromkeys(unit.hex for unit in situation.ours if unit.is_disrupted and not unit.hex.level):
        if distance(hex, leader.hex) <= leader.move:
            value = (
                rally_value(situation, rally.shaken(battle, hex), False)
                * likelihood(rally.needed(leader))
                // 100
            )
            for cell in sorted(grid.within(grid.cell[hex], 1)):
                _add(goals, leader, cell, value, f"Send {leader.name} to rally the troops here.")


def _add_deed(goals: Goals, situation: Situation, hero: Unit) -> None:
    """Only for the deeds that follow the move, and do not simply go with an attack."""
    battle, grid, weights, deed = situation.battle, situation.grid, situation.weights, hero.deed
    assert deed
    values: dict[int, int] = {}
    if deed.effect == "dismay":
        near = [unit for unit in situation.theirs if distance(unit.hex, hero.hex) <= hero.move + deed.reach]
        for unit in without_leader(battle, near):
            if not (unit.is_disrupted or unit.is_engine):
                value = situation.values.member(unit, False).value * weights.dismay // 100
                for cell in sorted(grid.within(grid.cell[unit.hex.surface], deed.reach)):
                    values[cell] = values.get(cell, 0) + value
    elif deed.effect == "break-gate":
        for gate in gates.enemy_gates(battle):
            if gate.points <= deed.strength + 2:
                value = weights.battering * min(gate.points, deed.strength)
                values |= dict.fromkeys(sorted(grid.within(grid.cell[gate.inner], deed.reach)), value)
    for cell, value in values.items():
        _add(
            goals,
            hero,
            cell,
            (value - deed_kept(situation, hero)) // 2,
            f"Bring {hero.name} up, for “{deed.name}”.",
        )


def _nearest(units: list[Unit], hex: Hex) -> Unit | None:
    """Of those that could get next to a hex in one move, by the look of it."""
    near = [unit for unit in units if distance(unit.hex, hex) <= unit.move + 1]
    return min(near, key=lambda unit: distance(unit.hex, hex), default=None)
