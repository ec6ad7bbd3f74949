"""The main picture's lines and rings as pyqtgraph items, and the painted layers between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from svmgui.qt.render.glyphs import symbol_path
from svmgui.qt.render.strokes import pen_of, segments_of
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
    @lru_cache(maxsize=16)
    def suiting(cls, viewport: Viewport) -> "Units":
        left, right, bottom, top = viewport.bounds
        axes = ((left, right - left), (bottom, top - bottom))
        # Qt takes a determinant under 10⁻¹² for 0, and pyqtgraph widens a range under 10⁻¹⁵ of its middle.
        plain = all(1e-6 < span < 1e7 and abs(low) < 1e7 * span for low, span in axes)
        return cls() if plain else cls(*zip(*axes, strict=True))

    def of(self, places: Array) -> Array:
        return places if self.origin == (0, 0) and self.unit == (1, 1) else (places - self.origin) / self.unit


class PaintedLayer(QGraphicsItem):
    """An item that covers the view, and is painted in its pixels by a function."""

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


class _Covering:
    """An item as large as the view. Measuring its data for each frame would cost as much as painting it."""

    box, pixel = QRectF(), (pg.Point(1, 0), pg.Point(0, 1))

    def boundingRect(self) -> QRectF:
        return self.box

    def viewRect(self) -> QRectF:
        return self.box

    def pixelVectors(self, direction: object = None) -> tuple[pg.Point, pg.Point]:
        return self.pixel

    def informViewBoundsChanged(self) -> None:
        pass  # the view never follows its items


class Curve(_Covering, pg.PlotCurveItem):
    """The pyqtgraph item of a boundary or a margin."""

    def __init__(self, name: str) -> None:
        super().__init__(name=name, connect="pairs", antialias=True, skipFiniteCheck=True)
        self.setSegmentedLineMode("on")
        self._look: object = None

    def display(self, stroke: Stroke, viewport: Viewport, theme: Theme, ratio: float) -> None:
        if self._look != (look := (stroke.color, stroke.width, stroke.dash, theme, ratio)):
            self._look, pen = look, pen_of(stroke, theme)
            pen.setCosmetic(True)
            pen.setWidthF(pen.widthF() * ratio)
            self.setPen(pen)
        self.setData(*Units.suiting(viewport).of(segments_of(stroke, viewport, theme)).T)

    def empty(self) -> None:
        self.setData([], [])


class Rings(_Covering, pg.ScatterPlotItem):
    """The pyqtgraph item of the marks around support vectors."""

    data: Array  # pyqtgraph's record of each spot

    def __init__(self, name: str) -> None:
        super().__init__(name=name, brush=None)
        self._look: object = None
        self._where = b""

    def display(self, markers: Markers, viewport: Viewport, theme: Theme, ratio: float) -> None:
        places = Units.suiting(viewport).of(markers.places)
        pen = _ring_pen(markers.edge, markers.width * theme.scale * theme.weight * ratio)
        growth = 1.0 if markers.growth is None else np.round(markers.growth * 8) / 8
        size = 2 * markers.radius * theme.scale * growth
        look, where = (id(pen), np.asarray(size).tobytes()), places.tobytes()
        if self._look != look or not len(self.data):
            self.setData(*places.T, symbol=_unit_path(markers.symbol), size=size, pen=pen)
        elif self._where != where:
            self._move_to(places)
        self._look, self._where = look, where

    def _move_to(self, places: Array) -> None:
        """Keep the spots' pictures, which `setData` would look up again one by one."""
        if len(places) != len(self.data):  # they are all of one size, or the look would have changed
            self.data = self.data[:1].repeat(len(places))
        self.data["x"], self.data["y"] = places.T
        self.bounds = [None, None]

    def empty(self) -> None:
        self._where = b""
        self.setData([], [])


class MarkItems:
    """The main picture's pyqtgraph items, which are made once and given new data for each figure."""

    def __init__(self, box: pg.ViewBox) -> None:
        self.margins, self.boundary = [Curve("margin"), Curve("margin")], Curve("boundary")
        self.squares, self.rings = Rings("support vectors at the bound"), Rings("support vectors")
        self.items: list[Curve | Rings] = [*self.margins, self.boundary, self.squares, self.rings]
        self._shown: list[object] = [None] * len(self.items)
        for item in self.items:
            box.addItem(item, ignoreBounds=True)

    def cover(self, viewport: Viewport) -> None:
        corner, far = Units.suiting(viewport).of(viewport.corners[::2]).tolist()
        for item in self.items:
            item.prepareGeometryChange()
            item.box = box = QRectF(QPointF(*corner), QPointF(*far))
            item.pixel = (
                pg.Point(box.width() / viewport.width, 0),
                pg.Point(0, box.height() / viewport.height),
            )

    def take(
        self, shapes: Sequence[Shape], viewport: Viewport, theme: Theme, ratio: float, opacity: float
    ) -> tuple[list[Shape], list[Shape]]:
        """Show the shapes that have an item. Returns the others: those under the points, and those over.

        `ratio` is the screen's pixels to one of Qt's, since the items' pens are measured in the former.
        """
        under: list[Shape] = []
        over: list[Shape] = []
        free, above = dict(enumerate(_MARKS)), False
        for shape in shapes:
            mark = getattr(shape, "mark", None)
            if isinstance(shape, Cloud):
                above = True
            elif mark and (at := next((at for at, each in free.items() if each is mark), None)) is not None:
                del free[at]
                item, level = self.items[at], ABOVE_POINTS if above else BELOW_POINTS
                if self._shown[at] != (shown := (shape, viewport, theme, ratio)):
                    self._shown[at] = shown
                    item.display(*shown)  # type: ignore[arg-type]
                if (item.zValue(), item.opacity()) != (level, opacity):
                    item.setZValue(level)
                    item.setOpacity(opacity)
            elif above:
                over.append(shape)
            else:
                under.append(shape)
        for at in free:
            if self._shown[at]:
                self.items[at].empty()
                self._shown[at] = None
        return under, over


# The same objects each time, since pyqtgraph keeps a picture for each one that it meets.
@lru_cache(maxsize=64)
def _ring_pen(color: str, width: float) -> QPen:
    pen = pg.mkPen(QColor(color), width=width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen


@lru_cache
def _unit_path(symbol: str) -> QPainterPath:
    return symbol_path(symbol, 0.5)
