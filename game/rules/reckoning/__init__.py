"""Looking back on a game: its losses turn by turn, and each side's luck, from the history alone."""
