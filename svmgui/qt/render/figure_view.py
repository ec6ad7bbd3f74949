"""A widget that shows a Figure. pyqtgraph lays out the axes; the shapes are painted over its plot area."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsItem

from svmgui.qt.render.glyphs import text_font
from svmgui.qt.render.items import Units
from svmgui.qt.render.legend import draw_legend, legend_height, legend_key
from svmgui.qt.render.painter import Painter
from svmgui.scene.drawing.shapes import Axis, Figure, Shape
from svmgui.scene.drawing.theme import THEMES, Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import shortened
from svmgui.svm.arrays import Array

_SIDES = ("bottom", "left")


class FigureView(pg.PlotWidget):
    """A `Figure` on the screen, which reports the mouse in the figure's own coordinates."""

    resized = Signal()
    pressed = Signal(object)  # each of these carries a place in data coordinates
    hovered = Signal(object)
    dragged_to = Signal(object)
    dragged = Signal(float, float)  # pixels right and down
    left = Signal()
    title_ending = ""
    has_items = False  # whether its ViewBox holds anything to paint

    def __init__(self, name: str, with_axes: bool = True, with_legend: bool = True) -> None:
        super().__init__(enableMenu=False)
        self.figure, self.theme = Figure((0, 1, 0, 1)), THEMES["light"]
        self.marks: list[Shape] = []  # painted over the figure
        self._with_legend = with_legend
        self._axes_state: object = None
        self._last_pixel = QPointF()
        self._tabbed_to = False
        self._footer = 0
        self.plot_rect = QRect(0, 0, 1, 1)
        self.setAccessibleName(name)
        self.setMinimumSize(160, 130)
        self.setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.plotItem.hideButtons()
        self.getViewBox().disableAutoRange()
        for side in _SIDES:
            self.plotItem.showAxis(side, with_axes)
            self.plotItem.getAxis(side).enableAutoSIPrefix(False)
            self.plotItem.getAxis(side).setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.getViewBox().geometryChanged.connect(self._follow_layout)

    def _follow_layout(self) -> None:
        self.plot_rect = self.getViewBox().geometry().toRect()
        self.viewport().update()
        self.resized.emit()

    @property
    def plot_size(self) -> tuple[float, float]:
        return max(self.plot_rect.width(), 1), max(self.plot_rect.height(), 1)

    @property
    def mapping(self) -> Viewport:
        return Viewport(self.figure.bounds, *self.plot_size, self.theme.scale)

    def place_of(self, pixel: QPointF) -> Array:
        return self.mapping.to_data((pixel - self.plot_rect.topLeft()).toTuple())

    def pixel_of(self, place: Array) -> QPointF:
        return QPointF(*self.mapping.to_pixels(place).tolist()) + self.plot_rect.topLeft()

    def show_figure(self, figure: Figure, theme: Theme) -> None:
        if legend_key(figure.legend) != legend_key(self.figure.legend):
            self.viewport().update()
        self.figure, self.theme = figure, theme
        self.show_axes(figure.axes)
        self.repaint_plot()

    def set_footer(self, height: int) -> None:
        """Keep this many pixels free below the axes."""
        if height != self._footer:
            self._footer = height
            self.show_axes(self.figure.axes)

    def show_marks(self, marks: list[Shape]) -> None:
        self.marks = marks
        self.repaint_plot()

    def repaint_plot(self) -> None:
        self.viewport().update(self.plot_rect)

    def show_axes(self, axes: tuple[Axis, Axis] | None) -> None:
        mapping, theme = self.mapping, self.theme
        if self._axes_state == (mapping, theme, axes, self.title_ending, self._footer):
            return
        self._axes_state = (mapping, theme, axes, self.title_ending, self._footer)
        self.setBackground(theme.paper)
        edge = 4 if axes else 0
        top = legend_height(theme) if self._with_legend else 0
        self.plotItem.setContentsMargins(edge, top, 0, edge + self._footer)
        self.viewport().update()
        units = Units.suiting(mapping)
        self.getViewBox().setRange(None, *units.of(mapping.corners[::2]).T.tolist(), padding=0)
        font = text_font(0.92 * theme.scale**0.8)
        metrics = QFontMetricsF(font)
        for side, axis in enumerate(axes or (Axis("", ()), Axis("", ()))):
            item, ticks = self.plotItem.getAxis(_SIDES[side]), list(mapping.ticks(side, axis))
            item.setPen(theme.wash(theme.ink, 0.45 * theme.weight), width=round(theme.scale))
            item.setTextPen(theme.muted)
            item.setStyle(tickFont=font, tickLength=4, tickTextOffset=3, hideOverlappingLabels=True)
            item.setTicks([[((at - units.origin[side]) / units.unit[side], text) for at, text in ticks]])
            item.label.setFont(font)
            label = shortened(axis.title, 64) + self.title_ending if axis.title else ""
            item.setLabel(html.escape(label), color=theme.muted)
            item.resizeEvent(None)  # which alone centres the title
            title = metrics.height() + 5 if axis.title else 0
            if side == 0:
                item.setHeight(round(metrics.height() + title + 8))
                continue
            # Wide enough for the usual labels, so that the plot seldom shifts.
            widest = max(map(metrics.horizontalAdvance, ["−0.5", *(text for _, text in ticks)]))
            needed = round(widest + title + 10)
            if not needed <= item.maximumWidth() <= needed + 12:
                item.setWidth(needed)

    def paintEvent(self, event: QPaintEvent) -> None:
        plot = self.plot_rect
        beyond_plot = not plot.contains(event.rect())  # most frames leave the axes and the legend alone
        self.prepare_items()
        if beyond_plot or self.has_items:
            super().paintEvent(event)
        with QPainter(self.viewport()) as qt:
            if beyond_plot and self._with_legend:
                painter = Painter(qt, self.mapping, self.theme, screen=False)
                draw_legend(painter, self.figure.legend, plot.left(), self.width())
            if not self.has_items:
                qt.fillRect(plot, QColor(self.theme.paper))
            qt.translate(plot.topLeft())
            frame = QRect(0, 0, plot.width(), plot.height())
            qt.setClipRect(frame, Qt.ClipOperation.IntersectClip)
            self.paint_plot(Painter(qt, self.mapping, self.theme, screen=True))
            if self._tabbed_to:
                qt.setPen(QPen(self.palette().highlight(), 4))
                qt.setBrush(Qt.BrushStyle.NoBrush)
                qt.drawRect(frame)

    def prepare_items(self) -> None:
        """Once for each frame, however many figures have come since the last."""

    def paint_plot(self, painter: Painter) -> None:
        painter.draw([*self.figure.shapes, *self.marks])

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        self.repaint_plot()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._tabbed_to = False
        self.repaint_plot()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last_pixel = event.position()
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit(self.place_of(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        step, self._last_pixel = event.position() - self._last_pixel, event.position()
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(step.x(), step.y())
            self.dragged_to.emit(self.place_of(event.position()))
        else:
            self.hovered.emit(self.place_of(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pass  # pyqtgraph's scene never saw the press

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self.left.emit()
