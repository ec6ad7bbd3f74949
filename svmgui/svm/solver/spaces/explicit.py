"""The space of a kernel whose features are written out."""

from functools import partial

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, Checkpoint, chunks
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.solver.accurate import accurate_product
from svmgui.svm.solver.spaces.general import MAX_RANK, Scorer, Space, middle

_FINEST = 1e-14  # a feature whose square is smaller still, beside the largest, may be only rounding


class ExplicitSpace(Space):
    """A kernel with few features, through φ itself. Linear points may be centred on `origin`."""

    features: Array

    def __init__(self, X: Array, kernel: Kernel, checkpoint: Checkpoint, may_centre: bool) -> None:
        self.centred = may_centre and kernel.linear
        self.origin = middle(X) if self.centred else np.zeros(X.shape[1])
        self.features = kernel.features(np.subtract(X.T, self.origin[:, None], order="C").T)
        super().__init__(X, kernel, checkpoint)

    def _diagonal(self) -> Array:
        return np.einsum("ij,ij->j", self.features, self.features)

    @property
    def costly(self) -> bool:
        return len(self.features) > MAX_RANK

    @property
    def constant(self) -> float:
        """k(x, z) − φ(x)·φ(z), of points that are not centred."""
        return omitted_constant(self.kernel, self.X)

    def _block(self, points: Array) -> Array:
        chosen = self.features.take(points, axis=1)
        return chosen.T @ chosen

    def _scores(self, points: Array, weights: Array) -> Array:
        return self.normal(points, weights, extended=False) @ self.features

    def extended_scores(self, points: Array, weights: Array) -> Array:
        return self.scorer(points, weights, extended=True)(self.X)

    def normal(self, points: Array, weights: Array, extended: bool) -> Array:
        """w = Σ βᵢ φ(xᵢ)."""
        chosen = self.features.take(points, axis=1)
        return accurate_product(chosen, weights) if extended else chosen @ weights

    def rounding(self, points: Array, weights: Array, extended: bool = False) -> float:
        """In extended precision f comes from w, so only the rounding of w·φ counts."""
        if not extended:
            return super().rounding(points, weights)
        length = float(np.linalg.norm(self.normal(points, weights, extended=True)))
        return EPSILON * (self.amplification + 1) * length * self.largest**0.5

    @property
    def refinement(self) -> float:
        """Each part of w is then rounded at its own feature's size, so the smallest counts too."""
        sizes = np.abs(self.features).max(axis=1)
        if len(sizes) > MAX_RANK or not sizes.any():
            return 1.0
        return max(float(sizes[sizes > 0].min() / sizes.max()) ** 2, _FINEST)

    def rounding_of(self, normal: Array) -> Array:
        """(n,): how far rounding may put each point's w·φ out."""
        return EPSILON * (self.amplification + 1) * (np.abs(normal) @ np.abs(self.features))

    def scorer(self, points: Array, weights: Array, extended: bool) -> Scorer:
        return self.scorer_of(self.normal(points, weights, extended))

    def scorer_of(self, normal: Array) -> Scorer:
        return partial(_explicit_scores, self.kernel, self.origin, normal)

    def factor(self, tolerance: float, most_rank: int) -> tuple[Array, Array]:
        if len(self.features) > min(most_rank, len(self.X)):
            return super().factor(tolerance, most_rank)
        return self.features, np.zeros(len(self.X))

    def coordinates(self, points: Array) -> Array:
        if len(self.features) > MAX_RANK:
            return super().coordinates(points)
        sizes = np.abs(self.features).max(axis=1, keepdims=True)
        return self.features.take(points, axis=1) / np.where(sizes > 0, sizes, 1)

    def independent(self, points: Array) -> bool | None:
        return False if len(points) > len(self.features) + 2 else None  # two sums may tell two apart


def omitted_constant(kernel: Kernel, X: Array) -> float:
    """What `kernel.features` leaves out of k, for points like X."""
    zero = np.zeros((1, X.shape[1]))
    return float(kernel.diagonal(zero)[0]) - float(np.square(kernel.features(zero)).sum())


def _explicit_scores(kernel: Kernel, origin: Array, normal: Array, X: Array) -> Array:
    scores = np.empty(len(X))
    for rows in chunks(len(X), len(normal) // 4):
        scores[rows] = normal @ kernel.features(X[rows] - origin)
    return scores
