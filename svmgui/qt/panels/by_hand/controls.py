"""The small controls that these pages share."""

import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy

from svmgui.document.document import MAX_COORDINATE
from svmgui.document.typed_numbers import typed_number
from svmgui.errors import UserError
from svmgui.qt.widgets.basic import button, described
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
    """A timer with a Play button, which takes step after step, ever faster."""

    def __init__(self, tip: str, step: Callable[[], object]) -> None:
        super().__init__()
        self.button = small_button("Play", tip, self._toggle)
        self._step = step
        self.timeout.connect(step)

    def pace(self, count: int) -> None:
        """Set the speed for one who has seen so many steps."""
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


def _without_brackets(text: str) -> str:
    """(1, 2) and [1, 2] are 1, 2; but sqrt(2) keeps its brackets."""
    text = text.strip()
    if text.startswith(("(", "[")):
        text = text[1:].removesuffix("]")
        if text.count(")") > text.count("("):
            text = text.removesuffix(")")
    return text.strip()


class NumbersField(QLineEdit):
    """A field for one number, or several with commas or spaces between them."""

    def __init__(self, name: str, tip: str) -> None:
        super().__init__()
        described(self, name, tip)
        self.setMinimumWidth(48)
        self._shown: list[float] = []

    def show_numbers(self, values: Iterable[float]) -> None:
        """Text that is being typed stays, and so does a text such as 1/3 while it has these values."""
        values = list(values)
        if not self.isModified() and values != self._shown:
            self._shown = values
            self.setText(", ".join(f"{value + 0.0:.6g}" for value in values))
            self.setCursorPosition(0)
            if self.hasFocus():  # so that the next key replaces it
                self.selectAll()

    def numbers(self, count: int) -> list[float]:
        """With all the digits of what was shown, if that was not typed over. A UserError names a mistake."""
        if self.isModified() or not self._shown:
            text = _without_brackets(self.text())
            spaced = re.search(r";|[\d,)]\s+\S", text)  # if so, a comma within a number is its decimal mark
            separator = r"\s*;\s*|\s*,\s+|\s+" if spaced else ","
            parts = [text] if count == 1 else re.split(separator, text)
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
