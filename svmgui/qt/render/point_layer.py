"""Many points, painted quickly: those at rest are kept as a picture, and only the moving ones are drawn."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from svmgui.qt.render.painter import Painter
from svmgui.scene.drawing.marks import MAX_FULL_MARKERS
from svmgui.scene.drawing.shapes import Cloud
from svmgui.svm.arrays import Array

_MAX_LIVE = 100  # stamping these takes about as long as laying the picture over the plot
_DOT_RADIUS = 2.0  # markers smaller than this are set pixel by pixel
# Five pixels right and down: a plus and a triangle, for the classes in turn.
_DOTS = np.array([((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)), ((0, -1), (0, 0), (-1, 1), (0, 1), (1, 1))])


class PointLayer:
    """A cache of the points at rest as one image, over which the moving ones are drawn."""

    def __init__(self) -> None:
        self._key: object = None
        self._cloud: Cloud | None = None
        self._omitted: Array = np.zeros(0, bool)
        self._image: QImage | None = None

    def draw(self, painter: Painter, cloud: Cloud) -> None:
        n = len(cloud.labels)
        if n <= _MAX_LIVE:
            painter.draw([cloud])
            return
        ratio = painter.qt.device().devicePixelRatioF()
        key, old_key = (painter.viewport, painter.theme, ratio, cloud.radius, cloud.faint), self._key
        live, known, self._key = self._changed(cloud) if key == old_key else None, len(self._omitted), key
        if live is None or np.count_nonzero(live) > _MAX_LIVE:
            live = np.zeros(n, bool)
            self._cloud, self._omitted, self._image = cloud, live, None
            if cloud.radius >= _DOT_RADIUS:  # all of them moved, and may well move again
                painter.draw([cloud])
                return
        elif (live[:known] & ~self._omitted).any():
            self._cloud, self._omitted, self._image = cloud, live, None
        else:
            live[:known] = self._omitted
        if self._image is None:
            self._cloud, self._omitted, self._image = (
                cloud,
                live,
                _picture(painter, _part(cloud, ~live), ratio),
            )
        painter.qt.drawImage(self._image.offset().toPointF() / ratio, self._image)
        painter.draw([_part(cloud, live.nonzero()[0])])

    def _changed(self, cloud: Cloud) -> Array | None:
        """Which points differ from those in the picture; None if some have gone."""
        old, known = self._cloud, len(self._omitted)
        if old is None or known > len(cloud.labels) or (old.growth is None) != (cloud.growth is None):
            return None
        changed, moved = np.ones(len(cloud.labels), bool), cloud.places[:known] != old.places
        changed[:known] = moved[:, 0] | moved[:, 1]
        for new, before in (
            (cloud.labels, old.labels),
            (cloud.hollow, old.hollow),
            (cloud.growth, old.growth),
        ):
            if new is not None and new is not before:
                changed[:known] |= new[:known] != before
        return changed


def _picture(painter: Painter, cloud: Cloud, ratio: float) -> QImage:
    viewport = painter.viewport
    image = QImage(
        round(viewport.width * ratio),
        round(viewport.height * ratio),
        QImage.Format.Format_ARGB32_Premultiplied,
    )
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    if cloud.radius < _DOT_RADIUS and np.count_nonzero(viewport.holds(cloud.places)) > MAX_FULL_MARKERS:
        _set_dots(image, painter, _part(cloud, viewport.holds(cloud.places)), ratio)
    else:
        with QPainter(image) as qt:
            Painter(qt, viewport, painter.theme, screen=True).draw([cloud])
    # Only the part that holds points is laid over the plot.
    spots = viewport.to_pixels(cloud.places[viewport.holds(cloud.places)]) * ratio
    if len(spots) < len(cloud.places) or not len(spots):
        return image
    reach = 4 * cloud.radius * painter.theme.scale * ratio + 2
    corner, far = (
        [round(pick(axis) + way * reach) for axis in spots.T] for pick, way in ((np.min, -1), (np.max, 1))
    )
    box = QRect(QPoint(*corner), QPoint(*far)) & image.rect()
    image = image.copy(box)
    image.setOffset(box.topLeft())
    return image


def _set_dots(image: QImage, painter: Painter, cloud: Cloud, ratio: float) -> None:
    width, height, theme = image.width(), image.height(), painter.theme
    canvas = np.frombuffer(image.bits(), np.uint32)
    x, y = (painter.viewport.to_pixels(cloud.places) * ratio).astype(int).T
    seen = (x > 1) & (x < width - 2) & (y > 1) & (y < height - 2)
    cells, labels = (y * width + x)[seen], cloud.labels[seen]
    shades = [(color, theme.wash(color, 0.4)) for color in theme.classes]
    palette = np.array([[QColor(shade).rgba() for shade in pair] for pair in shades], np.uint32)
    colors = palette[labels, (cloud.hollow[seen] | np.isin(labels, list(cloud.faint))).astype(int)]
    for offsets in (_DOTS @ (1, width)).T:
        canvas[cells + offsets[labels % 2]] = colors


def _part(cloud: Cloud, points: Array) -> Cloud:
    growth = None if cloud.growth is None else cloud.growth[points]
    return replace(
        cloud,
        places=cloud.places[points],
        labels=cloud.labels[points],
        hollow=cloud.hollow[points],
        growth=growth,
    )
