"""A Stroke for Qt, which strokes a long wide path slowly, but separate segments fast."""

import math

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPen

from svmgui.scene.drawing.shapes import Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.svm.arrays import Array

GAP = 0.65  # between dashes, in dash lengths
_MAX_DASHES = 5_000
_MAX_CHORDS = 4  # in a dash


def pen_of(stroke: Stroke, theme: Theme) -> QPen:
    width = stroke.width * theme.scale * theme.weight
    cap = Qt.PenCapStyle.FlatCap if stroke.dash else Qt.PenCapStyle.SquareCap  # round ones are slow
    return QPen(QColor(stroke.color), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)


def segments_of(stroke: Stroke, viewport: Viewport, theme: Theme) -> Array:
    """(2k, 2): the two ends of each segment in turn, in data coordinates, with the dashes cut."""
    lines = stroke.lines
    if not len(lines):
        return np.zeros((0, 2))
    if stroke.dash:
        return _dashes(stroke, viewport, stroke.dash * theme.scale)
    if isinstance(lines, np.ndarray) and lines.shape[1] == 2:
        return lines.reshape(-1, 2)
    return np.concatenate([line.repeat(2, axis=0)[1:-1] for line in lines])


def _dashes(stroke: Stroke, viewport: Viewport, dash: float) -> Array:
    """Each dash is a few chords, about as long as the line's own segments. Each line starts with a dash."""
    points = np.ascontiguousarray(np.concatenate(stroke.lines), float)
    pixels = viewport.to_pixels(points).view(complex).ravel()
    counts = np.array([len(line) for line in stroke.lines])
    lasts, steps = counts.cumsum() - 1, np.zeros(len(points))
    steps[1:] = np.abs(pixels[1:] - pixels[:-1])
    steps[lasts[:-1] + 1] = 1  # from one line to the next
    along = steps.cumsum()
    total = along[-1] + 1
    period = max(dash * (1 + GAP), total / _MAX_DASHES)
    chords = min(math.ceil(0.7 * dash * len(points) / total), _MAX_CHORDS)
    shares = np.arange(1, 2 * chords + 1) // 2 * (period / (1 + GAP) / chords)
    cuts = [
        np.minimum(np.arange(first, last, period)[:, None] + shares, last).ravel()
        for first, last in zip(along[lasts - counts + 1].tolist(), along[lasts].tolist(), strict=True)
    ]
    return np.interp(np.concatenate(cuts), along, points.view(complex).ravel()).view(float).reshape(-1, 2)
