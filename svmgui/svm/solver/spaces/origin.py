"""A space with the origin as one more point, for a solver that needs a fixed Σβ.

Give that point a β with no bounds, and p = 0. It takes up any sum, and holds the level at 0.
"""

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.solver.spaces.general import Space


class OriginSpace(Space):
    """Another space, followed by a point whose kernel values are all 0. It gives no scores of new points."""

    def __init__(self, others: Space) -> None:
        self._others, self._origin = others, len(others.X)
        super().__init__(np.concatenate((others.X, others.X[:1])), others.kernel, others.checkpoint)
        self.amplification = others.amplification
        if others.low_rank and others.features is not None:
            self.features = np.pad(others.features, ((0, 0), (0, 1)))

    def _diagonal(self) -> Array:
        return np.append(np.square(self._others.norms), 0)

    def _block(self, points: Array) -> Array:
        real = points < self._origin
        return self._others.block(points * real) * np.outer(real, real)

    def rows(self, points: Array) -> Array:
        real, rows = points < self._origin, np.zeros((len(points), len(self.X)))
        rows[:, :-1] = self._others.rows(points * real)
        rows[~real] = 0
        return rows

    def _scores(self, points: Array, weights: Array) -> Array:
        real = points < self._origin
        return np.append(self._others.scores(points * real, weights * real), 0)
