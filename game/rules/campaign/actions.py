"""What a side does on the page before a part."""

from game.rules.rule_set import Action


class Proceed(Action, frozen=True):
    """Be ready for the next part, taking one of the side's counsels, by its label, if it has any."""

    counsel: str = ""
