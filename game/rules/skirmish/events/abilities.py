"""Events of the cast's abilities."""

from game.rules.rule_set import Event
from game.rules.skirmish.position import Skirmish


class Cleaved(Event, frozen=True, tag="cleaved"):
    """A blow that felled one enemy carries on into another. `Struck` follows."""

    figure: str


class RingWorn(Event, frozen=True, tag="ring_worn"):
    """The Ring hides its bearer for the rest of the turn, and takes its price."""

    figure: str
    st: int

    def apply(self, skirmish: Skirmish) -> None:
        wounds = skirmish[self.figure].wounds + self.st
        skirmish.change(self.figure, wounds=wounds, wears_ring=True, is_committed=True)


class Lamed(Event, frozen=True, tag="lamed"):
    figure: str
    ma: int
    regained: int = 0  # of the MA spent this turn, which shrinks with the MA

    def apply(self, skirmish: Skirmish) -> None:
        spent = skirmish[self.figure].spent - self.regained
        skirmish.change(self.figure, ma=self.ma, spent=spent, is_lame=True)


class Distracted(Event, frozen=True, tag="distracted"):
    figure: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, is_distracted=True)


class Tended(Event, frozen=True, tag="tended"):
    """A figure that would have been out of the fight is left with 1 ST."""

    figure: str
    by: str

    def apply(self, skirmish: Skirmish) -> None:
        old = skirmish[self.figure]
        skirmish.change(old.id, wounds=old.st - old.fatigue - 1, is_tended=True)


class Seized(Event, frozen=True, tag="seized"):
    figure: str
    by: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, seized_by=self.by)


class Freed(Event, frozen=True, tag="freed"):
    figure: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, seized_by="")
