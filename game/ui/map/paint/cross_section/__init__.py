"""A map with sky in it, painted as a slice through the ground.

`survey` finds the skyline, rooms and ways in the hexes. `strata`, `outdoors`, `halls`, `depths` and
`vignettes` make marks from those, `scene` keeps them, and `planes` lays them one behind another.
"""
