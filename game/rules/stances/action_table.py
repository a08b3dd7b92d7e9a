"""The table of actions. Who may act, and how an action is listed, checked and played, follow from it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import Reason
from game.rules.rule_set import Action, Event
from game.rules.stances import actions as do
from game.rules.stances import attacks, engagement, fleeing, foe_abilities, line_ups, rounds, stances, wounds
from game.rules.stances import special_actions as special
from game.rules.stances.fighters import Foe
from game.rules.stances.position import Fight, Phase
from game.rules.stances.rolls import HOPE_AND_HATE


class Row(NamedTuple):
    phases: tuple[Phase, ...]
    actors: Callable[[Fight], list[str]] | None  # None if the action belongs to no fighter
    fault: Callable[[Fight, Any], Reason | None]
    resolve: Callable[[Fight, Any, Dice], Iterable[Event]]
    # One fighter's actions of this type, for `fault` to filter. None if the type has no field to choose.
    candidates: Callable[[Fight, str], Iterable[Action]] | None = None
    odds: Callable[[Fight, Any], Odds | None] | None = None


def _special_row(kind: type[special.SpecialAction]) -> Row:
    candidates = partial(special.candidates, kind)
    return Row(("heroes",), rounds.actors, special.fault, special.resolve, candidates, special.odds)


_ACTING: tuple[Phase, ...] = ("volley", "heroes", "foes")
ACTIONS: dict[type[Action], Row] = {
    do.ChooseCompany: Row(("company",), None, line_ups.fault, line_ups.resolve, line_ups.candidates),
    do.ChooseWarband: Row(("warband",), None, line_ups.fault, line_ups.resolve, line_ups.candidates),
    do.EndPhase: Row(("stances", "engage", *_ACTING), None, rounds.end_phase_fault, rounds.end_phase),
    do.TakeStance: Row(("stances",), stances.actors, stances.fault, stances.resolve, stances.candidates),
    do.Engage: Row(
        ("engage",), engagement.actors, engagement.fault, engagement.resolve, engagement.candidates
    ),
    do.StandBack: Row(
        ("engage",), engagement.may_stand_back, engagement.stand_back_fault, engagement.stand_back
    ),
    do.Attack: Row(_ACTING, rounds.actors, attacks.fault, attacks.resolve, attacks.candidates, attacks.odds),
    **{kind: _special_row(kind) for kind in special.SPECIAL_ACTIONS},
    do.Flee: Row(
        ("heroes", "foes"), rounds.actors, fleeing.fault, fleeing.resolve, fleeing.candidates, fleeing.odds
    ),
    do.Terrify: Row(("foes",), rounds.actors, foe_abilities.fear_fault, foe_abilities.terrify),
    do.GiveGround: Row(("knockback",), wounds.hero_hit, wounds.knockback_fault, wounds.take_blow),
    do.StandFirm: Row(("knockback",), wounds.hero_hit, wounds.knockback_fault, wounds.take_blow),
    do.Heal: Row(
        ("tend",), wounds.healers, wounds.heal_fault, wounds.heal, wounds.heal_candidates, wounds.heal_odds
    ),
}
# Why an action of another phase is refused. The rule is also the one that explains the phase's decision.
WRONG_PHASE: dict[Phase, Reason] = {
    "company": Reason("The company is still to be chosen.", line_ups.LINE_UPS),
    "warband": Reason("The foes are still to be chosen.", line_ups.LINE_UPS),
    "volley": attacks.STILL_APART,
    "stances": Reason("The heroes are choosing their stances.", stances.CHOOSING),
    "engage": Reason("Engagements are being made.", engagement.ENGAGEMENT),
    "heroes": Reason("The heroes are acting.", rounds.HEROES_ACT),
    "foes": Reason("The foes are acting.", rounds.FOES_ACT),
    "knockback": Reason("A hero must first give ground or stand firm.", wounds.KNOCKBACK),
    "tend": Reason("The fight is over, and the dying must be tended.", wounds.HEALING),
}
_ACTOR_FINDERS = {
    phase: dict.fromkeys(row.actors for row in ACTIONS.values() if row.actors and phase in row.phases)
    for phase in WRONG_PHASE
}


def actors(fight: Fight) -> list[str]:
    return list({id: None for find in _ACTOR_FINDERS[fight.state.phase] for id in find(fight)})


def actions(fight: Fight, actor: str | None) -> list[Action]:
    """In the order of the table, except that deeds which may spend Hope or Hate, and do not, come first."""
    if actor is not None and actor not in actors(fight):
        return []
    legal = (action for action in _candidates(fight, actor) if not fault(fight, action))
    return sorted(legal, key=lambda action: isinstance(action, do.Deed) and getattr(action, "boost", True))


def fault(fight: Fight, action: Action) -> Reason | None:
    if (row := ACTIONS.get(type(action))) is None:
        return Reason("That is not something that can be done in stance combat.", rounds.ROUND)
    if fight.state.phase not in row.phases:
        return WRONG_PHASE[fight.state.phase]
    if isinstance(action, do.FighterAction) and (reason := _fighter_fault(fight, action)):
        return reason
    return row.fault(fight, action)


def resolve(fight: Fight, action: Action, dice: Dice) -> Iterator[Event]:
    if isinstance(action, do.Deed):
        yield rounds.use_action(fight, action)
    yield from ACTIONS[type(action)].resolve(fight, action, dice)
    yield from rounds.advance(fight)


def _candidates(fight: Fight, actor: str | None) -> Iterator[Action]:
    fields = () if actor is None else (actor,)
    for kind, row in ACTIONS.items():
        if fight.state.phase in row.phases and (row.actors is None) == (actor is None):
            yield from row.candidates(fight, actor or "") if row.candidates else [kind(*fields)]


def _fighter_fault(fight: Fight, action: do.FighterAction) -> Reason | None:
    """Checks that the fighter may act now, and has the Hope or Hate that the action spends."""
    id = action.fighter
    if id not in fight:
        return Reason(f"There is nobody called {id!r} in this fight.", rounds.ROUND)
    fighter = fight[id]
    if fight.side_of(id) != fight.state.side:
        return Reason(f"{fighter.name} is on the other side.", rounds.ROUND)
    if not fighter.is_fighting:
        return Reason(f"{fighter.name} is out of the fight.", rounds.ROUND)
    if isinstance(action, do.Deed) and id not in rounds.actors(fight):
        return rounds.why_not_next(fight, id)
    points, called = (fighter.hate, "Hate") if isinstance(fighter, Foe) else (fighter.hope, "Hope")
    is_short = getattr(action, "boost", False) and not points
    return Reason(f"{fighter.name} has no {called} left.", HOPE_AND_HATE) if is_short else None
