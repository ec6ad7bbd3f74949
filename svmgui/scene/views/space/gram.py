"""The kernel matrix as a heat map."""

from dataclasses import dataclass

import numpy as np

from svmgui.document.model import Document
from svmgui.scene.drawing.heat import cell_outline, heat_cells
from svmgui.scene.drawing.marks import class_legend
from svmgui.scene.drawing.shapes import Figure, Label, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import number, tidy
from svmgui.svm.analysis.tuning import stratified_sample
from svmgui.svm.arrays import Array

MOST_SHOWN = 150
_HEADING_PIXELS = 26


@dataclass(frozen=True, eq=False)
class Gram:
    document: Document
    points: Array  # the point of each row, class +1 first
    matrix: Array


def gram_of(document: Document) -> Gram:
    points = document.training_points[stratified_sample(document.training[1], MOST_SHOWN)]
    points = points[(-document.y[points]).argsort(kind="stable")]
    with np.errstate(all="ignore"):
        matrix = document.settings.kernel_function(document.X[points], document.X[points])
    return Gram(document, points, np.nan_to_num(matrix))


def gram_figure(gram: Gram, size: tuple[float, float], theme: Theme) -> Figure:
    n, document = len(gram.points), gram.document
    if not n:
        return Figure((0, 1, 0, 1), caption="The kernel matrix appears once there are points.")
    cell = max(min(size) / theme.scale - _HEADING_PIXELS - 4, 10) / n
    heading = _HEADING_PIXELS / cell
    largest = float(np.abs(gram.matrix).max()) or 1.0

    def entry(row: int, column: int) -> str:
        value = tidy(gram.matrix[row, column] / largest) * largest
        return number(round(value, 2) if largest >= 0.1 and abs(value) < 1 else value, 3 if cell > 48 else 2)

    widest = max(len(entry(*at)) for at in np.ndindex(n, n)) if n <= 20 else cell
    text_size = min(cell / (8.2 * widest + 4), cell / 24, 1.4)
    shapes = heat_cells(gram.matrix / largest, theme, entry if text_size >= 0.68 else None, text_size)
    shapes += _headings(gram, cell, theme)
    total = len(document.training[1])
    caption = (
        f"k(xᵢ, xⱼ) by class, from {number(tidy(gram.matrix.min()), 3)} to {number(gram.matrix.max(), 3)}."
    )
    caption += " Green is negative." if gram.matrix.min() < 0 else ""
    caption += f" A random sample of {n} of the {total:,} points." if n < total else ""
    bounds = Viewport.showing((-heading, n + 3 / cell, -n - 3 / cell, heading), size, equal=True).bounds
    return Figure(bounds, shapes, legend=class_legend(document, theme)[:2], caption=caption)


def _headings(gram: Gram, cell: float, theme: Theme) -> list[Shape]:
    """Point numbers where they fit, and a bar of each class's colour."""
    y, n, gap = gram.document.y[gram.points], len(gram.points), 4 / cell
    split = int((y > 0).sum())
    shapes: list[Shape] = [cell_outline(0, 0, theme.muted, n, n, 1)]
    for first, last, color in ((0, split, theme.positive), (split, n, theme.negative)):
        if last > first:
            bars = np.array([[(first, gap), (last, gap)], [(-gap, -first), (-gap, -last)]])
            shapes += [
                Stroke(bars, color, 3),
                cell_outline(first, first, theme.muted, last - first, last - first, 1),
            ]
    for at, point in enumerate(gram.points.tolist() if cell >= 17 else ()):
        name, color = str(point + 1), theme.of_class(y[at])
        shapes.append(Label((at + 0.5, gap), name, color, anchor=(0.5, 1.05), size=0.85))
        shapes.append(Label((-gap, -at - 0.5), name, color, anchor=(1, 0.5), size=0.85))
    return shapes


def gram_marks(gram: Gram, hover: tuple[int, ...], selection: Array, theme: Theme) -> list[Shape]:
    """The hovered cell, or the rows of the points that are pointed at elsewhere."""
    rows = [int(at) for point in hover for at in (gram.points == point).nonzero()[0]]
    if len(rows) == 2:
        return [cell_outline(rows[0], rows[1], theme.ink)]
    rows += np.isin(gram.points, selection).nonzero()[0].tolist() if len(selection) <= 10 else []
    return [cell_outline(row, 0, theme.ink, 1, len(gram.points), 1.3) for row in rows]
