"""Where a table's rows begin, and what its columns are called."""

import re
from collections import Counter
from typing import NamedTuple

from svmgui.errors import UserError
from svmgui.files.readers import orange
from svmgui.files.readers.orange import Heading
from svmgui.files.tables import cells, names
from svmgui.files.tables.table import Kind, Role

COMMENT = re.compile(r"(?!#N/A|#[A-Z/0]+[!?])(#|%|//)")
_NAME_WITH_MARK = re.compile(r"#|%.*|# ?(of .*|\w{3,}s)")  # "% fat" and "# items" are no comments
SAMPLE = 400  # rows enough to tell a table's form


class Row(NamedTuple):
    """The cells of one line of a file."""

    line: int
    cells: list[str]
    quoted: bool = False  # its first cell is, so it may begin with a comment's mark


def usual_width(rows: list[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (width > 1, widths[width], width), default=0)


def is_comment(row: Row, numeric: list[bool]) -> bool:
    if not COMMENT.match(row.cells[0]):
        return False
    return numeric[0] or not (is_data(row.cells, numeric) if any(numeric) else len(row.cells) == len(numeric))


def is_data(row: list[str], numeric: list[bool]) -> bool:
    expected = [cell for cell, wanted in zip(row, numeric, strict=False) if wanted]
    count = sum(map(cells.is_number, expected))
    return count > 0 and (
        2 * count >= len(expected) or 2 * count >= sum(not cells.is_missing(cell) for cell in expected)
    )


def first_data_row(rows: list[Row], numeric: list[bool], header: bool | None) -> int:
    """The row after the header if there is one; else the first full row."""
    if header is not None or not any(numeric):
        full = (at for at, row in enumerate(rows) if len(row.cells) >= len(numeric) and all(row.cells[1:2]))
        first = next((at for at in full if not (header is False and is_comment(rows[at], numeric))), 0)
        return first + (_names_texts(rows[first].cells, rows[first + 1 :]) if header is None else header)
    start = None
    for at, row in enumerate(rows[:SAMPLE]):
        if is_comment(row, numeric):
            continue
        below = rows[at + 1 : at + SAMPLE]
        if _goes_on(row.cells, below, numeric):
            return at if start is None else start
        if not is_data(row.cells, numeric) or _is_numbered_header(row.cells, below):
            start = None if sum(map(bool, row.cells)) >= max(2, sum(numeric)) else start
        elif not _is_size_line(row.cells, len(rows) - at - 1, len(numeric)):
            start = at if start is None else start
            wanted = (cell for cell, is_numeric in zip(row.cells, numeric, strict=False) if is_numeric)
            if len(row.cells) >= len(numeric) and all(map(cells.is_number, wanted)):
                return start
    if start is None:
        raise UserError("it holds no table of numbers or texts")
    return start


def _goes_on(row: list[str], below: list[Row], numeric: list[bool]) -> bool:
    """A full row with a sentence over a column of sentences is data, whatever its other cells hold."""
    if len(row) != len(numeric) or not below or not (all(row) or len(row) == 2):
        return False
    pairs = zip(row, below[0].cells, strict=False)
    return any(
        cell.count(" ") > 4 and cells.is_prose(cell) and cells.is_prose(under) for cell, under in pairs
    ) and is_data(below[0].cells, numeric)


def _names_texts(row: list[str], below: list[Row]) -> bool:
    """Over columns without numbers, a header is a row whose cells never recur where others do."""
    columns = [Counter(other.cells[at] for other in below if at < len(other.cells)) for at in range(len(row))]
    new = [
        cell not in seen
        for cell, seen in zip(row, columns, strict=True)
        if cell and 2 * len(seen) <= seen.total()
    ]
    known = any(names.GROUP.fullmatch(cell) or names.TEXT.fullmatch(cell) for cell in row if len(cell) < 20)
    return (all(new) and (known or bool(new))) or (known and 2 * sum(new) > len(new))


def _is_numbered_header(row: list[str], below: list[Row]) -> bool:
    """Names that are numbers: 0, 1, 2 over decimals, as data frames have, or years beside "class"."""
    for at, cell in enumerate(row):
        if len(cell) < 30 and names.LABEL.fullmatch(cell) and not cells.is_prose(cell):
            others = [other.cells[at] for other in below if at < len(other.cells)]
            if cell not in others and sum(bool(names.LABEL.fullmatch(other)) for other in set(others)) < 2:
                return True
    named = [cell for cell in row if cell]
    counts_up = len(named) > 2 and named[:-1] == [str(at) for at in range(len(named) - 1)]
    counts_up = counts_up and (named[-1] == str(len(named) - 1) or not cells.is_number(named[-1]))
    odd_last = counts_up and named[-1] not in {other.cells[-1] for other in below}
    later = (cell for other in below for cell in other.cells[:SAMPLE])
    return odd_last and (not row[0] or bool(cells.decimal_marks(later)))


def _is_size_line(row: list[str], rows_below: int, width: int) -> bool:
    """A first line that counts the rows, and then the columns or the features."""
    counts = row[0] == str(rows_below) and row[1:2] in ([], [str(width)], [str(width - 1)])
    return counts and (len(row) != width or sum(not cells.is_number(cell) for cell in row) > 1)


def could_be_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row that was taken as data is unlike the rest, as years or wavelengths are."""
    if len(below) < 8:  # among so few, any row may stand out
        return False
    odd = []
    for cell, *others in zip(*(each[-SAMPLE:] for each in (row, *below)), strict=True):
        value, values = cells.number(cell), cells.numbers(others)
        if not cells.is_number(others[0]):
            if 2 * len(set(others)) <= len(others):
                odd.append(cell not in others)
        else:
            low, high = min(values), max(values)
            whole_over_decimals = cell.isdecimal() and all("." in other for other in others)
            odd.append(whole_over_decimals or not 1.5 * low - high / 2 <= value <= 1.5 * high - low / 2)
    return len(odd) > 1 and sum(odd) > 0.7 * len(odd)


def headings(above: list[Row], width: int, rows_below: int, aligned: bool) -> list[Heading]:
    found = [orange.one_row(name) for name in _names(above, width, rows_below, aligned)]
    return with_our_roles(
        [each._replace(name=cells.unescaped(" ".join(each.name.split()))) for each in found]
    )


def _names(above: list[Row], width: int, rows_below: int, aligned: bool) -> list[str]:
    """From the fullest row above the data, or else from a comment just above it."""
    above = [row for row in above if not _is_size_line(row.cells, rows_below, width)]
    plain = [
        row.cells
        for row in above
        if row.quoted
        or not COMMENT.match(row.cells[0])
        or (aligned and _NAME_WITH_MARK.fullmatch(row.cells[0]) and len(row.cells) == width)
    ]
    candidates = [row for row in plain if len(row) >= width - 1 and sum(map(bool, row)) >= min(2, width)]
    if candidates:
        fullest = max(reversed(candidates), key=lambda row: len(set(row[: width + 1]) - {""}))
        return [""] * (width - len(fullest)) + fullest  # R leaves the column of row names unnamed
    if above and (mark := COMMENT.match(above[-1].cells[0])):
        first, *rest = above[-1].cells
        found = [first[mark.end() :].strip(), *rest]
        found = rest if len(rest) == width and not found[0] else found
        if len(found) == width:
            return found
    return []


def with_our_roles(found: list[Heading]) -> list[Heading]:
    """Mark the columns that our own CSV adds after the label."""
    titles = [each.name for each in found]
    end = len(titles)
    while end and names.RESULT.fullmatch(titles[end - 1]):
        end -= 1
    results = (
        range(end, len(titles)) if {"role", "predicted"} & set(titles[end:]) and len(titles) - end > 2 else ()
    )
    marked = []
    for at, each in enumerate(found):
        role = None if each.kind else names.ROLES.get(each.name)
        if at in results:
            role = Role.ASIDE
        if titles[at : at + 2] == ["class", names.SIGN]:
            each = Heading(each.name, Role.LABEL, Kind.NOMINAL)
        elif titles[at - 1 : at + 1] == ["class", names.SIGN]:
            role = Role.SIGN
        marked.append(each._replace(role=each.role or role))
    return marked
