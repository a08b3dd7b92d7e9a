"""A skirmish inside an expedition or a campaign: its stored types, and what carries over."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.rules.nesting import CarryOver, InnerEvents, InnerGame
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish, SkirmishState
from game.rules.skirmish.rules import RULES
from game.rules.skirmish.scenario import SkirmishScenario


class SkirmishCarryOver(CarryOver):
    piece_fields = ("figures", "figures")
    stat_names = ("DX", "hits stopped")

    def with_bonus(self, piece: Figure, attack: int, armour: int) -> Figure:
        return replace(piece, dx=max(piece.dx + attack, 1), hide=max(piece.hide + armour, 0))

    def lost(self, state: SkirmishState) -> Iterable[str]:
        return state.lost

    def with_fewer(self, scenario: SkirmishScenario, side: str, count: int) -> SkirmishScenario:
        sides = (
            replace(each, must_escape=min(each.must_escape, count)) if each.id == side else each
            for each in scenario.sides
        )
        return replace(scenario, sides=tuple(sides))


class SkirmishEvents(InnerEvents, frozen=True, kw_only=True, tag="in_skirmish"):
    rule_set = RULES
    events: tuple[RULES.any_event(), ...]  # type: ignore[valid-type]


class InnerSkirmish(InnerGame, frozen=True, kw_only=True, tag="skirmish"):
    events_type, position_type = SkirmishEvents, Skirmish
    carry_over = SkirmishCarryOver()
    noun = "a skirmish"
    scenario: SkirmishScenario
    state: SkirmishState


INNER_GAME = InnerSkirmish
