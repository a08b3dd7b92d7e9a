"""Engagement: who fights whom, and who chooses."""

from collections.abc import Iterator

from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances.fighters import Foe
from game.rules.stances.position import Fight

# The room around a hero, and how much of it a foe takes: three foes, or two large ones.
_ROOM, _BULK, _LARGE_BULK = 6, 2, 3
_HEROES_ON_A_FOE, _HEROES_ON_A_LARGE_FOE = 3, 6


def free_heroes(fight: Fight) -> list[str]:
    engaged = {hero for hero, _ in fight.state.engagements}
    return [hero.id for hero in fight.close_heroes if hero.id not in engaged]


def free_foes(fight: Fight) -> list[str]:
    """Those that are neither engaged nor standing back."""
    engaged = {foe for _, foe in fight.state.engagements}
    return [it.id for it in fight.foes if it.id not in engaged and not fight.footing(it.id).stands_back]


def has_room(fight: Fight, hero: str, *more: str) -> bool:
    """Whether there is room around a hero for its foes, and for some more."""
    foes = (fight.state.foes[id] for id in (*fight.opponents(hero), *more))
    return sum(_LARGE_BULK if it.is_large else _BULK for it in foes) <= _ROOM


def most_heroes(foe: Foe) -> int:
    return _HEROES_ON_A_LARGE_FOE if foe.is_large else _HEROES_ON_A_FOE


def open_foes(fight: Fight) -> list[str]:
    """Those with room for another hero. The cap lifts when every foe is full."""
    foes = fight.foes
    roomy = [foe for foe in foes if len(fight.opponents(foe.id)) < most_heroes(foe)]
    return [foe.id for foe in roomy or foes]


def chooser(fight: Fight) -> str | None:
    """The side that makes the next engagement, or None when all are made."""
    scenario = fight.scenario
    if free_heroes(fight):
        return scenario.loremaster if fight.state.is_outnumbered else scenario.players
    return scenario.loremaster if free_foes(fight) else None


def pairings(fight: Fight) -> list[tuple[str, str]]:
    """The heroes and foes that may be set against each other next. Every close hero gets a foe first."""
    foes = free_foes(fight)
    if heroes := free_heroes(fight):
        return [(hero, foe) for foe in foes or open_foes(fight) for hero in heroes]
    return [(it.id, foe) for foe in foes for it in fight.close_heroes if has_room(fight, it.id, foe)]


def may_stand_back(fight: Fight) -> list[str]:
    return [] if free_heroes(fight) else free_foes(fight)


def pairing_fault(fight: Fight, hero: str, foe: str) -> str | None:
    if (hero, foe) in pairings(fight):
        return None
    if fight.stance(hero) == "rearward":
        return "A Rearward hero cannot be engaged."
    if not (heroes := free_heroes(fight)):
        if foe in free_foes(fight):
            return "There is room for only three foes on a hero, or two large ones."
        return f"{fight[foe].name} has its place for this round."
    if hero not in heroes:
        return "Every hero in a close stance must have a foe before any has a second."
    if free_foes(fight):
        return "Heroes share a foe only when none is left unengaged."
    return "There is room for only three heroes on a foe, or six on a large one."


def settle(fight: Fight) -> Iterator[Event]:
    """Make the engagements that leave nothing to choose."""
    while (heroes := free_heroes(fight)) and _is_all_one(fight, len(heroes)):
        yield ev.Engaged(*pairings(fight)[0])
    if foes := may_stand_back(fight):
        with_room = {foe for _, foe in pairings(fight)}
        yield from (ev.StoodBack(foe) for foe in foes if foe not in with_room)


def fall_in(fight: Fight) -> Iterator[Event]:
    """The deciding side's engagements, made plainly: the great first, spread evenly, and archers back."""
    side, foes = fight.state.side, fight.state.foes

    def rank(pair: tuple[str, str]) -> tuple[bool, int, int, int]:
        hero, foe = pair
        return is_archer(foes[foe]), len(fight.opponents(foe)), -foes[foe].level, len(fight.opponents(hero))

    while chooser(fight) == side:
        pair = min(pairings(fight), key=rank, default=None)
        if pair and (free_heroes(fight) or not is_archer(foes[pair[1]])):
            yield ev.Engaged(*pair)
        else:
            yield ev.StoodBack(pair[1] if pair else free_foes(fight)[0])


def is_archer(foe: Foe) -> bool:
    return foe.bow is not None and foe.bow_rank > foe.rank


def slices(fight: Fight) -> list[tuple[list[str], list[str]]]:
    """The heroes and the foes of each separate combat. Heroes who share a foe share a slice."""
    found: list[tuple[list[str], list[str]]] = []
    for first in fight.heroes:
        if any(first.id in heroes for heroes, _ in found):
            continue
        joined = [first.id]
        for id in joined:
            joined += [other for other in fight.opponents(id) if other not in joined]
        heroes = [id for id in fight.state.heroes if id in joined]
        found.append((heroes, [id for id in joined if id not in heroes]))
    return found


def _is_all_one(fight: Fight, heroes: int) -> bool:
    """Whether the foes on offer are alike, and enough that no hero has to share while another does not."""
    free = free_foes(fight)
    foes = [fight.state.foes[id] for id in free or open_foes(fight)]
    looks = {(it.kind, it.endurance, it.hate, it.wounds, *fight.opponents(it.id)) for it in foes}
    return len(looks) == 1 and (len(free) >= heroes or not free or len(fight.foes) == 1)
