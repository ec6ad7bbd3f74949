"""A spin box that reads numbers as people type them, the same in every locale."""

import math

from PySide6.QtCore import QLocale
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox

from svmgui.document.typed_numbers import readings


class NumberBox(QDoubleSpinBox):
    """A spin box that takes any typed number, and shows how it read it.

    What it cannot read gives way to the last value.
    """

    def __init__(
        self,
        value: float,
        minimum: float,
        maximum: float,
        step: float = 1,
        whole: bool = False,
        suffix: str = "",
    ) -> None:
        super().__init__(
            decimals=0 if whole else 12, minimum=minimum, maximum=maximum, singleStep=step, suffix=suffix
        )
        self.setLocale(QLocale.c())
        self.setValue(value)

    def textFromValue(self, value: float) -> str:
        return f"{value:.10g}"

    def _read(self, text: str) -> float:
        """NaN if it is no number. 2,000 is two thousand in a box of whole numbers, and else 2."""
        values = readings(text.removesuffix(self.suffix())) or (math.nan,)
        return values[0] if self.decimals() else values[-1]

    def valueFromText(self, text: str) -> float:
        value = self._read(text)
        return self.value() if math.isnan(value) else value

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        value = self._read(text)
        fits = self.minimum() <= value <= self.maximum() and (self.decimals() or value.is_integer())
        return QValidator.State.Acceptable if fits else QValidator.State.Intermediate, text, position

    def fixup(self, text: str) -> str:
        """A number out of range becomes the nearest in range."""
        value = min(max(self.valueFromText(text), self.minimum()), self.maximum())
        return self.textFromValue(round(value, self.decimals())) + self.suffix()
