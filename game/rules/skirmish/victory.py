"""How a skirmish ends: by who is left, who has got out, a place taken, or the last turn."""

from collections.abc import Iterator

from game.rules.board import mid_sentence
from game.rules.hexes import distance
from game.rules.rule_set import Ended, Event, Outcome
from game.rules.skirmish import departures
from game.rules.skirmish.events import LeftBehind
from game.rules.skirmish.figures import Figure
from game.rules.skirmish.position import Skirmish
from game.rules.skirmish.scenario import SkirmishSide
from game.rules.skirmish.terrain import Obstacles
from game.rules.text import listed

# Within so many hexes, even an enemy that cannot walk up to a figure keeps it from getting out unhindered.
_CLOSE = 3


def remaining(skirmish: Skirmish, side: str) -> int:
    """How many of a side are fighting or yet to come. Conjured creatures count for nothing."""
    roster = skirmish.scenario.roster
    here = sum(figure.side == side and not figure.maker for figure in skirmish.state.figures.values())
    return here + sum(roster[id].side == side for id in skirmish.state.waiting)


def escaped(skirmish: Skirmish, side: str) -> int:
    return sum(skirmish.scenario.roster[id].side == side for id in skirmish.state.escaped)


def withdrawn(skirmish: Skirmish, side: str) -> int:
    return sum(skirmish.scenario.roster[id].side == side for id in skirmish.state.withdrawn)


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
        name, loser = mid_sentence(standing[0].name), scenario.side(scenario.enemy(standing[0].id))
        if withdrawn(skirmish, loser.id):
            return Outcome(standing[0].id, "clear", f"{loser.name} fell back, and left the field to {name}.")
        return Outcome(standing[0].id, "decisive", f"Only {name} had anyone left standing.")
    if not is_time_up:
        return None
    (low, _), (high, leader) = sorted((st_left(skirmish, side.id), side.id) for side in scenario.sides)
    if high == low:
        return Outcome(None, "draw", "The last turn ended with the sides level in ST.")
    name = mid_sentence(scenario.side(leader).name)
    return Outcome(leader, "narrow", f"The last turn ended, and {name} had more ST left.")


def end(skirmish: Skirmish, outcome: Outcome) -> Iterator[Event]:
    """End the game. If it ends with enough of a side out, the rest walk out or are left behind."""
    side = next((side for side in skirmish.scenario.sides if side.exit), None)
    is_out = side and escaped(skirmish, side.id) >= side.must_escape
    if side and is_out and outcome == _outcome_once_enough_are_out(skirmish, side, is_time_up=True):
        safe, hunted, cut_off = _stragglers(skirmish, side)
        for figure in safe:
            yield from departures.depart(skirmish, figure.id, "exit")
        yield from (LeftBehind(figure.id, figure.hex) for figure in hunted + cut_off)
    yield Ended(outcome)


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
    for figure in (skirmish.scenario.roster[id] for id in skirmish.state.withdrawn):
        if figure.must_survive and figure.side == side.id:
            return Outcome(enemy, "clear", f"{figure.name} had to get through, and turned back.")
    if out >= side.must_escape:
        return _outcome_once_enough_are_out(skirmish, side, is_time_up)
    if out + left < side.must_escape:
        degree = "clear" if withdrawn(skirmish, side.id) else "decisive"
        return Outcome(enemy, degree, f"{side.name} had too few left to get {side.must_escape} out.")
    if not _can_fight_on(skirmish, enemy):
        return Outcome(side.id, "decisive", f"{side.name} left no enemy standing.")
    if is_time_up:
        return Outcome(enemy, "clear", f"Time ran out with {out} out of the {side.must_escape} needed.")
    return None


def _outcome_once_enough_are_out(skirmish: Skirmish, side: SkirmishSide, is_time_up: bool) -> Outcome | None:
    """Play goes on for as long as anyone who could still get out is in danger."""
    safe, hunted, cut_off = _stragglers(skirmish, side)
    if hunted and not is_time_up:
        return None
    out, behind = escaped(skirmish, side.id) + len(safe), hunted + cut_off
    if vital := next((figure for figure in behind if figure.must_survive), None):
        reason = f"{side.name} could not go on without {mid_sentence(vital.name)}, who was left behind."
        return Outcome(skirmish.scenario.enemy(side.id), "clear", reason)
    if behind:
        names = listed([mid_sentence(figure.name) for figure in behind])
        return Outcome(side.id, "narrow", f"{side.name} got {out} out, but left {names} behind.")
    return Outcome(side.id, "clear", f"{side.name} got {out} out, which was enough.")


def _stragglers(skirmish: Skirmish, side: SkirmishSide) -> tuple[list[Figure], list[Figure], list[Figure]]:
    """Those still on the map: the safe, those whom an enemy can get at, and those cut off from the exit."""
    scenario, state = skirmish.scenario, skirmish.state
    to_exit = scenario.ground(Obstacles(broken=state.broken)).distances(scenario.exits[side.id])
    waiting = (scenario.roster[id] for id in state.waiting)
    due = (figure for figure in waiting if not skirmish.awaits_story(figure.name))
    enemies = [figure for figure in (*state.figures.values(), *due) if figure.side != side.id]
    is_chased = any(enemy.hex in to_exit and not enemy.is_aquatic for enemy in enemies)
    safe, hunted, cut_off = list[Figure](), list[Figure](), list[Figure]()
    for figure in skirmish.figures_of(side.id):
        if not figure.maker:
            is_hunted = is_chased or any(distance(enemy.hex, figure.hex) <= _CLOSE for enemy in enemies)
            (cut_off if figure.hex not in to_exit else hunted if is_hunted else safe).append(figure)
    return safe, hunted, cut_off
