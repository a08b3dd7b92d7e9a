"""Reading and checking stance fight scenarios."""

from game.content.listing import Listing, Template

LISTING = Listing(
    3, "Stance fights", "stance-rules.md", Template("A stance fight", "My fight", (("skirmish.tmx", ".tmx"),))
)
