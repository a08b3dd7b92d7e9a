"""Reading and checking stance fight scenarios."""

from game.content.listing import Listing

LISTING = Listing(3, "Stance fights", "stance-rules.md")
