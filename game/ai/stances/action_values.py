"""Scores attacks, special actions and the foes' abilities."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.ai.stances.values import Valuation
from game.rules.stances import actions as do
from game.rules.stances import attacks, foe_abilities, hero_abilities, rounds, special_actions
from game.rules.stances.attack_outcomes import AttackProfile, chances
from game.rules.stances.fighters import Foe
from game.rules.stances.position import STANCES, Fight
from game.rules.stances.rolls import by_icons, ways

# What a round's attacks gain by one more die, and lose by being ill-favoured, in hundredths.
_A_DIE, _FEAR = 45, 28
_FAILING, _FOR_HIDE = 4, 3


class Threat(NamedTuple):
    """The attacks that a foe is likely to make this round."""

    foe: str
    hero: str
    profile: AttackProfile
    times: int


def spare_hate(foe: Foe) -> int:
    """Its last point keeps it from Weariness, unless it is about to fall, and a thick hide needs more."""
    return foe.hate - (foe.endurance > _FAILING) - _FOR_HIDE * ("hide" in foe.abilities)


def threats(fight: Fight, hero: str | None = None) -> Iterator[Threat]:
    """On one hero in close combat, or on all. Archers are taken to shoot at the weakest."""
    ids = fight.opponents(hero) if hero else [foe.id for foe in fight.foes]
    return filter(None, (_threat(fight, id, hero) for id in ids))


def _threat(fight: Fight, id: str, hero: str | None = None) -> Threat | None:
    foe, is_back = fight.state.foes[id], fight.footing(id).stands_back
    targets = [other.id for other in fight.heroes if foe.bow] if is_back else fight.opponents(id)
    if not targets:
        return None
    target = hero or min(targets, key=lambda other: fight[other].endurance)
    attack = do.Attack(id, target, is_back, boost=spare_hate(foe) > 0)
    return Threat(id, target, attacks.profile_of(fight, attack), foe.might)


def _wearied(profile: AttackProfile) -> AttackProfile:
    return profile._replace(pool=profile.pool._replace(is_weary=True))


def danger(fight: Fight, values: Valuation, hero: str) -> int:
    """What a hero may expect to lose to its own foes this round. A shared foe has others to strike."""
    return sum(
        values.worth(threat.profile, hero) * threat.times // len(fight.opponents(threat.foe))
        for threat in threats(fight, hero)
    )


def plain_attacks(fight: Fight, id: str) -> Iterator[do.Attack]:
    """One attack on each target that differs from the others."""
    for is_ranged in (False, True):
        targets = attacks.targets(fight, id, is_ranged)
        unlike = {_likeness(fight, target): target for target in reversed(targets)}
        for target in reversed(unlike.values()):
            if fight.state.phase != "foes" or rounds.is_in_order(fight, id, target):
                yield do.Attack(id, target, is_ranged)


def attack_value(fight: Fight, values: Valuation, attack: do.Attack) -> int:
    """An attack's harm, and what the hero's ability would add to a hit or a kill."""
    profile = attacks.profile_of(fight, attack)
    value, ways = values.worth(profile, attack.target), chances(profile)
    if other := hero_abilities.next_to_cleave(fight, attack):
        carried = min(fight[attack.fighter].weapon.damage, fight[other].endurance)
        value += values.loss(other, carried) * ways.fells // ways.total
    dismays, distracts = hero_abilities.dismays(fight, attack), hero_abilities.distracts(fight, attack)
    if (dismays or distracts) and (threat := _threat(fight, attack.target)):
        after = _wearied(threat.profile) if dismays else threat.profile
        spared = values.worth(threat.profile, threat.hero)
        spared -= values.with_dice(after, threat.hero, -hero_abilities.DISTRACTION * distracts)
        value += spared * (ways.total - ways.miss - ways.fells) // ways.total
    return value


def best_attack(fight: Fight, values: Valuation, id: str, *, boost: bool = False) -> int:
    options = (replace(attack, boost=boost) for attack in plain_attacks(fight, id))
    return max((attack_value(fight, values, attack) for attack in options), default=0)


def special_value(fight: Fight, values: Valuation, action: special_actions.SpecialAction) -> int:
    """A special action's worth, over its three degrees of success."""
    pool = special_actions.trial(fight, action).pool
    _, *counts = by_icons(pool)
    gains = _gains(fight, values, action)
    return sum(count * gain for count, gain in zip(counts, gains, strict=True)) // ways(pool)


def fear_value(fight: Fight, values: Valuation) -> int:
    return _next_round(fight, values, [hero.id for hero in fight.heroes]) * _FEAR // 100


def _gains(fight: Fight, values: Valuation, action: special_actions.SpecialAction) -> list[int]:
    id, degrees = action.fighter, [special_actions.degree_of(fight, action, icons) for icons in range(3)]
    match action:
        case do.IntimidateFoes():
            spared = {}
            for threat in threats(fight):
                # The Hate that a foe loses is a die that it cannot buy.
                dice = -special_actions.is_cowed(fight, action, fight.state.foes[threat.foe])
                after = values.with_dice(_wearied(threat.profile), threat.hero, dice)
                spared[threat.foe] = (values.worth(threat.profile, threat.hero) - after) * threat.times
            reached = (special_actions.intimidated(fight, degree) for degree in degrees)
            return [sum(spared.get(foe.id, 0) for foe in foes) for foes in reached]
        case do.RallyComrades():
            heroes = [hero.id for hero in fight.heroes]
            waiting = [hero for hero in heroes if hero != id and fight.footing(hero).actions]
            heartened = _next_round(fight, values, waiting) * _FEAR // 100 if fight.state.is_afraid else 0
            groups = ([id for id in heroes if fight.stance(id) == stance] for stance in STANCES[:3])
            by_stance = [_next_round(fight, values, group) for group in groups]
            rallied = [sum(by_stance[fight.state.next_rally : n]) * _A_DIE // 100 for n in degrees]
            mended = (hero_abilities.mending(fight, id, n) for n in degrees)
            healed = [values.loss(gift.hero, gift.endurance) if gift else 0 for gift in mended]
            return [heartened + dice + endurance for dice, endurance in zip(rallied, healed, strict=True)]
        case do.ProtectCompanion(target=hero):
            coming = [threat.profile for threat in threats(fight, hero) for _ in range(threat.times)]
            turned = coming if special_actions.lasts(fight, action) else coming[:1]
            if fight.footing(hero).protected:
                return [0, 0, 0]
            now = sum(values.worth(profile, hero) for profile in turned)
            return [now - sum(values.with_dice(profile, hero, -n) for profile in turned) for n in degrees]
    # Two rounds for one shot, against a shot in each.
    shot = max(plain_attacks(fight, id), key=lambda attack: values.attack(fight, attack))
    profile = attacks.profile_of(fight, shot)
    now = values.worth(profile, shot.target)
    return [(values.with_dice(profile, shot.target, n) - now) * (not fight.footing(id).aim) for n in degrees]


def _next_round(fight: Fight, values: Valuation, heroes: list[str]) -> int:
    """Roughly what some heroes' next attacks are worth."""
    champion = max(fight.foes, key=lambda foe: foe.endurance)
    return values.loss(champion.id, sum(values.offence[id] for id in heroes)) // 100


def _likeness(fight: Fight, id: str) -> object:
    if foe := fight.state.foes.get(id):
        footing, is_busy = fight.footing(id), bool(fight.opponents(id))
        conditions = foe_abilities.uses_hide(foe), footing.is_weary, footing.is_distracted, is_busy
        return foe.kind, foe.endurance, foe.wounds, conditions
    return id
