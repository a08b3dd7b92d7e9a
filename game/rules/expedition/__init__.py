"""The expedition: a company in the dark on one great map, and the Shadow that hunts it."""
