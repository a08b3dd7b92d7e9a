"""Reads a TOML file of encounters, which an expedition shuffles into its deck."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, field

from game.content.errors import ErrorCollector, Problem
from game.content.expedition.effects import EffectReader, TestSchema
from game.content.expedition.places import Places
from game.content.schema import FEW, Names, Schema, Text, from_schema
from game.rules.expedition.encounters import MOST_CHOICES
from game.rules.expedition.places import Choice, Encounter

# Each must fit its card.
Label = Annotated[str, Meta(min_length=1, max_length=40)]
Scene = Annotated[str, Meta(min_length=1, max_length=400)]
Sequel = Annotated[str, Meta(max_length=200)]


class ChoiceSchema(TestSchema, kw_only=True):
    label: Label
    needs: str = ""
    hero: str = ""
    success: Sequel = ""
    failure: Sequel = ""


class DeckEncounterSchema(Schema, kw_only=True):
    title: Label
    text: Scene
    is_hazard: bool = field(name="hazard", default=False)
    places: Names = ()
    hero: str = ""
    choices: Annotated[tuple[ChoiceSchema, ...], Meta(min_length=2, max_length=MOST_CHOICES)]


class DeckSchema(Schema, kw_only=True):
    encounters: Annotated[dict[Text, DeckEncounterSchema], FEW]


def build_encounters(schema: DeckSchema, places: Places, heroes: Collection[str]) -> list[Encounter]:
    errors, deck = ErrorCollector(), []
    reader = EffectReader(places.sites, places.treasures, errors)
    for id, entry in schema.encounters.items():
        at = "encounters", id
        hero = reader.known(entry.hero, heroes, "hero", *at, "hero")
        where = (
            reader.known(name, places.sites, "place", *at, "places", n) for n, name in enumerate(entry.places)
        )
        choices = tuple(
            from_schema(
                Choice,
                choice,
                needs=reader.known(
                    choice.needs, places.treasures, "treasure", *at, "choices", number, "needs"
                ),
                hero=reader.known(choice.hero, heroes, "hero", *at, "choices", number, "hero"),
                **reader.effects(choice, *at, "choices", number),
            )
            for number, choice in enumerate(entry.choices)
        )
        if choices[0].needs or choices[0].hero not in ("", hero):
            words = "the first choice must always be open. Put first one that needs no treasure or hero."
            errors.add(Problem(words, (*at, "choices", 0)))
        deck.append(from_schema(Encounter, entry, id=id, hero=hero, places=tuple(where), choices=choices))
    errors.raise_if_any()
    return deck
