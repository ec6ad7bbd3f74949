"""Text for a narrow column: it takes the height that it needs, and shrinks before it scrolls."""

import math

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from svmgui.qt.widgets.basic import FittingLabel
from svmgui.qt.widgets.rich_text import RichText
from svmgui.qt.widgets.scrolling import Scrolled

_MIN_PIXELS = 12


class ElidedLabel(FittingLabel):
    """One line of text that keeps its size, and ends in dots if it is too long."""

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


class Paragraphs(RichText):
    """A text with formulas that is as tall as its lines, on its parent's background."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.document().setDocumentMargin(0)
        self._document.gap = 6
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.setForegroundRole(QPalette.ColorRole.Text)  # the one that `tint` must set
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.textChanged.connect(self.updateGeometry)

    def heightForWidth(self, width: int) -> int:
        document = self.document()
        shown = document.textWidth()
        document.setTextWidth(width)
        height = math.ceil(document.size().height())
        document.setTextWidth(shown)
        return height

    def sizeHint(self) -> QSize:
        return QSize(0, 0)  # the layout asks `heightForWidth`

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)


class Shrinking(Scrolled):
    """An area whose content takes a smaller font before it scrolls, since a clicker cannot scroll."""

    def __init__(self, content: QWidget) -> None:
        self._content = content
        self._fitted_for: object = None
        self._fitting = False
        self.room = 0  # the most height that it may claim from its neighbours
        super().__init__(content)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def _situation(self) -> object:
        return self.size(), self.room, self.fontInfo().pixelSize(), self._content.heightForWidth(self.width())

    def fit(self) -> None:
        """Give the content the largest font, up to this area's own, at which all of it shows."""
        if self._fitting or not self.isVisible() or self._situation() == self._fitted_for:
            return
        self._fitting = True  # since a new minimum height can resize it at once
        usual = self.fontInfo().pixelSize()
        least = min(_MIN_PIXELS, usual)
        needed = self._try_font(least)
        self.setMinimumHeight(max(min(needed, self.room), 0))
        fits = needed <= self.height() and any(
            self._try_font(pixels) <= self.height() for pixels in range(usual, least - 1, -1)
        )
        # Left to itself, a scroll bar would stay for the lines that its own width adds.
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff if fits else policy.ScrollBarAlwaysOn)
        self._fitted_for, self._fitting = self._situation(), False

    def _try_font(self, pixels: int) -> int:
        """Set the content's font, and return the height that it then needs."""
        font = QFont()
        font.setPixelSize(pixels)
        self._content.setFont(font)
        return self._content.heightForWidth(self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._content and event.type() == QEvent.Type.LayoutRequest:
            self.fit()
        return super().eventFilter(watched, event)
