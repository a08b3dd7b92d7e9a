"""Events of spells, and how much of each a side sees. They are part of the save format."""

from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.skirmish.events import Secretive
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Enchantment, Skirmish
from game.rules.skirmish.rolls import Roll
from game.rules.skirmish.spells import SPELLS, UNKNOWN


def is_creature(spell: str) -> bool:
    return spell == UNKNOWN or SPELLS[spell].kind == "creature"


def disguised(enchantment: Enchantment, side: str) -> Enchantment:
    """An enchantment as a side knows it."""
    if enchantment.side == side or not is_creature(enchantment.spell):
        return enchantment
    return replace(enchantment, spell=UNKNOWN)


class SpellCast(Secretive, frozen=True, tag="spell_cast"):
    """Any spell but a missile. Of a failure, the other side sees only that it failed."""

    figure: str
    side: str
    spell: str
    roll: Roll | None
    target: str = ""
    hex: Hex | None = None

    def seen_by(self, side: str) -> Self:
        if side == self.side:
            return self
        if self.roll is None or not self.roll.is_success:
            return replace(self, spell=UNKNOWN, roll=None, target="", hex=None)
        return replace(self, spell=UNKNOWN) if is_creature(self.spell) else self


class Tired(Secretive, frozen=True, tag="tired"):
    """A wizard spends ST."""

    figure: str
    side: str
    st: int

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, fatigue=skirmish[self.figure].fatigue + self.st)

    def seen_by(self, side: str) -> Self | None:
        return self if side == self.side else None


class Enchanted(Secretive, frozen=True, tag="enchanted"):
    enchantment: Enchantment

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.enchantments += (self.enchantment,)
        skirmish.refresh_ground()

    def seen_by(self, side: str) -> Self:
        return replace(self, enchantment=disguised(self.enchantment, side))


class Conjured(Event, frozen=True, tag="conjured"):
    creature: Figure

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.conjured += 1
        skirmish.add(self.creature)


class Released(Event, frozen=True, tag="released"):
    figure: str
    enchantment: int  # its place in the state's list
    until: int

    def apply(self, skirmish: Skirmish) -> None:
        enchantments = list(skirmish.state.enchantments)
        enchantments[self.enchantment] = replace(enchantments[self.enchantment], until=self.until)
        skirmish.state.enchantments = tuple(enchantments)


class Lapsed(Event, frozen=True, tag="lapsed"):
    """A spell ends. For a creature's spell, the event is `Vanished`."""

    enchantment: Enchantment

    def apply(self, skirmish: Skirmish) -> None:
        enchantments = list(skirmish.state.enchantments)
        enchantments.remove(self.enchantment)
        skirmish.state.enchantments = tuple(enchantments)
        skirmish.refresh_ground()


# Only an image is "touched" and only an illusion "disbelieved". Any creature may be "slain" or "faded".
Vanishing = Literal["touched", "disbelieved", "slain", "faded"]


class Vanished(Event, frozen=True, tag="vanished"):
    reveals: ClassVar[bool] = True

    figure: str
    hex: Hex
    cause: Vanishing

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.remove(self.figure)


class Doubted(Secretive, frozen=True, tag="doubted"):
    """A try to disbelieve. Nobody sees its dice."""

    figure: str
    target: str
    dice: tuple[int, ...] = ()

    def seen_by(self, side: str) -> Self:
        return replace(self, dice=())


class SecretTested(Event, frozen=True, tag="secret_tested"):
    """What follows depends, with no die, on a secret of the side that is not deciding.

    Even if nothing follows, that tells something, so the step cannot be undone. Both sides see this event,
    so whether it happens must depend only on what both know.
    """

    reveals: ClassVar[bool] = True


class BridgeSmitten(Event, frozen=True, tag="bridge_smitten"):
    figure: str
    hex: Hex
    roll: Roll


class BridgeBroken(Event, frozen=True, tag="bridge_broken"):
    """The hex is now a chasm, and whatever lay or burned on it is gone."""

    hex: Hex

    def apply(self, skirmish: Skirmish) -> None:
        state = skirmish.state
        state.broken += (self.hex,)
        state.litter = tuple(dropped for dropped in state.litter if dropped.hex != self.hex)
        state.enchantments = tuple(spell for spell in state.enchantments if spell.hex != self.hex)
        state.casualties = tuple(
            replace(casualty, fate="fallen") if casualty.hex == self.hex else casualty
            for casualty in state.casualties
        )
        skirmish.refresh_ground()


EVENT_TYPES = (
    SpellCast, Tired, Enchanted, Conjured, Released, Lapsed, Vanished, Doubted, SecretTested,
    BridgeSmitten, BridgeBroken,
)  # fmt: skip
