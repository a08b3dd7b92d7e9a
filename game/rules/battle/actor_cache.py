"""Remembers which units can act, so that after a move only the few that it touched are asked again."""

from collections import defaultdict

from msgspec import Struct

from game.rules.battle.units import Unit
from game.rules.hexes import Hex


class ActorCache(Struct, frozen=True, gc=False):
    """`action_table.actors` fills it, and `Battle.change` marks what is stale. Copies share it."""

    terms: object  # all that the answers assume, other than the side's own units
    actors: dict[str, None]  # in the army's order
    stale: frozenset[str]
    # The units whose answer may turn on who is in a hex. It only grows, so every successor can share it.
    watchers: defaultdict[Hex, set[str]]

    def after_change(self, old: Unit, new: Unit) -> "ActorCache":
        watching = self.watchers.get
        stale = self.stale.union((new.id,), watching(old.hex, ()), watching(new.hex, ()))
        return ActorCache(self.terms, self.actors, stale, self.watchers)
