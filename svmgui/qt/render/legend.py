"""The legend: samples and their names. It lies above the plot, where it can hide no point."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from svmgui.qt.render.glyphs import text_font
from svmgui.qt.render.painter import Painter
from svmgui.qt.render.strokes import pen_of
from svmgui.scene.drawing.shapes import Markers, Stroke
from svmgui.scene.drawing.theme import Theme

_SMALLEST = 0.86  # of the usual size: two such rows fit the legend's height


def legend_height(theme: Theme) -> int:
    return round(28 * theme.scale**0.7)


def legend_key(entries: Sequence[tuple[Markers | Stroke, str]]) -> list[object]:
    """Its names and colours. The legend needs repainting when they change."""
    return [
        (text, sample.color if isinstance(sample, Stroke) else (sample.fill, sample.edge))
        for sample, text in entries
    ]


def draw_legend(
    painter: Painter, entries: Sequence[tuple[Markers | Stroke, str]], left: float, width: float
) -> None:
    """From `left` if there is room; otherwise further left, then smaller, and then in two rows."""
    qt, theme = painter.qt, painter.theme
    qt.setFont(text_font(0.95 * theme.scale**0.8))
    lengths = [QFontMetricsF(qt.font()).horizontalAdvance(text) + 30 * theme.scale for _, text in entries]
    rows, largest = [slice(None)], 1.0
    if width < _SMALLEST * sum(lengths) and len(entries) > 1:
        cut = min(range(1, len(entries)), key=lambda at: max(sum(lengths[:at]), sum(lengths[at:])))
        rows, largest = [slice(cut), slice(cut, None)], _SMALLEST
    longest = max(sum(lengths[row]) for row in rows)
    shrink = min(width / (longest or 1), largest)
    for at, row in enumerate(rows):
        qt.save()
        qt.translate(
            max(min(left, width - shrink * longest), 0), legend_height(theme) * (at + 0.5) / len(rows)
        )
        qt.scale(shrink, shrink)
        for (sample, text), length in zip(entries[row], lengths[row], strict=True):
            _draw_entry(painter, sample, text, length)
            qt.translate(length, 0)
        qt.restore()


def _draw_entry(painter: Painter, sample: Markers | Stroke, text: str, length: float) -> None:
    qt, theme, unit = painter.qt, painter.theme, painter.theme.scale
    if isinstance(sample, Markers):
        painter.stamp(sample, np.array([[9 * unit, 0]]))
    else:
        pen = pen_of(sample, theme)
        if sample.dash:  # shortened, so that the sample holds at least two
            pen.setDashPattern([min(sample.dash / 2, 7) * unit / pen.widthF(), 2 * unit / pen.widthF()])
        qt.setPen(pen)
        qt.drawLine(QLineF(unit, 0, 16 * unit, 0))
    qt.setPen(QColor(theme.ink))
    qt.drawText(QRectF(20 * unit, -20 * unit, length, 40 * unit), Qt.AlignmentFlag.AlignVCenter, text)
