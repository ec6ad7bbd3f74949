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
    rows: int
    columns: int
    entry: Callable[[int, int], float]

    def dense(self) -> Array:
        return np.array([[self.entry(i, j) for j in range(self.columns)] for i in range(self.rows)], float)


@dataclass(frozen=True)
class StandardForm:
    D: Matrix
    W: Matrix  # a row
    A: Matrix
    z: Matrix  # a row


def primal_form(problem: Problem, X: Array, penalize_bias: bool = False) -> StandardForm:
    """Of the linear kernel. ω = (w, b), followed by ξ unless the margin is hard.

    Rows: one for each side of a point that has a margin, as in yᵢf(xᵢ) + ξᵢ ≥ 1; then ξᵢ ≥ 0.
    """
    m, own = X.shape[1], problem.upper.nonzero()[0]
    n, sides, points = len(own), problem.sides[own], problem.points(own)
    slacks = n if math.isfinite(problem.C) else 0
    size = m + 1 + slacks

    def constraint(i: int, j: int) -> float:
        if j > m:
            return float(j - m - 1 == i % n)
        return 0.0 if i >= n else float(sides[i] * (X[points[i], j] if j < m else 1))

    return StandardForm(
        D=Matrix(size, size, lambda i, j: float(i == j < m + penalize_bias)),
        W=Matrix(
            1, size, lambda _, j: problem.upper[own[j - m - 1]] if j > m else problem.totals[0] * (j == m)
        ),
        A=Matrix(n + slacks, size, constraint),
        z=Matrix(1, n + slacks, lambda _, i: sides[i] * problem.p[own[i]] if i < n else 0.0),
    )


def dual_form(problem: Problem, X: Array, kernel: Kernel) -> StandardForm:
    """ω = |β| of each variable. Rows: the sum, then ωᵢ ≥ 0, then −ωᵢ ≥ −Cᵢ for each finite bound."""
    n, sides, bounded = len(problem.p), problem.sides, np.isfinite(problem.upper).nonzero()[0]
    rows = 1 + n + len(bounded)

    def product(i: int, j: int) -> float:
        return float(sides[i] * sides[j] * kernel(X[[i % len(X)]], X[[j % len(X)]])[0, 0])

    def constraint(i: int, j: int) -> float:
        return float(sides[j] if i == 0 else i - 1 == j if i <= n else -int(bounded[i - 1 - n] == j))

    return StandardForm(
        D=Matrix(n, n, product),
        W=Matrix(1, n, lambda _, j: -sides[j] * problem.p[j]),
        A=Matrix(rows, n, constraint),
        z=Matrix(
            1, rows, lambda _, i: -problem.upper[bounded[i - 1 - n]] if i > n else problem.totals[0] * (not i)
        ),
    )
