"""Reading and checking expedition scenarios."""

from game.content.listing import Listing

LISTING = Listing(4, "Moria", "expedition-rules.md")
