"""The odds of the initiative roll, and the winner's choice of which side moves first."""

from collections.abc import Iterator

from game.rules.dice import Dice
from game.rules.odds import Face, Odds
from game.rules.refusals import RuleId
from game.rules.rule_set import Event
from game.rules.skirmish import deployment
from game.rules.skirmish.actions import Begin, ChooseFirst
from game.rules.skirmish.events import FirstChosen
from game.rules.skirmish.position import Skirmish

INITIATIVE = RuleId("skirmish-initiative")


def odds(skirmish: Skirmish, side: str, action: Begin) -> Odds | None:
    if deployment.next_side(skirmish):
        return None
    first, second = (f"{each.name} chooses" for each in skirmish.scenario.sides)
    faces = Face(1, "Lower", second, "none", 15), Face(2, "Higher", first, "good", 15)
    return Odds("Initiative", "50% for each side", "A die each, and again on a tie", (), faces)


def choices(skirmish: Skirmish, side: str) -> list[ChooseFirst]:
    return [ChooseFirst(first.id) for first in skirmish.scenario.sides]


def resolve_choice(skirmish: Skirmish, side: str, action: ChooseFirst, dice: Dice) -> Iterator[Event]:
    yield FirstChosen(action.side)
