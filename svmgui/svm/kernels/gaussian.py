"""The radial basis function."""

from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array, chunks, ones
from svmgui.svm.kernels.protocol import Kernel

# exp is several times slower where it underflows, and e⁻²⁰⁰ is nothing beside a sum's rounding.
LOWEST_EXPONENT = -200.0
_FEW_COLUMNS = 4  # up to here, a pass over each column is quicker than a matrix product
_CLOSE = 1e-2  # a product loses two digits on a pair whose d² is this share of ‖a‖² + ‖b‖²


@dataclass(frozen=True)
class Gaussian(Kernel):
    """The Gaussian or RBF kernel, exp(−γ‖x − z‖²)."""

    name, title = "rbf", "RBF"
    gamma: float = 1.0

    @property
    def gaussian_gamma(self) -> float:
        return self.gamma

    @property
    def text(self) -> str:
        return "exp(−γ‖x − z‖²)"

    @property
    def latex(self) -> str:
        return r"\exp(-\gamma \Vert x - z \Vert^2)"

    def statements(self, language: str) -> list[str]:
        if language == "py":
            return [f"np.exp(-{self.gamma!r} * np.array([((B - a) ** 2).sum(axis=1) for a in A]))"]
        return [
            "squares <- apply(A, 1, function(a) colSums((t(B) - a)^2))",
            f"exp(-{self.gamma!r} * matrix(squares, nrow(A), byrow = TRUE))",
        ]

    def __call__(self, A: Array, B: Array) -> Array:
        exponent = squared_distances(A, B)
        exponent *= -self.gamma
        return np.exp(np.maximum(exponent, LOWEST_EXPONENT, out=exponent), out=exponent)

    def diagonal(self, X: Array) -> Array:
        return np.ones(len(X))


def squared_distances(A: Array, B: Array) -> Array:
    """(len(A), len(B)): ‖a − b‖², with its digits however far the points lie from the origin."""
    if not (A.size and B.size):
        return np.zeros((len(A), len(B)))
    if A.shape[1] <= _FEW_COLUMNS:
        return _by_columns(A, B)
    middle = B.mean(axis=0)
    left, right = A - middle, B - middle
    sizes = np.einsum("ij,ij->i", left, left)[:, None] + np.einsum("ij,ij->i", right, right)
    squares = left @ right.T
    squares *= -2
    squares += sizes
    sizes *= _CLOSE
    rows, columns = np.nonzero(squares < sizes)
    for part in chunks(len(rows), A.shape[1]):
        difference = A[rows[part]] - B[columns[part]]
        squares[rows[part], columns[part]] = np.einsum("ij,ij->i", difference, difference)
    return squares


def _by_columns(A: Array, B: Array) -> Array:
    """The product (a, 1)·(1, −b) is exactly a − b, and several times quicker than a broadcast subtraction."""
    lefts, rights = ones((A.shape[1], len(A), 2)), ones((A.shape[1], 2, len(B)))
    lefts[:, :, 0], rights[:, 1] = A.T, -B.T
    squares = lefts[0].dot(rights[0])
    squares *= squares
    difference = None
    for column in range(1, A.shape[1]):
        difference = lefts[column].dot(rights[column], out=difference)
        difference *= difference
        squares += difference
    return squares
