"""One cell's text: a number however it is spelled, a missing value, or a name."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from svmgui.svm.arrays import Array

_MISSING = frozenset({"", "?", "-", "--", ".", "–", "—", "na", "n/a", "nan", "null", "<null>", "<na>"})
_SHEET_ERROR = re.compile(r"#(n/a|div/0!|value!|ref!|num!|name\?|null!)")
_SPELLED = re.compile(r"([+-]?)[$€£¥]?\s?([+-]?)([\d.,]*\d\.?)([eEdD][+-]?\d+)?\s?[$€£¥%]?", re.ASCII)
_SPACED_GROUP = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
_PLAIN = str.maketrans({"−": "-", "–": "-", "\xa0": " ", "\u202f": " ", "\u2009": " "})
_PLAIN |= {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}  # full-width forms
_QUOTED = re.compile(r"'([^']*)'|‘([^‘’]*)’|“([^“”]*)”")
# A spreadsheet would run it as a formula, or we would take off its quotes.
_NEEDS_ESCAPE = re.compile(rf"'*(\s*[=+\-@\t\r]|({_QUOTED.pattern})$)")


def is_missing(cell: str) -> bool:
    return (lowered := cell.lower()) in _MISSING or bool(_SHEET_ERROR.fullmatch(lowered))


def _spelling(cell: str) -> re.Match[str] | None:
    cell = _SPACED_GROUP.sub("", cell.translate(_PLAIN))
    if cell.endswith("-") or cell[:1] + cell[-1:] == "()":  # how accountants write a negative number
        cell = f"-{cell[:-1].removeprefix('(')}"
    return _SPELLED.fullmatch(cell) if len(cell) < 400 else None


def number(cell: str, decimal: str = ".") -> float:
    """NaN unless it is a finite number. `decimal` settles those that read two ways, such as 1,234."""
    if decimal == "." and "_" not in cell:
        try:
            return value if math.isfinite(value := float(cell)) else math.nan
        except ValueError:
            pass
    if not (match := _spelling(cell)):
        return math.nan
    mark = _own_decimal_mark(match[3]) or decimal
    whole, _, fraction = match[3].partition(mark)
    grouping = "," if mark == "." else "."
    if _GROUPED[grouping].fullmatch(whole):
        whole = whole.replace(grouping, "")
    try:
        value = float(f"{match[1]}{match[2]}{whole}.{fraction}e{(match[4] or 'e0')[1:]}")
    except ValueError:
        return math.nan
    return value if math.isfinite(value) else math.nan


def numbers(texts: Sequence[str], decimal: str = ".") -> Array:
    """`number` of each."""
    if decimal == "." and "_" not in "".join(texts):
        with suppress(ValueError):
            plain = np.fromiter(map(float, texts), float, len(texts))
            return np.where(np.isfinite(plain), plain, np.nan)
    values = {text: number(text, decimal) for text in set(texts)}
    return np.fromiter(map(values.__getitem__, texts), float, len(texts))


def typed(text: str) -> float:
    """A number or a fraction as typed in any locale, else NaN: a lone comma or point is the decimal mark."""
    parts = [number(part.strip(), "," if "," in part else ".") for part in text.split("/")]
    top, bottom = (*parts, 1.0)[:2]
    mixed = len(parts) > 1 and re.search(r"\d\s+\d", text)  # 1 100/3 is not 1100/3
    return (
        top / bottom if len(parts) < 3 and bottom and not mixed and math.isfinite(top / bottom) else math.nan
    )


def is_number(cell: str) -> bool:
    return not math.isnan(number(cell))


def _own_decimal_mark(digits: str) -> str | None:
    marks = [character for character in digits if character in ".,"]
    if len(marks) > 1 and len(set(marks)) == 1:
        return "," if marks[0] == "." else "."
    return marks[-1] if marks and not _GROUPED[marks[-1]].fullmatch(digits) else None


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that these cells can only be using as a decimal mark."""
    spellings = (_spelling(cell) for cell in cells if ("," in cell or "." in cell) and is_number(cell))
    return {mark for match in spellings if match and (mark := _own_decimal_mark(match[3]))}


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
