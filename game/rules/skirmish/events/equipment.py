"""Events of weapons and shields: readied, dropped, broken, picked up and loaded."""

from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.skirmish.position import DroppedItem, Skirmish


class Readied(Event, frozen=True, tag="readied"):
    """What the figure now holds and carries."""

    figure: str
    weapon: str = ""
    shield: str = ""
    carried: tuple[str, ...] = ()

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, weapon=self.weapon, shield=self.shield, carried=self.carried)


class Dropped(Event, frozen=True, tag="dropped"):
    """Something leaves a figure's hand and lands, or with no hex is lost."""

    figure: str
    item: str
    hex: Hex | None = None

    def apply(self, skirmish: Skirmish) -> None:
        hand = "weapon" if skirmish[self.figure].weapon == self.item else "shield"
        skirmish.change(self.figure, **{hand: ""})
        if self.hex:
            skirmish.state.litter += (DroppedItem(self.item, self.hex),)


class WeaponBroke(Event, frozen=True, tag="weapon_broke"):
    figure: str
    weapon: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, weapon="")


class PickedUp(Event, frozen=True, tag="picked_up"):
    figure: str
    item: str
    hex: Hex
    is_stooping: bool = False

    def apply(self, skirmish: Skirmish) -> None:
        litter = list(skirmish.state.litter)
        litter.remove(DroppedItem(self.item, self.hex))
        skirmish.state.litter = tuple(litter)
        carried = (*skirmish[self.figure].carried, self.item)
        skirmish.change(self.figure, carried=carried, is_stooping=self.is_stooping)


class Loaded(Event, frozen=True, tag="loaded"):
    """How a missile weapon stands, after a shot or a turn of reloading."""

    figure: str
    reload: int = 0
    has_second_arrow: bool = False
    has_shot_last: bool = False

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(
            self.figure,
            reload=self.reload,
            has_second_arrow=self.has_second_arrow,
            has_shot_last=self.has_shot_last,
        )
