"""Points as markers, and the marks that follow the pointer."""

import numpy as np

from svmgui.document.model import DEFAULT_CLASSES, Document
from svmgui.scene.drawing.shapes import Cloud, Markers
from svmgui.scene.drawing.symbols import SYMBOLS
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import shortened
from svmgui.svm.arrays import Array
from svmgui.svm.methods.model import Task

NOWHERE = np.zeros((0, 2))
MOST_FULL_MARKERS = 4_000
_USUAL_AREA = 800 * 660


def marker_radius(n: int, viewport: Viewport) -> float:
    """Smaller as points crowd the plot, in steps so that one more point seldom changes anything."""
    if n > MOST_FULL_MARKERS:
        return 1.5
    crowding = n * _USUAL_AREA * viewport.scale**2 / (viewport.width * viewport.height)
    return next((radius for most, radius in ((120, 6.0), (400, 4.8), (1500, 3.6)) if crowding <= most), 2.6)


def cloud_of(document: Document, viewport: Viewport, growth: Array | None = None) -> Cloud:
    return Cloud(
        document.X, shown_labels(document), document.held_out, marker_radius(len(document), viewport), growth
    )


def class_markers(places: Array, label: int, radius: float, theme: Theme, hollow: bool = False) -> Markers:
    if hollow:
        return Markers(places, SYMBOLS[label], radius - 0.8, theme.paper, theme.of_label(label), radius / 4)
    return Markers(places, SYMBOLS[label], radius, theme.of_label(label), theme.paper, radius / 10)


def shown_labels(document: Document) -> Array:
    """(n,): without classes to learn, all points look alike."""
    return document.labels if document.task is Task.CLASSES else np.zeros(len(document), np.int8)


def markers_of(cloud: Cloud, theme: Theme) -> list[Markers]:
    """One set for each class, kind and size; large ones first, so that they hide none."""
    sizes = None if cloud.growth is None else np.round(cloud.growth * 8) / 8
    labels = cloud.labels if cloud.labels.min(initial=0) >= 0 else (cloud.labels < 0).astype(int)
    sets = []
    for size in [1.0] if sizes is None else np.unique(sizes)[::-1].tolist():
        for hollow in (True, False) if cloud.hollow.any() else (False,):
            for label in range(labels.max(initial=-1) + 1):
                chosen = (labels == label) & (cloud.hollow == hollow) & (sizes is None or sizes == size)
                sets.append(class_markers(cloud.places[chosen], label, cloud.radius * size, theme, hollow))
    return sets


def class_legend(document: Document, theme: Theme) -> list[tuple[Markers, str]]:
    entries, two = [], len(document.classes) == 2
    for label, name in enumerate(document.classes if document.task is Task.CLASSES else ()):
        name = shortened(name, 28 if two else 14)
        name = f"class {name}" if two and name.isdecimal() else name
        if two and name != DEFAULT_CLASSES[label]:
            name += f" ({DEFAULT_CLASSES[label]})"
        entries.append((class_markers(NOWHERE, label, 5, theme), name))
    if document.held_out.any():
        entries.append((class_markers(NOWHERE, 0, 5, theme, hollow=True), "test point"))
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
