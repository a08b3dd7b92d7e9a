"""Remembers which units can act, so that after a move only the few that it touched are asked again."""

from collections import defaultdict

from msgspec import Struct


class ActorCache(Struct, frozen=True, gc=False):
    """`action_table.actors` fills it, and `Battle.put` marks what is stale. Copies share it.

    A set of units is a sum of the scenario's `unit_bits`.
    """

    terms: object  # all that the answers assume, other than the side's own units
    actors: list[str]  # in the army's order, and never changed
    actor_bits: int
    # By cell, the units that may lose their last move if someone enters, or gain one if someone leaves.
    # These only grow, so every successor can share them.
    needing_room: defaultdict[int, int]
    awaiting_room: defaultdict[int, int]
