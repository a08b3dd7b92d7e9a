"""`Subject`: what the record files a game under."""

from typing import NamedTuple

from game.rules.feats import Feat
from game.rules.rule_set import Scenario


class Subject(NamedTuple):
    """One scenario, or a whole kind of generated ones."""

    id: str
    sides: tuple[str, str]
    side_names: tuple[str, str]
    feats: tuple[Feat, ...] = ()
    scope: str = ""  # a sentence that says what it covers, if that is more than one scenario


def subject_of(scenario: Scenario, feats: tuple[Feat, ...] = ()) -> Subject:
    first, second = scenario.sides
    return Subject(scenario.id, (first.id, second.id), (first.name, second.name), feats)
