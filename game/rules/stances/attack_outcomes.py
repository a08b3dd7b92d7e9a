"""The arithmetic of one attack: what its icons buy, and every way that it can end."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from game.rules.stances.actions import Icons
from game.rules.stances.events import Purchase
from game.rules.stances.rolls import Pool, successes, ways

PIERCING = 10


class Hit(NamedTuple):
    bought: tuple[Purchase, ...]
    damage: int
    is_piercing: bool


class Chances(NamedTuple):
    """Counts of the outcomes of an attack and the armour's roll. The first five add up to `total`."""

    miss: int
    hit: int
    with_icons: int
    turned: int  # piercing, but the armour holds
    wound: int
    fells: int
    damage: int  # summed over all the ways, and never more than the target has to lose
    total: int

    def share(self, count: int) -> Fraction:
        return Fraction(count, self.total)


class AttackProfile(NamedTuple):
    """All that decides an attack. `heavy`, `pierce` and `fend` are what one icon adds, or 0 if it cannot."""

    pool: Pool
    damage: int
    heavy: int
    pierce: int
    fend: int
    can_thrust: bool
    icons: Icons
    armour: Pool
    endurance: int  # the target's
    wounds_left: int
    piercing: int = PIERCING  # the least feat die that makes a piercing blow

    def hit(self, worth: int, icons: int) -> Hit:
        """A success with a feat die of that worth. Only the feat die and Pierce make a piercing blow."""
        bought = self._buy(worth, icons)
        damage = self.damage + self.heavy * bought.count("heavy")
        return Hit(bought, damage, worth + self.pierce * bought.count("pierce") >= self.piercing)

    def _buy(self, worth: int, icons: int) -> tuple[Purchase, ...]:
        bought: list[Purchase] = []
        if self.icons == "fend" or (self.icons == "best" and self.fend and self.damage >= self.endurance):
            bought += ["fend"] * icons
        if self.icons == "thrust" and icons:
            bought.append("thrust")
        if self.icons != "heavy" and self.pierce and worth < self.piercing:
            needed, left = -((worth - self.piercing) // self.pierce), icons - len(bought)
            if needed <= left and (self.icons == "pierce" or self._is_worth_piercing(needed, left)):
                bought += ["pierce"] * needed
        bought += ["heavy"] * (icons - len(bought))
        return tuple(bought)

    def _is_worth_piercing(self, needed: int, icons: int) -> bool:
        """Whether the chance of a wound is worth more Endurance than Heavy Blows would take."""
        if self.damage + icons * self.heavy >= self.endurance:
            return False
        left = self.endurance - self.damage - (icons - needed) * self.heavy
        wounds, rolls = _failures(self.armour)
        return wounds * left > needed * self.heavy * rolls * self.wounds_left


@lru_cache(maxsize=8192)
def chances(profile: AttackProfile) -> Chances:
    wounds, rolls = _failures(profile.armour)
    found: Counter[str] = Counter()
    for (worth, icons), count in successes(profile.pool).items():
        _, damage, is_piercing = profile.hit(worth, icons)
        wounding = count * wounds * is_piercing
        found["turned" if is_piercing else "with_icons" if icons else "hit"] += count * rolls - wounding
        found["wound"] += wounding
        found["damage"] += count * rolls * min(damage, profile.endurance)
        last_wounds = wounding if profile.wounds_left == 1 else 0
        found["fells"] += count * rolls if damage >= profile.endurance else last_wounds
    total = ways(profile.pool) * rolls
    hits = [found[name] for name in ("hit", "with_icons", "turned", "wound")]
    return Chances._make((total - sum(hits), *hits, found["fells"], found["damage"], total))


@lru_cache(maxsize=1024)
def _failures(armour: Pool) -> tuple[int, int]:
    """The ways for armour to fail, and all the ways that it can roll."""
    return ways(armour) - sum(successes(armour).values()), ways(armour)
