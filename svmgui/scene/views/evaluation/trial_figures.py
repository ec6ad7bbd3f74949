"""The figures of trials: a histogram of their test errors, and the learning curve."""

import math
from collections.abc import Sequence

import numpy as np

from svmgui.document.trials import Trials
from svmgui.scene.drawing.shapes import Axis, Figure, Fill, Legend, Markers, Shape, Stroke, Ticks
from svmgui.scene.drawing.theme import Theme, translucent
from svmgui.scene.drawing.viewport import Viewport, corners_of
from svmgui.scene.text.results import bayes_error_text
from svmgui.scene.views.evaluation.curve import error_ticks, unbroken
from svmgui.scene.views.evaluation.labels import is_roomy, rate, thinned
from svmgui.scene.views.evaluation.trial_words import learner_name, trial_sentences
from svmgui.scene.views.view import Size
from svmgui.svm.arrays import Array

_BINS = 40  # about the most


def histogram_figure(trials: Trials, size: Size, theme: Theme) -> Figure:
    """The SVM's test errors as bars, the other learner's as an outline, and a line at each mean."""
    caption, task = " ".join(trial_sentences(trials)), trials.samples.document.task
    if not trials.certified:
        return Figure((0, 1, 0, 1), caption=caption)
    ours, theirs = (
        trials.values("test_error"),
        trials.values("against_error") if trials.against else np.zeros(0),
    )
    bayes = [] if trials.bayes_error is None else [trials.bayes_error]
    edges = _bin_edges(np.concatenate((ours, theirs, bayes)))
    counts, other_counts = np.histogram(ours, edges)[0], np.histogram(theirs, edges)[0]
    top, width = 1.06 * max(counts.max(), other_counts.max()), edges[1] - edges[0]
    bounds = (edges[0] - width, edges[-1] + width, 0.0, top)
    viewport = Viewport(bounds, size[0], max(size[1], 220), theme.scale)
    heights = [(at, text) for at, text in viewport.ticks(1) if at == round(at)]
    bars = [
        corners_of((left + 0.04 * width, left + 0.96 * width, 0, count))
        for left, count in zip(edges, counts, strict=False)
        if count
    ]
    shapes: list[Shape] = [_rules(heights, bounds, theme), Fill(bars, theme.wash(theme.heat, 0.45))]
    marks = [(f"SVM mean {rate(task, ours.mean())}", ours.mean(), theme.heat, 0.0)]
    if trials.against:
        outline = np.column_stack((edges.repeat(2), np.pad(other_counts.repeat(2), 1)))
        shapes.append(Stroke([outline], theme.rival, 1.4))
        marks.append((f"{learner_name(trials)} {rate(task, theirs.mean())}", theirs.mean(), theme.rival, 6))
    marks += [(f"Bayes {bayes_error_text(task, error)}", error, theme.good, 2.5) for error in bayes]
    legend: Legend = []
    for title, error, color, dash in marks:
        shapes.append(line := Stroke([np.array([(error, 0), (error, top)])], color, 2.2, dash))
        legend.append((line, title))
    across = Axis(f"test {task.error_name}", thinned(error_ticks(viewport, task, 0), size[0], theme))
    return Figure(bounds, shapes, (across, Axis("trials", heights)), legend, caption)


def _bin_edges(errors: Array) -> Array:
    """Bins of a round width. An error that is on an edge belongs to the bin that starts there."""
    least = (np.ptp(errors) or errors.max() or 0.1) / _BINS
    power = 10.0 ** math.floor(math.log10(least))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= least)
    first, last = np.floor(np.array([errors.min(), errors.max()]) / width + 1e-6)
    return (np.arange(first, last + 2) - 1e-6) * width


def learning_curve_figure(trials: Trials, size: Size, theme: Theme) -> Figure:
    """Mean errors against the logarithm of the number of points, with the middle half of the test errors."""
    caption, task = " ".join(trial_sentences(trials)), trials.samples.document.task
    if not trials.certified:
        return Figure((0, 1, 0, 1), caption=caption)
    places, groups = np.log(trials.sizes), list(trials.by_size.values())
    looks = [("training", "error", theme.muted, 1.8, 0), ("test", "test_error", theme.heat, 2.6, 0)]
    if trials.against:
        looks.append((f"{learner_name(trials)} test", "against_error", theme.rival, 1.8, 6))
    means = np.array([[group.mean(name) for group in groups] for _, name, *_ in looks])
    known = np.isfinite(means[0])
    low, high = np.array(
        [np.quantile(group.values("test_error"), (0.25, 0.75)) for group in groups if group.certified]
    ).T
    top = max(float(np.nanmax(means)), high.max(), trials.bayes_error or 0) or 0.1
    edge = 0.06 * (np.ptp(places) or 1)
    bounds = (places[0] - edge, places[-1] + edge, -0.04 * top, 1.06 * top)
    heights = error_ticks(Viewport(bounds, size[0], max(size[1], 220), theme.scale), task, 1)
    band = np.column_stack((np.append(places[known], places[known][::-1]), np.append(low, high[::-1])))
    shapes: list[Shape] = [_rules(heights, bounds, theme), Fill([band], translucent(theme.heat, 0.14))]
    legend: Legend = []
    for (title, _, color, width, dash), values in zip(looks, means, strict=True):
        points = np.column_stack((places, values))
        line = Stroke(unbroken(points), color, width, dash)
        shapes += [line, Markers(points[known], "circle", 3, color)]
        legend.append((line, title))
    if (bayes := trials.bayes_error) is not None:
        shapes.append(
            line := Stroke([np.array([(bounds[0], bayes), (bounds[1], bayes)])], theme.good, 2.2, 2.5)
        )
        legend.append((line, f"Bayes {bayes_error_text(task, bayes)}"))
    ticks = thinned([(math.log(count), f"{count:,}") for count in trials.sizes], size[0], theme)
    axes = Axis("training points", ticks), Axis(task.error_name if is_roomy(size, theme) else "", heights)
    return Figure(
        bounds, shapes, axes, legend, f"{caption} The band holds the middle half of the test errors."
    )


def _rules(heights: Ticks, bounds: Sequence[float], theme: Theme) -> Stroke:
    lines = [np.array([(bounds[0], height), (bounds[1], height)]) for height, _ in heights]
    return Stroke(lines, theme.wash(theme.ink, 0.1), 1)
