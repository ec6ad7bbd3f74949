"""A Shade on the screen: a gradient where f is flat, and otherwise an image."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter

from svmgui.scene.drawing.shading import EDGES, colors_of, resampled, steps_of
from svmgui.scene.drawing.shapes import Shade
from svmgui.svm.arrays import Array

_CELL = 3.2  # pixels, at most; the boundary's line hides the steps between cells of this size
_PER_UNIT = 32  # entries of the table of colours for each unit of f
_LAST = _PER_UNIT * round(EDGES[-1] + 1)


def paint_shade(qt: QPainter, shade: Shade, box: QRectF, paper: str) -> None:
    qt.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    if shade.values.shape == (2, 2) and not np.isnan(shade.values).any():
        qt.fillRect(box, _gradient(shade, box, paper))
    else:
        image = _image(shade, round(box.height() / _CELL) + 2, round(box.width() / _CELL) + 2, paper)
        # The outer nodes lie on the edges, so only half of their cells shows.
        qt.drawImage(box, image, QRectF(0.5, 0.5, image.width() - 1, image.height() - 1))
    qt.setRenderHint(QPainter.RenderHint.Antialiasing)


def _gradient(shade: Shade, box: QRectF, paper: str) -> QLinearGradient | QColor:
    (corner, right), (top, _) = shade.values.tolist()
    low, high, colors = float(shade.values.min()), float(shade.values.max()), colors_of(shade, paper)
    ends = steps_of(np.array([low, high])).tolist()
    if ends[0] == ends[1]:
        return QColor(colors[ends[0]])
    slope = QPointF((right - corner) / box.width(), (corner - top) / box.height()) / (high - low)
    way = slope / QPointF.dotProduct(slope, slope)
    start = box.bottomLeft() - way * ((corner - low) / (high - low))
    edges = np.concatenate((-EDGES[::-1], EDGES))
    stops = [(0.0, colors[ends[0]]), (1.0, colors[ends[1]])]
    for at in ((edges > low) & (edges < high)).nonzero()[0].tolist():
        stops.append(((edges[at] - low) / (high - low) + 1e-7 * (at >= len(EDGES)), colors[at]))
    gradient = QLinearGradient(start, start + way)
    for share, color in stops:
        gradient.setColorAt(min(share, 1.0), color)
    return gradient


@lru_cache(maxsize=4)  # a hover repaints the same shade
def _image(shade: Shade, rows: int, columns: int, paper: str) -> QImage:
    entries = (shade.values[::-1].clip(-1e20, 1e20) * _PER_UNIT).astype(np.float32)
    rows, columns = max(rows, len(entries)), max(columns, entries.shape[1])
    entries = np.floor(resampled(entries, rows, columns)).clip(-_LAST, _LAST)
    positions = np.fmin(entries, _LAST + 1, out=entries).astype(np.intp)  # NaN goes past the last
    pixels = _table(tuple(colors_of(shade, paper))).take(positions + _LAST)
    return QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32).copy()


@lru_cache(maxsize=16)
def _table(colors: tuple[str, ...]) -> Array:
    values = np.append(np.arange(-_LAST, _LAST + 1) + 0.5, np.nan) / _PER_UNIT
    return np.array([QColor(color).rgb() for color in colors], np.uint32)[steps_of(values)]
