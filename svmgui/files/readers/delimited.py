"""Text with commas, semicolons, tabs, bars or runs of spaces between its cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from svmgui.document.document import MAX_CLASSES
from svmgui.errors import UserError
from svmgui.files.readers.grid import table_in
from svmgui.files.readers.header import COMMENT, Row, usual_width
from svmgui.files.tables import cells
from svmgui.files.tables.table import MAX_CELLS, Layout, Note, Table, check_size
from svmgui.svm.arrays import Checkpoint

_WHOLE_LINE = "\x1f"  # a delimiter that no text holds
# Each delimiter, with the decimal mark that usually goes with it.
_DELIMITERS = {"\t": None, ";": ",", "|": None, ",": ".", " ": None, _WHOLE_LINE: None}
_SAMPLE_LINES, _SAMPLE_LETTERS = 200, 1_000_000
_CELLS_JUDGED = 40  # of a row, at each end
_QUOTED_CELL = re.compile(r'(?<![^\n,;\t|])"(?:[^"]++|"")*+"(?![^\n,;\t|])')
# Unquoted texts hold delimiters too. Before a mere space, only a number or fastText's mark is a label.
_LABELLED = (
    re.compile(r'(?P<label>[^\s,;"]+)[,;] *(.+)'),
    re.compile(r"(?:__label__|(?=[+-]?\d+ ))(?P<label>\S+) +(.+)"),
    re.compile(r'(.+)[,;@](?P<label>[^\s,;@"]+)'),
)
_QUOTED_LINES = {mark: re.compile(rf"{mark}((?:[^{mark}]++|{mark}{mark})++){mark}[,;\s]*") for mark in "\"'"}
_DEBRIS = re.compile("['‘“\ufeff\u200b\x1a]")


def read_delimited(lines: list[str], layout: Layout, checkpoint: Checkpoint) -> Table:
    for mark, quoted_line in _QUOTED_LINES.items():
        if not any(map(quoted_line.fullmatch, lines)):
            continue
        matches = list(map(quoted_line.fullmatch, lines))
        bare = [
            each[1].replace(2 * mark, mark) if each else line
            for each, line in zip(matches, lines, strict=True)
        ]
        quoted = [line for each, line in zip(matches, bare, strict=True) if each]
        if (form := _joined_form(bare)) and form == _joined_form(quoted):
            return _noted(_read_lines(bare, layout, checkpoint), "whole lines were in quotation marks")
    return _read_lines(lines, layout, checkpoint)


def read_joined(texts: list[str], layout: Layout, checkpoint: Checkpoint) -> Table | None:
    """One column whose cells are the lines of a delimited table. None if they are not."""
    if not _joined_form(texts):
        return None
    return _noted(_read_lines([*texts, ""], layout, checkpoint), "each row was in a single cell")


def _noted(table: Table, cause: str) -> Table:
    return replace(table, notes=(*table.notes, Note(f"{cause}, so the rows were split into columns")))


def _joined_form(texts: list[str]) -> tuple[str, int] | None:
    """The delimiter and the width, if nearly all texts split alike, and are not sentences or numbers."""
    sample = _sample(texts)
    for delimiter in "\t;|, ":
        try:
            rows = [
                next(_split_rows([text, ""], delimiter)).cells for text in sample if text.count('"') % 2 == 0
            ]
        except UserError:
            continue
        width = usual_width(rows)
        full = [row for row in rows if len(row) == width]
        if width < 2 or len(full) < 0.8 * len(sample):
            continue
        # Spaces also divide words, so they count only between cells that are mostly numbers.
        if delimiter == " " and 2 * sum(cells.is_number(cell) for row in full for cell in row) <= width * len(
            full
        ):
            continue
        wholes = [delimiter.join(row) for row in full]
        sentences = delimiter in ",;" and all(f"{delimiter} " in text for text in sample)
        if sentences and not any(cells.is_number(cell) for row in full for cell in row):
            continue
        if not all(map(cells.is_number, wholes)):
            return delimiter, width
    return None


def _read_lines(lines: list[str], layout: Layout, checkpoint: Checkpoint) -> Table:
    sample = _sample(lines)
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fitness(sample, delimiter))
    if layout.texts and delimiter == " " and 2 * sum(map(cells.is_prose, sample)) >= len(sample):
        delimiter = _WHOLE_LINE
    if delimiter == _WHOLE_LINE and (rows := _labelled_texts(lines)):
        return table_in(rows, layout, checkpoint)
    rows = []
    count = 0
    for row in _split_rows(lines, delimiter, _quote(lines, sample, delimiter)):
        count += len(row.cells)
        if len(rows) % 200 == 0 or count > MAX_CELLS:
            checkpoint()
            shape = len(rows), count // (len(rows) + 1)
            check_size(*(reversed(shape) if layout.transposed else shape))
        rows.append(row)
    if delimiter == " ":
        _keep_names_whole(rows, lines)
    unfinished = bool(lines[-1].strip())
    return table_in(rows, layout, checkpoint, _DELIMITERS[delimiter], delimiter != " ", unfinished)


def _sample(lines: list[str]) -> list[str]:
    """Some rows from all over the file, each as one line."""
    if any(line.count('"') % 2 for line in lines):
        lines = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), "\n".join(lines)).split("\n")
    step = 1 + min(max(len(lines) // _SAMPLE_LINES, sum(map(len, lines)) // _SAMPLE_LETTERS), len(lines) // 5)
    return [line for line in lines[::step] if line.strip() and not COMMENT.match(line.lstrip())]


def _labelled_texts(lines: list[str]) -> list[Row]:
    """Two cells a line, if each line is a text with one of a few labels at the same end."""
    filled = [(number, text) for number, line in enumerate(lines, 1) if (text := line.strip())]
    for form in _LABELLED:
        matches = list(takewhile(bool, (form.fullmatch(text) for _, text in filled)))
        labels = {match["label"] for match in matches if match}
        if len(matches) == len(filled) and 1 < len(labels) <= min(MAX_CLASSES + 1, len(filled) // 3):
            pairs = zip(filled, matches, strict=True)
            return [Row(number, list(match.groups()), True) for (number, _), match in pairs if match]
    return []


def _quote(lines: list[str], sample: list[str], delimiter: str) -> str | None:
    """The mark that can hold a delimiter inside a cell. Between tabs, a quotation mark may be mere text."""
    if delimiter in ("\t", _WHOLE_LINE):
        try:
            for _ in csv.reader(lines, delimiter=delimiter, strict=True):
                pass
        except csv.Error:
            return None
    mark = re.escape(delimiter)
    single = re.compile(rf"(^|{mark}) *'(?![=+@])[^']*{mark}[^']*(?<!{mark})' *({mark}|$)")
    head = [*lines[:5], *sample]
    return (
        "'"
        if any(map(single.search, head)) and not any('"' in line or line.count("'") % 2 for line in sample)
        else '"'
    )


def _split_rows(lines: list[str], delimiter: str, quote: str | None = '"') -> Iterator[Row]:
    def prepared(line: str) -> str:
        if quote and line.count(quote) % 2 and COMMENT.match(line.lstrip()):
            line = line.replace(quote, "")  # a stray quote would swallow the lines below
        return (re.sub(r"[\t\xa0]", " ", line).strip() if delimiter == " " else line) + "\n"

    reader = csv.reader(
        map(prepared, lines),
        delimiter=delimiter,
        quotechar=quote,
        quoting=csv.QUOTE_MINIMAL if quote else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    line = 1
    try:
        for row in reader:
            if reader.line_num == len(lines) and row and row[-1].endswith("\n"):
                raise csv.Error("a quotation mark is never closed")
            row = list(map(str.strip, row)) or [""]
            if _DEBRIS.search(text := lines[line - 1]):
                row = [cells.unquoted(cell.strip("\ufeff\u200b\x1a")) for cell in row]
            if not quote and '"' in text:
                row = [cell[1:-1] if re.fullmatch('"[^"]*"', cell) else cell for cell in row]
            yield Row(line, row, text.startswith('"') and len(row) > 1 and bool(row[1]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"it is cut off or damaged at line {line}: {error}") from error


def _fitness(sample: list[str], delimiter: str) -> float:
    """Each row of the usual width counts, and far more if its digits lie in numbers or in prose."""
    merits: Counter[int] = Counter()
    for line in sample:
        with suppress(UserError):
            row = next(_split_rows([line], delimiter, None if line.count('"') % 2 else '"')).cells
            scored = row if len(row) <= 2 * _CELLS_JUDGED else row[:_CELLS_JUDGED] + row[-_CELLS_JUDGED:]
            if (len(row) > 1) != (delimiter == _WHOLE_LINE) and not row[0].endswith((",", ";")):
                digits = [(sum(map(str.isdigit, cell[:999])), cell) for cell in scored]
                placed = sum(count for count, cell in digits if cells.is_number(cell) or cells.is_prose(cell))
                merits[len(row)] += 1 + 20 * placed // max(1, sum(count for count, _ in digits))
    return max(merits.values(), default=0) * (0.55 if delimiter == _WHOLE_LINE else 1)


def _keep_names_whole(rows: list[Row], lines: list[str]) -> None:
    """In a header whose names hold single spaces, only wider gaps divide them."""
    ((width, _),) = Counter(len(row.cells) for row in rows if any(row.cells)).most_common(1) or [(0, 0)]
    for row in rows[:20]:
        names = re.split(r"\s{2,}|\t", lines[row.line - 1].strip())
        if len(names) == width < len(row.cells) and not any(map(cells.is_number, names)):
            row.cells[:] = names
