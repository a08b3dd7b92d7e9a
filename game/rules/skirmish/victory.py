"""How a skirmish ends: by who is left, who has got out, a place taken, or the last turn."""

from game.rules.board import mid_sentence
from game.rules.rule_set import Outcome
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.scenario import SkirmishSide


def remaining(skirmish: Skirmish, side: str) -> int:
    """How many of a side are fighting or yet to come. Conjured creatures count for nothing."""
    roster = skirmish.scenario.roster
    here = sum(figure.side == side and not figure.maker for figure in skirmish.state.figures.values())
    return here + sum(roster[id].side == side for id in skirmish.state.waiting)


def escaped(skirmish: Skirmish, side: str) -> int:
    return sum(skirmish.scenario.roster[id].side == side for id in skirmish.state.escaped)


def fallen(skirmish: Skirmish, side: str) -> int:
    return sum(skirmish.scenario.roster[loss.figure].side == side for loss in skirmish.state.casualties)


def st_left(skirmish: Skirmish, side: str) -> int:
    return sum(figure.st_left for figure in skirmish.figures_of(side) if not figure.maker)


def verdict(skirmish: Skirmish, *, is_turn_over: bool = False) -> Outcome | None:
    scenario = skirmish.scenario
    is_time_up = is_turn_over and skirmish.state.turn >= scenario.turns
    if outcome := _vital_loss(skirmish) or (_place_taken(skirmish) if is_turn_over else None):
        return outcome
    for side in scenario.sides:
        if side.exit:
            return _escape_outcome(skirmish, side, is_time_up)
    standing = [side for side in scenario.sides if _can_fight_on(skirmish, side.id)]
    if not standing:
        return Outcome(None, "draw", "Nobody was left standing.")
    if len(standing) == 1:
        name = mid_sentence(standing[0].name)
        return Outcome(standing[0].id, "decisive", f"Only {name} had anyone left standing.")
    if not is_time_up:
        return None
    (low, _), (high, leader) = sorted((st_left(skirmish, side.id), side.id) for side in scenario.sides)
    if high == low:
        return Outcome(None, "draw", "The last turn ended with the sides level in ST.")
    name = mid_sentence(scenario.side(leader).name)
    return Outcome(leader, "narrow", f"The last turn ended, and {name} had more ST left.")


def _can_fight_on(skirmish: Skirmish, side: str) -> bool:
    """Reinforcements that no story event has called do not keep a side in the fight."""
    waiting = (skirmish.scenario.roster[id] for id in skirmish.state.waiting)
    return any(figure.side == side and not figure.maker for figure in skirmish.state.figures.values()) or any(
        figure.side == side and not skirmish.awaits_story(figure.name) for figure in waiting
    )


def _vital_loss(skirmish: Skirmish) -> Outcome | None:
    """The first to fall of those who must survive loses the fight for its side."""
    scenario = skirmish.scenario
    for casualty in skirmish.state.casualties:
        if (figure := scenario.roster[casualty.figure]).must_survive:
            reason = (
                f"{scenario.side(figure.side).name} could not fight on without {mid_sentence(figure.name)}."
            )
            return Outcome(scenario.enemy(figure.side), "decisive", reason)
    return None


def _place_taken(skirmish: Skirmish) -> Outcome | None:
    """A side stands in the place that it must take, and no enemy does. If both have theirs, play goes on."""
    scenario, takers = skirmish.scenario, []
    for side in scenario.sides:
        hexes = scenario.board.named_hexes[side.wins_by_taking] if side.wins_by_taking else ()
        if {figure.side for hex in hexes for figure in skirmish.at(hex) if not figure.maker} == {side.id}:
            takers.append(side)
    if len(takers) != 1:
        return None
    [side] = takers
    return Outcome(side.id, "decisive", f"{side.name} took {mid_sentence(side.wins_by_taking)}.")


def _escape_outcome(skirmish: Skirmish, side: SkirmishSide, is_time_up: bool) -> Outcome | None:
    enemy = skirmish.scenario.enemy(side.id)
    out, left = escaped(skirmish, side.id), remaining(skirmish, side.id)
    if out >= side.must_escape:
        return Outcome(side.id, "clear", f"{side.name} got {out} out, which was enough.")
    if out + left < side.must_escape:
        return Outcome(enemy, "decisive", f"{side.name} had too few left to get {side.must_escape} out.")
    if not _can_fight_on(skirmish, enemy):
        return Outcome(side.id, "decisive", f"{side.name} left no enemy standing.")
    if is_time_up:
        return Outcome(enemy, "clear", f"Time ran out with {out} out of the {side.must_escape} needed.")
    return None
