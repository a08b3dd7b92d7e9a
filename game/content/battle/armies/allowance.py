"""What a side may buy in a battle: which of its usual force is for sale, and the points that it brings."""

from typing import NamedTuple

from game.content.battle.armies.lists import People, people, people_ids
from game.content.battle.armies.prices import cost_of
from game.content.battle.armies.task import Task, task_in
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.units import Unit
from game.rules.story_entries import is_called

Wave = tuple[int, str]  # a turn and an area


class Allowance(NamedTuple):
    people: People
    points: int
    task: Task
    replaced: tuple[Unit, ...]  # the usual units in whose place the army comes
    kept: tuple[Unit, ...]  # those who come whatever is bought


def allowance(scenario: BattleScenario, side: str) -> Allowance | None:
    """None if the side names no people, or has no troops that could be replaced."""
    if scenario.side(side).people not in people_ids():
        return None
    kept, replaced = kept_and_replaced(scenario, side)
    if all(unit.is_leader for unit in replaced):
        return None
    present = frozenset(unit.name for unit in scenario.units if unit.side != side or unit in kept)
    points, task = sum(map(cost_of, replaced)), task_in(scenario, side, present)
    return Allowance(people(scenario.side(side).people), points, task, replaced, kept)


def kept_and_replaced(scenario: BattleScenario, side: str) -> tuple[tuple[Unit, ...], tuple[Unit, ...]]:
    """A side's usual units: those that the story or the victory conditions need, and the rest."""
    usual = [unit for unit in scenario.usual_units if unit.side == side]
    story, epilogues = scenario.story, scenario.epilogues
    about_pieces = [entry for entry in story if entry.trigger in ("arrives", "falls", "deed")]
    # Without these the story would take someone for dead, or an effect could be dodged.
    needed = {name for entry in story for name in (entry.alive, entry.reinforcements)}
    needed |= {name for epilogue in epilogues for name in epilogue.alive}
    for entry in story:
        if entry.points or entry.ends or entry.reinforcements:
            needed |= {entry.who, entry.name if entry in about_pieces else ""}
    named_in_story = {entry.name for entry in about_pieces} | {entry.who for entry in story}
    named_in_story |= {name for epilogue in epilogues for name in epilogue.fallen}
    heralds = {entry.name for entry in story if entry.trigger == "arrives"}
    heralded = {wave_of(unit) for unit in usual if unit.arrives and _is_among(unit, heralds)}

    def is_kept(unit: Unit) -> bool:
        return (
            unit.must_survive
            or _is_among(unit, needed)
            or (unit.is_leader and _is_among(unit, named_in_story))
            or unit.arrives_by > 0
            or wave_of(unit) in heralded
        )

    return tuple(filter(is_kept, usual)), tuple(unit for unit in usual if not is_kept(unit))


def wave_of(unit: Unit) -> Wave:
    """Units that come on one turn to one area are a wave. So are those that begin in one area."""
    return unit.arrives, unit.area


def _is_among(unit: Unit, names: set[str]) -> bool:
    return any(name and is_called(unit.name, name) for name in names)
