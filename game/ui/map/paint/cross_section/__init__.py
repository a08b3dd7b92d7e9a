"""Paints a map that has sky in it as a cross-section: a vertical slice through the ground.

`layout` finds the skyline, rooms and stairs. `rock`, `outdoors`, `halls`, `water_and_chasms` and
`place_pictures` make marks from those, `section_marks` caches them, and `chunk_layers` renders them.
"""
