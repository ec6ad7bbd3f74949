"""The layer that draws the Bayes boundary of a ready-made shape, and gives its error."""

from functools import lru_cache

import numpy as np

from svmgui.document.datasets import bayes_of
from svmgui.document.distributions import Bayes
from svmgui.document.origin import known_origin
from svmgui.document.screen import Bounds
from svmgui.scene.drawing.shapes import Shape, Stroke
from svmgui.scene.text.results import bayes_error_text
from svmgui.scene.views.plane.levels import Outcomes
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.scene.views.plane.projection import Section
from svmgui.svm.arrays import Array

_NODES = 130  # along each side of the grid on which the classes' scores are compared
_CURVE_NODES = 1500


def bayes_boundary(context: PlotContext) -> list[Shape]:
    document, projection, theme = context.solution.document, context.projection, context.theme
    origin = known_origin(document)
    if origin is None or (bayes := bayes_of(origin.recipe)) is None:
        context.legend.append((Stroke([], theme.paper), "no Bayes boundary: the distribution is not known"))
        return []
    is_curve = document.target_column is not None
    error = bayes_error_text(document.task, bayes.error)
    words = f"Bayes error {error}{' before your edits' if origin.edited else ''}"
    if not isinstance(projection, Section) or projection.is_line or projection.plane.offset is not None:
        context.legend.append((Stroke([], theme.paper), f"{words} with both columns; not drawn here"))
        return []
    order = list(projection.plane.columns)  # (0, 1) or (1, 0), so it is its own inverse
    offset, divisor = ((0, 0), (1, 1)) if document.scaling is None else document.scaling
    corners = np.reshape(context.viewport.bounds, (2, 2)).T[:, order] * divisor + offset
    raw_lines = _lines(bayes, tuple(corners.T.ravel().tolist()), is_curve)
    lines = [((line - offset) / divisor)[:, order] for line in raw_lines]
    context.labeller.along(lines, "Bayes", theme.good, (0.75, 0.85))
    context.legend.append((Stroke([], theme.good, 2.6, dash=7), words))
    return [Stroke(lines, theme.good, 2.6, dash=7)]


@lru_cache(maxsize=4)
def _lines(bayes: Bayes, bounds: Bounds, is_curve: bool) -> list[Array]:
    """In raw units. They are kept, since they stay the same while points or sliders are dragged."""
    if is_curve:
        xs = np.linspace(*bounds[:2], _CURVE_NODES)[:, None]
        return [np.column_stack((xs, bayes.scores(xs)))]
    nodes = np.stack(np.meshgrid(np.linspace(*bounds[:2], _NODES), np.linspace(*bounds[2:], _NODES)), axis=2)
    with np.errstate(all="ignore"):
        scores = bayes.scores(nodes.reshape(-1, 2)).reshape(_NODES, _NODES, -1)
        blank = ~np.isfinite(scores.sum(axis=2))
        regions = Outcomes(bounds, scores, lambda each: each.argmax(axis=1), blank).regions
        traced = [(label, line) for label, region in regions.items() for line in region.lines(0.0)]
        return [part for label, line in traced for part in _facing_later_classes(bayes, label, line)]


def _facing_later_classes(bayes: Bayes, label: int, outline: Array) -> list[Array]:
    """Parts of a class's outline. A border that was drawn from both its sides would lose its dashes."""
    scores = bayes.scores((outline[:-1] + outline[1:]) / 2)
    scores[:, label] = -np.inf
    ends = np.diff(scores.argmax(axis=1) > label, prepend=False, append=False).nonzero()[0]
    return [outline[start : end + 1] for start, end in ends.reshape(-1, 2)]
