"""The heading of a part that can be folded away."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from svmgui.qt.widgets.basic import described


class FoldButton(QAbstractButton):
    """A quiet heading with a triangle. It is checked while its part is open."""

    def __init__(self, title: str, tip: str) -> None:
        super().__init__()
        self.setText(title)
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        described(self, title, tip)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + metrics.height(), metrics.height() + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, side = self.palette(), self.fontMetrics().height()
        color = (palette.windowText() if self.underMouse() else palette.placeholderText()).color()
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.setPen(palette.highlight().color())
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setPen(color)
            painter.drawText(
                self.rect().adjusted(side - 2, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.text()
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(side / 3, self.height() / 2)
            painter.rotate(90 * self.isChecked())
            painter.scale(side / 4, side / 4)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color)
            painter.drawPolygon(QPolygonF([QPointF(-0.7, -1), QPointF(0.9, 0), QPointF(-0.7, 1)]))
