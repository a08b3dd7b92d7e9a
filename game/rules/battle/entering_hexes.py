"""Who may enter a hex, and what follows: lone leaders escape, and gates and objectives change hands."""

from collections.abc import Iterable, Iterator

from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import Destroyed
from game.rules.battle.events import BattleEvent, Placed
from game.rules.battle.position import Battle
from game.rules.battle.terrain import BLOCKED_SIDES, TERRAIN
from game.rules.battle.units import Unit, go_on_walls
from game.rules.board import mid_sentence
from game.rules.hexes import Hex, distance
from game.rules.refusals import Reason
from game.rules.rule_set import Event


class Escaped(Placed, frozen=True, tag="escaped"):
    """A leader whose hex was overrun, or the survivors of a blast, get clear."""

    def tell(self, log: ChronicleWriter) -> None:
        end = self.path[-1]
        log.add(f"{log.names(self.units)} got clear to {log.scenario.board.name(end)}.", end)


class GateTaken(BattleEvent, frozen=True, tag="gate_taken"):
    outer: Hex
    inner: Hex
    side: str

    def apply(self, battle: Battle) -> None:
        battle.change_gate(self.outer, self.inner, holder=self.side)

    def tell(self, log: ChronicleWriter) -> None:
        log.add(f"{log.scenario.side(self.side).name} seized the gate {log.where(self.inner)}.", self.inner)


class ObjectiveTaken(BattleEvent, frozen=True, tag="objective_taken"):
    name: str
    side: str

    def apply(self, battle: Battle) -> None:
        battle.state.holders = battle.state.holders | {self.name: self.side}

    def tell(self, log: ChronicleWriter) -> None:
        hex = next(objective.hex for objective in log.scenario.objectives if objective.name == self.name)
        log.add(f"{log.scenario.side(self.side).name} took {mid_sentence(self.name)}.", hex, weight="great")


def blocked_fault(battle: Battle, start: Hex, end: Hex) -> Reason | None:
    if battle.ground.is_blocked(start, end):
        return Reason(
            "Nobody crosses the stream sides of a collapsed culvert, on foot or by ladder.", BLOCKED_SIDES
        )
    return None


def entry_fault(battle: Battle, units: list[Unit], hex: Hex) -> Reason | None:
    """Why some friends could not stand in a hex, however they got there."""
    ground = battle.ground
    if ground.cost(hex, go_on_walls(units)) is None:
        terrain = ground.terrain.get(hex)
        if ground.cost(hex) is not None:
            return Reason(f"Only foot and leaders can enter a {terrain or 'tunnel'} hex.", TERRAIN)
        if hex.surface in ground.damage.collapsed:
            return Reason("A collapsed culvert cannot be entered from the stream.", BLOCKED_SIDES)
        return Reason(f"No unit can enter {terrain}." if terrain else "That is off the map.", TERRAIN)
    if hex in battle.held(battle.scenario.enemy(units[0].side)):
        return Reason("The enemy holds that hex. Clear it by fire or melee first.", TERRAIN)
    return battle.stacking_fault(units, hex)


def enter(battle: Battle, units: list[Unit], hexes: tuple[Hex, ...], arrival: Event) -> Iterator[Event]:
    """The event by which units enter some hexes, with all that goes before and after it."""
    scenario = battle.scenario
    enemy = scenario.enemies[units[0].side]
    if scenario.claimable.isdisjoint(hexes) and battle.leader_hexes(enemy).isdisjoint(hexes):
        return iter((arrival,))
    return _enter_and_take(battle, units, hexes, arrival)


def _enter_and_take(
    battle: Battle, units: list[Unit], hexes: tuple[Hex, ...], arrival: Event
) -> Iterator[Event]:
    side = units[0].side
    for hex in hexes:
        for leader in battle.stack(hex):
            if leader.side != side:
                yield _escape(battle, leader)
    yield arrival
    if not battle.scenario.claimable.isdisjoint(hexes) and not all(unit.is_leader for unit in units):
        yield from claim(battle, side, hexes)


def claim(battle: Battle, side: str, hexes: Iterable[Hex]) -> Iterator[Event]:
    """A gate or objective belongs to the side whose troops last stood there."""
    hexes = frozenset(hexes)
    for gate in battle.state.gates:
        if gate.inner in hexes and gate.points and gate.holder != side:
            yield GateTaken(gate.outer, gate.inner, side)
    for objective in battle.scenario.objectives:
        if objective.hex in hexes and battle.state.holders.get(objective.name) != side:
            yield ObjectiveTaken(objective.name, side)


def _escape(battle: Battle, leader: Unit) -> Event:
    """A leader with no troops joins the nearest friendly stack, and is lost if there is none."""
    stacks = [hex for hex in battle.held(leader.side) if not hex.level]
    if not stacks:
        return Destroyed((leader.id,))
    nearest = min(stacks, key=lambda hex: (distance(leader.hex, hex), hex))
    return Escaped((leader.id,), (leader.hex, nearest))
