"""A small widget set that scales. Screens draw themselves afresh each frame, and say what can be clicked."""
