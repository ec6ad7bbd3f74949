"""The level lines and strips of a flat function, exactly; and grids for the others."""

import math

import numpy as np

from svmgui.document.screen import Bounds
from svmgui.scene.drawing.viewport import corners_of
from svmgui.svm.arrays import Array


def clipped(polygon: Array, heights: Array) -> Array:
    """The part of a convex polygon where a linear function, given at its corners, is ≥ 0."""
    kept, values = [], heights.tolist()
    for at, (here, after) in enumerate(zip(values, values[1:] + values[:1], strict=True)):
        if here >= 0:
            kept.append(polygon[at])
        if (here >= 0) != (after >= 0):
            kept.append(
                polygon[at] + (polygon[(at + 1) % len(values)] - polygon[at]) * (here / (here - after))
            )
    return np.array(kept).reshape(-1, polygon.shape[1])


def strip(bounds: Bounds, line: Array, low: float, high: float) -> list[Array]:
    """Where low ≤ w·x + b ≤ high."""
    polygon = corners_of(bounds)
    if low > -math.inf:
        polygon = clipped(polygon, polygon @ line[:2] + (line[2] - low))
    if high < math.inf:
        polygon = clipped(polygon, (high - line[2]) - polygon @ line[:2])
    return [polygon] if len(polygon) > 2 else []


def segment(bounds: Bounds, line: Array, level: float = 0.0) -> list[Array]:
    """Where w·x + b = level. It runs with the higher values on its left."""
    corners = corners_of(bounds)
    heights = (corners @ line[:2] + (line[2] - level)).tolist()
    crossings = {
        heights[at] >= 0: corners[at - 1]
        + (corners[at] - corners[at - 1]) * (heights[at - 1] / (heights[at - 1] - heights[at]))
        for at in range(4)
        if (heights[at - 1] >= 0) != (heights[at] >= 0)
    }
    return [np.array([crossings[False], crossings[True]])] if crossings else []


def grid_over(bounds: Bounds, cells: int) -> tuple[Array, Array]:
    return np.linspace(bounds[0], bounds[1], cells), np.linspace(bounds[2], bounds[3], cells)


def grid_points(xs: Array, ys: Array) -> Array:
    return np.column_stack((np.tile(xs, len(ys)), np.repeat(ys, len(xs))))
