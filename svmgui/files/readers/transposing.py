"""Tables whose samples are columns: telling them, and turning them."""

import re
from collections import Counter
from itertools import zip_longest

from svmgui.files.readers.header import COMMENT, Row, usual_width
from svmgui.files.tables import cells, dates, names
from svmgui.files.tables.table import check_size

_MANY = 6  # columns of numbers after a name; fewer are more likely features
_SERIAL = re.compile(r"(?<=[A-Za-z]{2})[ _.-]?\d+$")  # ALL_1 and ALL_2 are both ALL


def signs_of_transposing(edges: list[list[str]], typical: list[str]) -> tuple[bool, bool]:
    """From the first and last rows: whether the samples may be columns, and whether a row's name says so."""
    edges = [row for row in edges if len(row) >= len(typical) - 1]
    labels = [row for row in edges if _looks_like_labels(row, typical)]
    named = any(names.GROUP.fullmatch(row[0]) and not names.GROUP.fullmatch(row[1]) for row in labels)
    measured = len(typical) > _MANY and all(map(cells.is_number, typical[2:][:99]))
    under_names = measured and not (cells.is_number(typical[0]) or dates.is_date(typical[0]))
    return bool(labels) or under_names or any(names.VARIABLE.fullmatch(row[0]) for row in edges[:1]), named


def _looks_like_labels(row: list[str], typical: list[str]) -> bool:
    """A few values that repeat along the row, as they do not along a typical one."""
    described = len(typical) > _MANY and not cells.is_number(typical[1])  # as after a gene's name
    start = 2 if described else 1
    counts = Counter(_SERIAL.sub("", cell) for cell in row[start:] if cell)
    repeats = 1 < len(counts) <= counts.total() / 2 and min(counts.values()) > 1
    return repeats and counts.total() >= len(row) - 1 - start and len(set(typical[1:])) >= 2 * len(counts)


def transposed(rows: list[Row]) -> list[Row]:
    """Columns as rows, numbered from 1. Titles and comments are left out, and a short header moves right."""
    filled = [row.cells for row in rows if any(row.cells) and (row.quoted or not COMMENT.match(row.cells[0]))]
    width = usual_width(filled)
    start = next((at for at, row in enumerate(filled) if 2 * sum(map(bool, row)) > width), 0)
    filled = filled[start:]
    if filled and len(filled[0]) == width - 1:
        filled[0] = ["", *filled[0]]
    edges, typical = [*filled[:4], *filled[-1:]], filled[len(filled) // 2] if filled else []
    labels = [row for row in edges if _looks_like_labels(row, typical)]
    if (
        labels and labels == edges[:1] and len(set(labels[0])) == len(labels[0])
    ):  # only the names tell the groups
        filled.append(["group", *(_SERIAL.sub("", cell) for cell in labels[0][1:])])
    check_size(width, len(filled))
    columns = zip_longest(*filled, fillvalue="")
    return [Row(number, list(column), quoted=True) for number, column in enumerate(columns, 1)]
