"""Points as markers, and the marks that follow the pointer."""

import numpy as np

from svmgui.document.model import Document
from svmgui.scene.drawing.shapes import Cloud, Markers, Symbol
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import shortened
from svmgui.svm.arrays import Array

NOWHERE = np.zeros((0, 2))
MOST_FULL_MARKERS = 4_000
_USUAL_AREA = 800 * 660
SYMBOLS: dict[int, Symbol] = {1: "circle", -1: "triangle"}


def marker_radius(n: int, viewport: Viewport) -> float:
    """Smaller as points crowd the plot, in steps so that one more point seldom changes anything."""
    if n > MOST_FULL_MARKERS:
        return 1.5
    crowding = n * _USUAL_AREA * viewport.scale**2 / (viewport.width * viewport.height)
    return next((radius for most, radius in ((120, 6.0), (400, 4.8), (1500, 3.6)) if crowding <= most), 2.6)


def cloud_of(document: Document, viewport: Viewport, growth: Array | None = None) -> Cloud:
    return Cloud(document.X, document.y, document.held_out, marker_radius(len(document), viewport), growth)


def class_markers(places: Array, sign: int, radius: float, theme: Theme, hollow: bool = False) -> Markers:
    if hollow:
        return Markers(places, SYMBOLS[sign], radius - 0.8, theme.paper, theme.of_class(sign), radius / 4)
    return Markers(places, SYMBOLS[sign], radius, theme.of_class(sign), theme.paper, radius / 10)


def markers_of(cloud: Cloud, theme: Theme) -> list[Markers]:
    """One set for each class, kind and size; large ones first, so that they hide none."""
    sizes = None if cloud.growth is None else np.round(cloud.growth * 8) / 8
    sets = []
    for size in [1.0] if sizes is None else np.unique(sizes)[::-1].tolist():
        for hollow in (True, False) if cloud.hollow.any() else (False,):
            for sign in (1, -1):
                chosen = (cloud.y == sign) & (cloud.hollow == hollow) & (sizes is None or sizes == size)
                sets.append(class_markers(cloud.places[chosen], sign, cloud.radius * size, theme, hollow))
    return sets


def class_legend(document: Document, theme: Theme) -> list[tuple[Markers, str]]:
    entries = []
    for sign, plain in ((1, "+1"), (-1, "−1")):
        name = shortened(document.classes[sign < 0])
        name = f"class {name}" if name.isdecimal() else name
        entries.append(
            (class_markers(NOWHERE, sign, 5, theme), name if name == plain else f"{name} ({plain})")
        )
    if document.held_out.any():
        entries.append((class_markers(NOWHERE, 1, 5, theme, hollow=True), "test point"))
    return entries


def pointing_marks(
    places: Array, radius: float, selection: Array, hover: tuple[int, ...], theme: Theme
) -> list[Markers]:
    selected = places[selection[selection < len(places)]]
    selected = selected[:: 1 + len(selected) // 3000]
    hovered = places[[point for point in hover if point < len(places)]]
    return [
        Markers(selected, "circle", 1.5 * radius + 1, translucent(theme.accent, 0.2), theme.accent, 1.3),
        Markers(hovered, "circle", 17, translucent(theme.accent, 0.1), theme.accent, 1.6),
    ]
