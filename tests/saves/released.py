"""Real saves of every released format."""

from pathlib import Path

RELEASED = sorted((Path(__file__).parents[1] / "fixtures" / "saves").glob("format-*/*.json"))
