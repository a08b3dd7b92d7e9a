"""Engagement: who fights whom, and who chooses."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.refusals import Reason, RuleId
from game.rules.rule_set import Event
from game.rules.stances import events as ev
from game.rules.stances.actions import Engage, StandBack
from game.rules.stances.fighters import Foe
from game.rules.stances.position import Fight
from game.rules.stances.stances import REARWARD

ENGAGEMENT = RuleId("stance-engagement")
STANDING_BACK = RuleId("stance-standing-back")
CROWDING = RuleId("stance-crowding")
# The room around a hero, and how much of it a foe takes: three foes, or two large ones.
_ROOM, _BULK, _LARGE_BULK = 6, 2, 3
_MOST_HEROES = {False: 3, True: 6}  # on one foe, by whether it is large


def free_heroes(fight: Fight) -> list[str]:
    engaged = {hero for hero, _ in fight.state.engagements}
    return [hero.id for hero in fight.close_heroes if hero.id not in engaged]


def free_foes(fight: Fight) -> list[str]:
    """Those that are neither engaged nor standing back."""
    engaged = {foe for _, foe in fight.state.engagements}
    return [foe.id for foe in fight.foes if foe.id not in engaged and not fight.footing(foe.id).stands_back]


def has_room(fight: Fight, hero: str, *more: str) -> bool:
    """Whether there is room around a hero for its foes, and for some more."""
    foes = (fight.state.foes[id] for id in (*fight.opponents(hero), *more))
    return sum(_LARGE_BULK if foe.is_large else _BULK for foe in foes) <= _ROOM


def open_foes(fight: Fight) -> list[str]:
    """Those with room for another hero. The cap lifts when every foe is full."""
    foes = fight.foes
    roomy = [foe for foe in foes if len(fight.opponents(foe.id)) < _MOST_HEROES[foe.is_large]]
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
    return [(hero.id, foe) for foe in foes for hero in fight.close_heroes if has_room(fight, hero.id, foe)]


def may_stand_back(fight: Fight) -> list[str]:
    return [] if free_heroes(fight) else free_foes(fight)


def actors(fight: Fight) -> list[str]:
    return [pair[fight.scenario.seat(fight.state.side)] for pair in pairings(fight)]


def candidates(fight: Fight, id: str) -> list[Engage]:
    return [Engage(id, foe if hero == id else hero) for hero, foe in pairings(fight) if id in (hero, foe)]


def fault(fight: Fight, action: Engage) -> Reason | None:
    if not fight.is_enemy(action.fighter, action.target):
        return Reason("Only an enemy who is still fighting can be engaged.", ENGAGEMENT)
    hero, foe = _hero_and_foe(fight, action)
    if (hero, foe) in pairings(fight):
        return None
    if fight.stance(hero) == "rearward":
        return Reason("A Rearward hero cannot be engaged.", REARWARD)
    if not (heroes := free_heroes(fight)):
        if foe in free_foes(fight):
            return Reason("There is room for only three foes on a hero, or two large ones.", CROWDING)
        return Reason(f"{fight[foe].name} has its place for this round.", STANDING_BACK)
    if hero not in heroes:
        return Reason("Every hero in a close stance must have a foe before any has a second.", ENGAGEMENT)
    if free_foes(fight):
        return Reason("Heroes share a foe only when none is left unengaged.", ENGAGEMENT)
    return Reason("There is room for only three heroes on a foe, or six on a large one.", CROWDING)


def resolve(fight: Fight, action: Engage, _: Dice) -> Iterator[Event]:
    yield ev.Engaged(*_hero_and_foe(fight, action))


def stand_back_fault(fight: Fight, action: StandBack) -> Reason | None:
    words = "Only an unengaged foe can stand back, once every hero in a close stance has a foe."
    return None if action.fighter in may_stand_back(fight) else Reason(words, STANDING_BACK)


def stand_back(_: Fight, action: StandBack, _dice: Dice) -> Iterator[Event]:
    yield ev.StoodBack(action.fighter)


def engage_forced(fight: Fight) -> Iterator[Event]:
    """Make the engagements that leave nothing to choose."""
    while (heroes := free_heroes(fight)) and _are_foes_alike(fight, len(heroes)):
        yield ev.Engaged(*pairings(fight)[0])
    if foes := may_stand_back(fight):
        with_room = {foe for _, foe in pairings(fight)}
        yield from (ev.StoodBack(foe) for foe in foes if foe not in with_room)


def engage_by_default(fight: Fight) -> Iterator[Event]:
    """Make the deciding side's engagements: highest level first, spread evenly, and archers back."""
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


def _hero_and_foe(fight: Fight, action: Engage) -> tuple[str, str]:
    is_hero = action.fighter in fight.state.heroes
    return (action.fighter, action.target) if is_hero else (action.target, action.fighter)


def _are_foes_alike(fight: Fight, heroes: int) -> bool:
    """Whether the available foes are alike, and enough that no hero has to share while another does not."""
    free = free_foes(fight)
    foes = [fight.state.foes[id] for id in free or open_foes(fight)]
    looks = {(foe.kind, foe.endurance, foe.hate, foe.wounds, *fight.opponents(foe.id)) for foe in foes}
    return len(looks) == 1 and (len(free) >= heroes or not free or len(fight.foes) == 1)
