"""Reading and checking campaign scenarios."""

from game.content.listing import Listing, Template

LISTING = Listing(
    5, "Moria", "campaign.md", Template("A campaign", "My campaign", parts=("skirmish", "battle"))
)
