"""The plans that computer players acted on, as a save keeps them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from game.rules.hexes import Record
from game.rules.intention import Intention

MOST_SENTENCES, LONGEST_SENTENCE, MOST_THRUSTS = 8, 400, 16


class RecordedIntention(Record, frozen=True):
    step: Annotated[int, Meta(ge=0)]  # of its first order, in the whole game's history
    seat: Literal[0, 1]  # among the whole game's sides
    intention: Intention


def recorded(step: int, seat: int, intention: Intention) -> RecordedIntention:
    return RecordedIntention(step, 1 if seat else 0, intention)


def acted_on(intentions: Iterable[RecordedIntention], steps: int) -> tuple[RecordedIntention, ...]:
    """Those whose first order is among the first so many steps."""
    return tuple(entry for entry in intentions if entry.step < steps)


def within_limits(entry: RecordedIntention) -> RecordedIntention:
    """A plan has no bearing on play, so one that is too long is cut short and the save still opens."""
    sentences = tuple(words[:LONGEST_SENTENCE] for words in entry.intention.sentences[:MOST_SENTENCES])
    return replace(entry, intention=Intention(sentences, entry.intention.thrusts[:MOST_THRUSTS]))
