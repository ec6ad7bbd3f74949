"""ε-SVR: regression in which errors within a tube of half-height ε cost nothing (Vapnik).

Each point has two variables: α pushes f up towards a point above the tube, and α* down. β = α − α*.
"""

from typing import ClassVar

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.methods.method import Fitted, Hyperparameters, Method, Optimum, require_points
from svmgui.svm.methods.presentation import (
    QUADRATIC,
    SQUARE,
    SUBJECT_TO,
    Lagrangian,
    LossCurve,
    Notation,
    Script,
    SlackStep,
)
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start
from svmgui.svm.tasks.regression import REGRESSION


def tube(C: float, epsilon: float, y: Array, weights: Array, totals: tuple[float, ...] = (0.0,)) -> Problem:
    p, sides = np.concatenate((y - epsilon, y + epsilon)), np.repeat((1.0, -1.0), len(y))
    unit = min(1.0, float(y[y.argmax()] - y[y.argmin()]) or 1.0)  # small targets need finer tolerances
    return Problem(len(y), p, sides, C * np.concatenate((weights, weights)), C, totals, unit)


_PYTHON = '''\
def machine(X, y, weight):
    """max y'beta - epsilon sum|beta| - 1/2 beta'K beta   with   |beta_i| <= C weight_i,  sum(beta) = 0"""
    C, epsilon = $C, $epsilon
    side = np.repeat([1, -1], len(y))  # beta's positive part, and its negative part
    beta, (b,), unique = solve(X, np.tile(y, 2) - epsilon * side, side, C * np.tile(weight, 2), [0])
    return beta, b, unique'''

_R = """\
# max y'beta - epsilon sum|beta| - 1/2 beta'K beta   with   |beta_i| <= C weight_i,  sum(beta) = 0
machine <- function(X, y, weight) {
  C <- $C
  epsilon <- $epsilon
  side <- rep(c(1, -1), each = length(y))  # beta's positive part, and its negative part
  solve_dual(X, rep(y, 2) - epsilon * side, side, C * rep(weight, 2), 0)
}"""


class EpsilonSVR(Method):
    """Regression with a tube of a given height, and a price C on each unit beyond it."""

    name, title, task = "epsilon-svr", "ε-SVR", REGRESSION
    parameters: ClassVar[tuple[str, ...]] = ("C", "epsilon")
    script = Script("SVR", _PYTHON, _R)
    role_names = ("outside the tube", "on the tube", "inside the tube")

    def problem(self, given: Hyperparameters, y: Array, weights: Array) -> Problem:
        require_points(weights)
        return tube(given.C, given.epsilon, y, weights)

    def solve(
        self, given: Hyperparameters, weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        return super().solve(given, weights, problem, space, start)._replace(epsilon=given.epsilon)

    def excess(self, fit: Fitted) -> Array:
        """A point that pushes is measured from its own edge of the tube."""
        error = fit.y - fit.values
        return self.levels(fit)[1] - np.where(fit.beta == 0, np.abs(error), np.sign(fit.beta) * error)

    def levels(self, fit: Fitted) -> tuple[float, ...]:
        return (-(fit.epsilon or 0.0), fit.epsilon or 0.0)

    def decide(self, values: Array, tolerance: float) -> Array:
        return values

    def linear_terms(self, fit: Fitted) -> tuple[float, float]:
        y = fit.y - fit.y.mean() if self.fit_intercept else fit.y  # where Σβ = 0, centring keeps the digits
        return 0.0, float(y @ fit.beta - self.levels(fit)[1] * fit.alpha.sum())

    def loss_curve(self, fit: Fitted) -> LossCurve:
        bends = self.levels(fit)
        return LossCurve(
            "ε-insensitive",
            "y − f(x)",
            fit.y - fit.values,
            lambda error: np.maximum(np.abs(error) - bends[1], 0),
            bends,
        )

    def lagrangian(self, the: Notation) -> Lagrangian:
        return Lagrangian(
            aim="A short w is a flat f. A point within ε of it is free, "
            "and the others pay C for each unit beyond.",
            primal=("½‖w‖²", f"C {the.plain_slack}"),
            dual="Σyβ − ε Σ|β|",
            lines=(
                rf"L = {SQUARE} + C \sum_i {the.s}\xi_i - \sum_i \mu_i \xi_i",
                r"\qquad - \sum_i \alpha_i\,(\varepsilon + \xi_i - y_i + f(x_i))",
                r"\qquad - \sum_i \alpha_i^*\,(\varepsilon + \xi_i + y_i - f(x_i))",
                r"\text{with } \beta_i = \alpha_i - \alpha_i^*",
            ),
            w=rf"w = \sum_i \beta_i\, {the.x}",
            b=r"\sum_i \beta_i = 0",
            slack=SlackStep(rf"\mu_i = {the.C} - \alpha_i - \alpha_i^*"),
            substituted=(r"L = \sum_i y_i \beta_i - \varepsilon \sum_i |\beta_i|", rf"\qquad - {QUADRATIC}"),
        )

    def _primal(self, the: Notation) -> list[str]:
        return [
            self.minimum_over(r"\xi") + rf" {SQUARE} + C \sum_i {the.s}\xi_i",
            rf"{self._within_tube(the)}, \quad \xi_i \geq 0",
        ]

    def _within_tube(self, the: Notation) -> str:
        return rf"{SUBJECT_TO} |y_i - w \cdot {the.x}{self.if_bias(' - b')}| \leq \varepsilon + \xi_i"

    def _dual(self, the: Notation) -> list[str]:
        return [
            r"\max_{\beta}\; \sum_i y_i \beta_i - \varepsilon \sum_i |\beta_i|",
            rf"\qquad - {QUADRATIC}",
            rf"{SUBJECT_TO} |\beta_i| \leq {the.C}" + self.if_bias(r", \quad \sum_i \beta_i = 0"),
        ]

    def statements(self, the: Notation) -> list[tuple[str, str]]:
        return [
            ("The pushes balance", r"\sum_i \beta_i = 0"),
            ("Points keep to the tube", r"|y_i - f(x_i)| \leq \varepsilon + \xi_i"),
            ("Multipliers are in range", rf"|\beta_i| \leq {the.C}"),
            ("Only tight points push", r"\beta_i\,(y_i - f(x_i)) = |\beta_i|\,(\varepsilon + \xi_i)"),
            ("Slack only at |β| = C", rf"({the.C} - |\beta_i|)\,\xi_i = 0"),
        ]
