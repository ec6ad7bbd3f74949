"""The radial basis function."""

from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Kernel

# exp is several times slower where it underflows, and e⁻²⁰⁰ is nothing beside a sum's rounding.
LOWEST_EXPONENT = -200.0


@dataclass(frozen=True)
class Gaussian(Kernel):
    name, title = "rbf", "RBF"
    gamma: float = 1.0

    @property
    def text(self) -> str:
        return "exp(−γ‖x − z‖²)"

    @property
    def latex(self) -> str:
        return r"\exp(-\gamma \Vert x - z \Vert^2)"

    def __call__(self, A: Array, B: Array) -> Array:
        # Differences, unlike ‖a‖² + ‖b‖² − 2a·b, keep their digits far from the origin.
        exponent = np.zeros((len(A), len(B)), np.result_type(A, B))
        for a, b in zip(A.T, B.T, strict=True):
            difference = a[:, None] - b
            exponent += np.square(difference, out=difference)
        exponent *= -self.gamma
        return np.exp(np.maximum(exponent, LOWEST_EXPONENT, out=exponent), out=exponent)

    def diagonal(self, X: Array) -> Array:
        return np.ones(len(X))
