"""The computer's side of a skirmish."""
