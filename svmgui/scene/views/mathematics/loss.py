"""The points on their loss curves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.marks import marker_radius, markers_of
from svmgui.scene.drawing.shapes import Axis, Cloud, Figure, Grid, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.results import certificate_text
from svmgui.scene.text.words import counted, number
from svmgui.scene.views.evaluation.learners import dash_of
from svmgui.scene.views.space.subject import whose
from svmgui.svm.arrays import Array, evenly
from svmgui.svm.learners.losses import HINGE, LOGISTIC, SQUARED_HINGE, ZERO_ONE, Loss
from svmgui.svm.learners.registry import LEARNERS
from svmgui.svm.learners.smooth import SmoothLearner
from svmgui.svm.methods.result import Status

# The learners that differ from the SVM only in their loss.
LOSS_LEARNERS = [each for each in LEARNERS.values() if isinstance(each, SmoothLearner)]
_DASHES = {each.loss: dash_of(each) for each in LOSS_LEARNERS}
_REACH = 6.0  # of y·f: farther points would squeeze the bend, where the losses differ
_MAX_MARKED = 2_000


@dataclass(frozen=True)
class _Chart:
    across: Array  # (members,)
    title: str
    losses: Sequence[Loss]  # the first is the machine's own
    span: tuple[float, float]
    bends: tuple[float, ...]


def _chart_of(solution: Solution) -> _Chart:
    curve = solution.fit.method.loss_curve(solution.fit)
    across, losses = curve.arguments, [Loss(curve.title, curve.value)]
    if curve.of_margin:
        losses += [loss for loss in (HINGE, SQUARED_HINGE, LOGISTIC, ZERO_ONE) if loss.title != curve.title]
        span = max(min(across.min() - 0.4, -1.5), -_REACH), min(max(across.max() + 0.4, 2.5), _REACH)
    else:
        reach = max(1.15 * float(np.abs(across).max()), 2 * max(curve.bends)) or 1.0
        span = -reach, reach
    return _Chart(across, curve.axis, losses, span, curve.bends)


def loss_figure(solution: Solution, size: tuple[float, float], theme: Theme) -> Figure:
    """Of a solved machine."""
    chart, document, members = _chart_of(solution), solution.document, solution.members
    (left, right), own = chart.span, chart.losses[0]
    inside = (chart.across >= left) & (chart.across <= right)
    highest = [loss.value(chart.across[inside]).max(initial=0) for loss in chart.losses]
    top = 1.12 * max(own.value(np.array(chart.span)).max(), *highest)
    viewport = Viewport((left, right, -0.07 * top, top), *size, theme.scale)
    places = np.full((len(document), 2), np.nan)
    places[members[inside]] = np.column_stack((chart.across, own.value(chart.across)))[inside]
    marked = members[inside][evenly(int(inside.sum()), _MAX_MARKED)]
    radius = min(marker_radius(len(marked), viewport), 5.0)
    cloud = Cloud(places[marked], document.strata[marked], np.zeros(len(marked), bool), radius)
    xs = np.union1d(np.linspace(left, right, 200), np.add.outer(chart.bends, (0, 2e-9)))  # 0–1 jumps
    curves: list[Shape] = [Grid()]
    dots: list[Cloud] = []
    legend = []
    for loss in chart.losses:
        color = theme.rival if loss in _DASHES else theme.muted
        if loss is own:
            color = theme.ink
        curve = np.column_stack((xs, np.minimum(loss.value(xs), 2 * top)))
        stroke = Stroke([curve], color, 2.4 if loss is own else 1.5, _DASHES.get(loss, 0))
        on_curve = np.column_stack((cloud.places[:, 0], loss.value(cloud.places[:, 0])))
        curves.append(stroke)
        dots = [replace(cloud, places=on_curve, radius=radius if loss is own else 0.65 * radius), *dots]
        legend.append((stroke, loss.title))
    # A point on a margin has no loss, however the last digits of its f fell.
    bent = chart.across.copy()
    for bend in chart.bends:
        bent[np.abs(chart.across - bend) <= solution.fit.tolerance] = bend
    totals = (
        f"{loss.title}\xa0=\xa0{number(float(solution.fit.weights @ loss.value(bent)))}"
        for loss in chart.losses
    )
    caption = f"{whose(solution)}Total loss: {', '.join(totals)}."
    if beyond := len(members) - int(inside.sum()):
        caption += f" Past the edges: {counted(beyond, 'point')}."
    if solution.status is not Status.OPTIMAL:
        caption = f"{certificate_text(solution)}. {caption}"
    axes = Axis(chart.title), Axis("loss")
    shapes = [*curves, *(marks for each in dots for marks in markers_of(each, theme))]
    return Figure(viewport.bounds, shapes, axes, legend, caption, places)
