"""The dot product."""

from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel


@dataclass(frozen=True)
class Linear(Kernel):
    """The linear kernel, x·z."""

    name = title = "linear"
    linear = True

    @property
    def affine_twin(self) -> Kernel:
        return self

    @property
    def text(self) -> str:
        return "x·z"

    @property
    def latex(self) -> str:
        return r"x \cdot z"

    def statements(self, language: str) -> list[str]:
        if language == "py":
            return ["A @ B.T"]
        return ["A %*% t(B)"]

    def __call__(self, A: Array, B: Array) -> Array:
        return A @ B.T

    def diagonal(self, X: Array) -> Array:
        return np.einsum("ij,ij->i", X, X)

    def has_few_features(self, m: int) -> bool:
        return True

    def features(self, X: Array) -> Array:
        return X.T
