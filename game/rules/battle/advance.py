"""Advancing into a hex that melee has emptied."""

from collections.abc import Iterator

from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.entering_hexes import enter
from game.rules.battle.events import BattleEvent, Placed
from game.rules.battle.ladders import climb_event
from game.rules.battle.position import AdvanceOffer, Battle, ids
from game.rules.battle.terrain import Crossing
from game.rules.battle.units import Unit
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.refusals import Reason, Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event

ADVANCING = RuleId("battle-advance")


class Advance(Action, frozen=True):
    """Enter the hex that melee has just emptied. With no units, stand fast."""

    units: tuple[str, ...]


class AdvanceOffered(BattleEvent, frozen=True, tag="advance_offered"):
    hex: Hex
    units: tuple[str, ...]

    def apply(self, battle: Battle) -> None:
        battle.state.opening = AdvanceOffer(self.hex, self.units)


class AdvanceSettled(BattleEvent, frozen=True, tag="advance_settled"):
    def apply(self, battle: Battle) -> None:
        battle.state.opening = None


class Advanced(Placed, frozen=True, tag="advanced"):
    def tell(self, log: ChronicleWriter) -> None:
        log.add(f"{log.names(self.units)} advanced {log.where(self.path[-1])}.", self.path[-1])


def offer_advance(battle: Battle, attackers: list[Unit], hex: Hex) -> Iterator[Event]:
    """Offer the hex to the attackers who can get there, and to the leaders with them."""
    able = [unit for unit in attackers if _can_cross(battle, unit, hex)]
    starts = dict.fromkeys(unit.hex for unit in able)
    leaders = [unit for start in starts for unit in battle.stack(start) if unit.is_leader and unit.move]
    if able:
        yield AdvanceOffered(hex, ids(able + leaders))


def largest_advance(battle: Battle, first: Unit | None = None) -> Advance:
    """The strongest advance: as many as may go, beginning with `first` or the unit of most worth."""
    offer = _offer(battle)
    able = sorted(battle.own(offer.units), key=lambda unit: (unit != first, unit.is_leader, -unit.worth))
    going: list[Unit] = []
    for unit in able:
        if not _advance_fault(battle, [*going, unit], offer):
            going.append(unit)
    return Advance(ids(going))


def advances(battle: Battle, unit: Unit) -> Iterator[Advance]:
    if unit.id in _offer(battle).units and not unit.is_leader:
        yield Advance((unit.id,))
        if len((together := largest_advance(battle, unit)).units) > 1:
            yield together


def check(battle: Battle, action: Advance) -> None:
    offer = _offer(battle)
    if action.units:
        forbid(_advance_fault(battle, battle.own(action.units), offer))


def resolve(battle: Battle, action: Advance, dice: Dice) -> Iterator[Event]:
    hex = _offer(battle).hex
    yield AdvanceSettled()
    units = [battle.state.units[id] for id in action.units]
    for start in dict.fromkeys(unit.hex for unit in units):
        party = [unit for unit in units if unit.hex == start]
        is_climb = _needs_ladder(battle, start, hex)
        arrival = (
            climb_event(battle, ids(party), start, hex) if is_climb else Advanced(ids(party), (start, hex))
        )
        yield from enter(battle, party, (hex,), arrival)


def _offer(battle: Battle) -> AdvanceOffer:
    if battle.state.opening is None:
        raise Refusal("Units advance only into a hex that their melee has just emptied.", ADVANCING)
    return battle.state.opening


def _needs_ladder(battle: Battle, start: Hex, hex: Hex) -> bool:
    return battle.ground.crossings(start)[hex] in (Crossing.UP, Crossing.DOWN)


def _can_cross(battle: Battle, unit: Unit, hex: Hex) -> bool:
    """Nobody advances into a tunnel, across a blocked side or the enemy's gate, or over a bare parapet."""
    if hex.level or battle.ground.cost(hex, unit.goes_on_walls) is None:
        return False
    if not unit.move or unit.is_docked or battle.ground.is_blocked(unit.hex, hex):
        return False
    if _needs_ladder(battle, unit.hex, hex):
        return unit.is_foot and bool(battle.ladder(unit.hex, hex) or battle.ladder(hex, unit.hex))
    gate = battle.gate(unit.hex, hex)
    return gate is None or not gate.points or gate.holder == unit.side


def _advance_fault(battle: Battle, units: list[Unit], offer: AdvanceOffer) -> Reason | None:
    for unit in units:
        if unit.id not in offer.units:
            return Reason(
                "Only attackers with a way into the hex may advance, and the leaders with them.", ADVANCING
            )
        troops = sum(other.hex == unit.hex and not other.is_leader for other in units)
        if not troops:
            return Reason("A leader advances only with troops from his own hex.", ADVANCING)
        if (
            troops > 1
            and _needs_ladder(battle, unit.hex, offer.hex)
            and not battle.is_bridged(unit.hex, offer.hex)
        ):
            return Reason("A ladder takes one foot unit at a time.", ADVANCING)
    return battle.stacking_fault(units, offer.hex)
