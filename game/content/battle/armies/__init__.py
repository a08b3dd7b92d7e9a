"""Buying a side's force with points from its people's list. docs/armies.md describes it."""
