"""The sigmoid, which is not a true kernel: its matrix can have negative eigenvalues."""

from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """The sigmoid kernel, tanh(γ x·z + c₀)."""

    name = title = "sigmoid"
    gamma: float = 1.0
    coef0: float = 1.0

    @property
    def definite(self) -> bool:
        return False

    @property
    def text(self) -> str:
        return "tanh(γ x·z + c₀)"

    @property
    def latex(self) -> str:
        return r"\tanh(\gamma\, x \cdot z + c_0)"

    def statements(self, language: str) -> list[str]:
        if language == "py":
            return [f"np.tanh({self.gamma!r} * A @ B.T + {self.coef0!r})"]
        return [f"tanh({self.gamma!r} * A %*% t(B) + {self.coef0!r})"]

    def __call__(self, A: Array, B: Array) -> Array:
        return np.tanh(self.gamma * (A @ B.T) + self.coef0)

    def diagonal(self, X: Array) -> Array:
        return np.tanh(self.gamma * np.einsum("ij,ij->i", X, X) + self.coef0)
