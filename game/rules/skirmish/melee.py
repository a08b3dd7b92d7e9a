"""Blows: at a front hex, with a pole weapon, at a monster's long reach, and in hand-to-hand."""

from collections.abc import Iterator

from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.dice import Dice
from game.rules.hexes import Hex, distance
from game.rules.odds import Factor, Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import abilities, attacks, wounds
from game.rules.skirmish import events as ev
from game.rules.skirmish.actions import Strike
from game.rules.skirmish.attacks import DAMAGE, TARGETS, Attack
from game.rules.skirmish.facing import faced_hex, front
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.movement import CHARGE_RUN, DISENGAGING
from game.rules.skirmish.options import melee_weapon_fault
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.weapons import Damage

POLE_WEAPONS = RuleId("skirmish-pole-weapons")
HTH_BLOWS = RuleId("skirmish-hth-blows")
LONG_REACH = RuleId("skirmish-long-reach")

DAGGER_IN_HTH = Damage(1, 2)


def blow_path(skirmish: Skirmish, figure: Figure, target: Figure) -> tuple[Hex, ...] | None:
    """The hexes from a figure to a target that its weapon reaches: a front hex, or for a pole one beyond."""
    if hex := faced_hex(skirmish, figure, target):
        return figure.hex, hex
    if (far := max(reach(skirmish, figure), reach(skirmish, target))) > 1:
        return min(_lines_ahead(skirmish, figure, target, far), key=len, default=None)
    for line in _lines_ahead(skirmish, figure, target, 2) if skirmish.wields(figure, "pole") else ():
        is_level = abs(skirmish.ground.height(line[0]) - skirmish.ground.height(line[-1])) <= 1
        if len(line) == 3 and is_level and all(between.is_down for between in skirmish.at(line[1])):
            return line
    return None


def reach(skirmish: Skirmish, figure: Figure) -> int:
    """How far its blows go. What reaches far can be hacked at from as far."""
    weapon = skirmish.weapon(figure)
    return weapon.reach if weapon else 1


def _lines_ahead(skirmish: Skirmish, figure: Figure, target: Figure, far: int) -> Iterator[tuple[Hex, ...]]:
    ahead = front(figure.hex, figure.facing)
    for hex in target.hexes:
        if 0 < distance(figure.hex, hex) <= far:
            yield from (line for line in skirmish.ground.lines(figure.hex, hex) if line[1] in ahead)


def is_pole_charge(skirmish: Skirmish, figure: Figure) -> bool:
    """Whether a figure has a pole weapon levelled at an enemy that it charged, or that charged it."""
    if figure.is_down or not skirmish.wields(figure, "pole"):
        return False
    met = (foe for foe in skirmish.enemies(figure) if foe.id in figure.charged or figure.id in foe.charged)
    return any(faced_hex(skirmish, figure, foe) for foe in met)


def blow(skirmish: Skirmish, figure: Figure, target: Figure) -> Attack:
    """The attack for a legal Strike."""
    if figure.hex == target.hex:
        return hth_blow(skirmish, figure, target)
    path, weapon = blow_path(skirmish, figure, target), skirmish.weapon(figure)
    assert path and weapon
    is_levelled = weapon.kind == "pole" and len(path) == 2
    is_charged = is_levelled and figure.id in target.charged
    is_charging = is_levelled and target.id in figure.charged and figure.straight >= CHARGE_RUN
    braced = ("Standing against a charge", 2 * (is_charged and not figure.steps), POLE_WEAPONS)
    flanking = attacks.flanking(target, path[-2])
    if len(path) > 2 and len(path) - 1 > weapon.reach + (weapon.kind == "pole"):
        flanking = ("Hacking at its limbs", -2, LONG_REACH)
    attack = Attack(
        figure,
        target,
        path,
        weapon.name + (", with the charge" if is_charged or is_charging else ""),
        attacks.to_hit(skirmish, figure, target, "k", flanking, braced, can_fumble=weapon.kind != "natural"),
        Damage(weapon.damage.dice + (is_charged or is_charging), weapon.damage.plus),
        wounds.protection(skirmish, target, path[-2]),
        damage_rule=POLE_WEAPONS if is_charged or is_charging else DAMAGE,
        is_blow=True,
    )
    return attacks.with_abilities(skirmish, attack)


def hth_blow(skirmish: Skirmish, figure: Figure, target: Figure) -> Attack:
    """A blow in hand-to-hand: with a ready dagger, with teeth, or with bare hands."""
    weapon, has_dagger = skirmish.weapon(figure), skirmish.wields(figure, "dagger")
    if weapon and (has_dagger or weapon.kind == "natural"):
        means, damage = weapon.name, DAGGER_IN_HTH if has_dagger else weapon.damage
    else:
        means, damage = "bare hands", bare_hands(figure, target)
    bonus = ("Hand-to-hand", 4, HTH_BLOWS)
    chance = attacks.to_hit(skirmish, figure, target, "", bonus, can_fumble=has_dagger)
    protection = wounds.protection(skirmish, target)
    attack = Attack(figure, target, (target.hex,), means, chance, damage, protection, damage_rule=HTH_BLOWS)
    return attacks.with_abilities(skirmish, attack._replace(is_blow=True))


def bare_hands(figure: Figure, target: Figure) -> Damage:
    return Damage(1, -3 + (figure.st > target.st) - (figure.st < target.st))


def strikes(skirmish: Skirmish, figure: Figure) -> Iterator[Strike]:
    far = max(2, skirmish.scenario.longest_reach)
    for enemy in skirmish.enemies(figure):
        if distance(figure.hex, enemy.hex) <= far + 2 * enemy.is_large:
            yield Strike(figure.id, enemy.id)


def target_fault(figure: Figure, target: Figure) -> Reason | None:
    return Reason("Nobody attacks a friend.", TARGETS) if target.side == figure.side else None


def disengaged_fault(target: Figure) -> Reason | None:
    if target.has_disengaged:
        return Reason(f"{target.name} has disengaged, and a slower enemy loses its blow.", DISENGAGING)
    return None


def strike_fault(skirmish: Skirmish, figure: Figure, action: Strike) -> Reason | None:
    target = skirmish[action.target]
    if fault := target_fault(figure, target):
        return fault
    if skirmish.is_grappling(figure):
        if target.hex == figure.hex:
            return None
        return Reason("In hand-to-hand a figure strikes only into its own hex.", HTH_BLOWS)
    if fault := melee_weapon_fault(skirmish, figure) or disengaged_fault(target):
        return fault
    if blow_path(skirmish, figure, target) is None:
        return Reason("A blow goes only into a front hex, or a pole weapon’s one hex beyond.", TARGETS)
    return None


def further_targets(skirmish: Skirmish, figure: Figure, *struck: str) -> list[Figure]:
    """Whom else a figure could strike at: the Ring-bearer first, and then the weakest."""
    others = (strike for strike in strikes(skirmish, figure) if strike.target not in struck)
    targets = (skirmish[strike.target] for strike in others if not strike_fault(skirmish, figure, strike))
    return sorted(targets, key=lambda target: ("ring" not in target.abilities, target.st - target.wounds))


def _blows(skirmish: Skirmish, figure: Figure) -> int:
    weapon = skirmish.melee_weapon(figure)
    return weapon.blows if weapon else 1


def strike_odds(skirmish: Skirmish, figure: Figure, action: Strike) -> Odds:
    more, others = [], further_targets(skirmish, figure, action.target)
    for other in others[: _blows(skirmish, figure) - 1]:
        needed = blow(skirmish, figure, other).chance.needed
        more.append(Factor(f"Then a blow at {other.name}", f"needs {needed}", LONG_REACH))
    if others and "cleave" in figure.abilities:
        cause = f"{ABILITY_NAMES['cleave']}: a kill carries on"
        more.append(Factor(cause, f"to {others[0].name}", abilities.RULES["cleave"]))
    return blow(skirmish, figure, skirmish[action.target]).odds("strikes at", *more)


def resolve_strike(skirmish: Skirmish, figure: Figure, action: Strike, dice: Dice) -> Iterator[Event]:
    struck = [action.target]
    yield from _strike(skirmish, figure, skirmish[action.target], dice)
    is_cleaving = "cleave" in figure.abilities and action.target not in skirmish
    for _ in range(max(_blows(skirmish, figure) - 1, is_cleaving)):
        others = further_targets(skirmish, skirmish[figure.id], *struck) if figure.id in skirmish else []
        if not others:
            return
        if is_cleaving:
            yield ev.Cleaved(figure.id)
        struck.append(others[0].id)
        yield from _strike(skirmish, skirmish[figure.id], others[0], dice)


def _strike(skirmish: Skirmish, figure: Figure, target: Figure, dice: Dice) -> Iterator[Event]:
    attack = blow(skirmish, figure, target)
    roll = attack.chance.roll(dice)
    yield from attacks.commit_guard(skirmish, attack)
    yield ev.Struck(figure.id, target.id, attack.path, roll, figure.weapon)
    yield from attacks.fumble(figure, roll)
    if roll.is_success:
        yield from attacks.resolve_hit(skirmish, attack, roll.result, dice, is_melee=len(attack.path) > 1)
