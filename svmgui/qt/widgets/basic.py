"""Small widgets, each made with its tooltip and accessible name."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QPalette, QTextDocumentFragment
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from svmgui.qt.widgets.indicators import indicator_style

Widget = TypeVar("Widget", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)
STRETCH = None


def described(widget: Widget, name: str, tip: str = "") -> Widget:
    """Without a description, Qt gives a screen reader the tooltip as it is, so one in HTML gets its words."""
    widget.setAccessibleName(name)
    widget.setToolTip(tip or name)
    is_html = GuiQt.mightBeRichText(tip)
    widget.setAccessibleDescription(QTextDocumentFragment.fromHtml(tip).toPlainText() if is_html else "")
    return widget


def plain_label(text: str = "", wrap: bool = False, muted: bool = False) -> QLabel:
    """Its text is never read as markup, so it can hold a user's."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if muted:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def button(text: str, tip: str, action: Callable[[], object]) -> QPushButton:
    widget = described(QPushButton(text, autoDefault=False), text, tip)
    widget.clicked.connect(lambda: action())
    return widget


def link_button(text: str, tip: str) -> QToolButton:
    link = QToolButton(autoRaise=True)
    link.setText(text)
    link.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return described(link, text, tip)


def check_box(text: str, tip: str, action: Callable[[bool], object]) -> QCheckBox:
    widget = described(QCheckBox(text), text, tip)
    widget.setStyle(indicator_style())
    widget.clicked.connect(lambda: action(widget.isChecked()))
    return widget


def combo_box(name: str, tip: str, items: Iterable[tuple[str, object]] = ()) -> QComboBox:
    widget = described(QComboBox(), name, tip)
    widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    widget.setMinimumContentsLength(9)
    for text, value in items:
        widget.addItem(text, value)
    return widget


def _filled(layout: Box, items: Iterable[QWidget | QLayout | None], margin: int) -> Box:
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is STRETCH:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def row(*items: QWidget | QLayout | None, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin)


def column(*items: QWidget | QLayout | None, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class FittingLabel(QWidget):
    """One line of live text. It shrinks rather than clip, and never makes the window lay itself out again."""

    def __init__(self, size: float = 1.0) -> None:
        super().__init__()
        self._text, self._size = "", size
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(60, round(self.fontMetrics().height() * self._size) + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        font = self.font()
        needed = QFontMetricsF(font).horizontalAdvance(self._text) * 1.04 + 1
        font.setPixelSize(max(int(self.fontInfo().pixelSize() * min(self._size, self.width() / needed)), 1))
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self._text)
