"""Any multipliers, judged as an answer to the dual problem: a student's, or those that SMO has so far."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.solver.certificate import TOLERANCE
from svmgui.svm.solver.problem import Problem

_ROUNDING = 1e-9  # relative: 0.1 + 0.2 balances 0.3


def problem_of(fit: Fit) -> Problem | None:
    """The fit's dual with one sum, or none. That of a hard margin exists even if it has no optimum."""
    if fit.status is Status.NOT_SEPARABLE:
        return fit.method.problem(fit.model.hyperparameters, fit.y, fit.weights)
    return fit.problem


@dataclass(frozen=True, eq=False)
class Trial:
    """Multipliers for a dual problem, feasible or not, with the f and the objectives that they give."""

    problem: Problem
    kernel: Kernel
    X: Array
    beta: Array  # (variables,)
    known_scores: Array | None = None  # (n,), Kβ up to a constant, if it is at hand

    @classmethod
    def of(cls, problem: Problem, kernel: Kernel, X: Array, multipliers: Array) -> "Trial":
        """From (n,) multipliers as they are written: α, or for regression β."""
        if problem.has_twins:
            beta = np.concatenate((np.maximum(multipliers, 0), np.minimum(multipliers, 0)))
        else:
            beta = multipliers * problem.sides
        limit = problem.sides * problem.upper
        return cls(problem, kernel, X, np.where(np.isclose(beta, limit, _ROUNDING, 0), limit, beta))

    @cached_property
    def net(self) -> Array:
        """(n,): the coefficients of f."""
        return self.problem.net(self.beta)

    @property
    def multipliers(self) -> Array:
        """(n,): as `of` takes them."""
        return self.net if self.problem.has_twins else self.beta * self.problem.sides + 0.0

    @cached_property
    def w(self) -> Array | None:
        if not self.kernel.linear:
            return None
        total = self.problem.total + self.imbalance if self.problem.totals else math.fsum(self.net.tolist())
        middle = self.X.mean(axis=0)  # far from the origin, the sum would lose its digits
        return self.net @ (self.X - middle) + total * middle

    @np.errstate(all="ignore")  # a kernel that overflows shows as numbers that are blank
    def _scores(self, X: Array) -> Array:
        if self.w is not None:
            return X @ self.w
        support = self.net.nonzero()[0]
        return (
            self.kernel.weighted_sum(X, self.X[support], self.net[support])
            if len(support)
            else np.zeros(len(X))
        )

    def __call__(self, X: Array) -> Array:
        """(len(X),): f at each point."""
        return self._scores(X) + self.b

    @cached_property
    def scores(self) -> Array:
        return self._scores(self.X) if self.known_scores is None else self.known_scores

    @cached_property
    def _margins(self) -> Array:
        """(variables,): f where each constraint is tight. With an added diagonal, β brings its own slack."""
        return self.problem.p - self.problem.per_variable(self.problem.diagonal_scores(self.beta))

    @cached_property
    def needs(self) -> tuple[Array, Array]:
        """(n,) each: the least and the most that the KKT conditions allow f to be at each point."""
        problem = self.problem
        least = np.where(self.beta < problem.high, self._margins, -np.inf).reshape(-1, problem.n)
        most = np.where(self.beta > problem.low, self._margins, np.inf).reshape(-1, problem.n)
        return least.max(axis=0), most.min(axis=0)

    @cached_property
    def b(self) -> float:
        """The mean of what the free multipliers ask for; with none, the middle of what the others allow."""
        if not self.problem.totals:
            return 0.0
        floors, ceilings = (need - self.scores for need in self.needs)
        if (free := floors == ceilings).any():
            return float(floors[free].mean())
        return float(np.mean([end for end in (floors.max(), ceilings.min()) if math.isfinite(end)]))

    @cached_property
    def values(self) -> Array:
        """(n,): f at each point."""
        return self.scores + self.b

    @cached_property
    def imbalance(self) -> float:
        """How far Σβ is from what it must be."""
        if not self.problem.totals:
            return 0.0
        excess = math.fsum([*self.beta[self.beta != 0].tolist(), -self.problem.total])
        return excess if abs(excess) > _ROUNDING * np.abs(self.beta).sum() else 0.0

    @cached_property
    def out_of_range(self) -> Array:
        """(n,), True where a multiplier breaks its bounds."""
        return self._by_point((self.beta < self.problem.low) | (self.beta > self.problem.high))

    @property
    def feasible(self) -> bool:
        return not (self.imbalance or self.out_of_range.any())

    @cached_property
    def _shortfall(self) -> Array:
        """(variables,): how far each point is on the bad side of its margin."""
        problem = self.problem
        return problem.sides * (self._margins - problem.per_variable(self.values))

    @cached_property
    def intruding(self) -> Array:
        """(n,), True for a point past its margin whose multiplier could still grow."""
        may_grow = self.beta * self.problem.sides < self.problem.upper
        return self._by_point(may_grow & (self._shortfall > self._tolerance))

    @cached_property
    def loose(self) -> Array:
        """(n,), True for a point that pushes although its constraint is not tight."""
        unmet = np.where(self.problem.upper < math.inf, -self._shortfall, np.abs(self._shortfall))
        return self._by_point((self.beta != 0) & (unmet > self._tolerance))

    @cached_property
    def failing(self) -> Array:
        """(n,), True where any of a point's conditions fails."""
        return self.out_of_range | self.intruding | self.loose

    @property
    def optimal(self) -> bool:
        return self.feasible and not self.failing.any()

    @cached_property
    def w_norm_squared(self) -> float:
        """‖w‖²."""
        return float(self.net @ self.scores if self.w is None else self.w @ self.w)

    @property
    def dual(self) -> float:
        added = float(self.net @ self.problem.diagonal_scores(self.beta))
        return float(self.problem.p @ self.beta) - (self.w_norm_squared + added) / 2

    @property
    def primal(self) -> float:
        """Of its own w and b. A hard margin's w is scaled until it is feasible; if none is, infinity."""
        problem = self.problem
        if math.isfinite(problem.C):
            slack = np.maximum(problem.sides * (problem.p - problem.per_variable(self.values)), 0)
            return self.w_norm_squared / 2 + problem.slack_cost(slack) + self.b * problem.total
        above, below = float(self.scores[problem.high > 0].min()), -float(self.scores[problem.low < 0].max())
        reach = (above + below) / 2 if problem.totals else min(above, below)
        return self.w_norm_squared / 2 / reach / reach if reach > 0 else math.inf

    @property
    def _tolerance(self) -> float:
        return TOLERANCE * self.problem.unit

    def _by_point(self, per_variable: Array) -> Array:
        return np.logical_or.reduce(per_variable.reshape(-1, self.problem.n))
