"""Reads the effects and tests that places and encounters have in common."""

from collections.abc import Collection
from typing import Annotated, NamedTuple

from msgspec import Meta, field

from game.content.errors import ErrorCollector
from game.content.name_matching import choose
from game.content.schema import Schema, from_schema
from game.rules.expedition.places import Effect
from game.rules.stances.fighters import Skill

Change = Annotated[int, Meta(ge=-50, le=50)]


class EffectSchema(Schema, kw_only=True):
    light: Change = 0
    drums: Change = 0
    endurance: Change = 0
    hope: Change = 0
    shadow: Change = 0
    fatigue: Change = 0
    heals: bool = False
    slows: bool = False
    noise: bool = False
    survey: bool = False
    decoy: str = ""
    treasure: str = ""
    hastens: bool = False
    charts: bool = False
    uses_up: str = ""


class TestSchema(Schema, kw_only=True):
    skill: Skill | None = None
    gain: EffectSchema = field(default_factory=EffectSchema)
    loss: EffectSchema = field(default_factory=EffectSchema)

    def __post_init__(self) -> None:
        if self.skill is None and self.loss != EffectSchema():
            raise ValueError("Only a test can have a `loss`, so give it a `skill`")


class EffectReader(NamedTuple):
    """Checks the names in effects against those that there are."""

    places: Collection[str]
    treasures: Collection[str]
    errors: ErrorCollector

    def known(self, name: str, options: Collection[str], what: str, *keys: str | int) -> str:
        """The name as it is properly spelt, or nothing if it is unknown."""
        with self.errors.catch(*keys):
            return name and choose(name, options, what)
        return ""

    def effects(self, test: TestSchema, *keys: str | int) -> dict[str, Effect]:
        return {key: self._effect(getattr(test, key), *keys, key) for key in ("gain", "loss")}

    def _effect(self, entry: EffectSchema, *keys: str | int) -> Effect:
        return from_schema(
            Effect,
            entry,
            decoy=self.known(entry.decoy, self.places, "place", *keys, "decoy"),
            treasure=self.known(entry.treasure, self.treasures, "treasure", *keys, "treasure"),
            uses_up=self.known(entry.uses_up, self.treasures, "treasure", *keys, "uses_up"),
        )
