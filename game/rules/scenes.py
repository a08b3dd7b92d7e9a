"""Battles, skirmishes and stance fights as games within a game, in the form in which they are saved."""

from game.rules.battle.position import Battle, BattleState
from game.rules.battle.rules import BattleRules
from game.rules.battle.scenario import BattleScenario
from game.rules.nesting import Scene, Within
from game.rules.skirmish.position import Skirmish, SkirmishState
from game.rules.skirmish.rules import SkirmishRules
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.stances.position import Fight, StanceState
from game.rules.stances.rules import StanceRules
from game.rules.stances.scenario import StanceScenario


class InBattle(Within, frozen=True, kw_only=True, tag="in_battle"):
    rule_set = BattleRules()
    events: tuple[BattleRules.any_event(), ...]  # type: ignore[valid-type]


class BattleScene(Scene, frozen=True, kw_only=True, tag="battle"):
    within, position_type = InBattle, Battle
    scenario: BattleScenario
    state: BattleState


class InSkirmish(Within, frozen=True, kw_only=True, tag="in_skirmish"):
    rule_set = SkirmishRules()
    events: tuple[SkirmishRules.any_event(), ...]  # type: ignore[valid-type]


class SkirmishScene(Scene, frozen=True, kw_only=True, tag="skirmish"):
    within, position_type = InSkirmish, Skirmish
    scenario: SkirmishScenario
    state: SkirmishState


class InStances(Within, frozen=True, kw_only=True, tag="in_stances"):
    rule_set = StanceRules()
    events: tuple[StanceRules.any_event(), ...]  # type: ignore[valid-type]


class StanceScene(Scene, frozen=True, kw_only=True, tag="stances"):
    within, position_type = InStances, Fight
    scenario: StanceScenario
    state: StanceState
