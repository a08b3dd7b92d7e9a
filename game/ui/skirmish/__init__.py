"""The skirmish screen, and the arena's figure builder."""
