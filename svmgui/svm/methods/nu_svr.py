"""ν-SVR: regression that finds the ε at which about a share ν of the weight pushes (Schölkopf et al.)."""

import math
from dataclasses import replace

import numpy as np

from svmgui.svm.arrays import Array, highest, lowest
from svmgui.svm.methods.epsilon_svr import EpsilonSVR, tube
from svmgui.svm.methods.method import Fitted, Hyperparameters, Optimum, require_points
from svmgui.svm.methods.presentation import (
    QUADRATIC,
    SQUARE,
    SUBJECT_TO,
    Condition,
    Lagrangian,
    Notation,
    Script,
    WidthInterval,
)
from svmgui.svm.methods.status import Status, Unsolvable
from svmgui.svm.solver.driver import finish, solve
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.least_norm import TIE, least_norm
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start

_PYTHON = '''\
def machine(X, y, weight):
    """max y'beta - 1/2 beta'K beta   with   |beta_i| <= C weight_i,  sum(beta) = 0,  sum|beta| <= C nu n"""
    C, nu = $C, $nu
    side, half = np.repeat([1, -1], len(y)), C * nu * weight.sum() / 2  # beta's positive and negative part
    beta, (above, below), unique = solve(X, np.tile(y, 2), side, C * np.tile(weight, 2), [half, -half])
    print("epsilon = %.10g" % max((above - below) / 2, 0))
    return beta, (above + below) / 2, unique'''

_R = """\
# max y'beta - 1/2 beta'K beta   with   |beta_i| <= C weight_i,  sum(beta) = 0,  sum|beta| <= C nu n
machine <- function(X, y, weight) {
  C <- $C
  nu <- $nu
  side <- rep(c(1, -1), each = length(y))  # beta's positive part, and its negative part
  fit <- solve_dual(X, rep(y, 2), side, C * rep(weight, 2), c(1, -1) * C * nu * sum(weight) / 2)
  cat(sprintf("epsilon = %.10g\n", max(-diff(fit$$levels) / 2, 0)))
  fit
}"""


class NuSVR(EpsilonSVR):
    """Regression with a tube whose height follows from ν."""

    name, title = "nu-svr", "ν-SVR"
    parameters = ("C", "nu")
    script = Script("NuSVR", _PYTHON, _R)

    def problem(self, given: Hyperparameters, y: Array, weights: Array) -> Problem:
        half = given.C * given.nu * require_points(weights) / 2
        return tube(given.C, 0.0, y, weights, (half, -half))

    def solve(
        self, given: Hyperparameters, weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        """The two levels are b + ε and b − ε."""
        y = problem.p[: problem.n]
        if lowest(y) == highest(y):  # β = 0, which a start that spends all of ν would reach only roughly
            return super().solve(
                given._replace(epsilon=0.0), weights, tube(given.C, 0.0, y, weights), space, None
            )
        dual = solve(space, problem, start)
        above, below = dual.kkt.levels
        epsilon = (above - below) / 2
        if not (dual.settled and epsilon > max(TIE * problem.unit, dual.kkt.max_violation)):
            # The tube may have closed. Twins then cancel, and Σ|β| is only bounded.
            closed = tube(given.C, 0.0, y, weights)
            vertex = finish(dual.restated(closed)) if dual.settled else solve(space, closed, None)
            answer, unique = least_norm(vertex)
            if np.abs(answer.beta).sum() <= 2 * problem.totals[0] * (1 + 1e-10):
                return Optimum(answer, unique, dual, 0.0)
            epsilon = 0.0 if dual.settled else max(epsilon, 0.0)
        answer, unique = least_norm(dual)
        if epsilon and not math.isclose(answer.beta @ problem.sides, 2 * problem.totals[0], rel_tol=1e-7):
            raise Unsolvable(Status.INEXACT, "C times ν is too small or too large for floating point.")
        return Optimum(answer.restated(tube(given.C, epsilon, y, weights)), unique, dual, epsilon)

    def width_interval(self, fit: Fitted, solved: Dual) -> WidthInterval | None:
        """Where no multiplier on one side of the tube is between its bounds, that edge can slide."""
        if len(solved.kkt.ends) == 1:  # all targets are equal
            return None
        (least_above, most_above), (least_below, most_below) = solved.kkt.ends
        epsilon = self.levels(fit)[1]
        low = min(max((least_above - most_below) / 2, 0.0), epsilon)
        high = max((most_above - least_below) / 2, epsilon)
        return WidthInterval("epsilon", "ε", low, high) if high - low > fit.tolerance else None

    def linear_terms(self, fit: Fitted) -> tuple[float, float]:
        return _budget(fit) * self.levels(fit)[1], float((fit.y - fit.y.mean()) @ fit.beta)

    def lagrangian(self, the: Notation) -> Lagrangian:
        plain = super().lagrangian(the)
        cost = rf"C\,(\sum_i {the.s}\xi_i + \varepsilon\, \nu {the.n})"
        return replace(
            plain,
            aim=f"The tube's ε has a price too, which leaves at most a share ν of {the.points} outside it.",
            primal=(*plain.primal, f"C ε ν {the.plain_n}"),
            dual="Σyβ",
            lines=(rf"L = {SQUARE} + {cost} - \sum_i \mu_i \xi_i", *plain.lines[1:]),
            substituted=(rf"L = \sum_i y_i \beta_i - {QUADRATIC}",),
            tuned=(r"\varepsilon", rf"\sum_i (\alpha_i + \alpha_i^*) = C \nu {the.n}"),
            finds="It finds {epsilon}.",
            equivalent="the ε-SVR with {epsilon}",
        )

    def _primal(self, the: Notation) -> list[str]:
        price = rf"C\,(\varepsilon\, \nu {the.n} + \sum_i {the.s}\xi_i)"
        return [rf"\min_{{w,\,b,\,\xi,\,\varepsilon}}\;\; {SQUARE} + {price}", *super()._primal(the)[1:]]

    def _dual(self, the: Notation) -> list[str]:
        return [
            rf"\max_{{\beta}}\; \sum_i y_i \beta_i - {QUADRATIC}",
            rf"{SUBJECT_TO} |\beta_i| \leq {the.C}, \quad \sum_i \beta_i = 0,",
            rf"\qquad \sum_i |\beta_i| \leq C \nu {the.n}",
        ]

    def own_conditions(self, fit: Fitted, the: Notation) -> list[Condition]:
        spare = _budget(fit) - float(fit.alpha.sum())
        latex = rf"\varepsilon\,(C \nu {the.n} - \sum_i |\beta_i|) = 0"
        return [
            Condition("An open tube spends all of ν", latex, max(abs(self.levels(fit)[1] * spare), -spare))
        ]


def _budget(fit: Fitted) -> float:
    return (fit.nu or 0.0) * float(fit.upper.sum())
