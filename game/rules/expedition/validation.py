"""Checks a loaded scenario and state, so that an impossible file is refused before play."""

from collections.abc import Collection, Iterable, Iterator

from game.rules.expedition.contact import battlefield
from game.rules.expedition.discovery import MOST_FALLS
from game.rules.expedition.encounters import HAZARD_DIE, MOST_CHOICES
from game.rules.expedition.places import Encounter
from game.rules.expedition.position import Expedition, ExpeditionState, Horde, Party
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.hexes import Hex
from game.rules.skirmish import battlefields
from game.rules.skirmish.battlefields import Group, fight_on
from game.rules.skirmish.figure_design import build_figure, kit_faults
from game.rules.skirmish.nesting import InnerSkirmish
from game.rules.skirmish.rules import SkirmishRules
from game.rules.stances.fighters import Hero
from game.rules.stances.nesting import InnerStanceFight
from game.rules.stances.rules import StanceRules
from game.rules.stances.scenario import MOST_FOES, NO_BOARD, StanceScenario

MOST_WATCHES = 200
MOST_MOVE = 12


def faults(scenario: ExpeditionScenario, state: ExpeditionState) -> Iterator[str]:
    """What is impossible about a position. Later checks rely on the earlier, so take only the first."""
    if "is_checked" not in vars(scenario):  # it never changes, and has a trial fight for each foe and map
        yield from _map_faults(scenario)
        yield from _force_faults(scenario)
        vars(scenario)["is_checked"] = True
    if state.party is None or state.horde is None:
        yield "one side's part of it is missing"
        return
    if not 1 <= state.turn <= scenario.watches:
        yield f"it is watch {state.turn} of {scenario.watches}"
    if state.drums < 0:
        yield "the Drums are below nothing"
    yield from _unknown("place", state.claimed, scenario.site)
    if len(set(state.claimed)) < len(state.claimed):
        yield "a place is claimed twice"
    heroes = [*state.fallen, *(hero.id for hero in state.party.heroes)]
    company = state.company or [hero.id for hero in scenario.heroes]
    yield from _unknown("hero", company, scenario.roster)
    if len(set(company)) != len(scenario.heroes) or any(id not in company for id in scenario.vital):
        yield "its company is not one that could be chosen"
    if sorted(heroes) != sorted(company):
        yield "its heroes are not those of its scenario, each once"
    if Expedition(scenario, state).is_broken and not state.outcome:
        yield "it goes on with too few heroes"
    yield from _party_faults(scenario, state.party)
    yield from _fall_faults(scenario, state.party, state.horde)
    yield from _horde_faults(scenario, state.horde)
    yield from _off_ground(scenario, "a noise", [state.noise.hex] if state.noise else [])
    watches = [trace.watch for trace in (*state.horde.trail, state.noise) if trace]
    watches += [seen.watch for seen in state.party.sightings]
    if not all(0 <= watch <= state.turn for watch in watches):
        yield "something was seen or heard in a watch that has not been"
    yield from _contact_faults(scenario, state, state.party, state.horde)


def _unknown(what: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    return (f"there is no {what} called {name!r}" for name in names if name not in known)


def _off_ground(scenario: ExpeditionScenario, what: str, hexes: Iterable[Hex]) -> Iterator[str]:
    name = scenario.board.name
    return (f"{what} is at {name(hex)}, where nobody can walk" for hex in hexes if hex not in scenario.ground)


def _map_faults(scenario: ExpeditionScenario) -> Iterator[str]:
    areas = [*scenario.site, *scenario.lairs, *filter(None, [scenario.exit])]
    yield from _unknown(
        "area on the map", (*areas, *scenario.shut), [area.name for area in scenario.board.areas]
    )
    yield from (f"nobody can walk in {area!r}" for area in areas if not scenario.hexes_of(area))
    yield from _off_ground(scenario, "the start", [scenario.start])
    reached = scenario.ground.within(scenario.start)
    if scenario.exit and (scenario.start in scenario.exits or reached.keys().isdisjoint(scenario.exits)):
        yield f"no way leads from the start to {scenario.exit!r}"
    worth = sum(site.worth for site in scenario.sites if scenario.main_hex(site.name) in reached)
    if not scenario.exit and not 1 <= scenario.goal <= worth:
        yield f"the goal is {scenario.goal}, and the places within reach are worth {worth}"
    if scenario.watches > MOST_WATCHES:
        yield f"it has more than {MOST_WATCHES} watches"
    if len(scenario.hazards) > HAZARD_DIE:
        yield f"it has more than {HAZARD_DIE} hazards"
    encounters = (
        encounter for site in scenario.sites for encounter in (site.enter, site.search, *site.finds)
    )
    yield from _encounter_faults(
        scenario, (*scenario.hazards, *scenario.encounters, *filter(None, encounters))
    )
    if not 0 <= scenario.falls <= MOST_FALLS:
        yield f"it has not 0 to {MOST_FALLS} fallen passages"
    yield from _unknown(
        "battlefield", (name for names in scenario.passages.values() for name in names), scenario.maps
    )
    for field in scenario.maps.values():
        if fault := battlefields.fault(field):
            yield f"the battlefield {field.id!r} {fault.partition('. ')[0]}"


def _encounter_faults(scenario: ExpeditionScenario, encounters: Iterable[Encounter]) -> Iterator[str]:
    for encounter in encounters:
        first = encounter.options[0]
        if first.needs or first.hero not in ("", encounter.hero) or len(encounter.options) > MOST_CHOICES:
            yield f"“{encounter.title}” has too many choices, or a first that is not always open"
        for choice in encounter.options:
            yield from _unknown("hero", filter(None, [choice.hero]), scenario.roster)
            for effect in (choice.gain, choice.loss):
                treasures = filter(None, [effect.treasure, effect.uses_up, choice.needs])
                yield from _unknown("treasure", treasures, scenario.treasures)
                yield from _unknown("place", filter(None, [effect.decoy]), scenario.site)


def _fall_faults(scenario: ExpeditionScenario, party: Party, horde: Horde) -> Iterator[str]:
    yield from _off_ground(scenario, "a fall", horde.falls)
    if len(horde.falls) > scenario.falls or any(hex not in horde.falls for hex in party.falls):
        yield "a passage has fallen that was never dealt"
    landmarks = (*scenario.site_at, *scenario.exits, *map(scenario.main_hex, scenario.lairs))
    pieces = [party.hex, *(band.hex for band in horde.bands), *(seen.hex for seen in party.sightings)]
    if any(hex in horde.falls for hex in (*landmarks, *pieces, *(trace.hex for trace in horde.trail))):
        yield "something is under a fallen roof"


def _force_faults(scenario: ExpeditionScenario) -> Iterator[str]:
    if not scenario.heroes or not scenario.kinds:
        yield "it needs both heroes and warbands"
    for kind in scenario.kinds.values():
        yield from _band_faults(scenario, kind.foes)
        if not 0 <= kind.move <= MOST_MOVE or kind.cost < 0:
            yield f"{kind.name} has an impossible move or cost"
    if any(foe.kind != id for id, foe in scenario.foes.items()):
        yield "a foe is listed under another's kind"
    yield from _hero_faults(scenario, scenario.heroes)
    for hero in scenario.candidates:
        yield from _hero_faults(scenario, (hero,))
    yield from _unknown("treasure", (*scenario.stores, *scenario.gear), scenario.treasures)
    if scenario.maps:
        yield from _arms_faults(scenario)
    yield from _unknown("place", (field.place for field in scenario.battlefields), scenario.site)
    for template in (field.template for field in scenario.battlefields):
        SkirmishRules().restore(template, SkirmishRules().opening(template).state)
        if not template.sides[0].exit or len({figure.side for figure in template.figures}) < 2:
            yield f"“{template.title}” needs two sides, and a way out for the first"
        for design in scenario.figures.values():
            yield from (fault.removesuffix(".") for fault in kit_faults(design, template.armoury))


def _arms_faults(scenario: ExpeditionScenario) -> Iterator[str]:
    """The skirmish rules check the arms and doors, in trial fights."""
    if not (arms := scenario.arms):
        yield "it has battlefields, and no arms to fight with on them"
        return
    for design in scenario.figures.values():
        yield from (fault.removesuffix(".") for fault in kit_faults(design, arms.armoury))
    yield from (fault.removesuffix(".") for fault in kit_faults(arms.creature, arms.armoury))
    ours, theirs = (
        [build_figure(arms.creature, arms.armoury, side.id, side.id, scenario.start)]
        for side in scenario.sides
    )
    for field in (field for n, field in enumerate(scenario.maps.values()) if field.doorways or not n):
        fight = fight_on(field, arms, scenario.sides, Group(ours, "west"), [Group(theirs, "east")], 1)
        SkirmishRules().restore(fight, SkirmishRules().opening(fight).state)


def _band_faults(scenario: ExpeditionScenario, foes: tuple[str, ...]) -> Iterator[str]:
    yield from _unknown("foe", foes, scenario.foes)
    if not 1 <= len(foes) <= MOST_FOES:
        yield f"a warband has 1 to {MOST_FOES} foes"


def _hero_faults(scenario: ExpeditionScenario, heroes: tuple[Hero, ...]) -> Iterator[str]:
    """The stance rules check the numbers, in a trial fight against each kind of foe."""
    for hero in heroes:
        if not hero.is_fighting or not 1 <= hero.endurance <= hero.max_endurance or hero.wounds not in (0, 1):
            yield f"{hero.name} is in no state to walk"
    for foe in scenario.foes.values() if heroes else ():
        fight = StanceScenario(
            id="", title="", sides=scenario.sides, board=NO_BOARD, heroes=heroes, foes=(foe,)
        )
        StanceRules().restore(fight, StanceRules().opening(fight).state)


def _party_faults(scenario: ExpeditionScenario, party: Party) -> Iterator[str]:
    heroes = scenario.roster
    yield from _off_ground(scenario, "the Company", [party.hex, party.came_from or party.hex])
    yield from _unknown("thing in the stores", party.gear or (), scenario.stores)
    for place, number in party.discovered:
        if place not in scenario.site or number not in range(len(scenario.site[place].finds)):
            yield f"there is no find {number} at {place!r}"
    if party.light < 0:
        yield "the light is below nothing"
    yield from _hero_faults(scenario, party.heroes)
    yield from _unknown("place", (*party.visited, *party.searched, *party.camped), scenario.site)
    yield from _unknown("treasure", (find.treasure for find in party.finds), scenario.treasures)
    yield from _unknown("hero", (find.bearer for find in party.finds if find.bearer), heroes)
    yield from _unknown("hero", (hero for hero, _ in party.lost), heroes)
    if not all(test.skill or test.choices for test in party.tests):
        yield "a test waits that has no skill"
    yield from _unknown(
        "hero in the Company",
        (test.hero for test in party.tests if test.hero),
        [hero.id for hero in party.heroes],
    )
    yield from _encounter_faults(scenario, party.tests)
    for seen in party.sightings:
        yield from _unknown("kind of warband", [seen.kind], scenario.kinds)
        yield from _band_faults(scenario, seen.foes)
        yield from _off_ground(scenario, "a sighting", [seen.hex])


def _horde_faults(scenario: ExpeditionScenario, horde: Horde) -> Iterator[str]:
    bands = horde.bands
    if not 0 <= horde.coins <= scenario.purse:
        yield f"the Shadow has {horde.coins} coins, and its purse holds {scenario.purse}"
    if len(bands) > min(scenario.most_bands, horde.raised):
        yield "there are too many warbands"
    if len({band.id for band in bands}) < len(bands) or len({band.hex for band in bands}) < len(bands):
        yield "two warbands share an id or a hex"
    yield from _unknown("kind of warband", (*horde.beaten, *(band.kind for band in bands)), scenario.kinds)
    for band in bands:
        yield from _band_faults(scenario, band.foes)
    yield from _off_ground(scenario, "a warband", (band.hex for band in bands))
    yield from _off_ground(scenario, "a trace", (trace.hex for trace in horde.trail))
    if not horde.trail:
        yield "the Shadow has no trail"


def _contact_faults(
    scenario: ExpeditionScenario, state: ExpeditionState, party: Party, horde: Horde
) -> Iterator[str]:
    contact, fight = state.contact, state.scene
    if any(band.hex == party.hex for band in horde.bands):
        yield "a warband shares the Company's hex"
    if horde.quarry not in (None, party.hex):
        yield "the Company is seen where it is not"
    if party.tests and (fight or state.phase == "shadow"):
        yield "a test waits out of its turn"
    if contact:
        real = [(band.kind, band.foes, band.hex) for band in horde.bands]
        met = [(band.kind, band.foes, band.hex) for band in contact.bands]
        if contact.hex != party.hex or not met or len(set(met) & set(real)) < len(met):
            yield "those in contact are not where it says"
        field = battlefield(Expedition(scenario, state), contact.hex, contact.bands)
        if contact.ways and not (
            field and len(contact.ways) == len(met) + 1 and {*contact.ways} <= {*field.ways}
        ):
            yield "those in contact came by ways that their battlefield lacks"
    if fight and not contact:
        yield "there is a fight without a contact"
    if fight and [side.id for side in fight.scenario.sides] != [side.id for side in scenario.sides]:
        yield "the fight is not between this expedition's sides"
    fighting = [hero.id for hero in fight.scenario.heroes] if isinstance(fight, InnerStanceFight) else []
    if isinstance(fight, InnerSkirmish):
        fighting = [figure.id for figure in fight.scenario.figures if figure.side == scenario.company]
    if fight and fighting != [hero.id for hero in party.heroes]:
        yield "the heroes in the fight are not the Company"
