"""Losses of the margin m = y·f, and the linear classifiers of the smooth ones."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.solver.certificate import misclassified

_MAX_ROUNDS = 200  # a separable set at a huge C takes about one for each factor e in C
_MAX_HALVINGS = 60
_SETTLED = 1e-8  # the largest change in any f that another round would make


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


def linear_classifier(
    loss: Loss, X: Array, y: Array, C: Array, checkpoint: Checkpoint = never_cancel
) -> Array:
    """(m + 1,): the w and b that minimize ½‖w‖² + Σ Cᵢ loss(yᵢ f(xᵢ)), by Newton's method."""
    assert loss.derivatives
    middle = X.mean(axis=0)
    Z, basis = X - middle, None
    if X.shape[1] > len(X):  # w lies in the span of the points
        basis = np.linalg.qr(Z.T)[0]
        Z = Z @ basis
    rows = np.column_stack((Z, np.ones(len(Z)))) * y[:, None]
    penalty = np.append(np.ones(Z.shape[1]), 0)

    def objective(line: Array) -> float:
        return float(penalty @ line**2 / 2 + C @ loss.value(rows @ line))

    line = np.zeros(len(penalty))
    for _ in range(_MAX_ROUNDS):
        checkpoint()
        slope, curvature = loss.derivatives(rows @ line)
        hessian = np.diag(penalty) + (rows.T * (C * curvature)) @ rows
        sizes = np.sqrt(np.where(hessian.diagonal() > 0, hessian.diagonal(), 1))  # evens out the units
        gradient = penalty * line + (C * slope) @ rows
        step = np.linalg.lstsq(hessian / sizes / sizes[:, None], gradient / sizes, rcond=None)[0] / sizes
        if np.abs(rows @ step).max() < _SETTLED:
            line = line - step
            return np.append(w := line[:-1] if basis is None else basis @ line[:-1], line[-1] - w @ middle)
        ceiling = objective(line) * (1 + 1e-13)  # the last rounds gain less than rounding
        shares = (0.5**halvings for halvings in range(_MAX_HALVINGS))
        line = line - step * next((s for s in shares if objective(line - s * step) <= ceiling), 0)
    raise UserError(f"the {loss.title} fit needs more digits than the computer has; standardize the features")
