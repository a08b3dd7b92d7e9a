"""Events of the turn's phases, and of options held and taken."""

from typing import get_args

from msgspec.structs import replace

from game.rules.hexes import Hex
from game.rules.rule_set import Event
from game.rules.skirmish.events.common import without
from game.rules.skirmish.figures import Letter
from game.rules.skirmish.position import Phase, Skirmish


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
                damage=0, hurt=(), has_retreated=False, wears_ring=False,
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
        for figure in skirmish.figures_of(self.side):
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
