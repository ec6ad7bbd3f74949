"""Many points, painted quickly: those at rest are kept as a picture, and only the moving ones are drawn."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter

from svmgui.qt.render.painter import Painter
from svmgui.scene.drawing.marks import MOST_FULL_MARKERS
from svmgui.scene.drawing.shapes import Cloud
from svmgui.svm.arrays import Array

_MOST_LIVE = 150
_DOT_RADIUS = 2.0  # markers smaller than this are set pixel by pixel
_DOTS = {1: ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)), -1: ((0, -1), (0, 0), (-1, 1), (0, 1), (1, 1))}


class PointLayer:
    def __init__(self) -> None:
        self._key: object = None
        self._cloud: Cloud | None = None
        self._omitted: Array = np.zeros(0, bool)
        self._image = QImage()

    def draw(self, painter: Painter, cloud: Cloud) -> None:
        n = len(cloud.labels)
        if n <= _MOST_LIVE or (cloud.growth is not None and cloud.radius >= _DOT_RADIUS):
            painter.draw([cloud])
            return
        key = (painter.viewport, painter.theme, painter.qt.device().devicePixelRatioF(), cloud.radius)
        live = self._changed(cloud) if key == self._key else None
        known = len(self._omitted)
        if live is None or np.count_nonzero(live) > _MOST_LIVE:
            live = self._redraw(painter, cloud, np.zeros(n, bool))
        elif (live[:known] & ~self._omitted).any():
            live = self._redraw(painter, cloud, live)
        else:
            live[:known] = self._omitted
        self._key = key
        painter.qt.drawImage(0, 0, self._image)
        painter.draw([_part(cloud, live.nonzero()[0])])

    def _changed(self, cloud: Cloud) -> Array | None:
        """Which points differ from those in the picture; None if some have gone."""
        old, known = self._cloud, len(self._omitted)
        if old is None or known > len(cloud.labels):
            return None
        changed = np.ones(len(cloud.labels), bool)
        moved = cloud.places[:known] != old.places
        changed[:known] = (
            moved[:, 0]
            | moved[:, 1]
            | (cloud.labels[:known] != old.labels)
            | (cloud.hollow[:known] != old.hollow)
        )
        return changed

    def _redraw(self, painter: Painter, cloud: Cloud, omitted: Array) -> Array:
        self._cloud, self._omitted = cloud, omitted
        ratio = painter.qt.device().devicePixelRatioF()
        viewport = painter.viewport
        resting = _part(cloud, ~omitted)
        self._image = QImage(
            round(viewport.width * ratio),
            round(viewport.height * ratio),
            QImage.Format.Format_ARGB32_Premultiplied,
        )
        self._image.setDevicePixelRatio(ratio)
        self._image.fill(Qt.GlobalColor.transparent)
        if (
            cloud.radius < _DOT_RADIUS
            and np.count_nonzero(viewport.holds(resting.places)) > MOST_FULL_MARKERS
        ):
            self._set_dots(painter, resting, ratio)
        else:
            with QPainter(self._image) as qt:
                Painter(qt, viewport, painter.theme, screen=True).draw([resting])
        return omitted

    def _set_dots(self, painter: Painter, cloud: Cloud, ratio: float) -> None:
        width, height, theme = self._image.width(), self._image.height(), painter.theme
        canvas = np.frombuffer(self._image.bits(), np.uint32)
        x, y = (painter.viewport.to_pixels(cloud.places) * ratio).astype(int).T
        seen = (x > 1) & (x < width - 2) & (y > 1) & (y < height - 2)
        cells, positive = (y * width + x)[seen], cloud.labels[seen] == 0
        shades = [(theme.wash(color, 0.4), color) for color in (theme.negative, theme.positive)]
        palette = np.array([[QColor(shade).rgba() for shade in pair] for pair in shades], np.uint32)
        colors = palette[positive.astype(int), (~cloud.hollow[seen]).astype(int)]
        for (x1, y1), (x2, y2) in zip(_DOTS[1], _DOTS[-1], strict=True):
            canvas[cells + np.where(positive, y1 * width + x1, y2 * width + x2)] = colors


def _part(cloud: Cloud, points: Array) -> Cloud:
    return replace(
        cloud,
        places=cloud.places[points],
        labels=cloud.labels[points],
        hollow=cloud.hollow[points],
        growth=None,
    )
