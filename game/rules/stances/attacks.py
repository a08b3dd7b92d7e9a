"""Attacks: who may be attacked, with what dice, and what comes of it."""

from collections.abc import Iterator
from typing import get_args

from game.rules.board import mid_sentence
from game.rules.dice import Dice
from game.rules.odds import Face, Factor, Odds, percent
from game.rules.rule_set import Event
from game.rules.stances import engagement, foe_abilities, stances, wounds
from game.rules.stances import events as ev
from game.rules.stances.actions import Attack, Icons
from game.rules.stances.attack_outcomes import Stroke, chances
from game.rules.stances.fighters import Foe, Hero, Weapon
from game.rules.stances.position import Fight
from game.rules.stances.rolls import BASE_TN, HATE, HOPE, Modifier, Pool, Trial, chance, roll
from game.rules.text import capital

_PIERCE = {"sword": 1, "bow": 2, "spear": 3}
_FOE_PIERCE = 2
_FEND = {"axe": 1, "sword": 2, "spear": 3}
ICON_USES: tuple[Icons, ...] = get_args(Icons)


def targets(fight: Fight, id: str, is_ranged: bool) -> list[str]:
    """Whom someone can reach. The engaged may attack only those that they are engaged with."""
    if weapon_fault(fight, id, is_ranged):
        return []
    if opponents := fight.opponents(id):
        return opponents
    if id in fight.state.foes:
        return [hero.id for hero in fight.heroes] if is_ranged else []
    return [foe.id for foe in fight.foes] if is_ranged else engagement.open_foes(fight)


def weapon_fault(fight: Fight, id: str, is_ranged: bool) -> str | None:
    fighter, footing = fight[id], fight.footing(id)
    if is_ranged and fighter.bow is None:
        return f"{fighter.name} has no ranged weapon."
    if fight.state.phase == "volley":
        return None if is_ranged else "The sides are still apart: only ranged weapons reach."
    if isinstance(fighter, Foe):
        if is_ranged == footing.stands_back:
            return None
        return (
            "Only a foe that stands back may shoot."
            if is_ranged
            else "A foe that stands back can only shoot."
        )
    if is_ranged and footing.stance in ("forward", "defensive"):
        return "A hero may shoot only from Open or Rearward."
    if not is_ranged and footing.stance == "rearward":
        return "A Rearward hero can make only ranged attacks."
    return None


def fault(fight: Fight, attack: Attack) -> str | None:
    id, target = attack.fighter, attack.target
    if target not in fight or not fight[target].is_fighting or fight.side_of(target) == fight.side_of(id):
        return "Only an enemy who is still fighting can be attacked."
    if why := weapon_fault(fight, id, attack.ranged):
        return why
    if target not in targets(fight, id, attack.ranged):
        if target in fight.state.heroes and fight.stance(target) == "rearward":
            return "Only ranged attacks reach a Rearward hero."
        if fight.opponents(id):
            return (
                f"{fight[id].name} is engaged, and may not switch to another enemy until that one is beaten."
            )
        return f"There is no room for another hero on {fight[target].name}."
    if attack.icons not in icon_uses(fight, attack):
        return {
            "pierce": "Only swords, spears and bows can Pierce.",
            "fend": "Only a hero in close combat, with an axe, a sword or a spear, can Fend Off.",
            "thrust": "Shield Thrust needs a shield, and a close foe of lower level than one’s Strength.",
        }.get(attack.icons, f"Icons cannot be spent on {attack.icons!r}.")
    return foe_abilities.grip_fault(fight, attack) if attack.seize else None


def icon_uses(fight: Fight, attack: Attack) -> list[Icons]:
    pierce, fend, can_thrust = _icon_worths(fight, attack)
    return [use for use, can in zip(ICON_USES, (True, True, pierce, fend, can_thrust), strict=True) if can]


def weapon_of(fight: Fight, attack: Attack) -> tuple[Weapon, int]:
    """The weapon, and its wielder's rank with it."""
    fighter = fight[attack.fighter]
    return (
        (fighter.bow, fighter.bow_rank) if attack.ranged and fighter.bow else (fighter.weapon, fighter.rank)
    )


def trial(fight: Fight, attack: Attack) -> Trial:
    fighter, target = fight[attack.fighter], fight[attack.target]
    weapon, rank = weapon_of(fight, attack)
    figures = [Factor(capital(weapon.name), f"{rank}d")]
    if isinstance(fighter, Hero):
        tn = BASE_TN - fighter.strength + target.parry
        figures.append(Factor(f"Strength {fighter.strength}, against Parry {target.parry}", f"TN {tn}"))
        pool = Pool(rank, tn, 0, fighter.is_weary, fighter.is_miserable)
        return Trial(pool, tuple(figures), tuple(_hero_modifiers(fight, attack)))
    fended = fight.footing(target.id).fended
    figures.append(Factor(f"{target.name}’s Parry", f"TN {target.parry}"))
    figures += [Factor("Fending off", f"TN +{fended}")] * bool(fended)
    pool = Pool(rank, target.parry + fended, 0, fight.footing(fighter.id).is_weary, False, True)
    return Trial(pool, tuple(figures), tuple(_foe_modifiers(fight, attack)))


def stroke(fight: Fight, attack: Attack) -> Stroke:
    fighter, target = fight[attack.fighter], fight[attack.target]
    weapon, _ = weapon_of(fight, attack)
    return Stroke(
        trial(fight, attack).pool,
        weapon.damage,
        fighter.strength if isinstance(fighter, Hero) else fighter.level,
        *_icon_worths(fight, attack),
        attack.icons,
        wounds.armour(fight, target, weapon),
        target.endurance,
        wounds.to_go(target),
    )


def odds(fight: Fight, attack: Attack) -> Odds:
    test, it, target = trial(fight, attack), stroke(fight, attack), fight[attack.target]
    ways = chances(it)
    faces = (
        Face(0, "-", "A miss", "bad", ways.miss, caption="Miss"),
        Face(1, str(it.damage), f"A hit for {it.damage}", "none", ways.hit, caption="Hit"),
        Face(2, f"{it.damage}+", "A hit with icons to spend", "good", ways.with_icons, caption="Icons"),
        Face(3, "P", "A piercing blow that the armour turns", "good", ways.turned, caption="Pierce"),
        Face(4, "W", "A piercing blow that wounds", "best", ways.wound, caption="Wound"),
    )
    hide = " with a thick hide" * foe_abilities.hardens(target)
    armour = Factor(
        f"If pierced: {it.armour.dice}d{hide} against Injury {it.armour.tn}",
        f"holds {percent(chance(it.armour))}",
    )
    detail = f"{percent(1 - ways.share(ways.miss))} to hit for {it.damage} or more"
    if ways.fells:
        detail += f", {percent(ways.share(ways.fells))} to fell"
    verb = "shoots at" if attack.ranged else "attacks"
    return Odds(
        f"{fight[attack.fighter].name} {verb} {mid_sentence(target.name)}",
        test.headline,
        detail,
        (*test.factors, armour),
        tuple(face for face in faces if face.ways),
    )


def resolve(fight: Fight, attack: Attack, dice: Dice) -> Iterator[Event]:
    id, target = attack.fighter, attack.target
    it = stroke(fight, attack)
    if not attack.ranged and not fight.opponents(id):
        yield ev.Engaged(id, target)
    fallen = roll(it.pool, dice)
    hit = it.hit(it.pool.worth(fallen.feat), fallen.icons)
    yield ev.Attacked(
        fighter=id,
        target=target,
        weapon=weapon_of(fight, attack)[0].name,
        is_ranged=attack.ranged,
        roll=fallen,
        spent=attack.boost + attack.seize,
        bought=hit.bought,
        fended=it.fend * hit.bought.count("fend"),
    )
    if not fallen.is_success:
        return
    if attack.seize:
        yield ev.Seized(target, id)
    if fight.footing(id).held_by == target:
        yield ev.BrokeGrip(id)
    if hit.is_piercing:
        yield ev.Pierced(
            fighter=target, roll=roll(it.armour, dice), spent=int(foe_abilities.hardens(fight[target]))
        )
    yield from wounds.strike(fight, target, hit.damage)


def _hero_modifiers(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    id = attack.fighter
    if fight.state.phase != "volley":
        yield from stances.own_modifiers(fight, id)
        if fight.stance(id) == "defensive" and not fight.opponents(id):
            yield Modifier("Defensive against 1", -1)  # the foe that the attack engages
    if attack.ranged and (aim := fight.footing(id).aim):
        yield Modifier("Prepared shot", aim)
    if fight.state.is_afraid:
        yield foe_abilities.FEAR
    if attack.boost:
        yield HOPE


def _foe_modifiers(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    target = fight.footing(attack.target)
    if not attack.ranged:
        yield from stances.target_modifiers(target.stance)
    if target.protected:
        yield Modifier("Target is protected", -target.protected)
    if fight.footing(attack.fighter).is_thrust:
        yield Modifier("Thrust back", -1)
    if target.held_by:
        yield foe_abilities.HELD
    if attack.boost:
        yield HATE


def _icon_worths(fight: Fight, attack: Attack) -> tuple[int, int, bool]:
    """What an icon adds as Pierce and as Fend Off, and whether it can be a Shield Thrust."""
    fighter, kind = fight[attack.fighter], weapon_of(fight, attack)[0].kind
    if isinstance(fighter, Foe):
        return _FOE_PIERCE, 0, False
    is_lesser = fight.state.foes[attack.target].level < fighter.strength
    return _PIERCE.get(kind, 0), _FEND.get(kind, 0), bool(fighter.shield and is_lesser and not attack.ranged)
