"""Writes a scenario's tables as TOML, laid out as an author would."""

import json
from collections.abc import Mapping


def toml_text(table: Mapping[str, object]) -> str:
    """Plain keys, and then each list of tables.

    >>> print(toml_text({"turns": 8, "forces": [{"at": ["1,2"], "deed": {"reach": 2}}]}), end="")
    turns = 8
    <BLANKLINE>
    [[forces]]
    at = ["1,2"]
    deed = { reach = 2 }
    """
    keys, tables = [], []
    for key, value in table.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            tables += [f"\n[[{key}]]\n{toml_text(inner)}" for inner in value]
        else:
            keys.append(f"{key} = {_value(value)}\n")
    return "".join(keys + tables)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_value(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, str) and "\n" in value:
        return '"""\n' + "\n".join(_value(line)[1:-1] for line in value.split("\n")) + '"""'
    return json.dumps(value, ensure_ascii=False)
