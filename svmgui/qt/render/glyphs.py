"""The small things that are painted many times: text labels and markers' symbols."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
)

from svmgui.scene.drawing.shapes import Spans, Symbol
from svmgui.scene.drawing.symbols import OUTLINES, REACH

_TEXT_PIXELS = 13


@lru_cache(maxsize=64)
def text_font(size: float) -> QFont:
    font = QFont()
    font.setPixelSize(max(round(_TEXT_PIXELS * size), 6))
    return font


@lru_cache(maxsize=512)
def label_size(text: str, border: str | None, size: float, scale: float) -> tuple[float, float, float]:
    """Its width, its height, and the padding beside its text."""
    pad, needed = (7 if border else 3) * scale, QFontMetricsF(text_font(size * scale)).size(0, text)
    return needed.width() + 2 * pad, needed.height() + pad * (1.2 if border else 0.5), pad


def draw_label(
    qt: QPainter,
    text: str,
    color: str,
    background: str | None,
    border: str | None,
    size: float,
    scale: float,
    spans: Spans,
) -> None:
    width, height, pad = label_size(text, border, size, scale)
    if background:
        qt.setPen(QColor(border) if border else Qt.PenStyle.NoPen)
        qt.setBrush(QColor(background))
        qt.drawRoundedRect(QRectF(0.5, 0.5, width - 1, height - 1), 4, 4)
    qt.setFont(text_font(size * scale))
    metrics, lines, first = QFontMetricsF(qt.font()), text.split("\n"), 0
    step = metrics.size(0, text).height() / len(lines)
    for row, line in enumerate(lines if spans else ()):
        for start, end, ground in spans:
            left, right = (metrics.horizontalAdvance(line[: max(at - first, 0)]) for at in (start, end))
            qt.fillRect(
                QRectF(pad + left, height / 2 + (row - len(lines) / 2) * step, right - left, step),
                QColor(ground),
            )
        first += len(line) + 1
    qt.setPen(QColor(color))
    qt.drawText(QRectF(pad, 0, width, height), Qt.AlignmentFlag.AlignVCenter, text)


@lru_cache(maxsize=600)
def label_picture(
    ratio: float, look: tuple[str, str, str | None, str | None, float, float, Spans]
) -> QPixmap:
    """`look` is the arguments of `draw_label`."""
    width, height, _ = label_size(look[0], *look[3:6])
    picture = QPixmap(math.ceil(width * ratio) + 1, math.ceil(height * ratio) + 1)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as qt:
        qt.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_label(qt, *look)
    return picture


def symbol_path(symbol: Symbol, radius: float) -> QPainterPath:
    path = QPainterPath()
    if symbol == "circle":
        path.addEllipse(QPointF(), radius, radius)
    elif symbol == "square":
        path.addRoundedRect(-radius, -radius, 2 * radius, 2 * radius, radius / 7, radius / 7)
    elif symbol == "hatch":
        for shift in (-radius, 0, radius):
            path.addPolygon(
                QPolygonF([QPointF(shift - radius / 2, radius), QPointF(shift + radius / 2, -radius)])
            )
    elif symbol == "cross":
        for side in (-radius, radius):
            path.addPolygon(QPolygonF([QPointF(side, -radius), QPointF(-side, radius)]))
    else:
        path.addPolygon(QPolygonF([QPointF(x * radius, y * radius) for x, y in OUTLINES[symbol]]))
        path.closeSubpath()
    return path


def draw_symbols(
    painter: QPainter,
    centres: list[list[float]],
    symbol: Symbol,
    radius: float,
    fill: str | None,
    edge: str | None,
    width: float,
) -> None:
    path = symbol_path(symbol, radius)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), width, j=Qt.PenJoinStyle.RoundJoin) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    for x, y in centres:
        painter.drawPath(path.translated(x, y))


@lru_cache(maxsize=512)
def sprite_of(
    ratio: float, symbol: Symbol, radius: float, fill: str | None, edge: str | None, width: float
) -> QPixmap:
    half = math.ceil(((REACH if symbol in OUTLINES else 1) * radius + width / 2) * ratio + 0.5)
    sprite = QPixmap(2 * half, 2 * half)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        draw_symbols(painter, [[half, half]], symbol, radius * ratio, fill, edge, width * ratio)
    sprite.setDevicePixelRatio(ratio)
    return sprite
