"""What a player has done: which games count, the best results, tallies and runs."""
