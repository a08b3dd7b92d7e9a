"""The computer players for battles. docs/opponents.md tells how they think."""
