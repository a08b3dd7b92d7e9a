"""The campaign's one action, and the ids of its rules."""

from game.rules.refusals import RuleId
from game.rules.rule_set import Action

PAGES = RuleId("campaign-pages")
COUNSELS = RuleId("campaign-counsels")


class Proceed(Action, frozen=True):
    """Be ready for the next part, taking one of the side's counsels, by its label, if it has any."""

    counsel: str = ""
