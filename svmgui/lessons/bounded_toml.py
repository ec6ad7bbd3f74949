"""Read TOML within limits of time and memory.

Python's parser takes microseconds for each value. So long tables of numbers, which are the bulk
of any large lesson, are read as JSON, and all that is left is counted before it is parsed.
"""

import re
import tomllib
from contextlib import suppress
from typing import Any

import msgspec

from svmgui.svm.arguments import MAX_POINTS

_MAX_NUMBERS, _MAX_ROWS = 4_000_000, 1_000_000  # in tables; more than 16 MB from any editor hold
_MAX_ITEMS = 200_000  # texts, comments, keys, values and lines outside the tables
_MAX_KEYS = 50_000  # each takes hundreds of bytes once it is read
_MAX_CHARACTERS = 4_200_000  # outside the tables: the longest caption in every step
_MAX_KEY_PARTS = 16  # a lesson needs 4, and the parser's memory grows with their square
_MAX_WORD = 1_000  # characters in one number or key; the parser takes 100 bytes for each digit
_MIN_TABLE = 200  # characters; a shorter one is left to the parser
_NUMBERS = r"[-+0-9.eE, \t\r\n]"
_TOKEN = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?"
    r"|(?P<comment>#[^\n]*+)"
    rf"|=[ \t]*+(?P<table>\[(?:{_NUMBERS}++|\[{_NUMBERS}*+\])*+\])",
    re.DOTALL,
)
_LAST_COMMA = re.compile(r",\s*+(?=\])")
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{_MAX_KEY_PARTS}}}")
_LONG_WORD = re.compile(rf"(?<!\w)\w{{{_MAX_WORD + 1}}}")
_MARK = "\ufdd0"  # stands for a table; Unicode keeps it for a program's own use


def parse_toml(text: str) -> dict[str, Any]:
    """A TOMLDecodeError names a line of `text`."""
    rest, tables = _without_tables(text)
    data: dict[str, Any] = _with_tables(tomllib.loads(rest), tables)
    return data


def check_size(text: str) -> None:
    _without_tables(text)


def _past(most: int, what: str) -> ValueError:
    return ValueError(f"it has more than the limit of {most:,} {what}")


def _require(count: int, most: int, what: str) -> None:
    if count > most:
        raise _past(most, what)


def _without_tables(text: str) -> tuple[str, dict[str, Any]]:
    _require(text.count(","), _MAX_NUMBERS, "values")
    _require(text.count("["), _MAX_ROWS, "lists")
    rest: list[str] = []
    bare: list[str] = []  # the same without its texts and comments
    tables: dict[str, Any] = {}
    at, items = 0, "values and lines, apart from its tables of numbers"
    for count, token in enumerate(_TOKEN.finditer(text)):
        _require(count, _MAX_ITEMS, items)
        between, part, at = text[at : token.start()], token[0], token.end()
        outline = part if token["table"] else "" if token["comment"] else "x"
        if token["table"] and len(part) >= _MIN_TABLE:
            _require(part.count("[") - 1, MAX_POINTS, "rows in one table")
            with suppress(msgspec.DecodeError):  # the parser will read it, or say what is wrong
                mark, lines = f"{_MARK}{len(tables)}", "\n" * part.count("\n")
                tables[mark] = msgspec.json.decode(_LAST_COMMA.sub("", token["table"].replace("+", "")))
                part, outline = f'= ["{mark}"{lines}]', "="
        rest += between, part
        bare += between, outline
    kept, outline = "".join((*rest, text[at:])), "".join((*bare, text[at:]))
    _require(len(kept), _MAX_CHARACTERS, "characters, apart from its tables of numbers")
    _require(sum(map(outline.count, ",.[{\n")) + kept.count("\\") // 2, _MAX_ITEMS, items)
    _require(outline.count("="), _MAX_KEYS, "keys")
    if _LONG_WORD.search(outline):
        raise _past(_MAX_WORD, "characters in one number or key")
    if _LONG_KEY.search(outline):
        raise _past(_MAX_KEY_PARTS, "parts in a dotted key")
    return kept, tables


def _with_tables(value: Any, tables: dict[str, Any]) -> Any:
    match value:
        case [str(mark)] if mark in tables:
            return tables[mark]
        case list():
            return [_with_tables(each, tables) for each in value]
        case dict():
            return {key: _with_tables(each, tables) for key, each in value.items()}
    return value
