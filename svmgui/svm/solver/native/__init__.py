"""The solver's C library: load the variant that suits the processor, and check the arrays that it is given.

ctypes releases the interpreter's lock during each call. The C allocates nothing and keeps no state.
"""

import ctypes
import os
import sys
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from svmgui.svm.arrays import Array

ADDRESS, COUNT, NUMBER = ctypes.c_void_p, ctypes.c_int64, ctypes.c_double
_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
_DOUBLE, _INTEGER = np.dtype(np.float64), np.dtype(np.int64)


@cache
def library() -> ctypes.CDLL | None:
    """None, after one warning, if it cannot be loaded. SVMGUI_LIBRARY names a build to use in its place."""
    folder = Path(__file__).parent
    try:
        if chosen := os.environ.get("SVMGUI_LIBRARY"):
            return ctypes.CDLL(chosen)
        level = ctypes.CDLL(str(folder / f"level0{_SUFFIX}")).instruction_level()
        return ctypes.CDLL(str(folder / f"level{level}{_SUFFIX}"))
    except (OSError, AttributeError) as error:
        message = f"svmgui's compiled solver could not be loaded, so fits are slower. Reinstall it. ({error})"
        warnings.warn(message, stacklevel=2)
        return None


@cache
def function(name: str, result: type | None, *arguments: type) -> Callable[..., Any]:
    """A function of the library, which must have loaded, with its C types."""
    loaded = library()
    assert loaded is not None
    return ctypes.CFUNCTYPE(result, *arguments)((name, loaded))


def doubles(array: Array, *shape: int, written: bool = False) -> int:
    """The address of a C-ordered array of doubles of this shape. The caller keeps the array alive."""
    return _address(array, _DOUBLE, shape, written)


def integers(array: Array, *shape: int, written: bool = False) -> int:
    """The same for 64-bit integers."""
    return _address(array, _INTEGER, shape, written)


def _address(array: Array, dtype: np.dtype, shape: tuple[int, ...], written: bool) -> int:
    flags = array.flags
    if array.dtype != dtype or array.shape != shape or not (flags.c_contiguous and flags.aligned):
        raise TypeError(f"C needs contiguous {dtype} of shape {shape}, not {array.dtype} of {array.shape}")
    if flags.writeable and array.size:  # three times quicker than `array.ctypes`
        return ctypes.addressof(ctypes.c_char.from_buffer(array.data))
    if written and not flags.writeable:
        raise TypeError("C would write to a read-only array")
    return array.ctypes.data
