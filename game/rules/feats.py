"""Feats: wins of a particular kind, which a scenario sets a player to try for."""

from typing import Annotated, Literal

from msgspec import Meta

from game.rules.registry import rules_for
from game.rules.rule_set import Position
from game.rules.story import holds
from game.rules.story_entries import StoryConditions

# How great a win is. The enemy's giving up counts as a clear one.
DEGREE_RANKS = {"narrow": 1, "conceded": 2, "clear": 2, "decisive": 3}
MOST_FEATS = 12


class Feat(StoryConditions, frozen=True, kw_only=True):
    """docs/record.md describes each field."""

    id: Annotated[str, Meta(min_length=1, max_length=80)]
    title: str
    text: str = ""
    seat: Literal[0, 1]  # of the side that must win
    degree: Literal["narrow", "clear", "decisive"] = "narrow"  # the least
    by_turn: int | None = None
    most_losses: int | None = None
    ending: str = ""

    def is_done(self, position: Position) -> bool:
        state, rules = position.state, rules_for(position.scenario).story_rules
        side = position.scenario.sides[self.seat].id
        return (
            state.outcome is not None
            and state.outcome.winner == side
            and DEGREE_RANKS.get(state.outcome.degree, 1) >= DEGREE_RANKS[self.degree]
            and (self.by_turn is None or state.turn <= self.by_turn)
            and (self.most_losses is None or rules.losses(position, side) <= self.most_losses)
            and self.ending in ("", rules.ending(position))
            and holds(self, position)
        )
