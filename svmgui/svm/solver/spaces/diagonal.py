"""The space of a kernel matrix with a diagonal added to it."""

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, highest
from svmgui.svm.solver.spaces.general import Space


class DiagonalSpace(Space):
    """Another space in which each training point has gained a direction of its own."""

    def __init__(self, plain: Space, diagonal: Array) -> None:
        self._plain, self.diagonal, self.definite = plain, diagonal, plain.definite
        super().__init__(plain.X, plain.kernel, self._plain_checkpoint)
        self.amplification = plain.amplification

    @property
    def plain(self) -> Space:
        return self._plain

    def _plain_checkpoint(self) -> None:
        """Looked up at each call, since a finished fit replaces it."""
        self.plain.checkpoint()

    def _diagonal(self) -> Array:
        return np.square(self.plain.norms) + self.diagonal

    def _block(self, points: Array) -> Array:
        return self.plain.block(points) + self.diagonal[points] * (points[:, None] == points)

    def rows(self, points: Array) -> Array:
        rows = self.plain.rows(points)
        rows[np.arange(len(points)), points] += self.diagonal[points]
        return rows

    def _scores(self, points: Array, weights: Array) -> Array:
        return self.plain.scores(points, weights) + self._added(points, weights)

    def extended_scores(self, points: Array, weights: Array) -> Array:
        return self.plain.extended_scores(points, weights) + self._added(points, weights)

    def rounding(self, points: Array, weights: Array, extended: bool = False) -> float:
        added = max(highest(np.abs(self.diagonal[points] * weights)), 0.0)
        return self.plain.rounding(points, weights, extended) + 2 * EPSILON * added

    def _added(self, points: Array, weights: Array) -> Array:
        return self.diagonal * np.bincount(points, weights, len(self.X))
