"""What a campaign's feats and epilogues can turn on: its people, and the ending that it reaches."""

from collections.abc import Iterable

from game.rules.campaign.position import Campaign
from game.rules.campaign.routes import ending_reached
from game.rules.campaign.scenario import CampaignScenario
from game.rules.story_rules import NamedPiece, StoryRules


class CampaignStory(StoryRules):
    def pieces(self, scenario: CampaignScenario) -> list[NamedPiece]:
        return [NamedPiece(person.name, scenario.sides[0].id) for person in scenario.roster]

    def fallen(self, campaign: Campaign) -> Iterable[NamedPiece]:
        return (piece for piece in self.pieces(campaign.scenario) if piece.name in campaign.fallen)

    def alive(self, campaign: Campaign) -> Iterable[NamedPiece]:
        return (piece for piece in self.pieces(campaign.scenario) if piece.name not in campaign.fallen)

    def endings(self, scenario: CampaignScenario) -> Iterable[str]:
        return (ending.title for ending in scenario.endings)

    def ending(self, campaign: Campaign) -> str:
        reached = ending_reached(campaign)
        return reached.title if reached else ""
