"""An expedition as a part of a campaign: how it is saved, and what carries over."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.rules.expedition.position import Expedition, ExpeditionState
from game.rules.expedition.rules import RULES
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.nesting import CarryOver, InnerEvents, InnerGame
from game.rules.stances.fighters import Foe, Hero
from game.rules.stances.nesting import StanceCarryOver


class ExpeditionCarryOver(CarryOver):
    piece_fields = ("heroes", "")
    stat_names = StanceCarryOver.stat_names

    def with_bonus(self, piece: Hero, attack: int, armour: int) -> Hero | Foe:
        return StanceCarryOver().with_bonus(piece, attack, armour)

    def lost(self, state: ExpeditionState) -> Iterable[str]:
        return state.fallen

    def with_conditions(self, scenario: ExpeditionScenario, light: int, drums: int) -> ExpeditionScenario:
        return replace(scenario, light=max(scenario.light + light, 1), drums=max(scenario.drums + drums, 0))

    def places(self, scenario: ExpeditionScenario) -> list[str]:
        return [site.name for site in scenario.sites if site.worth]

    def held(self, state: ExpeditionState, side: str) -> Iterable[str]:
        return state.claimed

    def treasures(self, scenario: ExpeditionScenario) -> list[str]:
        return [treasure.name for treasure in scenario.treasures.values()]

    def found(self, scenario: ExpeditionScenario, state: ExpeditionState) -> Iterable[str]:
        return (scenario.treasures[find.treasure].name for find in state.party.finds) if state.party else ()


class ExpeditionEvents(InnerEvents, frozen=True, kw_only=True, tag="in_expedition"):
    rule_set = RULES
    events: tuple[RULES.any_event(), ...]  # type: ignore[valid-type]


class InnerExpedition(InnerGame, frozen=True, kw_only=True, tag="expedition"):
    events_type, position_type = ExpeditionEvents, Expedition
    carry_over = ExpeditionCarryOver()
    noun = "an expedition"
    scenario: ExpeditionScenario
    state: ExpeditionState


INNER_GAME = InnerExpedition
