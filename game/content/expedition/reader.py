"""Expedition scenarios: from the tables of a TOML file to the rules' own objects."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import asdict, replace

from game.content.errors import ContentError, ErrorCollector, Problem
from game.content.expedition.places import Lore, LoreSchema, build_lore, walkable_area
from game.content.scenario_source import ScenarioSource
from game.content.schema import FEW, ScenarioSchema, Schema, SideSchema, Text, Turn, choose, side_ids
from game.content.skirmish.reader import TypeSchema, design, stock_types
from game.content.stances.fighters import Numbers, Roster, RosterSchema, roster
from game.content.tiled import LoadedMap
from game.rules.board import mid_sentence
from game.rules.expedition.passages import WALKABLE
from game.rules.expedition.places import Site
from game.rules.expedition.scenario import Battlefield, ExpeditionScenario, WarbandKind
from game.rules.expedition.validation import MOST_MOVE
from game.rules.hexes import Hex
from game.rules.rule_set import Side
from game.rules.skirmish.figure_design import Design
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.stances.fighters import Hero
from game.rules.stances.scenario import MOST_HEROES

Amount = Annotated[int, Meta(ge=0, le=1000)]
Worth = Annotated[int, Meta(ge=1, le=100)]
# The keys that must be sound before the way to the aim can be judged.
_AIM = ("places", "start", "exit", "goal", "prizes")


class WarbandSchema(Schema, kw_only=True):
    name: Text
    emblem: str = "orc"
    foes: Annotated[Numbers, Meta(min_length=1)]
    cost: Amount
    move: Annotated[int, Meta(ge=0, le=MOST_MOVE)] = 3
    earshot: Amount = 6
    wakes_at: Amount = 0
    unique: bool = False
    shy: bool = False
    aquatic: bool = False


class ExpeditionSchema(ScenarioSchema, kw_only=True):
    places: str
    watches: Turn
    start: Text
    exit: str = ""
    goal: Amount = 0
    prizes: Annotated[dict[str, Worth], FEW] = field(default_factory=dict)
    light: Amount
    drums: Amount = 0
    heroes: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_HEROES)]
    sides: tuple[SideSchema, SideSchema]

    coins: Amount = 0
    purse: Amount
    most_bands: Annotated[int, Meta(ge=1, le=12)] = 4
    alarms: Annotated[tuple[Amount, ...], FEW] = ()
    lairs: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=50)]
    warbands: Annotated[dict[Text, WarbandSchema], Meta(min_length=1, max_length=12)]
    roster: RosterSchema = field(default_factory=RosterSchema)

    battlefields: Annotated[dict[str, str], Meta(max_length=8)] = field(default_factory=dict)
    figures: Annotated[dict[str, str], FEW] = field(default_factory=dict)
    types: Annotated[dict[Text, TypeSchema], FEW] = field(default_factory=dict)


def build(id: str, form: ExpeditionSchema, land: LoadedMap, source: ScenarioSource) -> ExpeditionScenario:
    board, known, slips = land.board, roster(form.roster), ErrorCollector()
    with slips.at():
        side_ids(*form.sides)
    known.check(form.roster, slips)
    # While the file of places is unreadable, the names taken from it cannot be judged.
    lore = Lore((), {}, {name: Site(name=name, text="") for name in (*form.prizes, *form.battlefields)})
    with slips.at("places"), source.telling(form.places):
        lore = source.form(LoreSchema, form.places, lambda it: build_lore(it, board))
    start, exit, lairs, heroes = Hex(0, 0), "", [], tuple[Hero, ...]()
    with slips.at("start"):
        places = {place.name: place.hex for place in board.places}
        start = places[choose(form.start, places, "place on the map")]
        if board.terrain.get(start) not in WALKABLE:
            raise ContentError(f"nobody can walk at {board.name(start)} on the map. Paint a floor there.")
    with slips.at("exit"):
        exit = form.exit and walkable_area(form.exit, board)
    if bool(form.exit) == bool(form.goal):
        slips.add(Problem("needs one aim. Give it either an `exit`, or a `goal` and `[prizes]`.", ("exit",)))
    if form.coins > form.purse:
        slips.add(
            Problem("the purse cannot hold that many coins. Give fewer, or a larger purse.", ("coins",))
        )
    for number, lair in enumerate(form.lairs):
        with slips.at("lairs", number):
            lairs.append(walkable_area(lair, board))
    for place, worth in form.prizes.items():
        with slips.at("prizes", place):
            name = choose(place, lore.sites, "place")
            lore.sites[name] = replace(lore.sites[name], worth=worth)
    if form.goal > (total := sum(form.prizes.values())):
        words = f"the goal is {form.goal}, and all the prizes are worth {total}. Lower it, or add [prizes]."
        slips.add(Problem(words, ("goal",)))
    has_aim = not any(it.at[0] in _AIM for it in slips.problems)
    with slips.at():
        heroes = known.company(form.heroes)
    kinds = _kinds(form, known, slips)
    foes = {kind: known.foes([kind])[0] for it in kinds.values() for kind in it.foes}
    battlefields = _battlefields(form, lore, source, slips)
    fighters = [*(hero.id for hero in heroes), *foes]
    # A figure's arms may come from any of the battlefields, so all must have opened.
    is_armed = battlefields and len(battlefields) == len(form.battlefields)
    figures = _figures(form, known, fighters, battlefields[0].template, slips) if is_armed else {}
    aim = f"Reach {mid_sentence(exit)}" if exit else f"Search and claim places worth {form.goal}"
    tasks = (
        f"{aim} by the end of watch {form.watches}.",
        "Hunt them down, or hold them up until time runs out.",
    )
    first, second = (
        Side(**asdict(side) | {"orders": side.orders or task})
        for side, task in zip(form.sides, tasks, strict=True)
    )
    scenario = ExpeditionScenario(
        id=id,
        title=form.title,
        summary=form.summary,
        briefing=form.briefing.strip(),
        sides=(first, second),
        board=board,
        watches=form.watches,
        start=start,
        exit=exit,
        goal=form.goal,
        light=form.light,
        drums=form.drums,
        heroes=heroes,
        coins=form.coins,
        purse=form.purse,
        most_bands=form.most_bands,
        alarms=form.alarms,
        lairs=tuple(dict.fromkeys(lairs)),
        kinds=kinds,
        foes=foes,
        sites=tuple(lore.sites.values()),
        hazards=lore.hazards,
        treasures=lore.treasures,
        battlefields=battlefields,
        figures=figures,
    )
    with slips.at():
        if has_aim:
            _check_aim(scenario)
    slips.settle()
    return scenario


def _check_aim(scenario: ExpeditionScenario) -> None:
    reached, exit = scenario.ground.within(scenario.start), scenario.exit
    if scenario.start in scenario.exits:
        raise ContentError(Problem(f"the Company starts in its exit, {exit!r}. Choose another.", ("exit",)))
    if exit and not any(hex in reached for hex in scenario.exits):
        cure = f"Paint one, of any of: {', '.join(sorted(WALKABLE))}."
        raise ContentError(Problem(f"no way leads from the start to {exit!r}. {cure}", ("exit",)))
    worth = sum(it.worth for it in scenario.sites if scenario.heart_of(it.name) in reached)
    if scenario.goal > worth:
        words = f"the goal is {scenario.goal}, and the places within reach are worth {worth}."
        raise ContentError(Problem(f"{words} Lower it, or paint a way to the rest.", ("goal",)))


def _kinds(form: ExpeditionSchema, known: Roster, slips: ErrorCollector) -> dict[str, WarbandKind]:
    kinds = {}
    for id, it in form.warbands.items():
        with slips.at("warbands", id):
            kinds[id] = WarbandKind(
                name=it.name,
                emblem=it.emblem,
                foes=tuple(foe.kind for foe in known.warband(it.name, it.foes)),
                cost=it.cost,
                move=it.move,
                earshot=it.earshot,
                wakes_at=it.wakes_at,
                is_unique=it.unique,
                is_shy=it.shy,
                is_aquatic=it.aquatic,
            )
    return kinds


def _battlefields(
    form: ExpeditionSchema, lore: Lore, source: ScenarioSource, slips: ErrorCollector
) -> tuple[Battlefield, ...]:
    """Each is given the arms of all, so that any figure can fight on any of them."""
    templates: dict[str, SkirmishScenario] = {}
    for place, file in form.battlefields.items():
        with slips.at("battlefields", place), source.telling(file):
            template = source.scenario(file)
            if not isinstance(template, SkirmishScenario) or not template.sides[0].exit:
                raise ContentError(
                    f"{file!r} is not a skirmish whose first side has an exit. Name one that is."
                )
            if (name := choose(place, lore.sites, "place")) in templates:
                raise ContentError(f"{name!r} has two battlefields. Take one out.")
            templates[name] = template
    weapons = tuple({it.id: it for template in templates.values() for it in template.weapons}.values())
    protections = tuple(
        {it.id: it for template in templates.values() for it in template.protections}.values()
    )
    return tuple(
        Battlefield(place=place, template=replace(it, weapons=weapons, protections=protections))
        for place, it in templates.items()
    )


def _figures(
    form: ExpeditionSchema,
    known: Roster,
    fighters: list[str],
    template: SkirmishScenario,
    slips: ErrorCollector,
) -> dict[str, Design]:
    """A hero or foe has the figure that `[figures]` gives it, or else the type of its own name, if any."""
    types, figures = stock_types() | form.types, {}
    chosen = {id: id for id in fighters if id in types}
    for fighter, type in form.figures.items():
        with slips.at("figures", fighter):
            id = choose(fighter, (*known.form.heroes, *known.form.foes), "hero or foe")
            chosen[id] = choose(type, types, "figure type")
    for id, type in chosen.items():
        with slips.at():
            figures[id] = design(type, types[type], template.armoury)
    return figures


SCHEMA = ExpeditionSchema
