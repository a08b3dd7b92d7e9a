"""Guided lessons and free-play boards, shown on the real game screens."""
