"""Stepping and scrubbing through the history of a game."""
