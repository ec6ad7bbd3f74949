"""Workbooks, through calamine."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from svmgui.errors import UserError
from svmgui.files.readers.archives import check_unpacked_size
from svmgui.files.readers.damage import damage_reported
from svmgui.files.readers.delimited import read_joined
from svmgui.files.readers.grid import table_in
from svmgui.files.readers.header import Row
from svmgui.files.tables import cells
from svmgui.files.tables.table import Layout, Note, Table, check_size, listed
from svmgui.svm.arrays import Checkpoint

MAX_UNPACKED_BYTES = 256 * 2**20
_CELL_PLACE = re.compile(rb"""<(?:\w+:)?c\s[^>]*?r=["']([A-Z]{1,3})(\d{1,7})["'][^>/]*>""")


def is_workbook(data: bytes, members: list[str]) -> bool:
    """`members` are the names in it, if it is an archive."""
    if data.startswith(b"PK"):
        return any(name.startswith("xl/") for name in members) or {"mimetype", "content.xml"} <= set(members)
    return data.startswith(b"\xd0\xcf\x11\xe0")


def read_workbook(data: bytes, layout: Layout, checkpoint: Checkpoint) -> Table:
    """The first visible sheet that holds three rows and columns, with numbers; else the largest table."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if data.startswith(b"PK"):
        _check_unpacked_size(data, checkpoint)
    elif "EncryptedPackage".encode("utf-16-le") in data:
        raise UserError("it is locked with a password; save a copy without one")
    with damage_reported("a workbook"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    tables: list[tuple[str, Table]] = []
    filled = []
    problem = UserError("no sheet holds a table")
    for name in names:
        with damage_reported("a workbook"):
            sheet = book.get_sheet_by_name(name)
        if not sheet.height:
            continue
        filled.append(name)
        if tables and _merit(tables[-1][1]).is_ample:
            continue
        with damage_reported("a workbook"):
            values = sheet.to_python(skip_empty_area=False)
        try:
            tables.append((name, _sheet_table(values, layout, checkpoint)))
        except UserError as error:
            problem = error
    if not tables:
        raise problem
    name, table = max(tables, key=lambda found: _merit(found[1]))
    if others := [f'"{other}"' for other in filled if other != name]:
        note = Note(f'the sheet "{name}" was read, and not {listed(others)}')
        return replace(table, notes=(*table.notes, note))
    return table


def _sheet_table(values: Sequence[Sequence[object]], layout: Layout, checkpoint: Checkpoint) -> Table:
    rows = []
    for line, row in enumerate(values, 1):
        checkpoint()
        rows.append(Row(line, list(map(_text, row))))
    if all(sum(map(bool, row.cells)) <= 1 for row in rows):  # a CSV file may have been pasted into one column
        lines = ["".join(map(str, row)).replace("\n", " ") for row in values]
        if table := read_joined(lines, layout, checkpoint):
            return table
    return table_in(rows, layout, checkpoint)


def _text(cell: object) -> str:
    return cells.label_of(cell) if isinstance(cell, float) else cells.unquoted(str(cell).strip())


class _Merit(NamedTuple):
    """How likely a sheet is to be the one that is meant. The larger is the likelier."""

    is_ample: bool
    has_rows: bool
    cells: int


def _merit(table: Table) -> _Merit:
    rows, numeric = len(table.lines), any(column.numeric for column in table.columns)
    return _Merit(numeric and rows > 2 and len(table.columns) > 2, rows > 2, rows * len(table.columns))


def _check_unpacked_size(data: bytes, checkpoint: Checkpoint) -> None:
    with damage_reported("a workbook"):
        archive = zipfile.ZipFile(io.BytesIO(data))
    check_unpacked_size(sum(member.file_size for member in archive.infolist()), MAX_UNPACKED_BYTES)
    # A sheet is read as one rectangle, so a single stray cell far away can exhaust memory.
    for name in filter(re.compile(r"xl/worksheets/[^/]*\.xml").fullmatch, archive.namelist()):
        with damage_reported("a workbook"):
            sheet = archive.read(name)
        rows, letters = 0, set()
        for place in _CELL_PLACE.finditer(sheet):
            checkpoint()
            rows = max(rows, int(place[2]))
            letters.add(place[1])
        widths = (sum((letter - 64) * 26**at for at, letter in enumerate(word[::-1])) for word in letters)
        check_size(rows, max(widths, default=0))
