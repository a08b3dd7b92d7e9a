"""Reads the custom properties that hold a number or a switch."""

import re

from game.content.errors import MapError
from game.content.name_matching import fold
from game.content.tiled.xml_attributes import quoted


def key_of(name: str) -> str:
    """A property's name, however its words are joined.

    >>> key_of("Painted like"), key_of("color")
    ('painted_like', 'colour')
    """
    key = re.sub("[ -]", "_", fold(name))
    return "colour" if key == "color" else key


def whole_number(properties: dict[str, str], key: str, most: int, where: str) -> int | None:
    """None if the property is missing or empty."""
    text = properties.get(key, "")
    if not text:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) > most:
        cure = f'Set the property "{key}" to a whole number from 0 to {most}.'
        raise MapError(where, f"its {key} is {quoted(text)}", cure)
    return int(text)


def is_ticked(properties: dict[str, str], key: str, where: str) -> bool:
    text = properties.get(key, "")
    if fold(text) not in ("", "true", "false"):
        cure = "Make it a bool property, which is true or false."
        raise MapError(where, f'its property "{key}" is {quoted(text)}', cure)
    return fold(text) == "true"
