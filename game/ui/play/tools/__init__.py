"""A player's tools: sight, the enemy's reach, the order of battle, and the reckoning after a game."""
