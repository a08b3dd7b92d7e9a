"""Missile fire: who may shoot at what, and at what odds."""

from collections.abc import Iterator, Sequence

from game.rules.battle import tables
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.combat_results import LEADER_STEADIES, Attack, attack_odds, inflict, target_fault
from game.rules.battle.events import Attacked
from game.rules.battle.high_ground import FROM_ABOVE, extra_range, longest_range
from game.rules.battle.line_of_sight import in_range, sight
from game.rules.battle.position import Battle, ids
from game.rules.battle.terrain import STREAM, TUNNEL
from game.rules.battle.units import DISRUPTION, Unit, names
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.odds import Factor, Odds
from game.rules.refusals import Reason, Refusal, RuleId, forbid
from game.rules.rule_set import Action, Event

FIRING = RuleId("battle-fire")
SIGHT = RuleId("battle-sight")
COVER = RuleId("battle-cover")
CATAPULT = RuleId("catapults")
_IN_TUNNEL = Reason("No fire enters or leaves the tunnel.", TUNNEL)
_IN_TOWER, _BEHIND_PARAPET = Reason("Cover in the tower", COVER), Reason("Cover behind the parapet", COVER)


class Fire(Action, frozen=True):
    units: tuple[str, ...]
    target: Hex


class Fired(Attacked, frozen=True, tag="fired"):
    def apply(self, battle: Battle) -> None:
        battle.state.attacked += (self.target,)
        for id in self.units:
            battle.change(id, has_fired=True)

    def tell(self, log: ChronicleWriter) -> None:
        text = f"{log.names(self.units)} fired on {log.names(self.defenders)} {log.where(self.target)}."
        log.add_attack(text, self.target, self.odds, self.die, self.bonus, self.result)


def fire_range(battle: Battle, unit: Unit) -> int:
    """At night fire range is one less."""
    return max(1, unit.range - (battle.scenario.light(battle.state.turn) == "night"))


def shooter_fault(battle: Battle, unit: Unit) -> Reason | None:
    """Why a unit cannot fire at all."""
    if not unit.fire:
        return Reason("Only missile units can fire.", FIRING)
    if unit.is_disrupted:
        return Reason("A disrupted unit cannot fire.", DISRUPTION)
    if unit.has_fired:
        return Reason("A unit fires once a turn.", FIRING)
    if unit.hex.level:
        return _IN_TUNNEL
    if unit.kind == "FF" and battle.ground.terrain[unit.hex] == "stream":
        return Reason("Foot archers cannot fire from a stream.", STREAM)
    return None


def range_fault(battle: Battle, unit: Unit, target: Hex) -> Reason | None:
    """Why a unit cannot shoot as far as a hex, or as near."""
    if fault := shooter_fault(battle, unit):
        return fault
    if target.level:
        return _IN_TUNNEL
    reach, away = fire_range(battle, unit), distance(unit.hex, target)
    if away > reach and away > reach + (extra := extra_range(battle.ground, unit, target)):
        night, reach = " at night" if reach < unit.range else "", reach + extra
        return Reason(f"Out of range: the target is {away} hexes off, and range is {reach}{night}.", FIRING)
    if away < tables.LEAST_CATAPULT_RANGE and not unit.is_archer:
        return Reason(f"Too near: a catapult needs {tables.LEAST_CATAPULT_RANGE} hexes or more.", CATAPULT)
    return None


def aim_fault(battle: Battle, unit: Unit, target: Hex) -> Reason | None:
    """Why archers or a catapult cannot shoot at a hex."""
    if fault := range_fault(battle, unit, target):
        return fault
    obstacle = sight(battle.ground, unit.hex, target).obstacle
    return Reason(f"No line of sight: {obstacle} is in the way.", SIGHT) if obstacle else None


def shot_fault(battle: Battle, unit: Unit, target: Hex) -> Reason | None:
    """Why a unit cannot be in a volley at a hex."""
    if "catapult" in unit.abilities:
        return Reason("A catapult shoots by itself, and joins no volley.", CATAPULT)
    return aim_fault(battle, unit, target)


def targets(battle: Battle, unit: Unit) -> list[Hex]:
    """The answer is shared with others who ask, and must not be changed."""
    if not unit.is_archer or shooter_fault(battle, unit):
        return []
    known = battle.attack_cache().targets
    if unit not in known:
        near = battle.held(battle.enemy).intersection(in_range(unit.hex, longest_range(unit)))
        fresh = sorted(near.difference(battle.state.attacked))
        known[unit] = [hex for hex in fresh if not shot_fault(battle, unit, hex)]
    return known[unit]


def _shooters(battle: Battle, target: Hex) -> list[Unit]:
    """All who could be in a volley at a hex. If they are too many for one, the best come first."""
    known = battle.attack_cache()
    if known.archers is None:
        archers = [unit for unit in battle.army(battle.state.side) if unit.fire and not unit.has_fired]
        known.archers = archers, max(map(longest_range, archers), default=0)
    if target not in known.shooters:
        archers, furthest = known.archers
        near = in_range(target, furthest)
        able = [unit for unit in archers if unit.hex in near and not shot_fault(battle, unit, target)]
        if len(able) > tables.MOST_SHOOTERS:
            able.sort(key=lambda unit: (-unit.fire, len(targets(battle, unit))))
        known.shooters[target] = able
    return known.shooters[target]


def volley(battle: Battle, target: Hex, including: Sequence[Unit] = ()) -> Fire:
    """The heaviest fire that can be brought on a hex; of equals, from those with the fewest other targets.

    Those that it is `including` must be able to shoot there.
    """
    best = _shooters(battle, target)[: tables.MOST_SHOOTERS]
    others = [unit for unit in best if unit not in including]
    return Fire(ids([*including, *others][: tables.MOST_SHOOTERS]), target)


def armed(battle: Battle, units: list[Unit]) -> list[Unit]:
    """Those with a shot left and an enemy that may be in range."""
    is_apart = battle.held(battle.enemy).isdisjoint
    ready = [unit for unit in units if unit.fire and not unit.has_fired]
    return [unit for unit in ready if not is_apart(in_range(unit.hex, longest_range(unit)))]


def shots(battle: Battle, unit: Unit) -> Iterator[Fire]:
    """At each target: alone, and in the heaviest volley."""
    for target in targets(battle, unit):
        yield Fire((unit.id,), target)
        if len((together := volley(battle, target, [unit])).units) > 1:
            yield together


def build_attack(battle: Battle, units: Sequence[Unit], target: Hex) -> Attack:
    """Total fire against the best single armour, +1 if there is cover from every shooter."""
    shelter = None
    if all(sight(battle.ground, unit.hex, target).has_cover for unit in units):
        shelter = _IN_TOWER if battle.ground.is_tower(target) else _BEHIND_PARAPET
    armour = max(unit.armour for unit in battle.troops(target)) + bool(shelter)
    strength = sum(unit.fire for unit in units)
    return Attack(True, tuple(units), target, battle.stack(target), strength, armour, shelter)


def check(battle: Battle, action: Fire) -> None:
    units = battle.own(action.units)
    forbid(target_fault(battle, action.target, FIRING))
    for unit in units:
        forbid(shot_fault(battle, unit, action.target))
    if len(units) > tables.MOST_SHOOTERS:
        raise Refusal(f"At most {tables.MOST_SHOOTERS} units may fire at one hex.", FIRING)
    forbid(build_attack(battle, units, action.target).fault)


def odds(battle: Battle, action: Fire) -> Odds:
    attack = build_attack(battle, battle.own(action.units), action.target)
    return attack_odds(attack, "Volley", factors_of(battle, attack))


def is_from_above(battle: Battle, units: Sequence[Unit], target: Hex) -> bool:
    """Whether high ground has brought a hex into range."""
    return any(distance(unit.hex, target) > fire_range(battle, unit) for unit in units)


def factors_of(battle: Battle, attack: Attack) -> list[Factor]:
    troops = battle.troops(attack.target)
    best = max(troops, key=lambda unit: unit.armour)
    toughest = f"{best.name}, the best armoured" if len(troops) > 1 else best.name
    factors = [
        Factor(names(attack.units), f"fire {attack.strength}", FIRING),
        Factor(toughest, f"armour {best.armour}", FIRING),
    ]
    if attack.shelter:
        factors.append(Factor(str(attack.shelter), "armour +1", COVER))
    if is_from_above(battle, attack.units, attack.target):
        factors.append(FROM_ABOVE)
    if len(troops) < len(attack.defenders):
        factors.append(LEADER_STEADIES)
    elif engine := next((unit for unit in troops if unit.is_engine), None):
        if engine.hit_points:
            factors.append(Factor("An engine heeds no fire", "no harm", DISRUPTION))
        else:
            factors.append(Factor("A ram ignores arrows", "no D", DISRUPTION))
    return factors


def resolve(battle: Battle, action: Fire, dice: Dice) -> Iterator[Event]:
    attack = build_attack(battle, battle.own(action.units), action.target)
    die = dice.roll()
    yield Fired(*attack.rolled(die))
    yield from inflict(battle, attack.harm(die), tables.OTHER_DISRUPTION)
