"""C-SVC: two classes, with a price C on slack (Cortes and Vapnik)."""

from typing import TYPE_CHECKING, ClassVar

import numpy as np

from svmgui.svm.arrays import Array, highest, lowest
from svmgui.svm.methods.method import SQUARE, SUBJECT_TO, Method, Notation, Optimum, Task, bounds
from svmgui.svm.methods.status import Status, Unsolvable
from svmgui.svm.solver.certificate import misclassified
from svmgui.svm.solver.driver import HullsMeet
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start

if TYPE_CHECKING:
    from svmgui.svm.methods.model import Model
    from svmgui.svm.methods.result import Fit

ALPHA_QUADRATIC = r"\tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j\, k(x_i, x_j)"
BALANCE = r"\sum_i \alpha_i y_i = 0"


def priced(C: float, y: Array, weights: Array) -> Problem:
    return Problem(len(y), y, y, bounds(C, weights), C)


def require_both(y: Array, weights: Array) -> None:
    signed = y * weights
    if not lowest(signed) < 0 < highest(signed):
        weighed = " with a weight above 0" if lowest(y) < 0 < highest(y) else ""
        raise Unsolvable(
            Status.NEEDS_BOTH_CLASSES, f"Each of the two classes needs a training point{weighed}."
        )


class CSVC(Method):
    name, title, task = "c-svc", "C-SVC", Task.CLASSES
    parameters: ClassVar[tuple[str, ...]] = ("C",)
    role_names = ("misclassified", "inside", "on the margin", "outside")
    allows_hard = True

    def problem(self, model: "Model", y: Array, weights: Array) -> Problem:
        require_both(y, weights)
        return priced(model.C, y, weights)

    def solve(
        self, model: "Model", weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        # Below this C no score reaches ½, so α/C no longer changes. Solving here keeps w's digits.
        least_C = 0.25 / (float(weights.sum()) * (space.largest or 1.0))
        if model.C < least_C < 1e150:
            optimum = super().solve(model, weights, priced(least_C, problem.sides, weights), space, start)
            return optimum._replace(dual=optimum.dual.restated(problem))
        try:
            return super().solve(model, weights, problem, space, start)
        except HullsMeet as proof:
            sentence = "The classes' convex hulls meet, so no hard margin exists. Use a finite C."
            raise Unsolvable(Status.NOT_SEPARABLE, sentence, proof.witness) from None

    def excess(self, fit: "Fit") -> Array:
        return fit.y * fit.values - 1

    def roles(self, fit: "Fit") -> Array:
        return np.where(misclassified(fit.y, fit.values), 0, super().roles(fit) + 1)

    def levels(self, fit: "Fit") -> tuple[float, ...]:
        return (-1.0, 1.0)

    def decide(self, values: Array, tolerance: float) -> Array:
        return np.where(values > 0, 1, -1)

    def linear_terms(self, fit: "Fit") -> tuple[float, float]:
        return 0.0, float(fit.alpha.sum())

    def _primal(self, the: Notation) -> list[str]:
        kept = rf"{SUBJECT_TO} y_i\,(w \cdot {the.x} + b) \geq 1"
        if the.hard:
            return [rf"\min_{{w,\,b}}\;\; {SQUARE}", kept]
        return [
            rf"\min_{{w,\,b,\,\xi}}\;\; {SQUARE} + C \sum_i {the.s}\xi_i",
            rf"{kept} - \xi_i, \quad \xi_i \geq 0",
        ]

    def _dual(self, the: Notation) -> list[str]:
        return [
            rf"\max_{{\alpha}}\; \sum_i \alpha_i - {ALPHA_QUADRATIC}",
            rf"{SUBJECT_TO} {_box(the)}, \quad {BALANCE}",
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
