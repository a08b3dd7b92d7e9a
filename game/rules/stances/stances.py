"""Stances: what each does to attacks, and who may go Rearward."""

from collections.abc import Iterator

from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances.position import STANCES, Fight, Stance
from game.rules.stances.rolls import Modifier


def own_modifiers(fight: Fight, hero: str) -> Iterator[Modifier]:
    """What a hero's stance, and a rally of that stance, do to the hero's attack."""
    stance = fight.stance(hero)
    if stance == "forward":
        yield Modifier("Forward", 1)
    elif stance == "defensive" and (count := len(fight.opponents(hero))):
        yield Modifier(f"Defensive against {count}", -count)
    if STANCES.index(stance) < fight.state.rally:
        yield Modifier("Rallied", 1)


def target_modifiers(stance: Stance) -> Iterator[Modifier]:
    """What a hero's stance does to a close attack on the hero."""
    if stance == "forward":
        yield Modifier("Target is Forward", 1)
    elif stance == "defensive":
        yield Modifier("Target is Defensive", -1)


def rearward_places(fight: Fight) -> int:
    """Two heroes in close stances for each, while the foes number no more than twice the heroes."""
    heroes = len(fight.heroes)
    return heroes // 3 if len(fight.foes) <= 2 * heroes else 0


def rearward(fight: Fight) -> list[str]:
    return [hero.id for hero in fight.heroes if fight.stance(hero.id) == "rearward"]


def stance_fault(fight: Fight, hero: str, stance: Stance) -> str | None:
    footing, name = fight.footing(hero), fight[hero].name
    if stance not in STANCES:
        return f"There is no stance called {stance!r}."
    if stance == footing.stance:
        return f"{name} is in that stance already."
    if footing.held_by:
        return f"{name} is seized, and cannot change stance before landing a blow on the holder."
    if stance == "rearward" and len(rearward(fight)) >= rearward_places(fight):
        if len(fight.foes) > 2 * len(fight.heroes):
            return "Nobody may go Rearward while the foes number more than twice the heroes."
        return "Each Rearward hero needs two others in close stances."
    return None


def close_ranks(fight: Fight) -> Iterator[Event]:
    """Stances last from round to round, but those who may no longer stay Rearward come up to Open."""
    for hero in rearward(fight)[rearward_places(fight) :]:
        yield ev.StanceTaken(hero, "open")
