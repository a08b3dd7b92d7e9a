"""Events of movement, posture and doors."""

from typing import Literal

from game.rules.hexes import Hex, Record
from game.rules.rule_set import Event
from game.rules.skirmish.figures import Posture
from game.rules.skirmish.position import DoorState, Skirmish
from game.rules.skirmish.rolls import Roll


class Placing(Record, frozen=True):
    figure: str
    hex: Hex
    facing: int
    tail: tuple[Hex, ...] = ()


class Deployed(Event, frozen=True, tag="deployed"):
    """A figure is placed before the first turn, and so is any friend that it changes places with."""

    placings: tuple[Placing, ...]

    def apply(self, skirmish: Skirmish) -> None:
        for placing in self.placings:
            skirmish.change(placing.figure, hex=placing.hex, facing=placing.facing, tail=placing.tail)


class Moved(Event, frozen=True, tag="moved"):
    figure: str
    path: tuple[Hex, ...]
    facing: int
    tail: tuple[Hex, ...] = ()
    cost: int = 0
    straight: int = 0
    charged: tuple[str, ...] = ()

    def apply(self, skirmish: Skirmish) -> None:
        old = skirmish[self.figure]
        skirmish.change(
            old.id, hex=self.path[-1], facing=self.facing, tail=self.tail, has_moved=True,
            steps=old.steps + len(self.path) - 1, spent=old.spent + self.cost,
            straight=self.straight, charged=old.charged + self.charged,
        )  # fmt: skip


class Turned(Event, frozen=True, tag="turned"):
    figure: str
    facing: int
    tail: tuple[Hex, ...] = ()

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, facing=self.facing, tail=self.tail, has_turned=True)


StepCause = Literal[
    "disengaged", "broke_free", "grappled", "rolled_clear", "retreated", "followed", "shoved", "toppled",
    "dragged",
]  # fmt: skip


class Stepped(Event, frozen=True, tag="stepped"):
    """A figure goes one hex, outside its move."""

    figure: str
    path: tuple[Hex, ...]
    cause: StepCause
    facing: int
    tail: tuple[Hex, ...] = ()

    def apply(self, skirmish: Skirmish) -> None:
        old = skirmish[self.figure]
        skirmish.change(
            old.id, hex=self.path[-1], facing=self.facing, tail=self.tail,
            has_disengaged=old.has_disengaged or self.cause == "disengaged",
        )  # fmt: skip


class Shoved(Event, frozen=True, tag="shoved"):
    figure: str
    target: str
    roll: Roll  # the target's, to keep its feet

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, has_shoved=True)


class Pushed(Event, frozen=True, tag="pushed"):
    """A retreat is forced."""

    figure: str
    target: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, hurt=())
        skirmish.change(self.target, has_retreated=True)


class PostureTaken(Event, frozen=True, tag="posture_taken"):
    figure: str
    posture: Posture

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, posture=self.posture)


class Escaped(Event, frozen=True, tag="escaped"):
    figure: str
    hex: Hex

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.escaped += (self.figure,)
        skirmish.remove(self.figure)


class Withdrew(Event, frozen=True, tag="withdrew"):
    """A figure leaves alive by its side's retreat."""

    figure: str
    hex: Hex

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.withdrawn += (self.figure,)
        skirmish.remove(self.figure)


class LeftBehind(Event, frozen=True, tag="left_behind"):
    """Its side has got out, and the game ends with this figure still on the map."""

    figure: str
    hex: Hex

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.left_behind += (self.figure,)


class DoorWorked(Event, frozen=True, tag="door_worked"):
    figure: str
    door: int
    state: DoorState

    def apply(self, skirmish: Skirmish) -> None:
        side = skirmish[self.figure].side if self.state == "wedged" else ""
        skirmish.change_door(self.door, state=self.state, wedged_by=side)


class DoorBattered(Event, frozen=True, tag="door_battered"):
    figure: str
    door: int
    dice: tuple[int, ...]
    damage: int

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change_door(self.door, damage=skirmish.state.doors[self.door].damage + self.damage)


class DoorBroken(Event, frozen=True, tag="door_broken"):
    door: int

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change_door(self.door, state="broken", wedged_by="")
