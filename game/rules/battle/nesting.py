"""A battle inside a campaign: how it is saved there, and what carries over."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.rules.battle.position import Battle, BattleState
from game.rules.battle.rules import RULES
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.hexes import distance
from game.rules.nesting import CarryOver, Growth, InnerEvents, InnerGame

BEST_ARMOUR = 4
BEST_GRADE = 3


class BattleCarryOver(CarryOver):
    piece_fields = ("units", "units")
    stat_names = ("attack", "armour")
    growth_words = ("the nearest troops’ attack", "their armour", f"grade (up to {BEST_GRADE})", "a grade")

    def with_bonus(self, piece: Unit, attack: int, armour: int) -> Unit:
        if piece.is_leader or piece.is_engine:
            return piece
        armour = min(max(piece.armour + armour, 1), BEST_ARMOUR)
        return replace(piece, attack=max(piece.attack + attack, 1), armour=armour)

    def with_growth(self, scenario: BattleScenario, piece: Unit, growth: Growth) -> BattleScenario:
        """A leader's attack and armour go to the nearest troops that come with him and can use them."""

        def remoteness(unit: Unit) -> tuple[bool, bool, int]:
            is_unfit = unit.is_archer or unit.armour + growth.armour > BEST_ARMOUR
            return unit.arrives != piece.arrives, is_unfit, distance(unit.hex, piece.hex)

        own = (unit for unit in scenario.usual_units if unit.side == piece.side and piece.is_leader)
        guard = min(
            (unit for unit in own if not (unit.is_leader or unit.is_engine)), key=remoteness, default=piece
        )
        changed = {guard.id: self.with_bonus(guard, growth.attack, growth.armour)}
        if piece.is_leader:
            grade = min(max(piece.grade + growth.strength - growth.is_wounded, 1), BEST_GRADE)
            changed[piece.id] = replace(piece, grade=grade)
        return replace(scenario, units=tuple(changed.get(unit.id, unit) for unit in scenario.units))

    def wounded(self, scenario: BattleScenario, state: BattleState) -> Iterable[str]:
        """Leaders who have lost a grade, or been struck down."""
        yield from (id for id, unit in state.units.items() if unit.grade < scenario.roster[id].grade)
        yield from (id for id in state.lost if scenario.roster[id].is_leader)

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
