"""The legend: one row of samples and names. It lies above the plot, where it can hide no point."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from svmgui.qt.render.glyphs import text_font
from svmgui.qt.render.painter import Painter, pen_of
from svmgui.scene.drawing.shapes import Markers, Stroke
from svmgui.scene.drawing.theme import Theme


def legend_height(theme: Theme) -> int:
    return round(26 * theme.scale**0.6)


def draw_legend(
    painter: Painter, entries: Sequence[tuple[Markers | Stroke, str]], left: float, width: float
) -> None:
    """From `left` if there is room; otherwise further left, and then smaller."""
    qt, theme = painter.qt, painter.theme
    font, unit = text_font(0.95 * theme.scale**0.8), theme.scale
    lengths = [QFontMetricsF(font).horizontalAdvance(text) + 30 * unit for _, text in entries]
    qt.save()
    qt.translate(max(min(left, width - sum(lengths)), 0), legend_height(theme) / 2)
    shrink = min(width / (sum(lengths) or 1), 1)
    qt.scale(shrink, shrink)
    qt.setFont(font)
    for (sample, text), length in zip(entries, lengths, strict=True):
        if isinstance(sample, Markers):
            painter.stamp(sample, np.array([[9 * unit, 0]]))
        else:
            pen = pen_of(sample, theme)
            if sample.dash:  # shortened, so that the sample holds at least two
                pen.setDashPattern([min(sample.dash / 2, 7) * unit / pen.widthF(), 2 * unit / pen.widthF()])
            qt.setPen(pen)
            qt.drawLine(QLineF(unit, 0, 17 * unit, 0))
        qt.setPen(QColor(theme.ink))
        qt.drawText(QRectF(20 * unit, -20 * unit, length, 40 * unit), Qt.AlignmentFlag.AlignVCenter, text)
        qt.translate(length, 0)
    qt.restore()
