"""Revises a figure's likeliest actions by what each does to the attacks still to come."""

from heapq import nlargest
from itertools import compress

from msgspec.structs import replace

from game.ai.skirmish import attack_values
from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.exchange import Exchange, blow_of
from game.ai.skirmish.values import WHOLE, Choice
from game.rules.skirmish import action_table
from game.rules.skirmish.actions import Guard
from game.rules.skirmish.figures import Figure

FORECASTS = 4  # how many actions are forecast, besides Defend
PARRY = 75  # percent of what Defend saves, since some of it is only put off


def with_forecasts(planner: GoalPlanner, figure: Figure, choices: list[Choice]) -> list[Choice]:
    skirmish = planner.skirmish
    useful = [choice for choice in choices if choice.value > 1]
    likely = nlargest(FORECASTS, useful, key=lambda choice: choice.value)
    likely += (choice for choice in useful if isinstance(choice.action, Guard) and choice not in likely)
    if planner.plan.tactic in ("run", "withdraw"):
        # A forecast does not know what time is worth, so in a flight it chooses only among attacks.
        is_attack = [attack_values.attack_of(skirmish, choice.action) is not None for choice in likely]
        likely = list(compress(likely, is_attack)) if any(is_attack[:1]) else []
    if len(likely) < 2:
        return choices
    unguarded = skirmish.copy()
    unguarded.change(figure.id, option=None, is_chosen=False)
    exchange = Exchange(planner, unguarded)
    idle = exchange.balance({figure.id: []})

    def revised(choice: Choice) -> Choice:
        if isinstance(choice.action, Guard):
            option = action_table.option_of(skirmish, choice.action)
            guarded = exchange.with_figure(replace(figure, option=option, is_chosen=True))
            return choice._replace(value=(guarded.balance({figure.id: []}) - idle) * PARRY // 100)
        if attack := attack_values.attack_of(skirmish, choice.action):
            blow = blow_of(attack)
            counted = (
                planner.assessment.worth(attack.target) * attack_values.urgency(planner, attack.target) // 100
            )
            alone = counted * blow.gains[0] * blow.reaches // WHOLE**2
            return choice._replace(value=choice.value + exchange.balance({figure.id: [blow]}) - idle - alone)
        return choice

    return list(map(revised, likely))
