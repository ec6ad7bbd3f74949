"""A kernel's feature space, as the learners use it."""

from typing import Any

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
    """A sum w = Σ βᵢ φ(xᵢ) over the training points, which starts at 0 and grows by one term at a time.

    A learner takes 100,000 tiny steps. BLAS and memoryviews cost much less for each call than numpy does.
    """

    def __init__(self, kernel: Kernel, X: Array) -> None:
        from scipy.linalg.blas import daxpy, ddot

        self._daxpy, self._ddot = daxpy, ddot
        self.kernel, self.X = kernel, X
        self.beta = np.zeros(len(X))
        features = written_features(kernel, X)
        self._features = None if features is None else list(np.ascontiguousarray(features, float))
        # It is w where the features are written out, and otherwise w·φ(x) at every point.
        self._sum = np.zeros(len(X) if features is None else features.shape[1])
        self._beta_items: Any = self.beta.data
        self._sum_items = self._sum.data
        self._columns: dict[int, Array] = {}

    @property
    def w(self) -> Array | None:
        return None if self._features is None else self._sum

    def dot(self, row: int) -> float:
        """w·φ(x) at a training point."""
        return self._sum_items[row] if self._features is None else self._ddot(self._features[row], self._sum)

    def add(self, row: int, amount: float) -> None:
        self._beta_items[row] += amount
        term = self._column(row) if self._features is None else self._features[row]
        self._daxpy(term, self._sum, len(term), amount)  # in place

    def _column(self, row: int) -> Array:
        if (column := self._columns.get(row)) is None:
            column = self.kernel(self.X, self.X[row : row + 1])[:, 0]
            if len(self._columns) * len(column) < _MAX_CACHED:
                self._columns[row] = column
        return column
