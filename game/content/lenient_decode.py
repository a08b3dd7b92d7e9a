"""Filling a form from a table with mistakes in it. msgspec stops at the first; this finds them all."""

from collections.abc import Collection
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Generic, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct, ValidationError
from msgspec import inspect as types
from msgspec.structs import FieldInfo, fields

from game.content.errors import ErrorCollector, Keys, Problem, quoted
from game.content.name_matching import fold
from game.spelling import suggestion

T = TypeVar("T")
_LOST = object()


class LenientDecoder(Generic[T]):
    """`form` is what could be made of the table, if anything, so that later checks can go on.

    A misspelt key is read as it was meant, and a bad value is left out or has a stand-in.
    A word from a fixed set, such as a skill, may be in any letter case.
    """

    def __init__(self, shape: type[T], table: object) -> None:
        self._slips = ErrorCollector()
        self._spoilt: list[Keys] = []
        self._lost: list[Keys] = []
        # Top keys that the file lacks. One added at its end falls under the last heading.
        self._absent: set[str] = set()
        mended = self._mend(shape, table, ())
        self.form: T | None = None if mended is _LOST else msgspec.convert(mended, shape)
        self.problems = self._slips.problems

    def sift(self, later: tuple[Problem, ...]) -> list[Problem]:
        """Problems found in the form, placed in the table, less any that the salvage may have caused."""
        placed = [it._replace(at=self._in_table(it.at)) for it in later]
        return [it for it in placed if not any(_follows(it, keys) for keys in self._spoilt)]

    def _in_table(self, at: Keys) -> Keys:
        """A list's items are numbered as they were before any was left out."""
        found: Keys = ()
        for key in at:
            for *parent, lost in self._lost:
                if tuple(parent) == found and isinstance(key, int) and isinstance(lost, int) and lost <= key:
                    key += 1
            found = (*found, key)
        return found

    def _mend(self, shape: Any, value: object, at: Keys) -> object:
        if not _refusal(shape, value):
            return value
        before = len(self._slips.problems)
        mended = self._mend_parts(_bare(shape), value, at)
        if not (refusal := _refusal(shape, mended)):
            return mended
        if len(self._slips.problems) == before:
            self._slips.add(Problem(_bad_value(shape, value, at, refusal), at))
        self._spoilt.append(at)
        self._lost.append(at)
        return _LOST

    def _mend_parts(self, shape: Any, value: object, at: Keys) -> object:
        origin, inner = get_origin(shape), get_args(shape)
        if isinstance(value, dict) and isinstance(shape, type) and issubclass(shape, Struct):
            return self._mend_table(_fields(shape), value, at)
        if isinstance(value, str) and origin is Literal:
            return _word(value, inner)
        if isinstance(value, dict) and origin is dict:
            if get_origin(inner[0]) is Literal:
                value = self._mend_keys(get_args(inner[0]), value, at)
            entries = ((key, self._mend(inner[1], it, (*at, key))) for key, it in value.items())
            return {key: it for key, it in entries if it is not _LOST}
        if isinstance(value, list) and origin in (list, tuple):
            shapes = inner[:1] * len(value) if origin is list or inner[-1] is ... else inner
            if len(shapes) == len(value):
                items = (self._mend(shapes[index], it, (*at, index)) for index, it in enumerate(value))
                return [it for it in items if it is not _LOST]
        return value

    def _mend_keys(self, known: tuple[str, ...], table: dict[str, Any], at: Keys) -> dict[str, Any]:
        mended = {}
        for key, value in table.items():
            if (word := _word(key, known)) in known:
                mended[word] = value
            else:
                self._unknown(key, known, at)
        return mended

    def _unknown(self, key: str, known: Collection[str], at: Keys) -> str:
        """Tell of a key, and return the suggestion for it, if any."""
        if key in self._absent:
            hint, cure = "", " If it is for the whole file, move it above the first [heading]."
        else:
            hint = suggestion(key, known)
            cure = hint or f" Remove it, or use one of: {', '.join(known)}."
        self._slips.add(Problem(f"Unknown key `{quoted(key)[1:-1]}`.{cure}", (*at, key)))
        return hint

    def _mend_table(self, known: dict[str, FieldInfo], table: dict[str, Any], at: Keys) -> dict[str, Any]:
        given = {key: key for key in table if key in known}
        if not at:
            self._absent = known.keys() - table
        for key in (key for key in table if key not in known):
            hint = self._unknown(key, known, at)
            given = {it: key for it in known if f"`{it}`" in hint} | given
        mended = {}
        for key, field in known.items():
            if key in given:
                value = self._mend(field.type, table[given[key]], (*at, given[key]))
            elif field.required:
                words = f"Missing key `{key}`. Add it, as {_wanted(types.type_info(field.type))}."
                self._slips.add(Problem(words, (*at, key)))
                self._spoilt.append((*at, key))
                value = _LOST
            else:
                continue
            if value is not _LOST or (value := _stand_in(field)) is not _LOST:
                mended[key] = value
        return mended


@cache
def _fields(shape: type[Struct]) -> dict[str, FieldInfo]:
    return {field.encode_name: field for field in fields(shape)}


def _word(typed: str, known: tuple[object, ...]) -> str:
    return next((it for it in known if isinstance(it, str) and fold(it) == fold(typed)), typed)


def _refusal(shape: Any, value: object) -> str:
    try:
        msgspec.convert(value, shape)
    except ValidationError as error:
        return str(error)
    return ""


def _bare(shape: Any) -> Any:
    """A type without its bounds, or the chance of its being None."""
    inner = [it for it in get_args(shape) if it is not NoneType]
    is_optional = get_origin(shape) in (Union, UnionType) and len(inner) == 1
    return _bare(inner[0]) if is_optional or get_origin(shape) is Annotated else shape


def _stand_in(field: FieldInfo) -> object:
    """A value from which no further problem is likely to follow."""
    if isinstance(info := types.type_info(field.type), types.IntType) and info.le is not None:
        return info.le
    return "?" if field.name in ("title", "name") else _LOST


def _follows(problem: Problem, spoilt: Keys) -> bool:
    """Whether a problem lies at, around or inside a spoilt value, or names it."""
    is_near = all(a == b for a, b in zip(problem.at, spoilt, strict=False))
    names_it = problem.about is not None and len(spoilt) == 2 and spoilt[1] == problem.about
    return names_it or (is_near and bool(problem.at or problem.about is None))


def _bad_value(shape: Any, value: object, at: Keys, refusal: str) -> str:
    key = next((f"`{quoted(key)[1:-1]}`" for key in reversed(at) if isinstance(key, str)), "the file")
    name = f"an item of {key}" if at and isinstance(at[-1], int) else key
    info = types.type_info(shape)
    if isinstance(value, dict) and (most := getattr(info, "max_length", None)) and len(value) > most:
        return f"{name} has {len(value):,} entries, and {most:,} is the most. Take some out."
    if isinstance(value, dict) and isinstance(info, types.StructType | types.DictType):
        return f"{name}: {refusal[:200]}. Correct that table."
    if isinstance(value, dict) and isinstance(getattr(info, "item_type", None), types.StructType):
        return f"{name} is a list of tables. Give its heading double brackets, or put its {{ }} within [ ]."
    if isinstance(value, dict | list):
        found = "a table" if isinstance(value, dict) else f"a list of {len(value)}"
    else:
        found = "the text " * isinstance(value, str) + quoted(value)
    return f"{name} cannot be {found}. Make it {_wanted(info)}."


def _wanted(info: types.Type) -> str:
    match info:
        case types.UnionType(types=choices):
            return " or ".join(_wanted(it) for it in choices if not isinstance(it, types.NoneType))
        case types.Metadata(type=inner, extra_json_schema=extra):
            return str((extra or {}).get("description") or _wanted(inner))
        case types.IntType(ge=least, le=most):
            return "a whole number" + (f" from {least} to {most:,}" if None not in (least, most) else "")
        case types.StrType(pattern=str(pattern)):
            return f"text in quotes that fits {pattern}"
        case types.StrType(min_length=least, max_length=most):
            return "text in quotes" + (f", of {least or 0} to {most:,} letters" if most else "")
        case types.BoolType():
            return "true or false"
        case types.LiteralType(values=values):
            return f"one of {', '.join(map(repr, values))}"
        case types.TupleType(item_types=items):
            return f"a list of exactly {len(items)}"
        case types.CollectionType(min_length=least, max_length=most):
            bounds = [f"{word} {n:,}" for word, n in (("at least", least), ("at most", most)) if n]
            return "a list in [ ]" + (f" of {' and '.join(bounds)}" if bounds else "")
        case types.StructType() | types.DictType():
            return "a table"
    return "a value of another kind"
