"""Training, test and cross-validated error against one parameter: the picture of overfitting."""

import math
from collections.abc import Iterator

import numpy as np

from svmgui.document.document import Document
from svmgui.document.evaluation import EvaluationSettings, ScoredSet
from svmgui.scene.drawing.shapes import Axis, Figure, Label, Legend, Markers, Shape, Stroke, Ticks
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.settings import symbol_of, values_text
from svmgui.scene.views.evaluation.labels import (
    is_roomy,
    rate,
    scored_title,
    search_caption,
    short,
    thinned,
)
from svmgui.scene.views.evaluation.ranges import curve_range, fold_scaling
from svmgui.svm.analysis.grid_search import GridSearch, grid_search
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.model import Model
from svmgui.svm.parameters import PARAMETERS
from svmgui.svm.ranges import Range
from svmgui.svm.tasks.task import Task

_STEPS = 31  # hits every power of ten of a range that spans five or six
_MAX_POINTS = 2_000  # 186 fits then take seconds
_EDGE = 18  # pixels beyond the range, for the labels of its ends


def curve_search(
    document: Document, evaluation: EvaluationSettings, checkpoint: Checkpoint = never_cancel
) -> Iterator[GridSearch]:
    held = document.held_out
    test = (document.inputs[held], document.targets[held]) if held.any() else None
    steps = {curve_range(evaluation, document): _STEPS}
    return grid_search(
        document.model,
        document.problem,
        test,
        steps,
        evaluation.folds,
        _MAX_POINTS,
        checkpoint,
        fold_scaling(document),
    )


def curve_figure(
    search: GridSearch, model: Model, size: tuple[float, float], theme: Theme, with_test: bool
) -> Figure:
    """Across is the place in the range, from 0 to 1. The marker is at the model's value."""
    (span,), (grid,), task = search.ranges, search.grids, search.model.task
    places, now = np.array([span.place(value) for value in grid]), model.value(span.name)
    errors = {scored: search.table(scored) for scored in ScoredSet}
    if not with_test:
        errors[ScoredSet.TEST][:] = math.nan
    top = max(float(np.nan_to_num(each).max()) for each in errors.values()) or 0.1
    edge = _EDGE * theme.scale / max(size[0], 100)
    bounds = (-edge, 1 + edge, -0.05 * top, top * (1.04 + 22 * theme.scale / max(size[1], 60)))
    heights = error_ticks(Viewport(bounds, size[0], max(size[1], 220), theme.scale), task, 1)
    rules = np.array([[(bounds[0], height), (bounds[1], height)] for height, _ in heights])
    shapes: list[Shape] = [Stroke(rules, theme.wash(theme.ink, 0.1), 1)]
    legend: Legend = []
    looks = ((theme.muted, 1.8, 0), (theme.ink, 1.8, 5), (theme.heat, 2.6, 0))
    for (scored, values), (color, width, dash) in zip(errors.items(), looks, strict=True):
        if not np.isnan(values).all():
            points = np.column_stack((places, values))
            line, title = Stroke(unbroken(points), color, width, dash), scored_title(scored, search.folds)
            shapes += [
                line,
                Markers(points[np.isfinite(values)], "circle", 3 if len(grid) < 15 else 1.3, color),
            ]
            legend.append((line, f"{title} {rate(task, values[grid.index(now)])}" if now in grid else title))
    validated = np.column_stack((places, errors[ScoredSet.VALIDATED]))
    for place in validated[(search.table("undecided") > 0) & np.isfinite(validated[:, 1])]:
        shapes.append(Label(place, "*", theme.warning, offset=(0, -5)))
    if search.done == 1 and (best := search.best):
        shapes.append(Markers(validated[list(best)], "circle", 6, None, theme.good, 2))
    shapes += marker(min(max(span.place(now), -edge / 2), 1 + edge / 2), {span.name: now}, bounds[2:], theme)
    roomy = is_roomy(size, theme)
    across = Axis(symbol_of(span.name) if roomy else "", thinned(_ticks(span), size[0], theme))
    axes = (across, Axis(task.error_name if roomy else "", heights))
    return Figure(bounds, shapes, axes, legend, search_caption(search, "Gaps"))


def marker(place: float, value: dict[str, float], heights: tuple[float, float], theme: Theme) -> list[Shape]:
    """The model's value, as a line with a tab to drag it by."""
    ends = np.array([(place, height) for height in heights])
    tab = Label(ends[1], values_text(value), theme.paper, (0.5, 0), background=theme.accent, size=0.9)
    return [Stroke([ends], theme.accent, 1.8), tab]


def unbroken(points: Array) -> list[Array]:
    """The stretches of a curve between its gaps."""
    parts = np.split(points, np.isnan(points[:, 1]).nonzero()[0])
    return [line for part in parts if len(line := part[np.isfinite(part[:, 1])]) > 1]


def error_ticks(viewport: Viewport, task: Task, side: int) -> Ticks:
    """For an axis of errors, which is across (0) or up (1)."""
    ticks = [(value, text) for value, text in viewport.ticks(side) if value >= 0]
    return [(at, f"{100 * at:g}%") for at, _ in ticks if at < 1.001] if task.error_unit else ticks


def _ticks(span: Range) -> Ticks:
    values = span.values(12 if PARAMETERS[span.name].whole else 7)
    if PARAMETERS[span.name].logarithmic and span.high >= 100 * span.low:
        powers = range(math.ceil(math.log10(span.low)), math.floor(math.log10(span.high)) + 1)
        values = tuple(10.0**power for power in powers)
    return [(span.place(value), short(value)) for value in values]
