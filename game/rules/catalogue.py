"""Every rule set, under the name that scenarios and saves give it."""

from typing import Any

from game.rules.battle.rules import BattleRules
from game.rules.campaign.rules import CampaignRules
from game.rules.expedition.rules import ExpeditionRules
from game.rules.ruleset import RuleSet, Scenario
from game.rules.skirmish.rules import SkirmishRules
from game.rules.stances.rules import StanceRules

RULE_SETS: dict[str, RuleSet[Any]] = {
    rules.name: rules
    for rules in (BattleRules(), SkirmishRules(), StanceRules(), ExpeditionRules(), CampaignRules())
}


def rules_for(scenario: Scenario) -> RuleSet[Any]:
    return next(rules for rules in RULE_SETS.values() if type(scenario) is rules.scenario_type)
