"""Stances: what each does to attacks, and who may go Rearward."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances.actions import TakeStance
from game.rules.stances.foe_abilities import GRIP
from game.rules.stances.position import STANCES, Fight, Stance
from game.rules.stances.rolls import Modifier
from game.rules.stances.special_actions import RALLY

CHOOSING = RuleId("stance-choosing")
FORWARD = RuleId("stance-forward")
OPEN = RuleId("stance-open")
DEFENSIVE = RuleId("stance-defensive")
REARWARD = RuleId("stance-rearward")
REARWARD_LIMIT = RuleId("stance-rearward-limit")
# What a hero's stance does to a close attack on the hero.
TARGET_MODIFIERS: dict[Stance, Modifier] = {
    "forward": Modifier("Target is Forward", FORWARD, 1),
    "defensive": Modifier("Target is Defensive", DEFENSIVE, -1),
}


def own_modifiers(fight: Fight, hero: str) -> Iterator[Modifier]:
    """What a hero's stance, and a rally of that stance, do to the hero's attack."""
    stance = fight.stance(hero)
    if stance == "forward":
        yield Modifier("Forward", FORWARD, 1)
    elif stance == "defensive" and (count := len(fight.opponents(hero))):
        yield Modifier(f"Defensive against {count}", DEFENSIVE, -count)
    if STANCES.index(stance) < fight.state.rally:
        yield Modifier("Rallied", RALLY, 1)


def rearward_places(fight: Fight) -> int:
    """Two heroes in close stances for each, while the foes number no more than twice the heroes."""
    heroes = len(fight.heroes)
    return heroes // 3 if len(fight.foes) <= 2 * heroes else 0


def rearward(fight: Fight) -> list[str]:
    return [hero.id for hero in fight.heroes if fight.stance(hero.id) == "rearward"]


def actors(fight: Fight) -> list[str]:
    return [hero.id for hero in fight.heroes if not fight.footing(hero.id).held_by]


def candidates(_: Fight, hero: str) -> list[TakeStance]:
    return [TakeStance(hero, stance) for stance in STANCES]


def fault(fight: Fight, action: TakeStance) -> Reason | None:
    footing, name, stance = fight.footing(action.fighter), fight[action.fighter].name, action.stance
    if stance not in STANCES:
        return Reason(f"There is no stance called {stance!r}.", CHOOSING)
    if stance == footing.stance:
        return Reason(f"{name} is in that stance already.", CHOOSING)
    if footing.held_by:
        words = f"{name} is seized, and cannot change stance before landing a blow on the holder."
        return Reason(words, GRIP)
    if stance != "rearward" or len(rearward(fight)) < rearward_places(fight):
        return None
    if len(fight.foes) > 2 * len(fight.heroes):
        words = "Nobody may go Rearward while the foes number more than twice the heroes."
        return Reason(words, REARWARD_LIMIT)
    return Reason("Each Rearward hero needs two others in close stances.", REARWARD_LIMIT)


def resolve(_: Fight, action: TakeStance, _dice: Dice) -> Iterator[Event]:
    yield ev.StanceTaken(action.fighter, action.stance)


def leave_rearward(fight: Fight) -> Iterator[Event]:
    """Stances last from round to round, but those who may no longer stay Rearward come up to Open."""
    for hero in rearward(fight)[rearward_places(fight) :]:
        yield ev.StanceTaken(hero, "open")
