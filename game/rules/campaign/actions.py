"""The actions on a campaign's pages, and the ids of its rules."""

from game.rules.refusals import RuleId
from game.rules.rule_set import Action

PAGES = RuleId("campaign-pages")
COUNSELS = RuleId("campaign-counsels")
HONOURS = RuleId("campaign-honours")
WORKS = RuleId("campaign-works")
GIVING_UP = RuleId("campaign-giving-up")


class Proceed(Action, frozen=True):
    """Be ready for the next part, taking one of the side's counsels by its label: by default, the first."""

    counsel: str = ""


class Award(Action, frozen=True):
    """Spend honours on a gain for one of the roster."""

    person: str
    gain: str


class Build(Action, frozen=True):
    """Spend stores on a work."""

    work: str
