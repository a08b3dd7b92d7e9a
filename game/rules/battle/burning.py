"""Fire shot, the houses that it sets alight, and quenching them."""

from collections.abc import Iterator

from game.rules.battle import tables
from game.rules.battle.action_button import MapButton
from game.rules.battle.catapults import CatapultShot
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import trial_odds
from game.rules.battle.events import BattleEvent, ShownRoll, SiegeRoll
from game.rules.battle.fire import range_fault
from game.rules.battle.line_of_sight import within
from game.rules.battle.melee_targets import siege_work_fault
from game.rules.battle.position import Battle, Blaze
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event

FIRE_SHOT = RuleId("fire-shot")
QUENCHING = RuleId("quenching")


class ThrowFire(Action, frozen=True):
    """Lob fire at a village hex."""

    unit: str
    target: Hex


class Quench(Action, frozen=True):
    unit: str
    target: Hex


class FireStarted(BattleEvent, frozen=True, tag="fire_started"):
    hex: Hex
    until: int

    def apply(self, battle: Battle) -> None:
        battle.state.fires += (Blaze(self.hex, self.until),)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result(f"Houses caught fire {log.where(self.hex)}.")


class FireFought(SiegeRoll, frozen=True, tag="fire_fought"):
    hex: Hex
    die: int
    needed: int

    @property
    def roll(self) -> ShownRoll:
        return ShownRoll(self.hex, self.die, "It is out" if self.die >= self.needed else "It burns on")

    def tell(self, log: ChronicleWriter) -> None:
        text = f"{log.names([self.unit])} fought the fire {log.where(self.hex)}."
        log.add_trial(text, self.hex, self.needed, self.die, "it burned on")


class FireQuenched(BattleEvent, frozen=True, tag="fire_quenched"):
    hex: Hex

    def apply(self, battle: Battle) -> None:
        battle.state.fires = tuple(blaze for blaze in battle.state.fires if blaze.hex != self.hex)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result("A fire was put out.", self.hex)


def burning(battle: Battle) -> list[Hex]:
    """The hexes that are alight, and will score again if they are left."""
    state, scenario = battle.state, battle.scenario
    if not state.fires:
        return []
    has_scored = scenario.seat(state.side) >= scenario.seat(scenario.enemy(scenario.garrison))
    return [blaze.hex for blaze in state.fires if blaze.until >= state.turn + has_scored]


def points_from_fires(battle: Battle, side: str) -> int:
    """What a side scores for them, if its turn is the next to begin."""
    return 0 if side == battle.scenario.garrison else tables.FIRE_POINTS * len(burning(battle))


def throws(battle: Battle, unit: Unit) -> Iterator[ThrowFire]:
    hexes = within(unit.hex, unit.range) if "fire-shot" in unit.abilities and not unit.has_fired else ()
    return (ThrowFire(unit.id, hex) for hex in hexes if battle.ground.terrain.get(hex) == "village")


def throw_button(battle: Battle, unit: Unit, action: ThrowFire) -> MapButton:
    tip = f"{unit.name}: lob fire at the roofs."
    return MapButton("At the roofs", "flame", tip, unit.hex, action.target, is_aimed=True)


def check_throw(battle: Battle, action: ThrowFire) -> None:
    [unit] = battle.own([action.unit])
    if "fire-shot" not in unit.abilities:
        raise Refusal("Only a catapult with fire shot throws fire.", FIRE_SHOT)
    if unit.side == battle.scenario.garrison:
        raise Refusal("The garrison does not burn its own town.", FIRE_SHOT)
    if battle.ground.terrain.get(action.target) != "village":
        raise Refusal("Fire shot is thrown only at houses.", FIRE_SHOT)
    if any(blaze.hex == action.target for blaze in battle.state.fires):
        raise Refusal("Those houses are burning, or burnt, already.", FIRE_SHOT)
    forbid(range_fault(battle, unit, action.target))


def throw_odds(battle: Battle, action: ThrowFire) -> Odds:
    score = f"{tables.FIRE_POINTS} points a turn"
    factors = [Factor(f"Up to {tables.FIRE_TURNS} turns alight", score, FIRE_SHOT)]
    success, failure = Face(0, "burns", "Set alight", "good"), Face(0, "-", "No harm", "none")
    return trial_odds("Fire at the roofs", tables.IGNITE_ON, factors, success, failure)


def resolve_throw(battle: Battle, action: ThrowFire, dice: Dice) -> Iterator[Event]:
    die = dice.roll()
    yield CatapultShot(action.unit, action.target, "roofs", die, die >= tables.IGNITE_ON)
    if die >= tables.IGNITE_ON:
        yield FireStarted(action.target, battle.state.turn + tables.FIRE_TURNS)


def near_fires(battle: Battle, units: list[Unit]) -> list[Unit]:
    hexes = burning(battle) if battle.state.side == battle.scenario.garrison else []
    return [unit for unit in units if any(distance(unit.hex, hex) <= 1 for hex in hexes)] if hexes else []


def quenchings(battle: Battle, unit: Unit) -> Iterator[Quench]:
    return (Quench(unit.id, hex) for hex in burning(battle) if distance(unit.hex, hex) <= 1)


def quench_button(battle: Battle, unit: Unit, action: Quench) -> MapButton:
    tip = f"{unit.name}: give up the melee to fight the fire."
    return MapButton("Quench", "bucket", tip, unit.hex, action.target)


def check_quench(battle: Battle, action: Quench) -> None:
    [unit] = battle.own([action.unit])
    if not unit.is_foot or unit.side != battle.scenario.garrison:
        raise Refusal("Only the garrison’s foot fight fires.", QUENCHING)
    if action.target not in burning(battle):
        raise Refusal("Nothing is burning there.", QUENCHING)
    crossing = battle.ground.crossings(unit.hex).get(action.target)
    if unit.hex != action.target and crossing not in (Crossing.OPEN, Crossing.DOORWAY):
        raise Refusal("A fire is fought from its own hex or the next, with no wall between.", QUENCHING)
    forbid(siege_work_fault(battle, unit))


def quench_odds(battle: Battle, action: Quench) -> Odds:
    factors = [Factor("While it burns, the enemy scores", f"{tables.FIRE_POINTS} a turn", FIRE_SHOT)]
    success, failure = Face(0, "out", "Put out", "best"), Face(0, "-", "It burns on", "none")
    return trial_odds("Quench the fire", tables.QUENCH_ON, factors, success, failure)


def resolve_quench(battle: Battle, action: Quench, dice: Dice) -> Iterator[Event]:
    die = dice.roll()
    yield FireFought(action.unit, action.target, die, tables.QUENCH_ON)
    if die >= tables.QUENCH_ON:
        yield FireQuenched(action.target)
