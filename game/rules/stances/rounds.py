"""The order of a fight: volleys, then rounds of stances, engagement, heroes and foes."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Ended, Event, Outcome, apply_events
from game.rules.stances import engagement, hero_abilities, stances, wounds
from game.rules.stances import events as ev
from game.rules.stances.actions import Attack, Deed, EndPhase
from game.rules.stances.position import STANCES, Fight, Footing, StanceState
from game.rules.stances.scenario import StanceScenario

ROUND = RuleId("stance-round")
VOLLEYS = RuleId("stance-volleys")
HEROES_ACT = RuleId("stance-heroes-act")
FOES_ACT = RuleId("stance-foes-act")
# The place in the foes' order of those that stand back: after every stance.
LAST = len(STANCES)


def opening(scenario: StanceScenario) -> Fight:
    state = StanceState(
        side=scenario.players,
        phase="company",
        heroes={hero.id: hero for hero in scenario.heroes},
        foes={foe.id: foe for foe in scenario.foes},
        footing={fighter.id: Footing() for fighter in (*scenario.heroes, *scenario.foes)},
        volleys=scenario.volleys,
        foes_shoot_first=scenario.foes_shoot_first,
    )
    fight = Fight(scenario, state)
    apply_events(fight, advance(fight))
    return fight


def actors(fight: Fight) -> list[str]:
    """Those who may act now: any shooter in a volley, and otherwise by the order of the stances."""
    phase = fight.state.phase
    waiting = [id for id, footing in fight.state.footing.items() if footing.actions]
    if phase == "heroes":
        first = min((STANCES.index(fight.stance(id)) for id in waiting), default=0)
        return [id for id in waiting if fight.stance(id) == STANCES[first]]
    if phase == "foes":
        places = {id: _places(fight, id) for id in waiting}
        latest = min((max(own) for own in places.values() if own), default=0)
        return [id for id, own in places.items() if own and min(own) <= latest]
    return waiting


def place_of(fight: Fight, foe: str, hero: str) -> int:
    """Where a foe's attack on a hero comes in the order."""
    return LAST if fight.footing(foe).stands_back else STANCES.index(fight.stance(hero))


def is_in_order(fight: Fight, foe: str, hero: str) -> bool:
    """Whether a foe that is next to act may attack that hero now, and put no attack out of order."""
    place = place_of(fight, foe, hero)
    waiting = (_places(fight, id) for id, footing in fight.state.footing.items() if footing.actions)
    return place in _places(fight, foe) and all(place <= max(places) for places in waiting if places)


def why_not_next(fight: Fight, id: str) -> Reason:
    """The refusal for a fighter who is not among `actors`."""
    footing, name, phase = fight.footing(id), fight[id].name, fight.state.phase
    rule = VOLLEYS if phase == "volley" else HEROES_ACT if phase == "heroes" else FOES_ACT
    if not footing.actions:
        return Reason(f"{name} has no action left.", rule)
    if phase == "heroes":
        return Reason("Heroes act by stance: Forward, Open, Defensive and then Rearward.", rule)
    if not footing.stands_back and not fight.opponents(id):
        return Reason(f"{name} has no hero left to attack this round.", rule)
    return Reason("Foes act in the order of their targets’ stances, and those standing back go last.", rule)


def use_action(fight: Fight, deed: Deed) -> Event:
    if isinstance(deed, Attack) and fight.state.phase == "foes":
        return ev.Acted(deed.fighter, place_of(fight, deed.fighter, deed.target))
    return ev.Acted(deed.fighter, fight.state.reached)


def end_phase_fault(fight: Fight, _: EndPhase) -> Reason | None:
    if (rule := {"heroes": HEROES_ACT, "foes": FOES_ACT}.get(fight.state.phase)) is None:
        return None
    footings = map(fight.footing, actors(fight))
    may_pass = all(footing.stands_back or footing.stance == "rearward" for footing in footings)
    return None if may_pass else Reason("Everyone in close combat must act.", rule)


def end_phase(fight: Fight, _: EndPhase, _dice: Dice) -> Iterator[Event]:
    match fight.state.phase:
        case "stances":
            yield ev.StancesKept({hero.id: fight.stance(hero.id) for hero in fight.heroes})
            yield from hero_abilities.put_on_ring(fight)
            yield ev.PlayPassed("engage", fight.state.side)
        case "engage":
            yield from engagement.engage_by_default(fight)
        case _:
            yield ev.ActionsGiven({})


def advance(fight: Fight) -> Iterator[Event]:
    """Play the automatic steps up to the next decision."""
    state = fight.state
    if state.phase in ("company", "warband"):
        if state.heroes and state.foes:
            yield from _begin_volley(fight)
        elif state.heroes:
            yield ev.PlayPassed("warband", fight.scenario.loremaster)
    elif not fight.heroes or not fight.foes:
        yield from _finish(fight)
    elif state.phase == "engage":
        yield from engagement.engage_forced(fight)
        if (side := engagement.chooser(fight)) is None:
            yield from _begin_heroes(fight)
        elif side != state.side:
            yield ev.PlayPassed("engage", side)
    elif state.phase in ("stances", "knockback") or actors(fight):
        return
    elif state.phase == "volley":
        yield from _end_shooting(fight)
    elif state.phase == "heroes":
        yield from _begin_foes(fight)
    elif state.turn < fight.scenario.rounds:
        yield from _begin_round(fight)
    else:
        yield from (ev.Fled(hero.id) for hero in fight.heroes)
        reason = "The fight dragged on until more foes came, and the heroes had to fall back."
        yield from _finish(fight, reason)


def _places(fight: Fight, foe: str) -> list[int]:
    """Where a foe's attack may come in the order. One whose hero is gone has none."""
    if fight.footing(foe).stands_back:
        return [LAST]
    places = [place_of(fight, foe, hero) for hero in fight.opponents(foe)]
    return [place for place in places if place >= fight.state.reached] or places


def _first_to_shoot(fight: Fight) -> str:
    return fight.scenario.sides[fight.state.foes_shoot_first].id


def _begin_volley(fight: Fight) -> Iterator[Event]:
    if fight.state.volleys:
        yield from _begin_shooting(fight, _first_to_shoot(fight))
    else:
        yield from _begin_round(fight)


def _begin_shooting(fight: Fight, side: str) -> Iterator[Event]:
    yield ev.PlayPassed("volley", side)
    fighters = fight.heroes if side == fight.scenario.players else fight.foes
    yield from _give_actions(fight, {fighter.id: 1 for fighter in fighters if fighter.bow})


def _end_shooting(fight: Fight) -> Iterator[Event]:
    if (side := fight.state.side) == _first_to_shoot(fight):
        yield from _begin_shooting(fight, fight.scenario.enemy(side))
    else:
        yield ev.VolleyEnded()
        yield from _begin_volley(fight)


def _begin_round(fight: Fight) -> Iterator[Event]:
    spent = tuple(foe.id for foe in fight.foes if not foe.hate)
    yield ev.RoundBegan(fight.state.turn + 1, len(fight.foes) > len(fight.heroes), spent)
    yield ev.PlayPassed("stances", fight.scenario.players)
    yield from stances.leave_rearward(fight)


def _begin_heroes(fight: Fight) -> Iterator[Event]:
    yield ev.PlayPassed("heroes", fight.scenario.players)
    yield from _give_actions(fight, {hero.id: 1 for hero in fight.heroes})


def _begin_foes(fight: Fight) -> Iterator[Event]:
    if fight.state.is_afraid:
        yield ev.FearPassed()
    yield ev.PlayPassed("foes", fight.scenario.loremaster)
    yield from _give_actions(fight, {foe.id: foe.might for foe in fight.foes})


def _give_actions(fight: Fight, actions: dict[str, int]) -> Iterator[Event]:
    """Give fighters their actions. A hero who gave ground goes without."""
    reeling = [id for id in actions if fight.footing(id).is_reeling]
    yield from map(ev.ActionLost, reeling)
    yield ev.ActionsGiven({id: count for id, count in actions.items() if id not in reeling})
    yield from advance(fight)


def _finish(fight: Fight, reason: str = "") -> Iterator[Event]:
    """A side with nobody still fighting is beaten. Winners tend their dying, and losers leave theirs."""
    scenario, heroes = fight.scenario, fight.state.heroes
    if not fight.heroes:
        yield from [ev.Fell(id, "lost") for id, hero in heroes.items() if hero.fate in ("down", "dying")]
        fled = sum(hero.fate == "fled" for hero in heroes.values())
        driven_off = f"The heroes were driven off: {fled} of {len(heroes)} got away."
        told = driven_off if fled else "No hero is left standing."
        yield Ended(Outcome(scenario.loremaster, "narrow" if fled else "decisive", reason or told))
    elif not wounds.dying(fight):
        degree = "decisive" if len(fight.heroes) == len(heroes) else "narrow"
        told = f"The foes are beaten, with {len(fight.heroes)} of {len(heroes)} heroes still in the fight."
        yield Ended(Outcome(scenario.players, degree, told))
    elif fight.state.phase != "tend":
        yield ev.ActionsGiven({})
        yield ev.PlayPassed("tend", scenario.players)
