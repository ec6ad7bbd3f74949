"""The main picture's lines and rings as pyqtgraph items, and the painted layers between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from svmgui.qt.render.glyphs import symbol_path
from svmgui.qt.render.painter import pen_of, segments_of
from svmgui.scene.drawing.shapes import Cloud, Mark, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.svm.arrays import Array

UNDER, BELOW_POINTS, POINTS, ABOVE_POINTS = range(4)
_MARKS = (Mark.MARGINS, Mark.MARGINS, Mark.BOUNDARY, Mark.AT_BOUND, Mark.SUPPORT)


@dataclass(frozen=True)
class Units:
    """A ViewBox's coordinates: the data's own, unless Qt's transforms would lose their digits."""

    origin: tuple[float, float] = (0.0, 0.0)
    unit: tuple[float, float] = (1.0, 1.0)

    @classmethod
    def suiting(cls, viewport: Viewport) -> "Units":
        left, right, bottom, top = viewport.bounds
        axes = ((left, right - left), (bottom, top - bottom))
        # Qt takes a determinant under 10⁻¹² for 0, and pyqtgraph widens a range under 10⁻¹⁵ of its middle.
        plain = all(1e-6 < span < 1e7 and abs(low) < 1e7 * span for low, span in axes)
        return cls() if plain else cls(*zip(*axes, strict=True))

    def of(self, places: Array) -> Array:
        return places if self == Units() else (places - self.origin) / self.unit


class PaintedLayer(QGraphicsItem):
    """Covers the view, and is painted in its pixels."""

    def __init__(self, box: pg.ViewBox, level: int, paint: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._paint, self._box = paint, QRectF()
        box.addItem(self, ignoreBounds=True)
        self.setZValue(level)

    def cover(self, viewport: Viewport) -> None:
        corner, far = Units.suiting(viewport).of(viewport.corners[[3, 1]]).tolist()
        self.prepareGeometryChange()
        self._box = QRectF(0, 0, viewport.width, viewport.height)
        across, down = (far[0] - corner[0]) / viewport.width, (far[1] - corner[1]) / viewport.height
        self.setTransform(QTransform(across, 0, 0, down, *corner))

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, qt: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        rounded = qt.worldTransform()  # nearly a shift, and Qt is far quicker with an exact one
        qt.setWorldTransform(QTransform.fromTranslate(round(rounded.dx()), round(rounded.dy())))
        self._paint(qt)


class MarkItems:
    """They are made once, and given new data for each figure."""

    def __init__(self, box: pg.ViewBox) -> None:
        self.margins = [pg.PlotCurveItem(name="margin") for _ in range(2)]
        self.boundary = pg.PlotCurveItem(name="boundary")
        self.squares = pg.ScatterPlotItem(name="support vectors at the bound", brush=None)
        self.rings = pg.ScatterPlotItem(name="support vectors", brush=None)
        self.items = [*self.margins, self.boundary, self.squares, self.rings]
        self._shown: list[tuple[Shape, Viewport, Theme] | None] = [None] * len(self.items)
        for item in self.items:
            box.addItem(item, ignoreBounds=True)
        for curve in (*self.margins, self.boundary):
            curve.setSegmentedLineMode("on")  # Qt strokes a long wide path slowly, but separate segments fast

    def take(
        self, shapes: Sequence[Shape], viewport: Viewport, theme: Theme
    ) -> tuple[list[Shape], list[Shape]]:
        """Show the shapes that have an item. Returns the others: those under the points, and those over."""
        rest: tuple[list[Shape], list[Shape]] = ([], [])
        free, above = dict(enumerate(_MARKS)), False
        for shape in shapes:
            mark = getattr(shape, "mark", None)
            if isinstance(shape, Cloud):
                above = True
            elif mark and (at := next((at for at, each in free.items() if each is mark), None)) is not None:
                del free[at]
                self._show(at, shape, viewport, theme)
                self.items[at].setZValue(ABOVE_POINTS if above else BELOW_POINTS)
            else:
                rest[above].append(shape)
        for at in free:
            if self._shown[at]:
                self.items[at].setData([], [])
                self._shown[at] = None
        return rest

    def _show(self, at: int, shape: Shape, viewport: Viewport, theme: Theme) -> None:
        if self._shown[at] == (shape, viewport, theme):
            return
        item, self._shown[at], units = self.items[at], (shape, viewport, theme), Units.suiting(viewport)
        if isinstance(shape, Stroke):
            ends = units.of(viewport.to_data(segments_of(shape, viewport, theme).reshape(-1, 2)))
            pen = pen_of(shape, theme)
            pen.setCosmetic(True)
            item.setData(*ends.T, connect="pairs", pen=pen, antialias=True, skipFiniteCheck=True)
        elif isinstance(shape, Markers):
            size = (
                2
                * shape.radius
                * theme.scale
                * (1 if shape.growth is None else np.round(shape.growth * 8) / 8)
            )
            pen = _ring_pen(shape.edge, shape.width * theme.scale * theme.weight)
            item.setData(pos=units.of(shape.places), symbol=_unit_path(shape.symbol), size=size, pen=pen)


# The same objects each time, since pyqtgraph keeps a picture for each one that it meets.
@lru_cache(maxsize=64)
def _ring_pen(color: str, width: float) -> QPen:
    pen = pg.mkPen(pg.QtGui.QColor(color), width=width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen


@lru_cache
def _unit_path(symbol: str) -> QPainterPath:
    return symbol_path(symbol, 0.5)
