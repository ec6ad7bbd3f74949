"""A kernel that is known only by its matrix: of graphs, trees or anything else."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.svm.arrays import Array, evenly
from svmgui.svm.kernels.protocol import Kernel, Reads

_SAMPLED = 30  # rows and columns whose digits are counted
_SINGLE = 1e-7  # the relative error of single precision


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

    @cached_property
    def stored_error(self) -> float:
        """A unit of the last digit, for six decimals or six significant digits and anything finer.

        A matrix of shorter numbers, such as whole ones, may well be exact, and gets no more than these.
        """
        some = evenly(len(self.matrix), _SAMPLED)
        values = np.abs(self.matrix[np.ix_(some, some)])
        values = values[(values > 1e-30) & (values < 1e30)]
        if not len(values):
            return 0.0
        size, leading = float(values.max()), 10 ** np.floor(np.log10(values))
        units = [np.full(len(values), 10.0**-decimals) for decimals in range(6, 10)]
        units += [leading * 10.0**-decimals for decimals in range(5, 9)]
        errors = [float(unit.max()) for unit in units if _are_multiples(values, unit)]
        single = bool(errors) or np.array_equal(values, values.astype(np.float32))
        return max([*errors, _SINGLE * size]) if single else 0.0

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


def _are_multiples(values: Array, unit: Array) -> bool:
    """False also where doubles are too coarse to tell."""
    counts = values / unit
    return bool(counts.max() < 1e12 and np.abs(counts - counts.round()).max() < 1e-3)


def _rows(X: Array) -> Array:
    return X[:, 0].astype(np.intp)
