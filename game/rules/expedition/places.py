"""The data types of places, encounters, effects and treasures."""

from typing import Literal

from game.rules.hexes import Record
from game.rules.refusals import RuleId
from game.rules.stances.fighters import Skill

HALLOWED = RuleId("hallowed-places")
TREASURES = RuleId("expedition-treasures")

Trait = Literal[
    "lit", "haven", "hushed", "echoing", "watched", "swift", "narrow", "vantage", "water", "hallowed", "open"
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
    "open": "A move that ends here, under the sky, meets no encounter.",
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
    hastens: bool = False  # the next move goes further
    charts: bool = False  # every fallen passage and find becomes known
    uses_up: str = ""  # a treasure


class Choice(Record, frozen=True, kw_only=True):
    """One way to meet an encounter. With a skill it is a test, which gives `gain` or `loss`."""

    label: str
    skill: Skill | None = None
    needs: str = ""  # a treasure that the Company must have
    hero: str = ""  # one who must be with the Company, and who rolls
    gain: Effect = Effect()
    loss: Effect = Effect()
    success: str = ""  # what the player reads afterwards
    failure: str = ""


class Encounter(Record, frozen=True, kw_only=True):
    """Something that the Company meets. It has `choices`, or else is itself the only one."""

    title: str
    skill: Skill | None = None
    gain: Effect = Effect()
    loss: Effect = Effect()
    # These are for an encounter of the deck.
    id: str = ""
    text: str = ""
    choices: tuple[Choice, ...] = ()
    is_hazard: bool = False  # it is met at a risky pace, and any other at a careful one
    places: tuple[str, ...] = ()  # it is met only at these
    hero: str = ""  # and only with this hero

    @property
    def options(self) -> tuple[Choice, ...]:
        """The first is always open."""
        return self.choices or (Choice(label="Roll", skill=self.skill, gain=self.gain, loss=self.loss),)


class Treasure(Record, frozen=True, kw_only=True):
    name: str
    damage: int = 0
    armour: int = 0
    shared: bool = False  # there is enough of the arms or armour for every hero
    sight: int = 0
    muffles: int = 0
    guides: bool = False
    light: int = 0
    load: int = 0  # what its armour weighs
    mends: int = 0  # Endurance, at each rest
    hides: int = 0  # dice, to slip away
    charts: bool = False
    note: str = ""  # what else it is good for

    @property
    def words(self) -> str:
        whom = "every hero" if self.shared else "one hero"
        powers = (
            (self.damage, f"+{self.damage} Damage for {whom}"),
            (self.armour, f"+{self.armour} armour for {whom}"),
            (self.sight, f"light reaches {self.sight} further"),
            (self.muffles, f"a march adds {self.muffles} less to the Drums"),
            (self.load, f"Load +{self.load}"),
            (self.guides, "skill tests are favoured"),
            (self.light, f"light +{self.light}"),
            (self.mends, f"a rest restores {self.mends} more Endurance"),
            (self.hides, f"+{self.hides}d to slip away"),
            (self.charts, "shows every fallen passage and find"),
            (self.note, self.note),
        )
        return ", ".join(words for has, words in powers if has)


class Site(Record, frozen=True, kw_only=True):
    """A place of the map, which covers the area of the same name."""

    name: str
    text: str = ""
    traits: tuple[Trait, ...] = ()
    enter: Encounter | None = None  # the first time that the Company sets foot in it
    search: Encounter | None = None  # once
    finds: tuple[Encounter, ...] = ()  # of which the seed deals one, as its search
    rumour: str = ""  # what is said of them
    worth: int = 0  # when it is claimed
