"""Puts a side's plan into words and marks, for hints and replays."""

from collections.abc import Iterator, Sequence
from typing import Literal

from game.ai.skirmish.destinations import GoalPlanner
from game.ai.skirmish.plans import GOOD, SURE
from game.rules.board import mid_sentence
from game.rules.hexes import Hex, distance, most_central
from game.rules.intention import Intention, Thrust
from game.rules.place_words import place_by
from game.rules.skirmish.figures import Figure
from game.rules.text import listed

MOST_NAMED = 3  # of a larger group, only the number is told
SHORTEST_ARROW = 2

ThrustKind = Literal["attack", "feint", "withdraw"]
Part = tuple[str, list[Thrust]]


def describe(planner: GoalPlanner) -> Intention | None:
    if not planner.assessment.friends:
        return None
    parts = list(_parts(planner))
    marks = (mark for _, marks in parts for mark in marks)
    thrusts = (
        mark for mark in marks if mark.kind == "hold" or distance(mark.start, mark.end) >= SHORTEST_ARROW
    )
    return Intention((*(words for words, _ in parts), *_outlook(planner)), tuple(thrusts))


def _parts(planner: GoalPlanner) -> Iterator[Part]:
    assessment, plan = planner.assessment, planner.plan
    fighters = assessment.fighters or assessment.friends
    if not assessment.enemies and plan.tactic not in ("hold-door", "run", "withdraw"):
        yield "Wait for the enemy to come.", []
        return
    match plan.tactic:
        case "hold-door":
            yield from _holding_door(planner)
        case "run":
            yield from _running(planner)
        case "withdraw":
            way = mid_sentence(planner.skirmish.scenario.side(assessment.side).retreat)
            mark = _towards("withdraw", assessment.friends, plan.retreat)
            yield f"The fight is lost. Fall back by {way}, and save whoever can be saved.", [mark]
        case "hold" | "bar-exit":
            yield from _holding_line(planner)
        case "stand-off":
            words = f"Stand off and let {_names(plan.shooters)} shoot, so that the enemy must come to us."
            post = most_central(_hexes(fighters))
            yield (
                words,
                [Thrust("hold", post, post), _towards("feint", plan.shooters, _hexes(assessment.enemies))],
            )
        case "hunt":
            yield _hunting(planner, fighters)
        case "attack":
            yield _attacking(planner, fighters)


def _attacking(planner: GoalPlanner, force: Sequence[Figure]) -> Part:
    assessment, scenario = planner.assessment, planner.skirmish.scenario
    if place := scenario.side(assessment.side).wins_by_taking:
        return f"Take {mid_sentence(place)}.", [_towards("attack", force, scenario.board.named_hexes[place])]
    mark = _towards("attack", force, _hexes(assessment.enemies))
    where = place_by(scenario.board, mark.end)
    if any(assessment.beside(figure.hex) for figure in force):
        return f"Fight it out {where}, and gang up on whoever is hurt.", [mark]
    return f"Close with the enemy {where}.", [mark]


def _hunting(planner: GoalPlanner, force: Sequence[Figure]) -> Part:
    quarry, *rest = planner.plan.quarry
    if quarry.must_survive or "ring" in quarry.abilities:
        why = "whose fall ends the fight" if quarry.must_survive else "who bears the Ring"
        words = f"Hunt {mid_sentence(quarry.name)}, {why}" + (
            ", or any of the weak who come to hand." if rest else "."
        )
    else:
        words = f"Get past the strong, and hunt down {_names(planner.plan.quarry)}."
    return words, [_towards("attack", force, [quarry.hex])]


def _holding_line(planner: GoalPlanner) -> Iterator[Part]:
    assessment, plan, scenario = planner.assessment, planner.plan, planner.skirmish.scenario
    line = plan.line_for(plan.tactic)
    assert line
    post = most_central(line.posts)
    where, width = place_by(scenario.board, post), ("one", "two", "three")[len(line.front) - 1]
    if plan.tactic == "hold":
        words = f"Hold the narrow way {where}, where they can come only {width} at a time."
        yield words, [Thrust("hold", most_central(_hexes(plan.guards)), post)]
        return
    guards, exit = plan.blockers_of_exit, mid_sentence(scenario.side(scenario.enemy(assessment.side)).exit)
    yield (
        f"Keep them from {exit}: make a stand {where} with {_names(guards)}.",
        [Thrust("hold", most_central(_hexes(guards)), post)],
    )
    if rest := [fighter for fighter in plan.guards if fighter not in guards]:
        yield (
            f"Fall on them from behind with {_names(rest)}.",
            [_towards("attack", rest, _hexes(planner.routes.fugitives))],
        )


def _holding_door(planner: GoalPlanner) -> Iterator[Part]:
    assessment, routes, holding = planner.assessment, planner.routes, planner.holding
    assert routes.lock
    until = f"{mid_sentence(routes.lock.name)} gives on turn {routes.lock.opens_from}"
    start = most_central(_hexes(assessment.fighters or assessment.friends))
    if holding.front_door is None:
        yield f"Beat off whoever comes, until {until}.", [Thrust("hold", start, start)]
    else:
        door = mid_sentence(planner.skirmish.scenario.doorways[holding.front_door].name)
        yield f"Hold {door} until {until}.", [Thrust("hold", start, routes.threshold(holding.front_door)[0])]
        if intruders := holding.intruders:
            mark = _towards("attack", assessment.fighters or assessment.friends, _hexes(intruders))
            yield f"Keep the rest together, and cut down {_names(intruders)} inside.", [mark]


def _running(planner: GoalPlanner) -> Iterator[Part]:
    assessment, routes, escape = planner.assessment, planner.routes, planner.escape
    if not routes.fugitives:
        return
    exit = mid_sentence(planner.skirmish.scenario.side(assessment.side).exit)
    rearguard = [figure for figure in routes.fugitives if escape.is_rearguard(figure)]
    runners = [
        figure
        for figure in routes.fugitives
        if figure not in rearguard and figure is not escape.keeping.keeper
    ]
    if escape.vanguard:
        yield (
            f"Break through {_names(escape.blockers)} to {exit}.",
            [_towards("attack", escape.vanguard, routes.exits)],
        )
    elif runners:
        yield f"Run for {exit}.", [_towards("withdraw", runners, routes.exits)]
    if (keeper := escape.keeping.keeper) and (giant := escape.keeping.giant):
        words = f"{keeper.name} goes last, to hold the bridge and break it."
        if escape.keeping.must_be_faced:
            words = f"{keeper.name} stands against {mid_sentence(giant.name)} until the rest are over."
        yield words, [Thrust("hold", keeper.hex, escape.keeping.post[0])]
    if rearguard:
        post = most_central(_hexes(rearguard))
        yield f"Cover the flight with {_names(rearguard)}.", [Thrust("hold", post, post)]


def _outlook(planner: GoalPlanner) -> Iterator[str]:
    """The odds of a fight to the finish say little about a race."""
    plan = planner.plan
    if plan.tactic == "withdraw" or not plan.all_enemies:
        return
    if plan.tactic in ("run", "hold-door") or (planner.assessment.must_hunt and plan.coming):
        return
    if plan.odds >= SURE:
        yield "They are all but beaten."
    elif plan.odds >= GOOD:
        yield "We are the stronger."
    else:
        yield "They are the stronger." if plan.odds * GOOD <= 100**2 else "The sides are well matched."


def _names(figures: Sequence[Figure]) -> str:
    if len(figures) > MOST_NAMED:
        return f"{mid_sentence(figures[0].name)} and {len(figures) - 1} others"
    return listed([mid_sentence(figure.name) for figure in figures])


def _hexes(figures: Sequence[Figure]) -> list[Hex]:
    return [figure.hex for figure in figures]


def _towards(kind: ThrustKind, force: Sequence[Figure], goals: Sequence[Hex]) -> Thrust:
    start = most_central(_hexes(force))
    return Thrust(kind, start, min(goals, key=lambda hex: distance(hex, start)))
