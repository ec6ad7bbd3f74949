"""The kernel matrix of the machine's points as a heat map, with its eigenvalues."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.scene.drawing.heat import cell_outline, heat_cells
from svmgui.scene.drawing.shapes import Figure, Label, Picture, Shape, Stroke
from svmgui.scene.drawing.theme import Theme, channels
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.words import number, shortened, tidy
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.scene.views.space import eigenvalues
from svmgui.scene.views.space.eigenvalues import Eigenvalues
from svmgui.scene.views.space.subject import legend_of, machine_points, only_words, whose
from svmgui.svm.analysis.sampling import stratified_sample
from svmgui.svm.arrays import Array

MAX_SHOWN = 150
_SATURATED = 0.98  # the quantile of the entries that gets the full colour
_FAINTEST = 0.02  # of the largest entry: a matrix that is all but diagonal should look so
_HEADING_PIXELS = 26
_BARS_PIXELS = (84, 130)  # the least height of the eigenvalues below the matrix, and their width beside it


@dataclass(frozen=True, eq=False)
class Gram:
    """The kernel matrix of a sample of one machine's points, sorted for display."""

    solution: Solution
    points: Array  # the point of each row; the machine's + side comes first
    matrix: Array
    eigenvalues: Eigenvalues
    order: str  # of the rows, as the end of a phrase

    def rows_of(self, points: tuple[int, ...]) -> list[int]:
        return [int(at) for point in points for at in np.flatnonzero(self.points == point)]


def gram_of(solution: Solution) -> Gram:
    """A UserError says why the kernel has no values here."""
    document, points = solution.document, machine_points(solution, eigenvalues.MAX_POINTS)
    inputs, labels = document.inputs[points], document.strata[points]
    document.kernel.check(inputs)
    with np.errstate(all="ignore"):
        matrix = document.kernel(inputs, inputs)
    if not np.isfinite(matrix).all():
        raise UserError("the kernel is not finite at these points")
    rows = stratified_sample(labels, MAX_SHOWN)
    keys, order = painter_of(document).gram_order(solution)
    rows = rows[np.lexsort((labels[rows], keys[points[rows]]))]
    spectrum = Eigenvalues.of(matrix, document.kernel)
    return Gram(solution, points[rows], matrix[np.ix_(rows, rows)], spectrum, order)


def gram_figure(gram: Gram, size: tuple[float, float], theme: Theme, brief: bool = False) -> Figure:
    """Its unit is one cell, and the matrix hangs from the origin. A brief one has no eigenvalues."""
    n, solution = len(gram.points), gram.solution
    if not n:
        return only_words("The kernel matrix appears once there are points.")
    width, height = (side / theme.scale for side in size)
    bars_height, bars_width = (0, 0) if brief else _BARS_PIXELS
    above, beside = min(width, height - bars_height), min(height, width - bars_width)
    side = max(max(above, beside) - _HEADING_PIXELS - 4, 10)
    pixel = n / side
    if above >= beside:
        left, top = -((width - side + _HEADING_PIXELS - 4) / 2) * pixel, _HEADING_PIXELS * pixel
        bars = (
            left + 8 * pixel,
            left + (width - 8) * pixel,
            max(top - height * pixel, -1.6 * n),
            -n - 4 * pixel,
        )
    else:
        left, top = -_HEADING_PIXELS * pixel, (height - side + _HEADING_PIXELS - 4) / 2 * pixel
        bars = (n + 10 * pixel, left + (width - 4) * pixel, -n, 0)
    shapes = [*_cells(gram, 1 / pixel, theme), *_headings(gram, 1 / pixel, theme)]
    shapes += [] if brief else gram.eigenvalues.bars(bars, pixel, theme)
    lowest, highest = (number(_tidied(gram, value), 3) for value in (gram.matrix.min(), gram.matrix.max()))
    caption = f"{whose(solution)}k(xᵢ, xⱼ){gram.order}, from {lowest} to {highest}"
    caption += " (red < 0). " if lowest.startswith("−") else ". "
    if n < (total := len(solution.members)):
        caption += f"A sample of {n} of the {total:,} points. "
    return Figure(
        (left, left + width * pixel, top - height * pixel, top),
        shapes,
        legend=legend_of(solution, gram.points, theme),
        caption=caption.rstrip() if brief else f"{caption}{gram.eigenvalues.meaning(solution)}",
    )


def _tidied(gram: Gram, value: float) -> float:
    largest = float(np.abs(gram.matrix).max()) or 1.0
    return tidy(value / largest) * largest


def _cells(gram: Gram, cell: float, theme: Theme) -> list[Shape]:
    n, largest = len(gram.points), float(np.abs(gram.matrix).max()) or 1.0

    def entry(row: int, column: int) -> str:
        value = _tidied(gram, gram.matrix[row, column])
        return number(round(value, 2) if largest >= 0.1 and abs(value) < 1 else value, 3 if cell > 48 else 2)

    widest = max(len(entry(*at)) for at in np.ndindex(n, n)) if n <= 20 else cell
    text_size = min(cell / (8.2 * widest + 4), cell / 24, 1.4)
    least = gram.matrix.min() if 0 < gram.matrix.min() < largest * (1 - 1e-9) else 0.0  # the palest
    if text_size >= 0.68:
        return heat_cells((gram.matrix - least) / (largest - least), theme, entry, text_size)
    # With no numbers the colours must tell, and the diagonal or an outlier would leave the rest pale.
    strongest = np.quantile(np.abs(gram.matrix - least), _SATURATED)
    strongest = max(strongest, _FAINTEST * (largest - least))
    return heat_cells(((gram.matrix - least) / strongest).clip(-1, 1), theme, None, text_size)


def _headings(gram: Gram, cell: float, theme: Theme) -> list[Shape]:
    """The points' names where they fit, and a bar of each class's colour."""
    document, n, gap, first = gram.solution.document, len(gram.points), 4 / cell, 0
    labels = document.strata[gram.points].tolist()
    shapes: list[Shape] = [cell_outline(0, 0, theme.muted, n, n, 1)]
    for label, run in groupby(label for label in labels if label < len(document.class_names)):
        last = first + len(list(run))
        bars = np.array([[(first, gap), (last, gap)], [(-gap, -first), (-gap, -last)]])
        block = cell_outline(first, first, theme.muted, last - first, last - first, 1)
        shapes += [Stroke(bars, theme.of_label(label), 3), block]
        first = last
    for at, point in enumerate(gram.points.tolist() if cell >= 17 else ()):
        name, color = shortened(document.point_name(point)), theme.of_label(labels[at])
        name = name if len(name) <= 2 else str(point + 1)
        shapes.append(Label((at + 0.5, gap), name, color, anchor=(0.5, 1.05), size=0.85))
        shapes.append(Label((-gap, -at - 0.5), name, color, anchor=(1, 0.5), size=0.85))
    return shapes


def gram_marks(gram: Gram, hover: tuple[int, ...], selection: Array, theme: Theme) -> list[Shape]:
    """The hovered cell, or the rows of the points that are pointed at elsewhere."""
    rows = gram.rows_of(hover)
    if len(rows) == 2:
        return [cell_outline(rows[0], rows[1], theme.accent)]
    rows += np.isin(gram.points, selection).nonzero()[0].tolist() if len(selection) <= 10 else []
    return [cell_outline(row, 0, theme.accent, 1, len(gram.points), 1.3) for row in rows]


@dataclass(frozen=True)
class KernelShade:
    """An overlay of k(x, ·) for one point, strongest where it is largest in view."""

    point: int

    def __call__(self, context: PlotContext) -> list[Shape]:
        document = context.solution.document
        if self.point >= len(document) or context.solution.refusal:
            return []
        with np.errstate(all="ignore"):
            values = context.sampled(lambda X: document.kernel(X, document.inputs[[self.point]])[:, 0])
            if values is None:
                return []
            shares = np.nan_to_num((values - values.min()) / np.ptp(values))
        pixels = np.empty((*values.shape, 4), np.uint8)
        pixels[..., :3] = channels(context.theme.heat)
        pixels[..., 3] = shares[::-1].clip(0, 1) * 150
        return [Picture(pixels, context.viewport.bounds, smooth=True)]
