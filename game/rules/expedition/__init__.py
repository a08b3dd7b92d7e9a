"""Expedition rules: a hidden Company crosses a large map, and the Shadow hunts it."""
