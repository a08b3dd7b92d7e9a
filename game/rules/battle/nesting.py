"""A battle inside a campaign: how it is saved there, and what carries over."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.rules.battle.position import Battle, BattleState
from game.rules.battle.rules import RULES
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.nesting import CarryOver, InnerEvents, InnerGame

_BEST_ARMOUR = 4


class BattleCarryOver(CarryOver):
    piece_fields = ("units", "units")
    stat_names = ("attack", "armour")

    def with_bonus(self, piece: Unit, attack: int, armour: int) -> Unit:
        if piece.is_leader or piece.is_engine:
            return piece
        armour = min(max(piece.armour + armour, 1), _BEST_ARMOUR)
        return replace(piece, attack=max(piece.attack + attack, 1), armour=armour)

    def lost(self, state: BattleState) -> Iterable[str]:
        return state.lost

    def worth(self, piece: Unit) -> int:
        return piece.worth

    def can_fight_alone(self, piece: Unit) -> bool:
        return not piece.is_leader

    def places(self, scenario: BattleScenario) -> list[str]:
        return [objective.name for objective in scenario.objectives]

    def held(self, state: BattleState, side: str) -> Iterable[str]:
        return (name for name, holder in state.holders.items() if holder == side)


class BattleEvents(InnerEvents, frozen=True, kw_only=True, tag="in_battle"):
    rule_set = RULES
    events: tuple[RULES.any_event(), ...]  # type: ignore[valid-type]


class InnerBattle(InnerGame, frozen=True, kw_only=True, tag="battle"):
    events_type, position_type = BattleEvents, Battle
    carry_over = BattleCarryOver()
    noun = "a battle"
    scenario: BattleScenario
    state: BattleState


INNER_GAME = InnerBattle
