"""Words msgspec's validation errors for people, and suggests the right key for a misspelt one."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from msgspec import ValidationError
from msgspec import inspect as types


def suggestion(key: str, known: Iterable[str]) -> str:
    """A "Did you mean" sentence for an unknown key, or "" if no known key is near it.

    >>> suggestion("Armor", ["attack", "armour"])
    ' Did you mean `armour`?'
    """
    matches = get_close_matches(key[:80].lower(), list(known), n=1)
    return f" Did you mean `{matches[0]}`?" if matches else ""


def is_unknown_word(error: ValidationError) -> bool:
    """Whether msgspec met a key, an event or a choice that it has no name for, as a later release may add."""
    return str(error).startswith(("Object contains unknown field", "Invalid value", "Invalid enum value"))


def explain(error: ValidationError, shape: object) -> str:
    """Why msgspec refused some data as a `shape`, with a suggestion for a misspelt key."""
    words = str(error).replace("Object contains unknown field", "Unknown key")
    words = words.replace("Object missing required field", "Missing key")
    hint = ""
    if unknown := re.fullmatch(r"Unknown key `(.*?)`(?: - at `\$(.*)`)?", words):
        found = [types.type_info(shape)]
        for name in re.findall(r"\.(\w+)", unknown[2] or ""):
            found = [field.type for field in _fields(found) if field.encode_name == name]
        # In a union, the very key may belong to another member.
        hint = suggestion(unknown[1], {field.encode_name for field in _fields(found)} - {unknown[1]})
    return f"{words.replace('`$.', '`')}.{hint}"


def _fields(found: Iterable[types.Type]) -> Iterator[types.Field]:
    """The fields of the outermost structs in some types."""
    for info in found:
        match info:
            case types.StructType(fields=fields):
                yield from fields
            case types.UnionType(types=inner) | types.TupleType(item_types=inner):
                yield from _fields(inner)
            case (
                types.CollectionType(item_type=one)
                | types.DictType(value_type=one)
                | types.Metadata(type=one)
            ):
                yield from _fields([one])
