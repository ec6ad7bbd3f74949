"""Read TOML within limits of time and memory.

`tomllib` parses the lesson, but it reads only about 1 MB of numbers in a second, and a lesson may hold
16 MB of points. No cap on size could admit such a lesson and still refuse a costly file quickly. So long
tables of numbers are lifted out and read as JSON, and what is left is held to simple caps before `tomllib`
sees it. Texts and comments are matched only so that nothing inside them is taken for a table, or counted.
"""

import itertools
import re
import tomllib
from typing import Any

import msgspec

from svmgui.errors import UserError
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
_PLACEHOLDER = re.compile(rf'= \["{_MARK}\d++"\n*+\]')
_ITEMS = "values and lines, apart from its tables of numbers"


def parse_toml(text: str) -> dict[str, Any]:
    """A TOMLDecodeError names a line of `text`."""
    rest, tables = _lift_tables(text)
    data: dict[str, Any] = _with_tables(tomllib.loads(rest), tables)
    return data


def check_size(text: str) -> None:
    """Refuses a text that `parse_toml` would refuse as too costly."""
    _lift_tables(text)


def _past_limit(limit: int, what: str) -> UserError:
    return UserError(f"it has more than the limit of {limit:,} {what}")


def _require(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise _past_limit(limit, what)


def _lift_tables(text: str) -> tuple[str, dict[str, object]]:
    """The text with a placeholder for each long table of numbers, and the tables by their placeholders."""
    _require(text.count(","), _MAX_NUMBERS, "values")
    _require(text.count("["), _MAX_ROWS, "lists")
    tables: dict[str, object] = {}
    token_numbers = itertools.count()

    def lifted(token: re.Match[str]) -> str:
        _require(next(token_numbers), _MAX_ITEMS, _ITEMS)
        if not token["table"] or len(token[0]) < _MIN_TABLE:
            return token[0]
        _require(token[0].count("[") - 1, MAX_POINTS, "rows in one table")
        placeholder = f"{_MARK}{len(tables)}"
        try:
            tables[placeholder] = msgspec.json.decode(_LAST_COMMA.sub("", token["table"].replace("+", "")))
        except msgspec.DecodeError:  # tomllib will read it, or say what is wrong
            return token[0]
        line_ends = "\n" * token[0].count("\n")  # so that later lines keep their numbers
        return f'= ["{placeholder}"{line_ends}]'

    rest = _TOKEN.sub(lifted, text)
    _check_caps(rest)
    return rest, tables


def _check_caps(text: str) -> None:
    """Of a text whose tables have been lifted."""
    _require(len(text), _MAX_CHARACTERS, "characters, apart from its tables of numbers")
    outline = _TOKEN.sub(_outline_of, _PLACEHOLDER.sub("=", text))
    _require(sum(map(outline.count, ",.[{\n")) + text.count("\\") // 2, _MAX_ITEMS, _ITEMS)
    _require(outline.count("="), _MAX_KEYS, "keys")
    if _LONG_WORD.search(outline):
        raise _past_limit(_MAX_WORD, "characters in one number or key")
    if _LONG_KEY.search(outline):
        raise _past_limit(_MAX_KEY_PARTS, "parts in a dotted key")


def _outline_of(token: re.Match[str]) -> str:
    """A comment counts as nothing, and a text as one letter."""
    if token["comment"]:
        return ""
    return token[0] if token["table"] else "x"


def _with_tables(value: Any, tables: dict[str, object]) -> Any:
    match value:
        case [str(mark)] if mark in tables:
            return tables[mark]
        case list():
            return [_with_tables(each, tables) for each in value]
        case dict():
            return {key: _with_tables(each, tables) for key, each in value.items()}
    return value
