"""A figure with its axes, legend and caption, painted for paper."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from svmgui.qt.render.glyphs import text_font
from svmgui.qt.render.legend import draw_legend, legend_height
from svmgui.qt.render.painter import Painter
from svmgui.scene.drawing.shapes import Axis, Figure
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import shortened, unbroken
from svmgui.scene.views.view import Drawing

MARGIN = 14
_CENTRED = Qt.AlignmentFlag.AlignCenter


def paint_figure(qt: QPainter, drawing: Drawing, theme: Theme, size: tuple[float, float]) -> None:
    qt.fillRect(QRectF(0, 0, *size), QColor(theme.paper))
    font = text_font(1.0)
    metrics = QFontMetricsF(font)
    plot = QRectF(0, 0, *size).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
    # A draft tells how much room the words around the plot need.
    draft = drawing((plot.width() - 60, plot.height() - 70))
    if draft.axes:
        ticks = Viewport(draft.bounds, plot.width() - 60, plot.height() - 70).ticks(1, draft.axes[1])
        plot.adjust(max((metrics.horizontalAdvance(text) for _, text in ticks), default=0) + 34, 0, -10, -40)
    caption = QRectF(plot.left(), plot.top(), plot.width(), 0)
    if draft.caption:
        caption.setHeight(
            metrics.boundingRect(plot, Qt.TextFlag.TextWordWrap, unbroken(draft.caption)).height() + 4
        )
    plot.setTop(caption.bottom() + (legend_height(theme) if draft.legend else 4))
    figure = drawing((plot.width(), plot.height()))
    qt.setFont(font)
    qt.setPen(QColor(theme.ink))
    qt.drawText(caption, Qt.TextFlag.TextWordWrap, unbroken(figure.caption))
    painter = Painter(qt, Viewport(figure.bounds, plot.width(), plot.height()), theme, screen=False)
    qt.translate(0, caption.bottom())
    draw_legend(painter, figure.legend, plot.left(), size[0])
    qt.translate(plot.left(), plot.top() - caption.bottom())
    _paint_plot(painter, figure, plot.left())


def _paint_plot(painter: Painter, figure: Figure, left: float) -> None:
    qt, frame = painter.qt, QRectF(0, 0, painter.viewport.width, painter.viewport.height)
    qt.save()
    qt.setClipRect(frame)
    painter.draw(figure.shapes)
    qt.restore()
    if figure.axes:
        qt.setFont(text_font(1.0))
        qt.setPen(QPen(QColor(painter.theme.muted), 1))
        qt.setBrush(Qt.BrushStyle.NoBrush)
        qt.drawRect(frame)
        _paint_axes(qt, painter.viewport, *figure.axes, left)


def _paint_axes(qt: QPainter, viewport: Viewport, across: Axis, up: Axis, left: float) -> None:
    bottom = viewport.height
    for value, text in viewport.ticks(0, across):
        x = viewport.to_pixels((value, 0))[0]
        qt.drawLine(QLineF(x, bottom, x, bottom + 4))
        qt.drawText(QRectF(x - 80, bottom + 5, 160, 18), _CENTRED, text)
    for value, text in viewport.ticks(1, up):
        y = viewport.to_pixels((0, value))[1]
        qt.drawLine(QLineF(-4, y, 0, y))
        qt.drawText(
            QRectF(-207, y - 9, 200, 18), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text
        )
    qt.drawText(QRectF(0, bottom + 25, viewport.width, 20), _CENTRED, shortened(across.title, 60))
    qt.translate(MARGIN - left, bottom)
    qt.rotate(-90)
    qt.drawText(QRectF(0, 0, bottom, 20), _CENTRED, shortened(up.title, 60))
