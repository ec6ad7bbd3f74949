"""Any kernel's space, with pivoted Cholesky for a short factor of its matrix."""

from collections.abc import Callable
from functools import partial

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, Checkpoint, distinct, evenly, highest, ones
from svmgui.svm.kernels.protocol import Kernel, Reads
from svmgui.svm.solver.accurate import accurate_kernel_sum, kernel_sum_epsilon
from svmgui.svm.solver.definite import is_definite
from svmgui.svm.solver.matching import FEW_MOVED, Match

Scorer = Callable[[Array], Array]
MAX_RANK = 400  # an interior-point step costs n·rank², which above this is dearer than the matrix
_COSTLY_COLUMNS = 100  # from here a kernel value costs far more to compute than to look up
_GLANCE = 100  # points whose matrix is cheap enough to test for negative eigenvalues in every frame
_SCRUTINY = 1500  # and those tested otherwise, in about 50 ms, if the matrix is not held


class Space:
    """Any kernel: a block of values at a time, or from the whole matrix where that is worth holding."""

    features: Array | None = None  # φ of each point as columns, where φ is written out
    matrix: Array | None = None
    left: Array | None = None  # (m + 2, n), from which the compiled code can make rows of an RBF matrix
    order: Array | None = None  # (n,), the points with neighbours together, if far ones can be skipped
    definite = True
    centred = False  # whether φ is shifted, which only a problem with Σβ = 0 allows

    def __init__(self, X: Array, kernel: Kernel, checkpoint: Checkpoint) -> None:
        self.X, self.kernel, self.checkpoint = X, kernel, checkpoint
        self.amplification = kernel.amplification  # a value's rounding error, in epsilons
        self._measure(self._diagonal())

    def _diagonal(self) -> Array:
        return np.abs(self.kernel.diagonal(self.X))

    def _measure(self, diagonal: Array) -> None:
        self.largest = highest(diagonal)
        self.norms = np.sqrt(diagonal)  # |k(xᵢ, xⱼ)| ≤ normsᵢ · normsⱼ

    @property
    def plain(self) -> "Space":
        """The kernel's own space, with nothing added to its matrix."""
        return self

    @property
    def low_rank(self) -> bool:
        """With few features SMO crawls, and the interior-point method is quick."""
        return self.features is not None and self.matrix is None

    @property
    def costly(self) -> bool:
        return self.kernel.reads is not Reads.NUMBERS or self.X.shape[1] > _COSTLY_COLUMNS

    def hold_matrix(self, old: "Space | None", match: Match | None) -> None:
        """Of an earlier matrix, only the rows of the points that moved are computed again."""
        if old is None or match is None or old.matrix is None or self.features is not None:
            self.matrix = self._block(np.arange(len(self.X)))
            return
        matrix = old.matrix.copy() if match.source is None else old.block(match.source)
        if len(match.moved):
            matrix[match.moved] = self.kernel(self.X[match.moved], self.X)
            matrix[:, match.moved] = matrix[match.moved].T
        self.matrix = matrix

    def examine(self, old: "Space | None", match: Match | None) -> None:
        """Look for a negative eigenvalue. After a small edit of a set that had none, a glance will do."""
        n = len(self.X)
        moved = match.moved if old and match and old.definite and len(match.moved) <= FEW_MOVED else None
        K = self.block(evenly(n, _GLANCE) if moved is None else distinct(evenly(n, _GLANCE), moved))
        self.definite = self.kernel.definite is None and is_definite(K, self.kernel.stored_error)
        if self.definite and moved is None and n > _GLANCE:
            self.checkpoint()
            K = self.block(evenly(n, _SCRUTINY)) if self.matrix is None else self.matrix
            self.definite = is_definite(K, self.kernel.stored_error)
        if not self.definite:  # the diagonal bounds nothing
            self._measure(np.full(n, np.maximum(np.abs(K).max(), self.largest)))

    def block(self, points: Array) -> Array:
        """The kernel matrix of these points."""
        if self.matrix is None:
            return self._block(points)
        return self.matrix.take(points, axis=0).take(points, axis=1)

    def rows(self, points: Array) -> Array:
        """(points, n): K[points]."""
        if self.matrix is not None:
            return self.matrix.take(points, axis=0)
        if self.features is not None:
            return self.features.take(points, axis=1).T @ self.features
        return self.kernel(self.X[points], self.X)

    def scores(self, points: Array, weights: Array) -> Array:
        """(n,): K[:, points] @ weights."""
        if self.matrix is None:
            return self._scores(points, weights)
        if 4 * len(points) > len(self.X):  # gathering so many rows is slower than reading all
            return np.bincount(points, weights, len(self.X)) @ self.matrix
        return weights @ self.matrix.take(points, axis=0)

    def _block(self, points: Array) -> Array:
        chosen = self.X[points]
        return self.kernel(chosen, chosen)

    def _scores(self, points: Array, weights: Array) -> Array:
        return self.kernel.weighted_sum(self.X, self.X[points], weights, self.checkpoint)

    def extended_scores(self, points: Array, weights: Array) -> Array:
        """`scores`, summed in extended precision."""
        return accurate_kernel_sum(self.kernel, self.X[points], weights, self.X, self.checkpoint)

    def scorer(self, points: Array, weights: Array, extended: bool) -> Scorer:
        """The function that gives the scores of new points."""
        if extended:
            return partial(accurate_kernel_sum, self.kernel, self.X[points], weights)
        return partial(self.kernel.weighted_sum, centers=self.X[points], weights=weights)

    def rounding(self, points: Array, weights: Array, extended: bool = False) -> float:
        """How far rounding may put `scores` out: a value's error times the sum of the terms' sizes."""
        size = float(np.abs(weights) @ self.norms[points]) * self.largest**0.5
        return size * (kernel_sum_epsilon(self.kernel) if extended else EPSILON * self.amplification)

    @property
    def refinement(self) -> float:
        """The factor by which solving for w itself can lower `rounding`."""
        return 1.0

    def measured_rounding(self, points: Array, weights: Array) -> float:
        """`rounding`, or a tighter estimate that takes as long as `scores`."""
        return self.rounding(points, weights)

    def factor(self, tolerance: float, most_rank: int) -> tuple[Array, Array]:
        """(L, rest) with K ≈ LᵀL + diag(rest), by pivoted Cholesky."""
        rest = np.square(self.norms)
        rows = np.empty((min(most_rank, len(rest)), len(rest)))
        tolerance = max(tolerance, 1e-13 * self.largest)  # below this a pivot is rounding
        one = np.ones(1)
        for rank, row in enumerate(rows):
            pivot = rest.argmax()
            if rest[pivot] <= tolerance:
                return rows[:rank], np.maximum(rest, 0)
            column = self.scores(np.array([pivot]), one) - rows[:rank, pivot] @ rows[:rank]
            np.divide(column, rest[pivot] ** 0.5, out=row)
            rest -= row * row
        return rows, np.maximum(rest, 0)

    def coordinates(self, points: Array) -> Array:
        """(rows, points), of size near 1: it sends to 0 just those weights with Σ weightᵢ φ(xᵢ) = 0."""
        values, vectors = np.linalg.eigh(self.block(points))
        return vectors.T[values > 1e-14 * len(points) * values[-1]]  # the rest is rounding

    def independent(self, points: Array) -> bool | None:
        """Whether these points' φ are independent, if that can be told without their matrix."""
        return None


def middle(X: Array) -> Array:
    return ones(len(X)).dot(X) / len(X)
