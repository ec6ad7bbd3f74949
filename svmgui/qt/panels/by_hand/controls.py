"""The small controls that these pages share."""

import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy

from svmgui.document.document import MAX_COORDINATE
from svmgui.errors import UserError
from svmgui.qt.widgets.basic import button, described
from svmgui.qt.widgets.typed import typed_number
from svmgui.scene.text.words import counted

_STEP_MS = 450
_FRAME_MS = 30


def small_button(text: str, tip: str, action: Callable[[], object]) -> QPushButton:
    """It can shrink to its text, and no further."""
    widget = button(text, tip, action)
    widget.minimumSizeHint = lambda: QSize(  # type: ignore[method-assign]
        widget.fontMetrics().horizontalAdvance(f" {widget.text()}  "), widget.sizeHint().height()
    )
    widget.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    return widget


class Player(QTimer):
    """Its button takes step after step, ever faster."""

    def __init__(self, tip: str, step: Callable[[], object]) -> None:
        super().__init__()
        self.button, self._step = small_button("Play", tip, self._toggle), step
        self.timeout.connect(step)

    def pace(self, count: int) -> None:
        """After so many steps."""
        self.setInterval(max(_STEP_MS * 6 // (count + 5), _FRAME_MS))

    def pause(self) -> None:
        self.stop()
        self.button.setText("Play")

    def _toggle(self) -> None:
        if self.isActive():
            self.pause()
        else:
            self.start(_STEP_MS)
            self.button.setText("Pause")
            self._step()


class NumbersField(QLineEdit):
    """One number, or several with commas or spaces between them."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        described(self, name, tip)
        self.setMinimumWidth(48)
        self._shown: list[float] = []

    def show_numbers(self, values: Iterable[float]) -> None:
        """What is being typed stays. So does 1/3, while it is the number shown."""
        values = list(values)
        if not self.isModified() and values != self._shown:
            self._shown = values
            self.setText(", ".join(f"{value + 0.0:.6g}" for value in values))
            self.setCursorPosition(0)
            if self.hasFocus():  # so that the next key replaces it
                self.selectAll()

    def numbers(self, count: int) -> list[float]:
        """With all the digits of what was shown, if that was not typed over. A ValueError names a mistake."""
        if self.isModified() or not self._shown:
            text = self.text().strip("()[] ")
            spaced = re.search(r";|[\d,]\s+\S", text)  # if so, a comma within a number is its decimal mark
            parts = [text] if count == 1 else re.split(r"\s*;\s*|\s*,\s+|\s+" if spaced else ",", text)
            values = [typed_number(part) for part in parts if part]
            if len(values) != count:
                raise UserError(
                    f"{self.accessibleName()} needs {counted(count, 'number')}, not {len(values)}"
                )
            if max(map(abs, values)) > MAX_COORDINATE:
                raise UserError(f"A number's size can be at most {MAX_COORDINATE:g}")
            self._shown = values
            self.setModified(False)
        return self._shown

    def reset(self) -> None:
        self._shown = []
        self.clear()
        self.setModified(False)
