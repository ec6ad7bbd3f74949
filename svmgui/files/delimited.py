"""Text with commas, semicolons, tabs, bars or runs of spaces between its cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from svmgui.files import cells
from svmgui.files.grid import COMMENT, Row, table_in
from svmgui.files.table import Table, check_size
from svmgui.svm.arrays import Checkpoint

# Each delimiter, with the decimal mark that usually goes with it.
_DELIMITERS = {"\t": None, ";": ",", ",": ".", "|": None, " ": None}


def read_delimited(lines: list[str], checkpoint: Checkpoint) -> Table:
    sample = [line for line in lines[:: 1 + len(lines) // 200] if not COMMENT.match(line.lstrip())]
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fitness(sample, delimiter))
    rows: list[Row] = []
    count = 0
    for row in split_rows(lines, delimiter):
        count += len(row.cells)
        if len(rows) % 200 == 0:
            checkpoint()
            check_size(len(rows), count // (len(rows) + 1))
        rows.append(row)
    return table_in(
        rows, checkpoint, _DELIMITERS[delimiter], delimiter != " ", unfinished=bool(lines[-1].strip())
    )


def split_rows(lines: list[str], delimiter: str, quote: str = '"') -> Iterator[Row]:
    def prepared(line: str) -> str:
        if line.count(quote) % 2 and COMMENT.match(line.lstrip()):
            line = line.replace(quote, "")  # a stray quote would swallow the lines below
        return (re.sub(r"[\t\xa0]", " ", line).strip() if delimiter == " " else line) + "\n"

    reader = csv.reader(map(prepared, lines), delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if reader.line_num == len(lines) and row and row[-1].endswith("\n"):
                raise csv.Error("a quotation mark is never closed")
            yield Row(line, [cell.strip().strip("\ufeff\u200b\x1a") for cell in row] or [""])
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"it is cut off or damaged at line {line}: {error}") from error


def _fitness(sample: list[str], delimiter: str) -> int:
    """How many of the sample's digits this delimiter leaves in cells that are numbers."""
    digits = 0
    for line in sample:
        with suppress(ValueError):
            row = [cell for cell in next(split_rows([line], delimiter)).cells if cell]
            if len(row) > 1:
                digits += sum(sum(map(str.isdigit, cell)) for cell in row if cells.is_number(cell))
    return digits
