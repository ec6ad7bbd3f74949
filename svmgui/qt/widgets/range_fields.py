"""A parameter and the two ends of its range, for a form."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit

from svmgui.document.typed_numbers import typed_number
from svmgui.qt.widgets.basic import combo_box
from svmgui.scene.text.settings import symbol_of
from svmgui.svm.ranges import Range


class RangeFields:
    """Three fields: a parameter, and its two ends. Choosing another parameter shows that one's ends."""

    def __init__(self, offered: Sequence[Range], first: Range) -> None:
        self._offered = offered
        self.name = combo_box(
            "Parameter", "Which parameter", [(symbol_of(span.name), span.name) for span in offered]
        )
        self.low, self.high = QLineEdit(), QLineEdit()
        self.name.setCurrentIndex(offered.index(first))
        self.name.currentIndexChanged.connect(lambda: self._show_ends())
        self._show_ends()

    def _show_ends(self) -> None:
        span = self._offered[self.name.currentIndex()]
        self.low.setText(f"{span.low:g}")
        self.high.setText(f"{span.high:g}")

    @property
    def range(self) -> Range:
        """Raises a UserError that says what is wrong."""
        return Range(self.name.currentData(), typed_number(self.low.text()), typed_number(self.high.text()))
