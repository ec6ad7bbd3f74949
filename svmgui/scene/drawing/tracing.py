"""Level lines and regions of values on an even grid. The bottom row is first; NaN is a gap."""

from collections.abc import Callable
from typing import Any

import contourpy
import numpy as np

from svmgui.document.view import Bounds
from svmgui.svm.arrays import Array

_LARGEST = 1e100  # differences of these stay finite


class Tracer:
    def __init__(self, values: Array, bounds: Bounds, adjust: Callable[[Array], Array] = np.asarray) -> None:
        """`adjust` moves the (k, 2) vertices, given as columns and rows of the grid."""
        self._adjust = adjust
        (left, right, bottom, top), (rows, columns) = bounds, values.shape
        self._origin = np.array([left, bottom])
        self._step = np.array([(right - left) / (columns - 1), (top - bottom) / (rows - 1)])
        self._generator = contourpy.contour_generator(
            z=values.clip(-_LARGEST, _LARGEST),
            line_type="ChunkCombinedOffset",
            fill_type="ChunkCombinedOffset",
        )

    def lines(self, level: float) -> list[Array]:
        return self._parts(self._generator.lines(level))

    def between(self, low: float, high: float = np.inf) -> list[Array]:
        """Rings, of which the inner ones are holes."""
        return self._parts(self._generator.filled(low, high)) if low < high else []

    def _parts(self, traced: Any) -> list[Array]:
        (points,), (offsets,) = traced
        return (
            []
            if points is None
            else np.split(self._adjust(points) * self._step + self._origin, offsets[1:-1])
        )


def interpolated(values: Array, bounds: Bounds, places: Array) -> Array:
    """(k,): bilinearly, at places within the bounds."""
    (left, right, bottom, top), (rows, columns) = bounds, values.shape
    x = (places[:, 0] - left) / (right - left) * (columns - 1)
    y = (places[:, 1] - bottom) / (top - bottom) * (rows - 1)
    i, j = y.astype(int).clip(0, rows - 2), x.astype(int).clip(0, columns - 2)
    x, y = x - j, y - i
    low, high = (values[row, j] * (1 - x) + values[row, j + 1] * x for row in (i, i + 1))
    return low * (1 - y) + high * y
