"""Turns a battle's events into its chronicle, and lists those that have no line in it."""

from collections.abc import Iterable
from itertools import groupby

from game.rules.battle.advance import AdvanceOffered, AdvanceSettled
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.deployment import Deployed
from game.rules.battle.events import BattleEvent, Placed
from game.rules.battle.ladders import LadderManned, LadderTaken
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.turn import PhaseBegan
from game.rules.rule_set import ChronicleEntry, Ended, Event

SILENT_EVENTS = (PhaseBegan, Deployed, AdvanceOffered, AdvanceSettled, LadderTaken, LadderManned)


def chronicle(scenario: BattleScenario, events: Iterable[Event]) -> list[ChronicleEntry]:
    log = ChronicleWriter(scenario)
    for event in events:
        if isinstance(event, Placed):
            log.places |= dict.fromkeys(event.units, event.path[-1])
        if isinstance(event, BattleEvent):
            event.tell(log)
        elif isinstance(event, Ended):
            winner = event.outcome.winner and scenario.side(event.outcome.winner).name
            text = f"{winner} won." if winner else "The battle was drawn."
            log.add(text, detail=event.outcome.reason, weight="great")
    return [_merged([*run]) for _, run in groupby(log.entries, lambda entry: (entry.text, entry.weight))]


def _merged(run: list[ChronicleEntry]) -> ChronicleEntry:
    """Lines in a row that say the same are told once."""
    if not run[1:]:
        return run[0]
    times = "twice" if len(run) == 2 else f"{len(run)} times"
    detail = " ".join(dict.fromkeys(entry.detail for entry in run if entry.detail))
    return run[-1]._replace(text=f"{run[-1].text.removesuffix('.')} ({times}).", detail=detail)
