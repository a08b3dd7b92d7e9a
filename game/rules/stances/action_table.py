"""What each hero or foe may do now, and why not."""

from collections.abc import Iterator
from itertools import product

from game.rules.rule_set import Action
from game.rules.stances import actions as do
from game.rules.stances import (
    attacks,
    engagement,
    fleeing,
    foe_abilities,
    rounds,
    special_actions,
    stances,
    wounds,
)
from game.rules.stances.fighters import Foe
from game.rules.stances.position import STANCES, Fight, Phase

_WHEN: dict[Phase, str] = {
    "company": "The company is still to be chosen.",
    "warband": "The foes are still to be chosen.",
    "volley": "The sides are still apart: only ranged weapons reach.",
    "stances": "The heroes are choosing their stances.",
    "engage": "Engagements are being made.",
    "heroes": "The heroes are acting.",
    "foes": "The foes are acting.",
    "knockback": "A hero must first give ground or stand firm.",
    "tend": "The fight is over, and the dying must be tended.",
}
_PHASES: dict[type[Action], tuple[Phase, ...]] = {
    do.ChooseCompany: ("company",),
    do.ChooseWarband: ("warband",),
    do.EndPhase: ("volley", "stances", "engage", "heroes", "foes"),
    do.TakeStance: ("stances",),
    do.Engage: ("engage",),
    do.StandBack: ("engage",),
    do.Attack: ("volley", "heroes", "foes"),
    **dict.fromkeys(special_actions.SPECIAL_ACTIONS, ("heroes",)),
    do.Flee: ("heroes", "foes"),
    do.Terrify: ("foes",),
    do.GiveGround: ("knockback",),
    do.StandFirm: ("knockback",),
    do.Heal: ("tend",),
}


def actors(fight: Fight) -> list[str]:
    state = fight.state
    match state.phase:
        case "stances":
            return [hero.id for hero in fight.heroes if not fight.footing(hero.id).held_by]
        case "engage":
            seat = fight.scenario.seat(state.side)
            paired = [pair[seat] for pair in engagement.pairings(fight)]
            return list(dict.fromkeys(paired + engagement.may_stand_back(fight)))
        case "knockback" if state.blow:
            return [state.blow.hero]
        case "tend":
            return [hero.id for hero in fight.heroes]
    return rounds.due(fight)


def actions(fight: Fight, actor: str | None) -> list[Action]:
    if actor is not None and actor not in actors(fight):
        return []
    return [it for it in _candidates(fight, actor) if not fault(fight, it)]


def pair(fight: Fight, engage: do.Engage) -> tuple[str, str]:
    """The hero and the foe."""
    is_hero = engage.fighter in fight.state.heroes
    return (engage.fighter, engage.target) if is_hero else (engage.target, engage.fighter)


def fault(fight: Fight, action: Action) -> str | None:
    phase, scenario = fight.state.phase, fight.scenario
    if type(action) not in _PHASES:
        return "That is not something that can be done in stance combat."
    if phase not in _PHASES[type(action)]:
        return _WHEN[phase]
    match action:
        case do.ChooseCompany(name=name) if all(it.name != name for it in scenario.companies):
            return f"There is no company called {name!r}."
        case do.ChooseWarband(name=name) if all(it.name != name for it in scenario.warbands):
            return f"There is no warband called {name!r}."
        case do.EndPhase() if phase in ("heroes", "foes") and not rounds.may_pass(fight):
            return "Everyone in close combat must act."
        case do.FighterAction():
            return _fighter_fault(fight, action) or _rule_fault(fight, action)
    return None


def _candidates(fight: Fight, id: str | None) -> Iterator[Action]:
    if id is None:
        yield from (do.ChooseCompany(it.name) for it in fight.scenario.companies)
        yield from (do.ChooseWarband(it.name) for it in fight.scenario.warbands)
        yield do.EndPhase()
        return
    match fight.state.phase:
        case "stances":
            yield from (do.TakeStance(id, stance) for stance in STANCES)
        case "engage":
            pairs = engagement.pairings(fight)
            yield from (
                do.Engage(id, foe if hero == id else hero) for hero, foe in pairs if id in (hero, foe)
            )
            yield do.StandBack(id)
        case "knockback":
            yield from (do.GiveGround(id), do.StandFirm(id))
        case "tend":
            yield from (do.Heal(id, *choice) for choice in product(wounds.dying(fight), (False, True)))
        case _:
            yield from _deeds(fight, id)


def _deeds(fight: Fight, id: str) -> Iterator[Action]:
    fighter = fight[id]
    grips = (False, True) if isinstance(fighter, Foe) and "grip" in fighter.abilities else (False,)
    for boost in (False, True):
        for ranged in (False, True):
            for target in attacks.targets(fight, id, ranged):
                for icons, seize in product(attacks.icon_uses(fight, do.Attack(id, target, ranged)), grips):
                    yield do.Attack(id, target, ranged, boost, icons, seize)
        if not isinstance(fighter, Foe):
            yield from special_actions.of_stance(fight, id, boost)
        yield do.Flee(id, boost)
    yield do.Terrify(id)


def _fighter_fault(fight: Fight, action: do.FighterAction) -> str | None:
    """Whether it is this fighter's moment, with the Hope or Hate that it means to spend."""
    id = action.fighter
    if id not in fight:
        return f"There is nobody called {id!r} in this fight."
    fighter = fight[id]
    if fight.side_of(id) != fight.state.side:
        return f"{fighter.name} is on the other side."
    if not fighter.is_fighting:
        return f"{fighter.name} is out of the fight."
    if isinstance(action, do.Deed) and id not in rounds.due(fight):
        return _turn_fault(fight, id)
    points, called = (fighter.hate, "Hate") if isinstance(fighter, Foe) else (fighter.hope, "Hope")
    return f"{fighter.name} has no {called} left." if getattr(action, "boost", False) and not points else None


def _turn_fault(fight: Fight, id: str) -> str:
    footing, name = fight.footing(id), fight[id].name
    if not footing.actions:
        return f"{name} has no action left."
    if fight.state.phase == "heroes":
        return "Heroes act by stance: Forward, Open, Defensive and then Rearward."
    if not footing.stands_back and not fight.opponents(id):
        return f"{name} has no hero left to attack this round."
    return "Foes act in the order of their targets’ stances, and those standing back go last."


def _rule_fault(fight: Fight, action: do.FighterAction) -> str | None:
    id = action.fighter
    match action:
        case do.TakeStance(stance=stance):
            return stances.stance_fault(fight, id, stance)
        case do.Engage(target=target):
            if (
                target not in fight
                or fight.side_of(target) == fight.side_of(id)
                or not fight[target].is_fighting
            ):
                return "Only an enemy who is still fighting can be engaged."
            return engagement.pairing_fault(fight, *pair(fight, action))
        case do.StandBack() if id not in engagement.may_stand_back(fight):
            return "Only an unengaged foe can stand back, once every hero in a close stance has a foe."
        case do.Attack(target=target):
            if why := attacks.fault(fight, action):
                return why
            if fight.state.phase == "foes" and not rounds.is_in_order(fight, id, target):
                return "Foes attack in the order of their targets’ stances."
        case do.IntimidateFoes() | do.RallyComrades() | do.ProtectCompanion() | do.PrepareShot():
            return special_actions.fault(fight, action)
        case do.Flee():
            return fleeing.fault(fight, action)
        case do.Terrify():
            return foe_abilities.fear_fault(fight, id)
        case do.GiveGround() | do.StandFirm() if id not in actors(fight):
            return f"It was not {fight[id].name} who was hit."
        case do.Heal():
            return wounds.healing_fault(fight, action)
    return None
