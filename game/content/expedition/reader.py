"""Builds an expedition scenario from its TOML tables, its map and the files that it names."""

from msgspec.structs import asdict, replace

from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.expedition.places import Places, PlacesSchema, build_places, walkable_area
from game.content.expedition.schema import ExpeditionSchema
from game.content.name_matching import choose
from game.content.scenario_source import ScenarioSource
from game.content.schema import from_schema, side_ids
from game.content.skirmish.figure_types import build_design, stock_types
from game.content.stances.fighters import Roster, roster
from game.content.tiled import LoadedMap
from game.rules.board import mid_sentence
from game.rules.expedition.passages import WALKABLE
from game.rules.expedition.places import Site
from game.rules.expedition.scenario import Battlefield, ExpeditionScenario, WarbandKind
from game.rules.hexes import Hex
from game.rules.rule_set import Side
from game.rules.skirmish.figure_design import Design
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.stances.fighters import Hero

# The keys that must be valid before the route to the aim can be checked.
_AIM = ("places", "start", "exit", "goal", "prizes")


def build(
    id: str, schema: ExpeditionSchema, loaded_map: LoadedMap, source: ScenarioSource
) -> ExpeditionScenario:
    board, known, errors = loaded_map.board, roster(schema.roster), ErrorCollector()
    with errors.catch():
        side_ids(*schema.sides)
    known.check(schema.roster, errors)
    # While the file of places is unreadable, the names taken from it cannot be checked.
    unchecked = {name: Site(name=name, text="") for name in (*schema.prizes, *schema.battlefields)}
    places_file = Places((), {}, unchecked)
    with errors.catch("places"), source.errors_in(schema.places):
        places_file = source.read_data(PlacesSchema, schema.places, lambda table: build_places(table, board))
    start, exit, lairs, heroes = Hex(0, 0), "", [], tuple[Hero, ...]()
    with errors.catch("start"):
        places = {place.name: place.hex for place in board.places}
        start = places[choose(schema.start, places, "place on the map")]
        if board.terrain.get(start) not in WALKABLE:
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
    battlefields = _battlefields(schema, places_file, source, errors)
    fighters = [*(hero.id for hero in heroes), *foes]
    # A figure's arms may come from any of the battlefields, so all must have opened.
    is_armed = battlefields and len(battlefields) == len(schema.battlefields)
    figures = _figures(schema, known, fighters, battlefields[0].template, errors) if is_armed else {}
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
        board=board,
        start=start,
        exit=exit,
        heroes=heroes,
        lairs=tuple(dict.fromkeys(lairs)),
        kinds=kinds,
        foes=foes,
        sites=tuple(places_file.sites.values()),
        hazards=places_file.hazards,
        treasures=places_file.treasures,
        battlefields=battlefields,
        figures=figures,
    )
    with errors.catch():
        if has_aim:
            _check_aim(scenario)
    errors.raise_if_any()
    return scenario


def _check_aim(scenario: ExpeditionScenario) -> None:
    reached, exit = scenario.ground.within(scenario.start), scenario.exit
    if scenario.start in scenario.exits:
        raise ContentError(Problem(f"the Company starts in its exit, {exit!r}. Choose another.", ("exit",)))
    if exit and not any(hex in reached for hex in scenario.exits):
        cure = f"Paint one, of any of: {', '.join(sorted(WALKABLE))}."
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


def _battlefields(
    schema: ExpeditionSchema, places_file: Places, source: ScenarioSource, errors: ErrorCollector
) -> tuple[Battlefield, ...]:
    """Each is given the arms of all, so that any figure can fight on any of them."""
    templates: dict[str, SkirmishScenario] = {}
    for place, file in schema.battlefields.items():
        with errors.catch("battlefields", place), source.errors_in(file):
            template = source.scenario(file)
            if not isinstance(template, SkirmishScenario) or not template.sides[0].exit:
                cause = f"{file!r} is not a skirmish whose first side has an exit"
                raise ContentError(f"{cause}. Name one that is.")
            if (name := choose(place, places_file.sites, "place")) in templates:
                raise ContentError(f"{name!r} has two battlefields. Take one out.")
            templates[name] = template
    weapons = {weapon.id: weapon for template in templates.values() for weapon in template.weapons}
    protections = {armour.id: armour for template in templates.values() for armour in template.protections}
    arms = {"weapons": tuple(weapons.values()), "protections": tuple(protections.values())}
    return tuple(Battlefield(place=place, template=replace(templates[place], **arms)) for place in templates)


def _figures(
    schema: ExpeditionSchema,
    known: Roster,
    fighters: list[str],
    template: SkirmishScenario,
    errors: ErrorCollector,
) -> dict[str, Design]:
    """A hero or foe has the figure that `[figures]` gives it, or else the type of its own name, if any."""
    types, figures = stock_types() | schema.types, {}
    chosen = {id: id for id in fighters if id in types}
    for fighter, type in schema.figures.items():
        with errors.catch("figures", fighter):
            id = choose(fighter, (*known.form.heroes, *known.form.foes), "hero or foe")
            chosen[id] = choose(type, types, "figure type")
    for id, type in chosen.items():
        with errors.catch():
            figures[id] = build_design(type, types[type], template.armoury)
    return figures


SCHEMA = ExpeditionSchema
