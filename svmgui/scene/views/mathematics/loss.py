"""The points on their loss curves, and the linear classifiers of two other losses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.scene.drawing.marks import marker_radius, markers_of
from svmgui.scene.drawing.shapes import Axis, Cloud, Figure, Grid, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.fractions import written_vector
from svmgui.scene.text.results import certificate_text, sentence
from svmgui.scene.text.words import counted, number, tidy
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.scene.views.space.subject import whose
from svmgui.svm.analysis.geometry import affine
from svmgui.svm.arrays import Array, evenly
from svmgui.svm.learners.losses import HINGE, LOGISTIC, SQUARED_HINGE, ZERO_ONE, Loss
from svmgui.svm.learners.smooth import linear_classifier
from svmgui.svm.methods.result import Status

RIVALS = {LOGISTIC: "logistic regression", SQUARED_HINGE: "squared hinge"}
_DASHES = {LOGISTIC: 9, SQUARED_HINGE: 4}  # neither is solid, as the first pin is in the same colour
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
        color = theme.rival if loss in RIVALS else theme.muted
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


def has_rivals(solution: Solution) -> bool:
    return bool(solution.document.class_names and solution.document.input_columns and solution.keys)


def rival_C(solution: Solution) -> float:
    """The machine's C. A hard margin has none, so there it is the soft margin's."""
    return solution.fit.C if np.isfinite(solution.fit.C) else solution.document.settings.C


@lru_cache(maxsize=4)
def rival_line(solution: Solution, loss: Loss) -> Array:
    """(m + 1,): w and b with this loss, on the machine's points."""
    return linear_classifier(loss, *solution.training, rival_C(solution) * solution.fit.weights)


def rival_text(solution: Solution, loss: Loss) -> str:
    title = f"{loss.title.capitalize()}, C = {number(rival_C(solution))}"
    try:
        line = rival_line(solution, loss)
    except UserError as failure:
        return sentence(failure)
    w, b = line[:-1], number(tidy(line[-1]))
    return f"{title}: w = {written_vector(w * (np.abs(w) > 1e-12 * np.abs(w).max()), 3, None)}, b = {b}"


@dataclass(frozen=True)
class RivalOverlay:
    """The boundaries of the linear classifiers with these losses, drawn over the plane."""

    losses: tuple[Loss, ...]

    def __call__(self, context: PlotContext) -> list[Shape]:
        if not (context.revealed and has_rivals(context.solution)):
            return []
        return [self._boundary(context, loss, (0.2 + 0.5 * at, 0.8)) for at, loss in enumerate(self.losses)]

    def _boundary(self, context: PlotContext, loss: Loss, near: tuple[float, float]) -> Stroke:
        try:  # it is fitted only if the picture can show it
            lines = context.level_lines(lambda X: affine(rival_line(context.solution, loss), X))
        except UserError:  # the Loss page says why
            lines = []
        context.labeller.along(lines, RIVALS[loss], context.theme.rival, near)
        return Stroke(lines, context.theme.rival, 2.2, _DASHES[loss])
