"""A slider that tells a screen reader what it stands for, not the number of its notch."""

from functools import cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAccessible, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QApplication, QSlider, QStyleOptionSlider


class ValueSlider(QSlider):
    """A horizontal slider whose notches stand for other values."""

    def __init__(self, name: str, tip: str) -> None:
        _install()
        super().__init__(Qt.Orientation.Horizontal)
        self._name, self.value_text = name, ""
        self.setAccessibleName(name)
        self.setToolTip(tip)

    def set_value_text(self, text: str) -> None:
        """It is in the name too, since Linux's screen readers take only a number as a slider's value."""
        if text != self.value_text:
            self.value_text = text
            self.setAccessibleName(f"{self._name} = {text}")

    def initStyleOption(self, option: QStyleOptionSlider) -> None:
        """After a change of theme, a slider would keep its parent's colours, and its handle would be lost."""
        super().initStyleOption(option)
        option.palette = QApplication.palette("QSlider")  # type: ignore[call-overload]


class _Accessible(QAccessibleWidget):
    def text(self, kind: QAccessible.Text) -> str:
        slider = self.object()
        if kind == QAccessible.Text.Value and isinstance(slider, ValueSlider):
            return slider.value_text
        return super().text(kind)


def _interface(_: str, widget: QObject) -> QAccessibleInterface | None:
    return _Accessible(widget, QAccessible.Role.Slider) if isinstance(widget, ValueSlider) else None


@cache
def _install() -> None:
    QAccessible.installFactory(_interface)
