"""Rallying: a leader lifts disruption, in place of adding to a melee."""

from collections.abc import Iterator

from game.rules.battle import tables
from game.rules.battle.action_button import MapButton
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import trial_odds
from game.rules.battle.events import BattleEvent, ShownRoll, SiegeRoll
from game.rules.battle.position import Battle, ids
from game.rules.battle.units import Unit, names
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Face, Factor, Odds
from game.rules.refusals import Refusal, RuleId
from game.rules.rule_set import Action, Event

RALLYING = RuleId("rallying")


class Rally(Action, frozen=True):
    unit: str
    target: Hex


class RallyTried(SiegeRoll, frozen=True, tag="rally_tried"):
    target: Hex
    die: int
    needed: int

    @property
    def roll(self) -> ShownRoll:
        return ShownRoll(
            self.target, self.die, "They rally" if self.die >= self.needed else "They do not hear"
        )

    def tell(self, log: ChronicleWriter) -> None:
        text = f"{log.names([self.unit])} called to the troops {log.where(self.target)}."
        log.add_trial(text, self.target, self.needed, self.die, "they did not hear")


class Rallied(BattleEvent, frozen=True, tag="rallied"):
    units: tuple[str, ...]

    def apply(self, battle: Battle) -> None:
        for id in self.units:
            battle.change(id, disrupted_until=0)

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result(f"{log.party(self.units)} rallied.", log.places[self.units[0]])


def shaken(battle: Battle, hex: Hex) -> list[Unit]:
    """The acting side's disrupted units in a hex."""
    return [unit for unit in battle.stack(hex) if unit.is_disrupted and unit.side == battle.state.side]


def needed(leader: Unit) -> int:
    return tables.RALLY_ON - leader.grade


def with_troops_to_rally(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those who can rally, if any of their side is disrupted."""
    is_needed = battle.disrupted_hexes(battle.state.side)
    return [unit for unit in units if "rally" in unit.abilities] if is_needed else []


def candidates(battle: Battle, unit: Unit) -> list[Rally]:
    hexes = _in_earshot(battle, unit) if "rally" in unit.abilities else ()
    return [Rally(unit.id, hex) for hex in hexes if hex in battle.disrupted_hexes(unit.side)]


def button(battle: Battle, unit: Unit, action: Rally) -> MapButton:
    tip = f"{unit.name}: try to rally them, in place of leading an attack."
    return MapButton("Rally", "banner", tip, unit.hex, action.target, wants_strongest=True, is_aimed=True)


def check(battle: Battle, action: Rally) -> None:
    [leader] = battle.own([action.unit])
    if "rally" not in leader.abilities:
        raise Refusal(f"{leader.name} cannot rally troops.", RALLYING)
    if leader.has_fought:
        raise Refusal("A leader leads one attack in a turn, or makes one try at rallying.", RALLYING)
    if action.target not in _in_earshot(battle, leader):
        raise Refusal("A leader rallies only his own hex, or one next to it.", RALLYING)
    if not shaken(battle, action.target):
        raise Refusal("None of this side’s troops there is disrupted.", RALLYING)


def odds(battle: Battle, action: Rally) -> Odds:
    leader = battle.state.units[action.unit]
    factors = [
        Factor(names(shaken(battle, action.target)), f"need {tables.RALLY_ON}", RALLYING),
        Factor(f"{leader.name}’s grade", f"die +{leader.grade}", RALLYING),
    ]
    success, failure = Face(0, "rally", "Rallied", "best"), Face(0, "-", "Still disrupted", "none")
    return trial_odds("Rally", needed(leader), factors, success, failure)


def resolve(battle: Battle, action: Rally, dice: Dice) -> Iterator[Event]:
    die, least = dice.roll(), needed(battle.state.units[action.unit])
    yield RallyTried(action.unit, action.target, die, least)
    if die >= least:
        yield Rallied(ids(shaken(battle, action.target)))


def _in_earshot(battle: Battle, leader: Unit) -> tuple[Hex, ...]:
    return leader.hex, *battle.ground.crossings(leader.hex)
