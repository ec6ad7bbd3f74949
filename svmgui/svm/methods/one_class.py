"""The one-class SVM: the region f ≥ 0 holds all but a share ν of the points (Schölkopf et al.)."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.methods.method import (
    QUADRATIC,
    SQUARE,
    SUBJECT_TO,
    Method,
    Notation,
    Optimum,
    Task,
    require_points,
)
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start

if TYPE_CHECKING:
    from svmgui.svm.methods.model import Model
    from svmgui.svm.methods.result import Fit


class OneClass(Method):
    name, title, task = "one-class", "One-class SVM", Task.ONE_CLASS
    parameters = ("nu",)
    role_names = ("outside", "on the boundary", "inside")

    def problem(self, model: "Model", y: Array, weights: Array) -> Problem:
        return Problem(len(y), y * 0, y, weights, 1.0, (model.value("nu") * require_points(weights),))

    def solve(
        self, model: "Model", weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        if 0 < (largest_score := problem.totals[0] * space.largest) < 1:  # a small f needs finer tolerances
            problem = replace(problem, unit=largest_score)
        return super().solve(model, weights, problem, space, start)

    def excess(self, fit: "Fit") -> Array:
        return fit.values

    def levels(self, fit: "Fit") -> tuple[float, ...]:
        return ()

    def decide(self, values: Array, tolerance: float) -> Array:
        """A point on the boundary is inside, whatever rounding says."""
        return np.where(values >= -tolerance, 1, -1)

    def linear_terms(self, fit: "Fit") -> tuple[float, float]:
        return fit.b * float(fit.beta.sum()), 0.0

    def _primal(self, the: Notation) -> list[str]:
        return [
            rf"\min_{{w,\,b,\,\xi}}\;\; {SQUARE} + b\, \nu {the.n} + \sum_i {the.s}\xi_i",
            rf"{SUBJECT_TO} w \cdot {the.x} + b \geq -\xi_i, \quad \xi_i \geq 0",
        ]

    def _dual(self, the: Notation) -> list[str]:
        return [
            rf"\max_{{\beta}}\; -{QUADRATIC}",
            rf"{SUBJECT_TO} 0 \leq \beta_i \leq {the.s or 1}, \quad \sum_i \beta_i = \nu {the.n}",
        ]

    def statements(self, the: Notation) -> list[tuple[str, str]]:
        return [
            ("The multipliers add up to νn", rf"\sum_i \beta_i = \nu {the.n}"),
            ("Points keep inside", r"f(x_i) + \xi_i \geq 0"),
            ("Multipliers are in range", rf"0 \leq \beta_i \leq {the.s or 1}"),
            ("Only tight points push", r"\beta_i\,(f(x_i) + \xi_i) = 0"),
            ("Slack only at the bound", rf"({the.s or 1} - \beta_i)\,\xi_i = 0"),
        ]
