"""The Drums, an alarm level that pays the Shadow's coins and wakes its stronger warbands."""

from collections.abc import Iterator

from game.rules.expedition import events as ev
from game.rules.expedition.position import Expedition
from game.rules.rule_set import Event

PER_WATCH, PER_FIGHT, PER_EYE, PER_SPELL = 1, 2, 1, 1


def add(position: Expedition, by: int) -> Iterator[Event]:
    """Each point gained or lost is a coin gained or lost, as far as the purse allows."""
    scenario, state = position.scenario, position.state
    before, after = state.drums, max(0, state.drums + by)
    if after == before:
        return
    yield ev.Drummed(after - before, after)
    yield from pay(position, after - before)
    yield from (ev.Woke(id) for id, kind in scenario.kinds.items() if before < kind.wakes_at <= after)
    if any(before < alarm <= after for alarm in scenario.alarms):
        yield ev.Alarmed(state.turn + (state.phase == "shadow"))


def pay(position: Expedition, coins: int) -> Iterator[Event]:
    now = max(0, min(position.horde.coins + coins, position.scenario.purse))
    if now != position.horde.coins:
        yield ev.Paid(position.scenario.shadow, now)
