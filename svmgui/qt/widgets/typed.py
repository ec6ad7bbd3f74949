"""Numbers as people type them, the same in every locale."""

import math

from PySide6.QtCore import QLocale
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QDoubleSpinBox

from svmgui.errors import UserError
from svmgui.files.tables import cells
from svmgui.scene.text.words import shortened


def typed_number(text: str) -> float:
    """Takes fractions such as 1/2, and a comma or a point as the decimal mark."""
    if math.isnan(value := cells.typed(text)):
        raise UserError(f'"{shortened(text)}" is not a number')
    return value


class NumberBox(QDoubleSpinBox):
    """A spin box that reads as `typed_number` does. What it cannot read gives way to the last value."""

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

    def valueFromText(self, text: str) -> float:
        value = cells.typed(text.removesuffix(self.suffix()))
        return self.value() if math.isnan(value) else value

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        value = cells.typed(text.removesuffix(self.suffix()))
        fits = self.minimum() <= value <= self.maximum() and (self.decimals() or value.is_integer())
        return QValidator.State.Acceptable if fits else QValidator.State.Intermediate, text, position

    def fixup(self, text: str) -> str:
        """A number out of range becomes the nearest in range."""
        value = min(max(self.valueFromText(text), self.minimum()), self.maximum())
        return self.textFromValue(round(value, self.decimals())) + self.suffix()
