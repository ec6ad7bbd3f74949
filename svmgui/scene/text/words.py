"""Numbers and results as people read them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum

import numpy as np

from svmgui.document.model import Layer, View
from svmgui.document.solution import ROLE_NAMES, Role, Solution
from svmgui.svm.arrays import Array
from svmgui.svm.methods.result import Fit, Status

KERNEL_TITLES = {"linear": "linear", "poly": "polynomial", "rbf": "RBF"}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, digits: int = 4, decimals: int | None = None) -> str:
    """Trailing zeros are dropped only from a value that is exact: 0.25, but 0.2910."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0:
        return "0"
    power = int(f"{value:.{digits - 1}e}".partition("e")[2])
    if not -4 <= power < 7:
        mantissa = number(float(Decimal(value).scaleb(-power)), min(digits, 3))
        return power_of_ten(power) if mantissa == "1" else f"{mantissa}×{power_of_ten(power)}"
    if decimals is None or not -2 <= power < 3:
        decimals = max(digits - 1 - power, 0)
    text = f"{value:.{decimals}f}"
    if decimals and abs(float(text) - value) <= 1e-8 * abs(value):
        text = text.rstrip("0").rstrip(".")
    return text.replace("-", "−")


def power_of_ten(exponent: int) -> str:
    return f"10{str(exponent).translate(_RAISED)}"


def vector(values: Iterable[float], decimals: int | None = None) -> str:
    return f"({', '.join(number(value, decimals=decimals) for value in values)})"


def subscript(index: int) -> str:
    return str(index).translate(_LOWERED)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shortened(name: str, most: int = 28) -> str:
    """A user's name on one line, without the control characters that would break an SVG."""
    name = "".join(filter(str.isprintable, " ".join(name.split())))
    return name if len(name) <= most else name[: most - 1] + "…"


def tidy_coefficients(fit: Fit, X: Array) -> tuple[Array, float]:
    """w and b, without terms that are only rounding."""
    assert fit.w is not None
    noise = np.abs(fit.w) * np.abs(X[fit.support[:50]]).max(axis=0, initial=0) < 1e-9
    return np.where(noise, 0.0, fit.w), tidy(fit.b)


def tidy(value: float) -> float:
    """A value in units of f, without rounding noise."""
    return 0.0 if abs(value) < 1e-8 else value


def signed_sum(terms: Iterable[tuple[float, str]], decimals: int | None = None) -> str:
    parts = [
        f"{'−' if factor < 0 else '+'}\xa0{number(abs(factor), decimals=decimals)}\xa0{name}".rstrip()
        for factor, name in terms
        if factor
    ]
    text = " ".join(parts).replace("\xa01\xa0x", "\xa0x") or "+\xa00"
    return ("−" if text[0] == "−" else "") + text[2:]


def function_text(solution: Solution) -> str:
    fit = solution.fit
    if fit.w is None:
        b = tidy(fit.b)
        return "f(x) = Σ αᵢyᵢ k(xᵢ, x)" + (
            f" {'−' if b < 0 else '+'} {number(abs(b), decimals=4)}" if b else ""
        )
    w, b = tidy_coefficients(fit, solution.document.training[0])
    return "f(x) = " + signed_sum([(w[0], "x₁"), (w[1], "x₂"), (b, "")], decimals=4)


def error_rates(solution: Solution) -> str:
    n, tests = len(solution.fit.alpha), int(solution.document.held_out.sum())
    return f"training {solution.errors / n:.1%}, test {solution.test_errors / tests:.1%}"


def key_numbers(solution: Solution) -> list[tuple[str, str]]:
    """The result box's rows, for a solved fit."""
    fit, document = solution.fit, solution.document
    n, at_bound = len(fit.alpha), int(np.count_nonzero(solution.at_bound))
    rows = [("Margin 1/‖w‖", number(fit.margin))]
    rows.append(
        ("Support vectors", f"{len(fit.support):,} of {n:,}" + (f" ({at_bound:,} at C)" if at_bound else ""))
    )
    if len(document) > n:
        rows.append(("Error", error_rates(solution)))
    else:
        rows.append(("Misclassified", f"{solution.errors:,}"))
    if document.settings.hard:
        rows.append(("½‖w‖²", number(fit.primal)))
    else:
        rows.append(
            ("½‖w‖² + C Σξ", f"{' + '.join(map(number, solution.objective_terms))} = {number(fit.primal)}")
        )
    if solution.penalized:
        rows.append(("b penalized", f"nearest point at {number(solution.penalized_distance)}"))
    return rows


def point_card(solution: Solution, point: int, view: View) -> str:
    document = solution.document
    title = f"Point {point + 1} at {vector(document.X[point])}"
    role = solution.roles[point]
    if not solution.fit.solved or Layer.SOLUTION not in view.layers:
        return title
    if role == Role.TEST:
        return f"{title}\ntest point, {'misclassified' if solution.wrong[point] else 'classified correctly'}"
    alpha = ("C = " if solution.at_bound[point] else "") + number(solution.alpha[point])
    return f"{title}\n{ROLE_NAMES[role]}\nα = {alpha}    ξ = {number(tidy(solution.slack[point]))}"


def certificate_text(solution: Solution) -> str:
    if solution.limit:
        return "Too many points"
    return {
        Status.OPTIMAL: "✓ Optimal: KKT conditions hold",
        Status.INEXACT: "⚠ Not certified",
        Status.NOT_SEPARABLE: "Not separable",
        Status.NEEDS_BOTH_CLASSES: "Needs both classes",
    }[solution.fit.status]


class Remedy(Enum):
    SOFT_MARGIN = "Use the soft margin"
    STANDARDIZE = "Standardize"
    SAMPLE = "Use a random sample"


@dataclass(frozen=True)
class Notice:
    text: str
    remedies: tuple[Remedy, ...] = ()


def notice_of(solution: Solution) -> Notice | None:
    """Why there is no ordinary boundary, and what would bring one."""
    document, fit = solution.document, solution.fit
    y, settings = document.training[1], document.settings
    if solution.limit:
        return Notice(
            f"This kernel takes up to {solution.limit:,} points; here are {len(y):,}.", (Remedy.SAMPLE,)
        )
    if not len(y):
        return Notice("No points yet. Left-click to add one class, right-click for the other.")
    if fit.status is Status.NEEDS_BOTH_CLASSES:
        missing = f"{'▲' if y[0] > 0 else '●'} {shortened(document.class_name(-y[0]))}"
        return Notice(f"A boundary needs both classes. Add a point of class {missing}.")
    if fit.status is Status.NOT_SEPARABLE:
        assert fit.witness is not None
        if not np.ptp(document.training[0][fit.witness > 0], axis=0).any():
            why = "one place is in both classes"
        elif settings.linear:
            why = "the classes' hulls overlap"
        else:
            why = "no curve of this kernel divides the marked points"
        return Notice(f"Not separable: {why}.", (Remedy.SOFT_MARGIN,))
    if fit.status is Status.INEXACT:
        text = "Not a certified optimum: these numbers need more digits than the computer has."
        if settings.hard:
            return Notice(text, (Remedy.STANDARDIZE, Remedy.SOFT_MARGIN))
        return Notice(f"{text} A smaller C also helps.", (Remedy.STANDARDIZE,))
    if not solution.has_boundary:
        return Notice("w = 0, so there is no boundary: with this kernel, none lowers the total slack.")
    return None
