"""Find the table in rows of cells: its header and its body, among titles, comments and blanks."""

import re
from statistics import median

import numpy as np

from svmgui.document.document import MAX_CLASSES
from svmgui.errors import UserError
from svmgui.files.readers import header, orange
from svmgui.files.readers.header import COMMENT, SAMPLE, Row
from svmgui.files.readers.orange import Heading
from svmgui.files.readers.transposing import signs_of_transposing, transposed
from svmgui.files.tables import cells, names
from svmgui.files.tables.table import (
    SAMPLES_AS_COLUMNS,
    Column,
    Kind,
    Layout,
    Note,
    Role,
    Table,
    check_size,
    listed,
    unnamed,
)
from svmgui.svm.arrays import Checkpoint

_SUMMARY = re.compile(r"(grand |sub)?(totals?|sum|mean|average)\b.{0,12}", re.IGNORECASE)
_SAMPLE_CELLS = 200_000  # of a wide table, fewer rows are looked at
_LONG_DIGITS = 20  # more than a number can hold, so a sequence
_SETS = {"train", "training"}, {"test", "testing", "val", "valid", "validation"}
_TRUTHS = {"t", "true", "yes"}, {"f", "false", "no"}
_MIN_TEXTS = 4  # fewer lines without a number are a message, not a table


def table_in(
    rows: list[Row],
    layout: Layout,
    checkpoint: Checkpoint,
    decimal: str | None = ".",
    aligned: bool = True,
    unfinished: bool = False,
) -> Table:
    """`decimal` is the likelier mark. Cells are not `aligned` if a missing one shifts the rest."""
    if layout.transposed:
        rows, unfinished = transposed(rows), False
    stated = orange.three_rows([row.cells for row in rows[:3]])
    rows = [row for row in rows[3 if stated else 0 :] if any(row.cells)]
    if not any(row.cells[-1] for row in rows if len(row.cells) > 1):  # each line ends in a delimiter
        rows = [row._replace(cells=row.cells[:-1] or row.cells) for row in rows]
    numeric = _numeric_columns(rows, layout.texts or bool(stated))
    check_size(len(rows), width := len(numeric))
    start = 0 if stated else header.first_data_row(rows, numeric, layout.header)
    body = [row for row in rows[start:] if not header.is_comment(row, numeric)]
    if not body:
        raise UserError("there are no rows of data")
    headings = stated or header.headings(rows[:start], width, len(body), aligned)
    if unfinished and len(last := body[-1].cells) < width and header.is_data(last, numeric[: len(last)]):
        raise UserError(f"it is cut off: line {body[-1].line} ends after {len(last)} of {width} values")
    width = max(width, len(headings))
    least = 0 if aligned else len(numeric)
    grid = [row.cells if len(row.cells) == width else _fitted(row.cells, least, width) for row in body]
    if any(numeric) and _is_summary(grid):
        grid[-1] = [""] * width
    sample = grid[:: _step(len(grid), width)]
    sampled = [cell for row in sample for cell in row]
    mark = _decimal_mark(sampled, decimal)
    pointed = (
        decimal == "," and mark == "." and [cell for cell in sampled if "." in cell and cells.is_number(cell)]
    )
    columns = _columns(grid, headings, mark or ",", checkpoint)
    edges = [row.cells for row in (*rows[:start][-3:], *body[:2], body[-1])]
    turned, surely = (
        (False, False) if layout.transposed else signs_of_transposing(edges, sample[len(sample) // 2])
    )
    unsure = not headings and layout.header is None and header.could_be_header(grid[0], sample[1:])
    above = sum(
        len(row.cells) == width > 1 and all(row.cells)
        for row in rows[:start]
        if not COMMENT.match(row.cells[0])
    )
    empty = [
        each.name
        for at, each in enumerate(headings)
        if each.name and each.role is not Role.ASIDE and not any(row[at] for row in grid)
    ]
    split = [column.name for column in columns if column.role is Role.TEST and column.name != names.HELD_OUT]
    first = body[0].line
    notes = (
        (surely, SAMPLES_AS_COLUMNS),
        (unsure, Note(f"line {first} was read as data, but could be a header", "--header")),
        (above > 2, Note(f"the {above:,} full rows above line {first} were read as a header", "--header")),
        (not mark, Note("a comma before three digits, as in 1,234, was read as a decimal comma")),
        (
            pointed and not cells.decimal_marks(pointed),
            Note("a point before three digits, as in 1.234, was read as a decimal point"),
        ),
        (empty, Note(f"these columns are empty, and were left out: {listed(empty)}")),
        (split, Note(f'the column "{listed(split)}" says which rows are test points')),
    )
    lines = np.array([row.line for row in body])
    return Table(
        columns, lines, tuple(note for holds, note in notes if holds), unfinished, may_be_transposed=turned
    )


def _step(rows: int, width: int) -> int:
    return 1 + rows // max(9, min(SAMPLE, _SAMPLE_CELLS // max(width, 1)))


def _numeric_columns(rows: list[Row], stated: bool) -> list[bool]:
    """For each column of the table, whether it holds mostly numbers."""
    step = _step(len(rows), len(rows[-1].cells) if rows else 0)
    sample = [row.cells for row in rows[::step] if row.quoted or not COMMENT.match(row.cells[0])]
    if with_numbers := [row for row in sample if any(map(cells.is_number, row))]:
        width = header.usual_width(with_numbers)
        full = [row for row in with_numbers if len(row) == width]
        filled = min(median(sum(map(bool, row)) for row in each) for each in (full, sample))
        wordy = [
            row
            for row in sample
            if len(row) == width and sum(map(bool, row)) >= filled and not any(map(cells.is_number, row))
        ]
        # More such rows than a header has are data, whose few numbers are names.
        if len(wordy) <= max(6, len(full) // 4) and (width > 1 or 4 * len(full) >= len(sample)):
            numeric = [_mostly_numbers(column) for column in zip(*full, strict=True)]
            if len(wordy) <= 1 or len(full) > 1:
                return numeric
    width = header.usual_width(sample)
    count = sum(len(row) == width for row in sample)
    gaps = width == 1 and rows[-1].line - rows[0].line >= 1.1 * len(rows)  # paragraphs
    stated = stated or (width > 1 and count == len(sample) > 1 and any(map(names.LABEL.fullmatch, sample[0])))
    if not (stated and count) and (count < max(_MIN_TEXTS, 0.6 * len(sample)) or gaps):
        raise UserError("it holds no table of numbers or texts")
    return [False] * width


def _mostly_numbers(column: tuple[str, ...]) -> bool:
    count = 2 * sum(map(cells.is_number, column))
    return count > len(column) or count > sum(not cells.is_missing(cell) for cell in column)


def _decimal_mark(sample: list[str], likelier: str | None) -> str | None:
    if not any("," in cell and cells.is_number(cell) for cell in sample):
        grouped = likelier == "," and "," in cells.decimal_marks(sample)  # by 1.000.000
        return "," if grouped and "." not in cells.decimal_marks(sample) else "."
    marks = cells.decimal_marks(sample)
    if not marks:
        return likelier
    return "." if "." in marks else ","


def _columns(
    grid: list[list[str]], headings: list[Heading], decimal: str, checkpoint: Checkpoint
) -> tuple[Column, ...]:
    columns: list[Column] = []
    signed = any(heading.role is Role.SIGN for heading in headings)
    for at, texts in enumerate(zip(*grid, strict=True)):
        checkpoint()
        if not any(texts):
            continue
        name, role, kind = headings[at] if at < len(headings) else Heading("")
        if headings and not name and not columns and (len(set(texts)) > min(len(texts) / 2, MAX_CLASSES)):
            role = Role.ASIDE  # row names
        if not role and (tests := _test_marks(name, texts)):
            role, texts = Role.TEST, tests
        if not kind and all(len(text) >= _LONG_DIGITS and text.isdecimal() for text in texts[:9]):
            kind = Kind.TEXT
        if kind is Kind.NOMINAL and not signed:
            texts = tuple("" if text in ("?", "~") else text for text in texts)
        columns.append(Column.of_text(name or unnamed(at), texts, decimal, role, kind))
    return tuple(columns)


def _test_marks(name: str, texts: tuple[str, ...]) -> tuple[str, ...]:
    """1 for each test row, if the column parts the rows into a training set and a test set."""
    training, test = _TRUTHS if names.TRAINING.fullmatch(name) else _SETS
    if texts[0].lower() not in training | test:
        return ()
    found = set(map(str.lower, texts))
    parts = found <= training | test and found & training and found & test
    return tuple(str(int(text.lower() in test)) for text in texts) if parts else ()


def _fitted(row: list[str], least: int, width: int) -> list[str]:
    """The row at the table's width; blank, so that it is reported, if its cells cannot be placed."""
    surplus = [cell for cell in row[width:] if cell]
    if len(row) < least or (surplus and not COMMENT.match(surplus[0])):
        return [""] * width
    return (row + [""] * width)[:width]


def _is_summary(grid: list[list[str]]) -> bool:
    at = next((at for at, cell in enumerate(grid[-1]) if cell), 0)
    word = grid[-1][at]
    return (
        bool(_SUMMARY.fullmatch(word))
        and not cells.is_prose(word)
        and all(row[at] != word for row in grid[:-1])
    )
