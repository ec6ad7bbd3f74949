"""The view of your line: its measures against the optimum's."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from svmgui.document.document import MAX_COORDINATE, Document, Point
from svmgui.document.screen import Screen
from svmgui.document.solution import Solution
from svmgui.errors import UserError
from svmgui.scene.drawing.shapes import Shape, Stroke
from svmgui.scene.drawing.viewport import Viewport
from svmgui.scene.text.features import feature_symbols
from svmgui.scene.text.words import number, signed_sum, tidy
from svmgui.scene.views.mathematics import markup
from svmgui.scene.views.panels import Panel
from svmgui.scene.views.plane.contours import segment
from svmgui.scene.views.plane.plot_context import Overlay, PlotContext
from svmgui.scene.views.view import Content, Scene, SolutionUse, View
from svmgui.svm.analysis.geometry import LineScore, affine, passes_through
from svmgui.svm.arrays import Array
from svmgui.svm.solver.certificate import misclassified

MAX_FEATURES = 8  # nobody types a longer w
MEASURES = {
    "Functional margin": "The least y·f(x). It grows with the length of w",
    "Geometric margin": "The least y·f(x)/‖w‖: the distance to the nearest point",
    "Errors": "Points on the wrong side, or on the line",
    "Objective": "½‖w‖², and under a soft margin the cost of slack",
}


def your_score(solution: Solution) -> LineScore | None:
    """A line in the plane has handles. With another number of features it can only be typed."""
    document, typed = solution.document, solution.document.typed_line
    if not solution.keys or not document.class_names:
        return None
    if solution.is_two_sided_plane:
        return solution.line_score
    if typed is None or len(typed) != len(document.input_columns) + 1 or not any(typed[:-1]):
        return None
    return solution.typed_score(np.array(typed))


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


def equation(line: Array, document: Document) -> str:
    return f"{signed_sum(zip(line.tolist(), [*feature_symbols(document), ''], strict=True))} = 0"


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


def comment_on(score: LineScore | None, solution: Solution, revealed: bool) -> str:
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
    if not fit.method.fit_intercept and score.written[-1]:
        return "With no bias, a line must pass through the origin: make b = 0."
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
    comment = f"Your objective is {score.written_objective / fit.primal - 1 + 1e-12:.1%} above the lowest."
    if score.written_objective > score.objective * (1 + 1e-4):
        comment += f" The best length of w would bring it to {number(score.objective)}."
    return comment


def typed_line_shapes(context: PlotContext) -> list[Shape]:
    """An overlay for a line without handles, where the picture can show it."""
    score = None if context.solution.is_two_sided_plane else your_score(context.solution)
    lines = context.level_lines(partial(affine, score.line)) if score else []
    context.labeller.along(lines, "your line", context.theme.own, (0.3, 0.15))
    return [Stroke(lines, context.theme.own, 2.4)]


@dataclass(frozen=True, eq=False)
class LineReport:
    """Your line, measured against the optimum."""

    solution: Solution
    score: LineScore | None
    equation: str
    yours: list[float]  # in the order of `MEASURES`; NaN is blank
    best: list[float]
    comment: str


class LineView(View[LineReport]):
    """A line that the user draws or types."""

    name, title, tip = "line", "Your line", "Draw or type a line, and compare it with the best"
    panel = Panel.BY_HAND
    uses_solution = SolutionUse.PART
    keywords = ("guess the line", "draw a line")
    needs = "points with classes, and features that are numbers"

    def applies(self, document: Document) -> bool:
        return bool(document.class_names) and 0 < len(document.input_columns) <= MAX_FEATURES

    def question(self, scene: Scene) -> object:
        return scene.solution, scene.screen.revealed

    def compute(self, scene: Scene) -> Iterator[LineReport]:
        solution, revealed = scene.solution, scene.screen.revealed
        score = your_score(solution)
        yield LineReport(
            solution,
            score,
            equation(score.written, solution.document) if score else "",
            your_measures(score),
            best_measures(solution) if revealed else your_measures(None),
            comment_on(score, solution, revealed),
        )

    def draw(self, result: LineReport, scene: Scene) -> Content:
        right = (1, 2)
        headings = (markup.colored(title, scene.theme.muted) for title in ("", "Yours", "Optimum"))
        rows = [markup.table_row(headings, right)]
        for name, yours, best in zip(MEASURES, result.yours, result.best, strict=True):
            rows.append(markup.table_row((name, number(yours), number(best)), right))
        parts = [markup.table(rows), markup.line(markup.escaped(result.comment))]
        if result.equation:
            parts.insert(0, markup.line(f"<b>{markup.escaped(result.equation)}</b>"))
        return Content("".join(parts))

    def draws_on_plane(self, screen: Screen, document: Document) -> bool:
        return document.typed_line is not None

    def overlay(self, result: LineReport, scene: Scene) -> Overlay | None:
        if result.solution.is_two_sided_plane:  # there the plane itself draws your line, with its handles
            return None
        return typed_line_shapes if result.score else None
