"""The problem as a QP solver takes it: min ½ωᵀDω + Wᵀω with Aω ≥ z.

The matrices can be too large to hold, so each is a shape and a rule for its entries.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.solver.problem import Problem


@dataclass(frozen=True)
class Matrix:
    """A matrix whose entries are computed when they are asked for."""

    rows: int
    columns: int
    entry: Callable[[int, int], float]

    def dense(self) -> Array:
        return np.array([[self.entry(i, j) for j in range(self.columns)] for i in range(self.rows)], float)


@dataclass(frozen=True)
class StandardForm:
    """The four matrices of a quadratic program."""

    D: Matrix
    W: Matrix  # a row
    A: Matrix
    z: Matrix  # a row


def primal_form(problem: Problem, X: Array, penalize_bias: bool = False) -> StandardForm:
    """Of the linear kernel. ω is w, then any b, then ξ unless the margin is hard.

    Rows: one for each side of a point that has a margin, as in yᵢf(xᵢ) + ξᵢ ≥ 1; then ξᵢ ≥ 0.
    Where the dual has an added diagonal, the cost of ξ is in D, and ξ needs no rows of its own.
    """
    m, own = X.shape[1], problem.upper.nonzero()[0]
    n, sides, points = len(own), problem.sides[own], problem.points(own)
    slacks = n if math.isfinite(problem.C) else 0
    first_slack = m + len(problem.totals)
    size = first_slack + slacks

    def constraint(i: int, j: int) -> float:
        if j >= first_slack:
            return float(j - first_slack == i % n)
        return 0.0 if i >= n else float(sides[i] * (X[points[i], j] if j < m else 1))

    def curvature(i: int, j: int) -> float:
        if i != j:
            return 0.0
        if i >= first_slack:
            return 0.0 if problem.diagonal is None else float(1 / problem.diagonal[points[i - first_slack]])
        return float(i < m or penalize_bias)

    def cost(_: int, j: int) -> float:
        if j >= first_slack:
            return float(problem.upper[own[j - first_slack]]) if problem.diagonal is None else 0.0
        return problem.total if j == m else 0.0

    rows = n + slacks if problem.diagonal is None else n
    return StandardForm(
        D=Matrix(size, size, curvature),
        W=Matrix(1, size, cost),
        A=Matrix(rows, size, constraint),
        z=Matrix(1, rows, lambda _, i: sides[i] * problem.p[own[i]] if i < n else 0.0),
    )


def dual_form(problem: Problem, X: Array, kernel: Kernel) -> StandardForm:
    """ω = |β| of each variable. Rows: any sum, then ωᵢ ≥ 0, then −ωᵢ ≥ −Cᵢ for each finite bound."""
    n, sides, bounded = len(problem.p), problem.sides, np.isfinite(problem.upper).nonzero()[0]
    sums = len(problem.totals)
    rows = sums + n + len(bounded)

    def product(i: int, j: int) -> float:
        first, second = i % len(X), j % len(X)
        entry = kernel(X[[first]], X[[second]])[0, 0]
        if problem.diagonal is not None and first == second:
            entry += problem.diagonal[first]
        return float(sides[i] * sides[j] * entry)

    def constraint(i: int, j: int) -> float:
        if i < sums:
            return float(sides[j])
        if i < sums + n:
            return float(i - sums == j)
        return -1.0 if bounded[i - sums - n] == j else 0.0

    def limit(_: int, i: int) -> float:
        if i >= sums + n:
            return float(-problem.upper[bounded[i - sums - n]])
        return problem.total if i < sums else 0.0

    return StandardForm(
        D=Matrix(n, n, product),
        W=Matrix(1, n, lambda _, j: -sides[j] * problem.p[j]),
        A=Matrix(rows, n, constraint),
        z=Matrix(1, rows, limit),
    )
