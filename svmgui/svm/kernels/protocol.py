"""What every kernel can do. Points are arrays whose first axis counts them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import ClassVar

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, Checkpoint, chunks, never_cancel


class Reads(StrEnum):
    """What a kernel takes as its points."""

    NUMBERS = "numbers"  # (n, m) doubles
    TEXTS = "texts"  # (n,) strings, as objects
    MATRIX = "matrix"  # (n, 1) row numbers of a given matrix


@dataclass(frozen=True)
class Kernel(ABC):
    """A function k(x, z) of two points, with its parameters, its formula and its code for scripts."""

    name: ClassVar[str]  # in files and on the command line
    title: ClassVar[str]  # within a sentence
    linear: ClassVar[bool] = False  # φ(x) = x, so there is a w, and a flat boundary

    @property
    def reads(self) -> Reads:
        return Reads.NUMBERS

    @property
    def reads_graphs(self) -> bool:
        """Whether its texts stand for molecules or trees."""
        return False

    @property
    def definite(self) -> bool | None:
        """Whether its matrix is always positive semidefinite. None: only the matrix can tell."""
        return True

    @property
    def amplification(self) -> float:
        """A value's rounding error, in epsilons of √(k(x, x) k(z, z))."""
        return 1.0

    @property
    def stored_error(self) -> float:
        """How far a value may be from the true one because it was stored with few digits."""
        return 0.0

    @property
    def gaussian_gamma(self) -> float | None:
        """γ, if it is exactly exp(−γ‖x − z‖²)."""
        return None

    @property
    def affine_twin(self) -> "Kernel | None":
        """One with plain parameters that separates the same sets, however the axes are moved or stretched."""
        return None

    @property
    def description(self) -> str:
        """With `phi` and the parameters, what `kernel_of` needs to make it again."""
        return self.name

    @property
    def phi(self) -> str | None:
        """The feature map as it was typed, if it was given as one."""
        return None

    @property
    def parameters(self) -> tuple[str, ...]:
        """The rows of `PARAMETERS` that change it; each is also an attribute."""
        return tuple(field.name for field in fields(self))

    @property
    @abstractmethod
    def text(self) -> str:
        """k(x, z) in plain text."""

    @property
    @abstractmethod
    def latex(self) -> str:
        """k(x, z) in LaTeX."""

    @abstractmethod
    def __call__(self, A: Array, B: Array) -> Array:
        """(len(A), len(B)): k(a, b) for every pair, in the precision of the arguments."""

    @abstractmethod
    def diagonal(self, X: Array) -> Array:
        """(n,): k(x, x)."""

    @abstractmethod
    def statements(self, language: str) -> list[str]:
        """The body of `code`. Its last line is the matrix."""

    def code(self, language: str, name: str = "k") -> str:
        """The definition of a function `name(A, B)` that gives the matrix, in "py" (with np) or "R".

        A and B hold a point in each row, or are sequences of texts.
        """
        *steps, matrix = "\n".join(self.statements(language)).split("\n")
        if language == "py":
            return "\n    ".join([f"def {name}(A, B):", *steps, f"return {matrix}"])
        return "\n  ".join([f"{name} <- function(A, B) {{", *steps, matrix]) + "\n}"

    def check(self, X: Array) -> None:  # noqa: B027
        """Raises a UserError that says why, if it cannot be trained on these points. It is quick."""

    def prepare(self, X: Array, checkpoint: Checkpoint) -> None:  # noqa: B027
        """Does and keeps any slow work on each of these points, while it can still be cancelled."""

    def faults(self, X: Array) -> dict[int, str]:
        """The rows of X that it cannot read at all, each with the reason."""
        return {}

    def check_readable(self, X: Array, first_row: int = 1) -> None:
        """Raises a UserError that names the first of the `faults`."""
        if faults := self.faults(X):
            row = min(faults)
            others = f" ({len(faults):,} rows cannot be read)" if len(faults) > 1 else ""
            raise UserError(f"in row {row + first_row:,}, {faults[row]}{others}")

    def weighted_sum(
        self, X: Array, centers: Array, weights: Array, checkpoint: Checkpoint = never_cancel
    ) -> Array:
        """(n,): Σⱼ weightsⱼ k(centersⱼ, x) for each x, without holding the whole matrix."""
        total = np.zeros(len(X), np.result_type(X, centers) if X.dtype.kind == "f" else float)
        for rows in chunks(len(X), len(centers)):
            checkpoint()
            total[rows] = self(X[rows], centers) @ weights
        return total

    def has_few_features(self, m: int) -> bool:
        """Whether `features` is short enough to write out for points with m coordinates."""
        return False

    def feature_count(self, m: int) -> int:
        """The length of `features`."""
        return len(self.features(np.zeros((0, m))))

    def features(self, X: Array) -> Array:
        """(features, n): φ(x) as columns, with k(x, z) = φ(x)·φ(z) + a constant that b absorbs."""
        raise UserError(f"the {self.title} kernel's features cannot be written out")
