"""Remembers which units can act, so that after a move only the few that it touched are asked again."""

from typing import Any

from msgspec import Struct


class ActorCache(Struct, frozen=True, gc=False):
    """`action_table.actors` makes it, and `Battle.put` reads it to mark what is stale. Copies share it."""

    terms: object  # all that the answers assume, other than the side's own units
    shortlists: tuple[Any, ...]  # those of the phase
    # By cell, the units that may lose their last move if someone enters, or gain one if someone leaves.
    # These only grow, so every successor can share them.
    needing_room: dict[int, tuple[str, ...]] = {}
    awaiting_room: dict[int, tuple[str, ...]] = {}
