"""Where the errors are: the confusion matrix, the ROC curve, and residuals."""

import numpy as np

from svmgui.scene.drawing.heat import heat_cells
from svmgui.scene.drawing.marks import class_markers, marker_radius
from svmgui.scene.drawing.shapes import Axis, Figure, Fill, Grid, Label, Markers, Shape, Stroke
from svmgui.scene.drawing.theme import Theme
from svmgui.scene.drawing.viewport import Viewport, corners_of
from svmgui.scene.text.words import counted, number, shortened
from svmgui.scene.views.evaluation.assessment import Assessment
from svmgui.scene.views.evaluation.labels import is_roomy
from svmgui.scene.views.space.subject import whose
from svmgui.scene.views.view import Size
from svmgui.svm.analysis.scoring import confusion
from svmgui.svm.analysis.validation import Validation
from svmgui.svm.arrays import Array

_LETTER = 7.0  # pixels across, at a text size of 0.9
_LARGEST_CELL, _SNAP = 170, 4  # pixels
_TITLED_AXIS = 105  # pixels of length, below which the title of a ROC curve's axis is abbreviated
_MAX_STEPS = 4_000  # of a ROC curve: more lie within one pixel


def confusion_figure(assessment: Assessment, threshold: float, size: Size, theme: Theme) -> Figure:
    """Rows are the true classes, laid out as `heat_cells` does."""
    names = assessment.solution.document.classes
    k, (width, height) = len(names), np.divide(size, theme.scale)
    counts = confusion(assessment.scores.target, assessment.predictions(threshold), k)
    longest = max(len(shortened(name)) for name in names)
    letters = min(longest, int((width - 28 - min(36 * k, width / 2)) / _LETTER))
    side, head = max(24 + _LETTER * letters, 36), 36
    across = max(min((width - side - 4) / k, _LARGEST_CELL), 1)
    down = max(min((height - head - 4) / k, across), 1)
    across = min(across, max(1.5 * down, _LETTER * longest + 8, 40))  # about square, if the names allow
    left, top = (width + side - k * across) / 2 / across, (height + head - k * down) / 2 / down
    shares = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    strengths = np.where(np.eye(k), 0.8 * shares, -0.8 * np.maximum(shares, 0.2 * (counts > 0)))
    text_size = min(across / (8 * len(f"{counts.max():,}") + 4), down / 15, 1 + min(across, down) / 200)

    def text(row: int, column: int) -> str:
        return f"{counts[row, column]:,}" if counts[row, column] or k < 5 else ""

    shapes = heat_cells(strengths, theme, text, text_size)
    rules = [[(at, 0), (at, -k)] for at in range(k + 1)] + [[(0, -at), (k, -at)] for at in range(k + 1)]
    shapes.append(Stroke(np.array(rules, float), theme.wash(theme.ink, 0.2), 1))
    name_size, radius = min(0.9, down / 14), min(4.5, down / 2.4, across / 2.4)
    named = bool(across > _LETTER * longest + 2)  # else a column has only its class's marker
    for label, name in enumerate(names):
        row, column = (-10 / across, -label - 0.5), (label + 0.5, 10 / down)
        shapes.append(
            Label(row, shortened(name, max(letters, 2)), theme.ink, (1, 0.5), (-6, 0), size=name_size)
        )
        shapes.append(class_markers(np.array([row] if named else [row, column]), label, radius, theme))
        if named:
            shapes.append(Label(column, shortened(name), theme.ink, size=0.9))
    shapes.append(Label((k / 2, 27 / down), "predicted", theme.muted, size=0.9))
    shapes.append(Label((-4 / across, 10 / down), "true", theme.muted, (1, 0.5), size=0.9))
    caption = ""
    if threshold and len(assessment.solution.keys) == 1:
        caption = (
            f"With the threshold at {number(threshold, 3)}, {counts.sum() - counts.trace():,} are wrong."
        )
    return Figure((-left, width / across - left, top - height / down, top), shapes, caption=caption)


def roc_figure(assessment: Assessment, threshold: float, size: Size, theme: Theme) -> Figure:
    """Of the machine in focus. The assessment must have a `roc`."""
    roc, solution, roomy = assessment.roc, assessment.solution, is_roomy(size, theme)
    assert roc
    shown = assessment.mean_roc or roc
    curve = _thinned(shown.rates)
    false, true = handle = assessment.rates(threshold)
    area = f"area {shown.area:.4f}".removesuffix(".0000")
    shapes: list[Shape] = [
        Fill([np.vstack((curve, (1, 0)))], theme.wash(theme.heat, 0.12)),
        Stroke([np.array([(0.0, 0.0), (1, 1)])], theme.wash(theme.ink, 0.3), 1, 4),
        *([Stroke([_thinned(roc.rates)], theme.own, 1, 2)] if assessment.mean_roc else []),
        Stroke([curve], theme.heat, 2.2),
        Label((1, 0), area, theme.ink, (1, 1), (-2, -2), size=1.1 if roomy else 1),
        Markers(assessment.rates(0)[None], "circle", 3.5, theme.paper, theme.ink, 1.3),
        Markers(handle[None], "circle", 6, theme.own, theme.paper, 1.5),
    ]
    if size[1] > _TITLED_AXIS * theme.scale:
        shapes.append(Label(handle, f"f > {number(threshold, 3)}", theme.own, (0, 0), (7, 5)))
    ticks = [
        (at, f"{at:.0%}")
        for at in np.linspace(0, 1, 5 if roomy and size[0] > 260 * theme.scale else 3).tolist()
    ]
    titles = (
        "false positive rate" if size[0] > 1.5 * _TITLED_AXIS * theme.scale else "FP rate",
        "true positive rate" if size[1] > _TITLED_AXIS * theme.scale else "TP rate",
    )
    pad = 9 * theme.scale / np.maximum(np.subtract(size, 30), 40)
    positive = shortened(solution.document.classes[solution.sides[0]])
    caption = whose(solution)
    caption += f"f > {number(threshold, 3)} finds {true:.1%} of {positive}, with {false:.1%} false alarms."
    if mean := assessment.mean_roc:
        caption += f" The curve is the mean of {counted(mean.folds, 'fold')}; the dotted one pools them."
    elif isinstance(assessment.scores, Validation):
        caption += " No fold has both classes, so the curve pools all folds, which can lower it."
    bounds = (-1.5 * pad[0], 1 + 2.8 * pad[0], -pad[1], 1 + pad[1])
    return Figure(bounds, shapes, (Axis(titles[0], ticks), Axis(titles[1], ticks)), caption=caption)


def _thinned(rates: Array) -> Array:
    return np.vstack((rates[:: 1 + len(rates) // _MAX_STEPS], (1, 1)))


def threshold_near(assessment: Assessment, place: Array, viewport: Viewport) -> float:
    """Of the nearest corner of the ROC curve; or 0, if the place is near the model's own rates."""
    roc = assessment.roc
    assert roc
    if viewport.nearest(assessment.rates(0)[None], place, _SNAP) is not None:
        return 0.0
    return threshold_at(assessment, int(viewport.distances(roc.rates, place).argmin()))


def threshold_at(assessment: Assessment, corner: int) -> float:
    roc = assessment.roc
    assert roc
    corner = min(max(corner, 0), len(roc.rates) - 1)
    return (
        0.0
        if np.allclose(roc.rates[corner], assessment.rates(0), 0, 1e-12)
        else float(roc.thresholds[corner])
    )


def residuals_figure(assessment: Assessment, size: Size, theme: Theme) -> Figure:
    """y − f against f, with the tube; or f in rising order, if there is no y to predict."""
    scores, solution, values = assessment.scores, assessment.solution, assessment.values
    if solution.document.target_column is not None:
        places, titles = np.column_stack((values, scores.target - values)), ("predicted f", "residual y − f")
        tube, outside = solution.fit.epsilon or 0.0, "the tube"
    else:
        places, titles = np.column_stack((values.argsort().argsort() + 1, values)), ("rank", "f")
        tube, outside = 0.0, "the region f ≥ 0"
    known = np.nan_to_num(places, posinf=0, neginf=0)
    low, high = known.min(axis=0), known.max(axis=0)
    low[1], high[1] = min(low[1], -tube), max(high[1], tube)
    room = 0.07 * np.where(high > low, high - low, 1) + 1e-9 * np.abs(high)
    (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
    bounds = (left, right, bottom, top)
    radius = 0.8 * marker_radius(len(places), Viewport(bounds, *size, theme.scale))
    shapes: list[Shape] = [
        Fill([corners_of((left, right, -tube, tube))], theme.wash(theme.ink, 0.09)),
        Grid(),
        Stroke([np.array([(left, 0), (right, 0)])], theme.ink, 1.4),
        Markers(places[~scores.wrong], "circle", radius, theme.muted),
        Markers(places[scores.wrong], "circle", radius, theme.warning),
    ]
    everywhere = np.full((len(solution.document), 2), np.nan)
    everywhere[assessment.points] = places
    caption = f"{scores.errors:,} of {counted(len(scores), 'point')} outside {outside}."
    axes = Axis(titles[0]), Axis(titles[1])
    return Figure(bounds, shapes, axes, caption=caption, places=everywhere)
