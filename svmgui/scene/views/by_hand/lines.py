"""Your line in words, and the perceptron's lines on the plane."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmgui.document.document import MAX_COORDINATE, Document, Point
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.scene.drawing.shapes import Markers, Shape, Stroke
from svmgui.scene.drawing.theme import translucent
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.words import number, signed_sum, subscript, tidy
from svmgui.scene.views.plane.contours import segment
from svmgui.scene.views.plane.plot_context import PlotContext
from svmgui.svm.analysis.geometry import LineScore, affine, passes_through, score_typed
from svmgui.svm.arrays import Array
from svmgui.svm.methods.method import Task
from svmgui.svm.solver.certificate import misclassified

MEASURES = {
    "Functional margin": "The least y·f(x). It grows with the length of w",
    "Geometric margin": "The least y·f(x)/‖w‖: the distance to the nearest point",
    "Errors": "Points on the wrong side, or on the line",
    "Objective": "½‖w‖², and under a soft margin the price of slack",
}


def your_score(solution: Solution) -> LineScore | None:
    """A line in the plane has handles. With another number of features it can only be typed."""
    document, typed = solution.document, solution.document.typed_line
    if not solution.keys or document.task is not Task.CLASSES:
        return None
    if solution.is_two_sided_plane:
        return solution.line_score
    if typed is None or len(typed) != len(document.input_columns) + 1 or not any(typed[:-1]):
        return None
    prices = solution.fit.upper if solution.fit.solved else document.settings.effective_C
    return score_typed(*solution.training, np.array(typed), prices)


def handles_of(line: Array, document: Document, viewport: Viewport) -> tuple[Point, Point]:
    """Two places on a typed line: those that it has, or two in view if it passes there."""
    if document.line and passes_through(line, np.array(document.line)):
        return document.line
    w, middle = line[:2], viewport.middle
    normal = w / math.hypot(*w)
    foot = middle - normal * affine(line, middle) / math.hypot(*w)
    along = np.array([-normal[1], normal[0]]) * max(
        np.ptp(viewport.corners, axis=0).min(), 1e-6 * np.abs(foot).max()
    )
    tail, tip = next(iter(segment(viewport.bounds, line)), (foot - along, foot + along))
    ends = np.array([0.7 * tail + 0.3 * tip, 0.3 * tail + 0.7 * tip])
    ends -= np.outer(affine(line, ends), normal) / math.hypot(*w)
    if not (np.abs(ends).max() <= MAX_COORDINATE and (ends[0] != ends[1]).any()):
        raise UserError("That line is too far away")
    first, second = map(tuple, ends.tolist())
    return first, second


def equation(line: Array) -> str:
    names = ["x"] if len(line) == 2 else [f"x{subscript(at)}" for at in range(1, len(line))]
    return f"{signed_sum(zip(line.tolist(), [*names, ''], strict=True))} = 0"


def your_measures(score: LineScore | None) -> list[float]:
    """In the order of `MEASURES`."""
    if score is None:
        return [math.nan] * len(MEASURES)
    return [score.functional, score.geometric, len(score.wrong), score.written_objective]


def best_measures(solution: Solution) -> list[float]:
    fit = solution.fit
    if not (fit.solved and solution.document.settings.linear):
        return [math.nan] * len(MEASURES)
    functional = tidy(float((fit.y * fit.values)[fit.weights > 0].min()))
    geometric = functional * fit.margin if fit.margin < math.inf else math.nan
    return [functional, geometric, int(misclassified(fit.y, fit.values).sum()), fit.primal]


def verdict_on(score: LineScore | None, solution: Solution, revealed: bool) -> str:
    fit, hard = solution.fit, solution.document.settings.is_hard
    if score is None:
        return (
            "Draw or type the line that you think is best."
            if solution.is_two_sided_plane
            else "Type w and b."
        )
    if hard and score.geometric <= 0:
        return "A line with errors has no street."
    if hard and math.isinf(score.written_objective):
        return "A hard margin needs a functional margin of at least 1: lengthen w."
    if not revealed:
        return "Reveal the solution to compare."
    if not (fit.solved and solution.document.settings.linear):
        return (
            "Only the linear kernel has an optimal line."
            if fit.solved
            else "There is no optimum to compare with."
        )
    if hard:
        return f"Your street is {score.margin / fit.margin:.1%} as wide as the widest."
    verdict = f"Your objective is {score.written_objective / fit.primal - 1 + 1e-12:.1%} above the lowest."
    if score.written_objective > score.objective * (1 + 1e-4):
        verdict += f" The best length of w would bring it to {number(score.objective)}."
    return verdict


def typed_line_shapes(context: PlotContext) -> list[Shape]:
    """An overlay for a line without handles, where the picture can show it."""
    score = None if context.solution.is_two_sided_plane else your_score(context.solution)
    lines = context.level_lines(partial(affine, score.line)) if score else []
    context.labeller.along(lines, "your line", context.theme.own, (0.3, 0.15))
    return [Stroke(lines, context.theme.own, 2.4)]


@dataclass(frozen=True, eq=False)
class PerceptronOverlay:
    finished: tuple[Array, ...] = ()  # the last line of each run
    running: Array | None = None
    mistake: int | None = None  # the point that moved the running line

    def __call__(self, context: PlotContext) -> list[Shape]:
        if not context.is_input_plane:
            return []
        bounds, color = context.viewport.bounds, context.theme.rival
        finished = [part for line in self.finished for part in segment(bounds, line)]
        running = [] if self.running is None else segment(bounds, self.running)
        newest = running or finished[-1:]
        context.labeller.along(newest, "perceptron", color, (0.2, 0.85))
        shapes: list[Shape] = [Stroke(finished, translucent(color, 0.5), 1), Stroke(newest, color, 2.6)]
        if self.mistake is not None and self.mistake < len(context.places):
            shapes.append(Markers(context.places[[self.mistake]], "circle", 14, None, color, 2.4))
        return shapes
