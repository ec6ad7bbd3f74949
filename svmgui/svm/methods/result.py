"""The immutable result of a fit."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from svmgui.svm.arguments import checked_points
from svmgui.svm.arrays import Array, read_only
from svmgui.svm.solver.spaces import Scorer
from svmgui.svm.solver.warm_start import Memory


class Status(StrEnum):
    OPTIMAL = "optimal"
    NOT_SEPARABLE = "not_separable"
    NEEDS_BOTH_CLASSES = "needs_both_classes"
    INEXACT = "inexact"


@dataclass(frozen=True)
class Decision:
    """f(x) = scorer(x) + offset, and the labels of its two sides."""

    scorer: Scorer
    offset: float
    columns: int | None  # None when the points need not be numbers
    labels: Array  # negative, positive


@dataclass(frozen=True, eq=False)
class Fit:
    """A solution and its certificate. Where there is no solution, α is 0 and the numbers are NaN."""

    status: Status
    alpha: Array  # (n,)
    b: float
    w: Array | None  # (m,), for the linear kernel only
    support: Array
    margin: float  # 1/‖w‖; infinite when w = 0
    slack: Array  # (n,)
    primal: float
    dual: float
    gap: float
    kkt_violation: float
    b_interval: tuple[float, float]  # every optimal b; `b` is its midpoint
    values: Array = field(repr=False)  # (n,), f at the training points
    witness: Array | None = field(default=None, repr=False)  # (n,), weights on which the hulls meet
    _decision: Decision | None = field(default=None, repr=False)
    _memory: Memory | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for array in (self.alpha, self.w, self.support, self.slack, self.values, self.witness):
            if array is not None:
                read_only(array)

    @classmethod
    def unsolved(cls, status: Status, n: int, linear_size: int | None, witness: Array | None = None) -> "Fit":
        nan, blank = math.nan, np.full(n, math.nan)
        w = None if linear_size is None else np.full(linear_size, nan)
        nobody = np.zeros(0, int)
        return cls(
            status, np.zeros(n), nan, w, nobody, nan, blank, nan, nan, nan, nan, (nan, nan), blank, witness
        )

    @property
    def solved(self) -> bool:
        """Whether there is a function f, certified or not."""
        return self._decision is not None

    def decision_function(self, X: ArrayLike) -> Array:
        """f at each row of X. For a precomputed kernel, X holds k(new point, training point)."""
        model = self._require_decision()
        points = np.asarray(X) if model.columns is None else checked_points(X, model.columns)
        return model.scorer(points) + model.offset

    def predict(self, X: ArrayLike) -> Array:
        """The label of each row of X: one of y's two, or ±1 if y had more."""
        return self._require_decision().labels[(self.decision_function(X) > 0).astype(int)]

    def _require_decision(self) -> Decision:
        if self._decision is None:
            raise ValueError(f"this fit has no decision function: its status is {self.status}")
        return self._decision
