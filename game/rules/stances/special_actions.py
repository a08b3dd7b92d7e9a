"""The special action of each stance."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.rules.cast_abilities import ABILITY_NAMES
from game.rules.dice import Dice
from game.rules.odds import Factor, Odds
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances import hero_abilities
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
    spell: str  # its name for a hero with the Secret Fire
    results: tuple[str, str, str]  # of a success with no icon, with one, and with more


SPECIAL_ACTIONS: dict[type[SpecialAction], SpecialActionRow] = {
    IntimidateFoes: SpecialActionRow(
        "Intimidate Foes",
        "forward",
        "awe",
        "Dazzle",
        ("Foes of Might 1 are Weary this round", "Foes of Might 1 or 2 are Weary", "All foes are Weary"),
    ),
    RallyComrades: SpecialActionRow(
        "Rally Comrades",
        "open",
        "enhearten",
        "Light",
        ("Forward heroes +1d next round", "Forward and Open heroes +1d", "All close heroes +1d"),
    ),
    ProtectCompanion: SpecialActionRow(
        "Protect Companion",
        "defensive",
        "athletics",
        "Blur",
        ("The next attack on the companion −1d", "That attack −2d", "That attack −3d, or more"),
    ),
    PrepareShot: SpecialActionRow(
        "Prepare Shot",
        "rearward",
        "scan",
        "Gather fire",
        ("The next shot +1d", "That shot +2d", "That shot +3d, or more"),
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


def is_spell(fight: Fight, action: SpecialAction) -> bool:
    return hero_abilities.has(fight[action.fighter], "secret-fire")


def degree_of(fight: Fight, action: SpecialAction, icons: int) -> int:
    """The degree of a success: 1, and 1 more for each icon and for being a spell."""
    return 1 + icons + is_spell(fight, action)


def lasts(fight: Fight, action: SpecialAction) -> bool:
    """Whether it is a protection that holds for the whole round."""
    return isinstance(action, ProtectCompanion) and hero_abilities.has(fight[action.fighter], "loyal")


def sounds_horn(fight: Fight, action: SpecialAction) -> bool:
    return isinstance(action, IntimidateFoes) and hero_abilities.has(fight[action.fighter], "horn")


def is_cowed(fight: Fight, action: SpecialAction, foe: Foe) -> bool:
    """Whether a foe that the intimidation reaches loses 1 Hate."""
    return foe.hate > 0 and ("craven" in foe.abilities or sounds_horn(fight, action))


def trial(fight: Fight, action: SpecialAction) -> PendingRoll:
    modifiers = [hero_abilities.modifier("horn", favour=1)] if sounds_horn(fight, action) else []
    skill = "enhearten" if is_spell(fight, action) else SPECIAL_ACTIONS[type(action)].skill
    return skill_test(fight.state.heroes[action.fighter], skill, *modifiers, *[HOPE] * action.boost)


def odds(fight: Fight, action: SpecialAction) -> Odds:
    special, name = SPECIAL_ACTIONS[type(action)], fight[action.fighter].name
    companion = fight[action.target].name if isinstance(action, ProtectCompanion) else None
    title = f"{name} protects {companion}" if companion is not None else f"{name}: {special.name}"
    ends_fear = isinstance(action, RallyComrades) and fight.state.is_afraid
    detail = "Any success ends the fear" if ends_fear else ""
    results = special.results[degree_of(fight, action, 0) - 1 :]
    found = odds_of(trial(fight, action), title, "Nothing comes of it", *results, detail=detail)
    return found._replace(factors=(*found.factors, *_ability_factors(fight, action)))


def _ability_factors(fight: Fight, action: SpecialAction) -> Iterator[Factor]:
    """What the hero's ability would add to a success."""
    rules = hero_abilities.RULES
    if is_spell(fight, action):
        yield Factor(SPECIAL_ACTIONS[type(action)].spell, "counts one more icon", rules["secret-fire"])
    if sounds_horn(fight, action):
        yield Factor(ABILITY_NAMES["horn"], "each loses 1 Hate", rules["horn"])
    if lasts(fight, action):
        yield Factor(ABILITY_NAMES["loyal"], "holds all round", rules["loyal"])
    if isinstance(action, RallyComrades) and (mended := hero_abilities.mending(fight, action.fighter, 1)):
        yield Factor(ABILITY_NAMES["healer"], f"heals {fight[mended.hero].name}", rules["healer"])


def intimidated(fight: Fight, degree: int) -> list[Foe]:
    """The foes that an intimidation of some degree reaches."""
    return [foe for foe in fight.foes if foe.might <= degree or degree >= _FULL]


def resolve(fight: Fight, action: SpecialAction, dice: Dice) -> Iterator[Event]:
    rolled = roll(trial(fight, action).pool, dice)
    degree = degree_of(fight, action, rolled.icons) if rolled.is_success else 0
    helps = tuple(factor.cause for factor in _ability_factors(fight, action))
    shared: dict[str, Any] = {
        "fighter": action.fighter,
        "roll": rolled,
        "spent": int(action.boost),
        "helps": helps,
    }
    match action:
        case IntimidateFoes():
            foes = intimidated(fight, degree)
            cowed = tuple(foe.id for foe in foes if is_cowed(fight, action, foe))
            yield ev.Intimidated(**shared, weary=tuple(foe.id for foe in foes), cowed=cowed)
        case RallyComrades():
            yield ev.Rallied(**shared, stances=min(degree, _FULL))
            if degree and fight.state.is_afraid:
                yield ev.FearPassed()
            if mended := hero_abilities.mending(fight, action.fighter, degree):
                yield mended
        case ProtectCompanion(target=target):
            yield ev.Protected(
                **shared, target=target, dice=degree, lasts=bool(degree) and lasts(fight, action)
            )
        case PrepareShot():
            yield ev.ShotPrepared(**shared, dice=degree)
