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
    # By hex, the units that may lose their last move if someone enters, or gain one if someone leaves.
    # These only grow, so every successor can share them.
    needing_room: defaultdict[Hex, set[str]]
    awaiting_room: defaultdict[Hex, set[str]]

    def after_change(self, old: Unit, new: Unit) -> "ActorCache":
        needing, awaiting = self.needing_room, self.awaiting_room
        stale = self.stale.union((new.id,), needing.get(new.hex, ()), awaiting.get(old.hex, ()))
        return ActorCache(self.terms, self.actors, stale, needing, awaiting)
