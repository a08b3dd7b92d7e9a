"""The small turns of English that chronicles, odds and screens all need."""

from collections.abc import Iterable


def listed(words: Iterable[str]) -> str:
    """Words in a row.

    >>> listed(["Ori", "Flói", "Lóni"]), listed(["Ori"]), listed([])
    ('Ori, Flói and Lóni', 'Ori', '')
    """
    row = list(words)
    return " and ".join(filter(None, (", ".join(row[:-1]), *row[-1:])))


def counted(number: int, one: str, many: str = "") -> str:
    """A number of things.

    >>> counted(1, "foe"), counted(2, "foe"), counted(0, "watch", "watches")
    ('1 foe', '2 foes', '0 watches')
    """
    return f"{number} {one if number == 1 else many or f'{one}s'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the names inside as they are.

    >>> capital("the axe of Durin")
    'The axe of Durin'
    """
    return words[:1].upper() + words[1:]
