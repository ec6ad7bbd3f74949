"""Scaling of features: learn an offset and a divisor for each column from some rows, and apply them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array

STANDARD, MIN_MAX = "standard", "min-max"
_ROUNDING = 1e-11  # a scale this near to offset 0 and divisor 1 was learnt from rows that already have it


@dataclass(frozen=True)
class Scaling:
    """One kind of scaling."""

    title: str
    tip: str
    adjective: str  # of a feature that has it
    measure: Callable[[Array], tuple[Array, Array]]  # each column's offset and divisor
    set_by: Callable[[Array], Array]  # (n,): the rows without any one of which the scale is another


def _middle_and_half_range(X: Array) -> tuple[Array, Array]:
    low, high = X.min(axis=0), X.max(axis=0)
    return (low + high) / 2, (high - low) / 2


def _sole_extremes(X: Array) -> Array:
    ends = (X.min(axis=0) == X, X.max(axis=0) == X)
    return np.any([at[:, at.sum(axis=0) == 1].any(axis=1) for at in ends], axis=0)


SCALINGS = {
    STANDARD: Scaling(
        "Standard",
        "Scale each feature to mean 0 and deviation 1",
        "standardized",
        lambda X: (X.mean(axis=0), X.std(axis=0)),
        lambda X: np.ones(len(X), bool),
    ),
    MIN_MAX: Scaling(
        "[−1, 1]",
        "Scale each feature so that its training points run from −1 to 1",
        "min-max scaled",
        _middle_and_half_range,
        _sole_extremes,
    ),
}


def checked_scaling(kind: object) -> str | None:
    if kind is None or (isinstance(kind, str) and kind in SCALINGS):
        return kind
    raise UserError(f"scaling must be None or one of {', '.join(SCALINGS)}, not {kind!r:.40}")


def learn(kind: str, X: Array, divisors: Array | float = 1.0) -> Array:
    """(2, columns): the offsets and the divisors. A constant column is moved to 0, and keeps its raw unit.

    `divisors` are those by which X was already divided.
    """
    offset, divisor = SCALINGS[kind].measure(X)
    constant = (np.ptp(X, axis=0) == 0) | (divisor == 0)
    return np.array([np.where(constant, X[0], offset), np.where(constant, 1 / divisors, divisor)])


def apply(scale: Array, X: Array) -> Array:
    return (X - scale[0]) / scale[1]


def is_identity(scale: Array) -> bool:
    """Whether it changes nothing but rounding."""
    return bool((np.abs(scale - [[0], [1]]) <= _ROUNDING).all())
