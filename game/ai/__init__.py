"""Computer players. Each sees only its own side's view."""
