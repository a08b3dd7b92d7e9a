"""Decodes a TOML table into its schema and reports every error, where msgspec stops at the first."""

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
_DROPPED = object()


class LenientDecoder(Generic[T]):
    """`value` is as much of the table as could be decoded, if any, so that later checks can go on.

    A misspelt key is read as it was meant, and a bad value is left out or gets a placeholder.
    A word from a fixed set, such as a skill, may be in any letter case.
    """

    def __init__(self, shape: type[T], table: object) -> None:
        self._errors = ErrorCollector()
        self._invalid: list[Keys] = []
        self._dropped: list[Keys] = []
        # Top-level keys that the file lacks. If typed at the file's end, one lands in the last table.
        self._absent: set[str] = set()
        repaired = self._repair(shape, table, ())
        self.value: T | None = None if repaired is _DROPPED else msgspec.convert(repaired, shape)
        self.problems = self._errors.problems

    def without_knock_ons(self, later: tuple[Problem, ...]) -> list[Problem]:
        """Problems found later in `value`, at their keys in the table, less any that a repair caused."""
        problems = [problem._replace(at=self._original_keys(problem.at)) for problem in later]
        for keys in self._invalid:
            problems = [problem for problem in problems if not _is_knock_on(problem, keys)]
        return problems

    def _original_keys(self, at: Keys) -> Keys:
        """A list's items are numbered as they were before any was left out."""
        found: Keys = ()
        for key in at:
            if isinstance(key, int):
                for *parent, dropped in self._dropped:
                    if tuple(parent) == found and isinstance(dropped, int) and dropped <= key:
                        key += 1
            found = (*found, key)
        return found

    def _repair(self, shape: Any, value: object, at: Keys) -> object:
        if not _validation_error(shape, value):
            return value
        before = len(self._errors.problems)
        repaired = self._repair_parts(_unwrapped(shape), value, at)
        if not (error := _validation_error(shape, repaired)):
            return repaired
        if len(self._errors.problems) == before:
            self._errors.add(Problem(_bad_value_message(shape, value, at, error), at))
        self._invalid.append(at)
        self._dropped.append(at)
        return _DROPPED

    def _repair_parts(self, shape: Any, value: object, at: Keys) -> object:
        origin, inner = get_origin(shape), get_args(shape)
        if isinstance(value, dict) and isinstance(shape, type) and issubclass(shape, Struct):
            return self._repair_table(_fields(shape), value, at)
        if isinstance(value, str) and origin is Literal:
            return _match_word(value, inner)
        if isinstance(value, dict) and origin is dict:
            if get_origin(inner[0]) is Literal:
                value = self._repair_keys(get_args(inner[0]), value, at)
            entries = ((key, self._repair(inner[1], entry, (*at, key))) for key, entry in value.items())
            return {key: entry for key, entry in entries if entry is not _DROPPED}
        if isinstance(value, list) and origin in (list, tuple):
            shapes = inner[:1] * len(value) if origin is list or inner[-1] is ... else inner
            if len(shapes) == len(value):
                items = (self._repair(shapes[index], item, (*at, index)) for index, item in enumerate(value))
                return [item for item in items if item is not _DROPPED]
        return value

    def _repair_keys(self, known: tuple[str, ...], table: dict[str, Any], at: Keys) -> dict[str, Any]:
        repaired = {}
        for key, value in table.items():
            if (word := _match_word(key, known)) in known:
                repaired[word] = value
            else:
                self._report_unknown(key, known, at)
        return repaired

    def _report_unknown(self, key: str, known: Collection[str], at: Keys) -> str:
        """Report an unknown key, and return the suggestion for it, if any."""
        if key in self._absent:
            hint, cure = "", " If it is for the whole file, move it above the first [heading]."
        else:
            hint = suggestion(key, known)
            cure = hint or f" Remove it, or use one of: {', '.join(known)}."
        self._errors.add(Problem(f"Unknown key `{quoted(key)[1:-1]}`.{cure}", (*at, key)))
        return hint

    def _repair_table(self, known: dict[str, FieldInfo], table: dict[str, Any], at: Keys) -> dict[str, Any]:
        given = {key: key for key in table if key in known}
        if not at:
            self._absent = known.keys() - table
        for key in (key for key in table if key not in known):
            hint = self._report_unknown(key, known, at)
            given = {name: key for name in known if f"`{name}`" in hint} | given
        repaired = {}
        for key, field in known.items():
            if key in given:
                value = self._repair(field.type, table[given[key]], (*at, given[key]))
            elif field.required:
                words = f"Missing key `{key}`. Add it, as {_describe_type(types.type_info(field.type))}."
                self._errors.add(Problem(words, (*at, key)))
                self._invalid.append((*at, key))
                value = _DROPPED
            else:
                continue
            if value is not _DROPPED or (value := _placeholder(field)) is not _DROPPED:
                repaired[key] = value
        return repaired


@cache
def _fields(shape: type[Struct]) -> dict[str, FieldInfo]:
    return {field.encode_name: field for field in fields(shape)}


def _match_word(typed: str, known: tuple[object, ...]) -> str:
    return next((word for word in known if isinstance(word, str) and fold(word) == fold(typed)), typed)


def _validation_error(shape: Any, value: object) -> str:
    try:
        msgspec.convert(value, shape)
    except ValidationError as error:
        return str(error)
    return ""


def _unwrapped(shape: Any) -> Any:
    """A type without its `Annotated` bounds or its `| None`."""
    inner = [member for member in get_args(shape) if member is not NoneType]
    is_optional = get_origin(shape) in (Union, UnionType) and len(inner) == 1
    return _unwrapped(inner[0]) if is_optional or get_origin(shape) is Annotated else shape


def _placeholder(field: FieldInfo) -> object:
    """A value from which no further problem is likely to follow."""
    if isinstance(info := types.type_info(field.type), types.IntType) and info.le is not None:
        return info.le
    return "?" if field.name in ("title", "name") else _DROPPED


def _is_knock_on(problem: Problem, invalid: Keys) -> bool:
    """Whether a problem lies at, around or inside an invalid value, or names it."""
    is_near = all(a == b for a, b in zip(problem.at, invalid, strict=False))
    names_it = problem.about is not None and len(invalid) == 2 and invalid[1] == problem.about
    return names_it or (is_near and bool(problem.at or problem.about is None))


def _bad_value_message(shape: Any, value: object, at: Keys, error: str) -> str:
    key = next((f"`{quoted(key)[1:-1]}`" for key in reversed(at) if isinstance(key, str)), "the file")
    name = f"an item of {key}" if at and isinstance(at[-1], int) else key
    info = types.type_info(shape)
    if isinstance(value, dict) and (most := getattr(info, "max_length", None)) and len(value) > most:
        return f"{name} has {len(value):,} entries, and {most:,} is the most. Take some out."
    if isinstance(value, dict) and isinstance(info, types.StructType | types.DictType):
        return f"{name}: {error[:200]}. Correct that table."
    if isinstance(value, dict) and isinstance(getattr(info, "item_type", None), types.StructType):
        return f"{name} is a list of tables. Give its heading double brackets, or put its {{ }} within [ ]."
    if isinstance(value, dict | list):
        found = "a table" if isinstance(value, dict) else f"a list of {len(value)}"
    else:
        found = f"the text {quoted(value)}" if isinstance(value, str) else quoted(value)
    return f"{name} cannot be {found}. Make it {_describe_type(info)}."


def _describe_type(info: types.Type) -> str:
    match info:
        case types.UnionType(types=choices):
            return " or ".join(_describe_type(one) for one in choices if not isinstance(one, types.NoneType))
        case types.Metadata(type=inner, extra_json_schema=extra):
            return str((extra or {}).get("description") or _describe_type(inner))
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
