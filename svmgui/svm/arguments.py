"""Validation at the boundary: every refusal names its argument."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.parameters import as_number

MOST_POINTS = 200_000
MOST_KERNEL_POINTS = 20_000
MOST_MATRIX_POINTS = 5_000
MOST_FEATURE_CELLS = 9_000_000  # a polynomial's written-out features; degree 8 at the most points


class TooManyPoints(ValueError):
    def __init__(self, n: int, limit: int, what: str) -> None:
        super().__init__(f"{n:,} points are too many for {what}: the limit is {limit:,}; use a random sample")
        self.limit = limit


def check_size(n: int, kernel: Kernel, m: int = 2) -> None:
    limit = MOST_POINTS if kernel.has_few_features(m) else MOST_KERNEL_POINTS
    if isinstance(kernel, Polynomial) and kernel.degree > 1:
        limit = min(limit, max(MOST_FEATURE_CELLS // math.comb(m + kernel.degree, m), MOST_KERNEL_POINTS))
    if n > limit:
        raise TooManyPoints(n, limit, f"the {kernel.name} kernel")


def checked_points(X: ArrayLike, columns: int | None = None) -> Array:
    """A private copy of X as an n × m array of finite doubles."""
    try:
        given = np.asarray(X)
        if given.dtype.kind == "c":
            raise TypeError("it is complex")
        points = np.array(given, dtype=float, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(f"X must be an n × m array of real numbers: {error}") from error
    if points.shape == (0,):
        points = points.reshape(0, columns or 2)
    if points.ndim != 2 or points.shape[1] == 0:
        raise ValueError(f"X must be an n × m array with m ≥ 1, but its shape is {points.shape}")
    if columns is not None and points.shape[1] != columns:
        raise ValueError(f"X must have {columns} columns, not {points.shape[1]}")
    if not np.isfinite(points).all():
        raise ValueError(
            f"X contains NaN or infinity, first in row {np.argwhere(~np.isfinite(points))[0, 0]}"
        )
    return points


def check_lengths(X: Array, y: Array) -> None:
    if len(X) != len(y):
        raise ValueError(f"X and y differ in length: X has {len(X)} rows and y has {len(y)} labels")


def checked_C(C: Any) -> float:
    if not (number := as_number("C", C)) > 0:
        raise ValueError(f"C must be greater than 0, not {C!r}")
    return number


def checked_gram(matrix: Any, n: int) -> Array:
    """The matrix of a caller's kernel, refused unless it is symmetric and positive semidefinite."""
    try:
        K = np.array(matrix, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the kernel matrix must hold numbers: {error}") from error
    if K.shape != (n, n):
        raise ValueError(f"the kernel matrix must be square, {n} × {n}, but its shape is {K.shape}")
    if not np.isfinite(K).all():
        raise ValueError("the kernel matrix contains NaN or infinity")
    size = float(np.abs(K).max(initial=0.0))
    if size == 0:
        return K
    if np.abs(K - K.T).max() > 1e-7 * size:
        i, j = np.unravel_index(np.abs(K - K.T).argmax(), K.shape)
        raise ValueError(
            f"the kernel matrix is not symmetric: [{i}, {j}] is {K[i, j]:g}, [{j}, {i}] {K[j, i]:g}"
        )
    K = (K + K.T) / 2
    try:
        # The allowance lets through a true kernel that was rounded to single precision.
        np.linalg.cholesky(K + np.diag(np.full(n, 1e-7 * n**0.5 * size)))
    except np.linalg.LinAlgError:
        lowest = np.linalg.eigvalsh(K)[0]
        raise ValueError(
            f"the kernel matrix is not positive semidefinite: it has the negative eigenvalue {lowest:.3g}"
        ) from None
    return K
