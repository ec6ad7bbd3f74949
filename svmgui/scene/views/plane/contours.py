"""Where f is −1, 0 and +1: exact for a line, traced on a grid for a kernel."""

import math
from dataclasses import dataclass
from itertools import pairwise

import contourpy
import numpy as np

from svmgui.document.solution import Solution, line_of
from svmgui.document.view import Bounds
from svmgui.scene.drawing.viewport import corners_of
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.gaussian import LOWEST_EXPONENT

LEVELS = (-1.0, 0.0, 1.0)
_BANDS = list(pairwise((-math.inf, *LEVELS, math.inf)))
_MOST_TABLE_CELLS = 400_000


@dataclass(frozen=True, eq=False)
class Contours:
    lines: list[list[Array]]  # the polylines of each level
    bands: list[list[Array]]  # the rings of the four regions, from f < −1 to f > 1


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
    """Where w·x + b = level."""
    corners = corners_of(bounds)
    heights = (corners @ line[:2] + (line[2] - level)).tolist()
    crossings = [
        corners[at - 1]
        + (corners[at] - corners[at - 1]) * (heights[at - 1] / (heights[at - 1] - heights[at]))
        for at in range(4)
        if (heights[at - 1] >= 0) != (heights[at] >= 0)
    ]
    return [np.array(crossings[:2])] if crossings else []


def grid_over(bounds: Bounds, cells: int) -> tuple[Array, Array]:
    return np.linspace(bounds[0], bounds[1], cells), np.linspace(bounds[2], bounds[3], cells)


def grid_points(xs: Array, ys: Array) -> Array:
    return np.column_stack((np.tile(xs, len(ys)), np.repeat(ys, len(xs))))


def field(solution: Solution, xs: Array, ys: Array) -> Array:
    """f on a grid, as (ys, xs). RBF factors into one small table for each axis."""
    fit, (X, y), settings = solution.fit, solution.document.training, solution.document.settings
    with np.errstate(all="ignore"):
        if settings.kernel != "rbf":
            return np.nan_to_num(fit.decision_function(grid_points(xs, ys))).reshape(len(ys), len(xs))
        values = np.full((len(ys), len(xs)), fit.b)
        for part in np.array_split(fit.support, 1 + len(fit.support) * len(xs) // _MOST_TABLE_CELLS):
            across, up = (
                np.exp(np.maximum(-settings.gamma * np.square(X[part, side, None] - axis), LOWEST_EXPONENT))
                for side, axis in enumerate((xs, ys))
            )
            values += (up.T * (fit.alpha[part] * y[part])) @ across
    return values


def traced(xs: Array, ys: Array, values: Array, filled: bool = True) -> Contours:
    tracer = contourpy.contour_generator(
        xs, ys, values.clip(-1e100, 1e100), line_type="Separate", fill_type="ChunkCombinedOffset"
    )
    bands: list[list[Array]] = []
    for low, high in _BANDS if filled else ():
        (points,), (offsets,) = tracer.filled(low, high)  # type: ignore[misc]
        bands.append([] if points is None or offsets is None else np.split(points, offsets[1:-1]))
    return Contours([list(tracer.lines(level)) for level in LEVELS], bands)  # type: ignore[arg-type]


def contours_of(solution: Solution, bounds: Bounds, cells: int, filled: bool = True) -> Contours:
    if not solution.document.settings.linear:
        xs, ys = grid_over(bounds, cells)
        return traced(xs, ys, field(solution, xs, ys), filled)
    line = line_of(solution.fit)
    bands = [strip(bounds, line, low, high) for low, high in _BANDS if filled]
    return Contours([segment(bounds, line, level) for level in LEVELS], bands)
