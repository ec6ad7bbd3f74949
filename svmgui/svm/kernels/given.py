"""A kernel that is known only by its matrix: of graphs, trees or anything else."""

from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel, Reads


@dataclass(frozen=True, eq=False)
class Given(Kernel):
    """A precomputed kernel. Its points are (n, 1) row numbers of the matrix, from 0."""

    name, title = "precomputed", "given"
    matrix: Array

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Given) and other.matrix is self.matrix

    def __hash__(self) -> int:
        return id(self.matrix)

    @property
    def reads(self) -> Reads:
        return Reads.MATRIX

    @property
    def definite(self) -> None:
        return None

    @property
    def parameters(self) -> tuple[str, ...]:
        return ()

    @property
    def text(self) -> str:
        return "the given matrix's entry for x and z"

    @property
    def latex(self) -> str:
        return r"K_{xz}"

    def statements(self, language: str) -> list[str]:
        rows = [", ".join(map(repr, row)) for row in self.matrix.tolist()]
        if language == "py":
            lines = (f"    [{row}]," for row in rows)
            return ["K = np.array([", *lines, "])", "K[np.ix_(A[:, 0].astype(int), B[:, 0].astype(int))]"]
        body = ",\n".join(f"  c({row})" for row in rows)
        return ["K <- rbind(", body, ")", "K[A[, 1] + 1, B[, 1] + 1, drop = FALSE]"]

    def __call__(self, A: Array, B: Array) -> Array:
        return self.matrix[np.ix_(_rows(A), _rows(B))]

    def diagonal(self, X: Array) -> Array:
        return self.matrix.diagonal()[_rows(X)]


def _rows(X: Array) -> Array:
    return X[:, 0].astype(np.intp)
