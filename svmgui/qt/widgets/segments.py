"""A choice among a few, in one line. It is flat and underlined, so that it never looks like an action."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QSizePolicy, QWidget

from svmgui.qt.widgets.basic import described, row


class Segment(QAbstractButton):
    """One choice of `Segments`."""

    def __init__(self, title: str, tip: str) -> None:
        super().__init__()
        self.setText(title)
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        described(self, title, tip)

    def _bold(self) -> QFont:
        font = self.font()
        font.setBold(True)
        return font

    def sizeHint(self) -> QSize:
        width = QFontMetricsF(self._bold()).horizontalAdvance(self.text())
        return QSize(round(width) + 12, self.fontMetrics().height() + 10)

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width() // 2, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        box = QRectF(self.rect())
        chosen = self.isChecked()
        font = self._bold() if chosen else self.font()
        shrink = min((box.width() - 2) / (self.sizeHint().width() - 10), 1)
        font.setPixelSize(max(int(self.fontInfo().pixelSize() * shrink), 1))
        lit = chosen or self.underMouse() or not self.isEnabled()
        with QPainter(self) as painter:
            if chosen:  # in a dark theme, the line alone hardly shows
                tint = palette.highlight().color()
                tint.setAlphaF(0.24 if palette.window().color().lightnessF() < 0.5 else 0.1)
                painter.fillRect(box, tint)
            painter.setFont(font)
            painter.setPen(
                palette.color(QPalette.ColorRole.WindowText if lit else QPalette.ColorRole.PlaceholderText)
            )
            painter.drawText(box.adjusted(0, 0, 0, -3), Qt.AlignmentFlag.AlignCenter, self.text())
            line = box.adjusted(0, box.height() - (3 if chosen else 1), 0, 0)
            painter.fillRect(line, palette.highlight() if chosen else palette.mid())
            if self.hasFocus():
                painter.setPen(palette.highlight().color())
                painter.drawRect(box.adjusted(0, 0, -1, -1))


class Segments(QWidget):
    """A row of flat buttons, of which one is chosen."""

    def __init__(self, choices: Iterable[tuple[str, str]], group: QButtonGroup | None = None) -> None:
        """From each choice's title and tip. The group's ids count them from 0."""
        super().__init__()
        self.group = group or QButtonGroup(self)
        layout = row()
        layout.setSpacing(0)
        for index, (title, tip) in enumerate(choices):
            segment = Segment(title, tip)
            segment.setChecked(index == 0)
            self.group.addButton(segment, index)
            layout.addWidget(segment, segment.sizeHint().width())  # so that all shrink alike
        self.setLayout(layout)
