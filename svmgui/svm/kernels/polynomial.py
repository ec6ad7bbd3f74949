"""The polynomial kernel, and its monomials."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise, starmap

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel

_MAX_MONOMIALS = 300  # past this, kernel values are cheaper than φ


@dataclass(frozen=True)
class Polynomial(Kernel):
    """The polynomial kernel, (γ x·z + c₀)ᵈ."""

    name, title = "poly", "polynomial"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    def __post_init__(self) -> None:
        if self.coef0 < 0 and self.degree > 1:
            raise UserError(
                f"coef0 must not be negative, or the polynomial is not a kernel; it is {self.coef0!r}"
            )

    @property
    def amplification(self) -> float:
        return self.degree

    @property
    def affine_twin(self) -> Kernel | None:
        return Polynomial(degree=self.degree) if self.coef0 > 0 or self.degree == 1 else None

    @property
    def text(self) -> str:
        return "(γ x·z + c₀)ᵈ"

    @property
    def latex(self) -> str:
        return r"(\gamma\, x \cdot z + c_0)^d"

    def statements(self, language: str) -> list[str]:
        if language == "py":
            return [f"({self.gamma!r} * A @ B.T + {self.coef0!r}) ** {self.degree}"]
        return [f"({self.gamma!r} * A %*% t(B) + {self.coef0!r})^{self.degree}"]

    def __call__(self, A: Array, B: Array) -> Array:
        return (self.gamma * (A @ B.T) + self.coef0) ** self.degree

    def diagonal(self, X: Array) -> Array:
        return (self.gamma * np.einsum("ij,ij->i", X, X) + self.coef0) ** self.degree

    def has_few_features(self, m: int) -> bool:
        return self.degree == 1 or math.comb(m + self.degree, m) <= _MAX_MONOMIALS

    def feature_count(self, m: int) -> int:
        return math.comb(m + self.degree, m) - 1

    def features(self, X: Array) -> Array:
        coordinates = np.ascontiguousarray(X.T) * self.gamma**0.5
        factors = _factors(X.shape[1], self.degree, self.coef0)
        features = np.empty((len(factors), len(X)), coordinates.dtype)
        features[: len(coordinates)] = coordinates
        for rows, parents, extenders in _steps(X.shape[1], self.degree):
            np.multiply(
                features.take(parents, axis=0), coordinates.take(extenders, axis=0), out=features[rows]
            )
        features *= factors
        return features


@lru_cache(maxsize=16)
def _factors(m: int, degree: int, coef0: float) -> Array:
    """(monomials, 1): what each is multiplied by in φ."""
    counts, spare_degrees = np.array([term[2:] for term in _monomials(m, degree)], float).T
    return np.sqrt(counts * coef0**spare_degrees)[:, None]


@cache
def _steps(m: int, degree: int) -> list[tuple[slice, Array, Array]]:
    """For each degree from 2: its rows, the rows that they extend, and by which coordinates."""
    terms, ends = _monomials(m, degree), [math.comb(m + reached, m) - 1 for reached in range(1, degree + 1)]
    parents, extenders = np.array([term[:2] for term in terms]).T
    return [(rows, parents[rows], extenders[rows]) for rows in starmap(slice, pairwise(ends))]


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
