"""One number, however a spreadsheet or a locale spells it: 1 000, 1.234,5, –2, $5 or (7)."""

import math
import re

_SPELLED = re.compile(r"([+-]?)[$€£¥]?\s?([+-]?)([\d.,]*\d\.?)([eEdD][+-]?\d+)?\s?[$€£¥%]?", re.ASCII)
_SPACED_GROUP = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_GROUPED = {mark: re.compile(rf"[1-9]\d{{0,2}}(\{mark}\d{{3}})+") for mark in ".,"}
PLAIN_CHARACTERS = str.maketrans({"−": "-", "–": "-", "\xa0": " ", "\u202f": " ", "\u2009": " "})
PLAIN_CHARACTERS |= {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}  # full-width forms


def _spelling(cell: str) -> re.Match[str] | None:
    cell = _SPACED_GROUP.sub("", cell.translate(PLAIN_CHARACTERS))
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


def decimal_mark(text: str) -> str | None:
    """The mark that this number can only be using as its decimal mark. None for 12 and for 1,234."""
    match = _spelling(text)
    return _own_decimal_mark(match[3]) if match else None


def _own_decimal_mark(digits: str) -> str | None:
    marks = [character for character in digits if character in ".,"]
    if len(marks) > 1 and len(set(marks)) == 1:
        return "," if marks[0] == "." else "."
    return marks[-1] if marks and not _GROUPED[marks[-1]].fullmatch(digits) else None
