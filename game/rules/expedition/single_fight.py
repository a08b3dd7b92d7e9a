"""One fight at a place of an expedition's map, between forces that a player chooses."""

from msgspec.structs import replace

from game.rules.expedition import map_fights, stance_fights
from game.rules.expedition.position import Contact, Expedition, ExpeditionState, First, Party, Sighting
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Record
from game.rules.skirmish.battlefields import POOL, Battlefield, Way
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.stances.scenario import MOST_FOES, MOST_HEROES, StanceScenario

MOST_LARGE = 3  # of a kind


class SingleFight(Record, frozen=True, kw_only=True):
    place: str
    heroes: tuple[str, ...]
    foes: tuple[str, ...]  # a kind for each
    ways: tuple[Way, Way] = ("west", "east")  # by which the heroes come, and the foes
    first: First = "both"


def battlefield_of(scenario: ExpeditionScenario, place: str) -> Battlefield:
    field = scenario.battlefield(scenario.main_hex(place))
    assert field
    return field


def most_of(scenario: ExpeditionScenario, place: str, foe: str) -> int:
    """How many foes of a kind may fight at a place."""
    if scenario.figures[foe].is_aquatic and not battlefield_of(scenario, place).has_area(POOL):
        return 0
    is_unique = any(kind.is_unique and kind.foes == (foe,) for kind in scenario.kinds.values())
    return 1 if is_unique else MOST_LARGE if scenario.figures[foe].is_large else MOST_FOES


def fault(scenario: ExpeditionScenario, fight: SingleFight) -> str | None:
    """What keeps it from being fought."""
    if not 1 <= len(fight.heroes) <= MOST_HEROES:
        return f"A company has 1 to {MOST_HEROES} heroes."
    if not 1 <= len(fight.foes) <= MOST_FOES:
        return f"A fight holds 1 to {MOST_FOES} foes."
    for foe in dict.fromkeys(fight.foes):
        name, most = scenario.foes[foe].name, most_of(scenario, fight.place, foe)
        if fight.foes.count(foe) > most:
            return f"{name}: {most} at most." if most else f"{name} rises only where there is a pool."
    ways = battlefield_of(scenario, fight.place).ways
    return next((f"This place has no {way} way." for way in fight.ways if way not in ways), None)


def on_map(scenario: ExpeditionScenario, fight: SingleFight) -> SkirmishScenario:
    skirmish = map_fights.skirmish_scenario(_contact(scenario, fight))
    return replace(skirmish, id=f"{scenario.id}-fight", title=fight.place)


def on_diagram(scenario: ExpeditionScenario, fight: SingleFight) -> StanceScenario:
    episode = stance_fights.stance_scenario(_contact(scenario, fight))
    heroes, foes = episode.sides
    return replace(
        episode,
        sides=(replace(heroes, orders=f"Beat every foe within {episode.rounds} rounds."), foes),
        board=battlefield_of(scenario, fight.place).board,  # to picture its saves
        title=fight.place,
        briefing=scenario.site[fight.place].text,
        is_episode=False,
    )


def _contact(scenario: ExpeditionScenario, fight: SingleFight) -> Expedition:
    """An expedition in which these heroes, fresh and with torches, have just met these foes."""
    heroes, hex = tuple(scenario.roster[id] for id in fight.heroes), scenario.main_hex(fight.place)
    band = Sighting(next(iter(scenario.kinds)), fight.foes, hex, 1)
    state = ExpeditionState(
        drums=0,
        party=Party(hex=hex, light=scenario.light, heroes=heroes),
        contact=Contact(hex=hex, bands=(band,), first=fight.first, ways=fight.ways),
    )
    return Expedition(replace(scenario, heroes=heroes, vital=(), battlefields=()), state)
