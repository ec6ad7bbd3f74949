"""The immutable result of a fit."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.arrays import Array, read_only
from svmgui.svm.kernels.linear import Linear
from svmgui.svm.methods.method import Method, bounds
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.presentation import Condition, Notation, WidthInterval
from svmgui.svm.methods.status import Status
from svmgui.svm.solver.certificate import TOLERANCE, condition_residuals
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Scorer

__all__ = ["Decision", "Fit", "Status"]


class Decision(NamedTuple):
    """f(x) = scorer(reader(x)) + offset."""

    reader: Callable[[Any], Array]  # checks a caller's points
    scorer: Scorer  # in the precision that the certificate used
    rough: Scorer  # in doubles
    offset: float
    labels: Array | None = None  # for −1 and +1
    is_plain_sum: bool = False  # whether `scorer` just sums β times the model's kernel, in doubles


@dataclass(frozen=True, eq=False)
class Fit:
    """A solution and its certificate. Where there is no solution, β is 0 and the numbers are NaN."""

    status: Status
    beta: Array  # (n,), the coefficients of f(x) = Σ βᵢ k(xᵢ, x) + b
    values: Array = field(repr=False)  # (n,), f at the training points
    y: Array = field(repr=False)  # (n,), its own targets: ±1, values, or ones
    weights: Array = field(repr=False)  # (n,), each point's weight times its class's
    model: Model = field(repr=False)
    b: float = math.nan
    w: Array | None = None  # (m,), for the linear kernel only
    margin: float = math.nan  # 1/‖w‖; infinite when w = 0, and NaN if an indefinite kernel has ‖w‖² < 0
    kkt_violation: float = math.nan
    b_interval: tuple[float, float] = (math.nan, math.nan)  # every optimal b; `b` is its midpoint
    unique: bool = True  # false if `multipliers_vary`, or if there is a `width_interval`
    C: float = math.nan  # as given, or the one that ν-SVC equals; 1 for one class
    epsilon: float | None = None  # as given, or as ν-SVR found it
    explanation: str = field(default="", repr=False)  # of a status that is not optimal
    w_norm_squared: float = field(default=math.nan, repr=False)  # ‖w‖², as the objective has it
    problem: Problem | None = field(default=None, repr=False)  # for a method with ν, the plain one it equals
    witness: Array | None = field(default=None, repr=False)  # (n,), weights on which the (reduced) hulls meet
    feature_weights: Array | None = field(default=None, repr=False)  # w for `kernel.features`, if f uses it
    width_interval: WidthInterval | None = field(default=None, repr=False)  # if ν leaves the width open
    _only_width_varies: bool = field(default=False, repr=False)
    _decision: Decision | None = field(default=None, repr=False)
    _memory: Dual | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for array in (self.beta, self.w, self.feature_weights, self.values, self.witness):
            if array is not None:
                read_only(array)

    @classmethod
    def unsolved(cls, status: Status, n: int, linear_size: int | None, **known: Any) -> "Fit":
        blank = np.full(n, math.nan)
        known = {"y": blank, "weights": np.ones(n), "model": Model(Linear()), **known}
        w = None if linear_size is None else np.full(linear_size, math.nan)
        return cls(status, np.zeros(n), blank, w=w, **known)

    @property
    def solved(self) -> bool:
        """Whether there is a function f, certified or not."""
        return self._decision is not None

    @property
    def certified(self) -> bool:
        """Whether the KKT conditions hold."""
        return self.status in (Status.OPTIMAL, Status.STATIONARY)

    @property
    def multipliers_vary(self) -> bool:
        """Whether other optimal β give this same f. This β is then the shortest."""
        return self.status is Status.OPTIMAL and not (self.unique or self._only_width_varies)

    @property
    def margin_interval(self) -> tuple[float, float]:
        """The least and the greatest optimal margin. They can differ only for ν-SVC."""
        widths = self.width_interval
        return (widths.low, widths.high) if widths and widths.name == "margin" else (self.margin, self.margin)

    @property
    def epsilon_interval(self) -> tuple[float, float] | None:
        """The least and the greatest optimal ε. They can differ only for ν-SVR."""
        if self.epsilon is None:
            return None
        widths = self.width_interval
        return (widths.low, widths.high) if widths else (self.epsilon, self.epsilon)

    @property
    def method(self) -> Method:
        return self.model.method

    @property
    def nu(self) -> float | None:
        return self.model.value("nu") if "nu" in self.method.parameters else None

    @property
    def tolerance(self) -> float:
        """A point this near its margin is on it."""
        return TOLERANCE * (self.problem.unit if self.problem else 1.0)

    @cached_property
    def alpha(self) -> Array:
        """(n,): |β|."""
        return read_only(np.abs(self.beta))

    @cached_property
    def support(self) -> Array:
        return read_only(self.beta.nonzero()[0])

    @cached_property
    def upper(self) -> Array:
        """(n,): each point's bound on |β|."""
        return read_only(
            self.problem.upper[: len(self.y)].copy() if self.problem else bounds(self.C, self.weights)
        )

    @cached_property
    def prices(self) -> Array:
        """(n,): each point's price of slack: C times its weight."""
        return read_only(bounds(self.C, self.weights))

    @cached_property
    def at_bound(self) -> Array:
        return read_only((self.alpha == self.upper) & (self.alpha > 0))

    @cached_property
    def excess(self) -> Array:
        """(n,): how far each point is on the good side of its margin, in units of f."""
        return read_only(self.method.excess(self))

    @cached_property
    def slack(self) -> Array:
        """(n,). It is 0 where the KKT conditions say so: rounding left there would be multiplied by C."""
        if not self.certified:
            may = self.prices < math.inf
        elif self.problem and self.problem.diagonal is not None:
            may = (self.alpha > 0) | (self.upper == 0)
        else:
            may = self.alpha == self.upper
        return read_only(np.maximum(-self.excess, 0) * may + 0.0)

    @cached_property
    def roles(self) -> Array:
        """(n,): indices into `method.role_names`; −1 if there is no f."""
        return read_only(self.method.roles(self) if self.solved else np.full(len(self.y), -1))

    @property
    def slack_cost(self) -> float:
        """What the primal pays for slack, such as C Σ sᵢξᵢ."""
        with np.errstate(all="ignore"):
            return float(self.method.slack_cost(np.where(self.prices < math.inf, self.prices, 0), self.slack))

    @cached_property
    @np.errstate(all="ignore")
    def primal(self) -> float:
        return (
            self.w_norm_squared / 2 + self.slack_cost + self.method.linear_terms(self)[0]
            if self.solved
            else math.nan
        )

    @cached_property
    @np.errstate(all="ignore")
    def dual(self) -> float:
        return self.method.linear_terms(self)[1] - self.w_norm_squared / 2 if self.solved else math.nan

    @property
    def gap(self) -> float:
        return self.primal - self.dual

    @cached_property
    @np.errstate(all="ignore")  # with a huge C, a residual may be infinite
    def conditions(self) -> list[Condition]:
        """Its method's KKT conditions, each with its residual."""
        hard = self.method.allows_hard and math.isinf(self.model.C)
        the = Notation.of(hard, self.model.kernel.linear, bool((self.weights != 1).any()))
        residuals = [math.nan] * 5
        if self.problem:
            total = self.problem.total
            residuals = condition_residuals(self.beta, total, self.alpha, self.upper, self.excess, self.slack)
        if not self.method.fit_intercept:  # there is no sum
            del residuals[0]
        rows = [
            Condition(*words, residual)
            for words, residual in zip(self.method.statements(the), residuals, strict=False)
        ]
        return rows + self.method.own_conditions(self, the)

    @np.errstate(over="ignore")  # with a huge γ, a kernel's exponent may be infinite
    def decision_function(self, X: Any) -> Array:
        """(len(X),): f at each point. For a precomputed kernel, X holds k(new point, training point)."""
        decision = self._require_decision()
        return (decision.scorer(decision.reader(X)) + decision.offset).astype(float, copy=False)

    def values_with(self, X: Array, K: Array) -> Array:
        """`decision_function`, which is spared its kernel values where K = k(X, training points) will do."""
        decision = self._require_decision()
        return K @ self.beta + decision.offset if decision.is_plain_sum else self.decision_function(X)

    def sketch(self, X: Array) -> Array:
        """f for drawing: X is not checked, and the sum is in doubles, which can be 30 times faster."""
        decision = self._require_decision()
        return decision.rough(X) + decision.offset

    def predict(self, X: Any) -> Array:
        """(len(X),): one of y's two labels, or ±1 if y had more; a value; or +1 inside and −1 outside."""
        answers = self.method.decide(self.decision_function(X), self.tolerance)
        labels = self._require_decision().labels
        return answers if labels is None else labels[(answers > 0).astype(int)]

    def _require_decision(self) -> Decision:
        if self._decision is None:
            raise UserError(
                f"this fit has no decision function: its status is {self.status}. {self.explanation}"
            )
        return self._decision
