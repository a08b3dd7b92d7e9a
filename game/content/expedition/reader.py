"""Builds an expedition scenario from its TOML tables, its map and the files that it names."""

from collections.abc import Collection, Iterable
from functools import partial

from msgspec.structs import asdict, replace

from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.expedition.encounters import DeckSchema, build_encounters
from game.content.expedition.fights import read_fights
from game.content.expedition.places import Places, PlacesSchema, build_places, walkable_area
from game.content.expedition.schema import ExpeditionSchema
from game.content.name_matching import choose
from game.content.scenario_source import ScenarioSource
from game.content.schema import from_schema, side_ids
from game.content.stances.fighters import Roster, roster
from game.content.tiled import LoadedMap
from game.rules.board import Board, mid_sentence
from game.rules.expedition.passages import walkable_terrains
from game.rules.expedition.places import Encounter, Site
from game.rules.expedition.scenario import ExpeditionScenario, WarbandKind
from game.rules.hexes import Hex
from game.rules.rule_set import Side
from game.rules.stances.fighters import Hero

# The keys that must be valid before the route to the aim can be checked.
_AIM = ("places", "start", "exit", "goal", "prizes")


def build(
    id: str, schema: ExpeditionSchema, loaded_map: LoadedMap, source: ScenarioSource
) -> ExpeditionScenario:
    board, known, errors = loaded_map.board, roster(schema.roster, schema.format), ErrorCollector()
    with errors.catch():
        side_ids(*schema.sides)
    known.check(schema.roster, errors)
    # While the file of places is unreadable, the names taken from it cannot be checked.
    unchecked = {name: Site(name=name, text="") for name in (*schema.prizes, *schema.battlefields)}
    places_file, has_places = Places((), {}, unchecked, {}, board), False
    with errors.catch("places"):
        places_file, has_places = _read_places(schema, board, source), True
    start, exit, lairs, heroes = Hex(0, 0), "", [], tuple[Hero, ...]()
    with errors.catch("start"):
        places = {place.name: place.hex for place in board.places}
        start = places[choose(schema.start, places, "place on the map")]
        if board.terrain.get(start) not in walkable_terrains(board):
            raise ContentError(f"nobody can walk at {board.name(start)} on the map. Paint a floor there.")
    with errors.catch("exit"):
        exit = schema.exit and walkable_area(schema.exit, board)
    if bool(schema.exit) == bool(schema.goal):
        errors.add(Problem("needs one aim. Give it either an `exit`, or a `goal` and `[prizes]`.", ("exit",)))
    if schema.coins > schema.purse:
        words = "the purse cannot hold that many coins. Give fewer, or a larger purse."
        errors.add(Problem(words, ("coins",)))
    for number, lair in enumerate(schema.lairs):
        with errors.catch("lairs", number):
            lairs.append(walkable_area(lair, board))
    for place, worth in schema.prizes.items():
        with errors.catch("prizes", place):
            name = choose(place, places_file.sites, "place")
            places_file.sites[name] = replace(places_file.sites[name], worth=worth)
    if schema.goal > (total := sum(schema.prizes.values())):
        words = f"the goal is {schema.goal}, and all the prizes are worth {total}. Lower it, or add [prizes]."
        errors.add(Problem(words, ("goal",)))
    has_aim = not any(problem.at[0] in _AIM for problem in errors.problems)
    with errors.catch():
        heroes = known.company(schema.heroes)
    kinds = _warband_kinds(schema, known, errors)
    foes = {foe: known.foes([foe])[0] for kind in kinds.values() for foe in kind.foes}
    candidates = _candidates(schema, known, heroes, errors)
    ids = [hero.id for hero in (*heroes, *candidates)]
    fights = read_fights(schema, places_file, known, [*ids, *foes], source, errors)
    stores, gear, deck = tuple[str, ...](), tuple[str, ...](), tuple[Encounter, ...]()
    if has_places:
        gear = _each("gear", schema.gear, places_file.treasures, "treasure", errors)
        stores = tuple(
            dict.fromkeys((*gear, *_each("stores", schema.stores, places_file.treasures, "treasure", errors)))
        )
        deck = _read_deck(schema, places_file, known, ids, source, errors)

    aim = f"Reach {mid_sentence(exit)}" if exit else f"Search and claim places worth {schema.goal}"
    tasks = (
        f"{aim} by the end of watch {schema.watches}.",
        "Hunt them down, or hold them up until time runs out.",
    )
    first, second = (
        Side(**asdict(side) | {"orders": side.orders or task})
        for side, task in zip(schema.sides, tasks, strict=True)
    )
    scenario = from_schema(
        ExpeditionScenario,
        schema,
        id=id,
        sides=(first, second),
        board=places_file.board,
        start=start,
        exit=exit,
        heroes=heroes,
        lairs=tuple(dict.fromkeys(lairs)),
        kinds=kinds,
        foes=foes,
        sites=tuple(places_file.sites.values()),
        hazards=() if deck else places_file.hazards,
        treasures=places_file.treasures,
        passages=places_file.passages,
        candidates=candidates,
        vital=_each("vital", schema.vital, [hero.id for hero in heroes], "hero in `heroes`", errors)
        if heroes
        else (),
        stores=stores,
        gear=gear,
        encounters=deck,
        shut=_each("shut", schema.shut, [area.name for area in board.areas], "area on the map", errors),
        **fights._asdict(),
    )
    with errors.catch():
        if has_aim:
            _check_shut(scenario)
            _check_aim(scenario)
    errors.raise_if_any()
    return scenario


def _check_shut(scenario: ExpeditionScenario) -> None:
    closed = [
        name
        for name in (*scenario.site, *scenario.lairs, scenario.exit)
        if name and not scenario.hexes_of(name)
    ]
    if closed or scenario.start not in scenario.ground:
        what = repr(closed[0]) if closed else "the start"
        raise ContentError(Problem(f"this shuts all of {what}. Shut a smaller area.", ("shut",)))


def _check_aim(scenario: ExpeditionScenario) -> None:
    reached, exit = scenario.ground.within(scenario.start), scenario.exit
    if scenario.start in scenario.exits:
        raise ContentError(Problem(f"the Company starts in its exit, {exit!r}. Choose another.", ("exit",)))
    if exit and not any(hex in reached for hex in scenario.exits):
        cure = f"Paint one, of any of: {', '.join(sorted(walkable_terrains(scenario.board)))}."
        raise ContentError(Problem(f"no way leads from the start to {exit!r}. {cure}", ("exit",)))
    worth = sum(site.worth for site in scenario.sites if scenario.main_hex(site.name) in reached)
    if scenario.goal > worth:
        words = f"the goal is {scenario.goal}, and the places within reach are worth {worth}."
        raise ContentError(Problem(f"{words} Lower it, or paint a way to the rest.", ("goal",)))


def _warband_kinds(schema: ExpeditionSchema, known: Roster, errors: ErrorCollector) -> dict[str, WarbandKind]:
    kinds = {}
    for id, warband in schema.warbands.items():
        with errors.catch("warbands", id):
            foes = tuple(foe.kind for foe in known.warband(warband.name, warband.foes))
            kinds[id] = from_schema(WarbandKind, warband, foes=foes)
    return kinds


def _files(names: str | tuple[str, ...]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names


def _read_places(schema: ExpeditionSchema, board: Board, source: ScenarioSource) -> Places:
    places = Places((), {}, {}, {}, board)
    for file in _files(schema.places):
        with source.errors_in(file):
            places = source.read_data(PlacesSchema, file, partial(build_places, earlier=places))
    return places


def _read_deck(
    schema: ExpeditionSchema,
    places: Places,
    known: Roster,
    heroes: list[str],
    source: ScenarioSource,
    errors: ErrorCollector,
) -> tuple[Encounter, ...]:
    """An encounter or a choice is left out if its hero cannot come."""
    deck: dict[str, Encounter] = {}
    for file in _files(schema.encounters):
        with errors.catch("encounters"), source.errors_in(file):
            build = partial(build_encounters, places=places, heroes=known.form.heroes)
            deck |= {one.id: one for one in source.read_data(DeckSchema, file, build)}
    return tuple(
        replace(one, choices=tuple(choice for choice in one.choices if choice.hero in ("", *heroes)))
        for one in deck.values()
        if one.hero in ("", *heroes)
    )


def _candidates(
    schema: ExpeditionSchema, known: Roster, heroes: tuple[Hero, ...], errors: ErrorCollector
) -> tuple[Hero, ...]:
    found = {hero.id: hero for hero in heroes}
    for number, name in enumerate(schema.candidates):
        with errors.catch("candidates", number):
            if (hero := known.hero(name)).id in found:
                raise ContentError(f"{hero.name} is listed twice. Take one out.")
            found[hero.id] = hero
    return tuple(found.values())[len(heroes) :]


def _each(
    key: str, names: Iterable[str], options: Collection[str], what: str, errors: ErrorCollector
) -> tuple[str, ...]:
    """The names under a key, as they are properly spelt, each once."""
    found = []
    for number, name in enumerate(names):
        with errors.catch(key, number):
            found.append(choose(name, options, what))
    return tuple(dict.fromkeys(found))


SCHEMA = ExpeditionSchema
