"""Deeping, a hex wargame. Only the names in `game.api` are public; every other name is internal."""

__version__ = "0.2.0"
