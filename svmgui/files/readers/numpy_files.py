"""NumPy's .npy and .npz. Arrays of Python objects are pickles, and are never loaded."""

import io
import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.lib import format as npy

from svmgui.errors import UserError
from svmgui.files.readers.archives import Member, check_unpacked_size
from svmgui.files.readers.damage import damage_reported
from svmgui.files.readers.grid import table_in
from svmgui.files.readers.header import Row
from svmgui.files.readers.variables import table_of_variables
from svmgui.files.tables.table import MAX_CELLS, Layout, Note, Table, check_size, listed
from svmgui.svm.arrays import Checkpoint

_OBJECTS = (
    "Python objects, which could run any code; save numbers or texts, with astype(float) or astype(str)"
)


def is_npy(data: bytes) -> bool:
    return data.startswith(npy.MAGIC_PREFIX)


def is_npz(members: list[Member]) -> bool:
    return bool(members) and all(each.name.endswith(".npy") for each in members)


def read_npy(data: bytes, layout: Layout, checkpoint: Checkpoint) -> Table:
    array = _array(data)
    if array is None or not (array.dtype.names or (array.dtype.kind == "U" and array.ndim == 2)):
        return _table({"X": array}, layout)
    # Named fields, or texts in rows and columns, are cells like those of a CSV file.
    if array.dtype.names:
        check_size(array.size, len(array.dtype.names))
        records = [array.dtype.names, *array.ravel().tolist()]
    else:
        check_size(*array.shape)
        records = array.tolist()
    rows = [Row(line, list(map(_text, record)), True) for line, record in enumerate(records, 1)]
    return table_in(rows, replace(layout, header=True) if array.dtype.names else layout, checkpoint)


def read_npz(members: list[Member], layout: Layout, checkpoint: Checkpoint) -> Table:
    check_unpacked_size(sum(each.size for each in members))
    if len(members) == 1:
        return read_npy(members[0].read(), layout, checkpoint)
    arrays = {}
    for member in members:
        checkpoint()
        arrays[member.name.rpartition("/")[2].removesuffix(".npy")] = _array(member.read())
    if {"indptr", "format", "shape"} <= arrays.keys() or {"row", "col", "format"} <= arrays.keys():
        raise UserError("it is a sparse matrix of SciPy; save its toarray() and the labels with numpy.savez")
    return _table(arrays, layout)


def _table(arrays: dict[str, Any], layout: Layout) -> Table:
    notes = []
    if objects := [name for name, array in arrays.items() if array is None]:
        if not any(array is not None and array.dtype.kind in "biuf" for array in arrays.values()):
            raise UserError(f"it holds {_OBJECTS}")
        notes.append(Note(f"left out {listed(objects)}: {_OBJECTS}"))
    arrays = {name: array for name, array in arrays.items() if array is not None and array.size}
    if deep := [name for name, array in arrays.items() if array.ndim > 2]:  # such as a stack of images
        arrays |= {name: arrays[name].reshape(len(arrays[name]), -1) for name in deep}
        notes.append(Note(f"each entry of {listed(deep)} was flattened into one row"))
    table = table_of_variables(arrays, layout.transposed)
    return replace(table, notes=(*table.notes, *notes))


def _array(data: bytes) -> Any:
    """None if it holds Python objects. The shape is checked first, since numpy allocates what is declared."""
    file = io.BytesIO(data)
    with damage_reported("a NumPy file"):
        first_version = npy.read_magic(file) == (1, 0)
        shape, _, dtype = (npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0)(file)
    if dtype.hasobject:
        return None
    if math.prod(shape) > MAX_CELLS:
        raise UserError(f"an array has more than the limit of {MAX_CELLS:,} cells")
    check_unpacked_size(math.prod(shape) * dtype.itemsize)
    with damage_reported("a NumPy file"):
        array = npy.read_array(io.BytesIO(data), allow_pickle=False)
    return np.char.decode(array, errors="replace") if dtype.kind == "S" else array


def _text(cell: object) -> str:
    return (cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)).strip()
