"""What each spell is worth, after the ST that it costs."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.ai.skirmish.assessment import Assessment
from game.ai.skirmish.attack_values import odds, urgency
from game.ai.skirmish.destinations import Aims
from game.ai.skirmish.values import WHOLE, Choice, likelihood
from game.rules.hex_lines import bearing
from game.rules.hexes import Hex, distance
from game.rules.skirmish import missiles, spell_casting, wounds
from game.rules.skirmish.actions import Cast, Release
from game.rules.skirmish.facing import engagers
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.spells import BRIDGE_COST, CREATION_RANGE, MOST_POWER, SPELLS

ST_PRICE = 500  # a point of ST costs this, over the ST that the wizard has to spare and two more
KEEPERS_MARGIN = 4  # the ST that the keeper of a bridge holds back against arrows
TARGETS = 4  # how many of the nearest enemies are weighed
CREATURE = 520
CREATURE_RANGE = 9
# How often each spell is picked to bring a creature, so that the enemy cannot know which it faces.
BLUFFS = {"illusion": 6, "summon-wolf": 2, "image": 2}
WOLF_KEEP = 3  # the ST to spare, beyond its cost, without which no real wolf is called
# Percentages of one blow by, or at, the figure that a spell falls on.
TRIPPED, DISARMED, BLURRED, STONY, DAZZLED = 220, 170, 110, 130, 60
ARROW = 40  # percent of a shot at the easiest mark, which is seldom the one taken
DAZZLED_FRIENDS = 2  # friends who are not yet fighting soon will be, so their blows count double
WALLED = 150  # percent of a blow by each enemy that a wall shuts out
WALL_RANGE = 6


class SpellValues:
    """One wizard's spells, from where it stands."""

    def __init__(self, aims: Aims, wizard: Figure, *, may_turn: bool = False) -> None:
        self.aims, self.situation, self.skirmish = aims, aims.situation, aims.skirmish
        self.wizard, self.may_turn = wizard, may_turn
        self.spare = spare_st(aims, wizard)
        self.price = ST_PRICE // (max(0, self.spare) + 2) if self.situation.doctrine.is_schooled else 0

    def choices(self) -> Iterator[Choice]:
        skirmish, wizard = self.skirmish, self.wizard
        if self.spare <= 0:
            return
        seen = [it for it in self.situation.enemies if missiles.is_in_sight(skirmish, wizard, it)]
        seen = sorted(seen, key=lambda it: distance(wizard.hex, it.hex))[:TARGETS]
        for enemy in seen:
            posed = replace(wizard, facing=bearing(wizard.hex, enemy.hex)) if self.may_turn else wizard
            yield from self._bolts(posed, enemy)
            if self.situation.doctrine.is_schooled:
                yield from self._curses(posed, enemy)
        if self.situation.doctrine.is_schooled:
            yield from self._charms()
            yield from self._dazzle()
            yield from self._wall()
            if seen and distance(wizard.hex, seen[0].hex) <= CREATURE_RANGE:
                yield from self._creature(seen[0])

    def _can(self, wizard: Figure, cast: Cast) -> bool:
        skirmish = self.skirmish
        is_for_itself = cast.target == wizard.id
        spare = self.spare - KEEPERS_MARGIN * (_is_keeper(self.aims, wizard) and not is_for_itself)
        return (
            not spell_casting.cast_fault(skirmish, wizard, cast)
            and spell_casting.cost(skirmish, cast) <= spare
        )

    def _weigh(self, wizard: Figure, cast: Cast, gain: int, reason: str, st: int = 0) -> Iterator[Choice]:
        """A spell that is no missile, if it can be cast. `st` stands in for its cost."""
        if gain > 0 and self._can(wizard, cast):
            works = likelihood(spell_casting.casting_chance(self.skirmish, wizard, cast))
            net = gain - self.price * (st or spell_casting.cost(self.skirmish, cast))
            value = (works * net - (WHOLE - works) * self.price * spell_casting.FAILURE_COST) // WHOLE
            yield Choice(value, cast, f"{wizard.name} {reason}.")

    def _bolts(self, wizard: Figure, enemy: Figure) -> Iterator[Choice]:
        known = [SPELLS[it] for it in wizard.spells if SPELLS[it].kind == "missile"]
        if not known:
            return
        spell = max(known, key=lambda it: it.damage.plus)
        for power in range(1, MOST_POWER + 1):
            cast = Cast(wizard.id, spell.id, enemy.id, None, power)
            if self._can(wizard, cast):
                attack = spell_casting.bolt(self.skirmish, wizard, cast)
                value = self.situation.harm(attack) * urgency(self.situation, enemy) // 100
                reason = f"{wizard.name} casts {spell.name} at {enemy.name}: {odds(attack)}."
                yield Choice(value - self.price * power, cast, reason)

    def _threat(self, enemy: Figure) -> int:
        """The blow or shot that an enemy is about to give."""
        situation = self.situation
        ground = self.skirmish.ground
        if situation.is_archer(enemy):
            near = [it for it in situation.friends if ground.lines(enemy.hex, it.hex)]
            return max((situation.menace(enemy, it) for it in near), default=0) * ARROW // 100
        near = [it for it in situation.friends if ground.touches(enemy.hex, it.hex)]
        return max((situation.menace(enemy, it) for it in near), default=0)

    def _curses(self, wizard: Figure, enemy: Figure) -> Iterator[Choice]:
        situation, threat, id = self.situation, self._threat(enemy), wizard.id
        if enemy.is_down:
            return
        fall = situation.fall(enemy, 4) if self.skirmish.ground.brinks(enemy.hex) else 0
        gain, end = threat * TRIPPED // 100 + fall, "over the brink" if fall else "before it can strike"
        yield from self._weigh(wizard, Cast(id, "trip", enemy.id), gain, f"trips {enemy.name} {end}")
        gain = threat * DISARMED // 100 * bool(enemy.weapon)
        yield from self._weigh(wizard, Cast(id, "drop-weapon", enemy.id), gain, f"disarms {enemy.name}")
        gain = situation.burn(enemy, wounds.FIRE_IN_STAYING) * bool(engagers(self.skirmish, enemy))
        yield from self._weigh(
            wizard, Cast(id, "fire", "", enemy.hex), gain, f"lights a fire under {enemy.name}"
        )

    def _charms(self) -> Iterator[Choice]:
        situation, wizard = self.situation, self.wizard
        for friend in situation.friends:
            blows = pressure(self.situation, friend)
            for id, percent in (("blur", BLURRED), ("stone-flesh", STONY)) if not friend.maker else ():
                spell = SPELLS[id]
                reason = f"casts {spell.name} on {friend.name}, who is hard pressed"
                cast = Cast(wizard.id, id, friend.id)
                yield from self._weigh(
                    wizard, cast, blows * percent // 100, reason, spell.cost + spell.upkeep
                )

    def _dazzle(self) -> Iterator[Choice]:
        """It blinds friends too, so it pays only when the enemy has far more blows to lose."""
        situation = self.situation
        if "dazzle" not in self.wizard.spells or any(
            it.spell == "dazzle" for it in self.skirmish.state.enchantments
        ):
            return
        theirs = sum(self._threat(it) for it in situation.enemies)
        ours = sum(
            max((situation.menace(it, enemy) for enemy in situation.beside(it.hex)), default=0)
            for it in situation.friends
            if it.id != self.wizard.id
        )
        gain = (theirs - DAZZLED_FRIENDS * ours) * DAZZLED // 100
        reason = "casts Dazzle: the enemy has more blows to lose by it"
        yield from self._weigh(self.wizard, Cast(self.wizard.id, "dazzle"), gain, reason)

    def _wall(self) -> Iterator[Choice]:
        """Fugitives stop up a narrow place behind the last of them."""
        situation, land, wizard = self.situation, self.aims.land, self.wizard
        if not situation.must_flee or "wall" not in wizard.spells:
            return
        last = land.remoteness(land.fugitives[-1])
        behind = [it for it in situation.enemies if land.remoteness(it) > last]
        for hex in land.way_out(min(behind, key=land.remoteness).hex) if behind else ():
            if land.is_narrow(hex) and land.to_exit.get(hex, 0) > last:
                shut_out = (it for it in behind if distance(it.hex, hex) <= WALL_RANGE)
                gain = sum(situation.menace(it, wizard) for it in shut_out) * WALLED // 100
                yield from self._weigh(
                    wizard, Cast(wizard.id, "wall", "", hex), gain, "walls up the way behind"
                )

    def _creature(self, enemy: Figure) -> Iterator[Choice]:
        """Whether, when and where are settled before the spell is drawn, so that they give nothing away."""
        wizard, dearest = self.wizard, max(SPELLS[it].cost for it in BLUFFS)
        known = [it for it in BLUFFS if it in wizard.spells]
        spare = self.spare - KEEPERS_MARGIN * _is_keeper(self.aims, wizard)
        if not known or spare < dearest or (site := self._site(enemy)) is None:
            return
        kept = [it for it in known if not SPELLS[it].upkeep or spare >= dearest + WOLF_KEEP] or known
        lots = [it for it in kept for _ in range(BLUFFS[it])]
        spell = lots[self.situation.draw(len(lots), "creature", wizard.id)]
        gain = CREATURE // (1 if known != ["image"] else 3)
        reason = f"casts {SPELLS[spell].name}, to set a wolf on {enemy.name}"
        yield from self._weigh(wizard, Cast(wizard.id, spell, "", site), gain, reason, dearest)

    def _site(self, enemy: Figure) -> Hex | None:
        """A free hex on the enemy's side of the wizard, and never one that would stop up a narrow way."""
        skirmish, here = self.skirmish, self.wizard.hex
        sites = [
            hex
            for hex in skirmish.ground.floor
            if distance(here, hex) <= CREATION_RANGE
            and skirmish.is_free(hex)
            and hex not in skirmish.fires
            and skirmish.ground.lines(here, hex)
            and not self.aims.land.is_narrow(hex)
        ]
        return min(
            sites, key=lambda hex: (abs(distance(hex, enemy.hex) - 2), distance(hex, here)), default=None
        )


def spare_st(aims: Aims, wizard: Figure) -> int:
    """What a wizard can spend and still be fit to fight, and to break the bridge if that is its task."""
    if not aims.situation.doctrine.is_schooled:
        return wizard.st_left - 1
    return wizard.st_left - WEAK_ST - 1 - BRIDGE_COST * _is_keeper(aims, wizard)


def _is_keeper(aims: Aims, wizard: Figure) -> bool:
    return aims.keeper is not None and aims.keeper.id == wizard.id


def pressure(situation: Assessment, friend: Figure) -> int:
    """The blows at a friend, and at a wizard the arrows too, since archers pick on wizards."""
    skirmish = situation.skirmish
    archers = (it for it in situation.enemies if friend.is_wizard and situation.is_archer(it))
    foes = [*engagers(skirmish, friend), *(it for it in archers if skirmish.ground.lines(it.hex, friend.hex))]
    return sum(situation.menace(it, friend) for it in foes)


def releases(aims: Aims, wizard: Figure) -> Iterator[Choice]:
    """Charms no longer worth their upkeep. A creature is never let go: that would tell a real one."""
    skirmish = aims.skirmish
    for it in skirmish.state.enchantments:
        if it.caster == wizard.id and SPELLS[it.spell].kind == "charm" and it.until is None:
            subject = skirmish[it.subject]
            if spare_st(aims, wizard) <= 0 or not pressure(aims.situation, subject):
                reason = f"{wizard.name} lets {SPELLS[it.spell].name} on {subject.name} lapse, to save ST."
                yield Choice(0, Release(wizard.id, it.subject, it.spell), reason)
