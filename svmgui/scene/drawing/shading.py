"""Colour that follows f: each class's own right up to the boundary, and deeper with |f|."""

from functools import lru_cache

import numpy as np

from svmgui.scene.drawing.shapes import Fill, Shade
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.tracing import Tracer
from svmgui.svm.arrays import Array

STEPS = 20  # on each side; neighbours then differ by about 1% of white, which the eye cannot separate
_PALEST, _DEEPEST = 0.95, 2.05  # times the theme's tint
_SHARES = np.arange(STEPS) / STEPS
# Where each step begins. Half of them lie within the street.
EDGES = _SHARES / (1 - _SHARES)
_MAX_BAND_NODES = 110  # along an axis, for the bands past the first, whose edges cannot be seen


@lru_cache(maxsize=64)
def ramp(theme: Theme, label: int | None) -> tuple[str, ...]:
    return tuple(theme.ground(label, _PALEST + (_DEEPEST - _PALEST) * share) for share in _SHARES.tolist())


def steps_of(values: Array) -> Array:
    """Positions in a shade's `colors`; past their end for NaN."""
    values = values.clip(-1e6, 1e6)
    steps = np.ceil(STEPS * values / (1 + np.abs(values))) + (STEPS - 1)
    return np.where(np.isnan(steps), 2 * STEPS, steps).astype(np.uint8)


def colors_of(shade: Shade, paper: str) -> list[str]:
    """From the deepest below to the deepest above, and then the paper."""
    blank = (paper,) * STEPS
    return [*(shade.below or blank)[::-1], *(shade.above or blank), paper]


def bands_of(shade: Shade) -> list[Fill]:
    """The same colours as paths, each painted over the one before."""
    fills = []
    for sign, colors in ((-1, shade.below), (1, shade.above)):
        values = sign * shade.values
        exact = Tracer(values, shade.bounds)
        rough = Tracer(resampled(values, *np.minimum(values.shape, _MAX_BAND_NODES)), shade.bounds)
        for edge, color in zip(EDGES.tolist(), colors, strict=False):
            # A coarse band must not reach across the boundary.
            rings = (rough if edge > _steepest(values) else exact).between(edge)
            fills += [Fill(rings, color)] if rings else []
    return fills


def _steepest(values: Array) -> float:
    """The most that the values change across one cell of the coarse grid."""
    changes = (np.abs(np.diff(values, axis=side)) * values.shape[side] for side in (0, 1))
    return sum(float(np.nan_to_num(change).max()) for change in changes) / _MAX_BAND_NODES


def resampled(values: Array, rows: int, columns: int) -> Array:
    """Bilinearly, on a grid with the same corners."""
    for side, count in ((1, columns), (0, rows)):  # whole rows are quicker to pick, so they come last
        if count != values.shape[side]:
            low, share = _between_nodes(values.shape[side], count)
            changes = np.diff(values, axis=side).take(low, side)
            changes *= share if side else share[:, None]
            values = np.add(changes, values.take(low, side), out=changes)
    return values


@lru_cache(maxsize=8)
def _between_nodes(size: int, count: int) -> tuple[Array, Array]:
    at = np.linspace(0, size - 1, count)
    low = at.astype(int).clip(max=size - 2)
    return low, (at - low).astype(np.float32)
