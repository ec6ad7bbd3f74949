"""Check boxes and radio buttons that grow with the text, and show in every theme."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QProxyStyle, QStyle, QStyleOption, QWidget

_Metric = QStyle.PixelMetric
_Element = QStyle.PrimitiveElement
_SIZES = (
    _Metric.PM_IndicatorWidth,
    _Metric.PM_IndicatorHeight,
    _Metric.PM_ExclusiveIndicatorWidth,
    _Metric.PM_ExclusiveIndicatorHeight,
)


class _IndicatorStyle(QProxyStyle):
    def pixelMetric(
        self, metric: _Metric, option: QStyleOption | None = None, widget: QWidget | None = None
    ) -> int:
        if widget and metric in _SIZES:
            return widget.fontMetrics().height()
        return super().pixelMetric(metric, option, widget)

    def drawPrimitive(
        self, element: _Element, option: QStyleOption, painter: QPainter, widget: QWidget | None = None
    ) -> None:
        super().drawPrimitive(element, option, painter, widget)
        if element in (_Element.PE_IndicatorCheckBox, _Element.PE_IndicatorRadioButton):
            box = QRectF(option.rect).adjusted(0.7, 0.7, -0.7, -0.7)
            corner = box.width() / 2 if element == _Element.PE_IndicatorRadioButton else 2
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(option.palette.placeholderText(), 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, corner, corner)
            painter.restore()


@cache
def indicator_style() -> QStyle:
    return _IndicatorStyle("fusion")
