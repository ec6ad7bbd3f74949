"""A lesson's progress: one segment for each step, which a click goes to."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, Qt
from PySide6.QtWidgets import QWidget

from svmgui.qt.widgets.basic import described

_HEIGHT, _THIN, _GAP = 9, 4, 4


class StepsBar(QWidget):
    """A bar with one coloured segment for each step."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.colors: Sequence[str] = ()
        self._current = 0
        self.setFixedHeight(_HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        described(self, "Progress", "The lesson's steps; click one to go there")

    def show_steps(self, colors: Sequence[str], current: int) -> None:
        if (colors, current) != (self.colors, self._current):
            self.colors, self._current = colors, current
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = self.width() / max(len(self.colors), 1)
        gap = min(_GAP, pitch / 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for at, color in enumerate(self.colors):
                height = _HEIGHT - 1 if at == self._current else _THIN
                painter.setBrush(QColor(color))
                segment = QRectF(at * pitch + gap / 2, (_HEIGHT - height) / 2, pitch - gap, height)
                painter.drawRoundedRect(segment, 2, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(int(event.position().x() / self.width() * len(self.colors)))
