"""The map: cross-validated error over two parameters, or over the only one."""

from collections.abc import Iterator

import numpy as np

from svmgui.document.document import Document
from svmgui.document.evaluation import EvaluationSettings
from svmgui.scene.drawing.heat import cell_at, cell_outline, heat_cells
from svmgui.scene.drawing.shapes import Axis, Figure, Label, Legend, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.text.settings import symbol_of
from svmgui.scene.text.words import number, superscript
from svmgui.scene.views.evaluation.labels import (
    failure,
    folds_title,
    is_roomy,
    search_caption,
    short,
    thinned,
)
from svmgui.scene.views.evaluation.ranges import fold_scaling, map_ranges
from svmgui.svm.analysis.grid_search import GridSearch
from svmgui.svm.analysis.power_grid import power_of_two
from svmgui.svm.analysis.tuning import Tuning, tune
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.model import Model
from svmgui.svm.ranges import Range
from svmgui.svm.tasks.task import Task

_QUICK_WORK = 5 * 1_500**2  # five folds of 1,500 points
_NARROW_CELL = 34  # pixels; a narrower cell has room for one digit less
_MIN_SPREAD = 0.05  # of the errors: a smaller difference is chance, and must not take the whole scale


def map_search(
    document: Document, evaluation: EvaluationSettings, checkpoint: Checkpoint = never_cancel
) -> Iterator[Tuning]:
    ranges = map_ranges(evaluation, document)
    return tune(
        document.model, document.problem, ranges, evaluation.folds, checkpoint, fold_scaling(document)
    )


def is_long_search(document: Document, evaluation: EvaluationSettings) -> bool:
    """Whether it may take minutes. The work grows with the folds, and with the square of the points."""
    n = len(document.training_points)
    folds = n if evaluation.folds == "loo" else min(evaluation.folds, n)
    return folds * n**2 > _QUICK_WORK


def settings_at(search: GridSearch, place: Array) -> dict[str, float]:
    """Of the cell at this place; empty outside the map."""
    shape = _as_drawn(search.table("validated")).shape
    cell = cell_at(place, shape)
    return search.settings((shape[0] - 1 - cell[0], cell[1])[-len(search.grids) :]) if cell else {}


def map_figure(search: GridSearch, model: Model, size: tuple[float, float], theme: Theme) -> Figure:
    task = search.model.task
    errors, undecided = _as_drawn(search.table("validated")), _as_drawn(search.table("undecided"))
    rows, columns = errors.shape
    narrow = size[0] / columns < _NARROW_CELL * theme.scale

    def text(row: int, column: int) -> str:
        error = errors[row, column]
        digits = f"{100 * error:.{0 if narrow else 1}f}".replace("100.0", "100")
        digits = digits if task.error_unit else number(error, 2 if narrow else 3)
        return f"{digits}*" if undecided[row, column] else digits

    widest = max((len(text(*cell)) for cell in np.argwhere(np.isfinite(errors))), default=4)
    text_size = min(size[0] / columns / (8 * max(widest, 3) + 6), size[1] / rows / 17) / theme.scale
    shapes = heat_cells(_strengths(errors, task), theme, text, min(text_size, 1.15))
    for at, trial in enumerate(search.trials):
        if failure(trial.status):
            shapes.append(Label((at % columns + 0.5, at // columns - rows + 0.5), "–", theme.muted))
    legend: Legend = []
    cramped = size[1] / rows < 22 * theme.scale

    def frame(cell: tuple[int, ...], title: str, color: str, inset: float, dash: float = 0) -> list[Shape]:
        """Inside its cell, on a band of paper, so that it shows on any colour."""
        if cramped:
            inset -= 1
        across, up = inset * theme.scale * columns / size[0], inset * theme.scale * rows / size[1]
        row = rows - 1 - (cell[0] if len(cell) == 2 else 0)
        band = cell_outline(
            row + up, cell[-1] + across, theme.paper, 1 - 2 * up, 1 - 2 * across, 2 if cramped else 3.6
        )
        legend.append((line := Stroke(band.lines, color, 2, dash), title))
        return [band, line]

    frames = frame(best, "best", theme.good, 1.5) if (best := search.best) and search.done == 1 else []
    now = [
        _nearest(span, grid, model.value(span.name))
        for span, grid in zip(search.ranges, search.grids, strict=True)
    ]
    if min(now) >= 0:
        cell = tuple(now[::-1])
        exact = all(model.value(name) == value for name, value in search.settings(cell).items())
        title = "your model" if exact else "near yours"
        frames += frame(cell, title, theme.accent, 3.6 if frames and cell == best else 1.5, 0 if exact else 4)
    unit = f", {task.error_unit}" if task.error_unit else ""
    legend.insert(0, (Stroke([], theme.heat, 4), f"{folds_title(search.folds)} {task.error_name}{unit}"))
    texts = [shape for shape in shapes if isinstance(shape, Label)]
    shapes = [*(shape for shape in shapes if shape not in texts), *frames, *texts]
    return Figure(
        (0, columns, -rows, 0),
        shapes,
        _axes(search, size, theme),
        legend,
        search_caption(search, "Dashes"),
    )


def _as_drawn(table: Array) -> Array:
    """The second parameter rises up the page."""
    return np.atleast_2d(table)[::-1]


def _strengths(errors: Array, task: Task) -> Array:
    """The root spreads the errors near the best, and still tells the worst ones apart."""
    if np.isnan(errors).all():
        return errors
    least, largest = np.nanmin(errors), np.nanmax(errors)
    spread = max(largest - least, _MIN_SPREAD * (1 if task.error_unit else largest)) or 1.0
    return 0.92 - 0.9 * np.sqrt((errors - least) / spread)


def _nearest(span: Range, grid: tuple[float, ...], value: float) -> int:
    """−1 if the value is off the map."""
    distances = np.abs(np.array([span.place(each) for each in grid]) - span.place(value))
    return int(distances.argmin()) if distances.min() <= 0.6 / (len(grid) - 1) else -1


def _tick_texts(grid: tuple[float, ...]) -> list[str]:
    exponents = [exponent for value in grid if (exponent := power_of_two(value)) is not None]
    if len(exponents) == len(grid) > 2:
        return [f"2{superscript(exponent)}" for exponent in exponents]
    return list(map(short, grid))


def _axes(search: GridSearch, size: tuple[float, float], theme: Theme) -> tuple[Axis, Axis]:
    (across, *up), titles = search.grids, [symbol_of(span.name) for span in search.ranges]
    ticks = [(at + 0.5, text) for at, text in enumerate(_tick_texts(across))]
    if not (roomy := is_roomy(size, theme)):
        at = min(range(len(ticks)), key=lambda at: len(ticks[at][1]))  # the shortest has room for the name
        ticks[at] = (at + 0.5, f"{titles[0]}={ticks[at][1]}")
    side = [(at + 0.5 - len(grid), text) for grid in up for at, text in enumerate(_tick_texts(grid))]
    return Axis(titles[0] if roomy else "", thinned(ticks, size[0], theme)), Axis("".join(titles[1:]), side)
