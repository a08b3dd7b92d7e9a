"""What a side may not know: the enemy's spell lists, the ST spent on them, and what a creature really is."""

from msgspec.structs import replace

from game.rules.rule_set import Event
from game.rules.skirmish.events import Secretive
from game.rules.skirmish.events.magic import disguised
from game.rules.skirmish.position import Skirmish


def view(skirmish: Skirmish, side: str) -> Skirmish:
    seen = skirmish.copy()
    state = seen.state
    seen.scenario = skirmish.scenario.seen_by(side)
    for figure in skirmish.state.figures.values():
        if figure.is_wizard and figure.side != side:
            state.figures[figure.id] = replace(figure, spells=(), fatigue=0)
    state.enchantments = tuple(disguised(enchantment, side) for enchantment in state.enchantments)
    return seen


def events_seen_by(events: tuple[Event, ...], side: str) -> tuple[Event, ...]:
    seen = (event.seen_by(side) if isinstance(event, Secretive) else event for event in events)
    return tuple(event for event in seen if event is not None)
