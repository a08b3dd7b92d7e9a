"""The user interface: app, window, widgets, map painter and screens."""
