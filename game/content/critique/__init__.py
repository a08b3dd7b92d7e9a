"""Warnings of slips in design: things that the rules allow, but that an author is unlikely to mean."""

from game.content.critique.battle import battle_doubts
from game.content.critique.campaign import campaign_doubts
from game.content.critique.expedition import expedition_doubts
from game.content.critique.fortress import fortress_doubts
from game.content.critique.skirmish import skirmish_doubts
from game.content.critique.stances import stance_doubts
from game.content.slips import Problem
from game.rules.battle.scenario import BattleScenario
from game.rules.board import Board
from game.rules.campaign.scenario import CampaignScenario
from game.rules.expedition.scenario import ExpeditionScenario
from game.rules.ruleset import Scenario
from game.rules.skirmish.scenario import SkirmishScenario
from game.rules.stances.scenario import StanceScenario


def map_doubts(board: Board, scenario: Scenario | None = None) -> list[str]:
    """By itself, a map with no parapet or gate may be meant for a skirmish, where masonry is merely solid."""
    is_fortress = any(side.kind in ("parapet", "gate") for side in board.hexsides)
    is_for_battle = isinstance(scenario, BattleScenario) if scenario else is_fortress
    return list(fortress_doubts(board)) if is_for_battle else []


def scenario_doubts(scenario: Scenario) -> list[Problem]:
    match scenario:
        case BattleScenario():
            return list(battle_doubts(scenario))
        case SkirmishScenario():
            return list(skirmish_doubts(scenario))
        case StanceScenario():
            return list(stance_doubts(scenario))
        case ExpeditionScenario():
            return list(expedition_doubts(scenario))
        case CampaignScenario():
            return list(campaign_doubts(scenario))
    return []
