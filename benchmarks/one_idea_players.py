"""Battle players who fight as well as the captain, and follow one idea each in place of his plan."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.battle.commander import Commander
from game.ai.battle.engines import send_rams_and_fire
from game.ai.battle.goals import Goals, March
from game.ai.battle.levels import SKILLS
from game.ai.battle.marches import goals_for
from game.ai.battle.situation import Situation
from game.ai.battle.strategy import Mission, Plan
from game.ai.battle.threats import Threats
from game.ai.battle.weights import FITTED, Weights
from game.ai.player import Advice
from game.rules.battle.force_choices import ChooseForces, chosen
from game.rules.battle.units import Unit
from game.rules.hexes import distance

PLUG, LEADERS_HEAD = 1500, 1500
FIRM_PULL = 120
BURNER, BREAKER = replace(FITTED, arson=10_000), replace(FITTED, breach=50_000)
SPENDTHRIFT = replace(FITTED, oil_kept=0, deed_kept=0)

Steering = Callable[[Situation, Plan, Threats], Goals]


class Idea(NamedTuple):
    scenario: str
    side: str
    words: str
    steer: Steering = goals_for
    choice: str = ""  # of forces
    weights: Weights = FITTED


class OneIdeaPlayer(Commander):
    def __init__(self, number: int, seed: int) -> None:
        """The `PLANS` are numbered after the `IDEAS`."""
        self._idea = (*IDEAS, *PLANS)[number]
        super().__init__(seed, SKILLS["captain"]._replace(weights=self._idea.weights))

    def forces(self, situation: Situation) -> Advice | None:
        if not (name := self._idea.choice):
            return super().forces(situation)
        return None if name == chosen(situation.battle, situation.side) else Advice(ChooseForces(name), "")

    def goals(self, situation: Situation, plan: Plan, threats: Threats) -> Goals:
        return self._idea.steer(situation, plan, threats)


def _cell(situation: Situation, name: str) -> int:
    column, row = map(int, name.split(","))
    return situation.grid.cell[situation.battle.scenario.board.layout.hex(column, row)]


def _march(goals: Goals, situation: Situation, units: list[Unit], cells: list[int]) -> None:
    ways = dict.fromkeys([*situation.gates(situation.side), *situation.ladders], 0)
    for unit in units:
        field = situation.grid.field(dict.fromkeys(cells, 0), ways, {}, unit.goes_on_walls)
        goals.marches[unit.id] = March(field, FIRM_PULL, "")


def _mission(situation: Situation, objective: str, units: list[Unit]) -> Mission:
    return next(
        Mission(region, is_held, units)
        for region, is_held in zip(situation.regions.all, situation.holds, strict=True)
        if any(other.name == objective for other in region.objectives)
    )


def all_for(*objectives: str, caution: int = 100) -> Steering:
    """Everyone holds or attacks the region of one objective. When that is taken, they go on to the next."""

    def steer(situation: Situation, plan: Plan, threats: Threats) -> Goals:
        missions = [_mission(situation, name, situation.ours) for name in objectives]
        mission = next((mission for mission in missions if not mission.is_holding), missions[-1])
        is_done = mission.is_holding and len(objectives) > 1
        goals = goals_for(situation, plan if is_done else plan._replace(missions=[mission]), threats)
        goals.caution = goals.caution * caution // 100
        return goals

    return steer


def hold_only(*objectives: str) -> Steering:
    """Each unit holds the region of whichever of some objectives is nearest."""

    def steer(situation: Situation, plan: Plan, threats: Threats) -> Goals:
        goals = [
            (objective.hex, Mission(region, is_held, []))
            for region, is_held in zip(situation.regions.all, situation.holds, strict=True)
            for objective in region.objectives
            if objective.name in objectives
        ]
        for unit in situation.ours:
            min(goals, key=lambda goal: distance(unit.hex, goal[0]))[1].units.append(unit)
        missions = [mission for _, mission in goals if mission.units]
        return goals_for(situation, plan._replace(missions=missions), threats)

    return steer


def plug(*hexes: str) -> Steering:
    """Everyone makes for some narrow places, and stays there."""

    def steer(situation: Situation, plan: Plan, threats: Threats) -> Goals:
        goals, cells = goals_for(situation, Plan([]), threats), [_cell(situation, name) for name in hexes]
        for cell in cells:
            goals.add_post(cell, PLUG, "")
        _march(goals, situation, situation.ours, cells)
        return goals

    return steer


def mass_on(*tops: str) -> Steering:
    """Every ladder goes against one stretch of wall, and the rest follow."""

    def steer(situation: Situation, plan: Plan, threats: Threats) -> Goals:
        goals, cells = goals_for(situation, plan, threats), [_cell(situation, name) for name in tops]
        outside = [
            unit
            for unit in situation.ours
            if situation.cell(unit) not in situation.regions.of_cell and not unit.hit_points
        ]
        ways = {(side.start, cell): 0 for cell in cells for side in situation.grid.sides[cell]}
        field = situation.grid.field(dict.fromkeys(cells, 0), ways, {})
        goals.marches |= {unit.id: March(field, FIRM_PULL, "") for unit in outside}
        goals.ladder_tops = {cell: value for cell, value in goals.ladder_tops.items() if cell in cells}
        send_rams_and_fire(goals, situation)
        return goals

    return steer


def hunt_leaders(situation: Situation, plan: Plan, threats: Threats) -> Goals:
    goals = goals_for(situation, plan, threats)
    led = [cell for cell, stack in situation.enemy_stacks.items() if any(unit.is_leader for unit in stack)]
    goals.prizes |= {cell: goals.prizes[cell] + LEADERS_HEAD for cell in led}
    if led and situation.values.turns_left > 1:
        _march(goals, situation, situation.ours, led)
    return goals


def hunt_engines(situation: Situation, plan: Plan, threats: Threats) -> Goals:
    """The horsemen ride out against the engines, while any is left that has not reached the wall."""
    goals, ground = goals_for(situation, plan, threats), situation.battle.ground
    engines = [unit for unit in situation.theirs if unit.is_engine and unit.hex not in ground.by_walls]
    if cells := sorted({situation.cell(unit) for unit in engines}):
        goals.prizes |= {cell: goals.prizes[cell] + LEADERS_HEAD for cell in cells}
        _march(goals, situation, [unit for unit in situation.ours if unit.kind == "C"], cells)
    return goals


def stand_off(situation: Situation, plan: Plan, threats: Threats) -> Goals:
    """Only the catapults work. Everyone else guards them."""
    goals = goals_for(situation, Plan([]), threats)
    catapults = [unit for unit in situation.ours if "catapult" in unit.abilities]
    guards = [unit for unit in situation.ours if unit not in catapults]
    goals.duties = {}
    _march(goals, situation, guards, [situation.cell(unit) for unit in catapults or guards])
    return goals


def until(turn: int, first: Steering) -> Steering:
    """After that turn they follow the captain's plan."""
    return lambda situation, *rest: (first if situation.battle.state.turn <= turn else goals_for)(
        situation, *rest
    )


def falls_back(turn: int, objective: str) -> Steering:
    """From that turn those in the fortress hold the region of an objective. Any outside follow the plan."""

    def steer(situation: Situation, plan: Plan, threats: Threats) -> Goals:
        if situation.battle.state.turn >= turn:
            inside = [unit for unit in situation.ours if situation.cell(unit) in situation.regions.of_cell]
            rest = [
                old._replace(units=[unit for unit in old.units if unit not in inside])
                for old in plan.missions
            ]
            missions = [_mission(situation, objective, inside), *rest]
            plan = plan._replace(missions=[mission for mission in missions if mission.units])
        return goals_for(situation, plan, threats)

    return steer


def camp_on(area: str, units: int, from_turn: int) -> Steering:
    """The nearest troops stand on every hex by which the enemy's reinforcements come."""

    def steer(situation: Situation, plan: Plan, threats: Threats) -> Goals:
        goals, battle = goals_for(situation, plan, threats), situation.battle
        is_awaited = any(battle.scenario.roster[id].area == area for id in battle.state.waiting)
        if is_awaited and battle.state.turn >= from_turn:
            hexes = [hex for hex in battle.scenario.board.area(area) if battle.ground.cost(hex)]
            troops = [unit for unit in situation.ours if unit.attack > 1]
            campers = sorted(
                troops, key=lambda unit: min(distance(unit.hex, hex) for hex in hexes) // unit.move
            )
            cells = [situation.grid.cell[hex] for hex in hexes]
            for cell in cells:
                goals.add_post(cell, PLUG // 2, "")
            _march(goals, situation, campers[:units], cells)
        return goals

    return steer


IDEAS = (
    Idea("deeping-wall", "isengard", "mass on the west flank, by the Stair", mass_on("5,6", "6,6")),
    Idea("deeping-wall", "isengard", "mass on the east flank", mass_on("11,6", "12,6")),
    Idea("deeping-wall", "isengard", "rush, whatever the cost", all_for("The Stair", caution=10)),
    Idea("deeping-wall", "rohan", "turtle on the Stair and in the Tower", plug("4,7", "10,6")),
    Idea(
        "helms-deep", "rohan", "turtle in the Hornburg, and leave the wall empty", all_for("The Great Gate")
    ),
    Idea(
        "helms-deep",
        "rohan",
        "leave the wall, and hold the Hornburg and the caves",
        hold_only("The Great Gate", "The Glittering Caves"),
    ),
    Idea("helms-deep", "rohan", "plug the Keep and the Caves", plug("10,14", "24,17")),
    Idea("helms-deep", "isengard", "mass on the Deeping Wall", all_for("The Deep", "The Great Gate")),
    Idea("helms-deep", "isengard", "camp on the western ridge", camp_on("The western ridge", 12, 7)),
    Idea("azanulbizar", "dwarves", "rush the Steps", all_for("The Steps of Moria", "The North Slope")),
    Idea("azanulbizar", "orcs", "turtle at the Steps", all_for("The Steps of Moria")),
    Idea("azanulbizar", "orcs", "hunt the leaders", hunt_leaders),
    Idea("dimrill-gate", "dwarves", "leave the gate, and plug the stair", plug("9,7", "8,7")),
    Idea("dimrill-gate", "dwarves", "turtle at the gate to the last", all_for("The Dimrill Gate")),
    Idea(
        "dimrill-gate",
        "orcs",
        "rush, whatever the cost",
        all_for("The Dimrill Gate", "Durin's Bridge", caution=10),
    ),
    Idea("dwarrowdelf", "dwarves", "everyone by the gallery", all_for("The Lamp-room", "The King's Hall")),
    Idea("dwarrowdelf", "dwarves", "mass at the gate", mass_on("17,9", "17,7", "17,11"), "The miners' ram"),
    Idea("dwarrowdelf", "dwarves", "take the bridge, and sit on it", plug("9,9", "10,9")),
    Idea("dwarrowdelf", "orcs", "plug the bridges", plug("10,9", "9,14", "16,2"), "Bows at the brink"),
    Idea("dwarrowdelf", "orcs", "turtle behind the wall", all_for("The City Gate"), "Molten lead"),
    Idea("great-gate", "mordor", "mass at the gate", mass_on("7,7"), "Another troll"),
    Idea(
        "great-gate",
        "mordor",
        "mass at the Masons' Wall, and batter only that",
        mass_on("7,10", "6,11"),
        "More ladders",
        BREAKER,
    ),
    Idea("great-gate", "mordor", "stand off, and burn the houses", stand_off, "Another troll", BURNER),
    Idea("great-gate", "gondor", "ride out at the engines", hunt_engines, "The knights"),
    Idea("great-gate", "gondor", "leave the wall, and plug the streets", plug("4,7", "2,9", "7,7")),
    Idea("great-gate", "gondor", "pour all oil and do all deeds at the first chance", weights=SPENDTHRIFT),
    Idea("minas-tirith", "mordor", "stand off, and burn the city", stand_off, weights=BURNER),
    Idea("minas-tirith", "mordor", "camp on the north road", camp_on("The north road", 20, 5)),
    Idea("minas-tirith", "gondor", "turtle in the Citadel", all_for("The Citadel")),
)
# Whole plans for Minas Tirith, each with the forces that suit it. They should all be good enough to win.
PLANS = (
    Idea(
        "minas-tirith",
        "mordor",
        "an escalade of the north wall",
        until(7, mass_on("15,8", "16,10", "16,11", "17,12")),
        "The escalade",
    ),
    Idea(
        "minas-tirith",
        "mordor",
        "five towers, and the army behind them",
        choice="More towers",
        weights=replace(FITTED, bridge=0, climbing=2 * FITTED.climbing),
    ),
    Idea(
        "minas-tirith",
        "mordor",
        "two rams and four trolls at the gate",
        until(7, mass_on("17,15", "17,13", "17,17")),
        "The gate-breakers",
        replace(FITTED, stone_at_gate=3 * FITTED.stone_at_gate),
    ),
    Idea(
        "minas-tirith",
        "gondor",
        "hold the outer wall with oil, to the last",
        until(10, all_for("The Great Gate")),
        "Oil for the wall",
    ),
    Idea("minas-tirith", "gondor", "sally against the engines", until(6, hunt_engines), "The swan knights"),
    Idea(
        "minas-tirith",
        "gondor",
        "fall back in good time to the second circle",
        falls_back(6, "The Second Circle"),
        "The Tower Guard",
    ),
)
