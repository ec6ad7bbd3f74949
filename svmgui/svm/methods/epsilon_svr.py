"""ε-SVR: regression in which errors within a tube of half-height ε cost nothing (Vapnik).

Each point has two variables: α pushes f up towards a point above the tube, and α* down. β = α − α*.
"""

from typing import TYPE_CHECKING, ClassVar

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


def tube(C: float, epsilon: float, y: Array, weights: Array, totals: tuple[float, ...] = (0.0,)) -> Problem:
    p, sides = np.concatenate((y - epsilon, y + epsilon)), np.repeat((1.0, -1.0), len(y))
    unit = min(1.0, float(y[y.argmax()] - y[y.argmin()]) or 1.0)  # small targets need finer tolerances
    return Problem(len(y), p, sides, C * np.concatenate((weights, weights)), C, totals, unit)


class EpsilonSVR(Method):
    name, title, task = "epsilon-svr", "ε-SVR", Task.REGRESSION
    parameters: ClassVar[tuple[str, ...]] = ("C", "epsilon")
    role_names = ("outside the tube", "on the tube", "inside the tube")

    def problem(self, model: "Model", y: Array, weights: Array) -> Problem:
        require_points(weights)
        return tube(model.C, model.epsilon, y, weights)

    def solve(
        self, model: "Model", weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        return super().solve(model, weights, problem, space, start)._replace(epsilon=model.epsilon)

    def excess(self, fit: "Fit") -> Array:
        """A point that pushes is measured from its own edge of the tube."""
        error = fit.y - fit.values
        return self.levels(fit)[1] - np.where(fit.beta == 0, np.abs(error), np.sign(fit.beta) * error)

    def levels(self, fit: "Fit") -> tuple[float, ...]:
        return (-(fit.epsilon or 0.0), fit.epsilon or 0.0)

    def decide(self, values: Array, tolerance: float) -> Array:
        return values

    def linear_terms(self, fit: "Fit") -> tuple[float, float]:
        return 0.0, float((fit.y - fit.y.mean()) @ fit.beta - self.levels(fit)[1] * fit.alpha.sum())

    def _primal(self, the: Notation) -> list[str]:
        return [
            rf"\min_{{w,\,b,\,\xi}}\;\; {SQUARE} + C \sum_i {the.s}\xi_i",
            rf"{SUBJECT_TO} |y_i - w \cdot {the.x} - b| \leq \varepsilon + \xi_i, \quad \xi_i \geq 0",
        ]

    def _dual(self, the: Notation) -> list[str]:
        return [
            r"\max_{\beta}\; \sum_i y_i \beta_i - \varepsilon \sum_i |\beta_i|",
            rf"\qquad - {QUADRATIC}",
            rf"{SUBJECT_TO} |\beta_i| \leq {the.C}, \quad \sum_i \beta_i = 0",
        ]

    def statements(self, the: Notation) -> list[tuple[str, str]]:
        return [
            ("The pushes balance", r"\sum_i \beta_i = 0"),
            ("Points keep to the tube", r"|y_i - f(x_i)| \leq \varepsilon + \xi_i"),
            ("Multipliers are in range", rf"|\beta_i| \leq {the.C}"),
            ("Only tight points push", r"\beta_i\,(y_i - f(x_i)) = |\beta_i|\,(\varepsilon + \xi_i)"),
            ("Slack only at |β| = C", rf"({the.C} - |\beta_i|)\,\xi_i = 0"),
        ]
