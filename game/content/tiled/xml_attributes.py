"""Reads and checks an XML element's numbers, names and custom properties."""

import re
from xml.etree.ElementTree import Element

from game.content.errors import MapError
from game.content.name_matching import fold
from game.content.tiled import limits
from game.rules.artwork import Colour

# No real position or size comes near this, and below it no arithmetic overflows.
LARGEST = 2**32
_CORRECT_IT = "Correct it, or save the file again from Tiled."


def quoted(text: str) -> str:
    """What an author typed, cut to fit on a line of a message."""
    line = " ".join(text[:80].split())
    return f'"{line}…"' if len(text) > 80 else f'"{line}"'


def to_number(text: str, where: str, what: str) -> float:
    try:
        value = float(text)
    except ValueError:
        raise MapError(where, f"{what} is {quoted(text)}, which is not a number", _CORRECT_IT) from None
    if not abs(value) < LARGEST:
        raise MapError(where, f"{what} is {quoted(text)}, which is out of range", _CORRECT_IT)
    return value


def number(element: Element, key: str, where: str) -> float:
    """An attribute that Tiled leaves out when it is 0."""
    return to_number(element.get(key, "0"), where, f"its {key}")


def integer(element: Element, key: str, where: str, least: int = 1) -> int:
    """An attribute that must be there, and be a whole number."""
    if key not in element.attrib:
        raise MapError(where, f"it has no {key}", "Set it, or save the file again from Tiled.")
    value = number(element, key, where)
    if value < least or not value.is_integer():
        bound = f", {least} or more" if least >= 0 else ""
        raise MapError(where, f"its {key} is {quoted(element.attrib[key])}", f"Use a whole number{bound}.")
    return int(value)


def lenient_number(element: Element | None, key: str, default: float = 0) -> float:
    """A number that changes only the look. Tiled ignores a bad value in these, and so does the game."""
    try:
        return number(element, key, "") if element is not None and key in element.attrib else default
    except MapError:
        return default


def colour(element: Element, key: str) -> Colour | None:
    """Tiled writes #RRGGBB or #AARRGGBB, and at times no #."""
    code = element.get(key, "").removeprefix("#")
    if not re.fullmatch(r"[0-9a-fA-F]{6}([0-9a-fA-F]{2})?", code):
        return None
    alpha, red, green, blue = bytes.fromhex(code.rjust(8, "f"))
    return red, green, blue, alpha


def is_on(element: Element, key: str, default: bool = False) -> bool:
    return element.attrib[key].strip().lower() not in ("", "0", "false") if key in element.attrib else default


def string(element: Element, key: str, where: str) -> str:
    """A name, class or path."""
    text = element.get(key, "")
    limits.NAME.check(len(text), where)
    return text.strip()


def class_of(element: Element, where: str) -> str:
    """Tiled 1.9 writes `class` where other versions write `type`."""
    return string(element, "type", where) or string(element, "class", where)


def properties_of(element: Element, where: str) -> dict[str, str]:
    """Custom properties as text, under lower-case names. Class and list properties come out empty."""
    children = element.findall("properties/property")
    limits.PROPERTIES.check(len(children), where)
    values = {fold(string(child, "name", where)): child.get("value", child.text or "") for child in children}
    limits.VALUE.check(max(map(len, values.values()), default=0), where)
    return {name: value.strip() for name, value in values.items()}
