"""The training points in feature space: all that the solvers know of a kernel."""

import copy
import math
from collections.abc import Callable
from functools import partial

import numpy as np

from svmgui.svm.arguments import MOST_MATRIX_POINTS
from svmgui.svm.arrays import EPSILON, Array, Checkpoint, chunks, evenly, highest, ones
from svmgui.svm.kernels.gaussian import LOWEST_EXPONENT
from svmgui.svm.kernels.protocol import Kernel, Reads
from svmgui.svm.solver.accurate import accurate_product
from svmgui.svm.solver.definite import is_definite
from svmgui.svm.solver.matching import FEW_MOVED, Match, place_keys

Scorer = Callable[[Array], Array]
MOST_RANK = 400  # an interior-point step costs n·rank², which above this is dearer than the matrix
_COSTLY_COLUMNS = 100  # from here a kernel value costs far more to compute than to look up
# A long double has 11 more bits than a double on x86, and none on Windows and Apple silicon. A linear w is
# more accurate still, but nothing is claimed that a check in long doubles could not confirm.
_X86_EPSILON = EPSILON / 2**11
_GLANCE = 100  # points whose matrix is cheap enough to test for negative eigenvalues in every frame
_SCRUTINY = 1500  # and those tested otherwise, in about 50 ms, if the matrix is not held


class Space:
    """Any kernel: a block of values at a time, or from the whole matrix where that is worth holding."""

    features: Array | None = None  # φ of each point as columns, where φ is written out
    matrix: Array | None = None
    left: Array | None = None  # (m + 2, n), from which the compiled code can make rows of an RBF matrix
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
        K = self.block(evenly(n, _GLANCE) if moved is None else np.union1d(evenly(n, _GLANCE), moved))
        self.definite = self.kernel.definite is None and is_definite(K)
        if self.definite and moved is None and n > _GLANCE:
            self.checkpoint()
            K = self.block(evenly(n, _SCRUTINY)) if self.matrix is None else self.matrix
            self.definite = is_definite(K)
        if not self.definite:  # the diagonal bounds nothing
            self._measure(np.full(n, np.maximum(np.abs(K).max(), self.largest)))

    def block(self, points: Array) -> Array:
        """The kernel matrix of these points."""
        if self.matrix is None:
            return self._block(points)
        return self.matrix.take(points, axis=0).take(points, axis=1)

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
        centers, weights = self._terms(points, weights, extended=True)
        return self.kernel.weighted_sum(self.X, centers, weights, self.checkpoint).astype(float)

    def scorer(self, points: Array, weights: Array, extended: bool) -> Scorer:
        """The function that gives the scores of new points."""
        centers, weights = self._terms(points, weights, extended)
        return partial(self.kernel.weighted_sum, centers=centers, weights=weights)

    def _terms(self, points: Array, weights: Array, extended: bool) -> tuple[Array, Array]:
        if not extended:
            return self.X[points], weights
        numbers = self.kernel.reads is Reads.NUMBERS
        return self.X[points].astype(np.longdouble) if numbers else self.X[points], weights.astype(
            np.longdouble
        )

    def rounding(self, points: Array, weights: Array, extended: bool = False) -> float:
        """How far rounding may put `scores` out: a value's error times the sum of the terms' sizes."""
        size = float(np.abs(weights) @ self.norms[points]) * self.largest**0.5
        if not extended:
            return size * EPSILON * self.amplification
        epsilon = _X86_EPSILON if self.kernel.linear else float(np.finfo(np.longdouble).eps)
        return size * epsilon * (self.kernel.amplification if epsilon == EPSILON else 1)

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

    def distinct(self, points: Array) -> bool | None:
        """Whether these points' φ are independent, if that can be told without their matrix."""
        return None


class ExplicitSpace(Space):
    """A kernel with few features, through φ itself. Linear points may be centred on `origin`."""

    features: Array

    def __init__(self, X: Array, kernel: Kernel, checkpoint: Checkpoint, may_centre: bool) -> None:
        self.centred = may_centre and kernel.linear
        self.origin = _middle(X) if self.centred else np.zeros(X.shape[1])
        self.features = kernel.features((X.T.copy() - self.origin[:, None]).T)
        super().__init__(X, kernel, checkpoint)

    def _diagonal(self) -> Array:
        return np.einsum("ij,ij->j", self.features, self.features)

    @property
    def costly(self) -> bool:
        return len(self.features) > MOST_RANK

    @property
    def constant(self) -> float:
        """k(x, z) − φ(x)·φ(z), of points that are not centred."""
        return float(self.kernel.diagonal(zero := np.zeros((1, self.X.shape[1])))[0]) - float(
            np.square(self.kernel.features(zero)).sum()
        )

    def _block(self, points: Array) -> Array:
        chosen = self.features.take(points, axis=1)
        return chosen.T @ chosen

    def _scores(self, points: Array, weights: Array) -> Array:
        return self.normal(points, weights, extended=False) @ self.features

    def extended_scores(self, points: Array, weights: Array) -> Array:
        return self.scorer(points, weights, extended=True)(self.X)

    def normal(self, points: Array, weights: Array, extended: bool) -> Array:
        """w = Σ βᵢ φ(xᵢ)."""
        if not extended:
            return self.features.take(points, axis=1) @ weights
        if self.kernel.linear:
            return accurate_product(self.X[points].T, weights) - math.fsum(weights.tolist()) * self.origin
        terms = self.kernel.features(self.X[points].astype(np.longdouble)) * weights
        return np.ascontiguousarray(terms).sum(axis=1)  # contiguous rows are summed pairwise

    def scorer(self, points: Array, weights: Array, extended: bool) -> Scorer:
        return self.scorer_of(self.normal(points, weights, extended))

    def scorer_of(self, normal: Array) -> Scorer:
        return partial(_explicit_scores, self.kernel, self.origin, normal)

    def factor(self, tolerance: float, most_rank: int) -> tuple[Array, Array]:
        if len(self.features) > min(most_rank, len(self.X)):
            return super().factor(tolerance, most_rank)
        return self.features, np.zeros(len(self.X))

    def coordinates(self, points: Array) -> Array:
        if len(self.features) > MOST_RANK:
            return super().coordinates(points)
        sizes = np.abs(self.features).max(axis=1, keepdims=True)
        return self.features.take(points, axis=1) / np.where(sizes > 0, sizes, 1)

    def distinct(self, points: Array) -> bool | None:
        return False if len(points) > len(self.features) + 2 else None  # two sums may tell two apart


def _explicit_scores(kernel: Kernel, origin: Array, normal: Array, X: Array) -> Array:
    scores = np.empty(len(X))
    for rows in chunks(len(X), len(normal) // 4):
        scores[rows] = normal @ kernel.features(X[rows].astype(normal.dtype, copy=False) - origin)
    return scores


class GaussianSpace(Space):
    """RBF, with −γ‖x − z‖² as one matrix product while that loses few digits."""

    _WIDEST_EXPONENT = 1e4  # the product then keeps 12 digits of each value

    def __init__(self, X: Array, kernel: Kernel, checkpoint: Checkpoint, gamma: float) -> None:
        super().__init__(X, kernel, checkpoint)
        n, m = X.shape
        self._left = ones((m + 2, n))
        self._left[:m] = X.T
        self._left[:m] -= _middle(X)[:, None]
        self._left[:m] *= (2 * gamma) ** 0.5
        self._left[m] = -0.5 * np.einsum("ij,ij->j", self._left[:m], self._left[:m])
        self._swap = np.array([*range(m), m + 1, m])
        self._reach = -float(self._left[m, self._left[m].argmin()])
        self._by_product = self._reach < self._WIDEST_EXPONENT
        if self._by_product:
            self.left, self.amplification = self._left, 1 + self._reach

    def _measure(self, diagonal: Array) -> None:
        self.norms, self.largest = diagonal, 1.0

    def _exp(self, exponent: Array) -> Array:
        if -4 * self._reach < LOWEST_EXPONENT:
            np.maximum(exponent, LOWEST_EXPONENT, out=exponent)
        return np.exp(exponent, out=exponent)

    def _block(self, points: Array) -> Array:
        if not self._by_product:
            return super()._block(points)
        left = self._left.take(points, axis=1)
        return self._exp(left.take(self._swap, axis=0).T @ left)

    def _scores(self, points: Array, weights: Array) -> Array:
        if not self._by_product:
            return super()._scores(points, weights)
        right = self._left.take(points, axis=1).take(self._swap, axis=0).T
        total = np.empty(len(self.X))
        for part in chunks(len(total), len(points)):
            self.checkpoint()
            total[part] = weights @ self._exp(right @ self._left[:, part])
        return total

    def coordinates(self, points: Array) -> Array:
        """Points in different places are independent, however near."""
        places = np.unique(self.X[points], axis=0, return_inverse=True)[1].ravel()
        return (places == np.arange(places.max() + 1)[:, None]).astype(float)

    def distinct(self, points: Array) -> bool | None:
        chosen = self.X[points]
        if len(set(chosen[:, 0].tolist())) == len(points) or len(set(place_keys(chosen))) == len(points):
            return True
        return len(np.unique(chosen, axis=0)) == len(points)


def space_of(
    X: Array,
    kernel: Kernel,
    checkpoint: Checkpoint,
    may_centre: bool = True,
    old: Space | None = None,
    match: Match | None = None,
) -> Space:
    """X is as the kernel reads it. What still holds of an `old` space, by `match`, is kept."""
    if old is None or match is None or old.kernel != kernel:
        old = match = None
    elif match.identical and old.centred == (may_centre and kernel.linear):
        space = copy.copy(old)
        space.checkpoint = checkpoint
        return space
    if has_few_features(kernel, X):
        space = ExplicitSpace(X, kernel, checkpoint, may_centre)
    elif kernel.gaussian_gamma is not None:
        space = GaussianSpace(X, kernel, checkpoint, kernel.gaussian_gamma)
    else:
        space = Space(X, kernel, checkpoint)
    if space.costly and len(X) <= MOST_MATRIX_POINTS:
        space.hold_matrix(old, match)
    if not kernel.definite:
        space.examine(old, match)
    return space


def has_few_features(kernel: Kernel, X: Array) -> bool:
    return kernel.reads is Reads.NUMBERS and kernel.has_few_features(X.shape[1])


def _middle(X: Array) -> Array:
    return ones(len(X)) @ X / len(X)
