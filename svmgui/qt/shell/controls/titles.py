"""How a control is put with its title: beside it, or under it if it needs the whole width."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QLabel, QLayout, QSizePolicy, QWidget

from svmgui.qt.widgets.basic import column, row


class _Title(QLabel):
    """All short titles have one width, so that their controls line up."""

    def __init__(self, text: str) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(self.fontMetrics().horizontalAdvance("Features") + 2, 0))


def beside(title: str, *items: QWidget | QLayout | None) -> QBoxLayout:
    return row(_Title(title), *items)


def under(title: str, *items: QWidget | QLayout | None) -> QBoxLayout:
    layout = column(_Title(title), *items)
    layout.setSpacing(3)
    return layout
