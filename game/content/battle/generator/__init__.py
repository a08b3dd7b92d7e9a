"""Makes a battle from a seed, as an ordinary Tiled map and scenario. `docs/generated.md` describes it.

A `recipe` picks a plan from `fortresses`, `holds` or `fields`, which draws on a `site` with `landforms`,
`walls`, `routes` and `scenery`. `forces` raises the armies and `balance` evens them, `words` tells the story,
and `battles` puts the files together. All is whole numbers, and no set is ever iterated.
"""
