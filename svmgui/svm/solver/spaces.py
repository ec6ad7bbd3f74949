"""The training points in feature space: all that the solvers know of a kernel.

Throughout, β = αy, and the *scores* are f − b = Kβ at the training points.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, Checkpoint, chunks
from svmgui.svm.kernels.gaussian import LOWEST_EXPONENT, Gaussian
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.kernels.protocol import Kernel

Scorer = Callable[[Array], Array]
# 11 more bits on x86; the same as a double on Windows and Apple silicon.
EXTENDED_EPSILON = float(np.finfo(np.longdouble).eps)


class Space(ABC):
    diagonal: Array
    features: Array | None = None  # φ of each point as columns, where φ is written out
    amplification = 1.0  # a kernel value's rounding error, in epsilons

    def __init__(self, X: Array, checkpoint: Checkpoint) -> None:
        self.X = X
        self.checkpoint = checkpoint

    @cached_property
    def largest(self) -> float:
        """The largest kernel value."""
        return float(self.diagonal[self.diagonal.argmax()])

    @abstractmethod
    def block(self, points: Array) -> Array:
        """The kernel matrix of these points."""

    @abstractmethod
    def scores(self, points: Array, weights: Array) -> Array:
        """K[:, points] @ weights."""

    @abstractmethod
    def extended_scores(self, points: Array, weights: Array) -> Array:
        """The same, summed in extended precision."""

    @abstractmethod
    def scorer(self, points: Array, weights: Array, extended: bool) -> Scorer:
        """The function that gives the scores of new points."""

    def rounding(self, points: Array, weights: Array, extended: bool = False) -> float:
        """How far rounding may put `scores` out: one epsilon of the sum of its terms' sizes."""
        size = float(np.abs(weights) @ np.sqrt(self.diagonal[points])) * self.largest**0.5
        return size * (EXTENDED_EPSILON if extended else EPSILON * self.amplification)

    def factor(self, tolerance: float, most_rank: int) -> tuple[Array, Array]:
        """(L, rest) with K ≈ LᵀL + diag(rest), by pivoted Cholesky."""
        rest = self.diagonal.copy()
        rows = np.empty((min(most_rank, len(rest)), len(rest)))
        tolerance = max(tolerance, 1e-13 * rest.max())
        one = np.ones(1)
        for rank, row in enumerate(rows):
            pivot = rest.argmax()
            if rest[pivot] <= tolerance:
                return rows[:rank], np.maximum(rest, 0)
            column = self.scores(np.array([pivot]), one) - rows[:rank, pivot] @ rows[:rank]
            np.divide(column, rest[pivot] ** 0.5, out=row)
            rest -= row * row
        return rows, np.maximum(rest, 0)


class ExplicitSpace(Space):
    """Linear and polynomial kernels, through φ itself. Linear points are centred on `origin`."""

    features: Array

    def __init__(self, X: Array, kernel: Kernel, checkpoint: Checkpoint) -> None:
        super().__init__(X, checkpoint)
        self.kernel = kernel
        self.origin = _middle(X) if kernel.linear else np.zeros(X.shape[1])
        self.features = kernel.features((X.T.copy() - self.origin[:, None]).T)
        self.diagonal = np.einsum("ij,ij->j", self.features, self.features)
        self.amplification = kernel.degree if isinstance(kernel, Polynomial) else 1.0

    def block(self, points: Array) -> Array:
        chosen = self.features.take(points, axis=1)
        return chosen.T @ chosen

    def scores(self, points: Array, weights: Array) -> Array:
        return self.normal(points, weights, extended=False) @ self.features

    def extended_scores(self, points: Array, weights: Array) -> Array:
        normal = self.normal(points, weights, extended=True)
        return _explicit_scores(self.kernel, self.origin, normal, self.X).astype(float)

    def normal(self, points: Array, weights: Array, extended: bool) -> Array:
        """w = Σ βᵢ φ(xᵢ)."""
        if not extended:
            return self.features.take(points, axis=1) @ weights
        terms = self.kernel.features(self.X[points].astype(np.longdouble) - self.origin) * weights
        return np.ascontiguousarray(terms).sum(axis=1)  # contiguous rows are summed pairwise

    def scorer(self, points: Array, weights: Array, extended: bool) -> Scorer:
        return partial(_explicit_scores, self.kernel, self.origin, self.normal(points, weights, extended))

    def factor(self, tolerance: float, most_rank: int) -> tuple[Array, Array]:
        if len(self.features) > min(most_rank, len(self.X)):
            return super().factor(tolerance, most_rank)
        return self.features, np.zeros(len(self.X))


def _explicit_scores(kernel: Kernel, origin: Array, normal: Array, X: Array) -> Array:
    scores = np.empty(len(X))
    for rows in chunks(len(X), len(normal) // 4):
        scores[rows] = normal @ kernel.features(X[rows].astype(normal.dtype, copy=False) - origin)
    return scores


class KernelSpace(Space):
    """Any built-in kernel, a block of values at a time."""

    def __init__(self, X: Array, kernel: Kernel, checkpoint: Checkpoint) -> None:
        super().__init__(X, checkpoint)
        self.kernel = kernel
        self.diagonal = kernel.diagonal(X)
        self.amplification = kernel.degree if isinstance(kernel, Polynomial) else 1.0

    def block(self, points: Array) -> Array:
        return self.kernel(self.X[points], self.X[points])

    def scores(self, points: Array, weights: Array) -> Array:
        return self.kernel.weighted_sum(self.X, self.X[points], weights, self.checkpoint)

    def extended_scores(self, points: Array, weights: Array) -> Array:
        centers = self.X[points].astype(np.longdouble)
        return self.kernel.weighted_sum(self.X, centers, weights, self.checkpoint).astype(float)

    def scorer(self, points: Array, weights: Array, extended: bool) -> Scorer:
        return partial(self.kernel.weighted_sum, centers=self.X[points], weights=weights)


class GaussianSpace(KernelSpace):
    """RBF, with −γ‖x − z‖² as one matrix product while that loses few digits."""

    _WIDEST_EXPONENT = 1e4

    def __init__(self, X: Array, kernel: Gaussian, checkpoint: Checkpoint) -> None:
        super().__init__(X, kernel, checkpoint)
        n, m = X.shape
        self._left = np.ones((m + 2, n))
        self._left[:m] = X.T
        self._left[:m] -= _middle(X)[:, None]
        self._left[:m] *= (2 * kernel.gamma) ** 0.5
        self._left[m] = -0.5 * np.einsum("ij,ij->j", self._left[:m], self._left[:m])
        self._swap = np.array([*range(m), m + 1, m])
        self._reach = -float(self._left[m].min())
        self._by_product = self._reach < self._WIDEST_EXPONENT
        self.amplification = 1 + self._reach if self._by_product else 1.0

    def _exp(self, exponent: Array) -> Array:
        if -4 * self._reach < LOWEST_EXPONENT:
            np.maximum(exponent, LOWEST_EXPONENT, out=exponent)
        return np.exp(exponent, out=exponent)

    def block(self, points: Array) -> Array:
        if not self._by_product:
            return super().block(points)
        left = self._left.take(points, axis=1)
        return self._exp(left.take(self._swap, axis=0).T @ left)

    def scores(self, points: Array, weights: Array) -> Array:
        if not self._by_product:
            return super().scores(points, weights)
        right = self._left.take(points, axis=1).take(self._swap, axis=0).T
        total = np.empty(len(self.X))
        for part in chunks(len(total), len(points)):
            self.checkpoint()
            total[part] = weights @ self._exp(right @ self._left[:, part])
        return total


class MatrixSpace(Space):
    """A caller's own kernel, as its whole matrix. `between(A, B)` gives its values for new points."""

    def __init__(
        self, X: Array, matrix: Array, between: Callable[[Array, Array], Array] | None, checkpoint: Checkpoint
    ) -> None:
        super().__init__(X, checkpoint)
        self.matrix = matrix
        self.between = between
        self.diagonal = np.maximum(matrix.diagonal(), 0)

    def block(self, points: Array) -> Array:
        return self.matrix[np.ix_(points, points)]

    def scores(self, points: Array, weights: Array) -> Array:
        return weights @ self.matrix[points]

    def extended_scores(self, points: Array, weights: Array) -> Array:
        return (weights.astype(np.longdouble) @ self.matrix[points]).astype(float)

    def scorer(self, points: Array, weights: Array, extended: bool) -> Scorer:
        return partial(_matrix_scores, self.between, self.X[points] if self.between else points, weights)


def _matrix_scores(
    between: Callable[[Array, Array], Array] | None, support: Array, weights: Array, X: Array
) -> Array:
    return (np.asarray(between(X, support), float) if between else X[:, support]) @ weights


def space_of(X: Array, kernel: Kernel, checkpoint: Checkpoint) -> Space:
    if kernel.has_few_features(X.shape[1]):
        return ExplicitSpace(X, kernel, checkpoint)
    return (
        GaussianSpace(X, kernel, checkpoint)
        if isinstance(kernel, Gaussian)
        else KernelSpace(X, kernel, checkpoint)
    )


def _middle(X: Array) -> Array:
    return np.ones(len(X)) @ X / len(X)
