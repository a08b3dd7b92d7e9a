"""The games that a part may be."""

from game.rules.expedition.position import Expedition, ExpeditionState
from game.rules.expedition.rules import ExpeditionRules
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.nesting import Scene, Within
from game.rules.scenes import BattleScene, SkirmishScene, StanceScene


class InExpedition(Within, frozen=True, kw_only=True, tag="in_expedition"):
    rule_set = ExpeditionRules()
    events: tuple[ExpeditionRules.any_event(), ...]  # type: ignore[valid-type]


class ExpeditionScene(Scene, frozen=True, kw_only=True, tag="expedition"):
    within, position_type = InExpedition, Expedition
    scenario: ExpeditionScenario
    state: ExpeditionState


PartScene = BattleScene | SkirmishScene | StanceScene | ExpeditionScene
SCENES: tuple[type[PartScene], ...] = (BattleScene, SkirmishScene, StanceScene, ExpeditionScene)
