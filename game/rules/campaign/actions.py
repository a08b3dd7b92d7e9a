"""What a side does on the page before a part."""

from game.rules.refusals import RuleId
from game.rules.rule_set import Action

PAGES = RuleId("campaign-pages")
COUNSELS = RuleId("campaign-counsels")


class Proceed(Action, frozen=True):
    """Be ready for the next part, taking one of the side's counsels, by its label, if it has any."""

    counsel: str = ""
