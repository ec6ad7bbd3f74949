"""Points as markers, and the marks that follow the pointer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svmgui.document.document import DEFAULT_CLASSES, Document
from svmgui.scene.drawing.shapes import Cloud, Markers
from svmgui.scene.drawing.symbols import SYMBOLS
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import shortened
from svmgui.svm.arrays import Array
from svmgui.svm.methods.weights import class_weighted

NOWHERE = np.zeros((0, 2))
MAX_FULL_MARKERS = 4_000
_HATCH_PIXELS = 8
_LEGEND_LETTERS = 120  # for all the classes' names together
_USUAL_AREA = 800 * 660
_GROWTH = (0.45, 2.5)  # a weight of 0 stays in sight, and a large one buries no neighbour


def marker_radius(n: int, viewport: Viewport) -> float:
    """Smaller as points crowd the plot, in steps so that one more point seldom changes anything."""
    if n > MAX_FULL_MARKERS:
        return 1.5
    crowding = n * _USUAL_AREA * viewport.scale**2 / (viewport.width * viewport.height)
    return next((radius for most, radius in ((120, 6.0), (400, 4.8), (1500, 3.6)) if crowding <= most), 2.6)


def cloud_of(document: Document, places: Array, viewport: Viewport) -> Cloud:
    radius = marker_radius(len(document), viewport)
    return Cloud(places, document.strata, document.held_out, radius, _growth_by_weight(document))


def _growth_by_weight(document: Document) -> Array | None:
    """A marker's area shows its point's weight times its class's."""
    class_weight, weights = document.model.class_weight, document.point_weights
    if not len(document) or (class_weight is None and document.weights is None):
        return None
    among = {label: document.labels == label for label in range(len(document.classes))}
    if class_weight:  # "balanced" counts the training points alone
        counted = class_weighted(weights * ~document.held_out, among, class_weight)
        weights = np.where(document.held_out, weights, counted)
    usual = float(np.median(weights))  # as the unit, if the weights are on quite another scale than 1
    return np.sqrt(weights / (1 if 0.2 < usual < 5 or not usual else usual)).clip(*_GROWTH)


def class_markers(
    places: Array, label: int, radius: float, theme: Theme, hollow: bool = False, faint: bool = False
) -> Markers:
    color = (
        theme.wash(theme.of_label(label), 0.74 if theme.dark else 0.62) if faint else theme.of_label(label)
    )
    if hollow:
        return Markers(places, SYMBOLS[label], radius - 0.8, theme.paper, color, radius / 4)
    return Markers(places, SYMBOLS[label], radius, color, theme.paper, radius / 10)


def markers_of(cloud: Cloud, theme: Theme) -> list[Markers]:
    """One set for each class and kind; the faint and the hollow first, so that they hide none."""
    kinds, sets = 2 * cloud.labels + cloud.hollow, []
    present = [divmod(kind, 2) for kind in np.bincount(kinds).nonzero()[0].tolist()]
    for label, hollow in sorted(present, key=lambda kind: (not kind[1], kind[0] not in cloud.faint)):
        chosen = kinds == 2 * label + hollow
        markers = class_markers(
            cloud.places[chosen], label, cloud.radius, theme, bool(hollow), label in cloud.faint
        )
        sets.append(markers if cloud.growth is None else replace(markers, growth=cloud.growth[chosen]))
    return sets


def arrows(tails: Array, tips: Array, viewport: Viewport, head: float = 10) -> Array:
    """(3k, 2, 2): the shafts and the barbs, as segments."""
    start, end = viewport.to_pixels(tails), viewport.to_pixels(tips)
    lengths = np.hypot(*(start - end).T)[:, None] + 1e-9
    back = (start - end) / lengths * np.minimum(head * viewport.scale, 0.6 * lengths)
    side = back[:, ::-1] * (0.45, -0.45)
    starts = viewport.to_data(np.concatenate((start, end + back + side, end + back - side)))
    return np.stack((starts, np.tile(tips, (3, 1))), axis=1)


def hatching(rings: Sequence[Array], viewport: Viewport) -> Array:
    """(k, 2, 2): diagonal segments that fill closed rings."""
    pixels = [viewport.to_pixels(ring) for ring in rings]
    start, end = np.concatenate([ring[:-1] for ring in pixels]), np.concatenate([ring[1:] for ring in pixels])
    # A line is where x + y is a multiple of the gap. Along it, every other crossing of an edge enters.
    first, last = (each.sum(axis=1) / (_HATCH_PIXELS * viewport.scale) for each in (start, end))
    low, high = np.floor(np.sort((first, last), axis=0)).astype(int)
    edges = np.repeat(np.arange(len(low)), high - low)
    lines = np.repeat(high - (high - low).cumsum(), high - low) + np.arange(len(edges)) + 1
    shares = (lines - first[edges]) / (last - first)[edges]
    crossings = start[edges] + shares[:, None] * (end - start)[edges]
    return viewport.to_data(crossings[np.lexsort((crossings[:, 0], lines))]).reshape(-1, 2, 2)


def class_legend(document: Document, theme: Theme) -> list[tuple[Markers, str]]:
    entries, two = [], len(document.classes) == 2
    for label, name in enumerate(document.class_names):
        name = shortened(name, max(_LEGEND_LETTERS // len(document.class_names), 20))
        if two and name != DEFAULT_CLASSES[label]:
            name = name if any(map(str.isalpha, name)) else f"class {name}"
            name += f" ({DEFAULT_CLASSES[label]})"
        entries.append((class_markers(NOWHERE, label, 5, theme), name))
    if document.held_out.any():
        entries.append((class_markers(NOWHERE, 0, 5, theme, hollow=True), "test point"))
    return entries


def selection_marks(
    places: Array, radius: float, selection: Array, hover: tuple[int, ...], theme: Theme
) -> list[Markers]:
    selected = places[selection[selection < len(places)]]
    selected = selected[:: 1 + len(selected) // 3000]
    hovered = places[[point for point in hover if point < len(places)]]
    return [
        Markers(selected, "circle", 1.5 * radius + 1, translucent(theme.accent, 0.2), theme.accent, 1.3),
        Markers(hovered, "circle", 17, translucent(theme.accent, 0.1), theme.accent, 1.6),
    ]
