"""The special action of each stance."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.dice import Dice
from game.rules.odds import Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances import foe_abilities
from game.rules.stances.actions import IntimidateFoes, PrepareShot, ProtectCompanion, RallyComrades
from game.rules.stances.fighters import Foe, Skill
from game.rules.stances.position import Fight, Stance
from game.rules.stances.rolls import HOPE, PendingRoll, odds_of, roll, skill_test

SPECIAL = RuleId("stance-special-actions")
RALLY = RuleId("stance-rally")
PROTECTION = RuleId("stance-protect")
PREPARED_SHOT = RuleId("stance-prepare-shot")
SpecialAction = IntimidateFoes | RallyComrades | ProtectCompanion | PrepareShot
# The degree of success that reaches every foe, or every close stance.
_FULL = 3


class SpecialActionRow(NamedTuple):
    name: str
    stance: Stance
    skill: Skill
    results: tuple[str, str, str]  # of a success with no icon, with one, and with more


SPECIAL_ACTIONS: dict[type[SpecialAction], SpecialActionRow] = {
    IntimidateFoes: SpecialActionRow(
        "Intimidate Foes",
        "forward",
        "awe",
        ("Foes of Might 1 are Weary this round", "Foes of Might 1 or 2 are Weary", "All foes are Weary"),
    ),
    RallyComrades: SpecialActionRow(
        "Rally Comrades",
        "open",
        "enhearten",
        ("Forward heroes +1d next round", "Forward and Open heroes +1d", "All close heroes +1d"),
    ),
    ProtectCompanion: SpecialActionRow(
        "Protect Companion",
        "defensive",
        "athletics",
        ("The next attack on the companion −1d", "That attack −2d", "That attack −3d, or more"),
    ),
    PrepareShot: SpecialActionRow(
        "Prepare Shot", "rearward", "scan", ("The next shot +1d", "That shot +2d", "That shot +3d, or more")
    ),
}


def of_stance(fight: Fight, hero: str, boost: bool = False) -> list[SpecialAction]:
    """The special actions that a hero's stance gives."""
    match fight.stance(hero):
        case "forward":
            return [IntimidateFoes(hero, boost)]
        case "open":
            return [RallyComrades(hero, boost)]
        case "defensive":
            return [ProtectCompanion(hero, ally.id, boost) for ally in fight.close_heroes if ally.id != hero]
    return [PrepareShot(hero, boost)] if fight[hero].bow else []


def candidates(kind: type[SpecialAction], fight: Fight, hero: str) -> list[SpecialAction]:
    is_allowed = fight.stance(hero) == SPECIAL_ACTIONS[kind].stance
    return of_stance(fight, hero) + of_stance(fight, hero, boost=True) if is_allowed else []


def fault(fight: Fight, action: SpecialAction) -> Reason | None:
    special, id = SPECIAL_ACTIONS[type(action)], action.fighter
    if id in fight.state.foes or fight.stance(id) != special.stance:
        return Reason(f"Only a hero in the {special.stance.capitalize()} stance can {special.name}.", SPECIAL)
    if action in of_stance(fight, id, action.boost):
        return None
    if isinstance(action, PrepareShot):
        return Reason(f"{fight[id].name} has no ranged weapon.", PREPARED_SHOT)
    return Reason("Only another hero, in a close stance, can be protected.", PROTECTION)


def trial(fight: Fight, action: SpecialAction) -> PendingRoll:
    hope = [HOPE] if action.boost else []
    return skill_test(fight.state.heroes[action.fighter], SPECIAL_ACTIONS[type(action)].skill, *hope)


def odds(fight: Fight, action: SpecialAction) -> Odds:
    special, name = SPECIAL_ACTIONS[type(action)], fight[action.fighter].name
    companion = fight[action.target].name if isinstance(action, ProtectCompanion) else None
    title = f"{name} protects {companion}" if companion is not None else f"{name}: {special.name}"
    ends_fear = isinstance(action, RallyComrades) and fight.state.is_afraid
    detail = "Any success ends the fear" if ends_fear else ""
    return odds_of(trial(fight, action), title, "Nothing comes of it", *special.results, detail=detail)


def intimidated(fight: Fight, degree: int) -> list[Foe]:
    """The foes that an intimidation reaches. Its degree is 1 for a success, and 1 more for each icon."""
    return [foe for foe in fight.foes if foe.might <= degree or degree >= _FULL]


def resolve(fight: Fight, action: SpecialAction, dice: Dice) -> Iterator[Event]:
    id, spent, rolled = action.fighter, int(action.boost), roll(trial(fight, action).pool, dice)
    degree = rolled.is_success + rolled.icons
    match action:
        case IntimidateFoes():
            foes = intimidated(fight, degree)
            cowed = tuple(foe.id for foe in foes if foe_abilities.loses_hate(foe))
            weary = tuple(foe.id for foe in foes)
            yield ev.Intimidated(fighter=id, roll=rolled, spent=spent, weary=weary, cowed=cowed)
        case RallyComrades():
            yield ev.Rallied(fighter=id, roll=rolled, spent=spent, stances=min(degree, _FULL))
            if degree and fight.state.is_afraid:
                yield ev.FearPassed()
        case ProtectCompanion(target=target):
            yield ev.Protected(fighter=id, roll=rolled, spent=spent, target=target, dice=degree)
        case PrepareShot():
            yield ev.ShotPrepared(fighter=id, roll=rolled, spent=spent, dice=degree)
