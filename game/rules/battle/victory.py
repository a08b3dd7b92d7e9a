"""Break points and other ways to lose, the score and degrees of victory."""

from typing import NamedTuple

from game.rules.battle.position import Battle
from game.rules.battle.scenario import Objective
from game.rules.board import mid_sentence
from game.rules.rule_set import Outcome


class Score(NamedTuple):
    in_hand: int
    objectives: int
    destroyed: int  # the enemy's lost worth
    earned: int = 0  # turn by turn, for objectives held and fires left burning
    story: int = 0
    heroes: int = 0  # the prices of the enemy's who have fallen

    @property
    def total(self) -> int:
        return sum(self)


def losses(battle: Battle, side: str) -> int:
    lost = (battle.scenario.roster[id] for id in battle.state.lost)
    return sum(unit.worth for unit in lost if unit.side == side)


def objectives_held(battle: Battle, side: str) -> list[Objective]:
    return [goal for goal in battle.scenario.objectives if battle.state.holders.get(goal.name) == side]


def score(battle: Battle, side: str) -> Score:
    scenario, state = battle.scenario, battle.state
    awards = (scenario.story_by_id[id].points for id in state.told)
    return Score(
        in_hand=scenario.side(side).points,
        objectives=sum(goal.points for goal in objectives_held(battle, side)),
        destroyed=losses(battle, scenario.enemy(side)),
        earned=state.earned[scenario.seat(side)],
        story=sum(award.amount for award in awards if award and award.side == side),
        heroes=sum(unit.price for unit in map(scenario.roster.__getitem__, state.lost) if unit.side != side),
    )


def why_broken(battle: Battle, side: str) -> str | None:
    army, lost = battle.scenario.side(side), losses(battle, side)
    if lost >= army.break_point:
        return f"{army.name} lost troops worth {lost}, and broke at {army.break_point}."
    scenario, state = battle.scenario, battle.state
    for unit in (scenario.roster[id] for id in state.lost):
        if unit.must_survive and unit.side == side:
            return f"{army.name} could not fight on without {mid_sentence(unit.name)}."
    enemy = scenario.side(scenario.enemy(side))
    if state.holders.get(enemy.wins_by_taking) == enemy.id:
        return f"{enemy.name} took {mid_sentence(enemy.wins_by_taking)}."
    waiting = (scenario.roster[id] for id in state.waiting)
    to_come = (unit for unit in waiting if not battle.awaits_story(unit.name))
    if not battle.held(side) and not any(unit.side == side and not unit.is_leader for unit in to_come):
        return f"{army.name} had no troops left."
    return None


def outcome_now(battle: Battle) -> Outcome | None:
    """At the end of a player turn: a broken side loses; if both break or time is up, points decide."""
    scenario = battle.scenario
    broken = {side.id: why for side in scenario.sides if (why := why_broken(battle, side.id))}
    if len(broken) == 1:
        [(side, why)] = broken.items()
        return Outcome(scenario.enemy(side), "decisive", why)
    if broken:
        return _on_points(battle, "Both armies broke")
    if battle.state.turn >= scenario.turns and scenario.seat(battle.state.side) == 1:
        return _on_points(battle, "The last turn ended")
    return None


def _on_points(battle: Battle, when: str) -> Outcome:
    scenario = battle.scenario
    (low, _), (high, leader) = sorted((score(battle, side.id).total, side.id) for side in scenario.sides)
    if high == low:
        return Outcome(None, "draw", f"{when} with the sides level on {high} points.")
    clear, decisive = scenario.degrees
    degree = "decisive" if high - low >= decisive else "clear" if high - low >= clear else "narrow"
    name = mid_sentence(scenario.side(leader).name)
    return Outcome(leader, degree, f"{when} with {name} ahead by {high} points to {low}.")
