"""Guided lessons on the real game screens, and the wall examples as a board to try things on."""
