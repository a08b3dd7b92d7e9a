"""Scalable immediate-mode widgets: screens redraw each frame, and register what can be clicked."""
