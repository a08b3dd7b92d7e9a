"""A skirmish inside an expedition or a campaign: its stored types, and what carries over."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from game.rules.board import mid_sentence
from game.rules.nesting import WOUND_SHARE, CarryOver, Growth, InnerEvents, InnerGame
from game.rules.skirmish.figure_design import Design
from game.rules.skirmish.figures import WEAK_ST, Figure
from game.rules.skirmish.position import Skirmish, SkirmishState
from game.rules.skirmish.rules import RULES
from game.rules.skirmish.scenario import SkirmishScenario

_ST_A_POINT = 2
F = TypeVar("F", Figure, Design)


def grown(figure: F, growth: Growth) -> F:
    return replace(
        figure,
        dx=max(figure.dx + growth.attack, 1),
        hide=max(figure.hide + growth.armour, 0),
        st=max(figure.st + _ST_A_POINT * growth.strength, min(figure.st, WEAK_ST + 1)),
    )


class SkirmishCarryOver(CarryOver):
    piece_fields = ("figures", "figures")
    stat_names = ("DX", "hits stopped")
    growth_words = (*stat_names, f"{_ST_A_POINT} ST", f"{WOUND_SHARE}% of ST")

    def with_bonus(self, piece: Figure, attack: int, armour: int) -> Figure:
        return grown(piece, Growth(attack, armour))

    def with_growth(self, scenario: SkirmishScenario, piece: Figure, growth: Growth) -> SkirmishScenario:
        new = grown(piece, growth)
        wounds = new.wounds + growth.is_wounded * new.st * WOUND_SHARE // 100
        new = replace(new, wounds=max(min(wounds, new.st - WEAK_ST - 1), 0))
        return replace(scenario, figures=tuple(new if one is piece else one for one in scenario.figures))

    def wounded(self, scenario: SkirmishScenario, state: SkirmishState) -> Iterable[str]:
        hurt = (figure.id for figure in state.figures.values() if 2 * figure.wounds >= figure.st)
        yield from (id for id in hurt if id not in state.left_behind)
        yield from (casualty.figure for casualty in state.casualties if casualty.fate == "unconscious")

    def escaped(self, state: SkirmishState) -> Iterable[str]:
        return (*state.escaped, *state.withdrawn)

    def gear(self, scenario: SkirmishScenario, piece: Figure) -> Iterable[str]:
        weapons = [weapon.name for weapon in scenario.weapons if weapon.id == piece.weapon]
        return weapons + [
            worn.name for worn in scenario.protections if worn.id in (piece.shield, piece.armour)
        ]

    def aim(self, scenario: SkirmishScenario, side: str) -> str:
        own = next((each for each in scenario.sides if each.exit), None)
        if own is None:
            return scenario.side(side).orders
        figures = [figure for figure in scenario.figures if figure.side == own.id]
        vital = "".join(f" {figure.name} must live." for figure in figures if figure.must_survive)
        way = f"by {mid_sentence(own.exit)} within {scenario.turns} turns"
        verb = "Get" if own.id == side else "Stop them. They must get"
        return f"{verb} {own.must_escape} of the {len(figures)} out {way}.{vital}"

    def with_quota(
        self, scenario: SkirmishScenario, usual: SkirmishScenario, side: str, count: int, full: int
    ) -> SkirmishScenario:
        """The same share must escape, to the nearest figure."""
        return self.with_fewer(
            scenario, side, max((usual.side(side).must_escape * count + full // 2) // full, 1)
        )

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
