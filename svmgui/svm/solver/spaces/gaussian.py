"""The space of the RBF kernel."""

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, Checkpoint, chunks, highest, lowest, ones
from svmgui.svm.kernels.gaussian import LOWEST_EXPONENT
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.solver import native
from svmgui.svm.solver.matching import place_keys
from svmgui.svm.solver.native.calls import gaussian_scores
from svmgui.svm.solver.spaces.general import Space, middle

_MANY_POINTS = 2500  # for fewer, whole rows are kept
_NARROW = 100  # γ times the squared radius of the set; from here most pairs do not feel each other
_FEW_VALUES = 4000  # numpy makes so many in less time than a call into C is prepared
_TILE = 128  # points, as in kernel.c


class GaussianSpace(Space):
    """RBF, with −γ‖x − z‖² as one matrix product while that loses few digits."""

    _WIDEST_EXPONENT = 1e4  # the product then keeps 12 digits of each value

    def __init__(self, X: Array, kernel: Kernel, checkpoint: Checkpoint, gamma: float) -> None:
        super().__init__(X, kernel, checkpoint)
        n, m = X.shape
        self._left = ones((m + 2, n))
        coordinates, halves = self._left[:m], self._left[m]
        np.subtract(X.T, middle(X)[:, None], out=coordinates)
        coordinates *= (2 * gamma) ** 0.5
        np.multiply(ones(m).dot(coordinates * coordinates), -0.5, out=halves)
        self._swap = np.array([*range(m), m + 1, m])
        self._reach = -lowest(halves)
        self._by_product = self._reach < self._WIDEST_EXPONENT
        if self._by_product:
            self.left, self.amplification = self._left, 1 + self._reach
        narrow = n > _MANY_POINTS and m <= 3 and _NARROW < self._reach < self._WIDEST_EXPONENT
        self.order = _tile_order(X) if narrow else None

    def _diagonal(self) -> Array:
        return ones(len(self.X))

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

    def rows(self, points: Array) -> Array:
        if not self._by_product or self.matrix is not None:
            return super().rows(points)
        return self._exp(self._left.take(points, axis=1).take(self._swap, axis=0).T @ self._left)

    def _scores(self, points: Array, weights: Array) -> Array:
        if not self._by_product:
            return super()._scores(points, weights)
        if len(points) * len(self.X) <= _FEW_VALUES:
            return weights @ self.rows(points)
        if native.library():
            return gaussian_scores(self, self._left, points, weights)
        right = self._left.take(points, axis=1).take(self._swap, axis=0).T
        total = np.empty(len(self.X))
        for part in chunks(len(total), len(points)):
            self.checkpoint()
            total[part] = weights @ self._exp(right @ self._left[:, part])
        return total

    def measured_rounding(self, points: Array, weights: Array) -> float:
        """A narrow kernel's f has few terms of any size at each point."""
        terms = highest(self.scores(points, np.abs(weights)))
        return EPSILON * (terms * self.amplification + float(np.abs(weights).sum()))

    def coordinates(self, points: Array) -> Array:
        """Points in different places are independent, however near."""
        places = np.unique(self.X[points], axis=0, return_inverse=True)[1].ravel()
        return (places == np.arange(places.max() + 1)[:, None]).astype(float)

    def independent(self, points: Array) -> bool | None:
        chosen = self.X[points]
        if len(set(chosen[:, 0].tolist())) == len(points) or len(set(place_keys(chosen))) == len(points):
            return True
        return len(np.unique(chosen, axis=0)) == len(points)


def _tile_order(X: Array) -> Array:
    """The points in strips along the first coordinate, and within each strip along the last."""
    strip = _TILE * round((len(X) / _TILE) ** 0.5)
    order = X[:, 0].argsort()
    for first in range(0, len(X), strip):
        members = order[first : first + strip]
        members[:] = members[X[members, -1].argsort()]
    return order
