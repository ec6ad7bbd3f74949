"""A point as a small picture, if its numbers are pixels or its text is a graph."""

from collections.abc import Mapping

import numpy as np

from svmgui.document.document import Document
from svmgui.scene.drawing.graphs import drawn_graph, graph_shapes, size_within
from svmgui.scene.drawing.shapes import Fill, Picture, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, channels
from svmgui.scene.drawing.viewport import Viewport, closed, corners_of
from svmgui.svm.arrays import Array


def has_thumbnails(document: Document) -> bool:
    return bool(document.image) or document.kernel.reads_graphs


def thumbnail_size(document: Document, point: int, room: Array) -> Array | None:
    """Its width and height within that room, in pixels; None if this point has no picture."""
    if document.image:
        return room.min() * np.array(document.image[::-1]) / max(document.image)
    graph = drawn_graph(document, point)
    return None if graph is None else size_within(graph, room)


def thumbnail(
    document: Document,
    point: int,
    centre: Array,
    size: Array,
    viewport: Viewport,
    theme: Theme,
    marks: Mapping[int, str] | None = None,
) -> list[Shape]:
    """At a `thumbnail_size`, framed in its class's colour. `marks` colours nodes of a graph."""
    pixel = np.abs(viewport.pixel) * theme.scale
    (left, bottom), (right, top) = (centre - pixel * size / 2).tolist(), (centre + pixel * size / 2).tolist()
    corners = corners_of(bounds := (left, right, bottom, top))
    frame = Stroke([closed(corners)], theme.of_label(int(document.strata[point])), 1.2)
    if graph := drawn_graph(document, point):
        return [
            Fill([corners], theme.paper),
            *graph_shapes(graph, centre, size, pixel, theme, marks or {}),
            frame,
        ]
    return [Picture(_pixels(document, point, theme), bounds), frame]


def _pixels(document: Document, point: int, theme: Theme) -> Array:
    assert document.image
    values = document.X[point]
    if document.scaling is not None:
        values = values * document.scaling[1] + document.scaling[0]
    shares = ((values - values.min()) / (np.ptp(values) or 1)).reshape(*document.image, 1)
    paper, pixels = np.array(channels(theme.paper)), np.full((*document.image, 4), 255, np.uint8)
    pixels[..., :3] = paper + (channels(theme.ink) - paper) * shares
    return pixels
