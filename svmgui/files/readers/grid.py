"""Find the table in rows of cells: its header and its body, among titles, comments and blanks."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from svmgui.files.tables import cells
from svmgui.files.tables.guess import LABEL_NAME
from svmgui.files.tables.table import Column, Table, check_size, unnamed
from svmgui.svm.arrays import Checkpoint

COMMENT = re.compile(r"(?!#N/A|#[A-Z/0]+[!?])(#|%|//)")
_SUMMARY = re.compile(r"(grand |sub)?(totals?|sum|mean|average)\b.{0,12}", re.IGNORECASE)
_ORANGE_ROLES = {"", "class", "c", "meta", "m", "ignore", "i", "weight", "w"}
_SAMPLE = 400


class Row(NamedTuple):
    line: int
    cells: list[str]


def table_in(
    rows: list[Row],
    checkpoint: Checkpoint,
    decimal: str | None = ".",
    aligned: bool = True,
    unfinished: bool = False,
) -> Table:
    """`decimal` is the likelier mark. Cells are not `aligned` if a missing one shifts the rest."""
    rows = [row for row in rows if any(row.cells)]
    sample = [row.cells for row in rows[:: 1 + len(rows) // _SAMPLE] if not COMMENT.match(row.cells[0])]
    sample = [row for row in sample if any(map(cells.is_number, row))]
    if not sample:
        raise ValueError("it holds no table of numbers")
    width = max(Counter(map(len, sample)).items(), key=lambda item: (item[0] > 1, item[1], item[0]))[0]
    check_size(len(rows), width)
    numeric = [_mostly_numbers([row[at] for row in sample if len(row) == width]) for at in range(width)]
    start = _first_data_row(rows, numeric)
    body = [row for row in rows[start:] if not _is_comment(row.cells, numeric)]
    names, roles = _header([row.cells for row in rows[:start]], width, len(body))
    if unfinished and len(last := body[-1].cells) < width and _is_data(last, numeric[: len(last)]):
        raise ValueError(f"it is cut off: line {body[-1].line} ends after {len(last)} of {width} values")
    width = max(width, len(names))
    least = 0 if aligned else len(numeric)
    grid = [row.cells if len(row.cells) == width else _fitted(row.cells, least, width) for row in body]
    if _is_summary(grid):
        grid[-1] = [""] * width
    spread = [cell for row in grid[:: 1 + len(grid) // _SAMPLE] for cell in row]
    marks = cells.decimal_marks(spread)
    mark = "." if "." in marks else "," if marks else decimal
    if not marks and not any("," in cell and cells.is_number(cell) for cell in spread):
        mark = "."
    notes = () if mark else ("a comma before three digits, as in 1,234, was read as a decimal comma",)
    columns: list[Column] = []
    label = None
    for at, texts in enumerate(zip(*grid, strict=True)):
        checkpoint()
        name, role = (part[at] if at < len(part) else "" for part in (names, roles))
        if any(texts):
            label = len(columns) if role in ("class", "c") else label
            row_names = bool(names) and not name and not columns
            name = cells.unescaped(" ".join(name.split())) or unnamed(at)
            columns.append(Column.of_text(name, texts, mark or ",", is_feature=not (role or row_names)))
    return Table(tuple(columns), np.array([row.line for row in body]), label, unfinished, notes)


def _mostly_numbers(column: list[str]) -> bool:
    present = [cell for cell in column if not cells.is_missing(cell)]
    return 2 * sum(map(cells.is_number, present)) > len(present)


def _is_comment(row: list[str], numeric: list[bool]) -> bool:
    return bool(COMMENT.match(row[0])) and (numeric[0] or not _is_data(row, numeric))


def _is_data(row: list[str], numeric: list[bool]) -> bool:
    expected = [cell for cell, wanted in zip(row, numeric, strict=False) if wanted]
    count = sum(map(cells.is_number, expected))
    return count > 0 and 2 * count >= sum(not cells.is_missing(cell) for cell in expected)


def _first_data_row(rows: list[Row], numeric: list[bool]) -> int:
    """The row after the header if there is one; else the first full row of numbers."""
    first = None
    for at, (_, row) in enumerate(rows[:_SAMPLE]):
        if _is_comment(row, numeric):
            continue
        is_data = _is_data(row, numeric) and not _is_numbered_header(row, rows[at + 1 : at + _SAMPLE])
        if not is_data:
            first = None if sum(map(bool, row)) >= max(2, sum(numeric)) else first
        elif not _is_size_line(row, len(rows) - at - 1, len(numeric)):
            first = at if first is None else first
            if len(row) >= len(numeric) and all(
                map(cells.is_number, np.compress(numeric, row[: len(numeric)]))
            ):
                return first
    if first is None:
        raise ValueError("it holds no table of numbers")
    return first


def _is_numbered_header(row: list[str], below: list[Row]) -> bool:
    """Names that are numbers: 0, 1, 2 over decimals, as data frames have, or years beside "class"."""
    later = {cell for _, cells_below in below for cell in cells_below}
    if any(LABEL_NAME.fullmatch(cell) and cell not in later for cell in row):
        return True
    named = [cell for cell in row if cell]
    counts_up = len(named) > 2 and named[:-1] == [str(at) for at in range(len(named) - 1)]
    counts_up = counts_up and (named[-1] == str(len(named) - 1) or not cells.is_number(named[-1]))
    odd_last = counts_up and named[-1] not in {row_below[-1] for _, row_below in below}
    return odd_last and (not row[0] or bool(cells.decimal_marks(later)))


def _is_size_line(row: list[str], rows_below: int, width: int) -> bool:
    """A first line that counts the rows, and then the columns or the features."""
    counts = row[0] == str(rows_below) and row[1:2] in ([], [str(width)], [str(width - 1)])
    return counts and (len(row) != width or sum(not cells.is_number(cell) for cell in row) > 1)


def _header(above: list[list[str]], width: int, rows_below: int) -> tuple[list[str], list[str]]:
    """The names, from the fullest row above the data, and the roles of Orange's third header row."""
    above = [row for row in above if not _is_size_line(row, rows_below, width)]
    if len(above) >= 3 and set(above[-1]) <= _ORANGE_ROLES and not all(above[-1]):
        return above[-3], above[-1]
    candidates = [row for row in above if not COMMENT.match(row[0]) and len(row) >= width - 1]
    candidates = [row for row in candidates if sum(map(bool, row)) > 1]
    if candidates:
        names = max(reversed(candidates), key=lambda row: len(set(row[: width + 1]) - {""}))
        return [""] * (width - len(names)) + names, []  # R leaves the column of row names unnamed
    if above and (mark := COMMENT.match(above[-1][0])):
        first, *rest = above[-1]
        names = [first[mark.end() :].strip(), *rest]
        names = rest if len(rest) == width and not names[0] else names
        if len(names) == width:
            return names, []
    return [], []


def _fitted(row: list[str], least: int, width: int) -> list[str]:
    """The row at the table's width; blank, so that it is reported, if its cells cannot be placed."""
    surplus = [cell for cell in row[width:] if cell]
    if len(row) < least or (surplus and not COMMENT.match(surplus[0])):
        return [""] * width
    return (row + [""] * width)[:width]


def _is_summary(grid: list[list[str]]) -> bool:
    at = next((at for at, cell in enumerate(grid[-1]) if cell), 0)
    return bool(_SUMMARY.fullmatch(word := grid[-1][at])) and all(row[at] != word for row in grid[:-1])
