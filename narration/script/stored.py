"""Reads a TOML file that users write into its pydantic model, or says on which line it goes wrong."""

import re
import typing
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from model.errors import InputError, choose
from model.reading.files import read_text
from model.reading.toml_files import line_of, read_toml
from model.reading.validation import shown

M = TypeVar("M", bound=BaseModel)


def read_stored(path: Path, kind: type[M]) -> M:
    table = _with_proper_keys(read_toml(path), kind, path)
    try:
        return kind.model_validate(table)
    except ValidationError as error:
        first = error.errors()[0]
    key = next((part for part in reversed(first["loc"]) if isinstance(part, str) and part.isidentifier()), "")
    value = first["input"]
    if first["type"] == "missing" and isinstance(value, dict):
        raise InputError(f"{_place_of_table(path, value, key)}: {key!r} is missing")
    reason = (
        first["msg"]
        .removeprefix("Value error, ")
        .replace("Input should", "it should")
        .replace("String", "it")
    )
    if first["type"] == "string_pattern_mismatch":
        reason = "use lower-case letters, digits and hyphens, starting with a letter"
    if first["type"] in ("string_too_short", "too_short"):
        raise InputError(f"{place(path, key)}: {key} cannot be empty")
    if first["type"] == "string_too_long":
        most = f"{first['ctx']['max_length']:,}"
        raise InputError(
            f"{place(path, value.strip()[:40], key)}: {key} has {len(value):,} characters; the most is {most}"
        )
    if first["type"] == "too_long":
        most = first["ctx"]["max_length"]
        raise InputError(f"{place(path, key)}: there are {len(value):,} {key}; the most is {most}")
    if not first["loc"] or isinstance(value, dict):
        raise InputError(f"{_place_of_table(path, dict(value), key)}: {reason}")
    where = place(path, f'"{value}"' if isinstance(value, str) else f"{key} = {value}", key)
    raise InputError(f"{where}: {key} cannot be {shown(value)}: {reason}")


def place(path: Path, *clues: str) -> str:
    """`file:line` of the first clue that can be found: a key, or a piece of the text."""
    text = read_text(path)
    for clue in filter(None, clues):
        found = None if clue.isidentifier() else re.search(re.escape(clue), text)
        if line := (text.count("\n", 0, found.start()) + 1 if found else line_of(text, clue)):
            return f"{path}:{line}"
    return str(path)


def _place_of_table(path: Path, table: dict[str, object], key: str) -> str:
    """TOML keeps no lines, so a table is found by its first text."""
    return place(path, next((f'"{item}"' for item in table.values() if isinstance(item, str)), key))


def _with_proper_keys(value: object, kind: object, path: Path) -> object:
    """Keys in any letter case become the model's; an unknown one is an error with a suggestion."""
    if isinstance(kind, type) and issubclass(kind, BaseModel) and isinstance(value, dict):
        table, fields = {}, {field.alias or name: field for name, field in kind.model_fields.items()}
        for key, item in value.items():
            try:
                name = key if key in fields else choose("key", key, fields)
            except InputError as error:
                raise InputError(f"{place(path, key)}: {error}") from None
            if name in table:
                raise InputError(f"{place(path, key)}: {name!r} is given twice")
            table[name] = _with_proper_keys(item, fields[name].annotation, path)
        return table
    inner = typing.get_args(kind)
    if typing.get_origin(kind) is tuple and isinstance(value, list):
        return [_with_proper_keys(item, inner[0], path) for item in value]
    if typing.get_origin(kind) is dict and isinstance(value, dict):
        return {key: _with_proper_keys(item, inner[1], path) for key, item in value.items()}
    return value
