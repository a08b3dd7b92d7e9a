"""The three levels of opponent in a battle."""

from msgspec.structs import replace

from game.ai.battle.commander import Commander, Skill
from game.ai.battle.weights import FITTED

# A beginner rushes in piecemeal, never asks what the enemy will do next, and forgets the culvert.
_RASH = replace(FITTED, caution=0, culvert_mouth=0, collapsing=0, follow_up=0)
SKILLS = {
    "recruit": Skill(_RASH, refinements=0, passes=1, combines_attacks=False),
    "captain": Skill(FITTED, refinements=1, passes=3),
    "general": Skill(FITTED, refinements=3, passes=3, rebuilds=40, effort=300),
}


def player(level: str, seed: int) -> Commander:
    return Commander(seed, SKILLS[level])
