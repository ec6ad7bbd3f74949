"""A kernel's feature space, as the learners use it."""

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.solver.spaces import has_few_features

_MAX_CACHED = 10_000_000  # kernel values


def written_features(kernel: Kernel, X: Array) -> Array | None:
    """(n, features): φ(x) with k(x, z) = φ(x)·φ(z) exactly, or None if it cannot be written out.

    `kernel.features` leaves a constant to b. A learner may have no b, so here it is the last feature.
    """
    if kernel.linear:
        return X
    if not has_few_features(kernel, X):
        return None
    constant = 0.0 if kernel.phi else float(kernel.diagonal(np.zeros((1, X.shape[1])))[0])
    if constant < 0:
        return None
    features = kernel.features(X).T
    return np.column_stack((features, np.full(len(X), constant**0.5))) if constant else features


class Expansion:
    """A sum w = Σ βᵢ φ(xᵢ) over the training points, which starts at 0 and grows by one term at a time."""

    def __init__(self, kernel: Kernel, X: Array) -> None:
        self.kernel, self.X = kernel, X
        self.beta = np.zeros(len(X))
        self._features = written_features(kernel, X)
        # It is w where the features are written out, and otherwise w·φ(x) at every point.
        self._sum = np.zeros(len(X) if self._features is None else self._features.shape[1])
        self._columns: dict[int, Array] = {}

    @property
    def w(self) -> Array | None:
        return None if self._features is None else self._sum

    def dot(self, row: int) -> float:
        """w·φ(x) at a training point."""
        return float(self._sum[row] if self._features is None else self._features[row].dot(self._sum))

    def add(self, row: int, amount: float) -> None:
        self.beta[row] += amount
        self._sum += amount * (self._column(row) if self._features is None else self._features[row])

    def _column(self, row: int) -> Array:
        if (column := self._columns.get(row)) is None:
            column = self.kernel(self.X, self.X[row : row + 1])[:, 0]
            if len(self._columns) * len(column) < _MAX_CACHED:
                self._columns[row] = column
        return column
