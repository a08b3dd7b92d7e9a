"""Helpers for English text: lists, plurals, signed numbers and capitals."""

from collections.abc import Iterable


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join words with commas, and another word before the last.

    >>> listed(["Ori", "Flói", "Lóni"]), listed(["Ori"]), listed([])
    ('Ori, Flói and Lóni', 'Ori', '')
    """
    row = list(words)
    return f" {last} ".join(filter(None, (", ".join(row[:-1]), *row[-1:])))


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun, singular or plural.

    >>> counted(1, "foe"), counted(2, "foe"), counted(0, "watch", "watches")
    ('1 foe', '2 foes', '0 watches')
    """
    return f"{number} {one if number == 1 else many or f'{one}s'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def capital(words: str) -> str:
    """Capitalise the first letter only, leaving names inside as they are.

    >>> capital("the axe of Durin")
    'The axe of Durin'
    """
    return words[:1].upper() + words[1:]
