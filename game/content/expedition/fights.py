"""Reads what an expedition needs for its fights on maps: battlefields, set pieces, arms and figures."""

import dataclasses
from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from game.content.errors import ContentError, ErrorCollector
from game.content.expedition.places import Places
from game.content.expedition.schema import ExpeditionSchema
from game.content.name_matching import choose
from game.content.scenario_source import ScenarioSource
from game.content.skirmish.battlefields import build_battlefield
from game.content.skirmish.figure_types import build_design, stock_armoury, stock_types
from game.content.stances.fighters import Roster
from game.rules.expedition.scenario import SetPiece
from game.rules.skirmish.battlefields import Arms, Battlefield
from game.rules.skirmish.figure_design import Armoury, Design
from game.rules.skirmish.scenario import SkirmishScenario


class Fights(NamedTuple):
    """These are fields of the scenario."""

    maps: dict[str, Battlefield]
    battlefields: tuple[SetPiece, ...]
    arms: Arms | None
    figures: dict[str, Design]


def read_fights(
    schema: ExpeditionSchema,
    places: Places,
    known: Roster,
    fighters: Iterable[str],
    source: ScenarioSource,
    errors: ErrorCollector,
) -> Fights:
    maps, pieces = _maps(schema, places, source, errors), _set_pieces(schema, places, source, errors)
    # A figure's arms may come from any of the set pieces, so all must have opened.
    if not (maps or pieces) or len(pieces) < len(schema.battlefields):
        return Fights({}, (), None, {})
    stock = stock_armoury(schema.format)
    weapons = {one.id: one for piece in pieces for one in piece.template.weapons}
    protections = {one.id: one for piece in pieces for one in piece.template.protections}
    armoury = Armoury({**stock.weapons, **weapons}, {**stock.protections, **protections})
    held = {"weapons": tuple(armoury.weapons.values()), "protections": tuple(armoury.protections.values())}
    pieces = [replace(piece, template=replace(piece.template, **held)) for piece in pieces]
    creature = build_design("wolf", stock_types(schema.format)["wolf"], armoury)
    arms = Arms(
        weapons=tuple(armoury.weapons.values()),
        protections=tuple(armoury.protections.values()),
        creature=creature,
    )
    return Fights(
        maps, tuple(pieces), arms if maps else None, _figures(schema, known, fighters, armoury, errors)
    )


def _maps(
    schema: ExpeditionSchema, places: Places, source: ScenarioSource, errors: ErrorCollector
) -> dict[str, Battlefield]:
    """They are named from the folder of the expedition's own map."""
    named = {name: "places" for names in places.passages.values() for name in names}
    named |= {place.battlefield: "map" for place in places.board.places if place.battlefield}
    beside_map, maps = dataclasses.replace(source, path=source.resolve(schema.map)), {}
    for name, key in named.items():
        with errors.catch(key), beside_map.errors_in(name):
            maps[name] = build_battlefield(name, beside_map.map(name).board)
    return maps


def _set_pieces(
    schema: ExpeditionSchema, places: Places, source: ScenarioSource, errors: ErrorCollector
) -> list[SetPiece]:
    templates: dict[str, SkirmishScenario] = {}
    for place, file in schema.battlefields.items():
        with errors.catch("battlefields", place), source.errors_in(file):
            template = source.scenario(file)
            if not isinstance(template, SkirmishScenario) or not template.sides[0].exit:
                cause = f"{file!r} is not a skirmish whose first side has an exit"
                raise ContentError(f"{cause}. Name one that is.")
            if (name := choose(place, places.sites, "place")) in templates:
                raise ContentError(f"{name!r} has two battlefields. Take one out.")
            templates[name] = template
    return [SetPiece(place=place, template=template) for place, template in templates.items()]


def _figures(
    schema: ExpeditionSchema, known: Roster, fighters: Iterable[str], armoury: Armoury, errors: ErrorCollector
) -> dict[str, Design]:
    """A hero or foe has the figure that `[figures]` gives it, or else the type of its own name, if any."""
    types, figures = stock_types(schema.format) | schema.types, {}
    chosen = {id: id for id in fighters if id in types}
    for fighter, type in schema.figures.items():
        with errors.catch("figures", fighter):
            id = choose(fighter, (*known.form.heroes, *known.form.foes), "hero or foe")
            chosen[id] = choose(type, types, "figure type")
    for id, type in chosen.items():
        with errors.catch():
            figures[id] = build_design(type, types[type], armoury)
    return figures
