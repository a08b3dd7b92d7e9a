"""Attacks: their targets, modifiers, odds and results."""

from collections.abc import Iterator
from itertools import product
from typing import get_args

from game.rules.board import mid_sentence
from game.rules.cast_abilities import ABILITY_NAMES, HeroAbility
from game.rules.dice import Dice
from game.rules.odds import Face, Factor, Odds, percent
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.stances import (
    engagement,
    foe_abilities,
    hero_abilities,
    rounds,
    special_actions,
    stances,
    wounds,
)
from game.rules.stances import events as ev
from game.rules.stances.actions import Attack, Icons
from game.rules.stances.attack_outcomes import PIERCING, AttackProfile, chances
from game.rules.stances.fighters import Foe, Hero, Weapon
from game.rules.stances.position import Fight
from game.rules.stances.rolls import BASE_TN, HATE, HOPE, ROLL, Modifier, PendingRoll, Pool, chance, roll
from game.rules.text import capital

ATTACKS = RuleId("stance-attacks")
ATTACK_ROLL = RuleId("stance-attack-roll")
TARGETS = RuleId("stance-targets")
ICONS = RuleId("stance-icons")
PIERCE = RuleId("stance-pierce")
FEND_OFF = RuleId("stance-fend-off")
THRUST = RuleId("stance-shield-thrust")
STILL_APART = Reason("The sides are still apart: only ranged weapons reach.", rounds.VOLLEYS)
_ICON_FAULTS = {
    "pierce": Reason("Only swords, spears and bows can Pierce.", PIERCE),
    "fend": Reason("Only a hero in close combat, with an axe, a sword or a spear, can Fend Off.", FEND_OFF),
    "thrust": Reason(
        "Shield Thrust needs a shield, and a close foe of lower level than one’s Strength.", THRUST
    ),
}
_PIERCE_BONUS = {"sword": 1, "bow": 2, "spear": 3}
_FOE_PIERCE_BONUS = 2
_FEND_BONUS = {"axe": 1, "sword": 2, "spear": 3}
ICON_USES: tuple[Icons, ...] = get_args(Icons)


def targets(fight: Fight, id: str, is_ranged: bool) -> list[str]:
    """Whom a fighter can attack. The engaged may attack only those that they are engaged with."""
    if weapon_fault(fight, id, is_ranged):
        return []
    if opponents := fight.opponents(id):
        return opponents
    if id in fight.state.foes:
        return [hero.id for hero in fight.heroes] if is_ranged else []
    return [foe.id for foe in fight.foes] if is_ranged else engagement.open_foes(fight)


def candidates(fight: Fight, id: str) -> Iterator[Attack]:
    seizes = (False, True) if "grip" in getattr(fight[id], "abilities", ()) else (False,)
    for ranged in (False, True):
        for target in targets(fight, id, ranged):
            uses = icon_uses(fight, Attack(id, target, ranged))
            yield from (Attack(id, target, ranged, *how) for how in product((False, True), uses, seizes))


def weapon_fault(fight: Fight, id: str, is_ranged: bool) -> Reason | None:
    fighter, footing = fight[id], fight.footing(id)
    if is_ranged and fighter.bow is None:
        return Reason(f"{fighter.name} has no ranged weapon.", ATTACKS)
    if fight.state.phase == "volley":
        return None if is_ranged else STILL_APART
    if isinstance(fighter, Foe):
        if is_ranged and not footing.stands_back:
            return Reason("Only a foe that stands back may shoot.", engagement.STANDING_BACK)
        if footing.stands_back and not is_ranged:
            return Reason("A foe that stands back can only shoot.", engagement.STANDING_BACK)
    elif is_ranged and footing.stance in ("forward", "defensive"):
        return Reason("A hero may shoot only from Open or Rearward.", stances.OPEN)
    elif not is_ranged and footing.stance == "rearward":
        return Reason("A Rearward hero can make only ranged attacks.", stances.REARWARD)
    return None


def fault(fight: Fight, attack: Attack) -> Reason | None:
    id, target = attack.fighter, attack.target
    if not fight.is_enemy(id, target):
        return Reason("Only an enemy who is still fighting can be attacked.", ATTACKS)
    if target not in targets(fight, id, attack.ranged):
        return weapon_fault(fight, id, attack.ranged) or _why_out_of_reach(fight, id, target)
    if attack.icons not in icon_uses(fight, attack):
        return _ICON_FAULTS.get(attack.icons) or Reason(f"Icons cannot be spent on {attack.icons!r}.", ICONS)
    if attack.seize and (reason := foe_abilities.grip_fault(fight, attack)):
        return reason
    if fight.state.phase == "foes" and not rounds.is_in_order(fight, id, target):
        return Reason("Foes attack in the order of their targets’ stances.", rounds.FOES_ACT)
    return None


def _why_out_of_reach(fight: Fight, id: str, target: str) -> Reason:
    if target in fight.state.heroes and fight.stance(target) == "rearward":
        return Reason("Only ranged attacks reach a Rearward hero.", stances.REARWARD)
    if fight.opponents(id):
        words = f"{fight[id].name} is engaged, and may not switch to another enemy until that one is beaten."
        return Reason(words, TARGETS)
    return Reason(f"There is no room for another hero on {fight[target].name}.", engagement.CROWDING)


def icon_uses(fight: Fight, attack: Attack) -> list[Icons]:
    pierce, fend, can_thrust = _icon_worths(fight, attack)
    return [use for use, can in zip(ICON_USES, (True, True, pierce, fend, can_thrust), strict=True) if can]


def weapon_of(fight: Fight, attack: Attack) -> tuple[Weapon, int]:
    """The weapon, and its wielder's rank with it."""
    fighter = fight[attack.fighter]
    bow = fighter.bow if attack.ranged else None
    return (bow, fighter.bow_rank) if bow else (fighter.weapon, fighter.rank)


def trial(fight: Fight, attack: Attack) -> PendingRoll:
    fighter, target = fight[attack.fighter], fight[attack.target]
    weapon, rank = weapon_of(fight, attack)
    figures = [Factor(capital(weapon.name), f"{rank}d", ROLL)]
    if hero_abilities.is_fireball(fight, attack):
        figures = [Factor("Fireball", f"{rank}d", hero_abilities.RULES["secret-fire"])]
    if isinstance(fighter, Hero):
        tn = BASE_TN - fighter.strength + target.parry
        cause = f"Strength {fighter.strength}, against Parry {target.parry}"
        figures.append(Factor(cause, f"TN {tn}", ATTACK_ROLL))
        if target.parry and hero_abilities.ignores_parry(fight, attack):
            tn -= target.parry
            figures.append(
                Factor(ABILITY_NAMES["sure-shot"], f"TN −{target.parry}", hero_abilities.RULES["sure-shot"])
            )
        pool = Pool(rank, tn, 0, fighter.is_weary, fighter.is_miserable)
        return PendingRoll(pool, tuple(figures), tuple(_hero_modifiers(fight, attack)))
    fended = fight.footing(target.id).fended
    figures.append(Factor(f"{target.name}’s Parry", f"TN {target.parry}", ATTACK_ROLL))
    figures += [Factor("Fending off", f"TN +{fended}", FEND_OFF)] if fended else []
    pool = Pool(rank, target.parry + fended, 0, fight.footing(fighter.id).is_weary, False, True)
    return PendingRoll(pool, tuple(figures), tuple(_foe_modifiers(fight, attack)))


def profile_of(fight: Fight, attack: Attack) -> AttackProfile:
    fighter, target = fight[attack.fighter], fight[attack.target]
    weapon, _ = weapon_of(fight, attack)
    damage, armour = weapon.damage, wounds.armour(fight, target, weapon)
    if isinstance(fighter, Hero):
        damage += sum(bonus.amount for bonus in hero_abilities.damage_bonuses(fight, attack))
        for loss in hero_abilities.armour_losses(fight, attack):
            armour = armour._replace(dice=max(0, armour.dice - loss.amount))
    return AttackProfile(
        trial(fight, attack).pool,
        damage,
        fighter.strength if isinstance(fighter, Hero) else fighter.level,
        *_icon_worths(fight, attack),
        attack.icons,
        armour,
        target.endurance,
        wounds.wounds_left(target),
        hero_abilities.BREAKER_PIERCING if hero_abilities.breaks_armour(fight, attack) else PIERCING,
    )


def odds(fight: Fight, attack: Attack) -> Odds:
    test, profile, target = trial(fight, attack), profile_of(fight, attack), fight[attack.target]
    ways = chances(profile)
    faces = (
        Face(0, "-", "A miss", "bad", ways.miss, caption="Miss"),
        Face(1, str(profile.damage), f"A hit for {profile.damage}", "none", ways.hit, caption="Hit"),
        Face(2, f"{profile.damage}+", "A hit with icons to spend", "good", ways.with_icons, caption="Icons"),
        Face(3, "P", "A piercing blow that the armour turns", "good", ways.turned, caption="Pierce"),
        Face(4, "W", "A piercing blow that wounds", "best", ways.wound, caption="Wound"),
    )
    hide = " with a thick hide" if foe_abilities.uses_hide(target) else ""
    pierced = f"If pierced: {profile.armour.dice}d{hide} against Injury {profile.armour.tn}"
    armour = Factor(pierced, f"holds {percent(chance(profile.armour))}", wounds.PIERCING_BLOWS)
    detail = f"{percent(1 - ways.share(ways.miss))} to hit for {profile.damage} or more"
    if ways.fells:
        detail += f", {percent(ways.share(ways.fells))} to fell"
    verb = "shoots at" if attack.ranged else "attacks"
    title = f"{fight[attack.fighter].name} {verb} {mid_sentence(target.name)}"
    possible = tuple(face for face in faces if face.ways)
    return Odds(title, test.headline, detail, (*test.factors, *_hit_factors(fight, attack), armour), possible)


def _hit_factors(fight: Fight, attack: Attack) -> Iterator[Factor]:
    """What the heroes' abilities would add to a hit."""

    def factor(ability: HeroAbility, effect: str) -> Factor:
        return Factor(ABILITY_NAMES[ability], effect, hero_abilities.RULES[ability])

    for bonus in hero_abilities.damage_bonuses(fight, attack):
        yield Factor(bonus.cause, f"+{bonus.amount} Damage", bonus.rule)
    if hero_abilities.dismays(fight, attack):
        yield factor("flame", "a hit wearies")
    if hero_abilities.distracts(fight, attack):
        yield factor("distract", f"its next attack −{hero_abilities.DISTRACTION}d")
    if other := hero_abilities.next_to_cleave(fight, attack):
        yield factor("cleave", f"a kill hits {mid_sentence(fight[other].name)}")
    if hero_abilities.breaks_armour(fight, attack):
        yield factor("armour-breaker", f"pierces on {hero_abilities.BREAKER_PIERCING}")
    for loss in hero_abilities.armour_losses(fight, attack):
        yield Factor(loss.cause, f"armour −{loss.amount}d", loss.rule)


def _helps(fight: Fight, attack: Attack) -> tuple[str, ...]:
    """The names of the heroes' abilities that bear on an attack's roll or its damage."""
    causes = [
        factor.cause
        for factor in trial(fight, attack).factors
        if factor.rule in hero_abilities.RULES.values()
    ]
    return tuple(
        dict.fromkeys([*causes, *(bonus.cause for bonus in hero_abilities.damage_bonuses(fight, attack))])
    )


def resolve(fight: Fight, attack: Attack, dice: Dice) -> Iterator[Event]:
    id, target = attack.fighter, attack.target
    profile, helps = profile_of(fight, attack), _helps(fight, attack)
    if not attack.ranged and not fight.opponents(id):
        yield ev.Engaged(id, target)
    rolled = roll(profile.pool, dice)
    hit = profile.hit(profile.pool.worth(rolled.feat), rolled.icons)
    yield ev.Attacked(
        fighter=id,
        target=target,
        weapon=weapon_of(fight, attack)[0].name,
        is_ranged=attack.ranged,
        roll=rolled,
        spent=attack.boost + attack.seize,
        helps=helps,
        bought=hit.bought,
        fended=profile.fend * hit.bought.count("fend"),
    )
    if not rolled.is_success:
        return
    if attack.seize:
        yield ev.Seized(target, id)
    if fight.footing(id).held_by == target:
        yield ev.BrokeGrip(id)
    if hit.is_piercing:
        spent = int(foe_abilities.uses_hide(fight[target]))
        yield ev.Pierced(fighter=target, roll=roll(profile.armour, dice), spent=spent)
    yield from wounds.land_hit(fight, target, hit.damage)
    if fight[target].is_fighting:
        yield from hero_abilities.hindrances(fight, attack)
    elif other := hero_abilities.next_to_cleave(fight, attack):
        yield ev.Cleaved(id, other)
        yield from wounds.land_hit(fight, other, fight[id].weapon.damage)


def _hero_modifiers(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    id = attack.fighter
    if fight.state.phase != "volley":
        yield from stances.own_modifiers(fight, id)
        if fight.stance(id) == "defensive" and not fight.opponents(id):
            yield Modifier("Defensive against 1", stances.DEFENSIVE, -1)  # the foe that the attack engages
    if attack.ranged and (aim := fight.footing(id).aim):
        yield Modifier("Prepared shot", special_actions.PREPARED_SHOT, aim)
    yield from hero_abilities.attack_modifiers(fight, attack)
    if foe_abilities.is_afraid(fight, id):
        yield foe_abilities.AFRAID
    if attack.boost:
        yield HOPE


def _foe_modifiers(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    target = fight.footing(attack.target)
    if not attack.ranged and target.stance in stances.TARGET_MODIFIERS:
        yield stances.TARGET_MODIFIERS[target.stance]
    if target.protected:
        yield Modifier("Target is protected", special_actions.PROTECTION, -target.protected)
    if fight.footing(attack.fighter).is_thrust:
        yield Modifier("Thrust back", THRUST, -1)
    if target.held_by:
        yield foe_abilities.HELD
    yield from hero_abilities.defence_modifiers(fight, attack)
    if attack.boost:
        yield HATE


def _icon_worths(fight: Fight, attack: Attack) -> tuple[int, int, bool]:
    """What an icon adds as Pierce and as Fend Off, and whether it can be a Shield Thrust."""
    fighter, kind = fight[attack.fighter], weapon_of(fight, attack)[0].kind
    if isinstance(fighter, Foe):
        return _FOE_PIERCE_BONUS, 0, False
    is_lesser = fight.state.foes[attack.target].level < fighter.strength
    can_thrust = bool(fighter.shield and is_lesser and not attack.ranged)
    return _PIERCE_BONUS.get(kind, 0), _FEND_BONUS.get(kind, 0), can_thrust
