"""The abilities of heroes and monsters. Each has one name at every scale, where it has an effect to suit."""

from typing import Literal

HeroAbility = Literal[
    "secret-fire", "flame", "horn", "sure-shot", "cleave", "ring", "loyal", "hamstring", "distract",
    "lord", "lore", "healer", "slayer", "hold-fast", "armour-breaker",
]  # fmt: skip
FoeAbility = Literal["hide", "fear", "grip", "craven"]
CastAbility = Literal[HeroAbility, FoeAbility]

ABILITY_NAMES: dict[CastAbility, str] = {
    "secret-fire": "The Secret Fire",
    "flame": "Flame of the West",
    "horn": "Horn of Gondor",
    "sure-shot": "Sure shot",
    "cleave": "Hewer",
    "ring": "Ring-bearer",
    "loyal": "Never leave him",
    "hamstring": "From behind",
    "distract": "A well-aimed stone",
    "lord": "Lord of Moria",
    "lore": "Book-learning",
    "healer": "Herb-lore",
    "slayer": "Chieftain’s bane",
    "hold-fast": "Hold fast",
    "armour-breaker": "Stone-breaker",
    "hide": "Thick hide",
    "fear": "Fear",
    "grip": "Seizing grip",
    "craven": "Craven",
}
