"""Buying a side's force with points from its people's list. docs/armies.md describes it."""

from game.content.battle.armies.muster import with_armies

__all__ = ["with_armies"]
