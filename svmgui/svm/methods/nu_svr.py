"""ν-SVR: regression that finds the ε at which about a share ν of points push (Schölkopf et al.)."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from svmgui.svm.arrays import Array, highest, lowest
from svmgui.svm.methods.epsilon_svr import EpsilonSVR, tube
from svmgui.svm.methods.method import (
    QUADRATIC,
    SQUARE,
    SUBJECT_TO,
    Condition,
    Notation,
    Optimum,
    require_points,
)
from svmgui.svm.methods.status import Status, Unsolvable
from svmgui.svm.solver.driver import finish, solve
from svmgui.svm.solver.least_norm import TIE, least_norm
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start

if TYPE_CHECKING:
    from svmgui.svm.methods.model import Model
    from svmgui.svm.methods.result import Fit


class NuSVR(EpsilonSVR):
    name, title = "nu-svr", "ν-SVR"
    parameters = ("C", "nu")

    def problem(self, model: "Model", y: Array, weights: Array) -> Problem:
        half = model.C * model.value("nu") * require_points(weights) / 2
        return tube(model.C, 0.0, y, weights, (half, -half))

    def solve(
        self, model: "Model", weights: Array, problem: Problem, space: Space, start: Start | None
    ) -> Optimum:
        """The two levels are b + ε and b − ε."""
        y = problem.p[: problem.n]
        if lowest(y) == highest(y):  # β = 0, which a start that spends all of ν would reach only roughly
            return super().solve(
                replace(model, epsilon=0.0), weights, tube(model.C, 0.0, y, weights), space, None
            )
        dual = solve(space, problem, start)
        above, below = dual.kkt.levels
        epsilon = (above - below) / 2
        if not (dual.settled and epsilon > max(TIE * problem.unit, dual.kkt.max_violation)):
            # The tube may have closed. Twins then cancel, and Σ|β| is only bounded.
            closed = tube(model.C, 0.0, y, weights)
            vertex = finish(dual.restated(closed)) if dual.settled else solve(space, closed, None)
            answer, unique = least_norm(vertex)
            if np.abs(answer.beta).sum() <= 2 * problem.totals[0] * (1 + 1e-10):
                return Optimum(answer, unique, dual, 0.0)
            epsilon = 0.0 if dual.settled else max(epsilon, 0.0)
        answer, unique = least_norm(dual)
        if epsilon and not math.isclose(answer.beta @ problem.sides, 2 * problem.totals[0], rel_tol=1e-7):
            raise Unsolvable(Status.INEXACT, "C times ν is too small or too large for floating point.")
        return Optimum(answer.restated(tube(model.C, epsilon, y, weights)), unique, dual, epsilon)

    def linear_terms(self, fit: "Fit") -> tuple[float, float]:
        return _budget(fit) * self.levels(fit)[1], float((fit.y - fit.y.mean()) @ fit.beta)

    def _primal(self, the: Notation) -> list[str]:
        price = rf"C\,(\varepsilon\, \nu {the.n} + \sum_i {the.s}\xi_i)"
        return [rf"\min_{{w,\,b,\,\xi,\,\varepsilon}}\;\; {SQUARE} + {price}", *super()._primal(the)[1:]]

    def _dual(self, the: Notation) -> list[str]:
        return [
            rf"\max_{{\beta}}\; \sum_i y_i \beta_i - {QUADRATIC}",
            rf"{SUBJECT_TO} |\beta_i| \leq {the.C}, \quad \sum_i \beta_i = 0,",
            rf"\qquad \sum_i |\beta_i| \leq C \nu {the.n}",
        ]

    def own_conditions(self, fit: "Fit", the: Notation) -> list[Condition]:
        spare = _budget(fit) - float(fit.alpha.sum())
        latex = rf"\varepsilon\,(C \nu {the.n} - \sum_i |\beta_i|) = 0"
        return [
            Condition("An open tube spends all of ν", latex, max(abs(self.levels(fit)[1] * spare), -spare))
        ]


def _budget(fit: "Fit") -> float:
    return fit.model.value("nu") * float(fit.upper.sum())
