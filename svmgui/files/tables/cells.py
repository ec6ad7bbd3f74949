"""One cell's text: a number however it is spelled, a missing value, or a name."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from svmgui.document import numerals
from svmgui.document.numerals import decimal_mark
from svmgui.svm.arrays import Array

_MISSING = frozenset({"", "?", "-", "--", ".", "–", "—", "na", "n/a", "nan", "null", "<null>", "<na>"})
_SHEET_ERROR = re.compile(r"#(n/a|div/0!|value!|ref!|num!|name\?|null!)")
_QUOTED = re.compile(r"'([^']*)'|‘([^‘’]*)’|“([^“”]*)”")
# A spreadsheet would run it as a formula, or we would take off its quotes.
_NEEDS_ESCAPE = re.compile(rf"'*(\s*[=+\-@\t\r]|({_QUOTED.pattern})$)")


def is_missing(cell: str) -> bool:
    return (lowered := cell.lower()) in _MISSING or bool(_SHEET_ERROR.fullmatch(lowered))


number = numerals.number


def numbers(texts: Sequence[str], decimal: str = ".") -> Array:
    """`number` of each."""
    if decimal == "." and "_" not in "".join(texts):
        with suppress(ValueError):
            plain = np.fromiter(map(float, texts), float, len(texts))
            return np.where(np.isfinite(plain), plain, np.nan)
    values = {text: number(text, decimal) for text in set(texts)}
    return np.fromiter(map(values.__getitem__, texts), float, len(texts))


def is_number(cell: str) -> bool:
    return not math.isnan(number(cell))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that these cells can only be using as a decimal mark."""
    marks = (decimal_mark(cell) for cell in cells if ("," in cell or "." in cell) and is_number(cell))
    return {mark for mark in marks if mark}


def label_of(value: float) -> str:
    """1, +1 and 1.0 are one label."""
    return str(int(value)) if value.is_integer() and abs(value) < 1e15 else repr(value)


def gist(label: str) -> str:
    """What is left of a label without its case, spacing, accent encoding and closing stop."""
    return "".join(
        filter(str.isprintable, "".join(unicodedata.normalize("NFKC", label).casefold().split()))
    ).rstrip(".")


def unquoted(cell: str) -> str:
    """Without single or curly quotes around it."""
    return cell[1:-1].strip() if _QUOTED.fullmatch(cell) else cell


def escaped(text: str) -> str:
    """With the apostrophe that marks a cell as text, where it needs one."""
    return f"'{text}" if _NEEDS_ESCAPE.match(text) and not re.fullmatch(r"-\d+(\.\d+)?", text) else text


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_ESCAPE.match(cell, 1) else cell


def is_prose(cell: str) -> bool:
    """Three words or more, mostly of letters."""
    words = cell.split(maxsplit=20)
    return len(words) > 2 and 2 * sum(word[0].isalpha() for word in words) > len(words)
