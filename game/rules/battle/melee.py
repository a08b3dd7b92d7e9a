"""Making a melee attack."""

from collections.abc import Container, Iterator

from game.rules.battle import charge, melee_targets, tables, terror
from game.rules.battle.advance import offer_advance
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import (
    LEADERS,
    Attack,
    Harm,
    attack_odds,
    inflict,
    target_fault,
    without_leader,
)
from game.rules.battle.deeds import DEEDS
from game.rules.battle.events import Attacked, BattleEvent
from game.rules.battle.ladders import LadderFell
from game.rules.battle.melee_targets import (
    MANNING,
    MELEE,
    MUST_ATTACK,
    attack_of,
    build_attack,
    compulsory_targets,
)
from game.rules.battle.movement import SIEGE_TOWER
from game.rules.battle.position import Battle, ids
from game.rules.battle.terrain import STREAM, Crossing
from game.rules.battle.units import Unit, best_leader, names
from game.rules.dice import Dice
from game.rules.hexes import Hex
from game.rules.odds import Factor, Odds
from game.rules.refusals import Reason, Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event

OPEN_SIDE = RuleId("attack-by-an-open-side")


class Melee(Action, frozen=True):
    """Attack a hex. The best leader in each attacking hex joins in by himself."""

    units: tuple[str, ...]
    target: Hex


class Fought(Attacked, frozen=True, tag="fought"):
    ladders: tuple[Hex, ...] = ()  # the feet of those that it was made from

    def apply(self, battle: Battle) -> None:
        battle.state.attacked += (self.target,)
        for id in self.units:
            battle.change(id, has_fought=True)

    def tell(self, log: ChronicleWriter) -> None:
        how = " by ladder" if self.ladders else ""
        text = f"{log.names(self.units)} attacked {log.names(self.defenders)}{how} {log.where(self.target)}."
        log.add_attack(text, self.target, self.odds, self.die, self.bonus, self.result)


class Repulsed(BattleEvent, frozen=True, tag="repulsed"):
    units: tuple[str, ...]

    def tell(self, log: ChronicleWriter) -> None:
        log.add_result("The attack was thrown back.")


def attacker_fault(battle: Battle, unit: Unit, target: Hex) -> Reason | None:
    """Why a unit cannot be part of an attack on a hex."""
    if fault := melee_targets.strike_fault(battle, unit, target):
        return fault
    if target not in battle.zones_over(battle.enemy, unit.hex) and compulsory_targets(battle, unit):
        return Reason(
            "A unit in an enemy zone of control must attack a hex whose zone it is in.", MUST_ATTACK
        )
    return None


def bound_to(battle: Battle, target: Hex, besides: Container[Unit] = ()) -> list[Unit]:
    """The obliged units that have no other hex left to attack."""
    return [
        unit
        for unit in melee_targets.unused_in_zone(battle, target)
        if unit not in besides and compulsory_targets(battle, unit) == [target]
    ]


def all_in(battle: Battle, target: Hex) -> Melee:
    """The attack on a hex by everyone who may join it."""
    around = (unit for hex in battle.ground.crossings(target) for unit in battle.stack(hex))
    side = battle.state.side
    return Melee(ids(u for u in around if u.side == side and not attacker_fault(battle, u, target)), target)


def attacks(battle: Battle, unit: Unit) -> Iterator[Melee]:
    """On each neighbour: alone, and with everyone who may join."""
    enemies = battle.held(battle.enemy)
    for target in battle.ground.crossings(unit.hex):
        if target in enemies and not attacker_fault(battle, unit, target):
            yield Melee((unit.id,), target)
            if len((together := all_in(battle, target)).units) > 1:
                yield together


def check(battle: Battle, action: Melee) -> None:
    units = battle.own(action.units)
    forbid(target_fault(battle, action.target, MELEE))
    for unit in units:
        forbid(attacker_fault(battle, unit, action.target))
    if left_out := bound_to(battle, action.target, besides=units):
        raise Refusal(
            f"{names(left_out)} must join this attack, having no other hex left to attack.", MUST_ATTACK
        )
    forbid(build_attack(battle, units, action.target).fault)


def odds(battle: Battle, action: Melee) -> Odds:
    troops, target = battle.own(action.units), action.target
    attack = build_attack(battle, troops, target)
    feet = _ladder_feet(battle, attack)
    groups: dict[tuple[str, RuleId], list[Unit]] = {}
    for unit in troops:
        is_wading = attack_of(battle, unit, target) < unit.attack
        dry = (", by ladder", MANNING) if unit.hex in feet else ("", MELEE)
        dry = (", by siege tower", SIEGE_TOWER) if battle.is_bridged(unit.hex, target) else dry
        groups.setdefault((", in the stream", STREAM) if is_wading else dry, []).append(unit)
    factors = [
        Factor(names(units) + how, f"attack {sum(attack_of(battle, unit, target) for unit in units)}", rule)
        for (how, rule), units in groups.items()
    ]
    leaders = (unit for unit in attack.units if unit.is_leader)
    factors += [Factor(f"{leader.name} leads", f"attack +{leader.grade}", LEADERS) for leader in leaders]
    factors += charge.factors(battle, troops, target)

    defenders = battle.troops(target)
    factors.append(Factor(names(defenders), f"armour {sum(unit.armour for unit in defenders)}", MELEE))
    if attack.shelter:
        effect = "armour +1 each" if len(defenders) > 1 else "armour +1"
        factors.append(Factor(str(attack.shelter), effect, attack.shelter.rule))
    elif any(melee_targets.shelter(battle, unit.hex, target) for unit in troops):
        factors.append(Factor("Also attacked by an open side", "no +1", OPEN_SIDE))
    if captain := best_leader(attack.defenders):
        factors.append(Factor(f"{captain.name} stands with them", f"armour +{captain.grade}", LEADERS))
    if columns := max(unit.inspired for unit in troops):
        factors.append(Factor("Inspired by a deed", f"column +{columns}", DEEDS))
    factors += terror.factors(battle, troops)

    costs = ("attackers disrupted" if without_leader(battle, troops) else "", "ladders fall" if feet else "")
    repulse = "Repulsed: " + (", ".join(filter(None, costs)) or "no harm")
    return attack_odds(attack, "Assault by ladder" if feet else "Melee", factors, repulse)


def resolve(battle: Battle, action: Melee, dice: Dice) -> Iterator[Event]:
    troops, target = battle.own(action.units), action.target
    attack = build_attack(battle, troops, target)
    feet = _ladder_feet(battle, attack)
    die = dice.roll()
    if daunted := terror.daunting(battle, troops):
        yield daunted
    yield Fought(*attack.rolled(die), feet)
    if attack.is_repulse(die):
        yield Repulsed(action.units)
        yield from (LadderFell(foot, target) for foot in feet)
        yield from inflict(
            battle, Harm(disrupted=tuple(without_leader(battle, troops))), tables.OTHER_DISRUPTION
        )
        return
    yield from inflict(battle, attack.harm(die), tables.MELEE_DISRUPTION)
    if not battle.troops(target):
        yield from offer_advance(battle, troops, target)


def _ladder_feet(battle: Battle, attack: Attack) -> tuple[Hex, ...]:
    hexes = dict.fromkeys(unit.hex for unit in attack.units)
    below = (hex for hex in hexes if battle.ground.crossings(hex)[attack.target] is Crossing.UP)
    return tuple(hex for hex in below if not battle.is_bridged(hex, attack.target))
