"""Turns a battle's events into its chronicle, and lists those that have no line in it."""

from collections.abc import Iterable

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
    return log.entries
