"""Reads and writes saved games and settings, as JSON."""
