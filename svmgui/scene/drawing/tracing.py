"""Level lines and regions of values on an even grid. The bottom row is first; NaN is a gap."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from svmgui.document.screen import Bounds
from svmgui.svm.arrays import Array

_LARGEST = 1e100  # differences of these stay finite


@lru_cache(maxsize=2)
def _nodes(rows: int, columns: int) -> tuple[Array, Array]:
    up, across = np.indices((rows, columns), float)
    return across, up


class Tracer:
    """A finder of level lines and regions in one grid of values."""

    def __init__(self, values: Array, bounds: Bounds, adjust: Callable[[Array], Array] = np.asarray) -> None:
        """`adjust` moves the (k, 2) vertices, given as columns and rows of the grid."""
        import contourpy  # a flat f needs none

        self._adjust = adjust
        (left, right, bottom, top), (rows, columns) = bounds, values.shape
        self._origin = np.array([left, bottom])
        self._step = np.array([(right - left) / (columns - 1), (top - bottom) / (rows - 1)])
        values = values.clip(-_LARGEST, _LARGEST)
        # Not through contour_generator, whose masked arrays take longer than the tracing.
        self._generator = contourpy.SerialContourGenerator(
            *_nodes(rows, columns),
            values,
            np.isnan(values),
            corner_mask=True,
            line_type=contourpy.LineType.ChunkCombinedOffset,
            fill_type=contourpy.FillType.ChunkCombinedOffset,
            quad_as_tri=False,
            z_interp=contourpy.ZInterp.Linear,
        )

    def lines(self, level: float) -> list[Array]:
        """Each runs with the higher values on its left."""
        return self._parts(self._generator.lines(level))

    def between(self, low: float, high: float = np.inf) -> list[Array]:
        """Rings, of which the inner ones are holes."""
        low = max(low, -2 * _LARGEST)  # contourpy takes no infinite lower level
        return self._parts(self._generator.filled(low, high)) if low < high else []

    def _parts(self, traced: Any) -> list[Array]:
        (points,), (offsets,) = traced
        if points is None:
            return []
        places = self._adjust(points) * self._step + self._origin
        return [places[start:end] for start, end in pairwise(offsets.tolist())]


def interpolated(values: Array, bounds: Bounds, places: Array) -> Array:
    """(k,): bilinearly, at places within the bounds."""
    (left, right, bottom, top), (rows, columns) = bounds, values.shape
    x = (places[:, 0] - left) / (right - left) * (columns - 1)
    y = (places[:, 1] - bottom) / (top - bottom) * (rows - 1)
    i, j = y.astype(int).clip(0, rows - 2), x.astype(int).clip(0, columns - 2)
    x, y = x - j, y - i
    low, high = (values[row, j] * (1 - x) + values[row, j + 1] * x for row in (i, i + 1))
    return low * (1 - y) + high * y
