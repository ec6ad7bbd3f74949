"""Text with commas, semicolons, tabs, bars or runs of spaces between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from svmgui.files.readers.grid import COMMENT, Row, table_in
from svmgui.files.tables import cells
from svmgui.files.tables.table import Table, check_size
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
    if delimiter == " ":
        _keep_names_whole(rows, lines)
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
    """How many of the sample's digits this delimiter puts in numbers, in rows of one width."""
    digits: Counter[int] = Counter()
    for line in sample:
        with suppress(ValueError):
            row = next(split_rows([line], delimiter)).cells
            if len(row) > 1:
                digits[len(row)] += sum(sum(map(str.isdigit, cell)) for cell in row if cells.is_number(cell))
    return max(digits.values(), default=0)


def _keep_names_whole(rows: list[Row], lines: list[str]) -> None:
    """In a header whose names hold single spaces, only wider gaps divide them."""
    ((width, _),) = Counter(len(row.cells) for row in rows if any(row.cells)).most_common(1) or [(0, 0)]
    for row in rows[:20]:
        names = re.split(r"\s{2,}|\t", lines[row.line - 1].strip())
        if len(names) == width < len(row.cells) and not any(map(cells.is_number, names)):
            row.cells[:] = names
