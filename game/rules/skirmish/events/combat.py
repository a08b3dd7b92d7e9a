"""Events of attacks and wounds."""

from typing import Literal, Self

from msgspec.structs import replace

from game.rules.hexes import Hex, Record
from game.rules.rule_set import Event
from game.rules.skirmish.events.common import Secretive
from game.rules.skirmish.position import Casualty, Fate, Skirmish
from game.rules.skirmish.rolls import Roll


class Struck(Event, frozen=True, tag="struck"):
    """A blow is aimed from the first hex of `path` at the last. With no weapon, it is of bare hands."""

    figure: str
    target: str
    path: tuple[Hex, ...]
    roll: Roll
    weapon: str = ""


class Encounter(Record, frozen=True):
    """A missile comes to a figure. The roll is to hit its target, and to miss anyone else."""

    figure: str
    roll: Roll


class Loosed(Event, frozen=True, tag="loosed"):
    """A weapon is thrown or shot, or a missile spell cast, and flies along `path`."""

    figure: str
    target: str
    path: tuple[Hex, ...]
    encounters: tuple[Encounter, ...]
    struck: str = ""
    weapon: str = ""
    spell: str = ""


class Grappled(Event, frozen=True, tag="grappled"):
    """A try for hand-to-hand. The target's last die decides it, and joining a pile takes none."""

    figure: str
    target: str
    hex: Hex
    dice: tuple[int, ...]
    is_success: bool


class PulledDown(Event, frozen=True, tag="pulled_down"):
    """A figure is now in hand-to-hand, and whatever guard it kept is gone."""

    figure: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(
            self.figure,
            posture="prone",
            option="t",
            is_chosen=False,
            is_committed=False,
            has_second_arrow=False,
        )


Feat = Literal["draw_dagger", "break_free", "hold_on"]


class Tried(Event, frozen=True, tag="tried"):
    figure: str
    feat: Feat
    roll: Roll


Hazard = Literal["fire", "fall", "water"]


class Ducked(Event, frozen=True, tag="ducked"):
    """A figure goes under the deep water of a hex, and claws its way back."""

    figure: str
    hex: Hex


class Wounded(Secretive, frozen=True, tag="wounded"):
    """A hit or, if `by` is empty, the harm of its `cause`. `damage` is what `stopped` leaves: perhaps 0."""

    figure: str
    damage: int
    stopped: int = 0
    dice: tuple[int, ...] = ()
    by: str = ""
    is_melee: bool = False
    dice_known_to: str = ""  # the dice of a spell would tell the other side what it cost
    cause: Hazard = "fire"

    def apply(self, skirmish: Skirmish) -> None:
        old = skirmish[self.figure]
        skirmish.change(old.id, wounds=old.wounds + self.damage, damage=old.damage + self.damage)
        if self.is_melee and self.damage:
            skirmish.change(self.by, hurt=(*skirmish[self.by].hurt, old.id))

    def seen_by(self, side: str) -> Self:
        return self if self.dice_known_to in ("", side) else replace(self, dice=())


class Shaken(Event, frozen=True, tag="shaken"):
    figure: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, is_shaken=True)


class Steadied(Event, frozen=True, tag="steadied"):
    figure: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, is_shaken=False, is_distracted=False)


class Weakened(Event, frozen=True, tag="weakened"):
    figure: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, is_weak=True)


class Fell(Event, frozen=True, tag="fell"):
    """A figure is knocked down, and loses whatever it had yet to do this turn."""

    figure: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(
            self.figure, posture="prone", option=None, has_moved=True, has_acted=True, has_second_arrow=False
        )


class Lost(Event, frozen=True, tag="lost"):
    figure: str
    hex: Hex
    fate: Fate

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.casualties += (Casualty(self.figure, self.hex, self.fate),)
        skirmish.remove(self.figure)
