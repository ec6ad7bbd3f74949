"""A small picture of a document's data, made without a fit."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen, QPixmap

from svmgui.document.document import Document
from svmgui.scene.drawing.theme import Theme

_MAX_DOTS = 160
_ROWS = 4  # of texts


def thumbnail(document: Document, theme: Theme, side: int, ratio: float) -> QPixmap:
    picture = QPixmap(round(side * ratio), round(side * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as qt:
        qt.setRenderHint(QPainter.RenderHint.Antialiasing)
        qt.setPen(QColor(theme.wash(theme.ink, 0.2)))
        qt.setBrush(QColor(theme.paper))
        qt.drawRoundedRect(QRectF(0.5, 0.5, side - 1, side - 1), 5, 5)
        box = QRectF(5, 5, side - 10, side - 10)
        if document.kernel.reads_graphs:
            _rings(qt, theme, box)
        elif document.texts is not None:
            _texts(qt, document, theme, box)
        elif document.image:
            _images(qt, document, theme, box)
        else:
            _dots(qt, document, theme, box)
    return picture


def _dots(qt: QPainter, document: Document, theme: Theme, box: QRectF) -> None:
    every = slice(None, None, 1 + len(document) // _MAX_DOTS)
    X = document.X[every, [document.chosen[0], document.chosen[-1]]]
    shares = (X - X.min(axis=0)) / np.ptp(X, axis=0)
    qt.setPen(Qt.PenStyle.NoPen)
    for (x, y), label in zip(shares.tolist(), document.strata[every].tolist(), strict=True):
        qt.setBrush(QColor(theme.of_label(label if label < len(document.class_names) else None)))
        radius = box.width() / 36
        qt.drawEllipse(QPointF(box.left() + x * box.width(), box.bottom() - y * box.height()), radius, radius)


def _images(qt: QPainter, document: Document, theme: Theme, box: QRectF) -> None:
    assert document.image
    (rows, columns), across = document.image, 2 if len(document.classes) < 9 else 3
    step = box.width() / across
    for at in range(across * across):
        pixels = np.empty((rows, columns, 4), np.uint8)
        pixels[..., :3] = QColor(theme.of_label(int(document.labels[at]))).toTuple()[:3]  # type: ignore[index]
        pixels[..., 3] = 255 * document.X[at].reshape(rows, columns) / document.X[at].max()
        cell = QRectF(box.left() + at % across * step, box.top() + at // across * step, step - 1, step - 1)
        qt.drawImage(cell, QImage(pixels.data, columns, rows, QImage.Format.Format_RGBA8888))


def _rings(qt: QPainter, theme: Theme, box: QRectF) -> None:
    """A sign for molecules. Parsing real ones would keep the gallery waiting for networkx to load."""
    angles = np.pi / 3 * np.arange(7)
    ring = 0.19 * np.column_stack((np.cos(angles), np.sin(angles)))
    fork = [(0.37, 0), (0.46, -0.16), (0.37, 0), (0.46, 0.16)]
    for label, line in enumerate(
        (np.add(np.vstack((ring, fork)), (0.3, 0.25)), (0.7, 0.75) - np.vstack((ring, fork[:2])))
    ):
        qt.setPen(QPen(QColor(theme.of_label(label)), box.width() / 28))
        qt.drawPolyline([box.topLeft() + QPointF(x, y) * box.width() for x, y in line.tolist()])


def _texts(qt: QPainter, document: Document, theme: Theme, box: QRectF) -> None:
    assert document.texts is not None
    font, step = QFont(), box.height() / _ROWS
    font.setPixelSize(round(0.85 * step))
    qt.setFont(font)
    for at in range(_ROWS):
        qt.setPen(QColor(theme.of_label(int(document.labels[at]))))
        qt.drawText(
            QRectF(box.left(), box.top() + at * step, box.width(), step),
            Qt.AlignmentFlag.AlignCenter,
            document.texts[at][:6],
        )
