"""The toolbar's "Find anything" box."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from svmgui.qt.commands.actions import Command
from svmgui.qt.widgets.basic import described

TITLE, KEYS = "Find anything", "Ctrl+K"
TIP = "Find a page, a control, a command, a data set, a lesson or a section of the manual"
_PADDING = 9


def search_command(show: Callable[[], None]) -> Command:
    return Command(f"&{TITLE}…", TIP, show, f"{KEYS}; Ctrl+F", keywords=("search",))


class SearchButton(QAbstractButton):
    """It looks like an empty field. The real field opens over it, and needs no toolbar."""

    def __init__(self, show: Callable[[], None]) -> None:
        super().__init__()
        described(self, TITLE, TIP)
        self._keys = QKeySequence(KEYS).toString(QKeySequence.SequenceFormat.NativeText)
        self.clicked.connect(lambda: show())
        self.setCursor(Qt.CursorShape.IBeamCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(TITLE + self._keys) + 4 * _PADDING, metrics.height() + 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, align = QRectF(self.rect()).adjusted(0.5, 1.5, -3.5, -1.5), Qt.AlignmentFlag
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.palette().mid().color())
            painter.setBrush(self.palette().base())
            painter.drawRoundedRect(box, 5, 5)
            painter.setPen(self.palette().placeholderText().color())
            box.adjust(_PADDING, 0, -_PADDING, 0)
            painter.drawText(box, align.AlignVCenter | align.AlignLeft, TITLE)
            painter.drawText(box, align.AlignVCenter | align.AlignRight, self._keys)
