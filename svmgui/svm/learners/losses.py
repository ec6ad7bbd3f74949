"""Losses of the margin m = y·f."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.solver.certificate import misclassified


@dataclass(frozen=True)
class Loss:
    """The cost of one point, as a function of its margin m = y·f."""

    title: str
    value: Callable[[Array], Array]
    derivatives: Callable[[Array], tuple[Array, Array]] | None = None  # the first and the second


def _logistic_derivatives(m: Array) -> tuple[Array, Array]:
    wrong, right = np.exp(-np.logaddexp(0, m)), np.exp(-np.logaddexp(0, -m))
    return -wrong, wrong * right


HINGE = Loss("hinge", lambda m: np.maximum(1 - m, 0))
SQUARED_HINGE = Loss(
    "squared hinge", lambda m: HINGE.value(m) ** 2, lambda m: (-2 * HINGE.value(m), 2.0 * (m < 1))
)
LOGISTIC = Loss("logistic", lambda m: np.logaddexp(0, -m), _logistic_derivatives)
ZERO_ONE = Loss("0–1", lambda m: 1.0 * misclassified(np.ones(1), m))
