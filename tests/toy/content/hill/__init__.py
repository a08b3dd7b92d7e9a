from pathlib import Path

from game.content.listing import Listing

LISTING = Listing(9, "Toys", str(Path(__file__).with_name("rules.md")))
