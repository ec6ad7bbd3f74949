"""The array type, and the cancellation hook that every long computation shares."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
EPSILON = float(np.finfo(float).eps)
_CHUNK_CELLS = 65_536  # a block of kernel values that stays in the processor's cache

Checkpoint = Callable[[], None]
"""Called between pieces of work; it raises `Cancelled` to stop them."""


class Cancelled(Exception):
    """The work was given up because nobody waits for it any more."""


def never_cancel() -> None:
    """The checkpoint of work that always runs to its end."""


def read_only(array: Array) -> Array:
    array.setflags(write=False)
    return array


def highest(values: Array) -> float:
    """The maximum, or −∞ of nothing. On a short array, argmax takes a third of the time of max."""
    return values.item(values.argmax()) if values.size else -math.inf


def lowest(values: Array) -> float:
    return values.item(values.argmin()) if values.size else math.inf


def ones(shape: int | tuple[int, ...], dtype: type = float) -> Array:
    """`np.ones` in a third of the time, which counts in a drag's refit of a small set."""
    array: Array = np.empty(shape, dtype)
    array.fill(1)
    return array


def equal(first: Array, second: Array) -> bool:
    """`np.array_equal` in half the time."""
    return first.shape == second.shape and not np.count_nonzero(first != second)


def distinct(*arrays: Array) -> Array:
    """The sorted values, once each. The first call of `np.unique` takes 12 ms, to import masked arrays."""
    values = np.sort(np.concatenate(arrays))
    return np.concatenate((values[:1], values[1:][values[1:] != values[:-1]]))


def smallest(values: Array, count: int) -> Array:
    """The positions of the `count` smallest values, in no order."""
    return values.argpartition(count)[:count] if len(values) > count else np.arange(len(values))


def chunks(rows: int, columns: int) -> list[slice]:
    height = max(1, _CHUNK_CELLS // max(1, columns))
    return [slice(first, first + height) for first in range(0, rows, height)]


def evenly(n: int, count: int) -> Array:
    """At most `count` positions below n, evenly spaced."""
    return np.arange(n) if n <= count else np.arange(count) * n // count
