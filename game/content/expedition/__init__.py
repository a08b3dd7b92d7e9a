"""Reading and checking expedition scenarios."""

from game.content.listing import Listing, Template

LISTING = Listing(
    4,
    "Moria",
    "expedition-rules.md",
    Template(
        "An expedition",
        "My expedition",
        (("expedition.tmx", ".tmx"), ("expedition/places.toml", "-places.toml")),
    ),
)
