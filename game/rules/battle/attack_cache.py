"""Remembers what has been asked about one position's attacks, since the same questions come many times."""

from msgspec import Struct

from game.rules.battle.units import Unit
from game.rules.hexes import Hex


class AttackCache(Struct, gc=False):
    """`Battle.attack_cache` makes it, and each part is filled when it is first wanted."""

    terms: object  # all that the answers assume, other than the units
    # `fire`: the acting side's archers, their longest range, and who can shoot at what.
    archers: tuple[list[Unit], int] | None = None
    targets: dict[Unit, list[Hex]] = {}
    shooters: dict[Hex, list[Unit]] = {}
    # `melee_targets`: whether the unused units in a hex's zone can reach 1-2, and what each unit must attack.
    is_assailable: dict[Hex, bool] = {}
    compulsory: dict[Unit, list[Hex]] = {}
