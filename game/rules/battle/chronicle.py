"""Turns a battle's events into its chronicle, and lists those that have no line in it."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from game.rules.battle.advance import AdvanceOffered, AdvanceSettled
from game.rules.battle.chronicle_writer import ChronicleWriter
from game.rules.battle.deployment import Deployed
from game.rules.battle.events import BattleEvent, Placed
from game.rules.battle.ladders import LadderManned, LadderTaken, TowerFreed
from game.rules.battle.scenario import BattleScenario
from game.rules.battle.turn import PhaseBegan
from game.rules.rule_set import ChronicleEntry, Ended, Event

SILENT_EVENTS = (PhaseBegan, Deployed, AdvanceOffered, AdvanceSettled, LadderTaken, LadderManned, TowerFreed)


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
    return [_merged([*run], log.plurals) for _, run in groupby(log.entries, _gist)]


def _gist(entry: ChronicleEntry) -> str | None:
    """What lines must share to be merged. It is None for every roll that came to nothing."""
    return None if entry.weight == "routine" and entry.detail else entry.text


def _merged(run: list[ChronicleEntry], plurals: Mapping[str, str]) -> ChronicleEntry:
    """Lines in a row that say the same are told once."""
    last, count = run[-1], len(run)
    if count == 1:
        return last
    if _gist(last) is None:
        rolls = "\n".join(f"{entry.text} {entry.detail}" for entry in run)
        return last._replace(text=f"{count} attempts came to nothing.", detail=rolls)
    if last.text in plurals:
        text = plurals[last.text].format(count)
    else:
        text = f"{last.text.removesuffix('.')} ({'twice' if count == 2 else f'{count} times'})."
    return last._replace(text=text, detail=" ".join(dict.fromkeys(entry.detail for entry in run)).strip())
