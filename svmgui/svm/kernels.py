"""The built-in kernels, under scikit-learn's names."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from svmgui.svm.arrays import Array, Checkpoint, never_cancel

KERNEL_NAMES = ("linear", "poly", "rbf")
_CHUNK_CELLS = 65_536  # a block of kernel values that stays in the processor's cache
_MOST_MONOMIALS = 300
# exp is several times slower where it underflows, and e⁻²⁰⁰ is nothing beside a sum's rounding.
LOWEST_EXPONENT = -200.0


@dataclass(frozen=True)
class Kernel:
    name: str = "linear"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    def __call__(self, A: Array, B: Array) -> Array:
        """k(a, b) for every row a of A and b of B, in the precision of the arguments."""
        if self.name == "linear":
            return A @ B.T
        if self.name == "poly":
            return (self.gamma * (A @ B.T) + self.coef0) ** self.degree
        # Differences, unlike ‖a‖² + ‖b‖² − 2a·b, keep their digits far from the origin.
        exponent = np.zeros((len(A), len(B)), np.result_type(A, B))
        for a, b in zip(A.T, B.T, strict=True):
            difference = a[:, None] - b
            exponent += np.square(difference, out=difference)
        exponent *= -self.gamma
        return np.exp(np.maximum(exponent, LOWEST_EXPONENT, out=exponent), out=exponent)

    def diagonal(self, X: Array) -> Array:
        if self.name == "rbf":
            return np.ones(len(X))
        squares = np.einsum("ij,ij->i", X, X)
        return squares if self.name == "linear" else (self.gamma * squares + self.coef0) ** self.degree

    def weighted_sum(
        self, X: Array, centers: Array, weights: Array, checkpoint: Checkpoint = never_cancel
    ) -> Array:
        """Σⱼ weightsⱼ k(centersⱼ, x) for each row x, without holding the whole matrix."""
        total = np.zeros(len(X), np.result_type(X, centers))
        for rows in chunks(len(X), len(centers)):
            checkpoint()
            total[rows] = self(X[rows], centers) @ weights
        return total

    def has_few_features(self, m: int) -> bool:
        """Whether φ is short enough to write out for points with m coordinates."""
        if self.name == "poly":
            return self.degree == 1 or math.comb(m + self.degree, m) <= _MOST_MONOMIALS
        return self.name == "linear"

    def features(self, X: Array) -> Array:
        """φ(x) as columns, with k(x, z) = φ(x)·φ(z) + a constant that b absorbs."""
        if self.name == "linear":
            return X.T
        number = X.dtype.type
        coordinates = np.ascontiguousarray(X.T) * np.sqrt(number(self.gamma))
        terms = _monomials(X.shape[1], self.degree)
        features = np.empty((len(terms), len(X)), X.dtype)
        for row, (parent, coordinate, _, _) in enumerate(terms):
            features[row] = coordinates[coordinate] * (features[parent] if parent >= 0 else 1)
        counts = np.array([float(term[2]) for term in terms], X.dtype)
        spare_degrees = np.array([term[3] for term in terms])
        features *= np.sqrt(counts * number(self.coef0) ** spare_degrees)[:, None]
        return features


@cache
def _monomials(m: int, degree: int) -> list[tuple[int, int, int, int]]:
    """Each monomial as (the one it extends, by which coordinate, its multinomial count, degree left)."""
    terms: list[tuple[int, int, int, int]] = []
    frontier: list[tuple[int, tuple[int, ...], int]] = [(-1, (), 1)]
    for left in range(degree, 0, -1):
        extended = []
        for parent, factors, count in frontier:
            for coordinate in range(factors[-1] if factors else 0, m):
                longer = (*factors, coordinate)
                longer_count = count * left // longer.count(coordinate)
                extended.append((len(terms), longer, longer_count))
                terms.append((parent, coordinate, longer_count, left - 1))
        frontier = extended
    return terms


def chunks(rows: int, columns: int) -> list[slice]:
    height = max(1, _CHUNK_CELLS // max(1, columns))
    return [slice(first, first + height) for first in range(0, rows, height)]
