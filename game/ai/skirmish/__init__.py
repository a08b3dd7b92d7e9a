"""The computer players of the skirmish rules."""
