"""Reads a TOML file into a struct, as strict about keys as it is easy-going about spelling."""

import codecs
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from companion.devices.errors import SetupError

BIGGEST_FILE = 100_000
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# TOML wants true, false and 0x in lower case.
_CAPITALS = re.compile(r"""("[^"\n]*"|'[^'\n]*')|(=\s*(?:true\b|false\b|0x))""", re.IGNORECASE)

T = TypeVar("T")


def load(path: Path, kind: type[T]) -> T:
    try:
        with path.open("rb") as file:
            raw = file.read(BIGGEST_FILE + 1)
    except (OSError, ValueError) as fault:
        raise SetupError(f"Cannot read {path}: {getattr(fault, 'strerror', fault)}") from None
    try:
        return decode(raw, kind)
    except SetupError as fault:
        raise SetupError(f"{path}: {fault}") from None


def decode(raw: bytes, kind: type[T]) -> T:
    if len(raw) > BIGGEST_FILE:
        raise SetupError(f"it is over {BIGGEST_FILE:,} bytes long, so it is no settings file")
    text = re.sub(r"\r\n?", "\n", _text(raw)).replace("\N{NO-BREAK SPACE}", " ")
    try:
        data = tomllib.loads(_CAPITALS.sub(lambda found: found[1] or found[2].lower(), text))
    except (ValueError, RecursionError) as fault:
        raise SetupError(f'this is not TOML: {fault}. A line reads like: build = "duel"') from None
    try:
        return msgspec.convert(_tidy(data, inspect.type_info(kind), ""), kind)
    except msgspec.ValidationError as fault:
        problem, _, where = str(fault).replace("`", "").partition(" - at $.")
        raise SetupError(f"{where}: {problem}" if where else problem) from None


def _text(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def _tidy(value: Any, kind: inspect.Type, path: str) -> Any:
    """Names what is unknown, and turns what people write into what the struct wants."""
    if isinstance(kind, inspect.UnionType):
        kind = kind.types[0]
    if isinstance(kind, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field for field in kind.fields}
        inside = f"{path}." if path else ""
        for key in value.keys() - fields.keys():
            near = get_close_matches(key.lower(), fields, n=1)
            remedy = f"Did you mean {near[0]}?" if near else f"The keys are {', '.join(fields)}"
            raise SetupError(
                f"unknown key {inside}{key.encode('unicode_escape').decode()}. {remedy}"
            )
        for key, field in fields.items():
            if field.required and key not in value:
                raise SetupError(f"{inside}{key} is missing. Add it")
        return {key: _tidy(item, fields[key].type, inside + key) for key, item in value.items()}
    if isinstance(value, str) and re.search(r"[\x00-\x1f]", value):
        raise SetupError(f"{path} holds a control character. Write a path's backslashes as /")
    word = value.strip().lower() if isinstance(value, str) else None
    if isinstance(kind, inspect.LiteralType):
        for choice in kind.values:
            if str(choice) == (word or str(value)):
                return choice
        raise SetupError(f"{path} is {value!r}. Use one of {', '.join(map(str, kind.values))}")
    if isinstance(kind, inspect.BoolType) and word in _TRUTH:
        return _TRUTH[word]
    if (
        isinstance(kind, inspect.IntType | inspect.FloatType)
        and word
        and re.fullmatch(r"0x[0-9a-f]{1,8}|[0-9]{1,9}", word)
    ):
        return int(word, 16 if "x" in word else 10)
    return value
