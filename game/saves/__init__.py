"""Saved games and settings: JSON out and in."""
