"""Reading and checking campaign scenarios."""

from game.content.listing import Listing

LISTING = Listing(5, "Moria", "campaign.md")
