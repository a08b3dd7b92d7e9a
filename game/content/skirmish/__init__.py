"""Reading and checking skirmish scenarios."""

from game.content.listing import Listing, Template

LISTING = Listing(
    2, "Skirmishes", "skirmish-rules.md", Template("A room", "My room", (("skirmish.tmx", ".tmx"),))
)
