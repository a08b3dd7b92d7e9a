"""The worth of each thing that a hero or a foe can do with an action."""

from collections.abc import Iterator
from typing import NamedTuple

from game.ai.stances.values import Survey
from game.rules.stances import actions as do
from game.rules.stances import attacks, foe_abilities, rounds, special_actions
from game.rules.stances.attack_outcomes import Stroke
from game.rules.stances.fighters import Foe
from game.rules.stances.position import STANCES, Fight
from game.rules.stances.rolls import by_icons, successes, ways

# What a round's attacks gain by one more die, and lose by being ill-favoured, in hundredths.
_A_DIE, _FEAR = 45, 28
_FAILING, _FOR_HIDE = 4, 3


class Threat(NamedTuple):
    """The attacks that a foe is likely to make this round."""

    foe: str
    hero: str
    stroke: Stroke
    times: int


def spare_hate(foe: Foe) -> int:
    """Its last point keeps it from Weariness, unless it is about to fall, and a thick hide needs more."""
    return foe.hate - (foe.endurance > _FAILING) - _FOR_HIDE * ("hide" in foe.abilities)


def threats(fight: Fight, hero: str | None = None) -> Iterator[Threat]:
    """On one hero in close combat, or on all. Archers are taken to shoot at the weakest."""
    for id in fight.opponents(hero) if hero else [foe.id for foe in fight.foes]:
        foe, is_back = fight.state.foes[id], fight.footing(id).stands_back
        targets = [it.id for it in fight.heroes if foe.bow] if is_back else fight.opponents(id)
        if targets:
            target = hero or min(targets, key=lambda it: fight[it].endurance)
            attack = do.Attack(id, target, is_back, boost=spare_hate(foe) > 0)
            yield Threat(id, target, attacks.stroke(fight, attack), foe.might)


def danger(fight: Fight, survey: Survey, hero: str) -> int:
    """What a hero may expect to lose to its own foes this round. A shared foe has others to strike."""
    return sum(
        survey.worth(it.stroke, hero) * it.times // len(fight.opponents(it.foe))
        for it in threats(fight, hero)
    )


def plain_attacks(fight: Fight, id: str) -> Iterator[do.Attack]:
    """One attack on each target that differs from the others."""
    for is_ranged in (False, True):
        unlike = {_look(fight, target): target for target in reversed(attacks.targets(fight, id, is_ranged))}
        for target in reversed(unlike.values()):
            if fight.state.phase != "foes" or rounds.is_in_order(fight, id, target):
                yield do.Attack(id, target, is_ranged)


def best_attack(fight: Fight, survey: Survey, id: str) -> int:
    return max((survey.attack(fight, it) for it in plain_attacks(fight, id)), default=0)


def task(fight: Fight, survey: Survey, action: special_actions.TaskAction) -> int:
    """A special action's worth, over its three degrees of success."""
    pool = special_actions.trial(fight, action).pool
    _, *counts = by_icons(pool)
    gains = _gains(fight, survey, action)
    return sum(count * gain for count, gain in zip(counts, gains, strict=True)) // ways(pool)


def guard(fight: Fight, survey: Survey, attack: do.Attack) -> int:
    """What an attack's icons would spare the hero, if spent on Fend Off or Shield Thrust."""
    stroke, id = attacks.stroke(fight, attack), attack.fighter
    spared = 0
    for it in threats(fight, id):
        if attack.icons == "fend":
            pool = it.stroke.pool._replace(tn=it.stroke.pool.tn + stroke.fend)
            after = survey.worth(it.stroke._replace(pool=pool), id)
        else:
            after = survey.with_dice(it.stroke, id, -(it.foe == attack.target))
        spared += (survey.worth(it.stroke, id) - after) * it.times
    with_icons = sum(count for (_, icons), count in successes(stroke.pool).items() if icons)
    return spared * with_icons // ways(stroke.pool)


def terror(fight: Fight, survey: Survey) -> int:
    return _next_round(fight, survey, [hero.id for hero in fight.heroes]) * _FEAR // 100


def _gains(fight: Fight, survey: Survey, action: special_actions.TaskAction) -> list[int]:
    id, degrees = action.fighter, (1, 2, 3)
    match action:
        case do.IntimidateFoes():
            spared = {}
            for it in threats(fight):
                weary = it.stroke._replace(pool=it.stroke.pool._replace(is_weary=True))
                # The Hate that a craven loses is a die that it cannot buy.
                after = survey.with_dice(weary, it.hero, -foe_abilities.is_cowed(fight.state.foes[it.foe]))
                spared[it.foe] = (survey.worth(it.stroke, it.hero) - after) * it.times
            reached = (special_actions.daunted(fight, degree) for degree in degrees)
            return [sum(spared.get(foe.id, 0) for foe in foes) for foes in reached]
        case do.RallyComrades():
            heroes = [hero.id for hero in fight.heroes]
            waiting = [hero for hero in heroes if hero != id and fight.footing(hero).actions]
            heartened = _next_round(fight, survey, waiting) * _FEAR // 100 if fight.state.is_afraid else 0
            groups = ([id for id in heroes if fight.stance(id) == stance] for stance in STANCES[:3])
            by_stance = [_next_round(fight, survey, group) for group in groups]
            return [heartened + sum(by_stance[fight.state.next_rally : n]) * _A_DIE // 100 for n in degrees]
        case do.ProtectCompanion(target=hero):
            first = next(threats(fight, hero), None)
            if first is None or fight.footing(hero).protected:
                return [0, 0, 0]
            now = survey.worth(first.stroke, hero)
            return [now - survey.with_dice(first.stroke, hero, -degree) for degree in degrees]
    # Two rounds for one shot, against a shot in each.
    shot = max(plain_attacks(fight, id), key=lambda it: survey.attack(fight, it))
    stroke = attacks.stroke(fight, shot)
    now = survey.worth(stroke, shot.target)
    return [(survey.with_dice(stroke, shot.target, n) - now) * (not fight.footing(id).aim) for n in degrees]


def _next_round(fight: Fight, survey: Survey, heroes: list[str]) -> int:
    """Roughly what some heroes' next attacks are worth."""
    champion = max(fight.foes, key=lambda foe: foe.endurance)
    return survey.loss(champion.id, sum(survey.offence[id] for id in heroes)) // 100


def _look(fight: Fight, id: str) -> object:
    if foe := fight.state.foes.get(id):
        return foe.kind, foe.endurance, foe.wounds, foe_abilities.hardens(foe), fight.footing(id).is_weary
    return id
