"""The result in a few lines. Each explains itself, and names the mark on the plane that shows it."""

import math
from typing import TYPE_CHECKING

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Mark
from svmgui.scene.painters.parts import Line
from svmgui.scene.painters.registry import painter_of
from svmgui.scene.text.features import feature_symbols
from svmgui.scene.text.fractions import written
from svmgui.scene.text.results import certificate_text, error_text
from svmgui.scene.text.words import number, signed_sum, superscript, tidy, tidy_coefficients
from svmgui.svm.kernels.from_text import KERNELS
from svmgui.svm.methods.result import Fit, Status

if TYPE_CHECKING:
    from svmgui.svm.analysis.exact import Exact

_MAX_TERMS = 3  # of w, written out in f
_DOUBTS = {Status.OPTIMAL: "", Status.STATIONARY: "  (stationary)"}


def exact_numbers(solution: Solution) -> "Exact | None":
    """As fractions, or None if they cannot be proved."""
    from svmgui.document.fractions import fractions_of  # seldom wanted, and slow to import

    return fractions_of(solution)


def summary(solution: Solution, fractions: bool = False, hide_test: bool = False) -> list[Line]:
    """Of a solved fit; f comes first."""
    exact = exact_numbers(solution) if fractions else None
    numbers = exact or solution.fit
    width = painter_of(solution.document).width_lines(solution.fit, numbers.epsilon)
    lines = [_function(solution, exact), *width, *_support(solution), *_errors(solution, hide_test)]
    model = solution.document.model
    if name := model.method.special_case(model.hyperparameters):
        lines.append(Line("", name, "With these settings, the model is better known by this name."))
    lines += _kernel(solution)
    lines += _nu_bounds(solution) if solution.fit.nu is not None else [_objective(solution, numbers)]
    if solution.penalized:
        tip = "Of the line that minimizes ½(‖w‖² + b²). It is not the widest street."
        lines.append(Line("b penalized", f"nearest point at {number(solution.penalized_distance)}", tip))
    return lines + _warnings(solution)


def _warnings(solution: Solution) -> list[Line]:
    lines = []
    if solution.status is not Status.OPTIMAL:
        lines.append(Line("", certificate_text(solution), solution.worst.fit.explanation))
    if solution.fit.margin == math.inf:
        lines.append(Line("", "w = 0: f is the same everywhere", "No feature has any effect on f."))
    if widths := solution.fit.width_interval:
        tip = (
            "On one side at least, every support vector is at its bound, so none holds that dashed line in "
            "place. All these widths are equally good for this ν."
        )
        lines.append(Line("", f"{widths.title} is not unique: {widths.text(number)}", tip, Mark.MARGINS))
    if solution.fit.multipliers_vary:
        tip = (
            "More points lie on the margins than are needed, so other multipliers give this same f. "
            "With up to 200 of them, those shown have the least norm."
        )
        lines.append(Line("", "α is not unique", tip, Mark.SUPPORT))
    return lines


def _function(solution: Solution, exact: "Exact | None") -> Line:
    fit, document = solution.fit, solution.document
    terms: list[tuple[float, str]]
    b = exact.b if exact else tidy(fit.b)
    if fit.w is None:
        weight = document.task.coefficient
        terms = [(1, f"Σ {weight} k(xᵢ, x)")]
        tip = f"The kernel k compares x with each support vector xᵢ, {weight} weighs that, and b is added."
    elif len(fit.w) > _MAX_TERMS:
        terms = [(1, "w·x")]
        tip = "w holds one weight for each feature, and b is added. The page Feature weights shows them."
    else:
        w = exact.w if exact else tidy_coefficients(fit, solution.training[0])[0]
        assert w is not None
        terms = list(zip(w, feature_symbols(document), strict=True))
        tip = "The factors of the features make up w, and the last number is b."
    if not fit.method.fit_intercept:
        tip = "There is no bias: b is fixed at 0."
    text = signed_sum([*terms, (b, "")], 4, written) + _DOUBTS.get(solution.status, "  (not certified)")
    tip = f"f is what the machine has learned. {painter_of(document).function_meaning} {tip}"
    return Line("", f"f(x) = {text}", tip, Mark.BOUNDARY, brief=False)


def _kernel(solution: Solution) -> list[Line]:
    """A custom kernel's formula is in its editor already."""
    document = solution.document
    if document.settings.linear or document.settings.kernel not in KERNELS:
        return []
    return [Line("k(x, z)", document.kernel.text, "How the kernel compares two points.", brief=False)]


def _support(solution: Solution) -> list[Line]:
    fit, bound = solution.fit, painter_of(solution.document).bound
    tip = "The marked points, which alone decide f."
    if np.isfinite(fit.upper[fit.support]).any():
        tip += f" Those in a square are at {bound}: they push their hardest."
    lines = [Line("Support vectors", f"{len(fit.support):,} of {len(fit.alpha):,}", tip, Mark.SUPPORT)]
    if at_bound := np.count_nonzero(fit.at_bound):
        lines.append(Line(f"Support vectors at {bound}", f"{at_bound:,}", tip, Mark.SUPPORT, brief=False))
    return lines


def _errors(solution: Solution, hide_test: bool) -> list[Line]:
    document = solution.document
    painter, with_tests = painter_of(document), bool(document.held_out.any())
    title, tip, several = painter.error_title(with_tests), painter.error_tip, len(solution.keys) > 1
    if several:
        tip += " All the machines decide this together."
    if with_tests:
        tip += " Test points are hollow, and no part of the fit."
        errors = {"training": solution.error, "test": solution.test_error}
        lines = [
            Line(f"{title}, {part}", error_text(document.task, error), tip, Mark.ERRORS)
            for part, error in errors.items()
        ]
        if hide_test:
            why = "Choosing a model by its test error would spoil the test. Leave Tune to see it."
            lines[-1] = Line(lines[-1].name, "hidden", why)
    else:
        text = painter.training_error(solution) + (
            f" of {len(document.training_points):,}" if several else ""
        )
        lines = [Line(title, text, tip, Mark.ERRORS)]
    if several:
        y, values = solution.y[solution.members], solution.values[solution.members]
        wrong = np.count_nonzero((values > 0) != (y > 0))
        tip = "Of the training points that the machine in focus sees, those on its wrong side."
        lines.append(Line("By this machine", f"{wrong:,} of {len(y):,}", tip))
    return lines


def _objective(solution: Solution, numbers: "Exact | Fit") -> Line:
    tip = "What is minimized. ½‖w‖² is small when f is flat, so that the street is wide."
    if solution.document.settings.is_hard:
        return Line("½‖w‖²", written(numbers.primal), tip, Mark.MARGINS, brief=False)
    tip += " ξ is a point's slack: how far it falls short of its margin. C is the price of slack."
    text = (
        f"{written(numbers.w_norm_squared / 2)} + {written(numbers.slack_cost)} = {written(numbers.primal)}"
    )
    power = solution.fit.method.slack_power
    cost = "C Σξ" if power == 1 else f"C Σξ{superscript(power)}"
    return Line(f"½‖w‖² + {cost}", text.replace("+ −", "− "), tip, Mark.SLACK, brief=False)


def _nu_bounds(solution: Solution) -> list[Line]:
    fit, painter = solution.fit, painter_of(solution.document)
    assert fit.nu is not None
    errors, support = (
        fit.weights[points].sum() / fit.weights.sum() for points in (fit.slack > fit.tolerance, fit.support)
    )
    name = painter.slack_points
    text = f"{name} {_percent(errors)} ≤ ν = {_percent(fit.nu)} ≤ support vectors {_percent(support)}"
    if (fit.weights != 1).any():
        text += ", by weight"
    tip = "ν lies between the share of points with slack and the share of support vectors, by weight."
    return [Line("", text, tip, Mark.SLACK), *painter.nu_lines(fit)]


def _percent(share: float) -> str:
    return f"{100 * share:.1f}".removesuffix(".0") + "%"
