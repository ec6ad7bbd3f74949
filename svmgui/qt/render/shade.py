"""A Shade on the screen, as an image. Qt's gradients take several times longer."""

import math
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from svmgui.scene.drawing.shading import EDGES, colors_of, resampled, steps_of
from svmgui.scene.drawing.shapes import Shade
from svmgui.svm.arrays import Array

_CELL = 4  # pixels, at most; the boundary's line hides the steps between cells of this size
_PER_UNIT = 32  # entries of the table of colours for each unit of f
_LAST = _PER_UNIT * round(EDGES[-1] + 1)


def paint_shade(qt: QPainter, shade: Shade, box: QRectF, paper: str) -> None:
    flat = shade.values.shape == (2, 2) and np.isfinite(shade.values).all()
    pixels, part = (_flat if flat else _curved)(
        shade, max(round(box.height()), 1), max(round(box.width()), 1), paper
    )
    qt.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    qt.drawImage(box, QImage(pixels.data, pixels.shape[1], len(pixels), QImage.Format.Format_RGB32), part)
    qt.setRenderHint(QPainter.RenderHint.Antialiasing)


@lru_cache(maxsize=2)  # a hover repaints the same shade
def _flat(shade: Shade, height: int, width: int, paper: str) -> tuple[Array, QRectF]:
    """Every row is a piece of one strip of colours. A column is as wide as f allows."""
    (bottom, _), (corner, right) = shade.values.tolist()
    across, down = (right - corner) / width, (bottom - corner) / height
    step = math.copysign(max(abs(across), abs(down)) or 1.0, across)  # of f, along the strip
    columns = max(width * across / step, 0.5)
    height = height if down else 1  # as in the street view
    starts = np.round((np.arange(height) + 0.5) * (down / step)).astype(int)
    first, last, count = starts.min(), starts.max(), math.ceil(columns)
    strip = _colors(shade, (corner + step * (np.arange(first, last + count) + 0.5)) * _PER_UNIT, paper)
    return sliding_window_view(strip, count)[starts - first], QRectF(0, 0, columns, height)


@lru_cache(maxsize=2)
def _curved(shade: Shade, height: int, width: int, paper: str) -> tuple[Array, QRectF]:
    entries = (shade.values[::-1].clip(-1e20, 1e20) * _PER_UNIT).astype(np.float32)
    rows, columns = max(height // _CELL + 2, len(entries)), max(width // _CELL + 2, entries.shape[1])
    # The outer nodes lie on the edges, so only half of their cells shows.
    return _colors(shade, resampled(entries, rows, columns), paper), QRectF(0.5, 0.5, columns - 1, rows - 1)


def _colors(shade: Shade, entries: Array, paper: str) -> Array:
    """`entries` is f in the table's steps, and is used up."""
    np.floor(entries, out=entries).clip(-_LAST, _LAST, out=entries)
    np.fmin(entries, _LAST + 1, out=entries)  # NaN goes past the last
    entries += _LAST
    return _table(tuple(colors_of(shade, paper))).take(entries.astype(np.intp), mode="wrap")


@lru_cache(maxsize=16)
def _table(colors: tuple[str, ...]) -> Array:
    values = np.append(np.arange(-_LAST, _LAST + 1) + 0.5, np.nan) / _PER_UNIT
    return np.array([QColor(color).rgb() for color in colors], np.uint32)[steps_of(values)]
