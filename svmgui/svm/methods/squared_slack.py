"""Squared slack, for two classes and for regression: min ½‖w‖² + C Σ sᵢξᵢ².

The dual adds 1/(2Csᵢ) to the diagonal of K, and has no upper bound. With ε = 0, the regression is kernel
ridge regression with λ = 1/(2C), and a bias that is not penalized.
"""

import math
from dataclasses import replace

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.methods.c_svc import ALPHA_QUADRATIC, AND_BALANCE, CSVC
from svmgui.svm.methods.epsilon_svr import EpsilonSVR
from svmgui.svm.methods.method import Fitted, Hyperparameters, Method, Optimum, bounds
from svmgui.svm.methods.presentation import (
    SQUARE,
    SUBJECT_TO,
    Condition,
    Lagrangian,
    LossCurve,
    Notation,
    Script,
    SlackStep,
)
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start

_DIAGONAL = "1 / (2 * $C * weight)"

_SVC_PYTHON = '''\
def machine(X, y, weight):
    """max sum(a) - 1/2 sum(a_i a_j y_i y_j K_ij) - sum(a_i^2 / (4 C weight_i))
    with   a_i >= 0,  sum(a_i y_i) = 0"""
    C = $C
    beta, (b,), unique = solve(X, y, y, np.inf * weight, [0], 1 / (2 * C * weight))  # beta = a * y
    return beta, b, unique'''

_SVC_R = """\
# max sum(a) - 1/2 sum(a_i a_j y_i y_j K_ij) - sum(a_i^2 / (4 C weight_i))
# with   a_i >= 0,  sum(a_i y_i) = 0
machine <- function(X, y, weight) {
  C <- $C
  solve_dual(X, y, y, Inf * weight, 0, 1 / (2 * C * weight))  # beta = a * y
}"""

_SVR_PYTHON = '''\
def machine(X, y, weight):
    """max y'beta - epsilon sum|beta| - 1/2 beta'K beta - sum(beta_i^2 / (4 C weight_i))
    with   sum(beta) = 0"""
    C, epsilon = $C, $epsilon
    side = np.repeat([1, -1], len(y))  # beta's positive part, and its negative part
    p, upper = np.tile(y, 2) - epsilon * side, np.full(len(side), np.inf)
    beta, (b,), unique = solve(X, p, side, upper, [0], 1 / (2 * C * weight))
    return beta, b, unique'''

_SVR_R = """\
# max y'beta - epsilon sum|beta| - 1/2 beta'K beta - sum(beta_i^2 / (4 C weight_i))
# with   sum(beta) = 0
machine <- function(X, y, weight) {
  C <- $C
  epsilon <- $epsilon
  side <- rep(c(1, -1), each = length(y))  # beta's positive part, and its negative part
  solve_dual(X, rep(y, 2) - epsilon * side, side, rep(Inf, length(side)), 0, 1 / (2 * C * weight))
}"""


class SquaredSlack(Method):
    """What squaring the slack changes in the method that follows it among a class's bases."""

    loss, slack_title, slack_power = "squared", "Squared: C Σξ²", 2
    _size: str  # LaTeX for the size of a point's multiplier

    def diagonal(self, prices: Array) -> Array:
        """A point with no weight has no β, so it needs none."""
        live = prices > 0
        diagonal = prices.copy()
        diagonal[live] = 1 / prices[live] / 2
        return diagonal

    def _squared_problem(self, plain: Problem, weights: Array) -> Problem:
        upper = plain.per_variable(bounds(math.inf, weights))
        return replace(plain, upper=upper, diagonal=self.diagonal(plain.C * weights))

    def _squared_terms(self, plain: tuple[float, float], fit: Fitted) -> tuple[float, float]:
        return plain[0], plain[1] - float(fit.beta @ (self.diagonal(fit.prices) * fit.beta)) / 2

    def own_conditions(self, fit: Fitted, the: Notation) -> list[Condition]:
        residual = float(np.abs(fit.alpha - 2 * fit.prices * fit.slack).max(initial=0))
        return [Condition("Pushes grow with slack", rf"{self._size} = 2 {the.C}\, \xi_i", residual)]


class SquaredCSVC(SquaredSlack, CSVC):
    """The soft margin for two classes, in which a point pays C times the square of its slack."""

    name, title = "squared-c-svc", "Squared-slack C-SVC"
    script = Script("SVC", _SVC_PYTHON, _SVC_R, _DIAGONAL)
    _size = r"\alpha_i"

    def problem(self, given: Hyperparameters, y: Array, weights: Array) -> Problem:
        return self._squared_problem(super().problem(given, y, weights), weights)

    def solve(
        self, given: Hyperparameters, weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        """Without the C-SVC's shortcut for a tiny C, which needs every α at a bound."""
        return Method.solve(self, given, weights, problem, space, start)

    def linear_terms(self, fit: Fitted) -> tuple[float, float]:
        return self._squared_terms(super().linear_terms(fit), fit)

    def loss_curve(self, fit: Fitted) -> LossCurve:
        return _squared_curve(super().loss_curve(fit))

    def lagrangian(self, the: Notation) -> Lagrangian:
        plain = super().lagrangian(the)
        return replace(
            plain,
            aim="A short w is a wide street. A point pays C times the square of its slack ξ.",
            primal=("½‖w‖²", f"C {the.plain_slack}²"),
            dual=f"Σα − {_plain_penalty('α', the)}",
            lines=(f"L = {_objective(the)}", *plain.lines[1:]),
            slack=_slack_step(rf"\alpha_i = 2 {the.C}\, \xi_i"),
            substituted=(rf"L = {self._gain(the)}", rf"\qquad - {ALPHA_QUADRATIC}"),
        )

    def _gain(self, the: Notation) -> str:
        return r"\sum_i \alpha_i - " + _penalty(r"\alpha", the)

    def _primal(self, the: Notation) -> list[str]:
        return [
            self.minimum_over(r"\xi") + f" {_objective(the)}",
            rf"{SUBJECT_TO} y_i\,(w \cdot {the.x}{self.if_bias(' + b')}) \geq 1 - \xi_i",
        ]

    def _dual(self, the: Notation) -> list[str]:
        return [
            rf"\max_{{\alpha}}\; {self._gain(the)}",
            rf"\qquad - {ALPHA_QUADRATIC}",
            rf"{SUBJECT_TO} \alpha_i \geq 0{self.if_bias(AND_BALANCE)}",
        ]

    def statements(self, the: Notation) -> list[tuple[str, str]]:
        balance, margin, (in_range, _), tight, _ = super().statements(the)
        return [balance, margin, (in_range, r"\alpha_i \geq 0"), tight]


class SquaredSVR(SquaredSlack, EpsilonSVR):
    """Regression in which a point pays C times the square of its distance from the tube."""

    name, title = "squared-epsilon-svr", "Squared-slack ε-SVR"
    script = Script("SVR", _SVR_PYTHON, _SVR_R, _DIAGONAL)
    _size = r"|\beta_i|"

    def special_case(self, given: Hyperparameters) -> str:
        return "" if given.epsilon else "Kernel ridge regression" + self.if_bias(" with a bias")

    def problem(self, given: Hyperparameters, y: Array, weights: Array) -> Problem:
        return self._squared_problem(super().problem(given, y, weights), weights)

    def linear_terms(self, fit: Fitted) -> tuple[float, float]:
        return self._squared_terms(super().linear_terms(fit), fit)

    def loss_curve(self, fit: Fitted) -> LossCurve:
        return _squared_curve(super().loss_curve(fit))

    def lagrangian(self, the: Notation) -> Lagrangian:
        plain = super().lagrangian(the)
        return replace(
            plain,
            aim="A short w is a flat f. A point pays C times the square of its distance ξ from the tube. "
            "With ε = 0, this is kernel ridge regression with λ = 1/(2C).",
            primal=("½‖w‖²", f"C {the.plain_slack}²"),
            dual=f"{plain.dual} − {_plain_penalty('β', the)}",
            lines=(f"L = {_objective(the)}", *plain.lines[1:]),
            slack=_slack_step(rf"\alpha_i + \alpha_i^* = 2 {the.C}\, \xi_i"),
            substituted=(*plain.substituted, r"\qquad - " + _penalty(r"\beta", the)),
        )

    def _primal(self, the: Notation) -> list[str]:
        return [
            self.minimum_over(r"\xi") + f" {_objective(the)}",
            self._within_tube(the),
        ]

    def _dual(self, the: Notation) -> list[str]:
        objective = super()._dual(the)[:-1]
        constraints = [rf"{SUBJECT_TO} \sum_i \beta_i = 0"] if self.fit_intercept else []
        return [*objective, r"\qquad - " + _penalty(r"\beta", the), *constraints]

    def statements(self, the: Notation) -> list[tuple[str, str]]:
        balance, tube, (in_range, _), tight, _ = super().statements(the)
        return [balance, tube, (in_range, r"\alpha_i \geq 0, \quad \alpha_i^* \geq 0"), tight]


METHODS = (SquaredCSVC(), SquaredSVR())


def _objective(the: Notation) -> str:
    return rf"{SQUARE} + C \sum_i {the.s}\xi_i^2"


def _penalty(letter: str, the: Notation) -> str:
    """What the added diagonal takes from the dual."""
    return rf"\sum_i \frac{{{letter}_i^2}}{{4 {the.C}}}"


def _plain_penalty(letter: str, the: Notation) -> str:
    return f"Σ{letter}²/(4Cs)" if the.s else f"Σ{letter}²/(4C)"


def _slack_step(derivative: str) -> SlackStep:
    return SlackStep(
        derivative,
        meaning="it makes each point push in proportion to its slack, so {letter} has no upper bound.",
        example="{support} of {count} points have slack; just those are support vectors.",
        multiplier="",
        cancels=False,
    )


def _squared_curve(plain: LossCurve) -> LossCurve:
    return plain._replace(title=f"squared {plain.title}", value=lambda argument: plain.value(argument) ** 2)
