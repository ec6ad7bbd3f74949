"""The problem as a QP solver takes it: min ½ωᵀDω + Wᵀω with Aω ≥ z.

The matrices can be too large to hold, so each is a shape and a rule for its entries.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel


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


def primal_form(X: Array, y: Array, C: float, penalize_bias: bool = False) -> StandardForm:
    """ω = (w, b), followed by ξ under a soft margin. Rows: yᵢf(xᵢ) + ξᵢ ≥ 1, then ξᵢ ≥ 0."""
    n, m = X.shape
    slacks = n if math.isfinite(C) else 0
    size = m + 1 + slacks

    def constraint(i: int, j: int) -> float:
        if j > m:
            return float(j - m - 1 == i % n)
        return 0.0 if i >= n else float(y[i] * (X[i, j] if j < m else 1))

    return StandardForm(
        D=Matrix(size, size, lambda i, j: float(i == j < m + penalize_bias)),
        W=Matrix(1, size, lambda _, j: C if j > m else 0.0),
        A=Matrix(n + slacks, size, constraint),
        z=Matrix(1, n + slacks, lambda _, i: float(i < n)),
    )


def dual_form(X: Array, y: Array, C: float, kernel: Kernel) -> StandardForm:
    """ω = α. Rows: Σαᵢyᵢ = 0, then αᵢ ≥ 0, then −αᵢ ≥ −C under a soft margin."""
    n = len(y)
    rows = 1 + (2 * n if math.isfinite(C) else n)

    def constraint(i: int, j: int) -> float:
        return float(y[j] if i == 0 else (i - 1 == j) - (i - 1 - n == j))

    return StandardForm(
        D=Matrix(n, n, lambda i, j: float(y[i] * y[j] * kernel(X[[i]], X[[j]])[0, 0])),
        W=Matrix(1, n, lambda _, j: -1.0),
        A=Matrix(rows, n, constraint),
        z=Matrix(1, rows, lambda _, i: -C if i > n else 0.0),
    )
