"""The legend: samples and their names, flowing in rows."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF

from svmgui.qt.glyphs import text_font
from svmgui.qt.painter import Painter
from svmgui.scene.shapes import Markers, Stroke
from svmgui.scene.theme import Theme, translucent

_SIZE = 0.92


class Legend:
    def __init__(self, entries: Sequence[tuple[Markers | Stroke, str]], width: float, theme: Theme) -> None:
        self._font, self._unit = text_font(_SIZE * theme.scale**0.8), theme.scale
        metrics = QFontMetricsF(self._font)
        self._items: list[tuple[Markers | Stroke, str, QRectF]] = []
        x, y, row = 0.0, 0.0, 21 * self._unit
        for sample, text in entries:
            length = metrics.horizontalAdvance(text) + 32 * self._unit
            if x and x + length > width:
                x, y = 0.0, y + row
            self._items.append((sample, text, QRectF(x, y, length, row)))
            x += length
        self.width = max((box.right() for _, _, box in self._items), default=0.0)
        self.height = y + row if entries else 0.0

    def draw(self, painter: Painter, left: float, top: float) -> None:
        key = [(text, getattr(sample, "fill", None)) for sample, text, _ in self._items]
        painter.kept(
            (key, self.width, painter.theme), QRectF(left, top, self.width, self.height), self._paint
        )

    def _paint(self, painter: Painter) -> None:
        qt, unit = painter.qt, self._unit
        qt.setPen(Qt.PenStyle.NoPen)
        qt.setBrush(QColor(translucent(painter.theme.paper, 0.85)))
        qt.drawRoundedRect(QRectF(0, 0, self.width, self.height), 4, 4)
        qt.setFont(self._font)
        for sample, text, box in self._items:
            x, y = box.left() + 13 * unit, box.center().y()
            if isinstance(sample, Markers):
                painter.stamp(sample, np.array([[x, y]]))
            else:
                qt.setPen(painter.pen(sample))
                qt.drawLine(QLineF(x - 6 * unit, y, x + 6 * unit, y))
            qt.setPen(QColor(painter.theme.ink))
            qt.drawText(box.translated(24 * unit, 0), Qt.AlignmentFlag.AlignVCenter, text)
