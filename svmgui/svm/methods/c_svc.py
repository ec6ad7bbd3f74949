"""C-SVC: two classes, with a price C on slack (Cortes and Vapnik)."""

from dataclasses import replace
from typing import ClassVar

import numpy as np

from svmgui.svm.arrays import Array, highest, lowest
from svmgui.svm.methods.method import Fitted, Hyperparameters, Method, Optimum, bounds
from svmgui.svm.methods.presentation import (
    SQUARE,
    SUBJECT_TO,
    Lagrangian,
    LossCurve,
    Notation,
    Script,
    SlackStep,
)
from svmgui.svm.methods.status import Status, Unsolvable
from svmgui.svm.solver.certificate import is_positive, misclassified
from svmgui.svm.solver.driver import HullsMeet
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start
from svmgui.svm.tasks.classification import CLASSIFICATION

ALPHA_QUADRATIC = r"\tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j\, k(x_i, x_j)"
BALANCE = r"\sum_i \alpha_i y_i = 0"
AND_BALANCE = rf", \quad {BALANCE}"


def c_svc_problem(C: float, y: Array, weights: Array) -> Problem:
    """The dual of the C-SVC."""
    return Problem(len(y), y, y, bounds(C, weights), C)


def require_both(y: Array, weights: Array) -> None:
    signed = y * weights
    if not lowest(signed) < 0 < highest(signed):
        weighed = " with a weight above 0" if lowest(y) < 0 < highest(y) else ""
        raise Unsolvable(
            Status.NEEDS_BOTH_CLASSES, f"Each of the two classes needs a training point{weighed}."
        )


_PYTHON = '''\
def machine(X, y, weight):
    """max sum(a) - 1/2 sum(a_i a_j y_i y_j K_ij)   with   0 <= a_i <= C weight_i,  sum(a_i y_i) = 0"""
    C = $C
    beta, (b,), unique = solve(X, y, y, C * weight, [0])  # beta = a * y
    return beta, b, unique'''

_R = """\
# max sum(a) - 1/2 sum(a_i a_j y_i y_j K_ij)   with   0 <= a_i <= C weight_i,  sum(a_i y_i) = 0
machine <- function(X, y, weight) {
  C <- $C
  solve_dual(X, y, y, C * weight, 0)  # beta = a * y
}"""


class CSVC(Method):
    """The soft margin for two classes, and with an infinite C the hard margin."""

    name, title, task = "c-svc", "C-SVC", CLASSIFICATION
    parameters: ClassVar[tuple[str, ...]] = ("C",)
    script = Script("SVC", _PYTHON, _R)
    role_names = ("misclassified", "inside", "on the margin", "outside")
    allows_hard = True

    def problem(self, given: Hyperparameters, y: Array, weights: Array) -> Problem:
        require_both(y, weights)
        return c_svc_problem(given.C, y, weights)

    def solve(
        self, given: Hyperparameters, weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        # Below this C no score reaches ½, so α/C no longer changes. Solving here keeps w's digits.
        least_C = 0.25 / (float(weights.sum()) * (space.largest or 1.0))
        if given.C < least_C < 1e150:
            dearer = replace(problem, upper=bounds(least_C, weights), C=least_C)
            optimum = super().solve(given, weights, dearer, space, start)
            return optimum._replace(dual=optimum.dual.restated(problem))
        try:
            return super().solve(given, weights, problem, space, start)
        except HullsMeet as proof:
            cause = "The classes' convex hulls meet"
            if not self.fit_intercept:
                cause = "No boundary with b = 0 separates the classes"
            sentence = f"{cause}, so no hard margin exists. Use a finite C."
            raise Unsolvable(Status.NOT_SEPARABLE, sentence, proof.witness) from None

    def excess(self, fit: Fitted) -> Array:
        return fit.y * fit.values - 1

    def roles(self, fit: Fitted) -> Array:
        return np.where(misclassified(fit.y, fit.values), 0, super().roles(fit) + 1)

    def levels(self, fit: Fitted) -> tuple[float, ...]:
        return (-1.0, 1.0)

    def decide(self, values: Array, tolerance: float) -> Array:
        return np.where(is_positive(values), 1, -1)

    def linear_terms(self, fit: Fitted) -> tuple[float, float]:
        return 0.0, float(fit.alpha.sum())

    def loss_curve(self, fit: Fitted) -> LossCurve:
        return LossCurve(
            "hinge", "y·f(x)", fit.y * fit.values, lambda m: np.maximum(1 - m, 0), (0, 1), of_margin=True
        )

    def lagrangian(self, the: Notation) -> Lagrangian:
        hard = Lagrangian(
            aim="A short w is a wide street. Every point must keep out of it.",
            primal=("½‖w‖²",),
            dual="Σα",
            lines=(rf"L = {SQUARE} - \sum_i \alpha_i\,(y_i f(x_i) - 1)",),
            w=rf"w = \sum_i \alpha_i y_i\, {the.x}",
            b=BALANCE,
            slack=None,
            substituted=(rf"L = \sum_i \alpha_i - {ALPHA_QUADRATIC}",),
        )
        if the.hard:
            return hard
        return replace(
            hard,
            aim="A short w is a wide street. A point pays C for each unit of slack ξ.",
            primal=("½‖w‖²", f"C {the.plain_slack}"),
            lines=(
                rf"L = {SQUARE} + C \sum_i {the.s}\xi_i - \sum_i \mu_i \xi_i",
                r"\qquad - \sum_i \alpha_i\,(y_i f(x_i) - 1 + \xi_i)",
            ),
            slack=SlackStep(rf"\mu_i = {the.C} - \alpha_i"),
        )

    def _primal(self, the: Notation) -> list[str]:
        kept = rf"{SUBJECT_TO} y_i\,(w \cdot {the.x}{self.if_bias(' + b')}) \geq 1"
        if the.hard:
            return [f"{self.minimum_over()} {SQUARE}", kept]
        return [
            self.minimum_over(r"\xi") + rf" {SQUARE} + C \sum_i {the.s}\xi_i",
            rf"{kept} - \xi_i, \quad \xi_i \geq 0",
        ]

    def _dual(self, the: Notation) -> list[str]:
        return [
            rf"\max_{{\alpha}}\; \sum_i \alpha_i - {ALPHA_QUADRATIC}",
            rf"{SUBJECT_TO} {_box(the)}{self.if_bias(AND_BALANCE)}",
        ]

    def statements(self, the: Notation) -> list[tuple[str, str]]:
        xi = "" if the.hard else r" + \xi_i"
        return [
            ("The classes balance", BALANCE),
            ("Points keep their side", rf"y_i f(x_i){xi} \geq 1"),
            ("Multipliers are in range", _box(the)),
            ("Only tight points push", rf"\alpha_i\,(y_i f(x_i) - 1{xi}) = 0"),
            ("Slack only at α = C", rf"({the.C} - \alpha_i)\,\xi_i = 0"),
        ][: 4 if the.hard else 5]


def _box(the: Notation) -> str:
    return r"\alpha_i \geq 0" if the.hard else rf"0 \leq \alpha_i \leq {the.C}"
