"""The one-class SVM: the region f ≥ 0 holds all but a share ν of the weight (Schölkopf et al.)."""

from dataclasses import replace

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
from svmgui.svm.tasks.outlier_detection import OUTLIER_DETECTION

_PYTHON = '''\
def machine(X, y, weight):
    """min 1/2 beta'K beta   with   0 <= beta_i <= weight_i,  sum(beta) = nu n"""
    nu = $nu
    beta, (b,), unique = solve(X, 0 * y, y, weight, [nu * weight.sum()])
    return beta, b, unique'''

_R = """\
# min 1/2 beta'K beta   with   0 <= beta_i <= weight_i,  sum(beta) = nu n
machine <- function(X, y, weight) {
  nu <- $nu
  solve_dual(X, 0 * y, y, weight, nu * sum(weight))
}"""


class OneClass(Method):
    """A margin between the points and the origin of feature space."""

    name, title, task = "one-class", "One-class SVM", OUTLIER_DETECTION
    parameters = ("nu",)
    script = Script("OneClassSVM", _PYTHON, _R)
    role_names = ("outside", "on the boundary", "inside")
    origin_matters = True

    def problem(self, given: Hyperparameters, y: Array, weights: Array) -> Problem:
        return Problem(len(y), y * 0, y, weights, 1.0, (given.nu * require_points(weights),))

    def solve(
        self, given: Hyperparameters, weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        if 0 < (largest_score := problem.totals[0] * space.largest) < 1:  # a small f needs finer tolerances
            problem = replace(problem, unit=largest_score)
        return super().solve(given, weights, problem, space, start)

    def excess(self, fit: Fitted) -> Array:
        return fit.values

    def levels(self, fit: Fitted) -> tuple[float, ...]:
        return ()

    def decide(self, values: Array, tolerance: float) -> Array:
        """A point on the boundary is inside, whatever rounding says."""
        return np.where(values >= -tolerance, 1, -1)

    def linear_terms(self, fit: Fitted) -> tuple[float, float]:
        return fit.b * float(fit.beta.sum()), 0.0

    def loss_curve(self, fit: Fitted) -> LossCurve:
        return LossCurve("hinge", "f(x)", fit.values, lambda f: np.maximum(-f, 0), (0,))

    def lagrangian(self, the: Notation) -> Lagrangian:
        return Lagrangian(
            aim="Part the points from the origin of feature space. "
            f"At most a share ν of {the.points} is left outside.",
            primal=("½‖w‖²", the.plain_slack, f"b ν {the.plain_n}"),
            dual="",
            lines=(
                rf"L = {SQUARE} + \sum_i {the.s}\xi_i + b\, \nu {the.n} - \sum_i \mu_i \xi_i",
                r"\qquad - \sum_i \beta_i\,(f(x_i) + \xi_i)",
            ),
            w=rf"w = \sum_i \beta_i\, {the.x}",
            b=rf"\sum_i \beta_i = \nu {the.n}",
            slack=SlackStep(rf"\mu_i = {the.s or 1} - \beta_i"),
            substituted=(rf"L = -{QUADRATIC}",),
            multiplier="βᵢ",
        )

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
