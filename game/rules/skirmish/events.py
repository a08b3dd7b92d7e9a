"""All that can happen in a skirmish, but for magic. The tags and field names are part of the save format."""

from typing import Literal, Self, get_args

from msgspec.structs import replace

from game.rules.hexes import Hex, Record
from game.rules.ruleset import Event
from game.rules.skirmish.figures import Letter, Posture
from game.rules.skirmish.position import Casualty, DoorState, Fate, Litter, Phase, Skirmish
from game.rules.skirmish.rolls import Roll


class Secretive(Event, frozen=True):
    """An event of which a side may see only part, or nothing."""

    def seen_by(self, side: str) -> Self | None:
        raise NotImplementedError


def without(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """Less one of that item."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]


# The turn


class TurnBegan(Event, frozen=True, tag="turn_began"):
    """Everyone may move and act afresh."""

    turn: int

    def apply(self, skirmish: Skirmish) -> None:
        state = skirmish.state
        state.turn, state.first, state.lots = self.turn, "", ()
        for id in state.figures:
            skirmish.change(
                id, was_engaged=None, has_moved=False, has_turned=False, steps=0, spent=0, straight=0,
                charged=(), option=None, is_chosen=False, is_committed=False, has_acted=False,
                has_second_arrow=False, has_shoved=False, has_disengaged=False, is_stooping=False,
                damage=0, hurt=(), has_retreated=False,
            )  # fmt: skip


class Arrived(Event, frozen=True, tag="arrived"):
    figure: str
    hex: Hex
    tail: tuple[Hex, ...] = ()

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.waiting = without(skirmish.state.waiting, self.figure)
        skirmish.add(replace(skirmish.scenario.roster[self.figure], hex=self.hex, tail=self.tail))


class InitiativeRolled(Event, frozen=True, tag="initiative_rolled"):
    dice: tuple[tuple[int, int], ...]  # a die for each side, until they differ
    winner: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.side, skirmish.state.phase, skirmish.state.acting = self.winner, "initiative", ""


class FirstChosen(Event, frozen=True, tag="first_chosen"):
    side: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.first = self.side


class PhaseBegan(Event, frozen=True, tag="phase_began"):
    side: str
    phase: Phase

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.side, skirmish.state.phase, skirmish.state.acting = self.side, self.phase, ""


class MovementBegan(Event, frozen=True, tag="movement_began"):
    side: str
    engaged: tuple[str, ...] = ()  # or in hand-to-hand

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.side, skirmish.state.phase = self.side, "move"
        for figure in skirmish.band(self.side):
            is_engaged = figure.id in self.engaged
            skirmish.change(
                figure.id, was_engaged=is_engaged, has_shot_last=figure.has_shot_last and is_engaged
            )


class LotsDrawn(Event, frozen=True, tag="lots_drawn"):
    figures: tuple[str, ...]

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.state.lots = self.figures


class Called(Event, frozen=True, tag="called"):
    """A figure's turn to act has come, and its player is asked."""

    figure: str

    def apply(self, skirmish: Skirmish) -> None:
        state = skirmish.state
        state.side, state.phase, state.acting = skirmish[self.figure].side, "act", self.figure


# Options


class OptionHeld(Event, frozen=True, tag="option_held"):
    figure: str
    option: Letter
    is_chosen: bool = False

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, option=self.option, is_chosen=self.is_chosen)


class Committed(Event, frozen=True, tag="committed"):
    """A Dodge or Defend has been rolled against."""

    figure: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, is_committed=True)


class OptionTaken(Event, frozen=True, tag="option_taken"):
    """A figure uses its action. It is counted under its option's letter."""

    figure: str
    option: Letter

    @property
    def kind(self) -> str:
        return f"option_{self.option}"

    @classmethod
    def kinds(cls) -> tuple[str, ...]:
        return tuple(f"option_{letter}" for letter in get_args(Letter))

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.change(self.figure, option=self.option, has_acted=True)


# Movement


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


StepCause = Literal["disengaged", "broke_free", "grappled", "rolled_clear", "retreated", "followed", "shoved"]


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


# Weapons and shields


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
            skirmish.state.litter += (Litter(self.item, self.hex),)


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
        litter.remove(Litter(self.item, self.hex))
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


# Attacks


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


# Wounds


class Wounded(Secretive, frozen=True, tag="wounded"):
    """A hit, or with nobody to blame a burn. `damage` is what is left after `stopped`, and may be 0."""

    figure: str
    damage: int
    stopped: int = 0
    dice: tuple[int, ...] = ()
    by: str = ""
    is_melee: bool = False
    dice_known_to: str = ""  # the dice of a spell would tell the other side what it cost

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
        skirmish.change(self.figure, is_shaken=False)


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


# Doors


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


EVENT_TYPES = (
    TurnBegan, Arrived, InitiativeRolled, FirstChosen, PhaseBegan, MovementBegan, LotsDrawn, Called,
    OptionHeld, Committed, OptionTaken,
    Moved, Turned, Stepped, Shoved, Pushed, PostureTaken, Escaped,
    Readied, Dropped, WeaponBroke, PickedUp, Loaded,
    Struck, Loosed, Grappled, PulledDown, Tried,
    Wounded, Shaken, Steadied, Weakened, Fell, Lost,
    DoorWorked, DoorBattered, DoorBroken,
)  # fmt: skip
