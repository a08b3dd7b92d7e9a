"""The window: main loop, widgets, map painter and screens."""
