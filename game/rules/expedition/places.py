"""The data types of places, encounters, effects and treasures."""

from typing import Literal

from game.rules.hexes import Record
from game.rules.refusals import RuleId
from game.rules.stances.fighters import Skill

HALLOWED = RuleId("hallowed-places")
TREASURES = RuleId("expedition-treasures")

Trait = Literal[
    "lit", "haven", "hushed", "echoing", "watched", "swift", "narrow", "vantage", "water", "hallowed"
]

TRAITS: dict[Trait, str] = {
    "lit": "A watch that ends here burns no light.",
    "haven": "The first rest here is a long one.",
    "hushed": "A pace that ends here makes no noise and adds nothing to the Drums.",
    "echoing": "Any move that ends here makes noise.",
    "watched": "The Shadow sees the Company pass here, unless it gropes.",
    "swift": "A move that starts here goes a hex further.",
    "narrow": "Only one warband at a time can fight the Company here.",
    "vantage": "On meeting a warband here, the Company always sees it first.",
    "water": "What lives in the water can rise here.",
    "hallowed": "No warband enters.",
}


class Effect(Record, frozen=True, kw_only=True):
    """What an encounter gives or takes. Endurance, Hope, Shadow and fatigue change for every hero."""

    light: int = 0
    drums: int = 0
    endurance: int = 0
    hope: int = 0
    shadow: int = 0
    fatigue: int = 0
    heals: bool = False
    slows: bool = False
    noise: bool = False
    survey: bool = False
    decoy: str = ""  # a place
    treasure: str = ""


class Encounter(Record, frozen=True, kw_only=True):
    """With a skill it is a test, which gives `gain` or `loss`. With none it gives `gain`."""

    title: str
    skill: Skill | None = None
    gain: Effect = Effect()
    loss: Effect = Effect()


class Treasure(Record, frozen=True, kw_only=True):
    name: str
    damage: int = 0
    armour: int = 0
    shared: bool = False  # there is enough of the arms or armour for every hero
    sight: int = 0
    muffles: int = 0
    guides: bool = False

    @property
    def words(self) -> str:
        whom = "every hero" if self.shared else "one hero"
        powers = (
            (self.damage, f"+{self.damage} Damage for {whom}"),
            (self.armour, f"+{self.armour} armour for {whom}"),
            (self.sight, f"light reaches {self.sight} further"),
            (self.muffles, f"a march adds {self.muffles} less to the Drums"),
            (self.guides, "skill tests are favoured"),
        )
        return ", ".join(words for has, words in powers if has)


class Site(Record, frozen=True, kw_only=True):
    """A place of the map, which covers the area of the same name."""

    name: str
    text: str = ""
    traits: tuple[Trait, ...] = ()
    enter: Encounter | None = None  # the first time that the Company sets foot in it
    search: Encounter | None = None  # once
    worth: int = 0  # when it is claimed
