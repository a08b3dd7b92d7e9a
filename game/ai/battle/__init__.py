"""The computer players for battles. docs/opponents.md explains how they choose."""
