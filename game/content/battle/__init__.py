"""Reading and checking battle scenarios."""

from game.content.listing import Listing, Template

LISTING = Listing(
    1, "Battles", "battle-rules.md", Template("A fortress", "My fortress", (("battle.tmx", ".tmx"),))
)
