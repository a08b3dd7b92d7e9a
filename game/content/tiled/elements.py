"""Checked reading of XML files, numbers and custom properties."""

from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.content.names import fold
from game.content.tiled.document import MapFault
from game.files import BadFile, read_bytes

# No honest position or size comes near this, and below it no arithmetic overflows.
LARGEST = 2**32


def parse_file(path: Path, tag: str, suffix: str) -> Element:
    """The root of a Tiled file, which must be a `tag`: "map" or "tileset"."""
    data = read_bytes(path)
    cure = f"In Tiled, save the {tag} as a {suffix} file."
    if not data.strip():
        raise BadFile(path, f"is empty. {cure}")
    if data.lstrip().startswith(b"{"):
        raise BadFile(path, f"is JSON (as .tmj and .tsj files are), which is not supported. {cure}")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # the last two: a bad encoding
        raise BadFile(path, f"is not well-formed XML ({error}). {cure}") from error
    if root.tag != tag:
        raise BadFile(path, f"holds a <{root.tag}>, not a Tiled {tag}. {cure}")
    return root


def to_number(text: str, what: str) -> float:
    try:
        value = float(text)
    except ValueError:
        raise MapFault(f'{what} is "{text}", which is not a number. Correct it.') from None
    if not abs(value) < LARGEST:
        raise MapFault(f'{what} is "{text}", which is out of range. Correct it.')
    return value


def number(element: Element, key: str, where: str) -> float:
    """An attribute that Tiled leaves out when it is 0."""
    return to_number(element.get(key, "0"), f"{where}: its {key}")


def whole(element: Element, key: str, where: str, least: int = 1) -> int:
    """An attribute that must be there, and be a whole number."""
    if key not in element.attrib:
        raise MapFault(f"{where} has no {key}. Set it, or save the file again from Tiled.")
    value = number(element, key, where)
    if value < least or not value.is_integer():
        raise MapFault(f'{where}: its {key} is "{element.get(key)}". Use a whole number, {least} or more.')
    return int(value)


def class_of(element: Element) -> str:
    """Tiled 1.9 writes `class` where other versions write `type`."""
    return element.get("type", "").strip() or element.get("class", "").strip()


def properties_of(element: Element) -> dict[str, str]:
    """Custom properties as text, under lower-case names. Class and list properties come out empty."""
    return {
        fold(child.get("name", "")): child.get("value", child.text or "").strip()
        for child in element.findall("properties/property")
    }
