"""The space of the RBF kernel."""

from functools import cached_property

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, Checkpoint, chunks, highest, ones
from svmgui.svm.kernels.gaussian import LOWEST_EXPONENT
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.solver.matching import place_keys
from svmgui.svm.solver.spaces.general import Space, middle

_MANY_VALUES = 1_500_000  # fewer take about as long as sorting the points into tiles
_NARROW = 100  # γ times the squared radius of the set; from here most pairs do not feel each other
_UNFELT = 37  # e⁻³⁷ is below a double's last bit
_TILE = 320  # points; smaller tiles skip more values, but cost more calls


class GaussianSpace(Space):
    """RBF, with −γ‖x − z‖² as one matrix product while that loses few digits."""

    _WIDEST_EXPONENT = 1e4  # the product then keeps 12 digits of each value

    def __init__(self, X: Array, kernel: Kernel, checkpoint: Checkpoint, gamma: float) -> None:
        super().__init__(X, kernel, checkpoint)
        n, m = X.shape
        self._left = ones((m + 2, n))
        self._left[:m] = X.T
        self._left[:m] -= middle(X)[:, None]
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
        if len(total) * len(points) > _MANY_VALUES and self._reach > _NARROW and self.X.shape[1] <= 3:
            return self._scores_by_tile(right, weights, total)
        for part in chunks(len(total), len(points)):
            self.checkpoint()
            total[part] = weights @ self._exp(right @ self._left[:, part])
        return total

    def measured_rounding(self, points: Array, weights: Array) -> float:
        """A narrow kernel's f has few terms of any size at each point."""
        terms = highest(self.scores(points, np.abs(weights)))
        return EPSILON * (terms * self.amplification + float(np.abs(weights).sum()))

    def _scores_by_tile(self, right: Array, weights: Array, total: Array) -> Array:
        """A narrow kernel's centres reach only the tiles near them."""
        centres = right[:, :-2]
        for members, left, low, high in self._tiles:
            self.checkpoint()
            gaps = np.maximum(np.maximum(low - centres, centres - high), 0)
            near = (np.einsum("ij,ij->i", gaps, gaps) < 2 * _UNFELT).nonzero()[0]
            total[members] = weights[near] @ self._exp(right[near] @ left)
        return total

    @cached_property
    def _tiles(self) -> list[tuple[Array, Array, Array, Array]]:
        """The leaves of a k-d tree: their points, their columns of `left`, and their corners."""
        leaves, branches = [], [np.arange(len(self.X))]
        while branches:
            left = self._left.take(members := branches.pop(), axis=1)
            low, high = left[:-2].min(axis=1), left[:-2].max(axis=1)
            if len(members) <= _TILE:
                leaves.append((members, left, low, high))
            else:
                order = left[(high - low).argmax()].argpartition(half := len(members) // 2)
                branches += members[order[:half]], members[order[half:]]
        return leaves

    def coordinates(self, points: Array) -> Array:
        """Points in different places are independent, however near."""
        places = np.unique(self.X[points], axis=0, return_inverse=True)[1].ravel()
        return (places == np.arange(places.max() + 1)[:, None]).astype(float)

    def independent(self, points: Array) -> bool | None:
        chosen = self.X[points]
        if len(set(chosen[:, 0].tolist())) == len(points) or len(set(place_keys(chosen))) == len(points):
            return True
        return len(np.unique(chosen, axis=0)) == len(points)
