"""The variables in a MAT-file of version 4 to 7, through scipy."""

import io
import math
import pickle
import struct
import sys
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from svmgui.errors import UserError
from svmgui.files.child_python import run_in_child
from svmgui.files.readers.damage import damage_reported
from svmgui.files.tables.table import MAX_CELLS

_HDF5 = b"\x89HDF\r\n\x1a\n"
_PYTHON_FAULT = 1  # the exit status after an uncaught exception; a crash in compiled code gives another
# Version 4 has no signature. It opens with a code for the byte order, the precision and the kind of matrix.
_CODES = {
    order: {base + 10 * precision + kind for precision in range(6) for kind in range(3)}
    for order, base in (("<", 0), (">", 1000))
}


def is_matlab(data: bytes) -> bool:
    if data.startswith((b"MATLAB ", b"Octave-1-", _HDF5)) and b"\0" in data[:600]:
        return True
    headers = ((codes, struct.unpack(f"{order}5i", data[:20].ljust(20))) for order, codes in _CODES.items())
    return any(
        code in codes and imaginary in (0, 1) and 1 < letters < 66
        for codes, (code, _, _, imaginary, letters) in headers
    )


def matlab_variables(data: bytes) -> dict[str, Any]:
    """Arrays and sparse matrices by name; a struct's fields are called struct.field. An object is None."""
    if _HDF5 in (data[:8], data[512:520]) or data.startswith((b"MATLAB 7.3", b"Octave-1-")):
        form = "Octave's own binary form" if data.startswith(b"Octave") else "HDF5, MATLAB's version 7.3,"
        raise UserError(f"{form} is not read; load it in MATLAB or Octave, and save it with -v7")
    # One wrong byte can crash scipy's reader, so it runs in a process of its own.
    child = run_in_child(serve, data=data)
    if child.returncode == _PYTHON_FAULT:
        raise RuntimeError(f"the reader of MATLAB files failed:\n{child.stderr.decode(errors='replace')}")
    if child.returncode:
        raise UserError("it is cut off, damaged or not a MATLAB file")
    if isinstance(outcome := pickle.loads(child.stdout), str):
        raise UserError(outcome)
    return dict(outcome)


def serve() -> None:
    """From the file on the standard input, to its variables or the reason that there are none."""
    try:
        outcome: object = _variables(sys.stdin.buffer.read())
    except UserError as refusal:
        outcome = str(refusal)
    pickle.dump(outcome, sys.stdout.buffer)


def _variables(data: bytes) -> dict[str, Any]:
    from scipy.io.matlab import loadmat, matfile_version, varmats_from_mat

    file = io.BytesIO(data)
    with damage_reported("a MATLAB file"):
        # A file for each variable, since scipy gives all objects one name. The nameless one holds their data.
        is_version_4 = matfile_version(file)[0] == 0
        parts = [file] if is_version_4 else [part for name, part in varmats_from_mat(file) if name]
        count = sum(map(_cell_count, parts))
    if count > 2 * MAX_CELLS:
        raise UserError(f"its variables hold more than the limit of {MAX_CELLS:,} cells")
    with damage_reported("a MATLAB file"), warnings.catch_warnings(action="ignore"):
        return {
            path: array
            for part in parts
            for name, value in loadmat(part).items()
            if name[:2] != "__"
            for path, array in _flat(name, value)
        }


def _cell_count(file: io.BytesIO) -> float:
    from scipy.io import whosmat

    try:
        return sum(math.prod(shape) for _, shape, kind in whosmat(file) if kind != "sparse")
    except TypeError:  # an object, such as a string or a table, has no shape
        return 0


def _flat(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if hasattr(value, "check_format"):  # scipy trusts a sparse matrix's indices, and crashes on damaged ones
        value.check_format(full_check=True)
    if type(value).__name__ == "MatlabOpaque":
        yield (value[0][0].decode("latin1") if name == "None" else name), None
        return
    if not value.dtype.names:
        yield name, value
        return
    for field in value.dtype.names:
        parts = value[field].ravel()
        if len(parts) == 1:
            yield from _flat(f"{name}.{field}", parts[0])
        elif len({np.shape(part) for part in parts}) == 1:  # one struct for each sample
            yield f"{name}.{field}", np.array([np.ravel(part) for part in parts])
