"""The one routine that paints shapes, for the screen and for every export."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from svmgui.document.screen import Bounds
from svmgui.qt.render.glyphs import draw_label, draw_symbols, label_picture, label_size, sprite_of
from svmgui.qt.render.strokes import GAP, pen_of, segments_of
from svmgui.scene.drawing.marks import markers_of
from svmgui.scene.drawing.shapes import (
    Cloud,
    Fill,
    Grid,
    Inset,
    Label,
    Markers,
    Picture,
    Shape,
    Stroke,
)
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport, multiples, within
from svmgui.svm.arrays import Array

_MAX_VECTOR_CELLS = 2_500
_FEW_LINES = 4  # a path of so few is made faster one line at a time
_SMOOTH = QPainter.RenderHint.Antialiasing


class Painter:
    """A painter of shapes in a viewport's pixels: quick on the screen, and with true paths in exports."""

    def __init__(self, painter: QPainter, viewport: Viewport, theme: Theme, screen: bool) -> None:
        self.qt, self.viewport, self.theme, self.screen = painter, viewport, theme, screen
        painter.setRenderHint(_SMOOTH)

    def draw(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            match shape:
                case Fill() if len(shape.rings):
                    self._fill(shape)
                case Stroke() if len(shape.lines):
                    self._stroke(shape)
                case Markers() if len(shape.places):
                    self._markers(shape)
                case Cloud():
                    self.draw(markers_of(shape, self.theme))
                case Label():
                    self._label(shape)
                case Picture():
                    self._picture(shape)
                case Inset():
                    self._inset(shape)
                case Grid():
                    self._grid(_tick_lines(self.viewport, shape.rows, round(self.theme.scale)), 0.07)

    def _markers(self, markers: Markers) -> None:
        centres = self.viewport.to_pixels(markers.places)
        near = within((-30, self.viewport.width + 30, -30, self.viewport.height + 30), centres)
        centres = centres[near]
        if markers.growth is None:
            self.stamp(markers, centres)
            return
        sizes = np.round(markers.growth[near] * 8) / 8  # in steps, so that few sprites are needed
        for size in np.unique(sizes)[::-1].tolist():
            self.stamp(markers, centres[sizes == size], size)

    def _path(self, lines: Sequence[Array] | Array) -> QPainterPath:
        if len(lines) <= _FEW_LINES:
            path = QPainterPath()
            for line in lines:
                polygon = pg.functions.create_qpolygonf(len(line))
                pg.functions.ndarray_from_qpolygonf(polygon)[:] = self.viewport.to_pixels(line)
                path.addPolygon(polygon)
            return path
        points = self.viewport.to_pixels(np.concatenate(lines))
        joined = np.ones(len(points), bool)
        joined[np.cumsum([len(line) for line in lines]) - 1] = False
        return pg.arrayToQPath(*points.T, connect=joined, finiteCheck=False)

    def _fill(self, fill: Fill) -> None:
        self.qt.setRenderHint(_SMOOTH, not self.screen)  # a line covers every edge
        self.qt.fillPath(self._path(fill.rings), QColor(fill.color))
        self.qt.setRenderHint(_SMOOTH)

    def _stroke(self, stroke: Stroke) -> None:
        pen, dash = pen_of(stroke, self.theme), stroke.dash * self.theme.scale
        if self.screen:
            ends = self.viewport.to_pixels(segments_of(stroke, self.viewport, self.theme))
            self.qt.setPen(pen)
            self.qt.drawLines([QLineF(*each) for each in ends.reshape(-1, 4).tolist()])
            return
        if dash:
            pen.setDashPattern([dash / pen.widthF(), GAP * dash / pen.widthF()])
        self.qt.strokePath(self._path(stroke.lines), pen)

    def _grid(self, lines: list[QRect], strength: float) -> None:
        color = QColor(translucent(self.theme.ink, strength * self.theme.weight**2))
        for line in lines:
            self.qt.fillRect(line, color)

    def snap_grid(self) -> None:
        steps, bounds = self.viewport.snap_steps, self.viewport.bounds
        xs, ys = (multiples(steps[side], *bounds[2 * side : 2 * side + 2]).tolist() for side in (0, 1))
        self._grid(_grid_lines(self.viewport, xs, ys, round(self.theme.scale)), 0.06)

    def stamp(self, markers: Markers, centres: Array, growth: float = 1.0) -> None:
        """Draw the markers' symbol at these pixels."""
        scale, width = self.theme.scale, markers.width * self.theme.scale * self.theme.weight
        style = (markers.symbol, markers.radius * growth * scale, markers.fill, markers.edge, width)
        if not self.screen:
            draw_symbols(self.qt, centres.tolist(), *style)
        elif len(centres):
            ratio, draw = self.qt.device().devicePixelRatioF(), self.qt.drawPixmap
            sprite = sprite_of(ratio, *style)
            corners = np.rint(centres * ratio) - sprite.width() // 2
            if ratio == 1:  # Qt takes whole numbers twice as fast
                for x, y in corners.astype(int).tolist():
                    draw(x, y, sprite)
            else:
                for x, y in (corners / ratio).tolist():
                    draw(QPointF(x, y), sprite)

    def _label(self, label: Label) -> None:
        scale = self.theme.scale
        look = (label.text, label.color, label.background, label.border, label.size, scale, label.spans)
        width, height, _ = label_size(label.text, label.border, label.size, scale)
        x, y = self.viewport.to_pixels(label.place).tolist()
        x = max(min(x + label.offset[0] * scale - label.anchor[0] * width, self.viewport.width - width), 0)
        y = max(min(y + label.offset[1] * scale - label.anchor[1] * height, self.viewport.height - height), 0)
        if not self.screen:
            self.qt.translate(x, y)
            draw_label(self.qt, *look)
            self.qt.translate(-x, -y)
        else:
            self.qt.drawPixmap(round(x), round(y), label_picture(self.qt.device().devicePixelRatioF(), look))

    def _rectangle(self, bounds: Bounds) -> QRectF:
        corner, far = self.viewport.to_pixels(np.array(bounds)[[[0, 3], [1, 2]]]).tolist()
        return QRectF(QPointF(*corner), QPointF(*far))

    def _inset(self, inset: Inset) -> None:
        box = self._rectangle(inset.bounds)
        viewport = Viewport(inset.figure.bounds, box.width(), box.height(), self.viewport.scale)
        self.qt.save()
        self.qt.setClipRect(box, Qt.ClipOperation.IntersectClip)
        self.qt.translate(box.topLeft())
        Painter(self.qt, viewport, self.theme, self.screen).draw(inset.figure.shapes)
        self.qt.restore()

    def _picture(self, picture: Picture) -> None:
        box, (rows, columns, _) = self._rectangle(picture.bounds), picture.pixels.shape
        if self.screen or picture.smooth or rows * columns > _MAX_VECTOR_CELLS:
            repeat = 1 if self.screen or picture.smooth else 6  # other viewers blur small images
            pixels = np.ascontiguousarray(picture.pixels.repeat(repeat, axis=0).repeat(repeat, axis=1))
            image = QImage(pixels.data, columns * repeat, rows * repeat, QImage.Format.Format_RGBA8888).copy()
            self.qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, picture.smooth)
            self.qt.drawImage(box, image)
            self.qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            return
        width, height = box.width() / columns, box.height() / rows
        for row, column in np.ndindex(rows, columns):
            cell = QRectF(box.left() + column * width, box.top() + row * height, width + 0.4, height + 0.4)
            self.qt.fillRect(cell, QColor(*picture.pixels[row, column].tolist()))


def _grid_lines(viewport: Viewport, xs: list[float], ys: list[float], thick: int) -> list[QRect]:
    (left, _, _, top), (across, down) = viewport.bounds, viewport.pixel.tolist()
    upright = [QRect(round((x - left) / across - thick / 2), 0, thick, round(viewport.height)) for x in xs]
    return upright + [QRect(0, round((y - top) / down - thick / 2), round(viewport.width), thick) for y in ys]


@lru_cache(maxsize=8)
def _tick_lines(viewport: Viewport, rows: bool, thick: int) -> list[QRect]:
    xs, ys = ([value for value, _ in viewport.ticks(side)] for side in (0, 1))
    return _grid_lines(viewport, xs, ys if rows else [], thick)
