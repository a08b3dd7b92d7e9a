"""The Wait button, which passes the turns in which nothing can happen."""

from typing import NamedTuple

from game.rules.rule_set import Action
from game.rules.skirmish import missiles
from game.rules.skirmish.default_choices import default_action
from game.rules.skirmish.position import Skirmish

MOST_TURNS = 3
TIP = (
    f"Stand still for up to {MOST_TURNS} turns, until an enemy is near or in sight, or a door can be opened."
)


def is_quiet(skirmish: Skirmish) -> bool:
    """Whether no enemy of the deciding side is in sight of it, or could walk up to it this turn."""
    state = skirmish.state
    own = skirmish.figures_of(state.side)
    enemies = skirmish.figures_of(skirmish.scenario.enemy(state.side))
    if any(missiles.is_in_sight(skirmish, figure, enemy) for enemy in enemies for figure in own):
        return False
    limit = max((enemy.ma + 1 for enemy in enemies), default=0)
    reached = skirmish.ground.approaches(tuple(enemy.hex for enemy in enemies), limit)
    return not any(figure.hex in reached for figure in own)


def can_wait(skirmish: Skirmish) -> bool:
    state = skirmish.state
    return (
        state.phase in ("initiative", "move") and state.turn < skirmish.scenario.turns and is_quiet(skirmish)
    )


class Wait(NamedTuple):
    side: str
    since: int  # the turn on which it was ordered

    def next_action(self, skirmish: Skirmish) -> Action | None:
        """What keeps the side waiting, or None once its player is wanted."""
        scenario, turn = skirmish.scenario, skirmish.state.turn
        has_door_given = any(self.since < doorway.opens_from <= turn for doorway in scenario.doorways)
        is_over = has_door_given or turn >= min(self.since + MOST_TURNS, scenario.turns)
        return None if is_over or not is_quiet(skirmish) else default_action(skirmish)
