"""The result in a few lines. Each explains itself, and names the mark on the plane that shows it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.drawing.shapes import Mark
from svmgui.scene.text.fractions import written
from svmgui.scene.text.results import error_rates
from svmgui.scene.text.words import number, signed_sum, subscript, tidy, tidy_coefficients
from svmgui.svm.methods.model import Task
from svmgui.svm.methods.result import Status

_MAX_TERMS = 3  # of w, written out in f
_DOUBTS = {Status.OPTIMAL: "", Status.STATIONARY: "  (stationary)"}
_MEANINGS = {
    Task.CLASSES: "Its sign tells the class of x: the boundary is f = 0, and the margins are f = ±1.",
    Task.REGRESSION: "It is the value predicted at x: the curve in the middle of the tube.",
    Task.ONE_CLASS: "It is at least 0 inside the region, and below 0 for an outlier.",
}


@dataclass(frozen=True)
class Line:
    name: str  # empty if the text stands alone
    text: str
    tip: str = ""
    mark: Mark | None = None
    brief: bool = True  # it is also shown where there is little room


def exact_numbers(solution: Solution) -> Any:
    """As fractions, or None if they cannot be proved."""
    from svmgui.document.fractions import fractions_of  # seldom wanted, and slow to import

    return fractions_of(solution)


def summary(solution: Solution, fractions: bool = False) -> list[Line]:
    """Of a solved fit; f comes first."""
    exact = exact_numbers(solution) if fractions else None
    numbers = exact or solution.fit
    lines = [_function(solution, exact), *_width(solution, numbers), _support(solution), _errors(solution)]
    lines += _nu_bounds(solution) if solution.fit.nu is not None else [_objective(solution, numbers)]
    if solution.penalized:
        tip = "Of the line that minimizes ½(‖w‖² + b²). It is not the widest street."
        lines.append(Line("b penalized", f"nearest point at {number(solution.penalized_distance)}", tip))
    if not solution.fit.unique and solution.fit.status is Status.OPTIMAL:
        tip = (
            "More points lie on the margins than are needed, so other multipliers give this same f. "
            "With up to 200 of them, those shown have the least norm."
        )
        lines.append(Line("", "α is not unique", tip, Mark.SUPPORT))
    return lines


def _function(solution: Solution, exact: Any) -> Line:
    fit, task = solution.fit, solution.document.task
    b = exact.b if exact else tidy(fit.b)
    if fit.w is None:
        weight = "αᵢyᵢ" if task is Task.CLASSES else "βᵢ"
        terms = [(1, f"Σ {weight} k(xᵢ, x)")]
        tip = f"The kernel k compares x with each support vector xᵢ, {weight} weighs that, and b is added."
    elif len(fit.w) > _MAX_TERMS:
        terms, tip = (
            [(1, "w·x")],
            "w holds one weight for each feature, and b is added. Lift shows the weights.",
        )
    else:
        w = exact.w if exact else tidy_coefficients(fit, solution.training[0])[0]
        names = ["x"] if len(w) == 1 else [f"x{subscript(at + 1)}" for at in range(len(w))]
        terms = list(zip(w, names, strict=True))
        tip = "The factors of the features make up w, and the last number is b."
    text = signed_sum([*terms, (b, "")], 4, written) + _DOUBTS.get(solution.status, "  (not certified)")
    return Line(
        "", f"f(x) = {text}", f"f is what the machine has learned. {_MEANINGS[task]} {tip}", Mark.BOUNDARY
    )


def _width(solution: Solution, numbers: Any) -> list[Line]:
    fit, task = solution.fit, solution.document.task
    if task is Task.REGRESSION:
        tip = "Half the tube's height. A point in the tube costs nothing."
        return [Line("Tube ε", written(numbers.epsilon), tip, Mark.MARGINS)]
    tip = "From the boundary to each dashed line: half the street. ‖w‖ is the length of w."
    return [Line("Margin 1/‖w‖", number(fit.margin), tip, Mark.MARGINS)] if task is Task.CLASSES else []


def _support(solution: Solution) -> Line:
    fit, at_bound = solution.fit, int(np.count_nonzero(solution.fit.at_bound))
    bound = "at 1" if solution.document.task is Task.ONE_CLASS else "at C"
    text = f"{len(fit.support):,} of {len(fit.alpha):,}" + f" ({at_bound:,} {bound})" * (at_bound > 0)
    tip = f"The marked points, which alone decide f. Those in a square are {bound}: they push their hardest."
    return Line("Support vectors", text, tip, Mark.SUPPORT)


def _errors(solution: Solution) -> Line:
    document = solution.document
    name, tip = {
        Task.CLASSES: ("Misclassified", "Points that are given another class than their own."),
        Task.REGRESSION: ("RMS error", "The root of the mean of (y − f(x))²."),
        Task.ONE_CLASS: ("Outside", "Points with f below 0: the outliers."),
    }[document.task]
    if document.held_out.any():
        name = "Error" if document.task is Task.CLASSES else name
        return Line(
            name, error_rates(solution), f"{tip} Test points are hollow, and no part of the fit.", Mark.ERRORS
        )
    text = number(tidy(solution.error)) if document.task is Task.REGRESSION else f"{solution.errors:,}"
    return Line(name, text + " by all machines" * (len(solution.keys) > 1), tip, Mark.ERRORS)


def _objective(solution: Solution, numbers: Any) -> Line:
    tip = "What is minimized. ½‖w‖² is small when f is flat, so that the street is wide."
    if solution.document.settings.is_hard:
        return Line("½‖w‖²", written(numbers.primal), tip, Mark.MARGINS, brief=False)
    tip += " ξ is a point's slack: how far it falls short of its margin. C is the price of slack."
    text = (
        f"{written(numbers.w_norm_squared / 2)} + {written(numbers.slack_cost)} = {written(numbers.primal)}"
    )
    return Line("½‖w‖² + C Σξ", text.replace("+ −", "− "), tip, Mark.SLACK, brief=False)


def _nu_bounds(solution: Solution) -> list[Line]:
    fit, task = solution.fit, solution.document.task
    assert fit.nu is not None
    errors, support = (
        fit.weights[points].sum() / fit.weights.sum() for points in (fit.slack > fit.tolerance, fit.support)
    )
    name = "margin errors" if task is Task.CLASSES else "outside"
    text = f"{name} {_percent(errors)} ≤ ν = {_percent(fit.nu)} ≤ support vectors {_percent(support)}"
    tip = "ν lies between the share of points with slack and the share of support vectors, by weight."
    lines = [Line("", text, tip, Mark.SLACK)]
    if task is Task.CLASSES:
        lines.append(
            Line(
                "The same as",
                f"C = {number(fit.C)}",
                "The soft margin with this C gives this very f.",
                brief=False,
            )
        )
    return lines


def _percent(share: float) -> str:
    return f"{100 * share:.1f}".removesuffix(".0") + "%"
