"""Workbooks and MATLAB files, through their libraries."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from svmgui.files.readers.grid import Row, table_in
from svmgui.files.tables.guess import LABEL_NAME
from svmgui.files.tables.table import MOST_CELLS, Column, Table, check_size
from svmgui.svm.arrays import Checkpoint

MOST_UNPACKED_BYTES = 256 * 2**20
_CELL_PLACE = re.compile(rb"""<(?:\w+:)?c\s[^>]*?r=["']([A-Z]{1,3})(\d{1,7})["'][^>/]*>""")


@contextmanager
def _damage_reported(what: str) -> Iterator[None]:
    """These libraries raise errors of many kinds on a damaged file."""
    try:
        yield
    except Exception as error:
        raise ValueError(f"it is cut off, damaged or not {what} ({error})") from error


def read_workbook(data: bytes, checkpoint: Checkpoint) -> Table:
    """The first visible sheet that holds a table with room for two features and a class."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if data.startswith(b"PK"):
        _check_unpacked_size(data, checkpoint)
    with _damage_reported("a workbook"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    tables, problem = [], ValueError("no sheet holds a table of numbers")
    for name in names:
        with _damage_reported("a workbook"):
            values = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        rows = []
        for line, row in enumerate(values, 1):
            checkpoint()
            rows.append(Row(line, [str(cell).strip().removesuffix(".0") for cell in row]))
        try:
            tables.append((name, table_in(rows, checkpoint)))
        except ValueError as error:
            problem = error
        if tables and len(tables[-1][1].columns) > 2 and len(tables[-1][1].lines) > 2:
            break
    if not tables:
        raise problem
    name, table = tables[-1]
    notes = (f'of {len(names)} sheets, "{name}" was read',) if len(names) > 1 else ()
    return Table(table.columns, table.lines, table.label, notes=table.notes + notes)


def _check_unpacked_size(data: bytes, checkpoint: Checkpoint) -> None:
    with _damage_reported("a workbook"):
        archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise ValueError(f"it unpacks to more than the limit of {MOST_UNPACKED_BYTES // 2**20} MB")
    # A sheet is read as one rectangle, so a single stray cell far away can exhaust memory.
    for name in filter(re.compile(r"xl/worksheets/[^/]*\.xml").fullmatch, archive.namelist()):
        with _damage_reported("a workbook"):
            sheet = archive.read(name)
        rows, letters = 0, set()
        for place in _CELL_PLACE.finditer(sheet):
            checkpoint()
            rows = max(rows, int(place[2]))
            letters.add(place[1])
        widths = (sum((letter - 64) * 26**at for at, letter in enumerate(word[::-1])) for word in letters)
        check_size(rows, max(widths, default=0))


def read_matlab(data: bytes) -> Table:
    """X and y by name, else a matrix with a vector of its length, else one matrix with its labels in it."""
    from scipy.io import loadmat, whosmat

    if data.startswith(b"MATLAB 7.3"):
        raise ValueError("MATLAB's version 7.3 is not read; save it with -v7")
    with _damage_reported("a MATLAB file"):
        listed = whosmat(io.BytesIO(data))
    if sum(np.prod(shape, dtype=float) for _, shape, _ in listed) > MOST_CELLS:
        raise ValueError(f"its variables hold more than the limit of {MOST_CELLS:,} cells")
    with _damage_reported("a MATLAB file"):
        loaded = {
            name: _array(value) for name, value in loadmat(io.BytesIO(data)).items() if name[:2] != "__"
        }
    arrays = {name: value for name, value in loaded.items() if value.ndim == 2 and value.size > 1}
    numeric = [name for name, value in arrays.items() if value.dtype.kind in "biuf"]
    if not numeric:
        raise ValueError("it has no matrix X of numbers")
    name = max(numeric, key=lambda name: (name.lower() == "x", arrays[name].size))
    X = arrays.pop(name)
    vectors = [key for key, value in arrays.items() if 1 in value.shape and value.size in X.shape]
    label = max(vectors, key=lambda key: (key.lower() == "y", bool(LABEL_NAME.fullmatch(key))), default=None)
    X = X.T if label and arrays[label].size != len(X) else X
    check_size(*X.shape)
    with np.errstate(invalid="ignore"):
        X = np.where(np.isfinite(X), X, np.nan).astype(float)
    columns = [Column(f"{name}(:,{number})", values) for number, values in enumerate(X.T, 1)]
    if label:
        texts = ["".join(map(str, np.ravel(cell))).strip() for cell in arrays[label].ravel()]
        columns.append(Column.of_text(label, texts))
    return Table(tuple(columns), np.arange(1, len(X) + 1), X.shape[1] if label else None)


def _array(value: Any) -> np.ndarray:
    return np.atleast_2d(value.toarray() if hasattr(value, "toarray") else value)
