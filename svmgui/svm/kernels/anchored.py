"""A kernel with the origin of its feature space moved to one point, the anchor a:

    k(x, z) − k(x, a) − k(a, z) + k(a, a)

Where Σβ = 0, it gives the same β as k does. It is positive semidefinite exactly when k is conditionally
so, as −‖x − z‖ is.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from svmgui.svm.arrays import Array, highest
from svmgui.svm.kernels.protocol import Kernel, Reads


@dataclass(frozen=True)
class Anchored(Kernel):
    """What the solvers take in the place of a conditionally definite kernel. It is shown as that kernel."""

    name, title = "anchored", "anchored"
    plain: Kernel
    place: tuple[object, ...]  # the anchor, in a form that can be compared
    # Added to every value, so that the diagonal is as large as the terms whose rounding it has to bound.
    constant: float
    anchor: Array = field(compare=False)  # as an array of one point

    @classmethod
    def of(cls, plain: Kernel, X: Array) -> "Anchored":
        """Anchored at the first point. The constant is a power of 2, so that most edits leave it alone."""
        anchor = X[:1]
        size = max(highest(np.abs(plain(X, anchor))[:, 0]), highest(np.abs(plain.diagonal(X))))
        return cls(plain, tuple(anchor.ravel().tolist()), math.ldexp(0.5, math.frexp(size)[1]), anchor)

    def bias_shift(self, centers: Array, beta: Array) -> float:
        """How far the plain kernel's b is below this one's, for the same f."""
        return math.fsum((self.plain(centers, self.anchor)[:, 0] * beta).tolist()) if len(beta) else 0.0

    @property
    def reads(self) -> Reads:
        return self.plain.reads

    @property
    def definite(self) -> None:
        return None

    @property
    def amplification(self) -> float:
        return 8 * self.plain.amplification  # four terms, each up to twice the constant

    @property
    def stored_error(self) -> float:
        return self.plain.stored_error

    @property
    def parameters(self) -> tuple[str, ...]:
        return ()

    @property
    def text(self) -> str:
        return self.plain.text

    @property
    def latex(self) -> str:
        return self.plain.latex

    def statements(self, language: str) -> list[str]:
        return self.plain.statements(language)

    def __call__(self, A: Array, B: Array) -> Array:
        return self.plain(A, B) - (self._share(A)[:, None] + self._share(B))

    def diagonal(self, X: Array) -> Array:
        return self.plain.diagonal(X) - 2 * self._share(X)

    def _share(self, X: Array) -> Array:
        """(n,): what each point takes off its row, and off its column."""
        own = self.plain.diagonal(self.anchor)[0]
        return self.plain(X, self.anchor)[:, 0] - (own + self.constant) / 2
