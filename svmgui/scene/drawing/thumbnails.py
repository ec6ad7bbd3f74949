"""A point whose numbers are pixels, as a small picture."""

import numpy as np

from svmgui.document.document import Document
from svmgui.scene.drawing.shapes import Picture, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, channels
from svmgui.scene.drawing.viewport import Viewport, closed, corners_of
from svmgui.svm.arrays import Array


def thumbnail(
    document: Document, point: int, centre: Array, size: float, viewport: Viewport, theme: Theme
) -> list[Shape]:
    """`size` pixels along its longer side, framed in its class's colour."""
    assert document.image
    values = document.X[point]
    if document.scaling is not None:
        values = values * document.scaling[1] + document.scaling[0]
    shares = ((values - values.min()) / (np.ptp(values) or 1)).reshape(*document.image, 1)
    paper, pixels = np.array(channels(theme.paper)), np.full((*document.image, 4), 255, np.uint8)
    pixels[..., :3] = paper + (channels(theme.ink) - paper) * shares
    reach = np.abs(viewport.pixel) * document.image[::-1] / max(document.image) * size * theme.scale / 2
    (left, bottom), (right, top) = (centre - reach).tolist(), (centre + reach).tolist()
    bounds, color = (left, right, bottom, top), theme.of_label(int(document.strata[point]))
    return [Picture(pixels, bounds), Stroke([closed(corners_of(bounds))], color, 1.2)]
