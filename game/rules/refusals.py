"""The ids of rules, and the refusals that carry them."""

from typing import ClassVar, Self


class RuleId(str):
    """Names one rule. The manual has an anchor of the same name, and a test holds the two together."""

    declared: ClassVar[set[str]] = set()

    def __init__(self, name: str) -> None:
        self.declared.add(name)


class Reason(str):
    """Words for a player, with the rule that they come from."""

    rule: RuleId

    def __new__(cls, words: str, rule: RuleId) -> Self:
        reason = super().__new__(cls, words)
        reason.rule = rule
        return reason

    def __getnewargs__(self) -> tuple[str, RuleId]:  # type: ignore[override]
        return str(self), self.rule


class Refusal(Exception):
    """An action that the rules forbid. The message gives the rule in a player's words."""

    def __init__(self, words: str, rule: RuleId) -> None:
        super().__init__(words)
        self.reason = Reason(words, rule)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.reason.rule)


def forbid(reason: Reason | None) -> None:
    """Raise a Refusal if there is a reason for one."""
    if reason:
        raise Refusal(reason, reason.rule)
