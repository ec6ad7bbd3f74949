"""What every kernel can do. Points are arrays whose first axis counts them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import ClassVar

import numpy as np

from svmgui.svm.arrays import Array, Checkpoint, chunks, never_cancel


class Reads(StrEnum):
    """What a kernel takes as its points."""

    NUMBERS = "numbers"  # (n, m) doubles
    TEXTS = "texts"  # (n,) strings, as objects
    MATRIX = "matrix"  # (n, 1) row numbers of a given matrix


@dataclass(frozen=True)
class Kernel(ABC):
    name: ClassVar[str]  # in files and on the command line
    title: ClassVar[str]  # within a sentence
    reads: ClassVar[Reads] = Reads.NUMBERS
    linear: ClassVar[bool] = False  # φ(x) = x, so there is a w, and a flat boundary
    definite: ClassVar[bool | None] = True  # None: only its matrix can tell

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

    def features(self, X: Array) -> Array:
        """(features, n): φ(x) as columns, with k(x, z) = φ(x)·φ(z) + a constant that b absorbs."""
        raise ValueError(f"the {self.title} kernel's features cannot be written out")
