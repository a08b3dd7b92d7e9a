"""All that decides a generated battle, and the short code that stands for it."""

from typing import NamedTuple

from game.content.errors import ContentError, quoted

# A code holds the position of a value in each of these, so their order never changes.
KINDS = ("fortress", "hold", "field")
SIZES = ("small", "medium", "large")
DIFFICULTIES = (0, 1, 2, 3, 4, -4, -3, -2, -1)
PEOPLES = ("", "rohan", "gondor", "dwarves", "isengard", "mordor", "moria")

LAST_SEED = 2**63 - 1
SHORT_SEEDS = 50_000_000  # those below this have codes of eight signs
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", "-–")
_CHECK, _CHECK_ROOM = 1021, 32 * 32  # a prime, so that any one wrong sign or swapped pair is caught
_FEWEST_SIGNS, _MOST_SIGNS = 8, 18


class Recipe(NamedTuple):
    seed: int
    kind: str = "fortress"
    size: str = "medium"
    difficulty: int = 0  # each step makes the attacker's army larger, or smaller if negative
    attacker: str = ""  # a people; if empty, the seed deals one
    defender: str = ""

    @property
    def scale(self) -> int:
        return SIZES.index(self.size)

    @property
    def code(self) -> str:
        """What a friend types to play the same battle.

        >>> Recipe.from_code(Recipe(7, "hold", "small").code.lower())[:3]
        (7, 'hold', 'small')
        """
        number, has_extras = self.seed, bool(self.difficulty or self.attacker or self.defender)
        if has_extras:
            number = number * len(DIFFICULTIES) + DIFFICULTIES.index(self.difficulty)
            for people in (self.attacker, self.defender):
                number = number * len(PEOPLES) + PEOPLES.index(people)
        number = ((number * 2 + has_extras) * len(KINDS) + KINDS.index(self.kind)) * len(SIZES) + self.scale
        number *= _CHECK_ROOM
        number += (1 - number) % _CHECK
        signs = ""
        while number or len(signs) < _FEWEST_SIGNS:
            number, digit = divmod(number, len(_SIGNS))
            signs = _SIGNS[digit] + signs
        return "-".join(signs[start : start + 4] for start in range(0, len(signs), 4))

    @classmethod
    def from_code(cls, code: str) -> "Recipe":
        """Letter case, spaces and hyphens do not matter. Raises `ContentError` for a mistyped code."""
        signs, lead = "".join(code.upper().translate(_LOOK_ALIKES).split()), f"{quoted(code)} is not a code"
        if stranger := next((sign for sign in signs if sign not in _SIGNS), None):
            raise ContentError(f"{lead}: no code has {stranger!r} in it. Check it, and type it again.")
        if not _FEWEST_SIGNS <= len(signs) <= _MOST_SIGNS:
            fault = "short" if len(signs) < _FEWEST_SIGNS else "long"
            raise ContentError(f"{lead}: it is too {fault}. A code looks like {cls(1_234_567).code}.")
        number = 0
        for sign in signs:
            number = number * len(_SIGNS) + _SIGNS.index(sign)
        number, size = divmod(number // _CHECK_ROOM, len(SIZES))
        number, kind = divmod(number, len(KINDS))
        number, has_extras = divmod(number, 2)
        difficulty = attacker = defender = 0
        if has_extras:
            number, defender = divmod(number, len(PEOPLES))
            number, attacker = divmod(number, len(PEOPLES))
            number, difficulty = divmod(number, len(DIFFICULTIES))
        peoples = PEOPLES[attacker], PEOPLES[defender]
        recipe = cls(number, KINDS[kind], SIZES[size], DIFFICULTIES[difficulty], *peoples)
        if recipe.code.replace("-", "") != signs or number > LAST_SEED or attacker == defender != 0:
            raise ContentError(f"{lead}: a letter or figure is wrong. Check it, and type it again.")
        return recipe
