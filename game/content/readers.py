"""For each rule set, the form of its scenario files and what builds a scenario from one."""

from collections.abc import Callable
from typing import Any

from game.content.battles import BattleForm, build_battle
from game.content.campaigns import CampaignForm, build_campaign
from game.content.expeditions import ExpeditionForm, build_expedition
from game.content.forms import ScenarioForm
from game.content.skirmishes import SkirmishForm, build_skirmish
from game.content.source import Source
from game.content.stances import StanceForm, build_stances
from game.content.tiled import LoadedMap
from game.rules.ruleset import Scenario

READERS: dict[str, tuple[type[ScenarioForm], Callable[[str, Any, LoadedMap, Source], Scenario]]] = {
    "battle": (BattleForm, build_battle),
    "skirmish": (SkirmishForm, build_skirmish),
    "stances": (StanceForm, build_stances),
    "expedition": (ExpeditionForm, build_expedition),
    "campaign": (CampaignForm, build_campaign),
}
